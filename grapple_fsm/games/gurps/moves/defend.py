from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine import (
    Hex,
    ItemName,
    Moved,
    Objections,
    Refused,
    Score,
    along_q,
    distance,
    hint,
    suggestion,
)
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.attack import land, move_of
from grapple_fsm.games.gurps.mechanics.grips import body_grip, grip_on_part, grips_by, grips_on
from grapple_fsm.games.gurps.mechanics.hands import free_hands
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.scores import level, slowed
from grapple_fsm.games.gurps.model.body import ARM_PARTS
from grapple_fsm.games.gurps.model.events import AttackSettled, OpeningsChanged
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fight, Fighter, PendingAttack, Scene

ParrySkill = Literal["judo", "wrestling", "karate", "sumo", "brawling", "dx"]

# Of skills that tie, the earlier is used: the first two can lead to an arm lock.
_PARRY_SKILLS: tuple[ParrySkill, ...] = ("judo", "wrestling", "karate", "sumo", "brawling", "dx")

_MARTIAL_ARTS = ("judo", "karate")

_POSTURE_PENALTIES = {"kneeling": -2, "lying": -3}


class Defend(Action, frozen=True, kw_only=True, tag="defend"):
    """Answer an attack that has hit."""

    page = "B374"
    purposes = ("defense",)
    rank = 30
    defends = True

    with_: Annotated[Literal["dodge", "parry", "block", "none"], hint("Which defence.")] = field(
        name="with", default="dodge"
    )
    item: Annotated[ItemName | None, hint("The weapon or shield. Leave out for bare hands.")] = None
    skill: Annotated[ParrySkill | None, hint("For a barehanded parry. By default the best.")] = None
    retreat: Annotated[Hex | None, hint("The hex to step back into, for a bonus.")] = None

    @property
    def gives_ground(self) -> bool:
        return self.retreat is not None

    @property
    def barehanded(self) -> bool:
        return self.with_ == "parry" and self.item is None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        if fight.attack is None or fight.attack.target != by:
            return [cls(by=by)]
        defences, here = [cls(by=by), cls(by=by, with_="parry")], fight.fighters[by].hex
        for key, item in fight.fighters[by].in_hand.items():
            if item.skill is not None:
                defences.append(cls(by=by, with_="parry", item=key))
            if item.block is not None:
                defences.append(cls(by=by, with_="block", item=key))
        attacker = fight.fighters[fight.attack.by].hex
        away = max((along_q(here, 1), along_q(here, -1)), key=lambda to: distance(to, attacker))
        return [
            *defences,
            *(replace(each, retreat=away) for each in defences),
            cls(by=by, with_="none"),
        ]

    def check(self, fight: Fight) -> Objections:
        defender, weapon = fight.fighters[self.by], move_of(_pending(fight)).weapon(fight)
        if self.item and self.with_ not in ("parry", "block"):
            raise self.refusal(f"To use the {self.item}, defend `with: parry` or `with: block`.")
        if self.skill and not self.barehanded:
            raise self.refusal("Only a barehanded parry has a choice of `skill`. Leave it out.")
        if self.with_ == "parry" and weapon and weapon.ranged:
            yield "A ranged attack cannot be parried. Dodge it, or block."
        if self.barehanded:
            if self.skill and self.skill not in _skills_of(defender):
                choices = ", ".join(_skills_of(defender))
                raise self.refusal(f"{self.by} lacks {self.skill}. Choose from: {choices}.")
            if not free_hands(fight, defender):
                advice = "Dodge, or name a weapon with `item`"
                yield f"{self.by} has no free hand to parry with. {advice}."
        elif self.with_ in ("parry", "block"):
            name, _ = _item(fight, defender, self)
            if _arm_gripped(fight, defender, defender.items[name]):
                yield f"The arm with {self.by}'s {name} is gripped. Dodge instead."
        if self.retreat is not None:
            yield from _check_retreat(fight, defender, distance(defender.hex, self.retreat))

    def describe(self, fight: Fight) -> str:
        attack = move_of(_pending(fight))
        doing = "does not defend against" if self.with_ == "none" else f"tries to {self.with_}"
        means = (
            f" with the {self.item}" if self.item else f" with {self.skill}" if self.skill else ""
        )
        retreating = ", retreating" if self.retreat else ""
        return f"{self.by} {doing} {attack.by}'s {attack.called}{means}{retreating}"

    def resolve(self, scene: Scene) -> None:
        fight, attack = scene.fight, _pending(scene.fight)
        defender, incoming = fight.fighters[self.by], move_of(attack)
        stopped = self.with_ != "none" and (
            success_roll(scene, self.by, "defense", _score(fight, defender, self), "defend").won
        )
        scene.emit(AttackSettled(landed=not stopped))
        if self.retreat and (stopped or not incoming.catches_retreat):
            scene.emit(Moved(self.by, self.retreat))
        elif self.retreat:
            scene.note(f"{self.by} is caught before the step, and does not retreat.", "defend")
        if not stopped:
            land(scene, attack)
            return
        scene.note(f"{attack.by}'s {incoming.called} does not land.", "defend")
        if _opens_a_lock(fight, defender, self) and attack.by not in defender.parried:
            scene.emit(OpeningsChanged(self.by, (*defender.parried, attack.by)))
            scene.note(f"{self.by} may try an arm lock on {attack.by} next turn.", "arm_lock")


