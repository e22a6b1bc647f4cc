from grapple_fsm.engine import Objections, Score
from grapple_fsm.games.gurps.mechanics.actions import FollowUp
from grapple_fsm.games.gurps.mechanics.conditions import lay_down
from grapple_fsm.games.gurps.mechanics.grips import (
    bonds_on,
    end,
    grips_by,
    require_transition,
    shift,
)
from grapple_fsm.games.gurps.mechanics.hands import free_hands, hands_gripping
from grapple_fsm.games.gurps.mechanics.rolls import regular_contest
from grapple_fsm.games.gurps.mechanics.scores import trained_strength
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Scene


class Pin(FollowUp, frozen=True, kw_only=True, tag="pin"):
    """Hold a lying or kneeling foe helpless."""

    page = "B370"

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        require_transition(grip, "pin", "pin", "Keep it, or `bind` them.")
        yield from self.need_earlier(grip)
        if fight.fighters[self.foe].posture == "standing":
            yield f"{self.foe} is standing, and cannot be pinned. Try a takedown first."
        if fight.house_rules.pin_grip == "torso" and grip.at != "torso":
            yield f"Here a pin needs a torso grip. Grapple {self.foe}'s torso first."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to pin {self.foe}"

    def resolve(self, scene: Scene) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        if foe.out or bonds_on(fight, foe.name):
            scene.note(f"{foe.name} cannot resist.", "pin")
        else:
            ours, theirs = _pin_score(fight, mover, foe), _pin_score(fight, foe, mover)
            if not regular_contest(scene, (mover, ours), (foe, theirs)).won:
                scene.note(f"{foe.name} is not pinned, and {mover.name} keeps hold.", "pin")
                return
        lay_down(scene, foe.name)
        shift(scene, self.grip(fight), "pin")
        end(scene, grips_by(fight, foe.name), "lose_grip")


def _pin_score(fight: Fight, fighter: Fighter, other: Fighter) -> Score:
    more_hands = _hands_for(fight, fighter, other) > _hands_for(fight, other, fighter)
    return (
        trained_strength(fight, fighter)
        .plus(3 * max(0, fighter.sm - other.sm), "larger", "pin")
        .plus(3 * more_hands, "more free hands", "pin")
    )


def _hands_for(fight: Fight, fighter: Fighter, other: Fighter) -> int:
    return free_hands(fight, fighter) + hands_gripping(fight, fighter.name, other.name)
