"""A history as a file: its archive, a fight file that tests it, or Markdown for people."""

from collections.abc import Iterator
from typing import Literal, get_args

from grapple_fsm.errors import BadInput, suggestion
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.log.chain import Entries
from grapple_fsm.referee.history import History
from grapple_fsm.review.exports.as_fight import fight_file
from grapple_fsm.review.exports.as_markdown import markdown

__all__ = ["Format", "archive", "exported", "fight_file", "markdown"]

Format = Literal["archive", "fight", "markdown"]


def exported(
    history: History, format: Format, start: int | None = None, end: int | None = None
) -> Iterator[bytes]:
    """The pieces of the file. Bad input is refused before the first of them."""
    if format == "archive":
        return archive(history.entries, start, end)
    if format == "fight":
        return fight_file(history, start, end)
    if format == "markdown":
        return map(str.encode, markdown(history, start, end))
    raise BadInput(f"There is no format {format!r}. {suggestion(str(format), get_args(Format))}")


def archive(entries: Entries, start: int | None = None, end: int | None = None) -> Iterator[bytes]:
    """The stored bytes, unchecked, so that a damaged log can be taken away to be examined."""
    if start is not None or end is not None:
        raise BadInput("An archive is always the whole log. Export a part as fight or markdown.")
    return archive_lines(entries.read())
