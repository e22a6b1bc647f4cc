"""What attacks share: reach, the roll to hit, and the wait for a defence."""

from functools import cache
from typing import Any, ClassVar

from msgspec.structs import fields

from grapple_fsm.engine import GmMove, Move, Objections, Score
from grapple_fsm.games.gurps.mechanics.grips import grips_by, is_held_in, ropes_on
from grapple_fsm.games.gurps.mechanics.movement import check_step, check_within, go
from grapple_fsm.games.gurps.mechanics.options import WithOptions
from grapple_fsm.games.gurps.mechanics.rolls import attack_roll
from grapple_fsm.games.gurps.mechanics.scores import hampered, in_posture
from grapple_fsm.games.gurps.mechanics.training import Training
from grapple_fsm.games.gurps.mechanics.wording import worked
from grapple_fsm.games.gurps.model.body import Part, kind_of, spoken
from grapple_fsm.games.gurps.model.events import AttackHit, AttackSettled
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fight, PendingAttack, Scene

_KEYS = ("by", "do", "target", "at", "hands", "with_", "from_", "deceptive")


class Attack(WithOptions, frozen=True, kw_only=True):
    is_attack = True
    purposes: ClassVar[tuple[str, ...]] = ("attack", "defense")
    rank = 10
    # The fields that have no more part to play once the attack has hit.
    spent: ClassVar[tuple[str, ...]] = ("all_out", "rapid_strike", "wild_swing", "extra_attack")

    def skill(self, fight: Fight) -> Score:
        """What it rolls against, before the modifiers of every attack."""
        raise NotImplementedError

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        """What a hit does that is not defended."""
        raise NotImplementedError

    def follow_through(self, scene: Scene) -> None:
        """What becomes of the attacker, hit or miss."""

    def part(self, fight: Fight) -> Part | None:
        """What it is made with, if not with an item."""
        return "hand"

    def training(self, fight: Fight) -> Training | None:
        """The unarmed skills that it may roll."""
        return None

    def postured(self, fight: Fight, score: Score) -> Score:
        mover = fight.fighters[self.by]
        if mover.posture == "standing":
            return score
        return in_posture(fight, mover, score, unarmed_attack=self.weapon(fight) is None)

    @property
    def catches_retreat(self) -> bool:
        """Whether a retreat that fails to stop it is undone."""
        return True

    def can_land(self, fight: Fight) -> bool:
        """Whether the attacker still has the means, once the game master has stepped in."""
        return True

    def flaw(self, attack: PendingAttack) -> str | None:
        """What cannot be right about an opening's pending attack of this kind."""
        return None

    def reach(self, fight: Fight) -> int | None:
        """In yards: 0 for an attack that steps in, and None for any distance."""
        return 0

    def is_ranged(self, fight: Fight) -> bool:
        return False

    def weapon(self, fight: Fight) -> Item | None:
        return None

    @property
    def called(self) -> str:
        return spoken(self.do)

    def moving_part(self, fight: Fight) -> str | None:
        """Two who are in a grip are in close combat already, and take no step."""
        mover, foe = self.sides(fight)
        if not fight.positions or mover.hex == foe.hex or self.reach(fight) != 0:
            return None
        in_a_grip = grips_by(fight, mover.name, foe.name) or grips_by(fight, foe.name, mover.name)
        return None if in_a_grip else f"step up to {foe.name}"

    def closes_in(self, fight: Fight) -> bool:
        """Whether it takes the mover to the foe's hex, hit or miss."""
        return self.moving_part(fight) is not None

    def check(self, fight: Fight) -> Objections:
        mover, foe = self.sides(fight)
        reach = self.reach(fight)
        if reach is not None:
            yield from check_within(fight, mover, foe, reach or 1)
        if self.closes_in(fight):
            yield from check_step(fight, mover, self.rule)
        yield from self.check_options(fight)
        score = self.to_hit(fight)
        if self.deceptive and score.total < (least := fight.number("option.deceptive_least")):
            low = f"A deceptive attack needs a target of {least} or more, and this one is"
            yield f"{low} {worked(score)}. Lower `deceptive`, or leave it out."
        elif score.total < (least := fight.number("attack.least_target")):
            low = f"{self.by} would roll against {worked(score)}"
            advice = "Try an easier one, or `all_out: determined`."
            yield f"{low}, and an attack needs {least} or more. {advice}"

    def resolve(self, scene: Scene) -> None:
        """Step in and roll to hit. A hit either lands at once or waits for the defence."""
        fight = scene.fight
        score = self.to_hit(fight)
        if self.closes_in(fight):
            go(scene, self.by, fight.fighters[self.foe].hex)
        self.take_options(scene)
        unearned = fight.number("option.telegraphic_attack") if self.telegraphic else 0
        roll = attack_roll(scene, self.by, score, self.rule, unearned)
        self.follow_through(scene)
        if roll.lost:
            scene.note(f"{self.by} misses.", self.rule)
            return
        attack = self.pending(fight)
        critical = roll.verdict == "critical_success"
        why = "It is a critical hit" if critical else why_defenceless(scene.fight, attack)
        if why:
            scene.note(f"{why}, so there is no defence.", "defend")
            land(scene, attack)
        else:
            scene.emit(AttackHit(attack))

    def to_hit(self, fight: Fight, purpose: str = "attack") -> Score:
        score = hampered(fight, fight.fighters[self.by], self.skill(fight))
        return self.with_options(fight, self.postured(fight, score), purpose)

    def pending(self, fight: Fight) -> PendingAttack:
        """This move as it waits for the defence."""
        own = {key: value for key in _KEYS if (value := getattr(self, key, None))}
        details = {
            key: value
            for key, usual in _details(type(self))
            if (value := getattr(self, key)) != usual
        }
        interrupts = None if fight.turn == self.by else fight.turn
        feint = fight.fighters[self.by].feint
        if feint and feint.target == self.foe and not self.telegraphic:
            own["feint"] = feint.value
        return PendingAttack(
            hands=own.pop("hands", 0), **own, interrupts=interrupts, details=details
        )


