from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine import ItemName, Objections, Score, hint
from grapple_fsm.games.gurps.mechanics.actions import nearest_foes
from grapple_fsm.games.gurps.mechanics.attack import Attack, aimed_at_part
from grapple_fsm.games.gurps.mechanics.damage import roll_damage
from grapple_fsm.games.gurps.mechanics.grips import grip_on_part, grip_with, grips_by, hands_counted
from grapple_fsm.games.gurps.mechanics.holds import take_hold
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.limbs import check_bite, check_not_gripped, check_part
from grapple_fsm.games.gurps.mechanics.restraints import held_so
from grapple_fsm.games.gurps.mechanics.strikes import (
    STRIKES,
    Blow,
    blow_of,
    damage_by,
    hardening,
    item_behind,
    jaws_of,
    level_of,
    require_known,
    strike_name,
    unknown_strike,
    weapon_of,
    weapons_in_hand,
)
from grapple_fsm.games.gurps.mechanics.training import Training
from grapple_fsm.games.gurps.mechanics.wounds import located
from grapple_fsm.games.gurps.model.body import (
    ARM_PARTS,
    IN_THE_TORSO,
    LEGS_AND_FEET,
    Location,
    Part,
    Side,
    spoken,
)
from grapple_fsm.games.gurps.model.effects import Commitment
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, PendingAttack, Scene

# What `legal` offers besides a punch and a kick, to a fighter in a grip with the foe.
_IN_A_GRIP = ("knee", "elbow", "head_butt", "bite")
_NAMED = ", ".join(f"`{name}`" for name in STRIKES)


