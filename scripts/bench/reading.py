"""Replaying and auditing a stored log."""

from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any

from bench.fights import Fight, events_of, stored_entries_of
from bench.lab import Lab
from bench.once import do_job
from bench.rows import Goal, Row, Section, interleaved, per_second, require, row, scaled, seconds
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.judging import judge
from grapple_fsm.engine.moves import Move
from grapple_fsm.log.archive import Archive
from grapple_fsm.referee.history import History

REPLAY_GOAL = Goal("at least", 6)
AUDIT_GOAL = Goal("at most", 1.2)


def replay(lab: Lab) -> Section:
    rows = [each for fight in lab.medium_fights.values() for each in _replay_rows(lab, fight)]
    method = (
        f"Each side connects and folds {lab.sizes.medium:,} moves from the first. Our record is "
        "one move, and an event is one item of its `events`: each is decoded and folded. For "
        "events/s, the peer has one stored event for each of ours, with the same data. For "
        "records/s, it has one for each move, holding all that move's events. It reads SQLite, "
        "checks no hash, and only counts each event and keeps the last."
    )
    return Section("replay with the chain checked", "eventsourcing", method, rows)


def audit(lab: Lab) -> Section:
    rows, length = [], lab.sizes.medium
    for game, fight in lab.medium_fights.items():
        history = History(Archive(fight.wanted.archive(length)))
        moves = [step.record.move for step in history.walk()]
        url = lab.stores["Redis"]
        name = lab.stored(url, fight, length)
        sides = {
            "audit": partial(seconds, do_job, "audit", url, name, length),
            "replay": partial(seconds, do_job, "replay", url, name, length),
            "judge": partial(_judging, history, moves),
        }
        times = interleaved(lab.sizes.few_rounds, sides)
        ours, replayed, judged = (scaled(1e6 / length, times[side]) for side in sides)
        both = [a + b for a, b in zip(replayed, judged, strict=True)]
        rows.append(row(game, "µs a move", ours, both, AUDIT_GOAL))
        rows.append(row(f"{game}, judging alone", "µs a move", judged))
    method = (
        f"{length:,} moves on Redis. Judging is the pure `judge`, given moves that are already "
        "decoded and the same dice."
    )
    return Section("full audit", "judging in memory plus replay", method, rows)


def _replay_rows(lab: Lab, fight: Fight) -> list[Row]:
    game, length = fight.wanted.game, lab.sizes.medium
    names = {store: lab.stored(url, fight, length) for store, url in lab.stores.items()}
    moves = events_of(stored_entries_of(lab.stores["SQLite"], names["SQLite"]))
    events = sum(map(len, moves))
    sides = {
        store: partial(seconds, do_job, "replay", lab.stores[store], name, length)
        for store, name in names.items()
    }
    sides["apart"] = partial(seconds, _journal(lab, list(chain(*moves))).replay, events)
    sides["packed"] = partial(seconds, _journal(lab, moves).replay, length)
    del moves
    times = interleaved(lab.sizes.few_rounds, sides)
    apart, packed = per_second(events, times["apart"]), per_second(length, times["packed"])
    rows = []
    for store in names:
        case, ours = f"{game}, {store}", times[store]
        rows.append(row(case, "events/s", per_second(events, ours), apart, REPLAY_GOAL))
        rows.append(row(case, "records/s", per_second(length, ours), packed))
    return rows


def _journal(lab: Lab, items: list[Any]) -> Any:
    with closing(lab.eventsourcing.Journal(lab.folder / lab.new_name())) as journal:
        journal.record([items])
    return journal


def _judging(history: History, moves: list[Move]) -> float:
    rules, fight = history.rules, history.start.fight

    def judge_all() -> None:
        nonlocal fight
        for move in moves:
            fight = judge(rules, fight, move, Given(move.rolls)).fight

    took = seconds(judge_all)
    require(fight == history.latest.fight, "Judging did not end where the log does.")
    return took
