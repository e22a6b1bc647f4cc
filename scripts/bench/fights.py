"""Seeded random fights with table dice, played beforehand so that choosing is never timed."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grapple_fsm import Encounter
from grapple_fsm.files.writing import sparse
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.live import entries_in
from tests.support.random_play import FIGHTERS, random_history

Fields = dict[str, Any]


class Wanted(NamedTuple):
    """`archives` are the lengths at which to keep the log, in `folder`."""

    game: str
    seed: int
    moves: int
    fighters: int = 3
    archives: tuple[int, ...] = ()
    folder: Path = Path()

    def archive(self, length: int) -> Path:
        return self.folder / f"{self.game}-{self.seed}-{length}.jsonl"


class Fight(NamedTuple):
    wanted: Wanted
    setup: Fields
    # As JSON, which gives the garbage collector nothing to walk while a clock runs.
    encoded_moves: list[bytes]

    def moves(self, after: int, count: int) -> list[Fields]:
        """The plain fields of the moves that follow number `after`."""
        return [msgspec.json.decode(self.encoded_moves[n]) for n in range(after, after + count)]


def generated(wanted: Wanted) -> Fight:
    fighters = dict(list(FIGHTERS[wanted.game].items())[: wanted.fighters])
    draft = random_history(
        wanted.game, wanted.seed, wanted.moves, fighters=fighters, house_rules={}
    )
    for length in wanted.archives:
        with wanted.archive(length).open("wb") as file:
            file.writelines(archive_lines(draft.entries.read(0, length + 1)))
    setup = {"rules": wanted.game, "dice": "given", "fighters": fighters}
    moves = [msgspec.json.encode(sparse(step.record.move)) for step in draft.walk()]
    return Fight(wanted, setup, moves)


def play(encounter: Encounter, moves: Iterable[Fields]) -> None:
    for fields in moves:
        encounter.move(**fields)


def stored_entries_of(url: str, encounter: str) -> list[Entry]:
    """The bytes and hash of each move, as the store holds them."""
    with closing(open_store(url)) as store:
        return list(entries_in(store, encounter).read(1))


def events_of(entries: Iterable[Entry]) -> list[list[Fields]]:
    """Each move's events, as plain data."""
    return [msgspec.json.decode(entry.data)["events"] for entry in entries]
