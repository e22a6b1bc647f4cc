"""Filling in the `target` and `at` that a move leaves out, when only one choice fits."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.table import named, only
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps.body import ARMS, spoken
from grapple_fsm.games.gurps.grips import grips_by, grips_on
from grapple_fsm.games.gurps.moves import Aimed, ArmLock, Attack, BreakFree, OnGrip, Takedown, Untie
from grapple_fsm.games.gurps.state import Fight

Check = Callable[[Fight, Any], Iterator[Objection]]
_FITS, _WAIVABLE, _IMPOSSIBLE = range(3)
_NEED_A_TARGET = (Attack, OnGrip, BreakFree, Untie)


def completed(fight: Fight, move: Move, check: Check) -> Move:
    """The move with its blanks filled. If no choice is legal, `check` will refuse this one."""
    if not isinstance(move, _NEED_A_TARGET):
        return move
    if move.target is not None:
        named(fight, move.target, move.rule)
    choices = _choices(fight, move)
    if not choices:
        raise Refused(move.rule, _nobody_fits(move))
    chosen: Move = choices[0] if len(choices) == 1 else _best(fight, move, choices, check)
    return chosen


def _best(fight: Fight, move: Aimed, choices: list[Any], check: Check) -> Any:
    ranks = [_rank(fight, choice, check) for choice in choices]
    best = min(ranks)
    fitting = [choice for choice, rank in zip(choices, ranks, strict=True) if rank == best]
    if best == _FITS or (best == _WAIVABLE and move.allow):
        only((choice.foe for choice in fitting), "target", move.rule, "")
        if isinstance(move, OnGrip | ArmLock) and not isinstance(move, Takedown):
            only((choice.at for choice in fitting), "at", move.rule, "")
    return fitting[0]


def _choices(fight: Fight, move: Aimed) -> list[Any]:
    name, target = move.by, move.target
    if isinstance(move, OnGrip):
        return [
            replace(move, target=grip.held, at=grip.at)
            for grip in grips_by(fight, name, target)
            if move.at in (None, grip.at)
        ]
    foes = list(dict.fromkeys(_foes(fight, move)))
    if target is not None:
        foes = [target] if target in foes else []
    if isinstance(move, ArmLock) and move.at is None:
        return [
            replace(move, target=foe, at=arm) for foe in foes for arm in _arms(fight, name, foe)
        ]
    return [replace(move, target=foe) for foe in foes]


def _foes(fight: Fight, move: Aimed) -> list[str]:
    """Whom a move could be meant for. A corpse is attacked only by name, or as the last foe."""
    if isinstance(move, BreakFree):
        return [grip.holder for grip in grips_on(fight, move.by)]
    if isinstance(move, Untie):
        return [bond.held for bond in fight.grapples if bond.state == "bound"]
    if move.target is not None:
        return [] if move.target == move.by else [move.target]
    others = [name for name in fight.fighters if name != move.by]
    return [name for name in others if not fight.fighters[name].dead] or others


def _nobody_fits(move: Aimed) -> str:
    name, target = move.by, move.target
    nobody_is = f"{target} is not" if target else "Nobody is"
    if isinstance(move, OnGrip):
        part = (target or "anyone") + (f"'s {spoken(move.at)}" if move.at else "")
        return f"{name} has no grip on {part}. That takes a `grapple` first."
    if isinstance(move, BreakFree):
        return f"{nobody_is} holding {name}. Choose another move."
    if isinstance(move, Untie):
        return f"{nobody_is} bound. A grip ends with `release` or `break_free`."
    return f"{name} needs someone else to attack. Name them with `target`."


def _arms(fight: Fight, holder: str, foe: str) -> list[str]:
    return [grip.at for grip in grips_by(fight, holder, foe) if grip.at in ARMS] or ["right_arm"]


def _rank(fight: Fight, move: Aimed, check: Check) -> int:
    try:
        return _WAIVABLE if list(check(fight, move)) else _FITS
    except Refused:
        return _IMPOSSIBLE
