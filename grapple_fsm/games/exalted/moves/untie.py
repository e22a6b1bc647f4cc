from grapple_fsm.engine import GM, Objections
from grapple_fsm.games.exalted.mechanics.actions import SPEED, Aimed
from grapple_fsm.games.exalted.mechanics.grapples import end
from grapple_fsm.games.exalted.mechanics.targets import chosen, require_living_other
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


class Untie(Aimed, frozen=True, kw_only=True, tag="untie"):
    """Free a bound fighter. The game master sends it for a stunt or a charm."""

    rule = "bound"
    by_gm = True

    def check(self, fight: Fight) -> Objections:
        captive = fight.fighters[self._bonds(fight).held]
        if not self._can_reach(fight, captive):
            yield f"{captive.name} is over a yard from {self.by}. `move` closer."
        require_living_other(self, captive)

    def describe(self, fight: Fight) -> str:
        return f"{'The game master' if self.by == GM else self.by} unties {self._bonds(fight).held}"

    def resolve(self, scene: Scene) -> None:
        bonds = self._bonds(scene.fight)
        end(scene, bonds, "untie")
        if self.by != GM:
            act(scene, SPEED)

    def _bonds(self, fight: Fight) -> Grapple:
        def fits(fighter: Fighter) -> bool:
            return fight.bonds_of(fighter.name) is not None and self._can_reach(fight, fighter)

        nobody = "Nobody within a yard is bound. Name a bound fighter, and `move` to them first."
        target = chosen(fight, self, self.target, fits, nobody)
        if bonds := fight.bonds_of(target.name):
            return bonds
        raise self.refusal(f"{target.name} is not bound. Name a fighter who is.")

    def _can_reach(self, fight: Fight, captive: Fighter) -> bool:
        return self.by == GM or fight.within(1, fight.fighters[self.by].hex, captive.hex)
