from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine import ItemName, Objections, Score, hint, suggestion
from grapple_fsm.games.gurps.mechanics.attack import Attack, nearest_foes
from grapple_fsm.games.gurps.mechanics.damage import damage_of, roll_damage
from grapple_fsm.games.gurps.mechanics.grips import grip_on_part
from grapple_fsm.games.gurps.mechanics.hands import empty_sides, free_hands, need_hands, spare_hands
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.restraints import held_so
from grapple_fsm.games.gurps.mechanics.scores import dx_or
from grapple_fsm.games.gurps.mechanics.weapons import (
    KICKS,
    UNARMED,
    damage_notation,
    reach_of,
    weapon_of,
)
from grapple_fsm.games.gurps.model.body import (
    ARM_PARTS,
    LEG_PARTS,
    SIDES,
    Location,
    Side,
    penalty_to_strike,
    spoken,
)
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, PendingAttack, Scene


class Strike(Attack, frozen=True, kw_only=True, tag="attack"):
    """Punch, kick or use a weapon."""

    page = "B369"
    purposes = (*Attack.purposes, "damage")
    catches_retreat = False
    spent = (*Attack.spent, "limb", "back_kick")

    at: Annotated[Location, hint("The part to hit.")] = "torso"
    with_: Annotated[ItemName, hint("`punch`, `kick`, `back_kick` or an item in hand.")] = field(
        name="with", default="punch"
    )
    limb: Annotated[Side | None, hint("Which hand or foot. By default one that can.")] = None
    back_kick: Annotated[bool, hint("The same as `with: back_kick`.")] = False

    @property
    def means(self) -> str:
        # `with` is read as an item's name, in which a space or a hyphen is kept as typed.
        spelt_out = self.with_.lower() in ("back kick", "back-kick")
        flagged = self.back_kick and self.with_ in ("punch", "kick")
        return "back_kick" if spelt_out or flagged else self.with_

    @property
    def called(self) -> str:
        return spoken(self.means) if self.means in UNARMED else self.means

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        weapons = [key for key, item in fight.fighters[by].in_hand.items() if item.damage]
        for foe in nearest_foes(fight, by):
            yield from (cls(by=by, target=foe, with_=each) for each in ("punch", "kick", *weapons))
            yield cls(by=by, target=foe, at="face")

    def weapon(self, fight: Fight) -> Item | None:
        return weapon_of(fight.fighters[self.by], self.means)

    def reach(self, fight: Fight) -> int | None:
        return reach_of(fight.fighters[self.by], self.means)

    def roomy_part(self, fight: Fight) -> str | None:
        weapon = self.weapon(fight)
        return "make a ranged attack" if weapon and weapon.ranged else None

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        if weapon := self.weapon(fight):
            if not (weapon.close or weapon.ranged):
                yield held_so(grip, f"has no room to use the {self.means}, which lacks reach C")
            parts = [part for side in weapon.sides for part in ARM_PARTS[side]]
            on_the_limb = grip_on_part(fight, self.by, parts)
        else:
            on_the_limb = self._grip_that_stops(fight, fight.fighters[self.by])
        if on_the_limb:
            yield held_so(on_the_limb, f"cannot attack with that {spoken(on_the_limb.at)}")

    def check(self, fight: Fight) -> Objections:
        mover, means = fight.fighters[self.by], self.means
        if means == "punch":
            yield from need_hands(fight, mover, 1, "attack")
            if self.limb and self.limb not in empty_sides(mover):
                unfit = f"{self.by}'s {self.limb} hand is full or crippled"
                yield f"{unfit}. Punch with another."
        elif means in KICKS:
            if all(
                mover.crippled(*LEG_PARTS[side]) for side in ([self.limb] if self.limb else SIDES)
            ):
                crippled = f"{self.by} cannot kick with a crippled leg or foot"
                yield f"{crippled}. Use another limb."
        else:
            self._require_weapon(mover)
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        part, means = f"{self.foe}'s {spoken(self.at)}", self.means
        doing = f"{spoken(means)} {part}" if means in UNARMED else f"hit {part} with the {means}"
        return f"{self.by} tries to {doing}"

    def skill(self, fight: Fight) -> Score:
        weapon, means = self.weapon(fight), self.means
        if weapon and weapon.skill is not None:
            score = Score.of(weapon.skill, means, "attack")
        else:
            score = dx_or(fight.fighters[self.by], ("karate", "brawling"))
            score = score.plus(KICKS.get(means, 0), spoken(means), "attack")
        return score.plus(penalty_to_strike(self.at), spoken(self.at), "attack")

    def pending(self, fight: Fight) -> PendingAttack:
        strong = self._options(fight).all_out == "strong"
        return replace(super().pending(fight), with_=self.means, strong=strong)

    def can_land(self, fight: Fight) -> bool:
        return damage_notation(fight.fighters[self.by], self.means) is not None

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        mover = scene.fight.fighters[self.by]
        damage = damage_of(mover, str(damage_notation(mover, self.means)))
        rolled = roll_damage(scene, self.by, damage, strong=attack.strong)
        hurt(scene, self.foe, self.at, rolled, damage.type)

    def _require_weapon(self, mover: Fighter) -> None:
        name, weapon = self.means, mover.items.get(self.means)
        if weapon is None:
            choices = suggestion(name, [*UNARMED, *mover.in_hand])
            raise self.refusal(f"{mover.name} has no {name}. {choices}")
        if not weapon.hand:
            raise self.refusal(f"{mover.name}'s {name} is not in hand. `ready` it first.")
        if weapon.skill is None or weapon.damage is None:
            raise self.refusal(f"The {name} is no weapon until it has a `skill` and `damage`.")
        if self.back_kick:
            raise self.refusal(f"Choose the {name} or a `back_kick`, not both.")

    def _grip_that_stops(self, fight: Fight, mover: Fighter) -> Grapple | None:
        """The grip on the limb that an unarmed blow would have to use."""
        limbs = LEG_PARTS if self.means in KICKS else ARM_PARTS
        if self.limb:
            return grip_on_part(fight, mover.name, limbs[self.limb])
        grips = [
            grip_on_part(fight, mover.name, limbs[s])
            for s in SIDES
            if not mover.crippled(*limbs[s])
        ]
        if self.means in KICKS:
            return grips[0] if grips and all(grips) else None
        if self.means == "punch" and spare_hands(fight, mover) and not free_hands(fight, mover):
            return next(grip for grip in grips if grip)
        return None
