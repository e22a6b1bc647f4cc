"""One player's place in an encounter."""

from collections.abc import Callable
from typing import Any
from unicodedata import normalize

from grapple_fsm.api.results import Judged
from grapple_fsm.engine.fields import GM, SPECTATOR
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, NotAllowed, Refused, WrongSeat, suggestion
from grapple_fsm.files.mistakes import shown
from grapple_fsm.files.said_move import said_fields, said_number, words_of
from grapple_fsm.files.seats import seat_move
from grapple_fsm.files.typed_move import with_roll_options
from grapple_fsm.referee.live import LiveHistory


class Seat:
    """From `Encounter.seat`. It raises `NotAllowed` for a move that the server would not take."""

    def __init__(self, name: str, history: Callable[[], LiveHistory]) -> None:
        self.name = name
        self._history = history

    def move(self, /, do: str, *, n: int | None = None, **fields: Any) -> Judged:
        """As `Encounter.move`. Only the game master has a use for `by`."""
        return self._send(self._history(), lambda _: {"do": do, **fields}, n)

    def say(self, text: str, *, n: int | None = None) -> Judged:
        """A move as `grapple move` takes it, such as `grapple Bo --at neck`, from anyone's text."""
        history, words = self._history(), words_of(text)
        n = said_number(words, n)
        try:
            return self._send(history, lambda fight: said_fields(history.rules, fight, words), n)
        except Refused as refused:
            raise with_roll_options(refused) from None

    def _send(
        self, history: LiveHistory, fields: Callable[[AnyFight], dict[str, Any]], n: int | None
    ) -> Judged:
        seat = self._declared(history)

        def read(fight: AnyFight) -> Move:
            if seat not in (seats := _seats(fight)):
                raise WrongSeat(f"There is no seat {shown(seat)}. {suggestion(seat, seats)}")
            return seat_move(history.rules, seat, fields(fight), fight)

        if seat == SPECTATOR:
            raise NotAllowed("The spectator can only read.")
        try:
            return Judged(history, history.submit(read, n=checked_number(n), seat=seat))
        except WrongSeat as wrong:
            raise NotAllowed(str(wrong)) from None

    def _declared(self, history: LiveHistory) -> str:
        """The name as the log spells it. Its fighter may have entered since the last look."""
        name = normalize("NFC", str(self.name))
        if name not in (GM, *history.latest.fight.fighters):
            history.refresh()
        # Only case is let pass. Fighters may differ by no more than an invisible character.
        seats = _seats(history.latest.fight)
        return next((each for each in seats if each.casefold() == name.casefold()), name)

    def __repr__(self) -> str:
        return f"<Seat {self.name}>"


def _seats(fight: AnyFight) -> list[str]:
    return [*fight.fighters, GM, SPECTATOR]


def checked_number(n: int | None) -> int | None:
    if n is not None and type(n) is not int:
        raise BadInput(f"A move's number is a whole number, not {n!r:.100}.")
    return n
