"""Everyone who was ever in a fight, and finding them in what people type."""

import re
from collections.abc import Iterator

from grapple_fsm.engine.events import Entered
from grapple_fsm.engine.rule_set import tag_of
from grapple_fsm.errors import BadInput, suggestion
from grapple_fsm.files.coerce.context import Context
from grapple_fsm.files.coerce.words import Roster
from grapple_fsm.files.expect import GripPath
from grapple_fsm.files.expect_reader import ExpectReader
from grapple_fsm.files.mistakes import Wrong
from grapple_fsm.referee.history import History

# Three names, a part of the body and some fields fit many times over.
LONGEST_PATH = 1000


class FighterNames:
    """A name may hold any of the signs that join a path, so the longest name that fits wins."""

    def __init__(self, history: History) -> None:
        self._rules = history.rules
        self._roster = Roster([*history.start.fight.fighters, *_entrants(history)])

    @property
    def names(self) -> list[str]:
        return list(self._roster.names)

    def fighter(self, text: str) -> str:
        if (name := self._roster.find(text)) is None:
            raise self.unknown(text)
        return name

    def unknown(self, text: str) -> BadInput:
        offer = suggestion(text.strip(), self._roster.names)
        return BadInput(f"There is no fighter {text.strip()[:100]!r}. {offer}")

    def leading(self, text: str, signs: str) -> Iterator[tuple[str, str]]:
        """Each name that the text could start with, and what is left from the next sign on."""
        ends = [found.start() for found in re.finditer(f"[{signs}]|$", text[:LONGEST_PATH])]
        for end in reversed(ends):
            if name := self._roster.find(text[:end]):
                yield name, text[end:]

    def grip(self, text: str) -> GripPath:
        """`Anna>Bors` or `Anna>Bors@neck`, read as a fight file's `expect` reads it."""
        try:
            return ExpectReader(self._rules).grip(text, Context(self._roster.names))
        except Wrong as wrong:
            raise BadInput(*(mistake.message for mistake in wrong.mistakes)) from None


def _entrants(history: History) -> Iterator[str]:
    # Few records hold the word, and only those are worth decoding.
    mark = f'"{tag_of(Entered)}"'.encode()
    for entry in history.entries.read(1, history.latest.n + 1):
        if mark in entry.data:
            events = history.record(entry.n).events
            yield from (event.fighter.name for event in events if isinstance(event, Entered))
