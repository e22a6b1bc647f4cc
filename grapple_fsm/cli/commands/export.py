"""`export`."""

import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path
from shutil import copymode
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import (
    EncounterArgument,
    FromOption,
    StoreOption,
    ToOption,
    opened,
    opened_entries,
)
from grapple_fsm.cli.progress import progress
from grapple_fsm.cli.terminal import write_bytes
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.referee.history import PROGRESS_EVERY, Progress
from grapple_fsm.review.exports import Format, archive, exported


def export(
    encounter: EncounterArgument,
    /,
    *,
    format: Annotated[
        Format, Parameter(help="The exact log, a fight file with expect filled in, or Markdown.")
    ] = "archive",
    start: FromOption = None,
    end: ToOption = None,
    output: Annotated[
        Path | None, Parameter(alias="-o", help="Write this file, and not standard output.")
    ] = None,
    store: StoreOption = None,
) -> None:
    if format == "archive":
        with opened_entries(encounter, store) as entries, progress("Exporting") as advance:
            _write(_counted(archive(entries, start, end), advance), output)
    else:
        with opened(encounter, store) as history:
            _write(exported(history, format, start, end), output)


def _counted(lines: Iterable[bytes], advance: Progress | None) -> Iterator[bytes]:
    for n, line in enumerate(lines):
        if advance and n and n % PROGRESS_EVERY == 0:
            advance(n)
        yield line


def _write(pieces: Iterable[bytes], output: Path | None) -> None:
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
