from grapple_fsm import engine
from grapple_fsm.engine import Adjusted, Objections, recast
from grapple_fsm.games.exalted.mechanics.grapples import place
from grapple_fsm.games.exalted.model.fighter import Fighter, FighterSpec, from_spec
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Adjust(engine.Adjust, frozen=True, kw_only=True, tag="adjust"):
    """Change any of a fighter's fields, such as their wounds or posture."""

    outcome = (
        "The fields have their new values, with all that follows for a clinch or a waiting attack."
    )
    also_called = ("heal", "change", "edit", "recover", "respire")

    def check(self, fight: Fight) -> Objections:
        self._adjusted(fight)
        return ()

    def resolve(self, scene: Scene) -> None:
        scene.emit(Adjusted(tuple(self.set), self._adjusted(scene.fight)))
        if "hex" in self.set and (clinch := scene.fight.clinch_of(self.target)):
            place(scene, clinch.members, scene.fight.fighters[self.target].hex)

    def _adjusted(self, fight: Fight) -> Fighter:
        before = recast(fight.named(self.target, self.rule), FighterSpec)
        return from_spec(self.target, self.applied_to(before))
