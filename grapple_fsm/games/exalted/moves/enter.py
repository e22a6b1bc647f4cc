from msgspec.structs import replace

from grapple_fsm import engine
from grapple_fsm.engine import Entered
from grapple_fsm.games.exalted.model.fighter import FighterSpec, from_spec
from grapple_fsm.games.exalted.model.state import Scene


class Enter(engine.Enter[FighterSpec], frozen=True, kw_only=True, tag="enter"):
    """Bring a new fighter into the fight."""

    outcome = "The fighter is last in the order, and may act from the present tick."
    also_called = ("add", "arrive", "spawn", "summon")

    def resolve(self, scene: Scene) -> None:
        fighter = from_spec(self.target, self.fighter or FighterSpec())
        fighter = replace(fighter, tick=max(fighter.tick, scene.fight.time))
        scene.emit(Entered(fighter, (*scene.fight.order, self.target)))
