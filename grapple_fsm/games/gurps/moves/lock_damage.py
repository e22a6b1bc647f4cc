from msgspec.structs import replace

from grapple_fsm.engine import Objections, best_of
from grapple_fsm.games.gurps.mechanics.actions import OnGrip
from grapple_fsm.games.gurps.mechanics.contests import overpower
from grapple_fsm.games.gurps.mechanics.grips import described
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.scores import hampered, known, trained_strength
from grapple_fsm.games.gurps.model.state import Fight, OpenTurn, Scene


class LockDamage(OnGrip, frozen=True, kw_only=True, tag="lock_damage"):
    """Hurt the arm that you have locked. A free action, once a turn."""

    page = "B403"
    purposes = ("contest",)
    rank = 19
    free_action = True

    def check(self, fight: Fight) -> Objections:
        grip, turn = self.grip(fight), fight.open_turn_of(self.by)
        if grip.state != "locked":
            raise self.refusal(f"{described(grip)} is not in a lock. Try `arm_lock` first.")
        yield from self.need_earlier(grip)
        if turn and turn.lock_damaged:
            yield f"{self.by} has done that this turn. Choose a maneuver."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} bears down on {described(self.grip(fight))}"

    def resolve(self, scene: Scene) -> None:
        fight, mover = scene.fight, scene.fight.fighters[self.by]
        grip = self.grip(fight)
        skills = [
            hampered(fight, mover, each) for each in known(mover, ("arm_lock", "judo", "wrestling"))
        ]
        if margin := overpower(scene, self, best_of(*skills, trained_strength(fight, mover))):
            hurt(scene, self.foe, grip.at, margin, lock=True)

    def turn_after(self, turn: OpenTurn) -> OpenTurn:
        return replace(turn, lock_damaged=True)
