"""Judging and appending a move through the library."""

from contextlib import closing
from functools import partial
from typing import Any

from bench.fights import Fight, events_of, play, stored_entries_of
from bench.lab import Lab
from bench.rows import Goal, Row, Section, interleaved, per_second, require, row, seconds
from grapple_fsm import Referee
from grapple_fsm.log.chain import Entry
from tests.support.redis_servers import RedisServer

REDIS_GOALS = {"always": Goal("at least", 0.6), "everysec": Goal("at least", 0.35)}
SQLITE_GOAL = Goal("at least", 1.5)


def on_redis(lab: Lab) -> Section:
    rows, count = [], lab.sizes.appended
    for sync, goal in REDIS_GOALS.items():
        with lab.new_redis(sync) as server:
            for game, fight in lab.medium_fights.items():
                entries = _warmed_up(lab, server.url, fight)
                sides = {
                    "ours": partial(_moves, lab, server.url, fight),
                    "peer": partial(_bare_xadd, lab, server, entries),
                }
                times = interleaved(lab.sizes.rounds, sides)
                ours, peer = (per_second(count, times[side]) for side in sides)
                rows.append(row(f"{game}, appendfsync {sync}", "moves/s", ours, peer, goal))
    method = (
        f"A round is {count:,} calls of Encounter.move with plain fields, on a new encounter. The "
        "peer is redis-py's xadd, with hiredis, of the record and hash that each move stored."
    )
    return Section("judge and append a move on Redis", "a bare XADD", method, rows)


def on_sqlite(lab: Lab) -> Section:
    rows = [each for fight in lab.medium_fights.values() for each in _sqlite_rows(lab, fight)]
    method = (
        f"A round is {lab.sizes.appended:,} moves into a new file, one transaction each, in WAL "
        "mode with synchronous FULL. The peer judges nothing. Its aggregate is cached, with no "
        "fast-forward and no copy. It stores the data of our events, either event for event or "
        "packed into one event a move."
    )
    return Section("judge and append a move on SQLite", "eventsourcing", method, rows)


def _sqlite_rows(lab: Lab, fight: Fight) -> list[Row]:
    events = events_of(_warmed_up(lab, lab.new_sqlite(), fight))
    sides = {
        "ours": partial(_in_new_file, lab, fight),
        "apart": partial(_commands, lab, events),
        "packed": partial(_commands, lab, [[each] for each in events]),
    }
    times = interleaved(lab.sizes.rounds, sides)
    ours, apart, packed = (per_second(len(events), times[side]) for side in sides)
    game = fight.wanted.game
    return [
        row(f"{game}, event for event", "moves/s", ours, apart, SQLITE_GOAL),
        row(f"{game}, peer packs a move in one event", "moves/s", ours, packed),
    ]


def _warmed_up(lab: Lab, url: str, fight: Fight) -> list[Entry]:
    """Play one round that does not count, and return what it stored."""
    _moves(lab, url, fight, name := lab.new_name())
    return stored_entries_of(url, name)


def _moves(lab: Lab, url: str, fight: Fight, name: str | None = None) -> float:
    moves = fight.moves(0, lab.sizes.appended)
    with Referee(url) as referee:
        encounter = referee.new(fight.setup, id=name)
        took = seconds(play, encounter, moves)
        require(encounter.n == len(moves), "Not every move was stored.")
    return took


def _in_new_file(lab: Lab, fight: Fight) -> float:
    return _moves(lab, lab.new_sqlite(), fight)


def _bare_xadd(lab: Lab, server: RedisServer, entries: list[Entry]) -> float:
    key, xadd = lab.new_name(), server.client.xadd
    items: list[Any] = [{"hash": entry.hash, "record": entry.data} for entry in entries]
    return seconds(lambda: [xadd(key, item) for item in items])


def _commands(lab: Lab, commands: list[list[Any]]) -> float:
    with closing(lab.eventsourcing.Journal(lab.folder / lab.new_name())) as journal:
        return seconds(journal.record, commands)
