"""Finding a game's moves and events where they are written, so that no list can go stale."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from grapple_fsm.engine.fields import Data


def declared_in(name: str) -> tuple[Any, ...]:
    """The structs with a `tag` that this module, or each module of this package, defines."""
    by_tag: dict[object, type[Data]] = {}
    for each in _tagged(name):
        tag = each.__struct_config__.tag
        if (first := by_tag.setdefault(tag, each)) is not each:
            raise ValueError(f"{first} and {each} both have the tag `{tag}`.")
    return tuple(by_tag.values())


def _tagged(name: str) -> Iterator[type[Data]]:
    module = import_module(name)
    for each in vars(module).values():
        own = isinstance(each, type) and issubclass(each, Data) and each.__module__ == name
        if own and each.__struct_config__.tag not in (None, each.__name__):
            yield each
    for folder in getattr(module, "__path__", ()):
        for path in sorted(Path(folder).glob("[a-z]*.py")):
            yield from _tagged(f"{name}.{path.stem}")
