from collections.abc import Iterable, Sequence
from typing import Self

from grapple_fsm.engine import GM, Objections
from grapple_fsm.games.gurps.mechanics.actions import Aimed
from grapple_fsm.games.gurps.mechanics.grips import bonds_on, cuffs_on, end
from grapple_fsm.games.gurps.mechanics.hands import free_hands
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Untie(Aimed, frozen=True, kw_only=True, tag="untie"):
    """Undo every bond on a fighter, ropes or cuffs."""

    rule = "bind"
    outcome = "They are in no bond."
    also_called = ("uncuff", "unbind", "unlock", "free")
    by_gm = True

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        bound = [name for name in fight.order if bonds_on(fight, name)]
        return [cls(by=by, target=name) for name in bound] or [cls(by=by)]

    def forms(self, fight: Fight) -> Sequence[Self]:
        nobody = f"{self.target} is not" if self.target else "Nobody is"
        advice = "A grip ends with `release` or `break_free`"
        bound = [bond.held for bond in fight.grapples if bond.state == "bound"]
        return self.aimed_at(fight, bound, f"{nobody} bound. {advice}.")

    def check(self, fight: Fight) -> Objections:
        if self.by == GM:
            return
        mover = fight.fighters[self.by]
        if not fight.within(1, mover.hex, fight.fighters[self.foe].hex):
            yield f"{self.foe} is out of reach. Move to within one yard first."
        if cuffs_on(fight, self.by):
            yield f"{self.by} is in cuffs, and has no hand for this. Try to `slip_bonds`."
        elif not free_hands(fight, mover):
            yield f"{self.by} has no free hand for the knots. Free one first."

    def describe(self, fight: Fight) -> str:
        return f"{'The game master' if self.by == GM else self.by} unties {self.foe}"

    def resolve(self, scene: Scene) -> None:
        end(scene, bonds_on(scene.fight, self.foe), "untie")