@cache
def _keys(kind: type[Attack]) -> list[str]:
    """The fields that a pending attack has a key for."""
    return [each for each in kind.__struct_fields__ if each in PendingAttack.__struct_fields__]


@cache
def _details(kind: type[Attack]) -> list[tuple[str, Any]]:
    """The fields that a pending attack has no key for, with their defaults."""
    apart = {*Move.__struct_fields__, *_KEYS, *kind.spent}
    return [(each.name, each.default) for each in fields(kind) if each.name not in apart]


@cache
def attack_types(base: type[Attack] = Attack) -> dict[str, type[Attack]]:
    below = (pair for each in base.__subclasses__() for pair in attack_types(each).items())
    return {str(base.__struct_config__.tag): base, **dict(below)}


def move_of(attack: PendingAttack) -> Attack:
    """The move that is waiting for its defence."""
    kind = attack_types()[attack.do]
    kept = {key: value for key in _keys(kind) if (value := getattr(attack, key)) is not None}
    given: dict[str, Any] = kept | attack.details
    return kind(**given)


def aimed_at_part(fight: Fight, score: Score, at: str) -> Score:
    """With the location's full penalty."""
    return score if at == "torso" else score.modified(fight, f"location.{kind_of(at)}", spoken(at))


def why_defenceless(fight: Fight, attack: PendingAttack) -> str | None:
    """Why no defence is owed against a hit, if none is."""
    foe = fight.fighters[attack.target]
    if foe.out:
        return f"{foe.name} is {'dead' if foe.dead else 'unconscious'}"
    if attack.from_ == "unseen":
        return f"{foe.name} does not see it coming"
    if foe.all_out:
        return f"{foe.name} went all-out"
    if is_held_in(fight, foe.name, "pinned"):
        return f"{foe.name} is pinned"
    return f"{foe.name} is bound" if ropes_on(fight, foe.name) else None


def turn_goes_on(scene: Scene, attack: PendingAttack) -> bool:
    """Whether the attacker's turn is still to be closed, as their attack is settled."""
    return not attack.interrupts and (scene.move.by == attack.by or bool(scene.fight.open_turn))


def can_land(fight: Fight, attack: PendingAttack) -> bool:
    return not fight.fighters[attack.by].out and move_of(attack).can_land(fight)


def land(scene: Scene, attack: PendingAttack) -> None:
    scene.hit()
    move_of(attack).land(scene, attack)


def review_attack(scene: Scene) -> None:
    """Settle a pending attack that the game master has left without an attacker or a defence."""
    attack = scene.fight.attack
    if attack is None:
        return
    if not can_land(scene.fight, attack):
        call_off(scene, attack.by)
    elif why := why_defenceless(scene.fight, attack):
        scene.note(f"{why}, so there is no defence against {attack.by}.", "defend")
        scene.emit(AttackSettled(landed=True))
        land(scene, attack)


def call_off(scene: Scene, attacker: str) -> None:
    scene.note(f"{attacker}'s attack comes to nothing.", GmMove.rule)
    scene.emit(AttackSettled(landed=False))
