"""From a grip, a Quick Contest of Judo, with an attack's modifiers, against the best of ST, DX and
the grappling skills; a critical failure loses the grips. After a parry, an attack at Judo. A
damaging throw takes −1 and the location's penalty. A sacrifice gets +2 in the contest, or −1 to the
defence.
"""

from typing import Annotated, cast

from grapple_fsm.engine import Hex, Moved, Objections, Score, hint
from grapple_fsm.games.gurps.mechanics.attack import Attack, aimed_at_part
from grapple_fsm.games.gurps.mechanics.conditions import gain, lay_down
from grapple_fsm.games.gurps.mechanics.contests import (
    footing_or_strength,
    loses_outright,
    resisting,
)
from grapple_fsm.games.gurps.mechanics.damage import damage_of, roll_damage
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by, grips_on, hand_grips
from grapple_fsm.games.gurps.mechanics.hands import need_hands
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.limbs import check_not_gripped
from grapple_fsm.games.gurps.mechanics.parries import throwable
from grapple_fsm.games.gurps.mechanics.rolls import (
    QuickContest,
    contest_by,
    is_fumble,
    success_roll,
)
from grapple_fsm.games.gurps.mechanics.scores import health
from grapple_fsm.games.gurps.mechanics.training import Training, any_of
from grapple_fsm.games.gurps.mechanics.wounds import located
from grapple_fsm.games.gurps.model.body import IN_THE_TORSO, Location, spoken
from grapple_fsm.games.gurps.model.effects import Commitment
from grapple_fsm.games.gurps.model.passing_events import WentAllOut
from grapple_fsm.games.gurps.model.state import Fight, Grapple, PendingAttack, Scene

_JUDO = Training(any_of("judo"), ("judo_throw",))
_SACRIFICE = Training(any_of("judo"), ("sacrifice_throw", "judo_throw"))


