"""What a fighter may do now, with odds, and why each other move is refused."""

from typing import Any

from msgspec import Struct

from grapple_fsm.errors import NeededRoll
from grapple_fsm.review.odds import Odds
from grapple_fsm.rules.protocol import AnyRules
from grapple_fsm.rules.state import AnyFight


class LegalMove(Struct, frozen=True):
    """`move` is ready to send, and `needs` lists the rolls that it starts with.

    `odds` is None for a move that no dice decide, or whose pools are too large to count.
    """

    move: dict[str, Any]
    text: str
    odds: Odds | None
    needs: tuple[NeededRoll, ...]


class RefusedMove(Struct, frozen=True):
    move: dict[str, Any]
    text: str
    rule: str
    message: str


class LegalMoves(Struct, frozen=True):
    """The moves of `fighter`, who by default is the one whose `turn` it is."""

    turn: str | None
    owed: str | None
    fighter: str | None
    legal: list[LegalMove]
    refused: list[RefusedMove]


def legal(rules: AnyRules, fight: AnyFight, fighter: str | None = None) -> LegalMoves:
    raise NotImplementedError
