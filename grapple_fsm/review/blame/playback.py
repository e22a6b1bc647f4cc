"""Playing a fight file on from any move, with something changed, many times over."""

from contextlib import suppress
from hashlib import blake2b
from itertools import accumulate
from math import inf
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grapple_fsm.engine.dice.named import Dice
from grapple_fsm.engine.dice.rollers import Given, Roller
from grapple_fsm.engine.judging import unused_rolls
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.files.expect import unmet
from grapple_fsm.files.fight import FightFile
from grapple_fsm.referee.history import PROGRESS_EVERY, Progress
from grapple_fsm.referee.moves import Overrule, PlayAgain, Rewind
from grapple_fsm.review.attempts import Watching
from grapple_fsm.review.blame.trail import Listed, ListedJudge, Trail

_encode = msgspec.msgpack.Encoder().encode


class OutOfTries(Exception):
    """The search has judged as many moves as it may."""


class Cue(NamedTuple):
    """From `trail`, play these entries, and then the file from move `resume` on."""

    trail: Trail
    entries: tuple[Listed, ...]
    resume: int


class Stop(NamedTuple):
    """The first entry of `cue` was refused, under `rule`, or did not do what it expects."""

    cue: Cue
    problem: str
    rule: str | None = None
    # The rolls that it was refused for want of.
    lacks: tuple[tuple[str, Dice], ...] = ()

    @property
    def entry(self) -> Listed:
        return self.cue.entries[0]


class Ending(NamedTuple):
    """How far the file played. `unused` counts the given rolls on the way that no move needed."""

    plays_to: int
    unused: int
    stop: Stop | None = None


class Playback:
    """Knows how the file goes on from every state that it has met, and plays none twice."""

    def __init__(self, file: FightFile, limit: int, progress: Progress | None = None) -> None:
        self.rules, self.last = file.rules, len(file.moves)
        moves = (Listed(n, each.move, each.expect) for n, each in enumerate(file.moves, start=1))
        self.entries = [Listed(0, file.setup), *moves]
        # For each move, the earliest record that a correction from there on goes back to.
        self._reaches = list(accumulate(map(_reach, reversed(self.entries)), min))[::-1]
        self._numbered = bool(file.setup.seed) or self._reaches[0] < inf
        self._judge = ListedJudge(file, keeps_records=self._reaches[0] < inf)
        self._endings: dict[bytes, tuple[Ending, int]] = {}
        self._before: list[tuple[Trail, int]] = []
        self.tries, self._limit, self._progress = 0, inf, None
        self.as_typed = self.play(Cue(self._judge.start, (self.entries[0],), 1), self._before)
        self.fails_at = self.as_typed.plays_to + 1
        self.tries, self._limit, self._progress = 0, limit, progress

    def fight_before(self, n: int) -> AnyFight:
        """As the file was typed, like `roller_at` and `dice_at`."""
        fight: AnyFight = self._before[n][0].moment.fight
        return fight

    def roller_at(self, n: int) -> Roller:
        entry = self.entries[n]
        return Given(entry.move.rolls, self._judge.seed(self._before[n][0], entry))

    def dice_at(self, n: int) -> dict[str, Dice]:
        """The dice of each roll that move `n` came to."""
        self._count()
        watching, bare = Watching(self.roller_at(n)), replace(self.entries[n].move, rolls={})
        with suppress(Refused, BadInput):
            self._judge.judged(self._before[n][0], Listed(n, bare), watching)
        return watching.asked

    def instead(self, n: int, *entries: Listed, resume: int | None = None) -> Ending:
        """Play the file with these in place of move `n`, or of the moves from it up to `resume`."""
        trail, unused = self._before[n]
        return self.play(Cue(trail, entries, n + 1 if resume is None else resume), unused=unused)

    def play(
        self, cue: Cue, before: list[tuple[Trail, int]] | None = None, unused: int = 0
    ) -> Ending:
        """`before` is told what stood before each entry. Raises `OutOfTries`."""
        trail, entries, resume = cue
        passed: list[tuple[bytes, int]] = []
        ending = None
        while not ending and (entries or resume <= self.last):
            if not entries:
                if (key := self._key(trail, resume)) in self._endings:
                    known, unused_then = self._endings[key]
                    ending = known._replace(unused=known.unused - unused_then + unused)
                    break
                if self._reaches[resume] >= trail.moment.n:
                    passed.append((key, unused))
                entries, resume = (self.entries[resume],), resume + 1
            if before is not None:
                before.append((trail, unused))
            if isinstance(played := self._played(Cue(trail, entries, resume)), Stop):
                ending = Ending(entries[0].n - 1, unused, played)
            else:
                trail, entries, unused = played[0], entries[1:], unused + played[1]
        ending = ending or Ending(self.last, unused)
        self._endings.update((key, (ending, unused_then)) for key, unused_then in passed)
        return ending

    def _played(self, cue: Cue) -> Stop | tuple[Trail, int]:
        self._count()
        trail, entry = cue.trail, cue.entries[0]
        watching, expect = Watching(self._judge.seed(trail, entry)), entry.expect
        try:
            after, events = self._judge.judged(trail, entry, watching)
        except BadInput as bad:
            return Stop(cue, str(bad))
        except Refused as refused:
            if not (expect and expect.refused):
                lacks = tuple((need.name, watching.asked[need.name]) for need in refused.needs)
                return Stop(cue, str(refused), refused.rule, lacks)
            misses = unmet(expect, self.rules, trail.moment.fight, [], refused)
            return Stop(cue, " ".join(misses)) if misses else (trail, 0)
        if expect and (misses := unmet(expect, self.rules, after.moment.fight, events, None)):
            return Stop(cue, " ".join(misses))
        return after, len(unused_rolls(entry.move, events)) if entry.move.rolls else 0

    def _key(self, trail: Trail, n: int) -> bytes:
        """All that the file depends on from move `n`, unless a correction goes back before it."""
        now = trail.moment
        place = n, self._numbered and now.n, bool(now.ledger.closed)
        return blake2b(_encode((place, now.fight)), digest_size=16).digest()

    def _count(self) -> None:
        if self.tries >= self._limit:
            raise OutOfTries
        self.tries += 1
        if self._progress and self.tries % PROGRESS_EVERY == 0:
            self._progress(self.tries)


def _reach(entry: Listed) -> float:
    if isinstance(entry.move, Overrule | PlayAgain):
        return entry.move.move - 1
    return entry.move.to if isinstance(entry.move, Rewind) else inf
