"""A Quick Contest of ST against the higher of ST and HT: −5 with one hand, +2 for each hand beyond
two, −5 on the torso, and +3 in a choke hold.
"""

from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.contests import Contested, overpower
from grapple_fsm.games.gurps.mechanics.grips import described, require_transition, shift
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.scores import trained_strength
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Choke(Contested, frozen=True, kw_only=True, tag="choke"):
    """Squeeze the neck that you grip, or the torso of a smaller foe."""

    page = "B370"
    outcome = "A win does its margin as damage. If any gets through, the foe loses 1 FP a second."
    also_called = ("constrict", "squeeze", "throttle", "bear_hug")

    def check(self, fight: Fight) -> Objections:
        grip, (mover, foe) = self.grip(fight), self.sides(fight)
        by_the_neck = f"Grapple {foe.name}'s neck first."
        if grip.at not in ("neck", "torso"):
            raise self.refusal(f"A grip on {described(grip)} cannot choke. {by_the_neck}")
        if grip.state != "choked":
            require_transition(
                grip, "choke", "choke", "Choke with a second grip, or `ease` this one."
            )
        coils = fight.full and "constriction" in mover.traits
        if grip.at == "torso" and coils and foe.sm > mover.sm:
            yield f"A larger foe's torso cannot be squeezed. {by_the_neck}"
        elif grip.at == "torso" and not coils and foe.sm >= mover.sm:
            yield f"Only a smaller foe's torso can be squeezed. {by_the_neck}"
        yield from self.check_ready(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} squeezes {described(self.grip(fight))}"

    def contest(self, scene: Scene) -> None:
        fight = scene.fight
        grip, mover = self.grip(fight), fight.fighters[self.by]
        on_torso = grip.at == "torso" and "constriction" not in mover.traits
        hands = (*grip.key, "hands")
        score = (
            self.by_strength(fight, trained_strength(fight, mover))
            .modified(fight, "choke.one_hand", "one hand", grip.hands == 1, hands)
            .modified(fight, "choke.extra_hand", "extra hands", max(0, grip.hands - 2), hands)
            .modified(fight, "choke.torso", "torso", on_torso)
            .modified(
                fight, "choke.choke_hold", "choke hold", grip.choke_hold, (*grip.key, "choke_hold")
            )
        )
        margin = overpower(scene, self, score)
        if margin and hurt(scene, self.foe, grip.at, margin) and grip.state != "choked":
            shift(scene, grip, "choke")
