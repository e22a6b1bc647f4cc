"""Both roll: the mover against the faked attack's skill, and the foe against the best of DX,
unarmed skills and melee weapons in hand. The penalty is the mover's margin, less the foe's if they
succeed.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec import Struct, field
from msgspec.structs import replace

from grapple_fsm.engine import Decision, ItemName, Objections, Score, best_of, hint, suggestion
from grapple_fsm.games.gurps.mechanics.actions import Unhurried, nearest_foes
from grapple_fsm.games.gurps.mechanics.hands import need_hands
from grapple_fsm.games.gurps.mechanics.movement import check_within
from grapple_fsm.games.gurps.mechanics.rolls import contest_by, margin
from grapple_fsm.games.gurps.mechanics.scores import (
    UNARMED_SKILLS,
    dx_or,
    evaluated,
    hampered,
    in_posture,
    restrained,
)
from grapple_fsm.games.gurps.mechanics.strikes import (
    blow_of,
    level_of,
    require_known,
    weapons_in_hand,
)
from grapple_fsm.games.gurps.mechanics.training import GRAPPLING
from grapple_fsm.games.gurps.model.effects import Edge
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.passing_events import Feinted
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Feint(Unhurried, frozen=True, kw_only=True, tag="feint"):
    """Fake an attack. With no `with`, it only spends the turn."""

    rule = "maneuver"
    page = "B365"
    outcome = "What you win by comes off the foe's defences against you on your next turn."
    also_called = ("fake", "bluff")
    purposes = ("contest",)

    with_: Annotated[ItemName | None, hint("`punch`, `grapple` or an item in hand.")] = field(
        name="with", default=None
    )

    @property
    def cites(self) -> str:
        return self.rule if self.with_ else "move"

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        weapons = [name for name, item in fight.fighters[by].in_hand.items() if _is_melee(item)]
        for foe in nearest_foes(fight, by):
            yield from (cls(by=by, target=foe, with_=each) for each in (*weapons, "grapple"))

    def forms(self, fight: Fight) -> Sequence[Self]:
        if self.with_ is None:
            return [self]
        mover = fight.fighters[self.by]
        own = self.with_ in mover.items or self.with_ in weapons_in_hand(fight, mover)
        name = self.with_ if own else self.with_.lower()
        return replace(self, with_=name).at_any_foe(fight)

    def check_names(self, fight: Fight) -> None:
        if self.with_ and self.with_.lower() != "grapple":
            require_known(fight, self, self.with_)

    def check(self, fight: Fight) -> Objections:
        yield from super().check(fight)
        if self.with_ is None:
            return
        (mover, foe), yards = self.sides(fight), 1
        if weapon := weapons_in_hand(fight, mover).get(self.with_):
            if not _is_melee(weapon):
                raise self.refusal(f"The {self.with_} is no melee weapon, and cannot feint.")
            yards = weapon.yards or 1
        elif self.with_ in ("punch", "grapple"):
            yield from need_hands(fight, mover, 1, self.rule)
        else:
            choices = suggestion(self.with_, ["punch", "grapple", *mover.in_hand])
            raise self.refusal(f"{self.by} cannot feint with {self.with_}. {choices}")
        yield from check_within(fight, mover, foe, yards)

    def describe(self, fight: Fight) -> str:
        if self.with_ is None:
            return super().describe(fight)
        means = (
            f"with the {self.with_}"
            if self.with_ in weapons_in_hand(fight, fight.fighters[self.by])
            else f"a {self.with_}"
        )
        return f"{self.by} feints {means} at {self.foe}"

    def resolve(self, scene: Scene) -> None:
        if self.with_ is None:
            return
        fight = scene.fight
        mover, foe = self.sides(fight)
        unarmed = self.with_ not in weapons_in_hand(fight, mover)
        ours = hampered(fight, mover, self._skill(fight, self.with_))
        ours = in_posture(fight, mover, ours, unarmed_attack=unarmed)
        ours = evaluated(fight, mover, foe.name, ours).plus_all(scene.modifiers(self.by, "contest"))
        ready = weapons_in_hand(fight, foe)
        weapons = [_weapon_skill(name, it) for name, it in ready.items() if _is_melee(it)]
        theirs = restrained(fight, foe, best_of(dx_or(foe, UNARMED_SKILLS), *weapons))
        contest = contest_by(_Deception, scene, (mover, ours), (foe, theirs))
        if contest.won and contest.margin:
            scene.emit(Feinted(self.by, Edge(foe.name, contest.margin)))
        else:
            scene.note(f"{foe.name} is not fooled.", self.rule)

    def _skill(self, fight: Fight, name: str) -> Score:
        mover = fight.fighters[self.by]
        if weapon := weapons_in_hand(fight, mover).get(name):
            return _weapon_skill(name, weapon)
        if name == "punch" and (punch := blow_of(fight, mover, name)):
            return level_of(fight, mover, name, punch)
        return GRAPPLING.score(fight, mover)


class _Deception(Struct, frozen=True):
    """A Quick Contest that the mover must succeed in, and in which a foe's failure counts as 0."""

    ours: int
    theirs: int

    def __call__(self, our_roll: int, their_roll: int) -> Decision:
        made_by = margin(self.ours, our_roll)
        by = made_by if made_by < 0 else made_by - max(0, margin(self.theirs, their_roll))
        return Decision("success" if by > 0 else "failure" if by < 0 else "tie", by)


def _is_melee(item: Item) -> bool:
    return item.skill is not None and item.damage is not None and not item.ranged


def _weapon_skill(name: str, weapon: Item) -> Score:
    return Score.of(weapon.skill or 0, name, "attack")
