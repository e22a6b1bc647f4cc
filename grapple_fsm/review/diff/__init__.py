"""Comparing the states after two moves, or two whole histories."""

from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.events import Rolled
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import FightFile
from grapple_fsm.referee.history import History
from grapple_fsm.review.diff.differences import Difference, differences
from grapple_fsm.review.play import check_repeatable, play
from grapple_fsm.review.ruling import Ruling, ruling
from grapple_fsm.review.search import ruling_at
from grapple_fsm.review.unstruck import UnstruckMove, unstruck_moves
from grapple_fsm.review.values import Change, changes


class MovesDiff(Struct, frozen=True):
    """Each change goes from the state after the `left` move to that after the `right` one."""

    encounter: str
    left: Ruling
    right: Ruling
    changes: list[Change]


class Parting(Struct, frozen=True):
    """The moves in the same place of two histories. One that has ended has None."""

    left: Ruling | None
    right: Ruling | None


class EncountersDiff(Struct, frozen=True):
    """Only the moves that still stand are compared. Each change goes from `left` to `right`."""

    left: str
    right: str
    same: bool
    opening: list[Change]
    # How many moves both make with the same outcome, before they part.
    in_common: int
    # The first of those whose dice or targets differ.
    other_numbers: Parting | None
    # The first place where the move, or what it changed, differs.
    parting: Parting | None
    # Between the present states.
    changes: list[Change]
    # Every place where they part, once they are aligned across the moves that only one has.
    differences: list[Difference] = []
    # Where a fight file stopped before its end.
    notes: list[str] = []


class _Side(NamedTuple):
    name: str
    history: History
    notes: list[str]


def diff_moves(source: History | FightFile, left: int, right: int) -> MovesDiff:
    """Number 0 is the opening."""
    name, history, _ = _side(source, "fight")
    fights = [history.moment_at(n).fight for n in (left, right)]
    rulings = ruling_at(history, left), ruling_at(history, right)
    return MovesDiff(name, *rulings, changes(history.rules, *fights))


def diff_encounters(one: History | FightFile, other: History | FightFile) -> EncountersDiff:
    left_name, left, left_notes = _side(one, "left")
    right_name, right, right_notes = _side(other, "right")
    rules = left.rules
    if right.rules is not rules:
        raise BadInput(
            f"{left_name} is {rules.title} and {right_name} is {right.rules.title}. "
            "Only encounters under the same rules can be compared."
        )
    in_common, other_numbers, parting = 0, None, None
    for ours, theirs in zip_longest(unstruck_moves(left), unstruck_moves(right)):
        if not (ours and theirs and _alike(rules, ours, theirs)):
            parting = _parting(rules, ours, theirs)
            break
        if other_numbers is None and _numbers(ours) != _numbers(theirs):
            other_numbers = _parting(rules, ours, theirs)
        in_common += 1
    opening = _changes(rules, left.start.fight, right.start.fight)
    present = _changes(rules, left.latest.fight, right.latest.fight)
    same = not (opening or other_numbers or parting or present)
    return EncountersDiff(
        left=left_name,
        right=right_name,
        same=same,
        opening=opening,
        in_common=in_common,
        other_numbers=other_numbers,
        parting=parting,
        changes=present,
        differences=[] if same else list(differences(left, right)),
        notes=left_notes + right_notes,
    )


def _side(source: History | FightFile, unnamed: str) -> _Side:
    """A fight file is the history that `play` would store."""
    if isinstance(source, History):
        return _Side(source.id, source, [])
    check_repeatable(source, "Compare the stored encounter.")
    name, played = source.name or unnamed, play(source, unnamed)
    notes = [
        f"{name} stops after move {played.draft.latest.n}, at a refusal: {each.refusal}"
        for each in played.moves
        if each.surprise
    ]
    return _Side(name, played.draft, notes)


def same_outcome(rules: AnyRules, ours: UnstruckMove, theirs: UnstruckMove) -> bool:
    """Whether two moves changed the same values in the same way, whatever else differs."""
    fights = [ours.before.fight, ours.after.fight, theirs.before.fight, theirs.after.fight]
    if ours.move.by != GM:
        # A fork often differs in its house rules alone, and no fighter's move changes those.
        fights = [replace(each, house_rules=fights[0].house_rules) for each in fights]
    return fights[:2] == fights[2:] or _changes(rules, *fights[:2]) == _changes(rules, *fights[2:])


def _changes(rules: AnyRules, before: AnyFight, after: AnyFight) -> list[Change]:
    """Two histories do not part over bookkeeping."""
    kept = tuple(f"{name}.{key}." for name, it in after.fighters.items() for key in it.bookkeeping)
    return [each for each in changes(rules, before, after) if not f"{each.path}.".startswith(kept)]


def _alike(rules: AnyRules, ours: UnstruckMove, theirs: UnstruckMove) -> bool:
    return ours.text == theirs.text and same_outcome(rules, ours, theirs)


def _numbers(move: UnstruckMove) -> list[object]:
    rolls = [event for event in move.record.events if isinstance(event, Rolled)]
    return [(roll.name, roll.target, roll.result) for roll in rolls]


def _parting(rules: AnyRules, *moves: UnstruckMove | None) -> Parting:
    return Parting(*(each and ruling(rules, each.record, each.after.head) for each in moves))
