"""A roll against Escape, by default DX−6, at −5 in cuffs. The first try takes a minute, and each
later one ten.
"""

from grapple_fsm.engine import GrappleState, Objections
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.grips import bonds_on, ropes_on, shift
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import restrained, shocked
from grapple_fsm.games.gurps.mechanics.training import Training
from grapple_fsm.games.gurps.model.passing_events import EscapeDelayed
from grapple_fsm.games.gurps.model.state import Fight, Scene

_ESCAPE = Training({"dx": "escape.dx"}, ("escape",), "untrained")


class SlipBonds(Action, frozen=True, kw_only=True, tag="slip_bonds"):
    """Work loose from ropes or cuffs."""

    rule = "escape"
    page = "B192"
    outcome = "A success ends every bond on you. After a failure, wait ten minutes."
    also_called = ("slip", "wriggle", "escape_bonds", "pick_lock")
    purposes = ("escape",)
    rank = 25

    def works_while(self, state: GrappleState) -> bool:
        return state == "bound"

    def check(self, fight: Fight) -> Objections:
        if not bonds_on(fight, self.by):
            raise self.refusal(f"{self.by} is in no bond. To leave a grip, `break_free`.")
        if fight.time < (second := fight.fighters[self.by].escape_at or 0):
            yield f"{self.by} cannot try before second {second}. The game master may `allow` it."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to slip the {'ropes' if ropes_on(fight, self.by) else 'cuffs'}"

    def resolve(self, scene: Scene) -> None:
        fight, mover = scene.fight, scene.fight.fighters[self.by]
        score = restrained(fight, mover, _ESCAPE.score(fight, mover), cuffs="escape.cuffs")
        if success_roll(scene, self.by, "escape", shocked(fight, mover, score), self.rule).won:
            for bond in bonds_on(fight, self.by):
                shift(scene, bond, "escape")
        else:
            again = fight.time + fight.number("escape.retry")
            scene.emit(EscapeDelayed(self.by, again))
            scene.note(f"{self.by} stays bound, and may try again in second {again}.", self.rule)
