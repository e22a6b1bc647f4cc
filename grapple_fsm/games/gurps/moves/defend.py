from collections.abc import Iterable
from typing import Annotated, Literal, Self, cast

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine import (
    Hex,
    ItemName,
    Moved,
    Objections,
    Score,
    along_q,
    distance,
    hint,
    suggestion,
)
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.attack import Attack, land, move_of
from grapple_fsm.games.gurps.mechanics.defences import (
    NO_DEFENCES,
    ParrySkill,
    arm_gripped,
    bare_parry,
    dodge,
    in_the_circumstances,
    item_defence,
    parry_skills,
    parrying_hands,
    repeated,
)
from grapple_fsm.games.gurps.mechanics.grips import cuffs_on, grips_by, grips_on
from grapple_fsm.games.gurps.mechanics.hands import free_hands
from grapple_fsm.games.gurps.mechanics.parries import lay_open, wound_attacker
from grapple_fsm.games.gurps.mechanics.rolls import success_roll
from grapple_fsm.games.gurps.mechanics.strikes import require_known_item
from grapple_fsm.games.gurps.model.body import ON_THE_GROUND
from grapple_fsm.games.gurps.model.effects import Defences
from grapple_fsm.games.gurps.model.events import AttackSettled
from grapple_fsm.games.gurps.model.passing_events import DefenceTried
from grapple_fsm.games.gurps.model.state import Fight, Fighter, PendingAttack, Scene


