"""Judging a history again with another house rule, fighter value, move or die."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.game_master import Enter
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import with_their_dice
from grapple_fsm.log.record import Parent
from grapple_fsm.referee.corrections import dice_of
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.history import History
from grapple_fsm.review.account import Account, Refusal, account
from grapple_fsm.review.attempts import SameDice, attempt, totals
from grapple_fsm.review.contrasts import Contrast, contrasts
from grapple_fsm.review.outcome import flip
from grapple_fsm.review.whatif.changes import Changes
from grapple_fsm.review.whatif.rejudging import Rejudged, Rejudging, how_to_give
from grapple_fsm.review.wording import counted

__all__ = ["Changes", "Row", "WhatIf", "fork", "whatif"]

# Before the first difference, and again from it on. A refused move is always shown.
MAX_ROWS = 100


class Row(Struct, frozen=True):
    """Move `n` in both histories. `now` is None where the what-if refuses it.

    `contrasts` are the values that begin or change to differ with this move. `dice` says which
    dice could not simply be kept. `flip` is the move's other outcome, if it has one.
    """

    n: int
    was: Account
    now: Account | None
    refusal: Refusal | None
    contrasts: list[Contrast]
    dice: list[str]
    flip: str | None = None


class WhatIf(Struct, frozen=True):
    """`rows` holds each move whose numbers change, and every move from `first_difference` on.

    `stopped_at` is the move that was refused, and `complete` says that every move was judged.
    `state` is the what-if's last state, and `contrasts` is how it differs from what happened.
    """

    encounter: str
    changes: list[str]
    opening_dice: list[str]
    first_difference: int | None
    summary: str
    rows: list[Row]
    rows_left_out: int
    judged: int
    complete: bool
    stopped_at: int | None
    refusal: Refusal | None
    contrasts: list[Contrast]
    state: dict[str, Any]
    fork: str | None = None


def whatif(history: History, changes: Changes, limit: int | None = None) -> WhatIf:
    """Judge the moves that stand again, or at most `limit` of them. Nothing is stored."""
    rejudging = Rejudging(history, changes)
    comparison = _Comparison(history.start.fight, rejudging.opening.fight)
    moves = iter(rejudging)
    for rejudged in islice(moves, limit):
        comparison.add(rejudged)
    stop = comparison.stop
    cut_short = next(moves, None) is not None
    return WhatIf(
        encounter=history.id,
        changes=rejudging.supposition.described(),
        opening_dice=rejudging.opening_dice,
        first_difference=comparison.first_difference,
        summary=comparison.summary(cut_short),
        rows=comparison.rows,
        rows_left_out=comparison.left_out,
        judged=comparison.judged,
        complete=not (stop or cut_short),
        stopped_at=stop.n if stop else None,
        refusal=stop.refusal if stop else None,
        contrasts=comparison.contrasts,
        state=history.rules.view(comparison.fight),
    )


def fork(history: History, changes: Changes, encounter: str | None = None) -> Draft:
    """The what-if as a new encounter, as far as its moves stay legal."""
    rejudging = Rejudging(history, changes)
    inherits = sum(not each.now.refusal for each in rejudging)
    parent = Parent(history.id, history.latest.head, inherits)
    opening_dice = dice_of(rejudging.opening.events)
    draft = Draft(history.rules, rejudging.setup, encounter, parent, opening_dice)
    for _, move, now, _ in islice(rejudging, inherits):
        draft.submit(replace(move, rolls={}), inherited=dice_of(now.events))
    return draft


class _Comparison:
    """Follows both histories a move at a time, and keeps only the rows that it will show."""

    def __init__(self, was: AnyFight, now: AnyFight) -> None:
        self.fight = now
        self.rows: list[Row] = []
        self.contrasts: list[Contrast] = []
        self.first_difference: int | None = None
        self.stop: Row | None = None
        self.judged = self.left_out = 0
        self._room = MAX_ROWS
        self._supposed: dict[str, Contrast] = {}
        self._suppose(contrasts(was, now))

    def add(self, rejudged: Rejudged) -> None:
        was, move, now, dice = rejudged
        start = self.fight
        new = [] if now.refusal else self._advance(rejudged)
        parted = self.first_difference or new or now.refusal
        if not (parted or dice or _other_numbers_or_move(rejudged)):
            return
        wanted = not now.refusal and (self._room or not self.first_difference)
        flipped = _flip(start, rejudged) if wanted else None
        if self.first_difference is None and (parted or flipped):
            self.first_difference, self._room = was.n, MAX_ROWS
        if not (self._room or now.refusal):
            self.left_out += 1
            return
        self._room -= 1
        real = account(was.move, was.record.events)
        supposed = None if now.refusal else account(move, now.events)
        row = Row(was.n, real, supposed, now.refusal, new, dice, flipped)
        self.rows.append(row)
        self.stop = row if now.refusal else None

    def summary(self, cut_short: bool) -> str:
        moves = counted(self.judged, "move")
        limit = f" Only the first {moves} could be judged here." if cut_short else ""
        if self.first_difference is None:
            shown = ", though some rulings read differently" if self.rows else ""
            return f"No outcome differs in {moves}{shown}.{limit}"
        parting = f"The histories part at move {self.first_difference}."
        if self.stop and (refusal := self.stop.refusal):
            if needs := refusal.needs:
                rolls = with_their_dice(needs)
                advice = how_to_give(self.stop.n, needs)
                return f"{parting} Move {self.stop.n} needs {rolls}, which nobody rolled. {advice}"
            return f"{parting} Move {self.stop.n} could not be made: {refusal}"
        if cut_short:
            return parting + limit
        end = "ends differently" if self.contrasts else "ends in the same state"
        return f"{parting} Every later move stays legal, and the fight {end}."

    def _advance(self, rejudged: Rejudged) -> list[Contrast]:
        """Go on to the state after an accepted move. Returns the contrasts that it brought."""
        was, move, now, _ = rejudged
        found = contrasts(was.after.fight, now.fight)
        if isinstance(move, Enter):
            self._suppose(each for each in found if each.path.startswith(f"{move.target}."))
        earlier = self.contrasts
        self.contrasts = [each for each in found if not self._was_supposed(each)]
        self.fight, self.judged = now.fight, self.judged + 1
        return [each for each in self.contrasts if each not in earlier]

    def _suppose(self, given: Iterable[Contrast]) -> None:
        self._supposed |= {each.path: each for each in given}

    def _was_supposed(self, contrast: Contrast) -> bool:
        """Whether the two values are as far apart as they were set, so no move parted them."""
        start = self._supposed.get(contrast.path)
        return start is not None and contrast.is_as_wide_as(start)


def _flip(start: AnyFight, rejudged: Rejudged) -> str | None:
    was, move, now, dice = rejudged
    if _other_move(rejudged):
        # It has other rolls to win or lose, so only the states can be compared.
        return None
    other_than_it_was = partial(flip, was.before.fight, was.judged(now.rules), start)
    if (flipped := other_than_it_was(now)) or not (move.rolls and dice):
        return flipped
    # A changed roll that calls for new dice has another outcome, whatever a seed makes of them.
    unseeded = SameDice(was.record.events, was.record.move.rolls)
    return other_than_it_was(attempt(now.rules, start, move, Given(move.rolls, unseeded)))


def _other_numbers_or_move(rejudged: Rejudged) -> bool:
    was, _, now, _ = rejudged
    return totals(was.record.events) != totals(now.events) or _other_move(rejudged)


def _other_move(rejudged: Rejudged) -> bool:
    return replace(rejudged.was.move, rolls={}) != replace(rejudged.move, rolls={})
