from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.conditions import loosen_grips
from grapple_fsm.games.gurps.mechanics.contests import Contested
from grapple_fsm.games.gurps.mechanics.grips import described, shift
from grapple_fsm.games.gurps.mechanics.rolls import regular_contest
from grapple_fsm.games.gurps.mechanics.scores import strength
from grapple_fsm.games.gurps.model.body import ARM_PARTS
from grapple_fsm.games.gurps.model.events import ItemDropped, ItemTaken
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene


class Disarm(Contested, frozen=True, kw_only=True, tag="disarm"):
    """Make the arm or hand that you grip drop its item, or take the item that you grabbed."""

    page = "B370"
    outcome = "On a win the item falls, or is yours if you grabbed it."
    also_called = ("wrest", "snatch")

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        if _item_under(fight, grip) is None:
            advice = "Grapple an arm or hand that holds an item first"
            raise self.refusal(f"{described(grip)} holds nothing. {advice}.")
        yield from self.check_ready(fight)

    def describe(self, fight: Fight) -> str:
        if item := self.grip(fight).item:
            return f"{self.by} tries to take the {item} from {self.foe}"
        return f"{self.by} tries to make {self.foe} drop the {_item_under(fight, self.grip(fight))}"

    def contest(self, scene: Scene) -> None:
        fight, grip = scene.fight, self.grip(scene.fight)
        (mover, foe), item = self.sides(fight), _item_under(fight, grip)
        assert item is not None
        ours = self.by_strength(fight, strength(fight, mover))
        contest = regular_contest(scene, (mover, ours), (foe, strength(fight, foe)))
        if not contest.won:
            scene.note(f"{foe.name} keeps the {item}.", "disarm")
        elif grip.item:
            scene.emit(ItemTaken(mover.name, foe.name, item, _unused_name(mover, item)))
        else:
            scene.emit(ItemDropped(foe.name, item))
        if grip.item and contest.verdict != "tie":
            shift(scene, grip, "release" if contest.won else "lose_grip")
        if contest.won:
            loosen_grips(scene, foe.name)


def _unused_name(taker: Fighter, item: str) -> str:
    """`knife 2`, for someone who has a knife already."""
    taken = {name.casefold() for name in taker.items}
    names = [item, *(f"{item[:90]} {n}" for n in range(2, len(taken) + 2))]
    return next(name for name in names if name.casefold() not in taken)


def _item_under(fight: Fight, grip: Grapple) -> str | None:
    for name, item in fight.fighters[grip.held].items.items():
        if any(grip.at in ARM_PARTS[side] for side in item.sides):
            return name
    return None