class Defend(Action, frozen=True, kw_only=True, tag="defend"):
    """Answer an attack that has hit."""

    page = "B374"
    outcome = "A success stops the attack. Otherwise it lands."
    also_called = ("dodge", "parry", "block", "retreat")
    purposes = ("defense", "attack", "damage")
    rank = 30
    defends = True

    with_: Annotated[Literal["dodge", "parry", "block", "none"], hint("Which defence.")] = field(
        name="with", default="dodge"
    )
    item: Annotated[ItemName | None, hint("The weapon or shield. Leave out for bare hands.")] = None
    skill: Annotated[ParrySkill | None, hint("For a barehanded parry. By default the best.")] = None
    retreat: Annotated[Hex | None, hint("The hex to step back into, for a bonus.")] = None
    strike: Annotated[bool, hint("Try to wound an unarmed attacker with the parrying weapon.")] = (
        False
    )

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
        strikes = []
        for key, item in fight.fighters[by].in_hand.items():
            if item.skill is not None or item.parry is not None:
                defences.append(cls(by=by, with_="parry", item=key))
            if item.skill is not None and item.damage and not _incoming(fight).weapon(fight):
                strikes.append(cls(by=by, with_="parry", item=key, strike=True))
            if item.block is not None:
                defences.append(cls(by=by, with_="block", item=key))
        attacker = fight.fighters[fight.attack.by].hex
        away = max((along_q(here, 1), along_q(here, -1)), key=lambda to: distance(to, attacker))
        retreats = [replace(each, retreat=away) for each in defences]
        return [*defences, *retreats, *strikes, cls(by=by, with_="none")]

    def check_names(self, fight: Fight) -> None:
        require_known_item(fight, self, self.item)

    def check(self, fight: Fight) -> Objections:
        defender, attack = fight.fighters[self.by], _incoming(fight)
        if self.item and self.with_ not in ("parry", "block"):
            raise self.refusal(f"To use the {self.item}, defend `with: parry` or `with: block`.")
        if self.skill and not self.barehanded:
            raise self.refusal("Only a barehanded parry has a choice of `skill`. Leave it out.")
        if self.with_ == "parry" and attack.is_ranged(fight):
            yield "A ranged attack cannot be parried. Dodge it, or block."
        if self.barehanded:
            yield from self._check_bare_hands(fight, defender)
        elif self.with_ in ("parry", "block"):
            yield from self._check_item(fight, defender, attack)
        elif self.with_ == "dodge" and defender.committed and defender.committed.by_leg:
            yield f"{self.by} is committed to an attack by leg, and cannot dodge. Try a parry."
        if self.strike:
            self._require_strike(fight, defender, attack)
        if self.retreat is not None:
            yield from _check_retreat(fight, defender, distance(defender.hex, self.retreat))

    def describe(self, fight: Fight) -> str:
        attack = _incoming(fight)
        doing = "does not defend against" if self.with_ == "none" else f"tries to {self.with_}"
        means = (
            f" with the {self.item}" if self.item else f" with {self.skill}" if self.skill else ""
        )
        also = ", retreating" if self.gives_ground else ""
        if self.strike:
            also += ", and to wound"
        return f"{self.by} {doing} {attack.by}'s {attack.called}{means}{also}"

    def resolve(self, scene: Scene) -> None:
        fight, pending = scene.fight, _pending(scene.fight)
        defender, attack = fight.fighters[self.by], move_of(pending)
        stopped = False
        if self.with_ != "none":
            score = self._score(fight, defender, attack)
            stopped = success_roll(scene, self.by, "defense", score, "defend").won
        scene.emit(AttackSettled(landed=not stopped))
        earlier = defender.defences or NO_DEFENCES
        if fight.full and (tried := self._tallied(earlier, attack)) != earlier:
            scene.emit(DefenceTried(self.by, tried))
        if self.retreat and (stopped or not attack.catches_retreat):
            scene.emit(Moved(self.by, self.retreat))
        elif self.retreat:
            scene.note(f"{self.by} is caught before the step, and does not retreat.", "defend")
        if not stopped:
            land(scene, pending)
            return
        scene.note(f"{attack.by}'s {attack.called} does not land.", "defend")
        if self.barehanded:
            skill = self._parry_skill(fight, defender, attack)
            lay_open(scene, self.by, attack.by, skill, parrying_hands(fight, defender))
        elif self.strike:
            wound_attacker(scene, self.by, str(self.item), pending)

    def _check_bare_hands(self, fight: Fight, defender: Fighter) -> Objections:
        if self.skill and self.skill not in (skills := parry_skills(fight, defender)):
            raise self.refusal(f"{self.by} lacks {self.skill}. Choose from: {', '.join(skills)}.")
        if parrying_hands(fight, defender):
            return
        if cuffs_on(fight, self.by):
            yield f"{self.by} is in cuffs, and cannot parry. Dodge instead."
        elif free_hands(fight, defender):
            yield f"{self.by}'s hands made a committed attack, and cannot parry. Dodge instead."
        else:
            yield f"{self.by} has no free hand to parry with. Dodge, or name a weapon with `item`."

    def _check_item(self, fight: Fight, defender: Fighter, attack: Attack) -> Objections:
        name = self._item(fight, defender)
        item, blocks = defender.items[name], self.with_ == "block"
        if arm_gripped(fight, defender, item):
            yield f"The arm with {self.by}'s {name} is gripped. Dodge instead."
        if not blocks and defender.committed and name in defender.committed.items:
            yield f"The {name} made a committed attack, and cannot parry. Dodge instead."
        if not fight.full:
            return
        if blocks and defender.defences and defender.defences.blocked:
            yield f"{self.by} has tried to block since their last turn. Dodge or parry instead."
        in_a_grip = grips_by(fight, self.by, attack.by) or grips_by(fight, attack.by, self.by)
        if in_a_grip and (blocks or not item.close):
            no_room = f"In a grip with {attack.by}, {self.by} has no room to {self.with_}"
            yield f"{no_room} with the {name}. Dodge instead."

    def _require_strike(self, fight: Fight, defender: Fighter, attack: Attack) -> None:
        weapon = defender.items[self.item] if self.item and self.with_ == "parry" else None
        if not (weapon and weapon.damage and weapon.skill is not None):
            raise self.refusal("Only a parry with a weapon can `strike`. Name it with `item`.")
        if attack.weapon(fight):
            raise self.refusal("A parry can only `strike` an unarmed attacker. Leave it out.")

    def _item(self, fight: Fight, defender: Fighter) -> str:
        """The weapon or shield that the defence uses. Raises `Refused`."""
        in_hand = defender.in_hand
        name = self.item or max(
            (name for name, item in in_hand.items() if item.block is not None),
            key=lambda name: (not arm_gripped(fight, defender, in_hand[name]), in_hand[name].block),
            default="shield",
        )
        if name not in in_hand:
            instead = suggestion(name, in_hand) if self.item and in_hand else "Dodge instead."
            raise self.refusal(f"{defender.name} has no {name} in hand. {instead}")
        if item_defence(fight, name, in_hand[name], self.with_, False) is None:
            lacks = f"The {name} has no `{'block' if self.with_ == 'block' else 'skill'}`"
            raise self.refusal(f"{lacks}, so it cannot {self.with_}. Dodge instead.")
        return name

    def _score(self, fight: Fight, defender: Fighter, attack: Attack) -> Score:
        retreats = self._retreats(fight, defender, attack)
        if self.with_ == "dodge":
            score = dodge(fight, defender, retreats)
        elif self.barehanded:
            skill = self._parry_skill(fight, defender, attack)
            score = bare_parry(fight, defender, attack, skill, retreats)
        else:
            name = self._item(fight, defender)
            score = cast(
                Score, item_defence(fight, name, defender.items[name], self.with_, retreats)
            )
        if self.with_ == "parry":
            score = repeated(fight, defender, self.item, score)
        return in_the_circumstances(fight, defender, attack, self.with_, score)

    def _retreats(self, fight: Fight, defender: Fighter, attack: Attack) -> bool:
        """An earlier retreat from this attacker still counts."""
        earlier = defender.defences
        return self.gives_ground or bool(
            fight.full and earlier and earlier.retreated_from == attack.by
        )

    def _parry_skill(self, fight: Fight, defender: Fighter, attack: Attack) -> ParrySkill:
        retreats = self._retreats(fight, defender, attack)
        return self.skill or max(
            parry_skills(fight, defender),
            key=lambda skill: bare_parry(fight, defender, attack, skill, retreats).total,
        )

    def _tallied(self, tried: Defences, attack: Attack) -> Defences:
        """The defences tried so far, with this one."""
        if self.gives_ground:
            tried = replace(tried, retreated_from=attack.by)
        if self.with_ == "block":
            return replace(tried, blocked=True)
        if self.barehanded:
            return replace(tried, bare_parries=tried.bare_parries + 1)
        if self.item:
            return replace(
                tried, parries={**tried.parries, self.item: tried.parries.get(self.item, 0) + 1}
            )
        return tried


def _check_retreat(fight: Fight, defender: Fighter, yards: int) -> Objections:
    name, rolls_away = defender.name, fight.full and defender.posture in ON_THE_GROUND
    hindrances = {
        "held": grips_on(fight, name),
        "holding someone": grips_by(fight, name),
        "stunned": defender.stunned,
        defender.posture: defender.posture != "standing" and not rolls_away,
        "committed": defender.committed,
    }
    if why := next((why for why, applies in hindrances.items() if applies), None):
        yield f"{name} cannot retreat while {why}. Leave out `retreat`."
    if fight.full and defender.defences and defender.defences.retreated_from:
        yield f"{name} has retreated since their last turn. Leave out `retreat`."
    if fight.positions and yards != 1:
        yield f"A retreat is one yard. Pick a hex beside {list(defender.hex)}."


def _pending(fight: Fight) -> PendingAttack:
    assert fight.attack is not None
    return fight.attack


def _incoming(fight: Fight) -> Attack:
    return move_of(_pending(fight))
