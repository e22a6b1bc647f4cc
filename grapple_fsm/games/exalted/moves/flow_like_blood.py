from grapple_fsm.engine import Objections
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.events import CharmActivated
from grapple_fsm.games.exalted.model.fighter import FLOW_LIKE_BLOOD
from grapple_fsm.games.exalted.model.state import Fight, Scene


class FlowLikeBlood(Action, frozen=True, kw_only=True, tag=FLOW_LIKE_BLOOD):
    """Activate Flow Like Blood, as an action or as an option."""

    page = "p. 227"
    outcome = "For the rest of the fight they can dodge in a clinch, and are never hit as cover."
    also_called = ("flow", "activate")

    def is_option(self, fight: Fight) -> bool:
        return fight.clinch_of(self.by) is not None

    def check(self, fight: Fight) -> Objections:
        user = fight.fighters[self.by]
        if user.flows_like_blood:
            raise self.refusal(f"{self.by}'s Flow Like Blood is already active. Do something else.")
        if FLOW_LIKE_BLOOD not in user.charms:
            yield f"{self.by} does not know Flow Like Blood. It must be among their `charms`."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} activates Flow Like Blood"

    def resolve(self, scene: Scene) -> None:
        if clinch := scene.fight.clinch_of(self.by):
            take_option(scene, clinch)
        else:
            act(scene, scene.fight.number("flow_like_blood.speed"))
        scene.emit(CharmActivated(self.by, FLOW_LIKE_BLOOD))
        scene.note(f"{self.by} can dodge in a clinch, and is never hit as cover.", self.rule)
