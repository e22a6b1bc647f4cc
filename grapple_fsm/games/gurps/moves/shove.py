"""An attack at the better of DX and Sumo. Its force is twice thrust, −1 a die with one hand. A foe
who is pushed a yard or more rolls the best of DX, Acrobatics and Judo, −1 for each further yard, or
falls.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from grapple_fsm.engine import Decision, Hex, Moved, Objections, Score, Trial, along_q, hint
from grapple_fsm.games.gurps.mechanics.attack import Attack
from grapple_fsm.games.gurps.mechanics.contests import roll_balance
from grapple_fsm.games.gurps.mechanics.damage import damage_of, damage_roll, sumo_bonus
from grapple_fsm.games.gurps.mechanics.grips import grips_by, grips_on
from grapple_fsm.games.gurps.mechanics.hands import need_hands, usual_hands
from grapple_fsm.games.gurps.mechanics.limbs import check_not_gripped
from grapple_fsm.games.gurps.mechanics.scores import dx_or
from grapple_fsm.games.gurps.mechanics.training import Training, any_of
from grapple_fsm.games.gurps.mechanics.wording import counted
from grapple_fsm.games.gurps.model.effects import Commitment
from grapple_fsm.games.gurps.model.state import Fight, Grapple, PendingAttack, Scene

_SHOVE = Training(any_of("sumo", "dx"))


class Shove(Attack, frozen=True, kw_only=True, tag="shove"):
    """Push a foe within one yard away."""

    page = "B372"
    outcome = "Twice your thrust pushes them a yard for each ST−2, unhurt, and they may fall."
    also_called = ("push", "knock_back", "knockback")
    purposes = (*Attack.purposes, "damage", "balance")
    rank = 15

    hands: Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | None, hint("1 or 2. By default 2, if both are free.")
    ] = None
    to: Annotated[Hex | None, hint("Where to, if they go that far. By default along +q.")] = None

    def training(self, fight: Fight) -> Training:
        return _SHOVE

    def reach(self, fight: Fight) -> int:
        return 1

    def commitment(self, fight: Fight) -> Commitment:
        return Commitment(hands=self._hands(fight))

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        return check_not_gripped(fight, fight.fighters[self.by], "hand", hands=self._hands(fight))

    def check(self, fight: Fight) -> Objections:
        if self.hands not in (None, 1, 2):
            raise self.refusal("A shove takes one hand or two. Change `hands`.")
        yield from need_hands(fight, fight.fighters[self.by], self._hands(fight), self.rule)
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} tries to shove {self.foe}"

    def skill(self, fight: Fight) -> Score:
        return _SHOVE.score(fight, fight.fighters[self.by])

    def pending(self, fight: Fight) -> PendingAttack:
        return replace(super().pending(fight), hands=self._hands(fight))

    def goal(self, fight: Fight) -> str:
        if fight.fighters[self.foe].posture == "standing":
            return f"{self.foe} falls"
        return f"is hard enough to move {self.foe}"

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        thrust = damage_of(mover, "thr cr")
        bonus = sumo_bonus(fight, mover, thrust.dice)
        if attack.hands == 1:
            bonus = bonus.modified(fight, "shove.one_hand", "one hand", thrust.dice)
        roll = damage_roll(scene, self.by, thrust, bonus)
        judge = _Push(roll.external.total, fight.number("shove.force"), max(1, foe.st - 2))
        push = scene.decide(Trial(self.rule, (roll,), judge, by_margin=True))
        force = f"The shove's force is {judge.force(push.results[0])}"
        working = f"{force}, and {foe.name} gives a yard for every {judge.per_yard}"
        if push.lost:
            scene.note(f"{working}: too little.", self.rule)
            return
        yards = push.margin
        scene.note(f"{working}: {counted(yards, 'yard')}.", self.rule)
        self._drive_back(scene, yards)
        balance = dx_or(foe, ("acrobatics", "judo"))
        balance = balance.modified(fight, "shove.balance", "further yards", yards - 1)
        roll_balance(scene, foe.name, balance, self.rule)

    def _drive_back(self, scene: Scene, yards: int) -> None:
        fight, foe = scene.fight, scene.fight.fighters[self.foe]
        if grips_by(fight, foe.name) or grips_on(fight, foe.name):
            scene.note(f"{foe.name} is in a grip, and stays in that hex.", self.rule)
        elif self.to and fight.within(yards, foe.hex, self.to):
            scene.emit(Moved(foe.name, self.to))
        else:
            if self.to:
                scene.note(f"That falls short of {list(self.to)}.", self.rule)
            scene.emit(Moved(foe.name, along_q(foe.hex, yards)))

    def _hands(self, fight: Fight) -> int:
        return self.hands or usual_hands(fight, fight.fighters[self.by])


class _Push(Struct, frozen=True):
    """The margin of a success is the yards."""

    adds: int
    percent: int
    per_yard: int

    def force(self, roll: int) -> int:
        return max(0, roll + self.adds) * self.percent // 100

    def __call__(self, roll: int) -> Decision:
        yards = self.force(roll) // self.per_yard
        return Decision("success", yards) if yards else Decision("failure", -1)
