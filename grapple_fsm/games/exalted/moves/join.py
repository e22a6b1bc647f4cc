from grapple_fsm.engine import Objections
from grapple_fsm.games.exalted.mechanics.actions import Aimed
from grapple_fsm.games.exalted.mechanics.dogpile import regroup
from grapple_fsm.games.exalted.mechanics.grapples import hex_of, place
from grapple_fsm.games.exalted.mechanics.targets import chosen
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import CLINCH_SPEED, Fight, Grapple, Scene


class Join(Aimed, frozen=True, kw_only=True, tag="join"):
    """Pile into a clinch, against a fighter who is alone on their side."""

    rank = 30
    enters_clinch = True

    def check(self, fight: Fight) -> Objections:
        target = self._target(fight)
        clinch = fight.clinch_of(target.name)
        if clinch is None:
            raise self.refusal(f"{target.name} is not in a clinch. Try `clinch` or `attack`.")
        if target.name in clinch.dogpile:
            refusal = f"{target.name} is not alone on that side. Join against {clinch.outnumbered}."
            raise self.refusal(refusal)
        if not self._can_reach(fight, clinch):
            yield f"The clinch is over a yard from {self.by}. `move` closer."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} joins {self._ally(fight)} against {self._target(fight).name}"

    def resolve(self, scene: Scene) -> None:
        ally = self._ally(scene.fight)
        clinch = scene.fight.the_clinch(ally)
        act(scene, CLINCH_SPEED)
        place(scene, [self.by], hex_of(scene.fight, clinch))
        regroup(scene, clinch, (*clinch.side_of(ally), self.by))

    def _ally(self, fight: Fight) -> str:
        clinch = fight.the_clinch(target := self._target(fight).name)
        return clinch.held if target == clinch.holder else clinch.holder

    def _target(self, fight: Fight) -> Fighter:
        def fits(fighter: Fighter) -> bool:
            clinch = fight.clinch_of(fighter.name)
            if clinch is None or fighter.name in clinch.dogpile:
                return False
            return self._can_reach(fight, clinch)

        nobody = f"No clinch is within a yard of {self.by}. `move` closer, or try `clinch`."
        return chosen(fight, self, self.target, fits, nobody)

    def _can_reach(self, fight: Fight, clinch: Grapple) -> bool:
        return fight.within(1, fight.fighters[self.by].hex, hex_of(fight, clinch))
