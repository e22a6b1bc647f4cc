"""What a fight is made of, and what a table may change."""

from typing import Annotated, Literal

from msgspec import Meta

from grapple_fsm import engine
from grapple_fsm.engine import Event, GrappleMachine, Number, hint

Ability = Annotated[int, Meta(ge=1, le=30)]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]


class Fighter(engine.Fighter, frozen=True, kw_only=True):
    strength: Ability = 10
    dexterity: Ability = 10
    proficiency: Annotated[int, Meta(ge=0, le=20), hint("Added to each of the `skills`.")] = 2
    skills: tuple[Literal["athletics", "acrobatics"], ...] = ()
    grappler: Annotated[bool, hint("Has the Grappler feat.")] = False
    size: Size = "medium"
    hp: Annotated[int, Meta(ge=1, le=10_000)] = 10
    hp_lost: Annotated[int, Meta(ge=0, le=10_000)] = 0
    posture: Literal["standing", "prone"] = "standing"

    @property
    def out(self) -> bool:
        return self.hp_lost >= self.hp


class Grapple(engine.Grapple, frozen=True, kw_only=True):
    at: Literal["torso"] = "torso"
    hands: Literal[0, 1] = 1


MACHINE = GrappleMachine(
    ("grab", ["free"], "grappled"),
    ("pin", ["grappled"], "pinned"),
    ("manacle", ["grappled", "pinned"], "bound"),
    ("escape", ["grappled", "pinned", "bound"], "free"),
    ("release", ["grappled", "pinned", "bound"], "free"),
)


class HouseRules(engine.HouseRules, frozen=True, kw_only=True):
    declared = {
        "grapple.larger": Number(1, "How many sizes larger a foe may be.", least=0, most=5),
        "escape.manacles": Number(20, "The DC to slip or break manacles.", least=1),
        "custom.dc": Number(10, "The DC of a custom move that names none.", least=1),
    }

    pin_needs: Annotated[Literal["feat", "grip"], hint("Does a pin take the Grappler feat?")]
    manacles_need: Annotated[Literal["pin", "grip"], hint("What must come before manacles?")]


class Hurt(Event, frozen=True, tag="hurt"):
    """A fighter took damage, and has now lost this many hit points in all."""

    fighter: str
    hp_lost: int

    def evolve(self, fight: "Fight") -> "Fight":
        return fight.with_fighter(self.fighter, hp_lost=self.hp_lost)

    def describe(self) -> str:
        return f"{self.fighter} has lost {self.hp_lost} hit points in all."


Fight = engine.Fight[Fighter, Grapple, HouseRules]
Scene = engine.Scene[Fight]


def grip(fight: Fight, holder: str, held: str) -> Grapple:
    """Their grapple, which is `free` if there is none."""
    return next(iter(fight.grips(holder, held)), Grapple(holder=holder, held=held))


def conditions(fight: Fight, name: str) -> list[str]:
    on, by = ({g.state for g in grips} for grips in (fight.grips(held=name), fight.grips(name)))
    found = {
        "grappled": on - {"bound"},
        "restrained": "pinned" in on | by,
        "manacled": "bound" in on,
    }
    return [each for each in found if found[each]] + ["unconscious"] * fight.fighters[name].out
