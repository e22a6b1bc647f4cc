from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.actions import FollowUp
from grapple_fsm.games.gurps.mechanics.grips import described
from grapple_fsm.games.gurps.mechanics.rolls import regular_contest
from grapple_fsm.games.gurps.mechanics.scores import strength
from grapple_fsm.games.gurps.model.body import ARM_PARTS
from grapple_fsm.games.gurps.model.events import ItemDropped
from grapple_fsm.games.gurps.model.state import Fight, Grapple, Scene


class Disarm(FollowUp, frozen=True, kw_only=True, tag="disarm"):
    """Make the arm or hand that you grip drop its item."""

    page = "B370"

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        if _item_under(fight, grip) is None:
            advice = "Grapple an arm or hand that holds an item first"
            raise self.refusal(f"{described(grip)} holds nothing. {advice}.")
        yield from self.need_earlier(grip)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to make {self.foe} drop the {_item_under(fight, self.grip(fight))}"

    def resolve(self, scene: Scene) -> None:
        mover, foe = self.sides(scene.fight)
        item = _item_under(scene.fight, self.grip(scene.fight))
        assert item is not None
        if regular_contest(scene, (mover, strength(mover)), (foe, strength(foe))).won:
            scene.emit(ItemDropped(foe.name, item))
        else:
            scene.note(f"{foe.name} keeps the {item}.", "disarm")


def _item_under(fight: Fight, grip: Grapple) -> str | None:
    for name, item in fight.fighters[grip.held].items.items():
        if any(grip.at in ARM_PARTS[side] for side in item.sides):
            return name
    return None
