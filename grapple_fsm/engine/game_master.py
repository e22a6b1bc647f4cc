"""The game master's moves that games share. A game subclasses those that it has."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic

import msgspec

from grapple_fsm.engine import house_rules
from grapple_fsm.engine.custom_rule import CustomRule, no_such_move
from grapple_fsm.engine.events import HouseRulesChanged
from grapple_fsm.engine.fields import (
    GM_RULE,
    MAX_FIGHTERS,
    FighterName,
    HouseRuleValues,
    Name,
    NewFighterName,
    hint,
    name_problem,
)
from grapple_fsm.engine.house_rules import HouseRules
from grapple_fsm.engine.moves import Move, Objections
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import Spec

_NOTHING_SET = "Name what changes, and its new value, in `set`."


class GmMove(Move, frozen=True, kw_only=True):
    rule = GM_RULE
    rank = 90
    by_fighter = False
    by_gm = True


class Adjust(GmMove, frozen=True, kw_only=True):
    target: Annotated[FighterName, hint("Who is changed.")]
    set: Annotated[dict[str, Any], hint("New values, each replacing the old.", partial="fighter")]

    def describe(self, fight: Any) -> str:
        return f"The game master adjusts {self.target}"

    def applied_to(self, spec: Spec) -> Spec:
        """A fighter's fields with the changes. Raises `Refused`."""
        if not self.set:
            raise self.refusal(_NOTHING_SET)
        try:
            return msgspec.convert({**msgspec.to_builtins(spec), **self.set}, type(spec))
        except msgspec.ValidationError as error:
            raise self.refusal(f"That cannot be set: {error}.") from None


class Enter(GmMove, Generic[Spec], frozen=True, kw_only=True):
    target: Annotated[NewFighterName, hint("Their name.")]
    fighter: Annotated[Spec | None, hint("Their fields, as in an opening.")] = None

    def check(self, fight: Any) -> Objections:
        if len(fight.fighters) >= MAX_FIGHTERS:
            raise self.refusal(f"A fight holds at most {MAX_FIGHTERS} fighters.")
        if problem := name_problem(self.target, fight.fighters):
            raise self.refusal(problem)
        return ()

    def describe(self, fight: Any) -> str:
        return f"{self.target} enters the fight"


class Leave(GmMove, frozen=True, kw_only=True):
    target: Annotated[FighterName, hint("Who leaves.")]

    def check(self, fight: Any) -> Objections:
        fight.named(self.target, GM_RULE)
        return ()

    def describe(self, fight: Any) -> str:
        return f"{self.target} leaves the fight"


class Correction(GmMove, frozen=True, kw_only=True):
    in_play = False

    who: Annotated[Name | None, hint("The person who made the correction.")] = None


class ChangeHouseRules(Correction, frozen=True, kw_only=True, tag="house_rule"):
    """Change house rules from here on."""

    set: Annotated[HouseRuleValues, hint("The house rules that change.")]

    def check(self, fight: Any) -> Objections:
        if not self.set:
            raise self.refusal(_NOTHING_SET)
        # A shared file may remove a move that this fight never had, along with its other changes.
        named, removed = fight.house_rules.custom_moves, self._moves(removed=True)
        only_removes = len(self.set) == 1 and not self._moves(removed=False)
        for name in removed if only_removes else ():
            if name not in named:
                raise self.refusal(no_such_move(name, named))
        return ()

    def custom_rules(self, fight: Any) -> Mapping[str, CustomRule]:
        changed: HouseRules = house_rules.changed(fight.house_rules, self.set)
        names: Any = self.set.get(house_rules.CUSTOM_MOVES, ())
        return changed.custom_rules(names)

    def describe(self, fight: Any) -> str:
        values = [
            f"{key} to {str(value).lower()}"
            for key, value in self.set.items()
            if key != house_rules.CUSTOM_MOVES
        ]
        changes = {
            "sets": values,
            "defines": [f"the move {name}" for name in self._moves(removed=False)],
            "removes": [f"the move {name}" for name in self._moves(removed=True)],
        }
        said = [f"{verb} {', '.join(what)}" for verb, what in changes.items() if what]
        return f"The game master {', and '.join(said) or 'changes no house rule'}"

    def resolve(self, scene: Scene[Any]) -> None:
        scene.emit(HouseRulesChanged(house_rules.changed(scene.fight.house_rules, self.set)))

    def _moves(self, *, removed: bool) -> list[str]:
        moves: Any = self.set.get(house_rules.CUSTOM_MOVES, {})
        return [name for name, rule in moves.items() if (rule is None) == removed]
