"""Choosing a move quickly: by its own outcomes, and only once for each kind of situation."""

from collections.abc import Hashable, Iterable, Iterator
from math import ceil

from msgspec.structs import astuple

from grapple_fsm.engine.fields import Data
from grapple_fsm.engine.judging import is_legal
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.review.advice.outcomes import Spread, outcomes
from grapple_fsm.review.advice.prospects import filled, prospects, yards_to
from grapple_fsm.review.odds import best_defence

# A smaller gain in prospects is no reason to do anything.
TRIFLE = 0.002

# For each situation, the moves to try, best first.
Choices = dict[Hashable, list[Move]]


class Tactics:
    """What it chooses depends on the state in which it first met a situation, and so on `known`.

    `work` counts the outcomes that it has resolved.
    """

    def __init__(self, rules: AnyRules, known: Choices | None = None) -> None:
        self.rules = rules
        self.learnt: Choices = {}
        self.work = 0
        self._known = known or {}

    def choice(self, fight: AnyFight) -> Move | None:
        """A legal move for whoever is to move, if they have one."""
        situation = _situation(self.rules, fight)
        for move in self.learnt.get(situation) or self._known.get(situation, []):
            if is_legal(self.rules, fight, move):
                return move
        ranked = self.learnt[situation] = self._ranked(fight)
        return ranked[0] if ranked else None

    def outcomes(self, fight: AnyFight, move: Move) -> Spread[AnyFight]:
        """Those of a checked move, once any attack that it makes has met its defence."""
        settled: list[tuple[AnyFight, float]] = []
        for after, p in outcomes(self.rules, fight, move):
            self.work += 1
            if after.owed == "defend" != fight.owed and (defence := self.choice(after)):
                settled += [(end, p * q) for end, q in self.outcomes(after, defence)]
            else:
                settled.append((after, p))
        return settled

    def gain(self, fight: AnyFight, name: str, spread: Spread[AnyFight]) -> float:
        expected = sum([p * prospects(self.rules, after, name) for after, p in spread])
        return expected - prospects(self.rules, fight, name)

    def _ranked(self, fight: AnyFight) -> list[Move]:
        rules, name = self.rules, fight.turn
        assert name is not None
        if fight.owed == "defend" and (defence := best_defence(rules, fight)):
            return [defence]
        merits = []
        for move in _usual_forms(rules, fight, earned(rules, fight, name)):
            spread = self.outcomes(fight, move)
            gain = self.gain(fight, name, spread) + TRIFLE * move.passes
            # What costs no turn comes first if it helps, and otherwise last, or it might never end.
            urgency = (1 if gain > TRIFLE else -1) if is_free(fight, spread) else 0
            merits.append(((urgency, gain), move))
        return [move for _, move in sorted(merits, key=lambda each: each[0], reverse=True)]


def earned(rules: AnyRules, fight: AnyFight, name: str) -> Iterator[Move]:
    """What is offered, legal or not, less the forms that presume something."""
    return (move for move in rules.candidates(fight, name) if not move.presumes(fight))


def ends_turn(before: AnyFight, after: AnyFight) -> bool:
    defended = before.owed == "defend" != after.owed
    return defended or (before.turn, before.time) != (after.turn, after.time)


def is_free(fight: AnyFight, spread: Spread[AnyFight]) -> bool:
    """Whether, however a move goes, the same is owed by the same fighter."""
    return not any(ends_turn(fight, after) or after.owed != fight.owed for after, _ in spread)


def _usual_forms(rules: AnyRules, fight: AnyFight, moves: Iterable[Move]) -> Iterable[Move]:
    """The first legal form of each move at each foe, and every form of a move at nobody."""
    usual: dict[Hashable, Move] = {}
    for place, move in enumerate(moves):
        group = move.kind, getattr(move, "target", place)
        if group not in usual and is_legal(rules, fight, move):
            usual[group] = move
    return usual.values()


def _situation(rules: AnyRules, fight: AnyFight) -> Hashable:
    """A state without its exact numbers."""
    assert fight.turn is not None
    mover, fighters = fight.fighters[fight.turn], []
    for fighter in fight.fighters.values():
        view = rules.fighter_view(fight, fighter.name)
        thirds = [max(0, ceil(3 * filled(fighter, view, meter))) for meter in rules.meters[:1]]
        fighters.append(
            (fighter.posture, fighter.out, *view["conditions"], *view["holding"], *thirds)
        )
    foes = [each for each in fight.fighters.values() if each.side_key != mover.side_key]
    yards = yards_to(mover, foes) if fight.positions else 0
    # A step names the hex that it goes to, so from afar it matters just where everyone is.
    where = tuple([each.hex for each in (mover, *foes)]) if yards > 1 else yards
    return *fighters, _outline(fight), _outline(mover), where


def _outline(value: object) -> Hashable:
    """Words and flags as they are. Of anything else, only whether it is there."""
    if isinstance(value, Data):
        return tuple([_outline(each) for each in astuple(value)])
    if type(value) is tuple:
        return tuple([_outline(each) for each in value])
    return value if isinstance(value, str | bool) else value is None
