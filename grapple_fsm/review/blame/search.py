"""Trying changes, the small and near ones first, until the rest cannot matter or tries run out."""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf, log2

from grapple_fsm.review.blame import dice, fields, opening, sequence
from grapple_fsm.review.blame.leads import Assumed, Finding, Lead
from grapple_fsm.review.blame.playback import OutOfTries, Playback

# A given roll that no move needs, and one that a move needs and is not given, each count as this.
_UNUSED_ROLL, _ASSUMED_ROLL = 2, 4
# So many moves may lack a roll after one change.
MOST_ASSUMED = 2
# Once a change makes the whole file play, a larger one is tried only within this margin.
_MARGIN, _MARGIN_IN_PLACE = 3, 1


def total_size(finding: Finding) -> float:
    return finding.size + _UNUSED_ROLL * finding.ending.unused


class Search:
    """`findings` are the changes with which the file gets past its failure."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._waiting: list[tuple[float, int, Lead]] = []
        self._serial = count()
        # The smallest change to each move that makes the whole file play.
        self._whole: dict[int, float] = {}
        self.findings: list[Finding] = []
        self.cut_short = False
        for kind in (dice, sequence, fields, opening):
            for lead in kind.leads(playback):
                self._take(lead)
        try:
            while self._waiting:
                turn, _, lead = heappop(self._waiting)
                if self._is_worth_trying(lead, turn):
                    for found in lead.follow():
                        self._take(found)
        except OutOfTries:
            self.cut_short = True

    def _is_worth_trying(self, lead: Lead, turn: float) -> bool:
        best = min(self._whole.values(), default=inf)
        # The opening is one number for many places.
        if lead.n and lead.size > self._whole.get(lead.n, inf) + _MARGIN_IN_PLACE:
            return False
        return lead.size <= best or turn <= best + _MARGIN

    def _take(self, found: Finding | Lead) -> None:
        failure = self._playback.fails_at
        if isinstance(found, Lead):
            # A far change costs more to try, since every move after it is played again.
            turn = found.size + log2(1 + failure - found.n) / 2
            heappush(self._waiting, (turn, next(self._serial), found))
            return
        if found.ending.plays_to >= failure:
            self.findings.append(found)
        if found.ending.stop is None:
            self._whole[found.n] = min(self._whole.get(found.n, inf), total_size(found))
        elif self._may_assume(found):
            self._take(Lead(found.n, found.size + _ASSUMED_ROLL, partial(self._assuming, found)))

    def _may_assume(self, found: Finding) -> bool:
        """A roll that the failing move lacked before is not one that the change calls for."""
        stop, as_typed = found.ending.stop, self._playback.as_typed.stop
        if not (stop and as_typed):
            return False
        if stop.entry.n == as_typed.entry.n and dict(stop.lacks).keys() & dict(as_typed.lacks):
            return False
        return bool(stop.lacks) and len({each.move for each in found.assumed}) < MOST_ASSUMED

    def _assuming(self, found: Finding) -> Iterator[Finding]:
        n = found.ending.plays_to + 1
        for rolls, surprise, ending in dice.supplied(self._playback, found.ending):
            assumed = (*found.assumed, *(Assumed(n, *roll) for roll in rolls.items()))
            size = found.size + _ASSUMED_ROLL + surprise / 2
            yield found._replace(size=size, ending=ending, assumed=assumed)
