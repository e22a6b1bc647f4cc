"""`export`."""

import secrets
import sys
from collections.abc import Iterable
from pathlib import Path
from shutil import copymode
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.common import EncounterArgument, StoreOption, opened, opened_entries
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.review.exports import Format, archive, exported


def export(
    encounter: EncounterArgument,
    *,
    format: Annotated[
        Format, Parameter(help="The exact log, a fight file with expect filled in, or Markdown.")
    ] = "archive",
    start: Annotated[int | None, Parameter(name="--from", help="The first move.")] = None,
    end: Annotated[int | None, Parameter(name="--to", help="The last move.")] = None,
    output: Annotated[
        Path | None, Parameter(alias="-o", help="Write this file, and not standard output.")
    ] = None,
    store: StoreOption = None,
) -> None:
    if format == "archive":
        with opened_entries(encounter, store) as entries:
            _write(archive(entries, start, end), output)
    else:
        with opened(encounter, store) as history:
            _write(exported(history, format, start, end), output)


def _write(pieces: Iterable[bytes], output: Path | None) -> None:
    if output is None or output == Path("-"):
        sys.stdout.buffer.writelines(pieces)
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
    """The file appears whole or not at all, so a failure never costs an earlier export."""
    unfinished = path.with_name(f".export-{secrets.token_hex(8)}")
    try:
        with unfinished.open("xb") as file:
            file.writelines(pieces)
        if path.exists():
            copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
