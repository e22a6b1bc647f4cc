"""A move judged outside any log, as a person reads it."""

from collections.abc import Sequence

from msgspec import Struct

from grapple_fsm.engine.events import Event
from grapple_fsm.engine.moves import Move
from grapple_fsm.errors import NeededRoll, Refused
from grapple_fsm.review.ruling import Line, RollShown, declaration, narrated


class Account(Struct, frozen=True):
    """What was tried and how it came out. `rolls` and `lines` are those of a `Ruling`."""

    text: str
    rolls: list[RollShown]
    lines: list[Line]


class Refusal(Struct, frozen=True):
    """Why a move cannot be made. `needs` lists the rolls that it lacks, if that is the reason."""

    rule: str
    message: str
    needs: tuple[NeededRoll, ...] = ()

    @classmethod
    def of(cls, refused: Refused) -> "Refusal":
        return cls(refused.rule, refused.message, refused.needs)

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})"


def account(move: Move, events: Sequence[Event]) -> Account:
    return Account(declared_text(move, events), *narrated(events))


def declared_text(move: Move, events: Sequence[Event]) -> str:
    declared = declaration(events)
    return declared.text if declared else f"{move.by}: {move.do}"
