from collections.abc import Iterable
from typing import Annotated, Self

from grapple_fsm.engine import GrappleState, ItemName, Name, Objections, hint, suggestion
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.grips import grips_on
from grapple_fsm.games.gurps.mechanics.hands import empty_sides, free_hands, need_hands, open_sides
from grapple_fsm.games.gurps.mechanics.restraints import held_so
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import hampered, level
from grapple_fsm.games.gurps.mechanics.strikes import require_known_item
from grapple_fsm.games.gurps.model.events import ItemDropped, ItemReadied
from grapple_fsm.games.gurps.model.gear import Hand
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene

_MOST_ITEMS = 6


class Ready(Action, frozen=True, kw_only=True, tag="ready"):
    """Take a carried item in hand, or switch an advantage on or off."""

    rule = "move"
    page = "B366"
    outcome = "The item is in hand. While held it takes a DX roll, and a failure drops it."
    also_called = ("draw", "equip")
    purposes = ("ready",)
    rank = 60

    item: Annotated[ItemName | None, hint("The item to take in hand.")] = None
    advantage: Annotated[Name | bool | None, hint("The advantage to switch.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        carried = [key for key, item in fight.fighters[by].items.items() if not item.hand]
        return [
            *(cls(by=by, item=key) for key in carried[:_MOST_ITEMS]),
            cls(by=by, advantage=True),
        ]

    def works_while(self, state: GrappleState) -> bool:
        return self.item is None

    def check_names(self, fight: Fight) -> None:
        require_known_item(fight, self, self.item)

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        if self.item and not free_hands(fight, fight.fighters[self.by]):
            yield held_so(grip, "has no free hand to ready anything")

    def check(self, fight: Fight) -> Objections:
        mover = fight.fighters[self.by]
        if (self.item is None) == (not self.advantage):
            raise self.refusal("Say what to ready: either an `item` or an `advantage`.")
        if self.item is None:
            return
        if self.item not in mover.items:
            raise self.refusal(
                f"{self.by} has no {self.item}. {suggestion(self.item, mover.items)}"
            )
        if mover.items[self.item].hand:
            raise self.refusal(f"{self.by} has the {self.item} in hand already, and can use it.")
        yield from need_hands(fight, mover, 1, "move")

    def describe(self, fight: Fight) -> str:
        if self.item is None:
            advantage = self.advantage if isinstance(self.advantage, str) else "an advantage"
            return f"{self.by} switches {advantage} on or off"
        doing = "tries to ready" if grips_on(fight, self.by) else "readies"
        return f"{self.by} {doing} the {self.item}"

    def resolve(self, scene: Scene) -> None:
        fight, mover = scene.fight, scene.fight.fighters[self.by]
        if self.item is None:
            return
        dx = hampered(fight, mover, level(mover, "dx"))
        if grips_on(fight, self.by) and success_roll(scene, self.by, "ready", dx, "held").lost:
            scene.emit(ItemDropped(self.by, self.item))
        else:
            scene.emit(ItemReadied(self.by, self.item, _hand_to_fill(fight, mover)))


def _hand_to_fill(fight: Fight, mover: Fighter) -> Hand:
    sides = open_sides(fight, mover)
    in_extra_hands = sum(item.hand == "extra_hand" for item in mover.items.values())
    if not sides and mover.arms - 2 > in_extra_hands:
        return "extra_hand"
    return "right_hand" if (sides or empty_sides(mover))[0] == "right" else "left_hand"
