"""The two shapes of record. A rule set supplies the types of their setup, moves and events."""

from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from grapple_fsm.errors import DamagedLog, NewerFormat, Refused
from grapple_fsm.log.chain import Entry, digest

SetupT = TypeVar("SetupT")
MoveT = TypeVar("MoveT")
EventT = TypeVar("EventT")
R = TypeVar("R")


class Parent(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a fork came from. Its records up to number `inherits` keep the parent's dice."""

    encounter: str
    head: str
    inherits: int


class Opening(Struct, Generic[SetupT, EventT], frozen=True, forbid_unknown_fields=True):
    """Record 0. `commitment` is the SHA-256 of a fair encounter's secret."""

    n: int
    format: int
    encounter: str
    rules: str
    revision: int
    time: datetime
    commitment: str | None
    parent: Parent | None
    setup: SetupT
    events: list[EventT]


class Record(Struct, Generic[MoveT, EventT], frozen=True, forbid_unknown_fields=True, gc=False):
    """Record N is move N. `prev` is the hash of the record before; `line` is in the fight file."""

    n: int
    format: int
    prev: str
    revision: int
    time: datetime
    seat: str
    line: int | None
    move: MoveT
    events: list[EventT]


class Header(Struct):
    """What every format keeps in the same place, so that a reader knows how to go on."""

    format: int
    rules: str = ""


_encode = msgspec.json.Encoder().encode


def sealed(
    record: Opening[SetupT, EventT] | Record[MoveT, EventT], decoder: msgspec.json.Decoder[Any]
) -> Entry:
    """Refuses a record that `decoder` could not read back, since that would end the log."""
    try:
        decoder.decode(data := _encode(record))
    except (msgspec.MsgspecError, TypeError) as error:
        fault = f"The rules made a record that could not be read back ({error})"
        raise Refused("record", f"{fault}, so nothing was stored.") from None
    return Entry(record.n, digest(data), data)


def header_of(entry: Entry) -> Header:
    return _decoded(entry, msgspec.json.Decoder(Header))


def check_format(n: int, format: int, newest: int) -> None:
    if format > newest:
        raise NewerFormat(
            f"Record {n} is in log format version {format}, and the rules installed here read "
            f"up to version {newest}. Upgrade grapple-fsm, or the game's package, to open it."
        )
    if format < 1:
        raise DamagedLog(n, f"there is no log format {format}")


def unsealed(entry: Entry, n: int, decoder: msgspec.json.Decoder[R], newest: int) -> R:
    """Decode what should be record `n`, if its bytes still have their hash."""
    if entry.n != n:
        raise DamagedLog(n, f"it is missing, and record {entry.n} comes next")
    if digest(entry.data) != entry.hash:
        raise DamagedLog(n, "its bytes do not have the hash that is stored beside them")
    try:
        return _decoded(entry, decoder)
    except DamagedLog:
        check_format(n, header_of(entry).format, newest)
        raise


def _decoded(entry: Entry, decoder: msgspec.json.Decoder[R]) -> R:
    try:
        return decoder.decode(entry.data)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedLog(entry.n, f"it cannot be read ({error})") from None
