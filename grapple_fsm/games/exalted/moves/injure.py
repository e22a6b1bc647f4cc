from typing import Annotated

from msgspec import Meta

from grapple_fsm.engine import GmMove, Objections, hint
from grapple_fsm.games.exalted.mechanics.actions import Target
from grapple_fsm.games.exalted.mechanics.injury import wound
from grapple_fsm.games.exalted.mechanics.targets import chosen, require_living_other
from grapple_fsm.games.exalted.model.fighter import DamageType
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Injure(GmMove, frozen=True, kw_only=True, tag="injure"):
    """Take health levels from a fighter, past all soak."""

    rule = "injury"

    target: Target = None
    levels: Annotated[int, Meta(ge=0, le=10**4), hint("Health levels lost.")]
    type: Annotated[DamageType, hint("The kind of damage.")] = "bashing"

    def check(self, fight: Fight) -> Objections:
        require_living_other(self, chosen(fight, self, self.target))
        return ()

    def describe(self, fight: Fight) -> str:
        return f"The game master injures {chosen(fight, self, self.target).name}"

    def resolve(self, scene: Scene) -> None:
        target = chosen(scene.fight, self, self.target).name
        wound(scene, target, self.levels, self.type)
