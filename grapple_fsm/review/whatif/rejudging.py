"""Judging the moves that stand one after another, under a supposition."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.events import Event
from grapple_fsm.engine.fields import GivenRolls
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.opening import opening_events
from grapple_fsm.errors import BadInput, NeededRoll, Refused
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import own_dice
from grapple_fsm.referee.moment import Ledger
from grapple_fsm.review.attempts import Attempt, SameDice, attempt
from grapple_fsm.review.unstruck import UnstruckMove, unstruck_moves
from grapple_fsm.review.whatif.changes import Changes, Supposition


class Rejudged(NamedTuple):
    """A move that stands, and `move` as it is judged again. `dice` notes what was not kept."""

    was: UnstruckMove
    move: Move
    now: Attempt
    dice: list[str]


class Rejudging:
    """The changed opening, and then the moves up to and including the first that is refused."""

    def __init__(self, history: History, changes: Changes) -> None:
        self._history = history
        self.supposition = Supposition(history, changes)
        setup = self.supposition.setup()
        kept = self._same_dice(0, history.opening.events, history.opening.setup.rolls)
        try:
            events = opening_events(history.rules, setup, Given(setup.rolls, kept))
        except Refused as refused:
            advice = how_to_give(0, refused.needs)
            raise BadInput(f"The opening cannot be judged: {refused.message} {advice}") from None
        self.setup = replace(setup, rolls={})
        self.opening = Attempt(history.rules, events, judging.fold(None, events))
        self.opening_dice = kept.notes + _unused(setup.rolls, self.opening)

    def __iter__(self) -> Iterator[Rejudged]:
        rules, fight = self._history.rules, self.opening.fight
        for was in unstruck_moves(self._history):
            move = self.supposition.move(was.n, was.move, fight)
            kept = self._same_dice(was.n, was.record.events, was.record.move.rolls)
            now = attempt(rules, fight, move, Given(move.rolls, kept))
            if move.rolls and now.refusal and now.illegal and now.refusal.rule == "dice":
                raise BadInput(f"Move {was.n}: {now.refusal.message}")
            yield Rejudged(was, move, now, kept.notes + _unused(move.rolls, now))
            if now.refusal:
                return
            fight = now.fight

    def _same_dice(self, n: int, events: list[Event], given: GivenRolls) -> SameDice:
        # With no secret, fair dice supply nothing.
        return SameDice(events, given, own_dice(self._history.opening.setup, Ledger(), n, None))


def how_to_give(n: int, needs: tuple[NeededRoll, ...]) -> str:
    flags = " ".join(f"--roll {n}:{need.name}=RESULT" for need in needs)
    return f"Give it with {flags}." if needs else ""


def _unused(changed: GivenRolls, judged: Attempt) -> list[str]:
    if not changed or judged.refusal:
        return []
    rolled = {str(roll.name) for roll in judged.rolls}
    return [f"{name} was given but is not needed." for name in changed if name not in rolled]
