"""Reading one value, named as people type it, from state after state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any

from grapple_fsm.engine.fields import as_json_values
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, suggestion
from grapple_fsm.files.coerce.words import Vocabulary, squeeze
from grapple_fsm.files.expect import GripPath
from grapple_fsm.referee.history import History
from grapple_fsm.review.names import LONGEST_PATH, FighterNames
from grapple_fsm.review.values import FREE, View

_UNREAD = object()


class Watched(ABC):
    """Whether a key such as a skill exists is only known once every state has been read."""

    def __init__(self, owner: str, field: str) -> None:
        self.owner = owner
        self.field = field
        self._found: str | None = None
        self._seen: dict[str, None] = {}
        self._last: tuple[object, Any] = (_UNREAD, None)

    @abstractmethod
    def _source(self, fight: AnyFight) -> Any:
        """What the value depends on. States share structure, so comparing two is cheap."""

    @abstractmethod
    def _value(self, source: Any) -> Any: ...

    def read(self, fight: AnyFight) -> Any:
        """The value in this state, or None while it is not there."""
        if (source := self._source(fight)) != self._last[0]:
            self._last = source, self._value(source)
        return self._last[1]

    @property
    def is_found(self) -> bool:
        return self._found is not None

    def spelt(self) -> str:
        """The path, even if no state has had it yet."""
        return self._found or _joined(self.owner, self.field)

    def path(self) -> str:
        """The path as it is spelled. Raises `BadInput` if no state that was read had it."""
        if self._found is None:
            typed = _joined(self.owner, self.field)
            raise BadInput(f"There is no value {typed!r}. {suggestion(typed, self._seen)}")
        return self._found

    def _pick(self, fields: View) -> Any:
        if self.is_found and self.field in fields:
            return fields[self.field]
        for path, value in _paths(fields):
            self._seen[_joined(self.owner, path)] = None
            if squeeze(path) == squeeze(self.field):
                self._found, self.field = _joined(self.owner, path), path
                return value
        return None


class OfFighter(Watched):
    def __init__(self, rules: AnyRules, name: str, field: str) -> None:
        super().__init__(name, field)
        self._rules = rules

    def _source(self, fight: AnyFight) -> Any:
        fighter = fight.fighters.get(self.owner)
        return fighter and (fighter, self._rules.fighter_view(fight, self.owner))

    def _value(self, source: Any) -> Any:
        return source and self._pick(as_json_values(source[0]) | as_json_values(source[1]))


class OfGrapple(Watched):
    """Where a pair has several grips, the value is one for each part that is held."""

    def __init__(self, grip: GripPath, field: str) -> None:
        super().__init__(str(grip), field)
        self._grip = grip
        self._is_state = squeeze(field) in ("", "state")
        self._ever_held = False
        if self._is_state:
            self._found = _joined(self.owner, squeeze(field))

    def path(self) -> str:
        if not (self._is_state or self._ever_held):
            others = f" {suggestion(_joined(self.owner, self.field), self._seen)}"
            raise BadInput(f"There was never a grip {self.owner}.{others if self._seen else ''}")
        return super().path()

    def _source(self, fight: AnyFight) -> Any:
        return fight.grapples

    def _value(self, source: Any) -> Any:
        values = {}
        for grapple in source:
            if self._grip.fits(grapple):
                self._ever_held = True
                values[grapple.at] = (
                    self._pick(as_json_values(grapple)) if self.field else grapple.state
                )
            else:
                self._seen[_joined(str(GripPath(*grapple.key)), self.field)] = None
        if not values:
            return FREE if self._is_state else None
        return values if len(values) > 1 else values.popitem()[1]


class _OfFight(Watched):
    def __init__(self, read: Callable[[AnyFight], Any], key: str, path: str) -> None:
        super().__init__("", path)
        self._read = read
        self._key = key

    def _source(self, fight: AnyFight) -> Any:
        return self._read(fight)

    def _value(self, source: Any) -> Any:
        return self._pick({self._key: as_json_values(source)})


def watch(history: History, path: str) -> Watched:
    path = path.strip()[:LONGEST_PATH]
    rules = history.rules
    everyone = FighterNames(history)
    owner, _, field = path.rpartition(".")
    for text, rest in ((path, ""), (owner, field)):
        with suppress(BadInput):
            return OfGrapple(everyone.grip(text), rest)
    for text in (path, path.removeprefix("fighters.")):
        for name, rest in everyone.leading(text, "."):
            if rest[1:]:
                return OfFighter(rules, name, rest[1:])
    if id := Vocabulary(rules.numbers, {}).find(path.removeprefix("house_rules.")):
        return _OfFight(lambda fight: fight.number(id), path, path)
    attributes = _attributes(history)
    if key := Vocabulary(attributes, {}).find(path.partition(".")[0]):
        return _OfFight(attrgetter(attributes[key]), key, path)
    if Vocabulary(rules.house_rules, {}).find(path):
        return _OfFight(attrgetter("house_rules"), "house_rules", f"house_rules.{path}")
    raise _unknown(history, everyone, path)


def _attributes(history: History) -> dict[str, str]:
    """The fight's own values, by their keys in the view."""
    stored = (*history.start.fight.__struct_fields__, "winner")
    return {key: key for key in stored} | {history.rules.clock: "time"}


def _unknown(history: History, everyone: FighterNames, path: str) -> BadInput:
    rules, owner = history.rules, path.rpartition(".")[0]
    for name, _ in everyone.leading(path, "."):
        example = rules.meters[0].left if rules.meters else "posture"
        return BadInput(f"Say which value of {name}, such as {name}.{example}.")
    if ">" in path:
        everyone.grip(owner if ">" in owner else path)  # Raises, with what is wrong in it.
    if owner:
        return everyone.unknown(owner)
    fighters = rules.view(history.latest.fight)["fighters"]
    fields = [f"{name}.{path}" for name, fighter in fighters.items() if path in fighter]
    offer = suggestion(path, fields or [*_attributes(history), *rules.house_rules, *rules.numbers])
    return BadInput(f"There is no value {path!r}. {offer}")


def _paths(fields: View) -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        yield key, value
        if isinstance(value, dict):
            yield from ((f"{key}.{path}", inner) for path, inner in _paths(value))


def _joined(*parts: str) -> str:
    return ".".join(part for part in parts if part)
