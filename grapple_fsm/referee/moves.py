"""Moves on the log itself, which every rule set has."""

from typing import Annotated

from msgspec import Meta

from grapple_fsm.engine.fields import RollLabel, Text, hint
from grapple_fsm.engine.game_master import Correction, GmMove
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.trial import Verdict

MoveNumber = Annotated[int, Meta(ge=0, le=2**53)]


class Rewind(Correction, frozen=True, kw_only=True, tag="rewind"):
    """Strike every move after this one, and go on from the state that it left."""

    to: Annotated[MoveNumber, hint("The last move to keep.")]


class Overrule(Correction, frozen=True, kw_only=True, tag="overrule"):
    """Strike a move and all after it, and resolve it again with its dice and a named verdict."""

    move: Annotated[MoveNumber, hint("The move to overrule.")]
    verdict: Annotated[Verdict, hint("What the roll counts as.")]
    roll: Annotated[RollLabel | None, hint("Whose roll. By default, the move's main one.")] = None


class PlayAgain(Correction, frozen=True, kw_only=True, tag="play_again"):
    """Play a struck move again, with its dice."""

    move: Annotated[MoveNumber, hint("The struck move.")]


class Salt(Move, frozen=True, kw_only=True, tag="salt"):
    """Mix text of your own into fair dice: once for each seat, before the first roll."""

    rule = "dice"
    by_gm = True
    salt: Annotated[Text, hint("Any text that the server could not have guessed.")]


class Close(GmMove, frozen=True, kw_only=True, tag="close"):
    """End the encounter for good, and reveal the secret of its fair dice."""


LOG_MOVES = (Rewind, Overrule, PlayAgain, Salt, Close)
