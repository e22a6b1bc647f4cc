from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import health
from grapple_fsm.games.gurps.model.events import ConditionsChanged
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Pass(Action, frozen=True, kw_only=True, tag="pass"):
    """Do nothing, or forgo a second attack. A stunned fighter then rolls to recover."""

    rule = "turn"
    page = "B364"
    outcome = "The turn ends."
    also_called = ("skip", "nothing", "recover")
    purposes = ("recover",)
    rank = 80
    passes = True
    idle = True

    def describe(self, fight: Fight) -> str:
        if fight.fighters[self.by].stunned:
            return f"{self.by} tries to recover from stun"
        turn = fight.open_turn_of(self.by)
        doing = "forgoes the second attack" if turn and turn.second_attack else "does nothing"
        return f"{self.by} {doing}"

    def resolve(self, scene: Scene) -> None:
        fighter = scene.fight.fighters[self.by]
        if not fighter.stunned:
            return
        if success_roll(scene, self.by, "recover", health(fighter), "turn").won:
            rest = tuple(each for each in fighter.conditions if each != "stunned")
            scene.emit(ConditionsChanged(self.by, None, "stunned", rest))
        else:
            scene.note(f"{self.by} stays stunned.", "turn")
