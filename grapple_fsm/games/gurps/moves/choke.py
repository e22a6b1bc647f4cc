from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.actions import FollowUp
from grapple_fsm.games.gurps.mechanics.contests import overpower
from grapple_fsm.games.gurps.mechanics.grips import described, require_transition, shift
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.scores import trained_strength
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Choke(FollowUp, frozen=True, kw_only=True, tag="choke"):
    """Squeeze the neck that you grip, or the torso of a smaller foe."""

    page = "B370"

    def check(self, fight: Fight) -> Objections:
        grip, (mover, foe) = self.grip(fight), self.sides(fight)
        by_the_neck = f"Grapple {foe.name}'s neck first."
        if grip.at not in ("neck", "torso"):
            raise self.refusal(f"A grip on {described(grip)} cannot choke. {by_the_neck}")
        if grip.state != "choked":
            require_transition(
                grip, "choke", "choke", "Choke with a second grip, or `ease` this one."
            )
        if grip.at == "torso" and foe.sm >= mover.sm:
            yield f"Only a smaller foe's torso can be squeezed. {by_the_neck}"
        yield from self.need_earlier(grip)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} squeezes {described(self.grip(fight))}"

    def resolve(self, scene: Scene) -> None:
        grip, mover = self.grip(scene.fight), scene.fight.fighters[self.by]
        on_torso = grip.at == "torso" and "constriction" not in mover.traits
        score = (
            trained_strength(scene.fight, mover)
            .plus(-5 * (grip.hands == 1), "one hand", "choke", (*grip.key, "hands"))
            .plus(2 * max(0, grip.hands - 2), "extra hands", "choke", (*grip.key, "hands"))
            .plus(-5 * on_torso, "torso", "choke")
            .plus(3 * grip.choke_hold, "choke hold", "choke", (*grip.key, "choke_hold"))
        )
        margin = overpower(scene, self, score)
        if margin and hurt(scene, self.foe, grip.at, margin) and grip.state != "choked":
            shift(scene, grip, "choke")
