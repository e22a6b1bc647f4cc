"""What every store promises. One contract suite holds each to it.

Every method raises `StoreUnreachable` when the store does not answer, `BadInput` for an id that
is not valid, and `NotFound` for one that is not there, unless it says otherwise. A store may be
shared by threads, and its encounters by processes.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol

from grapple_fsm.errors import AlreadyExists, BadInput, NotFound, StoreUnreachable
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.consumers import Consumers

MAX_REFUSALS = 100
# Entries are read and staged this many at a time.
PAGE = 500
# How long a store may keep silent before it counts as unreachable.
PATIENCE_SECONDS = 2.0

WaitFor = Literal["disk", "replicas"]
Labels = Mapping[str, str]
NO_LABELS: Labels = MappingProxyType({})
Wake = Callable[[str, int], None]


class StoreUnfit(StoreUnreachable):
    """The store answered, but will not serve this URL or these options until one is changed."""


class Head(NamedTuple):
    """Where an encounter's log ends, read together with what the store keeps beside it."""

    # -1 and "" if someone has removed every entry.
    n: int
    hash: str
    # Random, and new each time the id is created. "" if Redis has the log, but not its `meta`.
    life: str
    # Random, and new each time the id is created or `private` changes.
    stamp: str
    # Secrets and token hashes. Never part of a record or an export.
    private: Mapping[str, str]


class Append(NamedTuple):
    encounter: str
    entry: Entry
    after: Head


class Behind(NamedTuple):
    """A reader that knows a log up to `after`, and has heard that it goes on to number `to`."""

    encounter: str
    after: Head
    to: int


class Log(Protocol):
    """Each encounter's records, which are only ever added to."""

    def create(
        self,
        encounter: str,
        entries: Iterable[Entry],
        private: Mapping[str, str],
        labels: Labels = NO_LABELS,
    ) -> Head:
        """Store a new log whole, or nothing if `entries` raises. Raises `AlreadyExists`."""

    def head(self, encounter: str) -> Head: ...

    def append(self, encounter: str, entry: Entry, after: Head) -> None:
        """Add one entry, if the log's number, hash and stamp are still those of `after`.

        Raises `Conflict` otherwise, and writes nothing. Repeating an append that has landed, with
        the same number and hash, succeeds.
        """

    def lane(self, encounter: str) -> Hashable:
        """The same for encounters that were last seen on the same server. It asks nothing."""

    def append_each(self, appends: Sequence[Append]) -> list[bool]:
        """Try a lane's appends at about the price of one. Says which are known to have landed.

        Each is compared, and made as durable, as by `append`, which can tell why one did not land.
        """

    def confirm(self, encounter: str, n: int, hash: str) -> None:
        """Before acknowledging a retry, wait until its record is as durable as an append."""

    def read(
        self, encounter: str, life: str, start: int = 0, stop: int | None = None
    ) -> Iterator[Entry]:
        """Entries from `start` to before `stop`, in pages. `NotFound` once that life has ended."""

    def ids(self, labels: Labels = NO_LABELS) -> list[str]:
        """Every encounter that was created with all these labels, sorted."""

    def delete(self, encounter: str, life: str | None = None, last: str | None = None) -> None:
        """Remove the log and all that is kept beside it. Does nothing once `life` has ended.

        Raises `Conflict` if the hash of its last record is not `last`.
        """


class Appender(Protocol):
    """Appends, and reads what others append, from one event loop with no thread between."""

    async def append_each(self, appends: Sequence[Append]) -> list[bool]:
        """As `Log.append_each`. Calls may overlap."""

    async def read_each(self, readers: Sequence[Behind]) -> list[list[Entry]]:
        """What a lane's readers lack. None is given to one whose stamp is not known to stand."""

    async def close(self) -> None: ...


class SnapshotStore(Protocol):
    """Disposable bytes that stand for a log up to some record."""

    def save(self, encounter: str, life: str, n: int, data: bytes) -> None:
        """Does nothing once that life has ended."""

    def nearest(self, encounter: str, at_most: int) -> tuple[int, bytes] | None:
        """The latest that is not past this record, with its number."""


class PrivateStore(Protocol):
    """What is kept beside a log and is never exported. `Head.private` reads what `set` writes."""

    def set(self, encounter: str, life: str, key: str, value: str) -> None: ...

    def note_refusal(self, encounter: str, life: str, data: bytes) -> None:
        """Add to the latest `MAX_REFUSALS`. Does nothing once that life has ended."""

    def refusals(self, encounter: str) -> list[bytes]:
        """Newest first."""


class Store(Log, Protocol):
    snapshots: SnapshotStore
    private: PrivateStore
    consumers: Consumers

    def watching(self, wake: Wake, own: bool = False) -> AbstractContextManager[None]:
        """While open, call `wake(encounter, n)` from another thread after another store object
        stores up to record `n`, or with -1 after it deletes or changes `private`. With `own`, this
        object's records count too.

        Wake-ups are hints. They can be lost or repeated, so a watcher also polls now and then.
        """

    def appender(self) -> Appender | None:
        """A new one, unless this store can append only by blocking. It connects when first used."""
        return None

    def url_for_others(self) -> str | None:
        """A surer URL for another process than the one given, if any. It asks nothing.

        That of a cluster lists every node that is known, since the first may be gone.
        """
        return None

    def ping(self) -> None: ...

    def warnings(self) -> list[str]:
        """The ways in which this store's settings could lose an acknowledged move."""

    def close(self) -> None: ...


def not_found(encounter: str) -> NotFound:
    return NotFound(f"There is no encounter {encounter} in the store.")


def lost_meta(encounter: str) -> str:
    return (
        f"Redis has the log of {encounter}, but has lost the meta key beside it, with its tokens "
        "and any secret of fair dice. An allkeys eviction policy does that, so set "
        "maxmemory-policy noeviction."
    )


def already_exists(encounter: str) -> AlreadyExists:
    return AlreadyExists(
        f"The store already has an encounter {encounter}. Choose another id, or delete that one."
    )


def storable(n: int | None) -> int:
    """The nearest number that every store can compare with. None stands for no limit."""
    largest = 2**63 - 1
    return largest if n is None else max(-1, min(n, largest))


def pages(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """A new log, in at least one page."""
    remaining = iter(entries)
    if not (page := list(islice(remaining, PAGE))):
        raise BadInput("An encounter needs at least its opening record, and this has none.")
    while page:
        yield page
        page = list(islice(remaining, PAGE))
