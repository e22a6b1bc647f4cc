from msgspec.structs import replace

from grapple_fsm import engine
from grapple_fsm.engine import Adjusted, Objections
from grapple_fsm.games.gurps.mechanics.conditions import loosen_grips
from grapple_fsm.games.gurps.mechanics.fighters import sound_fighter, spec_of
from grapple_fsm.games.gurps.model.setup import FighterSpec
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Scene


class Adjust(engine.Adjust, frozen=True, kw_only=True, tag="adjust"):
    """Change any of a fighter's fields, such as their wounds or posture."""

    outcome = "They have those values."
    also_called = ("set", "heal", "edit")

    def check(self, fight: Fight) -> Objections:
        self._adjusted(fight)
        return ()

    def resolve(self, scene: Scene) -> None:
        before, after = scene.fight.fighters[self.target], self._adjusted(scene.fight)
        knock_on = [
            field
            for field in FighterSpec.__struct_fields__
            if field not in self.set and getattr(before, field) != getattr(after, field)
        ]
        scene.emit(Adjusted((*self.set, *knock_on), after))
        if self.set.get("posture") not in (None, after.posture):
            scene.note(f"{self.target} is in no state to get up, and stays lying.", "injury")
        if (
            "conditions" in self.set
            and after.out
            and not {"dead", "unconscious"} & {*self.set["conditions"]}
        ):
            scene.note(f"{self.target} has lost too many HP or FP to come round.", "injury")
        loosen_grips(scene, self.target)

    def _adjusted(self, fight: Fight) -> Fighter:
        before = fight.named(self.target, self.rule)
        after = sound_fighter(fight, self.target, self.applied_to(spec_of(before)))
        if "wounds" in self.set:
            return after
        # A limb that is made sound, or a fighter who is fully healed, keeps no tally of wounds.
        healed = "hp_lost" in self.set and not after.hp_lost
        wounds = {
            limb: injury
            for limb, injury in after.wounds.items()
            if after.crippled(limb) or not (healed or before.crippled(limb))
        }
        return replace(after, wounds=wounds)
