"""Judging a move for the sake of argument: nothing is stored, and a refusal is an answer."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.dice.rollers import Inherited, Roller
from grapple_fsm.engine.events import Event, Reckoned, Rolled
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import NeededRoll, Refused
from grapple_fsm.review.account import Refusal


class Attempt(NamedTuple):
    """A move that lacks a roll has a `refusal`, and the events up to that roll."""

    rules: AnyRules
    events: list[Event]
    fight: AnyFight
    refusal: Refusal | None = None

    @property
    def needs(self) -> tuple[NeededRoll, ...]:
        return self.refusal.needs if self.refusal else ()

    @property
    def illegal(self) -> bool:
        return self.refusal is not None and not self.refusal.needs

    @property
    def rolls(self) -> list[Rolled]:
        return [event for event in self.events if isinstance(event, Rolled)]


def attempt(rules: AnyRules, fight: AnyFight, move: Move, roller: Roller) -> Attempt:
    scene: Scene[Any] = Scene(fight, move, roller, rules.machine)
    try:
        scene.events += judging.check(rules, fight, move)
        judging.resolve(rules, scene, move)
    except Refused as refused:
        return Attempt(rules, scene.events, fight, Refusal.of(refused))
    return Attempt(rules, scene.events, scene.fight)


def totals(events: Iterable[Event]) -> list[tuple[object, ...]]:
    """Every total that a ruling rests on."""
    found: list[tuple[object, ...]] = []
    for event in events:
        if isinstance(event, Rolled):
            external = sum(term.value for term in event.external)
            found.append((event.name, event.dice, event.target, event.result, external))
        elif isinstance(event, Reckoned):
            found.append((event.fighter, event.what, event.total))
    return found


class _Noted(dict[str, int]):
    """A table's numbers, which notes each one that the rules ask for."""

    def __init__(self, numbers: dict[str, int]) -> None:
        super().__init__(numbers)
        self.asked: dict[str, None] = {}

    def get(self, id: str, default: Any = None) -> Any:
        self.asked[id] = None
        return super().get(id, default)


def numbers_read(rules: AnyRules, fight: AnyFight, move: Move, roller: Roller) -> list[str]:
    """The ids of the game's numbers that judging this move looks at."""
    noted = _Noted(fight.house_rules.numbers)
    watched = replace(fight, house_rules=replace(fight.house_rules, numbers=noted))
    attempt(rules, watched, move, roller)
    return list(noted.asked)


class Watching:
    """A roller that remembers the dice of each roll that it is `asked` for."""

    def __init__(self, roller: Roller | None) -> None:
        self._roller = roller
        self.asked: dict[str, Dice] = {}

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        self.asked[str(name)] = dice
        return self._roller.throw(name, dice) if self._roller else None


class SameDice:
    """A roller that hands everyone their dice again, and `notes` each roll that is not as it was.

    `spare` rolls were given with the move. They serve where the earlier judging had no use for
    them. Only a `seed` supplies a die that nobody rolled.
    """

    def __init__(
        self, earlier: Iterable[Event], spare: Mapping[str, Any], seed: Roller | None = None
    ) -> None:
        self._earlier = {event.name: event for event in earlier if isinstance(event, Rolled)}
        self._spare = spare
        self._seed = seed
        self.notes: list[str] = []

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        earlier = self._earlier.get(name)
        if earlier and earlier.dice == str(dice):
            return Inherited({name: earlier.thrown}).throw(name, dice)
        had = earlier.thrown if earlier else self._spare_roll(name)
        if had and (kept := Inherited({name: had}).throw(name, dice)):
            self.notes.append(f"{name} {_how_kept(kept, dice, earlier)}.")
            return kept
        return self._from_seed(name, dice, earlier)

    def _spare_roll(self, name: RollName) -> Thrown | None:
        given = self._spare.get(str(name))
        if given is None:
            return None
        return Thrown(given, None, "given") if isinstance(given, int) else Thrown(0, given, "given")

    def _from_seed(self, name: RollName, dice: Dice, earlier: Rolled | None) -> Thrown | None:
        new = self._seed.throw(name, dice) if self._seed else None
        if new is None or new.faces is None:
            return None
        if earlier is None or earlier.faces is None:
            self.notes.append(f"{name} ({dice}) is a new roll, from the seed.")
            return new
        faces = earlier.faces + new.faces[len(earlier.faces) :]
        self.notes.append(
            f"{name} is {dice}, not {earlier.dice}: it keeps its faces, "
            "and the rest are new, from the seed."
        )
        return Thrown(dice.result(faces), faces, new.source)


def _how_kept(kept: Thrown, dice: Dice, earlier: Rolled | None) -> str:
    if earlier is None:
        return "was given with the move and not needed then; it is used here"
    if kept.faces is None:
        return f"is {dice}, not {earlier.dice}: it keeps its result of {kept.result}"
    return f"is {dice}, not {earlier.dice}: it keeps its first {dice.size} faces"
