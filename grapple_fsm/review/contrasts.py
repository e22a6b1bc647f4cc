"""Where two states of one fight part.

Only stored fields count: not the house rules, nor what users see worked out from the fields, which
would follow a supposed value around without any move having gone differently.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from grapple_fsm.review.values import worded
from grapple_fsm.rules.state import AnyFight, Grapple

_COMPARED_APART = ("house_rules", "fighters", "grapples")


class Contrast(Struct, frozen=True):
    """One value of the state, as it was and as it would be.

    `path` is like `turn`, `Bors.hp_lost` or, for a grapple's state, `Anna>Bors@neck`.
    """

    path: str
    was: Any
    now: Any

    @property
    def numeric(self) -> bool:
        """Whether it is a matter of degree. A number that is not there counts as one."""
        return all(each is None or type(each) in (int, float) for each in (self.was, self.now))

    def __str__(self) -> str:
        return f"{self.path}: {spelled(self.now)} instead of {spelled(self.was)}"


def contrasts(was: AnyFight, now: AnyFight) -> list[Contrast]:
    found: list[Contrast] = []
    if was.grapples != now.grapples:
        found += _between_grapples(was, now)
    if was.fighters != now.fighters:
        for name in was.fighters | now.fighters:
            found += _between(name, was.fighters.get(name), now.fighters.get(name))
    for field in was.__struct_fields__:
        if field not in _COMPARED_APART:
            found += _between(field, getattr(was, field), getattr(now, field))
    return found


def spelled(value: Any) -> str:
    """A value of a state or a move, in a few words."""
    return "set" if value and isinstance(value, dict) else worded(value)


def _between_grapples(was: AnyFight, now: AnyFight) -> Iterator[Contrast]:
    ours, theirs = grips_of(was), grips_of(now)
    for path in ours | theirs:
        one, other = ours.get(path), theirs.get(path)
        yield from _between(path, one.state if one else "free", other.state if other else "free")
        if one and other:
            yield from (each for each in _between(path, one, other) if each.path != f"{path}.state")


def grips_of(fight: AnyFight) -> dict[str, Grapple]:
    return {f"{each.holder}>{each.held}@{each.at}": each for each in fight.grapples}


def _between(path: str, was: Any, now: Any) -> Iterator[Contrast]:
    if was == now:
        return
    if isinstance(was, Struct) and type(was) is type(now):
        for field, shown in zip(was.__struct_fields__, was.__struct_encode_fields__, strict=True):
            if (ours := getattr(was, field)) != (theirs := getattr(now, field)):
                yield from _between(f"{path}.{shown}", ours, theirs)
    elif isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            yield from _between(f"{path}.{key}", was.get(key), now.get(key))
    else:
        yield Contrast(path, msgspec.to_builtins(was), msgspec.to_builtins(now))