class JudoThrow(Attack, frozen=True, kw_only=True, tag="judo_throw"):
    """Throw a standing foe whom you grip, by a contest, or have just parried with Judo."""

    page = "B203"
    outcome = "The foe is lying, rolls HT or is stunned, and every grip by them or on them ends."
    also_called = ("throw", "toss", "hip_throw", "flip", "suplex")
    purposes = (*Attack.purposes, "contest", "damage", "stun")
    rank = 15

    to: Annotated[Hex | None, hint("Where they land, within a yard. By default your hex.")] = None
    keep_grip: Annotated[bool, hint("Keep your grips. They land in your hex.")] = False
    damaging: Annotated[bool, hint("Take −1, and the penalty of `at`, to do thrust−1 there.")] = (
        False
    )
    at: Annotated[Location, hint("What a damaging throw lands them on.")] = "torso"
    sacrifice: Annotated[bool, hint("Go down with them, all-out, for a bonus (MA78).")] = False

    @property
    def called(self) -> str:
        return "throw"

    def training(self, fight: Fight) -> Training:
        return _SACRIFICE if self.sacrifice else _JUDO

    def reach(self, fight: Fight) -> int | None:
        return None if self._from_a_grip(fight) else 0

    def commitment(self, fight: Fight) -> Commitment:
        grips = hand_grips(fight, self.by, self.foe)
        at = cast(Location, grips[0].at) if grips else None
        return Commitment(hands=1, held=at and self.foe, at=at)

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        if not hand_grips(fight, self.by, self.foe):
            yield from check_not_gripped(fight, fight.fighters[self.by], "hand")

    def check(self, fight: Fight) -> Objections:
        mover, foe = self.sides(fight)
        if not self.training(fight).is_met_by(mover):
            yield f"{self.by} lacks Judo and the Judo Throw technique. Try a `takedown`."
        if foe.posture != "standing":
            yield f"{foe.name} is already {foe.posture}, and cannot be thrown."
        if not hand_grips(fight, self.by, self.foe):
            yield from need_hands(fight, mover, 1, self.rule)
        if self._from_a_grip(fight):
            if self.deceptive or self.telegraphic:
                contest = "A throw from a grip is a contest, with no defence"
                raise self.refusal(f"{contest}. Leave out `deceptive` and `telegraphic`.")
        elif foe.name not in throwable(mover):
            advice = f"Grapple {foe.name} a turn earlier, or parry with Judo"
            yield f"{self.by} has no opening for a throw. {advice}."
        if self.damaging and located(foe, self.at) in IN_THE_TORSO:
            raise self.refusal(f"Nobody lands on their {self.at}. Choose another `at`.")
        if self.sacrifice and self.has_options(fight):
            yield "A sacrifice throw goes with no other option of an attack. Leave those out."
        here = foe.hex if self.moving_part(fight) else mover.hex
        if self.to and not self.keep_grip and not fight.within(1, here, self.to):
            yield f"A thrown foe lands within a yard. Pick a hex at or beside {list(here)}."
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        kind = "a sacrifice throw on" if self.sacrifice else "to throw"
        onto = f", onto the {spoken(self.at)}" if self.damaging else ""
        return f"{self.by} tries {kind} {self.foe}{onto}"

    def skill(self, fight: Fight) -> Score:
        mover, foe = self.sides(fight)
        score = self.training(fight).score(fight, mover)
        if self.damaging:
            score = score.modified(fight, "judo_throw.damaging", "damaging")
            score = aimed_at_part(fight, score, located(foe, self.at))
        if self.sacrifice and self._from_a_grip(fight):
            score = score.modified(fight, "judo_throw.sacrifice", "sacrifice")
        return score

    def to_hit(self, fight: Fight, purpose: str = "attack") -> Score:
        return super().to_hit(fight, "contest" if self._from_a_grip(fight) else purpose)

    def against_defence(self, fight: Fight, score: Score) -> Score:
        if self.sacrifice:
            score = score.modified(fight, "judo_throw.sacrifice_defence", "sacrifice throw")
        return super().against_defence(fight, score)

    def follow_through(self, scene: Scene) -> None:
        if self.sacrifice:
            scene.emit(WentAllOut(self.by))
            lay_down(scene, self.by)

    def resolve(self, scene: Scene) -> None:
        fight = scene.fight
        if not self._from_a_grip(fight):
            super().resolve(scene)
            return
        ours = self.to_hit(fight)
        self.take_options(scene)
        thrown = loses_outright(scene, fight.fighters[self.foe]) or self._contest(scene, ours)
        self.follow_through(scene)
        if thrown:
            self.land(scene, self.pending(fight))

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        fight = scene.fight
        mover, foe = self.sides(fight)
        kept = grips_by(fight, self.by, foe.name) if self.keep_grip else ()
        grips = [*grips_by(fight, foe.name), *grips_on(fight, foe.name)]
        end(scene, [grip for grip in grips if grip not in kept], "throw")
        to = self.to if self.to and not self.keep_grip else mover.hex
        if self.to and self.keep_grip:
            scene.note(f"With `keep_grip`, {foe.name} lands in {self.by}'s hex.", self.rule)
        if to != foe.hex:
            scene.emit(Moved(foe.name, to))
        lay_down(scene, foe.name)
        if self.damaging:
            damage = roll_damage(scene, self.by, damage_of(mover, "thr-1 cr"))
            hurt(scene, foe.name, self.at, damage)
        elif self.at != "torso":
            scene.note("The throw is not `damaging`, so its `at` changes nothing.", self.rule)
        foe = scene.fight.fighters[foe.name]
        if foe.out or foe.stunned:
            return
        if success_roll(scene, foe.name, "stun", health(foe), self.rule, "aftermath").lost:
            gain(scene, foe.name, "stunned")

    def _contest(self, scene: Scene, ours: Score) -> bool:
        """Whether the foe is thrown. A critical failure costs the grips even if so."""
        fight = scene.fight
        mover, foe = self.sides(fight)
        theirs = resisting(fight, foe, footing_or_strength(fight, foe))
        contest = contest_by(QuickContest, scene, (mover, ours), (foe, theirs))
        if not contest.won:
            scene.note(f"{foe.name} is not thrown.", self.rule)
        if is_fumble(ours.total, contest.results[0]):
            end(scene, grips_by(fight, self.by, self.foe), "lose_grip")
        return contest.won

    def _from_a_grip(self, fight: Fight) -> bool:
        return any(not grip.new for grip in grips_by(fight, self.by, self.foe))
