"""Everyone who was ever in a fight, and finding them in what people type."""

import re
from collections.abc import Iterator

from grapple_fsm.errors import BadInput, suggestion
from grapple_fsm.files.expect import Grip
from grapple_fsm.files.words import Roster, squeeze
from grapple_fsm.referee.history import History
from grapple_fsm.rules.events import Entered
from grapple_fsm.rules.protocol import tag_of
from grapple_fsm.rules.state import Grapple

# Three names, a part of the body and some fields fit many times over.
LONGEST_PATH = 1000


def is_grip(grapple: Grapple, grip: Grip) -> bool:
    if (grapple.holder, grapple.held) != (grip.holder, grip.held):
        return False
    return grip.at is None or squeeze(grip.at) == squeeze(grapple.at)


class Cast:
    """A name may hold any of the signs that join a path, so the longest name that fits wins."""

    def __init__(self, history: History) -> None:
        self._roster = Roster([*history.start.fight.fighters, *_entrants(history)])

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

    def grip(self, text: str) -> tuple[Grip, str] | None:
        """`Anna>Bors@neck.hands` as the grip and `hands`."""
        for holder, rest in self.leading(text, ">"):
            for held, tail in self.leading(rest[1:], "@."):
                at, _, field = tail.partition(".")
                return Grip(holder, held, at[1:].strip() or None), field
        return None

    def no_grip(self, text: str) -> BadInput:
        holder, arrow, held = text.partition(">")
        if not arrow:
            return BadInput("Write a grapple as HOLDER>HELD or HOLDER>HELD@PART, in quotes.")
        return self.unknown(re.split("[@.]", held)[0] if self._roster.find(holder) else holder)


def _entrants(history: History) -> Iterator[str]:
    # Few records hold the word, and only those are worth decoding.
    mark = f'"{tag_of(Entered)}"'.encode()
    for entry in history.entries.read(1, history.latest.n + 1):
        if mark in entry.data:
            events = history.record(entry.n).events
            yield from (event.fighter.name for event in events if isinstance(event, Entered))
