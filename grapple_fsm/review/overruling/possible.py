"""The verdicts that each roll of a move can be given, found by trying them."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.dice.rollers import Derived, Inherited, Roller
from grapple_fsm.engine.events import Decided
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import Verdict, from_the_other_side
from grapple_fsm.referee.corrections import decision, dice_of, earlier_move, fight_before
from grapple_fsm.referee.history import History
from grapple_fsm.review.attempts import attempt

# Enough throws to get past a roll that can stop a move, such as one to stay conscious.
_THROWS = 12


class RollVerdicts(Struct, frozen=True):
    roll: str
    verdicts: list[Verdict]


def other_verdicts(history: History, n: int) -> list[RollVerdicts]:
    """What move `n` can be overruled to, with its main roll first."""
    record, move = earlier_move(history, history.latest, n, "overrule")
    fight = fight_before(history, record)
    dice = Inherited(dice_of(record.events))
    decisions = [event for event in record.events if isinstance(event, Decided)]
    found: list[RollVerdicts] = []
    for decided in dict.fromkeys([decision(record, None), *decisions]):
        possible = _possible(history.rules, fight, move, dice, decided)
        found += _by_side(decided, [each for each in possible if each != decided.verdict])
    return found


def verdicts_for(rules: AnyRules, fight: AnyFight, move: Move) -> list[RollVerdicts]:
    """For a move that is yet to be made. The dice that it is tried with are not the fight's."""
    move = replace(move, verdicts={}, rolls={})
    found: dict[str, list[RollVerdicts]] = {}
    for throw in range(_THROWS):
        dice = Derived("trying", (), throw, "seeded")
        for event in attempt(rules, fight, move, dice).events:
            if isinstance(event, Decided) and str(event.name) not in found:
                possible = list(_possible(rules, fight, move, dice, event))
                found[str(event.name)] = _by_side(event, possible)
    return [roll for sides in found.values() for roll in sides]


def _possible(
    rules: AnyRules, fight: AnyFight, move: Move, dice: Roller, decided: Decided
) -> Iterator[Verdict]:
    for verdict in get_args(Verdict):
        ruled = replace(move, verdicts={**move.verdicts, str(decided.name): verdict})
        if not attempt(rules, fight, ruled, dice).illegal:
            yield verdict


def _by_side(decided: Decided, verdicts: list[Verdict]) -> list[RollVerdicts]:
    sides = (verdicts, [from_the_other_side(each) for each in reversed(verdicts)])
    return [RollVerdicts(*each) for each in zip(decided.rolls, sides, strict=False)]
