from collections.abc import Iterable
from typing import Annotated, Self

from grapple_fsm.engine import Hex, Objections, along_q, distance, hint, towards
from grapple_fsm.games.gurps.mechanics.actions import Action, nearest_foes
from grapple_fsm.games.gurps.mechanics.movement import check_step, dragged_by, go, move_score
from grapple_fsm.games.gurps.mechanics.wording import worked
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Walk(Action, frozen=True, kw_only=True, tag="move"):
    """Go to another hex, with anyone whom you can drag."""

    page = "B364"
    outcome = "You are in that hex, with anyone attached."
    also_called = ("walk", "run", "step", "go", "drag", "flee")
    rank = 60

    to: Annotated[Hex | None, hint("Where. Not needed with `positions: false`.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        """Up to the nearest foe, as far as Move allows, and a step along +q."""
        mover, foe = fight.fighters[by], nearest_foes(fight, by)[0]
        step = along_q(mover.hex, 1)
        if foe is None or fight.within(1, mover.hex, there := fight.fighters[foe].hex):
            return [cls(by=by, to=step)]
        yards = min(move_score(fight, mover).total, distance(mover.hex, there) - 1)
        return [cls(by=by, to=to) for to in dict.fromkeys([towards(mover.hex, there, yards), step])]

    def moving_part(self, fight: Fight) -> str:
        return "move"

    def check(self, fight: Fight) -> Objections:
        mover = fight.fighters[self.by]
        yield from check_step(fight, mover, "move")
        if not fight.positions:
            return
        if self.to is None:
            raise self.refusal("Say where with `to`, such as `to: [1, 0]`.")
        yards, most = distance(mover.hex, self.to), move_score(fight, mover)
        if yards > most.total:
            too_far = f"That is {yards} yards, and {self.by} can go {worked(most)}"
            yield f"{too_far}. Choose a nearer hex."

    def describe(self, fight: Fight) -> str:
        where = f" to {list(self.to)}" if self.to else ""
        along = " and ".join(dragged_by(fight, self.by))
        return f"{self.by} moves{where}{along and f', dragging {along}'}"

    def resolve(self, scene: Scene) -> None:
        most = move_score(scene.fight, scene.fight.fighters[self.by])
        if len(most.terms) > 1:
            scene.reckon(self.by, "Move", most)
        go(scene, self.by, self.to)
