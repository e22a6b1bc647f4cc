from grapple_fsm.engine import Objections
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.dogpile import regroup
from grapple_fsm.games.exalted.mechanics.turns import act, roll_is_due
from grapple_fsm.games.exalted.mechanics.wording import counted
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Withdraw(Action, frozen=True, kw_only=True, tag="withdraw"):
    """Step out of a dogpile before its control roll."""

    outcome = "The helper is out of the clinch, and next acts six ticks later."
    also_called = ("step_out", "drop_out", "let_go", "retreat")
    rule = "join"
    any_moment = True

    def check(self, fight: Fight) -> Objections:
        clinch = fight.clinch_of(self.by)
        if clinch is None:
            raise self.refusal(f"{self.by} is in no dogpile. Take an action instead.")
        refusal = "Only a helper may withdraw. Win control and `break`."
        if self.by not in clinch.dogpile:
            raise self.refusal(f"{self.by} is alone on that side. {refusal}")
        if self.by in (clinch.holder, clinch.held):
            yield f"{self.by} leads that side. {refusal}"
        if not roll_is_due(fight, clinch):
            yield f"{self.by} can withdraw only while {clinch.held} owes `struggle`."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} withdraws from the dogpile"

    def resolve(self, scene: Scene) -> None:
        clinch = scene.fight.the_clinch(self.by)
        regroup(scene, clinch, tuple(name for name in clinch.dogpile if name != self.by))
        speed = scene.fight.number("withdraw.speed")
        act(scene, speed)
        scene.note(f"{self.by} next acts {counted(speed, 'tick')} from now.", "join")
