from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.actions import FollowUp
from grapple_fsm.games.gurps.mechanics.damage import roll_damage
from grapple_fsm.games.gurps.mechanics.grips import described
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.strikes import damage_by, jaws_of
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Worry(FollowUp, frozen=True, kw_only=True, tag="worry"):
    """Shake and tear at the part that you have in your mouth."""

    rule = "grapple"
    page = "MA115"
    outcome = "Your bite does its damage there, with no attack or defence."
    also_called = ("maul", "gnaw", "shake", "savage")
    purposes = ("damage",)

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        if grip.with_ != "mouth":
            advice = "Bite with `hold: true` first, or grapple `with: mouth`"
            raise self.refusal(f"{self.by} does not have {described(grip)} by the mouth. {advice}.")
        yield from self.need_earlier(grip)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} worries {described(self.grip(fight))}"

    def resolve(self, scene: Scene) -> None:
        mover = scene.fight.fighters[self.by]
        damage = damage_by(mover, jaws_of(mover)[1])
        hurt(scene, self.foe, str(self.at), roll_damage(scene, self.by, damage), damage.type)
