"""Who a move is aimed at."""

from collections.abc import Callable

from grapple_fsm.engine import Move, Refused
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight


def chosen(
    fight: Fight,
    move: Move,
    target: str | None,
    fits: Callable[[Fighter], bool] = lambda _: True,
    if_none: str = "There is nobody to aim this at. Try `pass` or `other`.",
) -> Fighter:
    """The fighter whom the move names, or else the only one who fits."""
    if target is None:
        living = (each for each in fight.fighters.values() if not each.dead)
        fitting = (each.name for each in living if each.name != move.by and fits(each))
        target = move.only(fitting, "target", if_none)
    return fight.named(target, move.rule)


def require_living_other(move: Move, target: Fighter) -> None:
    if target.name == move.by:
        raise Refused("fighter", f"{move.by} cannot be their own target. Name someone else.")
    if target.dead:
        raise Refused("fighter", f"{target.name} is dead. Name someone else.")
