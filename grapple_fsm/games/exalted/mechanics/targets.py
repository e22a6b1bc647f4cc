"""Who a move is aimed at."""

from collections.abc import Callable

from grapple_fsm.engine import Move, Refused, distance
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight

NOBODY = "There is nobody to aim this at. Try `pass` or `other`."


def foes_first(fight: Fight, name: str) -> list[Fighter]:
    """The other living fighters, nearest first, with allies last."""
    mover = fight.fighters[name]

    def rank(other: Fighter) -> tuple[bool, int]:
        return other.side_key == mover.side_key, distance(mover.hex, other.hex)

    others = [each for each in fight.fighters.values() if each.name != name and not each.dead]
    return sorted(others, key=rank)


def only_fitting(
    fight: Fight, move: Move, fits: Callable[[Fighter], bool], if_none: str = NOBODY
) -> Fighter:
    """The one living fighter whom a move without a `target` can mean."""
    living = (each for each in fight.fighters.values() if not each.dead)
    fitting = (each.name for each in living if each.name != move.by and fits(each))
    return fight.fighters[move.only(fitting, "target", if_none)]


def require_living_other(move: Move, target: Fighter) -> None:
    if target.name == move.by:
        raise Refused("fighter", f"{move.by} cannot be their own target. Name someone else.")
    if target.dead:
        raise Refused("fighter", f"{target.name} is dead. Name someone else.")