class Strike(Attack, frozen=True, kw_only=True, tag="attack"):
    """Hit with a fist, a foot, an elbow, a knee, the head, a natural weapon or an item."""

    page = "B369"
    outcome = "A hit that is not defended does its damage, and with `hold` also grips."
    also_called = ("strike", "hit", "stab", "shoot", "claw", "stomp", *STRIKES)
    purposes = (*Attack.purposes, "damage")
    spent = (*Attack.spent, "limb", "back_kick")

    at: Annotated[Location, hint("The part to hit.")] = "torso"
    with_: Annotated[
        ItemName,
        hint(f"{_NAMED}, one of your `attacks`, or an item in hand."),
    ] = field(name="with", default="punch")
    limb: Annotated[Side | None, hint("Which arm or leg. By default one that can.")] = None
    back_kick: Annotated[bool, hint("The same as `with: back_kick`.")] = False
    hold: Annotated[bool, hint("With a bite: keep hold of the part that is bitten.")] = False

    @property
    def called(self) -> str:
        return spoken(self.with_) if self.with_ in STRIKES else self.with_

    @property
    def catches_retreat(self) -> bool:
        return self.hold

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        mover = fight.fighters[by]
        natural = [name for name, each in mover.attacks.items() if not each.item]
        weapons = [key for key, item in weapons_in_hand(fight, mover).items() if item.damage]
        for foe in nearest_foes(fight, by):
            names = [*natural, "punch", "kick", *weapons]
            if foe and (grips_by(fight, by, foe) or grips_by(fight, foe, by)):
                names += [name for name in _IN_A_GRIP if STRIKES[name].training.is_met_by(mover)]
            if (
                foe
                and fight.fighters[foe].posture == "lying"
                and STRIKES["stamp"].training.is_met_by(mover)
            ):
                names.append("stamp")
            yield from (cls(by=by, target=foe, with_=each) for each in dict.fromkeys(names))
            if (jaws := jaws_of(mover)[0]) in mover.attacks:
                yield cls(by=by, target=foe, with_=jaws, hold=True)
            yield cls(by=by, target=foe, at="face")

    def forms(self, fight: Fight) -> Sequence[Self]:
        name = self._name(fight)
        return (
            super().forms(fight) if name == self.with_ else replace(self, with_=name).forms(fight)
        )

    def check_names(self, fight: Fight) -> None:
        require_known(fight, self, self._name(fight))

    def blow(self, fight: Fight) -> Blow:
        """Raises `Refused` if the mover has nothing of that name."""
        if blow := blow_of(fight, fight.fighters[self.by], self.with_):
            return blow
        if self.with_ in fight.fighters[self.by].items:
            raise self.refusal(f"{self.by}'s {self.with_} is not in hand. `ready` it first.")
        raise unknown_strike(fight, self, item_behind(fight.fighters[self.by], self.with_))

    def weapon(self, fight: Fight) -> Item | None:
        return weapon_of(fight, fight.fighters[self.by], self.with_)

    def part(self, fight: Fight) -> Part | None:
        return self.blow(fight).part

    def training(self, fight: Fight) -> Training:
        return self.blow(fight).training

    def reach(self, fight: Fight) -> int | None:
        blow = blow_of(fight, fight.fighters[self.by], self.with_)
        return blow.reach if blow else 0

    def is_ranged(self, fight: Fight) -> bool:
        return self.reach(fight) is None

    def commitment(self, fight: Fight) -> Commitment:
        part, item = self.part(fight), item_behind(fight.fighters[self.by], self.with_)
        return Commitment(
            by_leg=part == "leg", items=() if part else (item,), hands=int(part == "hand")
        )

    def roomy_part(self, fight: Fight) -> str | None:
        return "make a ranged attack" if self.is_ranged(fight) else None

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        mover = fight.fighters[self.by]
        if weapon := self.weapon(fight):
            if not (weapon.close or weapon.ranged):
                yield held_so(grip, f"has no room to use the {self.with_}, which lacks reach C")
            parts = [part for side in weapon.sides for part in ARM_PARTS[side]]
            if on_the_arm := grip_on_part(fight, self.by, parts):
                yield held_so(on_the_arm, f"cannot attack with that {spoken(on_the_arm.at)}")
        elif (blow := blow_of(fight, mover, self.with_)) and blow.part:
            yield from check_not_gripped(fight, mover, blow.part, self.limb)

    def check(self, fight: Fight) -> Objections:
        (mover, foe), blow = self.sides(fight), self.blow(fight)
        if weapon := self.weapon(fight):
            self._require_weapon(mover, weapon)
        elif blow.part:
            yield from check_part(fight, mover, blow.part, "attack", self.limb)
        if blow.skill is None and not blow.training.is_met_by(mover):
            yield f"{self.by} needs Brawling or Karate to {self.called}. Try a punch or a kick."
        if blow.low and foe.posture != "lying" and self.at not in LEGS_AND_FEET:
            yield f"{foe.name} is not lying, so a {self.called} can only be `at` a foot or a leg."
        if self.back_kick and self.with_ != "back_kick":
            raise self.refusal(f"Choose the {self.called} or a `back_kick`, not both.")
        if blow.part == "mouth":
            yield from check_bite(mover, foe, self.at)
        elif self.hold:
            raise self.refusal("Only a bite can `hold`. To take hold otherwise, `grapple`.")
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        part = f"{self.foe}'s {spoken(self.at)}"
        holds = " and hold on" if self.hold else ""
        if self.blow(fight).skill is None:
            return f"{self.by} tries to {self.called} {part}{holds}"
        return f"{self.by} tries to hit {part} with the {self.with_}{holds}"

    def skill(self, fight: Fight) -> Score:
        (mover, foe), blow = self.sides(fight), self.blow(fight)
        score, at = level_of(fight, mover, self.with_, blow), located(foe, self.at)
        if at == "torso":
            return score
        if blow.off_torso:
            score = score.modified(fight, blow.off_torso, f"{self.called} off the torso")
        if at == "groin" and self.from_ == "front" and self._in_grip(fight):
            return score
        return aimed_at_part(fight, score, at)

    def against_defence(self, fight: Fight, score: Score) -> Score:
        if id := self._in_grip(fight):
            score = score.modified(fight, id, f"{self.called} from a grip")
        return super().against_defence(fight, score)

    def pending(self, fight: Fight) -> PendingAttack:
        attack = super().pending(fight)
        return replace(attack, strong=True) if self.in_force(fight).all_out == "strong" else attack

    def can_land(self, fight: Fight) -> bool:
        blow, weapon = blow_of(fight, fight.fighters[self.by], self.with_), self.weapon(fight)
        return bool(blow and blow.damage and (weapon is None or weapon.hand))

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        fight, blow = scene.fight, self.blow(scene.fight)
        mover = fight.fighters[self.by]
        damage = damage_by(mover, blow)
        bonus = hardening(fight, mover, blow, damage.dice)
        if attack.strong:
            # It is so much for a blow, or half of that for each die if that is more.
            strong = fight.number("option.all_out_strong") * max(2, damage.dice) // 2
            bonus = bonus.made(
                bonus.total + strong, fight, "option.all_out_strong", "all-out strong"
            )
        if self.committed == "strong":
            bonus = bonus.modified(fight, "option.committed_strong", "committed")
        hurt(scene, self.foe, self.at, roll_damage(scene, self.by, damage, bonus), damage.type)
        if self.hold:
            self._hold_on(scene, attack)

    def _hold_on(self, scene: Scene, attack: PendingAttack) -> None:
        fight, at = scene.fight, "torso" if self.at in IN_THE_TORSO else self.at
        if not (fight.grapple((self.by, self.foe, at)) or grip_with(fight, self.by, "mouth")):
            hands = hands_counted("mouth", *self.sides(fight))
            take_hold(scene, attack, "grapple", at, with_="mouth", hands=hands)

    def _name(self, fight: Fight) -> str:
        if self.back_kick and self.with_ in ("punch", "kick"):
            return "back_kick"
        return strike_name(fight.fighters[self.by], self.with_)

    def _in_grip(self, fight: Fight) -> str | None:
        """The number that this blow gains by the mover's grip on the foe, if it does."""
        id = self.blow(fight).in_grip
        return id if id and grips_by(fight, self.by, self.foe) else None

    def _require_weapon(self, mover: Fighter, weapon: Item) -> None:
        name = item_behind(mover, self.with_)
        if not weapon.hand:
            raise self.refusal(f"{mover.name}'s {name} is not in hand. `ready` it first.")
        if weapon.skill is None or weapon.damage is None:
            raise self.refusal(f"The {name} is no weapon until it has a `skill` and `damage`.")
