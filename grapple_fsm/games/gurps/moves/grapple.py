"""An attack at the best of DX and the grappling skills, with half the location's penalty, +1 for
each point of SM over the foe's, and +2 for each hand beyond two. The legs take −2, the mouth takes
the location's full penalty, and grabbing an item takes −4 in its place.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine import ItemName, Objections, Score, hint, suggestion
from grapple_fsm.games.gurps.mechanics.actions import nearest_foes
from grapple_fsm.games.gurps.mechanics.attack import aimed_at_part
from grapple_fsm.games.gurps.mechanics.conditions import hand_with, lay_down
from grapple_fsm.games.gurps.mechanics.grips import (
    described,
    grapple_at,
    grip_on_part,
    grip_with,
    hands_counted,
    require_transition,
)
from grapple_fsm.games.gurps.mechanics.hands import need_hands, usual_hands
from grapple_fsm.games.gurps.mechanics.holds import Hold, take_hold
from grapple_fsm.games.gurps.mechanics.limbs import check_bite, check_not_gripped
from grapple_fsm.games.gurps.mechanics.restraints import held_so
from grapple_fsm.games.gurps.mechanics.strikes import jaws_of, level_of, require_known_item
from grapple_fsm.games.gurps.mechanics.training import GRAPPLING, Training, any_of
from grapple_fsm.games.gurps.mechanics.wounds import located
from grapple_fsm.games.gurps.model.body import (
    IN_THE_TORSO,
    LEGS,
    LEGS_AND_FEET,
    Location,
    Part,
    kind_of,
    spoken,
)
from grapple_fsm.games.gurps.model.effects import Commitment, Hands
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Means, PendingAttack, Scene

_USUAL_PLACES: tuple[Location, ...] = ("torso", "neck", "right_arm", "left_arm", "right_leg")
_PARTS: dict[Means, Part] = {"hands": "hand", "legs": "leg", "mouth": "mouth", "body": "body"}
_BY_LEGS = Training(any_of(*GRAPPLING.defaults, at="grapple.legs"), (), "with the legs")
_SCISSORS = _BY_LEGS._replace(techniques=("scissors_hold",))


class Grab(Hold, frozen=True, kw_only=True, tag="grapple"):
    """Take hold of a foe within one yard, or of the item in their hand."""

    page = "B370"
    outcome = "A hit that is not defended makes a grip. Gripping with the legs leaves you lying."
    also_called = ("clinch", "hold", "seize", "wrestle", "constrict", "coil", "scissors")
    rank = 9

    at: Annotated[Location, hint("The part to grip.")] = "torso"
    hands: Annotated[Hands | None, hint("By default 2, or all that are free if fewer.")] = None
    with_: Annotated[Means, hint("What grips. `body` needs the trait `constriction`.")] = field(
        name="with", default="hands"
    )
    item: Annotated[ItemName | None, hint("An item in the foe's hand, to grab that.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        mover = fight.fighters[by]
        for foe in nearest_foes(fight, by):
            if "constriction" in mover.traits:
                yield cls(by=by, target=foe, with_="body")
            yield from (cls(by=by, target=foe, at=at) for at in _USUAL_PLACES)
            if not mover.arms or jaws_of(mover)[0] in mover.attacks:
                yield cls(by=by, target=foe, with_="mouth")
            yield cls(by=by, target=foe, with_="legs")
            for name, item in fight.fighters[foe].items.items() if foe else ():
                if item.sides and item.damage:
                    yield cls(by=by, target=foe, item=name)

    def forms(self, fight: Fight) -> Sequence[Self]:
        forms = super().forms(fight)
        if self.item or self.at == "groin":
            return [replace(form, at=form._place(fight)) for form in forms]
        return forms

    def part(self, fight: Fight) -> Part:
        return _PARTS[self.with_]

    def training(self, fight: Fight) -> Training:
        if self.with_ == "mouth":
            return jaws_of(fight.fighters[self.by])[1].training
        if self.with_ == "legs":
            return _SCISSORS if self.at in LEGS else _BY_LEGS
        return GRAPPLING

    def commitment(self, fight: Fight) -> Commitment:
        by_hands = self.with_ == "hands"
        return super().commitment(fight) if by_hands else Commitment(by_leg=self.with_ == "legs")

    def check_names(self, fight: Fight) -> None:
        require_known_item(fight, self, self.item)

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        mover = fight.fighters[self.by]
        if self.with_ == "mouth":
            yield from check_not_gripped(fight, mover, "mouth")
        elif self.with_ == "legs" and (on_a_leg := grip_on_part(fight, self.by, LEGS_AND_FEET)):
            yield held_so(on_a_leg, "cannot grip with the legs")

    def check(self, fight: Fight) -> Objections:
        mover, foe = self.sides(fight)
        if self.hands == 0 and self.with_ == "hands":
            raise self.refusal("A grapple takes at least one hand. Raise `hands`.")
        if self.at in IN_THE_TORSO:
            raise self.refusal(f"The {self.at} can be struck, but not gripped. Try the torso.")
        if self.item and hand_with(foe, self.item) != self.at:
            raise self.refusal(_not_there(foe, self.item))
        grip = grapple_at(fight, self.by, self.foe, self.at)
        require_transition(
            grip, "grapple", "grapple", "Follow it up, or grip another part with `at`."
        )
        if self.with_ == "hands":
            yield from need_hands(fight, mover, self._hands(fight), "grapple")
        else:
            yield from self._check_means(fight)
        yield from super().check(fight)

    def describe(self, fight: Fight) -> str:
        if self.item:
            return f"{self.by} tries to grab {self.foe}'s {self.item}"
        means = "" if self.with_ == "hands" else f" with the {self.with_}"
        return f"{self.by} tries to grapple {self.foe}'s {spoken(self.at)}{means}"

    def skill(self, fight: Fight) -> Score:
        mover, foe = self.sides(fight)
        if self.with_ == "mouth":
            score = aimed_at_part(fight, level_of(fight, mover, *jaws_of(mover)), self.at)
        elif self.item:
            score = super().skill(fight).modified(fight, "grapple.weapon", self.item)
        else:
            score = self._at_half_penalty(fight, super().skill(fight))
        if mover.sm > foe.sm:
            score = score.modified(fight, "grapple.larger", "larger", mover.sm - foe.sm)
        if self.hands and self.hands > 2:
            score = score.modified(fight, "grapple.extra_hand", "extra hands", self.hands - 2)
        return score

    def postured(self, fight: Fight, score: Score) -> Score:
        level = self.with_ == "legs" and fight.fighters[self.foe].posture != "standing"
        return score if level else super().postured(fight, score)

    def follow_through(self, scene: Scene) -> None:
        if self.with_ == "legs":
            lay_down(scene, self.by)

    def pending(self, fight: Fight) -> PendingAttack:
        means = None if self.with_ == "hands" else self.with_
        return replace(super().pending(fight), hands=self._hands(fight), with_=means)

    def flaw(self, attack: PendingAttack) -> str | None:
        if self.at in IN_THE_TORSO:
            return f"The {self.at} cannot be gripped."
        return super().flaw(replace(attack, with_=None))

    def can_land(self, fight: Fight) -> bool:
        mover, foe = self.sides(fight)
        if self.with_ == "hands":
            return super().can_land(fight) and not (
                self.item and hand_with(foe, self.item) != self.at
            )
        unfit = self.with_ == "legs" and mover.crippled(*LEGS_AND_FEET)
        return (
            not (unfit or grip_with(fight, self.by, self.with_))
            and self.grip(fight).state == "free"
        )

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        hands = self._hands(scene.fight)
        take_hold(scene, attack, "grapple", self.at, hands=hands, with_=self.with_, item=self.item)

    def _place(self, fight: Fight) -> Location:
        foe = fight.fighters[self.foe]
        hand = hand_with(foe, self.item) if self.item and self.at == "torso" else None
        return hand or located(foe, self.at)

    def _hands(self, fight: Fight) -> int:
        if self.with_ != "hands":
            return hands_counted(self.with_, *self.sides(fight))
        return self.hands or usual_hands(fight, fight.fighters[self.by])

    def _at_half_penalty(self, fight: Fight, score: Score) -> Score:
        if self.at == "torso":
            return score
        full = fight.number(id := f"location.{kind_of(self.at)}")
        half = -(-full // 2) if fight.house_rules.location_rounding == "for_attacker" else full // 2
        return score.made(score.total + half, fight, id, spoken(self.at), rule="grapple")

    def _check_means(self, fight: Fight) -> Objections:
        mover, foe = self.sides(fight)
        if self.item or self.hands is not None:
            raise self.refusal(f"A grip by the {self.with_} has no `hands`, and grabs no `item`.")
        if grip := grip_with(fight, self.by, self.with_):
            has = f"{self.by} already has {described(grip)} by the {self.with_}"
            raise self.refusal(f"{has}. `release` it first.")
        if self.with_ == "legs" and mover.crippled(*LEGS_AND_FEET):
            raise self.refusal(f"{self.by} cannot grip with a crippled leg or foot. Use the hands.")
        if self.with_ == "mouth":
            yield from check_bite(mover, foe, self.at)
        if self.with_ == "body" and "constriction" not in mover.traits:
            yield f"{self.by} lacks the trait `constriction`, and cannot grip with the body."


def _not_there(foe: Fighter, item: str) -> str:
    if hand := hand_with(foe, item):
        return f"The {item} is in {foe.name}'s {spoken(hand)}. Leave out `at`."
    if others := [name for name, each in foe.items.items() if each.sides]:
        return f"{foe.name} has no {item} in hand. {suggestion(item, others)}"
    return f"{foe.name} has nothing in hand to grab. Leave out `item`."
