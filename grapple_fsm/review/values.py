"""What differs between two states, by the paths that users type: `Bors.hp`, `Anna>Bors@neck`."""

from collections.abc import Iterator, Set
from typing import Any

from msgspec import Struct

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.files.expect import GripPath
from grapple_fsm.review.wording import before_and_after

FREE = "free"
_PRESENT, _ABSENT = "in the fight", "not in the fight"

View = dict[str, Any]


class Change(Struct, frozen=True):
    """A value that is not there is None. A grapple's own path holds its state."""

    path: str
    before: Any
    after: Any

    def __str__(self) -> str:
        return f"{self.path}: {' → '.join(before_and_after(self.before, self.after))}"


def grapple_states(before: View, after: View) -> Iterator[tuple[str, str, str]]:
    """The path of every grip that either view has, with its state in each."""
    old, new = _grips(before), _grips(after)
    for path in old | new:
        was, now = (side[path]["state"] if path in side else FREE for side in (old, new))
        yield path, was, now


def changes(rules: AnyRules, before: AnyFight, after: AnyFight) -> list[Change]:
    """Grapples come first, then fighters, then the rest."""
    if before == after:
        return []
    # The view has the time twice: once under the name that the game gives it.
    return between(rules.view(before), rules.view(after), {"time"} - {rules.clock})


def between(old: View, new: View, ignoring: Set[str] = frozenset()) -> list[Change]:
    """The same for two states as plain data, less the keys that it is `ignoring`."""
    apart = {"grapples", "fighters", *ignoring}
    rest = [each for key in new if key not in apart for each in _nested(key, old[key], new[key])]
    return [*_grapples(old, new), *_fighters(old["fighters"], new["fighters"]), *rest]


def _grapples(before: View, after: View) -> Iterator[Change]:
    old, new = _grips(before), _grips(after)
    for path, was, now in grapple_states(before, after):
        if was != now:
            yield Change(path, was, now)
        if path in old and path in new:
            yield from _nested(path, old[path], new[path] | {"state": was})


def _grips(view: View) -> dict[str, View]:
    return {
        str(GripPath(each["holder"], each["held"], each["at"])): each for each in view["grapples"]
    }


def _fighters(old: dict[str, View], new: dict[str, View]) -> Iterator[Change]:
    for name in old | new:
        if name in old and name in new:
            yield from _nested(name, old[name], new[name])
        else:
            yield Change(name, *(_PRESENT if name in side else _ABSENT for side in (old, new)))


def _nested(path: str, old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _nested(f"{path}.{key}", old.get(key), new.get(key))
    else:
        yield Change(path, old, new)
