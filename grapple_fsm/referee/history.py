"""Reading a log: every record is checked against the chain before it is folded."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grapple_fsm.engine import registry
from grapple_fsm.engine.events import Opened
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import BadInput, DamagedLog, NewerFormat
from grapple_fsm.log.chain import Entries, Entry, digest
from grapple_fsm.log.record import check_format, header_of, unsealed
from grapple_fsm.referee.moment import AnyMoment, Ledger, Moment, folded
from grapple_fsm.referee.schema import AnyOpening, AnyRecord, opening_decoder, record_decoder
from grapple_fsm.referee.snapshots import INTERVAL, MemorySnapshots, Snapshots
from grapple_fsm.referee.struck import NOTHING_STRUCK, Struck, struck_in

# Told now and then which record a long job has reached.
Progress = Callable[[int], None]
PROGRESS_EVERY = 1000
# Gives the moment after a record, from the one before it and the record's hash.
Fold = Callable[[AnyMoment, AnyRecord, str], AnyMoment]


class Step(NamedTuple):
    """One move of a log, and the moment after it."""

    entry: Entry
    record: AnyRecord
    moment: AnyMoment


class History:
    """A log in a store, an archive or memory. Reading raises `DamagedLog` where it breaks."""

    # Whoever sets this is told how far each walk has come.
    progress: Progress | None = None

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self.snapshots: Snapshots = MemorySnapshots()
        first = next(entries.read(0, 1), None)
        if first is None:
            raise DamagedLog(0, "it is missing")
        self.rules, self.opening = _opening(first)
        fight = folded(None, 0, self.opening.events)
        self.start: AnyMoment = Moment(0, first.hash, fight, Ledger().after(0, self.opening.events))
        self._decoder = record_decoder(self.rules)
        self._latest: AnyMoment | None = None
        self._struck = Ledger().rewinds, NOTHING_STRUCK

    @property
    def id(self) -> str:
        return self.opening.encounter

    @property
    def latest(self) -> AnyMoment:
        """The moment after the last record."""
        if self._latest is None:
            self._latest = self._fold(self.start)
        return self._latest

    def walk(
        self, after: AnyMoment | None = None, to: int | None = None, fold: Fold = Moment.after
    ) -> Iterator[Step]:
        """The moves after a moment (by default the opening), up to and including number `to`."""
        moment = after or self.start
        # Catching up from a snapshot is no long job, even if it passes a round number.
        quiet_to = moment.n + INTERVAL
        for entry in self.entries.read(moment.n + 1, None if to is None else to + 1):
            record = self._record(entry, moment.n + 1)
            if record.prev != moment.head:
                raise self._broken_link(record.n)
            moment = fold(moment, record, entry.hash)
            if self.progress and record.n % PROGRESS_EVERY == 0 and record.n > quiet_to:
                self.progress(record.n)
            yield Step(entry, record, moment)

    def moment_at(self, n: int) -> AnyMoment:
        self.check_number(n)
        return self.latest if n == self.latest.n else self.folded_to(n)

    def step(self, n: int) -> tuple[AnyMoment, Step]:
        """Move `n`, and the moment before it."""
        self.check_number(n, lowest=1)
        before = self.folded_to(n - 1)
        for step in self.walk(before, n):
            return before, step
        raise DamagedLog(n, "it is missing")

    def record(self, n: int) -> AnyRecord:
        """Move `n` alone, checked against its own hash but not against the chain."""
        for entry in self.entries.read(n, n + 1):
            return self._record(entry, n)
        raise DamagedLog(n, "it is missing")

    def struck(self, moment: AnyMoment | None = None) -> Struck:
        """The records that a moment (by default the present) does not follow from."""
        ledger = (moment or self.latest).ledger
        rewinds, struck = self._struck
        if rewinds != ledger.rewinds:
            struck = struck_in(ledger, lambda n: self.folded_to(n).ledger)
            self._struck = ledger.rewinds, struck
        return struck

    def check_number(self, n: int, lowest: int = 0) -> None:
        last = self.latest.n
        if type(n) is not int or not lowest <= n <= last:
            span = f"Choose from {lowest} to {last}." if lowest <= last else "It has no moves yet."
            raise BadInput(f"{self.id} has no move {n!r}. {span}")

    def folded_to(self, n: int) -> AnyMoment:
        """The moment after record `n`, which the log is known to reach."""
        moment = self._fold(self._snapshot(n), n)
        if moment.n != n:
            raise DamagedLog(moment.n + 1, "it is missing")
        return moment

    def _snapshot(self, n: int) -> AnyMoment:
        if kept := self.snapshots.nearest(n):
            for entry in self.entries.read(kept.n, kept.n + 1):
                if entry.hash == kept.head:
                    return kept
        return self.start

    def _fold(self, moment: AnyMoment, to: int | None = None) -> AnyMoment:
        for step in self.walk(moment, to):
            moment = step.moment
            self.snapshots.keep(moment)
        return moment

    def _record(self, entry: Entry, n: int) -> AnyRecord:
        newest = self.rules.format
        record = unsealed(entry, n, self._decoder, newest)
        if record.format != newest:
            check_format(n, record.format, newest)
        if record.n != n:
            raise DamagedLog(n, f"record {record.n} stands in its place")
        return record

    def _broken_link(self, n: int) -> DamagedLog:
        """Record `n` names another hash than the one before it has. Blame the one that changed."""
        this, *following = self.entries.read(n, n + 2)
        try:
            vouched = not following or self._record(following[0], n + 1).prev == this.hash
        except DamagedLog:
            vouched = True
        if vouched:
            return DamagedLog(n - 1, f"it is not the record that record {n} was written after")
        return DamagedLog(n, f"it does not follow from record {n - 1}")


def _opening(entry: Entry) -> tuple[AnyRules, AnyOpening]:
    name = header_of(entry).rules
    if not name or (name not in registry.NAMES and digest(entry.data) != entry.hash):
        raise DamagedLog(0, "it is not an opening record")
    try:
        rules = registry.rule_set(name)
    except BadInput as error:
        why = error if name in registry.NAMES else "Install the package that has them."
        raise NewerFormat(
            f"This log needs the rules {name!r:.100}, which are not installed. {why}"
        ) from None
    opening = unsealed(entry, 0, opening_decoder(rules), rules.format)
    check_format(0, opening.format, rules.format)
    if opening.n != 0 or not opening.events or not isinstance(opening.events[0], Opened):
        raise DamagedLog(0, "it does not open a fight")
    if opening.setup.rules != name:
        raise DamagedLog(0, "its rules are mislabelled")
    # A house rule that is newer than the log has, in the decoded state, its value for older logs.
    in_full = opening.events[0].state.house_rules.flat() | opening.setup.house_rules
    return rules, replace(opening, setup=replace(opening.setup, house_rules=in_full))
