"""A referee for tabletop grapples, with a log that anyone can replay and audit.

The names in `__all__`, here and in `client`, `server`, `engine` and `engine.testing`, are the
public API. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from grapple_fsm.errors import (
    AlreadyExists,
    BadInput,
    Conflict,
    DamagedLog,
    GrappleError,
    NewerFormat,
    NotAllowed,
    NotFound,
    Refused,
    StoreUnreachable,
)
from grapple_fsm.version import __version__

if TYPE_CHECKING:
    from grapple_fsm.api import (
        AsyncEncounter,
        AsyncReferee,
        AsyncSeat,
        Encounter,
        Judged,
        Played,
        Referee,
        Ruling,
        Seat,
        open_archive,
    )

__all__ = [
    "AlreadyExists",
    "AsyncEncounter",
    "AsyncReferee",
    "AsyncSeat",
    "BadInput",
    "Conflict",
    "DamagedLog",
    "Encounter",
    "GrappleError",
    "Judged",
    "NewerFormat",
    "NotAllowed",
    "NotFound",
    "Played",
    "Referee",
    "Refused",
    "Ruling",
    "Seat",
    "StoreUnreachable",
    "__version__",
    "open_archive",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        # Loaded on first use, because every command imports this package and few need all of it.
        if name in __all__:
            return getattr(import_module(f"{__name__}.api"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
