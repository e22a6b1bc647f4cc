"""The events that every rule set has. Each carries its result, so folding needs no rules."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import json, to_builtins
from msgspec.structs import replace

from grapple_fsm.engine.dice.named import Faces, RollName, Source, Thrown
from grapple_fsm.engine.fields import Data, Hex
from grapple_fsm.engine.house_rules import H
from grapple_fsm.engine.machine import GrappleState
from grapple_fsm.engine.modifiers import Modifier
from grapple_fsm.engine.score import Term, itemised, signed
from grapple_fsm.engine.state import AnyFight, F, G
from grapple_fsm.engine.trial import SUCCESSES, Role, Verdict

S = TypeVar("S", bound=AnyFight)


class Event(Data, frozen=True, tag_field="type"):
    # The first format of its game that has it. An audit does not miss it in an older record.
    since: ClassVar[int] = 1

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    def evolve(self, fight: Any) -> Any:
        """The state after this event."""
        return fight

    def describe(self) -> str:
        """A sentence for the ruling, or nothing for mere bookkeeping."""
        return ""


class Opened(Event, Generic[S], frozen=True, tag="opened"):
    """The fight began in this state."""

    state: S

    def evolve(self, fight: object) -> S:
        return self.state


class Declared(Event, frozen=True, tag="declared"):
    """What was tried, under which rule, and at what game time. Every move has one."""

    text: str
    rule: str
    time: int


class Noted(Event, frozen=True, tag="noted"):
    """Part of a ruling that changes no state."""

    text: str
    rule: str

    def describe(self) -> str:
        return self.text


class Waived(Event, frozen=True, tag="waived"):
    """The game master let the move through, although this rule refused it."""

    rule: str
    refusal: str
    reason: str

    def describe(self) -> str:
        return f"The game master waives {self.rule}: {self.reason} (It said: {self.refusal})"


class Rolled(Event, frozen=True, tag="rolled"):
    """A named roll. `terms` add up to `target`: the target number, or the dice in the pool."""

    fighter: str
    purpose: str
    nth: int
    dice: str
    terms: tuple[Term, ...]
    target: int | None
    faces: Faces | None
    result: int
    external: tuple[Term, ...]
    success: bool | None
    margin: int | None
    remark: str | None
    source: Source

    @property
    def name(self) -> RollName:
        return RollName(self.fighter, self.purpose, self.nth)

    @property
    def thrown(self) -> Thrown:
        return Thrown(self.result, self.faces, self.source)


class Reckoned(Event, frozen=True, tag="reckoned"):
    """A number that was worked out and not rolled, such as a soak. `terms` add up to `total`."""

    fighter: str
    what: str
    terms: tuple[Term, ...]
    total: int

    def describe(self) -> str:
        return f"{self.fighter}'s {self.what}: {itemised(self.terms)} = {self.total}."


class Decided(Event, frozen=True, tag="decided"):
    """What the rolls settled, from `fighter`'s side. `overruled` is what the dice had said."""

    fighter: str
    purpose: str
    nth: int
    against: str | None
    rule: str
    role: Role
    verdict: Verdict
    margin: int
    overruled: Verdict | None

    @property
    def name(self) -> RollName:
        return RollName(self.fighter, self.purpose, self.nth)

    @property
    def rolls(self) -> list[str]:
        """The names by which a verdict can be given: this roll's, and in a contest the other's."""
        sides = (self.fighter, self.against) if self.against else (self.fighter,)
        return [str(RollName(side, self.purpose, self.nth)) for side in sides]

    def describe(self) -> str:
        if self.overruled:
            counts = f"{self.name} counts as a {self.verdict}, not a {self.overruled}"
            return f"The game master rules that {counts.replace('critical_', 'critical ')}."
        if self.against is None:
            return ""
        if self.verdict == "tie":
            return "It is a tie."
        winner = self.fighter if self.verdict in SUCCESSES else self.against
        return f"{winner} wins by {abs(self.margin)}." if self.margin else f"{winner} wins."


