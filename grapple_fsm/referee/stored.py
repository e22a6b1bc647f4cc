"""An encounter in a store. Any number of threads and processes may submit moves to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from threading import RLock
from typing import NamedTuple

from grapple_fsm.engine.events import Entered
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, Conflict, DamagedLog, NotFound, Refused
from grapple_fsm.log.chain import Entries, Entry
from grapple_fsm.log.store import Append, Head, Store
from grapple_fsm.referee.events import Rewound
from grapple_fsm.referee.history import PROGRESS_EVERY, History, Progress
from grapple_fsm.referee.judge import Accepted, own_dice, recorded, resolution
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.referee.snapshots import INTERVAL, StoredSnapshots

# The private key under which a store keeps the secret of fair dice.
SECRET = "secret"
# Followed by a seat's name, the private key of the hash of its token.
SEAT = "seat:"

# Names in a move are read against the fight that it is judged in, which a race can change.
MoveReader = Callable[[AnyFight], Move]


def seats_of(head: Head) -> set[str]:
    """Those that have a token."""
    keys = (key for key, value in head.private.items() if value and key.startswith(SEAT))
    return {key.removeprefix(SEAT) for key in keys}


class StoredEntries(NamedTuple):
    """One life of an encounter's log."""

    store: Store
    encounter: str
    life: str

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        return self.store.read(self.encounter, self.life, start, stop)


def stored_entries(store: Store, encounter: str) -> StoredEntries:
    return StoredEntries(store, encounter, store.head(encounter).life)


