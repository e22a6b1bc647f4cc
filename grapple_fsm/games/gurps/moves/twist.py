"""A Quick Contest of ST−4, or the Neck Snap technique, against the higher of ST and HT."""

from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.contests import Contested, overpower
from grapple_fsm.games.gurps.mechanics.damage import damage_of, roll_damage
from grapple_fsm.games.gurps.mechanics.grips import described
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.scores import level, trained_strength
from grapple_fsm.games.gurps.model.body import NECK_AND_HEAD
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Twist(Contested, frozen=True, kw_only=True, tag="twist"):
    """Snap the neck or wrench the limb that you grip."""

    page = "B404"
    outcome = "A win does your swing damage to the limb, or to the neck."
    also_called = ("wrench", "snap", "break_neck")
    purposes = ("contest", "damage")

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        if grip.at == "torso":
            yield f"A torso cannot be twisted. Grapple {self.foe}'s neck or a limb."
        yield from self.check_ready(fight)

    def describe(self, fight: Fight) -> str:
        if self.at in NECK_AND_HEAD:
            return f"{self.by} tries to snap {self.foe}'s neck"
        return f"{self.by} tries to wrench {described(self.grip(fight))}"

    def contest(self, scene: Scene) -> None:
        grip, mover = self.grip(scene.fight), scene.fight.fighters[self.by]
        snaps = grip.at in NECK_AND_HEAD
        if snaps and "neck_snap" in mover.skills:
            score = level(mover, "neck_snap")
        else:
            score = trained_strength(scene.fight, mover).modified(scene.fight, "twist.st", "twist")
        if overpower(scene, self, self.by_strength(scene.fight, score)):
            damage = roll_damage(scene, self.by, damage_of(mover, "sw cr"))
            hurt(scene, self.foe, "neck" if snaps else grip.at, damage)