class GrappleChanged(Event, Generic[G], frozen=True, tag="grapple_changed"):
    """The machine took a grapple from one state to another. `grapple` is how it now stands."""

    trigger: str
    before: GrappleState
    after: GrappleState
    grapple: G

    def evolve(self, fight: S) -> S:
        key = self.grapple.key
        if self.before == "free":
            grapples = [*fight.grapples, self.grapple]
        elif self.after == "free":
            grapples = [each for each in fight.grapples if each.key != key]
        else:
            grapples = [self.grapple if each.key == key else each for each in fight.grapples]
        return replace(fight, grapples=tuple(grapples))

    def describe(self) -> str:
        trigger = self.trigger.replace("_", " ")
        return f"{self.grapple.in_words}: {self.before} → {self.after} ({trigger})."


class TurnPassed(Event, frozen=True, tag="turn_passed"):
    """Who must move next, what they owe, and the game time."""

    turn: str | None
    owed: str | None
    time: int
    acted: tuple[str, ...]

    def evolve(self, fight: S) -> S:
        return replace(fight, turn=self.turn, owed=self.owed, time=self.time, acted=self.acted)


class Moved(Event, frozen=True, tag="moved"):
    """A fighter is now in this hex."""

    fighter: str
    hex: Hex

    def evolve(self, fight: S) -> S:
        return fight.with_fighter(self.fighter, hex=self.hex)

    def describe(self) -> str:
        return f"{self.fighter} is now at {list(self.hex)}."


class PostureChanged(Event, frozen=True, tag="posture_changed"):
    """A fighter is now in this posture."""

    fighter: str
    posture: str

    def evolve(self, fight: S) -> S:
        return fight.with_fighter(self.fighter, posture=self.posture)

    def describe(self) -> str:
        return f"{self.fighter} is {self.posture}."


class Adjusted(Event, Generic[F], frozen=True, tag="adjusted"):
    """The game master changed these `fields`. `fighter` is the whole result."""

    fields: tuple[str, ...]
    fighter: F

    def evolve(self, fight: S) -> S:
        return fight.with_fighters({**fight.fighters, self.fighter.name: self.fighter})

    def describe(self) -> str:
        values = to_builtins(self.fighter)
        changes = [
            f"{field} {json.encode(values[field]).decode()}" if field in values else field
            for field in self.fields
        ]
        return f"Changed for {self.fighter.name}: {', '.join(changes)}."


class Entered(Event, Generic[F], frozen=True, tag="entered"):
    """A fighter came into the fight. `order` is the new order of turns."""

    fighter: F
    order: tuple[str, ...]

    def evolve(self, fight: S) -> S:
        fighters = {**fight.fighters, self.fighter.name: self.fighter}
        return replace(fight, fighters=fighters, order=self.order)


class Left(Event, frozen=True, tag="left"):
    """A fighter left the fight."""

    fighter: str

    def evolve(self, fight: S) -> S:
        return fight.with_fighters(
            {name: each for name, each in fight.fighters.items() if name != self.fighter},
            order=tuple(name for name in fight.order if name != self.fighter),
            acted=tuple(name for name in fight.acted if name != self.fighter),
        )


class ModifiersCarried(Event, frozen=True, tag="modifiers_carried"):
    """These are now the game master's modifiers that wait for a defence."""

    modifiers: tuple[Modifier, ...]

    def evolve(self, fight: S) -> S:
        return replace(fight, carried=self.modifiers)

    def describe(self) -> str:
        kept = [f"{signed(each.value)} to {each.roll} ({each.reason})" for each in self.modifiers]
        return f"Kept for the defence: {', '.join(kept)}." if kept else ""


class HouseRulesChanged(Event, Generic[H], frozen=True, tag="house_rules_changed"):
    """These house rules apply from here on."""

    house_rules: H

    def evolve(self, fight: S) -> S:
        return replace(fight, house_rules=self.house_rules)


def shared_events(fight: Any, fighter: Any, grapple: Any, house_rules: Any) -> tuple[Any, ...]:
    """The events of this module, for one rule set's types."""
    return (
        Opened[fight],
        Declared,
        Noted,
        Waived,
        Rolled,
        Reckoned,
        Decided,
        GrappleChanged[grapple],
        TurnPassed,
        Moved,
        PostureChanged,
        Adjusted[fighter],
        Entered[fighter],
        Left,
        ModifiersCarried,
        HouseRulesChanged[house_rules],
    )