class StoredHistory(History):
    """`head` and `latest` are as last seen: `refresh` catches up, and so does `submit`."""

    def __init__(self, store: Store, encounter: str) -> None:
        self.store = store
        self.head = store.head(encounter)
        self._encounter = encounter
        self._lock = RLock()
        super().__init__(StoredEntries(store, encounter, self.head.life))
        self.snapshots = StoredSnapshots(store, encounter, self.head.life, self.rules)

    @property
    def id(self) -> str:
        return self._encounter

    @property
    def latest(self) -> AnyMoment:
        with self._lock:
            known, head = self._latest, self.head
            if known is None or known.head != head.hash:
                known = self._latest = self._caught_up(known, head)
            return known

    def refresh(self) -> bool:
        """Look at the store again. Returns whether anything had changed."""
        with self._lock:
            head = self.store.head(self.id)
            if head.life != self.head.life:
                raise NotFound(f"The encounter {self.id} was deleted; another now has its id.")
            changed, self.head = head != self.head, head
            return changed

    def folded(self, moment: AnyMoment) -> None:
        """Take a moment that a reader of this log has reached, so that no move folds it again."""
        with self._lock:
            if moment.head == self.head.hash:
                self._latest = moment

    def submit(
        self,
        read: MoveReader,
        *,
        n: int | None = None,
        seat: str = GM,
        guard: Callable[[Head], None] | None = None,
    ) -> Accepted:
        """Judge a move and append it, as number `n` or else as whichever is next.

        If this seat's very move is already number `n`, that is returned. `guard` may raise to stop
        the move; no answer is given unless it passed the head that the answer rests on.
        """
        with self._lock:
            while True:
                if guard:
                    guard(self.head)
                if n is not None and n <= self.head.n:
                    if not self.refresh():
                        return self._already_there(read, n, seat)
                    continue
                try:
                    return self._append(read, n, seat)
                except (Conflict, Refused, BadInput, DamagedLog):
                    # Trusting the last head seen saves a round trip on every accepted move.
                    if not self.refresh():
                        raise

    def proposal(
        self, read: MoveReader, n: int, seat: str, guard: Callable[[Head], None]
    ) -> tuple[Append, Accepted] | None:
        """A fighter's move, judged without waiting for anything, for the caller to append.

        Only an append that lands makes it so, and `landed` must then be told. Whatever is raised
        rests on the last head seen, so `submit` gives the answer then, as it does after None.
        """
        if not self._lock.acquire(blocking=False):
            return None
        try:
            head, now = self.head, self._latest
        finally:
            self._lock.release()
        if now is None or now.head != head.hash:
            return None
        guard(head)
        move = read(now.fight)
        if move.by == GM:
            return None
        accepted = self._judged(head, now, lambda _: move, n, seat)
        return Append(self.id, accepted.entry, head), accepted

    def landed(self, after: Head, accepted: Accepted) -> None:
        entry = accepted.entry
        with self._lock:
            if self.head == after:
                self.head = Head(entry.n, entry.hash, after.life, after.stamp, after.private)
                self._latest = accepted.moment
        if entry.n % INTERVAL == 0:
            self.snapshots.keep(accepted.moment)

    def check_writable(self, now: AnyMoment) -> None:
        if self.opening.commitment and not self.head.private.get(SECRET) and not now.ledger.closed:
            raise Refused(
                "dice", "This copy is read-only: its fair dice are kept by another store."
            )

    def _append(self, read: MoveReader, n: int | None, seat: str) -> Accepted:
        head, now = self.head, self.latest
        accepted = self._judged(head, now, read, n, seat)
        if accepted.record.move.by == GM and self._vacate_seats(accepted.record, now):
            raise Conflict(head.n, head.hash)
        self.store.append(self.id, accepted.entry, head)
        self.landed(head, accepted)
        return accepted

    def _judged(
        self, head: Head, now: AnyMoment, read: MoveReader, n: int | None, seat: str
    ) -> Accepted:
        if n is not None and n != head.n + 1:
            raise Conflict(head.n, head.hash)
        move = read(now.fight)
        self.check_writable(now)
        secret = head.private.get(SECRET)
        dice = own_dice(self.opening.setup, now.ledger, now.n + 1, secret)
        return recorded(self, now, move, resolution(self, now, move, dice, secret), seat, None)

    def _vacate_seats(self, record: AnyRecord, now: AnyMoment) -> bool:
        """End the token of each name that may now be another's. Returns whether any is due.

        That is a name whose entrance this record makes or strikes. Ending a token changes the
        stamp, so the move is judged again, and is never stored while the token still works.
        """
        head = self.head
        taken = seats_of(head)
        events = list(record.events)
        for event in record.events:
            if taken and isinstance(event, Rewound):
                struck = self.walk(self.folded_to(event.to), now.n)
                events += [e for step in struck for e in step.record.events if type(e) is Entered]
        vacated = taken & {each.fighter.name for each in events if isinstance(each, Entered)}
        # A move that was judged against a stale head, or sent with a stale token, ends none.
        if vacated and self.store.head(self.id) == head:
            for name in vacated:
                self.store.private.set(self.id, head.life, SEAT + name, "")
        return bool(vacated)

    def _already_there(self, read: MoveReader, n: int, seat: str) -> Accepted:
        if n >= 1:
            before, step = self.step(n)
            if step.record.seat == seat and _is_same(step.record.move, read, before.fight):
                self.store.confirm(self.id)
                return Accepted(*step, repeated=True)
        raise Conflict(self.head.n, self.head.hash)

    def _caught_up(self, known: AnyMoment | None, head: Head) -> AnyMoment:
        if known is not None and 0 < head.n - known.n <= INTERVAL:
            try:
                if (moment := self._fold(known, head.n)).head == head.hash:
                    return moment
            except DamagedLog:
                pass  # After a failover, the store may have lost records that were seen here.
        return self.folded_to(head.n)


def _is_same(move: Move, read: MoveReader, fight: AnyFight) -> bool:
    try:
        return move == read(fight)
    except BadInput:
        return False  # It may name a fighter who had not entered by then.


def create(
    store: Store,
    encounter: str,
    source: History,
    entries: Iterable[Entry],
    private: Mapping[str, str],
) -> StoredHistory:
    """Store the entries of a log that `source` has folded, and its snapshots with them."""
    store.create(encounter, entries, private)
    stored = StoredHistory(store, encounter)
    for n in range(INTERVAL, stored.head.n + 1, INTERVAL):
        if (moment := source.snapshots.nearest(n)) and moment.n == n:
            stored.snapshots.keep(moment)
    return stored


def import_log(
    store: Store,
    entries: Entries,
    encounter: str | None = None,
    private: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> StoredHistory:
    """Copy a log into a store, if its whole chain holds. By default it keeps its first id."""
    source = History(entries)

    def checked() -> Iterator[Entry]:
        yield from entries.read(0, 1)
        for step in source.walk():
            if step.moment.n % INTERVAL == 0:
                source.snapshots.keep(step.moment)
            if progress and step.moment.n % PROGRESS_EVERY == 0:
                progress(step.moment.n)
            yield step.entry

    return create(store, encounter or source.id, source, checked(), private or {})
