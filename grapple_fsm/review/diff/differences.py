"""Each place where two aligned histories part."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from grapple_fsm.engine.dice.named import RollName, Thrown
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.referee.history import History
from grapple_fsm.review.attempts import totals
from grapple_fsm.review.contrasts import Contrast, contrasts
from grapple_fsm.review.diff.alignment import Likeness, aligned
from grapple_fsm.review.outcome import flip, verdicts
from grapple_fsm.review.unstruck import UnstruckMove, unstruck_moves
from grapple_fsm.review.values import Change

# Where these fall in a fight depends on every move before, extra ones too.
_TURN_KEEPING = ("time", "turn", "owed", "acted")


class Difference(Struct, frozen=True):
    """Moves `left` and `right` stand in the same place. A history that has none there has None.

    `changes` go from left to right: the dice that differ, then the values that begin to differ.
    `flip` is the right one's other outcome, if it is the same move and has one.
    """

    kind: Literal["changed", "only_left", "only_right"]
    left: int | None
    right: int | None
    left_text: str | None
    right_text: str | None
    changes: list[Change] = []
    flip: str | None = None


def differences(left: History, right: History) -> Iterator[Difference]:
    """Each log is read twice, so that its states need not be held."""
    lefts, rights = unstruck_moves(left), unstruck_moves(right)
    for a, b in aligned(_likenesses(left), _likenesses(right)):
        if b is None:
            ours = next(lefts)
            yield Difference("only_left", ours.n, None, ours.text, None)
        elif a is None:
            theirs = next(rights)
            yield Difference("only_right", None, theirs.n, None, theirs.text)
        elif changed := _changed(left.rules, next(lefts), next(rights)):
            yield changed


def _likenesses(history: History) -> list[Likeness]:
    return [
        Likeness(each.move.by, each.text, tuple(_given(each.dice).values()))
        for each in unstruck_moves(history)
    ]


def _given(dice: Mapping[RollName, Thrown]) -> dict[RollName, int]:
    """A seed gives other dice to every move after an extra one, so its dice say nothing."""
    return {name: it.result for name, it in dice.items() if it.source not in ("seeded", "fair")}


def _changed(rules: AnyRules, ours: UnstruckMove, theirs: UnstruckMove) -> Difference | None:
    was, now = ours.judged(rules), theirs.judged(rules)
    our_dice, their_dice = ours.dice, theirs.dice
    other_dice = {
        name: Change(str(name), thrown.result, their_dice[name].result)
        for name, thrown in our_dice.items()
        if their_dice.get(name, thrown).result != thrown.result
    }
    given = other_dice.keys() & _given(our_dice) & _given(their_dice).keys()
    same_move, new = ours.text == theirs.text, _new_contrasts(ours, theirs)
    parts = new or verdicts(was) != verdicts(now)
    if same_move and not (given or parts):
        return None
    changes = [*other_dice.values(), *(Change(each.path, each.was, each.now) for each in new)]
    befores = ours.before.fight, theirs.before.fight
    flipped = flip(befores[0], was, befores[1], now) if same_move and parts else None
    return Difference("changed", ours.n, theirs.n, ours.text, theirs.text, changes, flipped)


def _new_contrasts(ours: UnstruckMove, theirs: UnstruckMove) -> list[Contrast]:
    """How the states after two moves differ, less what only follows from how they did before."""
    after = contrasts(ours.after.fight, theirs.after.fight)
    if not after:
        return []
    before = {each.path: each for each in contrasts(ours.before.fight, theirs.before.fight)}
    if not before:
        return after
    clocks = {each.offset for each in (*before.values(), *after) if each.path == "time"}
    same_totals = totals(ours.record.events) == totals(theirs.record.events)

    def follows(contrast: Contrast) -> bool:
        earlier, field = before.get(contrast.path), contrast.path.rpartition(".")[2]
        if field in _TURN_KEEPING or (contrast.numeric and contrast.offset in clocks):
            return True
        return earlier is not None and (same_totals or contrast.is_as_wide_as(earlier))

    return [each for each in after if not follows(each)]