def _check_retreat(fight: Fight, defender: Fighter, yards: int) -> Objections:
    name = defender.name
    hindrances = {
        "held": grips_on(fight, name),
        "holding someone": grips_by(fight, name),
        "stunned": defender.stunned,
        defender.posture: defender.posture != "standing",
    }
    if why := next((why for why, applies in hindrances.items() if applies), None):
        yield f"{name} cannot retreat while {why}. Leave out `retreat`."
    if fight.positions and yards != 1:
        yield f"A retreat is one yard. Pick a hex beside {list(defender.hex)}."


def _score(fight: Fight, defender: Fighter, move: Defend) -> Score:
    name, attack = defender.name, _pending(fight)
    if move.with_ == "dodge":
        score = _retreating(slowed(defender, Score.of(defender.dodge, "Dodge", "fighter")), move, 3)
    else:
        if move.barehanded:
            score = _parry(fight, defender, move, _parry_skill(fight, defender, move))
        else:
            score = _retreating(_item(fight, defender, move)[1], move, 1)
        score = score.plus(int("combat_reflexes" in defender.traits), "Combat Reflexes", "fighter")
    posture = defender.posture
    score = (
        score.plus(_POSTURE_PENALTIES.get(posture, 0), posture, "defend", (name, "posture"))
        .plus(-4 * defender.stunned, "stunned", "defend", (name, "conditions"))
        .plus(-2 * (attack.from_ in ("side", "behind")), f"attack from {attack.from_}", "grapple")
        .plus(-attack.deceptive, "deceptive attack", "grapple")
    )
    for grip in grips_by(fight, attack.by, name):
        if grip.state == "locked":
            return score.plus(-4, f"in {attack.by}'s arm lock", "defend", (*grip.key, "state"))
    if fight.house_rules.held_defense == "reduced" and (held := body_grip(fight, name)):
        penalty = -1 if move.with_ == "dodge" else -2
        return score.plus(penalty, "held", "defend", (*held.key, "state"))
    return score


def _parry_skill(fight: Fight, defender: Fighter, move: Defend) -> ParrySkill:
    return move.skill or max(
        _skills_of(defender), key=lambda skill: _parry(fight, defender, move, skill).total
    )


def _parry(fight: Fight, defender: Fighter, move: Defend, skill: ParrySkill) -> Score:
    base, weapon = level(defender, skill), move_of(_pending(fight)).weapon(fight)
    score = Score.of(3 + base.total // 2, f"{base.terms[0].label} parry", "defend")
    if skill in _MARTIAL_ARTS:
        return _retreating(score, move, 3)
    if weapon and weapon.swung:
        score = score.plus(-3, "bare hands against a swing", "defend")
    return _retreating(score, move, 1)


def _opens_a_lock(fight: Fight, defender: Fighter, move: Defend) -> bool:
    if not move.barehanded or free_hands(fight, defender) < 2:
        return False
    return _parry_skill(fight, defender, move) in ("judo", "wrestling")


def _item(fight: Fight, defender: Fighter, move: Defend) -> tuple[str, Score]:
    """The weapon or shield that a defence uses, and its level."""
    in_hand = defender.in_hand
    name = move.item or max(
        (name for name, item in in_hand.items() if item.block is not None),
        key=lambda name: (not _arm_gripped(fight, defender, in_hand[name]), in_hand[name].block),
        default="shield",
    )
    if name not in in_hand:
        instead = suggestion(name, in_hand) if move.item and in_hand else "Dodge instead."
        raise Refused("defend", f"{defender.name} has no {name} in hand. {instead}")
    item = in_hand[name]
    if move.with_ == "block" and item.block is not None:
        return name, Score.of(item.block, f"{name} block", "defend")
    if move.with_ == "parry" and item.skill is not None:
        return name, Score.of(3 + item.skill // 2, f"{name} parry", "defend")
    lacking = "block" if move.with_ == "block" else "skill"
    raise Refused(
        "defend", f"The {name} has no `{lacking}`, so it cannot {move.with_}. Dodge instead."
    )


def _arm_gripped(fight: Fight, defender: Fighter, item: Item) -> bool:
    return any(grip_on_part(fight, defender.name, ARM_PARTS[side]) for side in item.sides)


def _skills_of(defender: Fighter) -> list[ParrySkill]:
    return [skill for skill in _PARRY_SKILLS if skill == "dx" or skill in defender.skills]


def _retreating(score: Score, move: Defend, bonus: int) -> Score:
    return score.plus(bonus * move.gives_ground, "retreat", "defend")


def _pending(fight: Fight) -> PendingAttack:
    assert fight.attack is not None
    return fight.attack
