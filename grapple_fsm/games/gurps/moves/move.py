from collections.abc import Iterable
from typing import Annotated, Self

from grapple_fsm.engine import Hex, Objections, along_q, distance, hint
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.movement import check_drag, dragged_by, go, move_score
from grapple_fsm.games.gurps.mechanics.scores import worked
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Walk(Action, frozen=True, kw_only=True, tag="move"):
    """Go to another hex, with anyone whom you can drag."""

    page = "B364"
    rank = 60

    to: Annotated[Hex | None, hint("Where. Not needed with `positions: false`.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, to=along_q(fight.fighters[by].hex, 1))]

    def moving_part(self, fight: Fight) -> str:
        return "move"

    def check(self, fight: Fight) -> Objections:
        mover = fight.fighters[self.by]
        yield from check_drag(fight, mover, "move")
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
