from typing import Annotated

from msgspec import Meta

from grapple_fsm.engine import GmMove, Objections, hint
from grapple_fsm.games.exalted.mechanics.actions import Target
from grapple_fsm.games.exalted.mechanics.injury import wound
from grapple_fsm.games.exalted.mechanics.targets import only_fitting, require_living_other
from grapple_fsm.games.exalted.model.fighter import DamageType, Fighter
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Injure(GmMove, frozen=True, kw_only=True, tag="injure"):
    """Take health levels from a fighter, past all soak."""

    outcome = "The levels are marked, and a full track incapacitates or kills."
    also_called = ("damage", "hurt", "wound", "kill")
    rule = "injury"

    target: Target = None
    levels: Annotated[int, Meta(ge=0, le=10**4), hint("Health levels lost.")]
    type: Annotated[DamageType, hint("The kind of damage.")] = "bashing"

    def check(self, fight: Fight) -> Objections:
        require_living_other(self, self._victim(fight))
        return ()

    def describe(self, fight: Fight) -> str:
        return f"The game master injures {self._victim(fight).name}"

    def resolve(self, scene: Scene) -> None:
        target = self._victim(scene.fight).name
        wound(scene, target, self.levels, self.type)

    def _victim(self, fight: Fight) -> Fighter:
        if self.target is None:
            return only_fitting(fight, self, lambda _: True)
        return fight.named(self.target, self.rule)
