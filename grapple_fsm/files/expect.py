"""What a fight file expects after a move, and whether that came true.

Expected values stay as they were typed. Each is read in the light of the value that it is
compared with, so a wrong one is unmet and never a mistake in the file.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from grapple_fsm.engine.events import Event, Rolled
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight, Grapple
from grapple_fsm.errors import Refused
from grapple_fsm.files.coerce import scalars
from grapple_fsm.files.coerce.words import Vocabulary, name_key, squeeze
from grapple_fsm.files.mistakes import Wrong, escaped


class GripPath(NamedTuple):
    """One grip, or with no `at` every grip of this holder on this fighter."""

    holder: str
    held: str
    at: str | None

    def __str__(self) -> str:
        return f"{self.holder}>{self.held}{f'@{self.at}' if self.at else ''}"

    def fits(self, grapple: Grapple) -> bool:
        return self in (grapple.key, (grapple.holder, grapple.held, None))


class Expect(Struct, frozen=True):
    # The rule that is expected to refuse the move.
    refused: str | None = None
    targets: dict[str, Any] = {}
    grapples: dict[GripPath, Any] = {}
    fighters: dict[str, dict[str, Any]] = {}
    # Whose turn it is, what is owed and the time, by their keys in the state.
    state: dict[str, Any] = {}


def unmet(
    expect: Expect,
    rules: AnyRules,
    fight_after: AnyFight,
    events: Sequence[Event],
    refusal: Refused | None,
) -> list[str]:
    """A sentence for each expectation that did not come true."""
    lines = [
        *_refusal(expect.refused, refusal),
        *_targets(expect, rules, events),
        *_grapples(expect, rules, fight_after),
        *_state(expect, rules, fight_after),
    ]
    return list(map(escaped, lines))


def _refusal(rule: str | None, refusal: Refused | None) -> Iterator[str]:
    if refusal is None:
        if rule is not None:
            yield f"Expected a refusal under {rule}, but the move was accepted."
    elif rule is None:
        yield f"Expected the move to be accepted, but it was refused under {refusal.rule}."
    elif not f"{squeeze(refusal.rule)}.".startswith(f"{squeeze(rule)}."):
        yield f"Expected a refusal under {rule}, but it was under {refusal.rule}."


def _targets(expect: Expect, rules: AnyRules, events: Sequence[Event]) -> Iterator[str]:
    rolled = {str(event.name): event.target for event in events if isinstance(event, Rolled)}
    for name, target in expect.targets.items():
        if name not in rolled:
            yield f"Expected {name} to have target {_said(target)}, but it was not rolled."
        elif not _same(rules, target, rolled[name]):
            yield _differs(f"the target of {name}", target, rolled[name])


def _grapples(expect: Expect, rules: AnyRules, fight: AnyFight) -> Iterator[str]:
    for grip, state in expect.grapples.items():
        states = [each.state for each in fight.grapples if grip.fits(each)] or ["free"]
        if not any(_same(rules, state, each) for each in states):
            yield _differs(str(grip), state, " and ".join(states))


def _state(expect: Expect, rules: AnyRules, fight: AnyFight) -> Iterator[str]:
    if not (expect.state or expect.fighters):
        return
    view = rules.view(fight)
    for key, value in expect.state.items():
        is_name = key in ("turn", "winner")
        if not (_same_name(value, view[key]) if is_name else _same(rules, value, view[key])):
            yield _differs(key, value, view[key])
    for name, values in expect.fighters.items():
        if name not in view["fighters"]:
            yield f"Expected {name} to be in the fight."
            continue
        for key, value in values.items():
            if not _same(rules, value, actual := view["fighters"][name].get(key)):
                yield _differs(f"{name}.{key}", value, actual)


def _same_name(typed: Any, actual: str | None) -> bool:
    if actual is None or typed is None:
        return actual is typed
    return name_key(str(typed)) == name_key(actual)


def _same(rules: AnyRules, typed: Any, actual: Any) -> bool:
    if typed is None:
        return actual in (None, [], {})
    with suppress(Wrong):
        if isinstance(actual, bool):
            return scalars.truth(typed) is actual
        if isinstance(actual, int | float):
            return scalars.number(typed) == actual
        if isinstance(actual, str):
            return _same_word(rules, scalars.written(typed), actual)
        if isinstance(actual, list | tuple):
            return _same_list(rules, typed, actual)
        if isinstance(actual, Mapping) and isinstance(typed, Mapping):
            return _same_mapping(rules, typed, actual)
    return False


def _same_word(rules: AnyRules, typed: str, actual: str) -> bool:
    if typed == actual or squeeze(typed) == squeeze(actual):
        return True
    # A word may have a qualifier, as in `crippled:right_arm`.
    typed_parts, parts = typed.split(":"), actual.split(":")
    return len(typed_parts) == len(parts) and all(
        Vocabulary([part], rules.synonyms).find(each)
        for each, part in zip(typed_parts, parts, strict=True)
    )


def _same_list(rules: AnyRules, typed: Any, actual: Sequence[Any]) -> bool:
    words = all(isinstance(each, str) for each in actual)
    if not isinstance(typed, list):
        typed = scalars.words_in(typed) if words else scalars.numbers_in(typed)
    if len(typed) != len(actual):
        return False
    if words:
        return all(any(_same(rules, each, word) for each in typed) for word in actual)
    return all(_same(rules, *pair) for pair in zip(typed, actual, strict=True))


def _same_mapping(rules: AnyRules, typed: Mapping[str, Any], actual: Mapping[str, Any]) -> bool:
    """A key that holds nothing may be left out, so a file outlives a field being added."""
    keys = Vocabulary(actual, rules.synonyms)
    found = {keys.find(key): value for key, value in typed.items()}
    return found.keys() <= actual.keys() and all(
        _same(rules, found[key], value) if key in found else not value
        for key, value in actual.items()
    )


def _differs(what: str, typed: Any, actual: Any) -> str:
    return f"Expected {what} to be {_said(typed)}, but it is {_said(actual)}."


def _said(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_said, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {_said(each)}' for key, each in value.items())}}}"
    return value if isinstance(value, str) and value else json.dumps(value)
