"""A Regular Contest of ST. The larger side gets +3 for each point of SM, and the side with more
free hands gets +3.
"""

from grapple_fsm.engine import Objections, Score
from grapple_fsm.games.gurps.mechanics.contests import Contested, loses_outright, resisting
from grapple_fsm.games.gurps.mechanics.grips import require_transition, ropes_on
from grapple_fsm.games.gurps.mechanics.hands import free_hands, hands_gripping
from grapple_fsm.games.gurps.mechanics.rolls import regular_contest
from grapple_fsm.games.gurps.mechanics.scores import trained_strength
from grapple_fsm.games.gurps.mechanics.subduing import make_pin
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Scene


class Pin(Contested, frozen=True, kw_only=True, tag="pin"):
    """Hold a foe on the ground helpless."""

    page = "B370"
    outcome = "On a win the foe is lying and helpless, and loses their own grips."
    also_called = ("hold_down", "mount")

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        require_transition(grip, "pin", "pin", "Keep it, or `bind` them.")
        yield from self.check_ready(fight)
        if (posture := fight.fighters[self.foe].posture) == "standing":
            yield f"{self.foe} is standing, and cannot be pinned. Try a takedown first."
        elif posture != "lying" and fight.house_rules.pin_posture == "lying":
            yield f"{self.foe} is {posture}, and here only the lying can be pinned."
        if fight.house_rules.pin_grip == "torso" and grip.at != "torso":
            yield f"Here a pin needs a torso grip. Grapple {self.foe}'s torso first."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to pin {self.foe}"

    def contest(self, scene: Scene) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        if foe.out or ropes_on(fight, foe.name):
            scene.note(f"{foe.name} cannot resist.", "pin")
        elif not loses_outright(scene, foe):
            ours = self.by_strength(fight, _pin_score(fight, mover, foe))
            theirs = resisting(fight, foe, _pin_score(fight, foe, mover))
            if not regular_contest(scene, (mover, ours), (foe, theirs)).won:
                scene.note(f"{foe.name} is not pinned, and {mover.name} keeps hold.", "pin")
                return
        make_pin(scene, self.grip(fight))


def _pin_score(fight: Fight, fighter: Fighter, other: Fighter) -> Score:
    more_hands = _hands_for(fight, fighter, other) > _hands_for(fight, other, fighter)
    return (
        trained_strength(fight, fighter)
        .modified(fight, "pin.larger", "larger", max(0, fighter.sm - other.sm))
        .modified(fight, "pin.more_hands", "more free hands", more_hands)
    )


def _hands_for(fight: Fight, fighter: Fighter, other: Fighter) -> int:
    return free_hands(fight, fighter) + hands_gripping(fight, fighter.name, other.name)
