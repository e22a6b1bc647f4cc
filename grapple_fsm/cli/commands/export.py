"""`export`."""

from collections.abc import Iterable, Iterator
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
from grapple_fsm.cli.output import OutputOption, write_to
from grapple_fsm.cli.progress import progress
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
    output: OutputOption = None,
    store: StoreOption = None,
) -> None:
    if format == "archive":
        with opened_entries(encounter, store) as entries, progress("Exporting") as advance:
            write_to(_counted(archive(entries, start, end), advance), output)
    else:
        with opened(encounter, store) as history:
            write_to(exported(history, format, start, end), output)


def _counted(lines: Iterable[bytes], advance: Progress | None) -> Iterator[bytes]:
    for n, line in enumerate(lines):
        if advance and n and n % PROGRESS_EVERY == 0:
            advance(n)
        yield line
