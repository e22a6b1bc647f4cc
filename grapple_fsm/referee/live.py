"""An encounter in a store. Any number of threads and processes may submit moves to it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import RLock
from typing import NamedTuple

from msgspec import Struct

from grapple_fsm.engine.events import Entered
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import (
    BadInput,
    Conflict,
    DamagedLog,
    GrappleError,
    NeededRoll,
    NotFound,
    Refused,
)
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.store import Head, Store, lost_meta
from grapple_fsm.referee.corrections import looked_up
from grapple_fsm.referee.events import Rewound
from grapple_fsm.referee.history import History, Step
from grapple_fsm.referee.judge import Accepted, Judge, resolution
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.referee.snapshots import INTERVAL, SnapshotsInStore
from grapple_fsm.referee.submission import Guard, MoveReader, Submission

# The private key under which a store keeps the secret of fair dice.
SECRET = "secret"
# Followed by a seat's name, the private key of the hash of its token.
SEAT = "seat:"


def seats_of(head: Head) -> set[str]:
    """Those that have a token."""
    keys = (key for key, value in head.private.items() if value and key.startswith(SEAT))
    return {key.removeprefix(SEAT) for key in keys}


class EntriesInStore(NamedTuple):
    """One life of an encounter's log."""

    store: Store
    encounter: str
    life: str

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        return self.store.read(self.encounter, self.life, start, stop)


def entries_in(store: Store, encounter: str) -> EntriesInStore:
    return EntriesInStore(store, encounter, store.head(encounter).life)


class DryRun(Struct, frozen=True):
    """The move would be accepted after record `n`. `needs` are the first rolls that it lacks."""

    n: int
    head: str
    needs: tuple[NeededRoll, ...]


class LiveHistory(History):
    """`head` and `latest` are as last seen: `refresh` catches up, and so does `submit`."""

    def __init__(self, store: Store, encounter: str) -> None:
        self.store = store
        self.head = store.head(encounter)
        self._encounter = encounter
        self._lock = RLock()
        super().__init__(EntriesInStore(store, encounter, self.head.life))
        self.snapshots = SnapshotsInStore(store, encounter, self.head.life, self.rules)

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
            if self.head.life and not head.life:
                raise NotFound(f"{lost_meta(self.id)} Open the encounter again to read it.")
            if head.life != self.head.life:
                raise NotFound(f"The encounter {self.id} was deleted; another now has its id.")
            changed, self.head = head != self.head, head
            return changed

    def folded(self, moment: AnyMoment) -> None:
        """Take a moment that a reader of this log has reached, so that no move folds it again."""
        with self._lock:
            if moment.head == self.head.hash:
                self._latest = moment

    def followed(self, after: Head, now: AnyMoment, entries: Iterable[Entry]) -> list[Step]:
        """Take entries that were read under this head's stamp. It does no I/O, and never waits.

        It stops at one that does not follow, for `refresh` and `walk` to say why.
        """
        steps = []
        with suppress(GrappleError):
            for entry in entries:
                record = self._record(entry, now.n + 1)
                if record.prev != now.head:
                    break
                now = now.after(record, entry.hash)
                steps.append(Step(entry, record, now))
        if steps and self._lock.acquire(blocking=False):
            self._reach(after, now)
            self._lock.release()
        return steps

    def submit(
        self, read: MoveReader, *, n: int | None = None, seat: str = GM, guard: Guard | None = None
    ) -> Accepted:
        return self.settle(Submission(read, n, seat, guard))

    def settle(self, sent: Submission) -> Accepted:
        """Judge a move and append it. If this seat's very move is already `n`, that is returned."""
        with self._lock:
            while True:
                if sent.guard:
                    sent.guard(self.head)
                if sent.n is not None and sent.n <= self.head.n:
                    if not self.refresh():
                        return self._already_there(sent.read, sent.n, sent.seat)
                    continue
                try:
                    return self._append(sent)
                except (Conflict, Refused, BadInput, DamagedLog):
                    # Trusting the last head seen saves a round trip on every accepted move.
                    if not self.refresh():
                        raise

    def propose(self, sent: Submission) -> tuple[Head, Accepted] | None:
        """A plain move, judged with no I/O, for the caller to append after that head.

        If it lands, tell `landed`. In every other case, `settle` gives the answer.
        """
        head, now = self.head, self._latest
        if now is None or now.head != head.hash:
            return None
        with suppress(GrappleError):
            if sent.guard:
                sent.guard(head)
            # A correction has to read the log, and an entrance may end a token.
            if not isinstance(sent.move(now), LOG_MOVES):
                accepted = self._decided(sent, head, now)
                if Entered not in map(type, accepted.record.events):
                    return head, accepted
        return None

    def landed(self, after: Head, accepted: Accepted) -> None:
        with self._lock:
            self._reach(after, accepted.moment)
        self.snapshots.keep(accepted.moment)

    def try_landed(self, after: Head, accepted: Accepted) -> bool:
        """Does `landed`, unless that would wait for another thread or for the store."""
        if accepted.entry.n % INTERVAL == 0 or not self._lock.acquire(blocking=False):
            return False
        try:
            self.landed(after, accepted)
        finally:
            self._lock.release()
        return True

    def dry_run(self, read: MoveReader, n: int | None = None) -> DryRun:
        """Check a move against the last head seen. It sees no secret or seed."""
        now = self.latest
        move = Submission(read, n).move(now)
        self._check_writable(self.head, now)
        try:
            resolution(self, now, move, None)
        except Refused as refusal:
            if not refusal.needs:
                raise
            return DryRun(now.n, now.head, refusal.needs)
        return DryRun(now.n, now.head, ())

    def _reach(self, after: Head, moment: AnyMoment) -> None:
        if self.head == after:
            self.head = Head(moment.n, moment.head, after.life, after.stamp, after.private)
            self._latest = moment

    def is_read_only(self, head: Head, now: AnyMoment) -> bool:
        has_dice = not self.opening.commitment or head.private.get(SECRET)
        return not (has_dice or now.ledger.closed)

    def _check_writable(self, head: Head, now: AnyMoment) -> None:
        if self.is_read_only(head, now):
            if not head.life:
                raise Refused("dice", f"{lost_meta(self.id)} Fork the encounter to play on.")
            raise Refused(
                "dice", "This copy is read-only: its fair dice are kept by another store."
            )

    def _append(self, sent: Submission) -> Accepted:
        head, now = self.head, self.latest
        accepted = self._decided(sent, head, now)
        if accepted.record.move.by == GM and self._vacate_seats(accepted.record, now):
            raise Conflict(head.n, head.hash)
        self.store.append(self.id, accepted.entry, head)
        self.landed(head, accepted)
        return accepted

    def _decided(self, sent: Submission, head: Head, now: AnyMoment) -> Accepted:
        earlier = looked_up(self, now, sent.move(now))
        self._check_writable(head, now)
        return sent.decided(Judge(self.rules, self.opening, head.private.get(SECRET)), now, earlier)

    def _vacate_seats(self, record: AnyRecord, now: AnyMoment) -> bool:
        """End the token of each name that may now be another's. Returns whether any is due.

        That is a name whose entrance this record makes or strikes. Ending a token changes the
        stamp, so the append is tried again, and never lands while the token still works.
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
                self.store.confirm(self.id, n, step.entry.hash)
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
