from grapple_fsm.engine import GM, Objections
from grapple_fsm.games.exalted.mechanics.actions import Aimed
from grapple_fsm.games.exalted.mechanics.grapples import end
from grapple_fsm.games.exalted.mechanics.targets import require_living_other
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.mechanics.wording import a_reach
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


class Untie(Aimed, frozen=True, kw_only=True, tag="untie"):
    """Free a bound fighter. The game master sends it for a stunt or a charm."""

    outcome = "The bonds are gone, and the captive next acts five ticks later."
    also_called = ("unbind", "free", "cut_loose", "uncuff", "rescue")
    rule = "bound"
    by_gm = True

    def fits(self, fight: Fight, foe: Fighter) -> bool:
        return fight.bonds_of(foe.name) is not None and self._reaches(fight, foe)

    def nobody_fits(self, fight: Fight) -> str:
        reach = a_reach(fight.number("untie.reach"))
        return f"Nobody within {reach} is bound. Name a bound fighter, and `move` to them first."

    def check(self, fight: Fight) -> Objections:
        captive = fight.fighters[self._bonds(fight).held]
        if not self._reaches(fight, captive):
            reach = a_reach(fight.number("untie.reach"))
            yield f"{captive.name} is over {reach} from {self.by}. `move` closer."
        require_living_other(self, captive)

    def describe(self, fight: Fight) -> str:
        return f"{'The game master' if self.by == GM else self.by} unties {self._bonds(fight).held}"

    def resolve(self, scene: Scene) -> None:
        bonds = self._bonds(scene.fight)
        end(scene, bonds, "untie")
        if self.by != GM:
            act(scene, scene.fight.number("untie.speed"))

    def _bonds(self, fight: Fight) -> Grapple:
        target = self.foe(fight)
        if bonds := fight.bonds_of(target.name):
            return bonds
        raise self.refusal(f"{target.name} is not bound. Name a fighter who is.")

    def _reaches(self, fight: Fight, captive: Fighter) -> bool:
        reach = fight.number("untie.reach")
        return self.by == GM or fight.within(reach, fight.fighters[self.by].hex, captive.hex)
