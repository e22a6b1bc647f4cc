"""`--output FILE`, which is safer than `>`: Windows PowerShell turns that into UTF-16."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from shutil import copymode
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.terminal import write_bytes
from grapple_fsm.errors import BadInput, Problem

OutputOption = Annotated[
    Path | None, Parameter(alias="-o", help="Write this file, and not standard output.")
]


def write_to(pieces: Iterable[bytes], output: Path | None) -> None:
    if output is None or output == Path("-"):
        write_bytes(pieces)
        return
    try:
        if output.exists() and not output.is_file():
            with output.open("wb") as device:
                device.writelines(pieces)
        else:
            _replace(output.resolve(), pieces)
    except OSError as error:
        raise BadInput(Problem(f"Cannot write it: {error.strerror}.", file=str(output))) from None


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    """The file appears whole or not at all, so a failure never costs an earlier one."""
    unfinished = path.with_name(f".grapple-{secrets.token_hex(8)}")
    try:
        with unfinished.open("xb") as file:
            file.writelines(pieces)
        if path.exists():
            copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
