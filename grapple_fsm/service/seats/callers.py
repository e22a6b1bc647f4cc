"""Who sent a request."""

from typing import NamedTuple

from grapple_fsm.log.store import Head
from grapple_fsm.service.seats.tokens import seat_of


class Caller(NamedTuple):
    """`seat` is the word of a host's `authenticate`, and then no seat's token counts."""

    # Empty if there was no token.
    token_hash: str = ""
    seat: str | None = None

    def seat_at(self, head: Head) -> str | None:
        return self.seat or seat_of(head, self.token_hash)
