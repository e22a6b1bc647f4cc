"""A Quick Contest of the best of DX−2, Judo−1, Wrestling−2 and Handcuffing against the best of DX
and the grappling skills, with a takedown's penalties. The pinned and the unconscious do not resist.
"""

from grapple_fsm.engine import Objections
from grapple_fsm.games.gurps.mechanics.contests import Contested, footing, loses_outright, resisting
from grapple_fsm.games.gurps.mechanics.grips import adjust_grip, cuffs_on, described, is_held_in
from grapple_fsm.games.gurps.mechanics.hands import need_hands
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest
from grapple_fsm.games.gurps.mechanics.scores import in_posture
from grapple_fsm.games.gurps.mechanics.subduing import make_bond
from grapple_fsm.games.gurps.mechanics.training import Training
from grapple_fsm.games.gurps.model.state import Fight, Scene

_CUFFING = Training(
    {"judo": "cuff.judo", "wrestling": "cuff.wrestling", "dx": "cuff.dx"},
    ("handcuffing",),
    "cuffing",
)


class Cuff(Contested, frozen=True, kw_only=True, tag="cuff"):
    """Put handcuffs on a foe whom you grip by hand, or have pinned."""

    page = "MA73"
    outcome = "The first win cuffs a wrist. The second, or one not resisted, leaves them in cuffs."
    also_called = ("handcuff", "handcuffs", "arrest", "manacle", "shackle")
    rank = 22

    def check(self, fight: Fight) -> Objections:
        grip = self.grip(fight)
        if grip.with_ != "hands" and grip.state != "pinned":
            has = f"{self.by} has {described(grip)} by the {grip.with_}"
            raise self.refusal(f"{has}. To cuff them, `grapple` with a hand or `pin` first.")
        if cuffs_on(fight, self.foe):
            raise self.refusal(f"{self.foe} is in cuffs already.")
        if grip.with_ != "hands" or grip.hands < 2:
            yield from need_hands(fight, fight.fighters[self.by], 1, self.rule)
        yield from self.check_ready(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to cuff {self.foe}"

    def contest(self, scene: Scene) -> None:
        fight, grip = scene.fight, self.grip(scene.fight)
        mover, foe = self.sides(fight)
        if helpless := foe.out or is_held_in(fight, foe.name, "pinned"):
            scene.note(f"{foe.name} cannot resist.", self.rule)
        elif not loses_outright(scene, foe):
            ours = in_posture(fight, mover, self.by_skill(fight, _CUFFING.score(fight, mover)))
            theirs = resisting(fight, foe, footing(fight, foe))
            if not quick_contest(scene, (mover, ours), (foe, theirs)).won:
                scene.note(f"{foe.name} twists away from the cuffs.", self.rule)
                return
        if helpless or grip.wrists:
            make_bond(scene, grip, "cuff")
        else:
            adjust_grip(scene, grip, "wrists", 1)
