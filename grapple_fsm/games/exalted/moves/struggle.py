from collections.abc import Iterable
from typing import Annotated, Literal, Self

from grapple_fsm.engine import Objections, hint
from grapple_fsm.games.exalted.mechanics.dogpile import side_pool
from grapple_fsm.games.exalted.mechanics.grapples import reverse
from grapple_fsm.games.exalted.mechanics.options import InClinch
from grapple_fsm.games.exalted.mechanics.pools import NOTHING, combat_pool
from grapple_fsm.games.exalted.mechanics.trials import resisted
from grapple_fsm.games.exalted.mechanics.turns import come_up
from grapple_fsm.games.exalted.model.events import ControlRolled, OptionEarned
from grapple_fsm.games.exalted.model.state import Fight, Scene, Stunt
from grapple_fsm.games.exalted.moves.hold import hold_penalty


class Struggle(InClinch, frozen=True, kw_only=True, tag="struggle"):
    """Roll for control of the clinch. The held fighter sends it, with both sides' dice."""

    outcome = (
        "The side with more successes holds the other and owes an option, and on a tie nothing "
        "changes."
    )
    also_called = ("escape", "break_free", "reverse", "resist", "control", "wriggle")
    purposes = ("control",)
    rank = 15
    rolls_for_control = True

    intend: Annotated[
        Literal["break"] | None, hint("Commit to breaking away, after a cover, slam or jump.")
    ] = None
    stunt: Stunt = 0

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by), cls(by=by, intend="break")]

    def check(self, fight: Fight) -> Objections:
        clinch = self.clinch(fight)
        if self.target not in (None, clinch.holder):
            raise self.refusal(f"{self.by} is held by {clinch.holder}. Leave `target` out.")
        if self.intend and clinch.last_option not in ("cover", "slam", "jump"):
            opening = f"{clinch.holder} did not just take cover, slam or jump"
            yield f"{opening}. Struggle without `intend`."

    def describe(self, fight: Fight) -> str:
        aim = "break from" if self.intend else "overcome"
        return f"{self.by} struggles to {aim} {self.clinch(fight).holder}"

    def resolve(self, scene: Scene) -> None:
        fight = scene.fight
        clinch = self.clinch(fight)
        holder, held, _ = clinch.key
        if clinch.owed != "struggle":
            come_up(scene, clinch)
        hampered = distracted = NOTHING
        if clinch.last_option == "hold":
            hampered = hold_penalty(fight, clinch)
        if self.intend:
            why, cause = f"{held} means to break", (*clinch.key, "last_option")
            distracted = NOTHING.modified(fight, "struggle.intend_break", why, cause=cause)
        ours, theirs = side_pool(fight, clinch, held), side_pool(fight, clinch, holder)
        held_pool = combat_pool(scene, held, "control", ours, self.stunt, hampered)
        holder_pool = combat_pool(scene, holder, "control", theirs, external=distracted)
        tie = fight.house_rules.control_tie
        outcome = resisted(scene, "struggle", held_pool, holder_pool, tie)
        scene.emit(ControlRolled(clinch.key, fight.time + clinch.speed))
        if outcome.won:
            taken_over = reverse(scene, self.clinch(scene.fight))
            scene.emit(OptionEarned(taken_over.key, outcome.margin, must_break=bool(self.intend)))
        elif outcome.lost:
            scene.emit(OptionEarned(clinch.key, -outcome.margin, must_break=False))
        else:
            scene.note(f"{holder} keeps control, but nobody takes an option.", "struggle")
