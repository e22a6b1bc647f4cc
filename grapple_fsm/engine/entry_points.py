"""The entry points of installed packages, read from the files that the packaging standard names.

`importlib.metadata` reads the same files, but importing it takes a sixth of a short command's time.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import NamedTuple


class EntryPoint(NamedTuple):
    name: str
    # `module:attribute`
    value: str

    def load(self) -> object:
        module, _, attributes = self.value.partition("[")[0].partition(":")
        names = attributes.replace(".", " ").split()
        return reduce(getattr, names, import_module(module.strip()))


def entry_points(group: str) -> Iterator[EntryPoint]:
    """In the order of `sys.path`."""
    for folder in sys.path:
        with suppress(OSError):
            for name in sorted(os.listdir(folder or ".")):  # noqa: PTH208
                if name.endswith((".dist-info", ".egg-info")):
                    yield from _declared(Path(folder, name, "entry_points.txt"), f"[{group}]")


def _declared(file: Path, heading: str) -> Iterator[EntryPoint]:
    with suppress(OSError):
        section = ""
        for line in map(str.strip, file.read_text("utf-8-sig", "replace").splitlines()):
            name, equals, value = line.partition("=")
            if line.startswith("["):
                section = line
            elif section == heading and equals and not line.startswith(("#", ";")):
                yield EntryPoint(name.strip(), value.strip())
