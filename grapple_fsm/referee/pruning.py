"""Deleting the encounters that nobody has moved in for a long time."""

import errno
import filecmp
import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from grapple_fsm.errors import BadInput, Conflict, DamagedLog, NotFound
from grapple_fsm.log.archive import Archive, archive_lines
from grapple_fsm.log.ids import new_mark
from grapple_fsm.log.store import Store
from grapple_fsm.referee.history import History
from grapple_fsm.referee.live import LiveHistory


class Deleted(Struct, frozen=True):
    id: str
    n: int
    head: str
    archive: str | None


class Kept(Struct, frozen=True):
    """An encounter that was old enough, or whose age cannot be told, and why it stays."""

    id: str
    reason: Literal["consumer", "moved", "unreadable"]
    message: str


@dataclass(frozen=True)
class Pruning:
    store: Store
    before: datetime
    only_closed: bool
    folder: Path | None
    # Whether to delete what a consumer has not finished.
    force: bool
    dry_run: bool

    def run(self) -> Iterator[Deleted | Kept]:
        for encounter in self.store.ids():
            try:
                if outcome := self._pruned(LiveHistory(self.store, encounter)):
                    yield outcome
            except NotFound:
                continue  # Deleted since it was listed.
            except Conflict:
                yield Kept(encounter, "moved", "A move has just been made in it.")
            except (DamagedLog, BadInput) as error:
                yield Kept(encounter, "unreadable", str(error))

    def _pruned(self, history: LiveHistory) -> Deleted | Kept | None:
        head, consumers = history.head, self.store.consumers
        last = history.record(head.n) if head.n else history.opening
        # An imported record's time may name no zone.
        if last.time.timestamp() >= self.before.timestamp():
            return None
        if self.only_closed and not history.latest.ledger.closed:
            return None
        names = [] if self.force else consumers.names()
        if waiting := [name for name in names if any(consumers.behind(name, [history.id]))]:
            return Kept(history.id, "consumer", f"Not finished by {', '.join(waiting)}.")
        if self.dry_run:
            return Deleted(history.id, head.n, head.hash, None)
        path = _archived(history, self.folder) if self.folder else None
        self.store.delete(history.id, head.life, head.hash)
        return Deleted(history.id, head.n, head.hash, str(path) if path else None)


def _archived(history: LiveHistory, folder: Path) -> Path:
    """Returns once the archive is on disk, and has been read back to the same head."""
    head, unfinished = history.head, folder / f".prune-{new_mark()}"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with unfinished.open("xb") as file:
            file.writelines(archive_lines(history.entries.read(0, head.n + 1)))
            file.flush()
            os.fsync(file.fileno())
        if (copy := History(Archive(unfinished)).latest).head != head.hash:
            raise DamagedLog(copy.n + 1, "its archive stops short of it")
        path = _named(unfinished, history.id, head.hash)
    finally:
        unfinished.unlink(missing_ok=True)
    _sync(folder)
    return path


def _named(archive: Path, encounter: str, head: str) -> Path:
    """An id can be used again, so no other archive is ever replaced."""
    for name in (f"{encounter}.jsonl", f"{encounter}.{head}.jsonl"):
        path = archive.with_name(name)
        if not path.exists() or filecmp.cmp(archive, path, shallow=False):
            return archive.replace(path)
    raise FileExistsError(errno.EEXIST, "Another file has this archive's name", str(path))


def _sync(folder: Path) -> None:
    """A new name is on disk only once its folder is. Windows cannot open one to say so."""
    if os.name == "posix":
        for each in (folder, folder.parent):
            descriptor = os.open(each, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
