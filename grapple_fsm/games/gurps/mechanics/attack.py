"""What attacks share: reach, the options, and the roll to hit."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from msgspec import field
from msgspec.structs import fields

from grapple_fsm.engine import (
    GmMove,
    Move,
    Objections,
    Refused,
    Score,
    distance,
    hint,
    recast,
)
from grapple_fsm.games.gurps.mechanics.actions import Aimed
from grapple_fsm.games.gurps.mechanics.grips import grips_by, is_held_in
from grapple_fsm.games.gurps.mechanics.hands import counted
from grapple_fsm.games.gurps.mechanics.movement import check_drag, go
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import hampered, in_posture, worked
from grapple_fsm.games.gurps.model.body import spoken
from grapple_fsm.games.gurps.model.events import (
    AttackHit,
    AttackSettled,
    TurnProgressed,
    WentAllOut,
)
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import (
    AllOut,
    Deception,
    Facing,
    Fight,
    OpenTurn,
    PendingAttack,
    Scene,
)

From = Annotated[Facing, hint("Where the target sees it come from.", gm_only=["unseen"])]

_MOST_FOES = 6
_KEYS = ("by", "do", "target", "at", "hands", "with_", "from_", "deceptive")


class Attack(Aimed, frozen=True, kw_only=True):
    is_attack = True
    purposes: ClassVar[tuple[str, ...]] = ("attack", "defense")
    rank = 10
    # Whether a retreat that fails to stop it is undone.
    catches_retreat: ClassVar[bool] = True
    # The fields that have no more part to play once the attack has hit.
    spent: ClassVar[tuple[str, ...]] = ("all_out", "rapid_strike", "wild_swing")

    all_out: Annotated[
        AllOut | None, hint("Give up defence for +4 to hit, more damage or a second attack.")
    ] = None
    rapid_strike: Annotated[bool, hint("Attack twice this turn, at −6 each.")] = False
    deceptive: Annotated[Deception, hint("Take −2 to hit for each −1 to the defence.")] = 0
    wild_swing: Annotated[bool, hint("Attack a foe behind you: −5, and 9 at best.")] = False
    from_: From = field(name="from", default="front")

    def skill(self, fight: Fight) -> Score:
        """What it rolls against, before the modifiers of every attack."""
        raise NotImplementedError

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        """What a hit does that is not defended."""
        raise NotImplementedError

    def can_land(self, fight: Fight) -> bool:
        """Whether the attacker still has the means, once the game master has stepped in."""
        return True

    def flaw(self, attack: PendingAttack) -> str | None:
        """What cannot be right about an opening's pending attack of this kind."""
        return None

    def reach(self, fight: Fight) -> int | None:
        """In yards: 0 for an attack that steps in, and None for any distance."""
        return 0

    def weapon(self, fight: Fight) -> Item | None:
        return None

    @property
    def called(self) -> str:
        return spoken(self.do)

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, target=foe) for foe in nearest_foes(fight, by)]

    def forms(self, fight: Fight) -> Sequence[Self]:
        """A corpse is attacked only by name, or as the last foe."""
        foes = [name for name in fight.fighters if name != self.by]
        if self.target is None:
            foes = [name for name in foes if not fight.fighters[name].dead] or foes
        nobody = f"{self.by} needs someone else to attack. Name them with `target`."
        return self.aimed_at(fight, foes, nobody)

    def moving_part(self, fight: Fight) -> str | None:
        """Two who are in a grip are in close combat already, and take no step."""
        mover, foe = self.sides(fight)
        if not fight.positions or mover.hex == foe.hex or self.reach(fight) != 0:
            return None
        in_a_grip = grips_by(fight, mover.name, foe.name) or grips_by(fight, foe.name, mover.name)
        return None if in_a_grip else f"step up to {foe.name}"

    def check(self, fight: Fight) -> Objections:
        (mover, foe), reach = self.sides(fight), self.reach(fight)
        if reach is not None and not fight.within(reach or 1, mover.hex, foe.hex):
            away = f"{foe.name} is {distance(mover.hex, foe.hex)} yards from {mover.name}"
            yards = counted(reach or 1, "yard")
            yield f"{away}. Move to within {yards} first."
        if self.moving_part(fight):
            yield from check_drag(fight, mover, self.rule)
        yield from self._check_options(fight)
        score = self._to_hit(fight)
        if self.deceptive and score.total < 10:
            low = "A deceptive attack needs a target of 10 or more, and this one is"
            advice = "Lower `deceptive`, or leave it out."
            yield f"{low} {worked(score)}. {advice}"
        elif score.total < 3:
            low = f"{self.by} would roll against {worked(score)}, and an attack needs 3 or more"
            yield f"{low}. Try an easier one, or `all_out: determined`."

    def resolve(self, scene: Scene) -> None:
        """Step in and roll to hit. A hit either lands at once or waits for the defence."""
        fight = scene.fight
        score, options = self._to_hit(fight), self._options(fight)
        if self.moving_part(fight):
            go(scene, self.by, fight.fighters[self.foe].hex)
        if options is self:
            self._take_options(scene)
        roll = success_roll(
            scene, self.by, "attack", score, self.rule, special="critical_success", final=True
        )
        if roll.lost:
            scene.note(f"{self.by} misses.", self.rule)
            return
        attack = self.pending(fight)
        critical = roll.verdict == "critical_success"
        if why := "It is a critical hit" if critical else why_defenceless(scene.fight, attack):
            scene.note(f"{why}, so there is no defence.", "defend")
            land(scene, attack)
        else:
            scene.emit(AttackHit(attack))

    def pending(self, fight: Fight) -> PendingAttack:
        """This move as it waits for the defence."""
        own: dict[str, Any] = {key: getattr(self, key) for key in _KEYS if getattr(self, key, None)}
        details = {
            key: value
            for key, usual in _details(type(self))
            if (value := getattr(self, key)) != usual
        }
        interrupts = None if fight.turn == self.by else fight.turn
        return PendingAttack(
            hands=own.pop("hands", 0), **own, interrupts=interrupts, details=details
        )

    def _options(self, fight: Fight) -> Self | OpenTurn:
        """Whichever has the `all_out` and `rapid_strike` in force: a first attack's cover both."""
        turn = fight.open_turn_of(self.by)
        return turn if turn and turn.second_attack else self

    @property
    def _attacks_twice(self) -> bool:
        return self.rapid_strike or self.all_out == "double"

    def _check_options(self, fight: Fight) -> Objections:
        if self._options(fight) is not self:
            if self.all_out or self.rapid_strike:
                first = "`all_out` and `rapid_strike` belong on the first attack"
                raise self.refusal(f"{first}, and cover this one. Leave them out.")
        elif self.rapid_strike and self.all_out == "double":
            yield "Choose `all_out: double` or `rapid_strike`, not both."
        if self._attacks_twice and fight.turn != self.by:
            raise Refused("turn", f"Out of turn, {self.by} can make only one attack.")

    def _take_options(self, scene: Scene) -> None:
        if self.all_out:
            scene.emit(WentAllOut(self.by))
        if self._attacks_twice:
            scene.emit(TurnProgressed(recast(self, OpenTurn, second_attack=True)))

    def _to_hit(self, fight: Fight) -> Score:
        mover, options = fight.fighters[self.by], self._options(fight)
        score = in_posture(mover, hampered(fight, mover, self.skill(fight)))
        if options.all_out == "determined":
            score = score.plus(4, "all-out determined", "grapple")
        if options.rapid_strike:
            score = score.plus(-6, "rapid strike", "grapple")
        score = score.plus(-2 * self.deceptive, "deceptive", "grapple")
        score = score.plus_all(self.modifiers_for(fight, self.by, "attack"))
        if self.wild_swing:
            score = score.plus(-5, "wild swing", "grapple")
            score = score.becomes(min(9, score.total), "a wild swing is 9 at best", "grapple")
        return score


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
    kept = {name: getattr(attack, name, None) for name in kind.__struct_fields__}
    kept.update(attack.details)
    given: dict[str, Any] = {name: value for name, value in kept.items() if value is not None}
    return kind(**given)


def nearest_foes(fight: Fight, name: str) -> Sequence[str | None]:
    """In a crowd: those in a grip with the fighter, then the nearest."""
    close = {side for grip in fight.grapples if name in grip.key[:2] for side in grip.key[:2]}
    here = fight.fighters[name].hex
    foes = [foe for foe in fight.fighters.values() if foe.name != name]
    foes.sort(key=lambda foe: (foe.name not in close, foe.dead, distance(foe.hex, here)))
    return [foe.name for foe in foes[:_MOST_FOES]] or [None]


def why_defenceless(fight: Fight, attack: PendingAttack) -> str | None:
    """Why no defence is owed against a hit, if none is."""
    foe = fight.fighters[attack.target]
    if foe.out:
        return f"{foe.name} is {'dead' if foe.dead else 'unconscious'}"
    if attack.from_ == "unseen":
        return f"{foe.name} does not see it coming"
    if foe.all_out:
        return f"{foe.name} went all-out"
    for state in ("pinned", "bound"):
        if is_held_in(fight, foe.name, state):
            return f"{foe.name} is {state}"
    return None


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
