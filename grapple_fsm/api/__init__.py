"""The Python API. Import these names from `grapple_fsm`."""

from grapple_fsm.api.awaitable import AsyncEncounter, AsyncReferee, AsyncSeat
from grapple_fsm.api.encounter import Encounter, open_archive
from grapple_fsm.api.referee import Played, Referee
from grapple_fsm.api.results import Judged
from grapple_fsm.api.seat import Seat
from grapple_fsm.review.ruling import Ruling

__all__ = [
    "AsyncEncounter",
    "AsyncReferee",
    "AsyncSeat",
    "Encounter",
    "Judged",
    "Played",
    "Referee",
    "Ruling",
    "Seat",
    "open_archive",
]
