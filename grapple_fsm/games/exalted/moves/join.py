from grapple_fsm.engine import Objections
from grapple_fsm.games.exalted.mechanics.actions import Aimed
from grapple_fsm.games.exalted.mechanics.dogpile import regroup
from grapple_fsm.games.exalted.mechanics.grapples import hex_of, place
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.mechanics.wording import a_reach
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


class Join(Aimed, frozen=True, kw_only=True, tag="join"):
    """Pile into a clinch, against a fighter who is alone on their side."""

    outcome = (
        "The fighter is on the side against the target, whose best grappler leads it and gains a "
        "die for each trained helper."
    )
    also_called = ("dogpile", "pile_on", "help", "assist", "gang_up")
    rank = 30
    enters_clinch = True

    def fits(self, fight: Fight, foe: Fighter) -> bool:
        clinch = fight.clinch_of(foe.name)
        return bool(clinch and foe.name not in clinch.dogpile and self._reaches(fight, clinch))

    def nobody_fits(self, fight: Fight) -> str:
        reach = a_reach(fight.number("join.reach"))
        return f"No clinch is within {reach} of {self.by}. `move` closer, or try `clinch`."

    def check(self, fight: Fight) -> Objections:
        target = self.foe(fight)
        clinch = fight.clinch_of(target.name)
        if clinch is None:
            raise self.refusal(f"{target.name} is not in a clinch. Try `clinch` or `attack`.")
        if target.name in clinch.dogpile:
            refusal = f"{target.name} is not alone on that side. Join against {clinch.outnumbered}."
            raise self.refusal(refusal)
        if not self._reaches(fight, clinch):
            reach = a_reach(fight.number("join.reach"))
            yield f"The clinch is over {reach} from {self.by}. `move` closer."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} joins {self._ally(fight)} against {self.foe(fight).name}"

    def resolve(self, scene: Scene) -> None:
        ally = self._ally(scene.fight)
        clinch = scene.fight.the_clinch(ally)
        act(scene, scene.fight.number("join.speed"))
        place(scene, [self.by], hex_of(scene.fight, clinch))
        regroup(scene, clinch, (*clinch.side_of(ally), self.by))

    def _ally(self, fight: Fight) -> str:
        target = self.foe(fight).name
        clinch = fight.the_clinch(target)
        return clinch.held if target == clinch.holder else clinch.holder

    def _reaches(self, fight: Fight, clinch: Grapple) -> bool:
        here = fight.fighters[self.by].hex
        return fight.within(fight.number("join.reach"), here, hex_of(fight, clinch))
