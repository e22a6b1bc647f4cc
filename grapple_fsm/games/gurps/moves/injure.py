from typing import Annotated

from msgspec import Meta

from grapple_fsm.engine import FighterName, GmMove, Objections, Score, hint
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.model.body import Location, spoken
from grapple_fsm.games.gurps.model.gear import DamageType
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Injure(GmMove, frozen=True, kw_only=True, tag="injure"):
    """Apply damage from outside the grapple, through armour and the injury rules."""

    rule = "injury"
    page = "B377"
    outcome = "They take the injury, and roll for what it leads to."
    also_called = ("damage", "hurt", "wound")

    target: Annotated[FighterName, hint("Who is hurt.")]
    damage: Annotated[int, Meta(ge=0, le=10**6), hint("The damage before DR.")]
    type: Annotated[DamageType, hint("The type of damage.")] = "cr"
    at: Annotated[Location, hint("The part that is hit.")] = "torso"

    def check(self, fight: Fight) -> Objections:
        fight.named(self.target, self.rule)
        return ()

    def describe(self, fight: Fight) -> str:
        return f"{self.target} takes {self.damage} {self.type} to the {spoken(self.at)}"

    def resolve(self, scene: Scene) -> None:
        hurt(scene, self.target, self.at, Score.of(self.damage, "damage", "injury"), self.type)
