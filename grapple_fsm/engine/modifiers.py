"""The table's own changes to rolls: the game master's on one move, and a fighter's for good."""

from collections.abc import Container, Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from grapple_fsm.engine.fields import Data, Name, RollLabel, Text, hint

MAX_STANDING_MODIFIERS = 50

Amount = Annotated[int, Meta(ge=-100, le=100)]
External = Annotated[bool, hint("In a pool, change the successes and not the dice.")]


class Modifier(Data, frozen=True):
    """The game master's own change to one roll."""

    roll: RollLabel
    value: Amount
    reason: Text = "game master"
    external: External = False
    carry: Annotated[bool, hint("Keep it for the move that settles this attack.")] = False


class StandingModifier(Data, frozen=True):
    """A change to each of one fighter's rolls of one purpose."""

    roll: Annotated[Name, hint("The purpose, such as `attack`.", names="purpose")]
    value: Amount
    reason: Name = "standing modifier"
    move: Annotated[
        tuple[Name, ...],
        Meta(max_length=50),
        hint("The only moves that it counts in, whoever makes them.", names="move"),
    ] = ()
    external: External = False
    as_mover: Annotated[bool, hint("Count it only in moves that the fighter makes.")] = False


def within_moves(
    modifiers: Iterable[StandingModifier], moves: Container[str]
) -> tuple[StandingModifier, ...]:
    """Naming only these moves. One that is left naming none goes, or it would count in all."""
    named = ((each, tuple(move for move in each.move if move in moves)) for each in modifiers)
    return tuple(replace(each, move=kept) for each, kept in named if kept or not each.move)


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=20)]
StandingModifiers = Annotated[tuple[StandingModifier, ...], Meta(max_length=MAX_STANDING_MODIFIERS)]
