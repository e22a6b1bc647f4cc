"""How a log grows when the last move is taken back again and again."""

from contextlib import closing
from functools import partial

from bench.fights import Fight
from bench.lab import Lab
from bench.rows import Goal, Section, interleaved, require, row, scaled, seconds
from grapple_fsm import Referee
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.snapshots import INTERVAL

GOAL = Goal("at most", 12)


def ten_times_as_many(lab: Lab) -> Section:
    rows, url = [], lab.stores["Redis"]
    counts = lab.sizes.take_backs, lab.sizes.take_backs // 10
    for game, (fight, *_) in lab.duels.items():
        logs = {count: _taken_back(url, fight, count) for count in counts}
        sides = {count: partial(seconds, _log, url, name, count) for count, name in logs.items()}
        many, few = (
            scaled(1000, each) for each in interleaved(lab.sizes.few_rounds, sides).values()
        )
        rows.append(row(f"{game}, time of log", "ms", many, few, GOAL))
        many, few = ([_room(url, name, count)] for count, name in logs.items())
        rows.append(row(f"{game}, room for snapshots", "kB", many, few, GOAL))
    method = "On Redis. A fight's first move is made and rewound, over and over."
    return Section(f"{counts[0]:,} take-backs", f"{counts[1]:,}", method, rows)


def _taken_back(url: str, fight: Fight, count: int) -> str:
    [move], moves = fight.moves(0, 1), []
    for done in range(count):
        moves += move, {"by": "gm", "do": "rewind", "to": 2 * done, "reason": "Take it back."}
    with Referee(url) as referee:
        return referee.play(fight.setup | {"moves": moves}).encounter.id


def _log(url: str, encounter: str, count: int) -> None:
    with Referee(url) as referee:
        struck = sum(each.struck for each in referee.open(encounter).log())
    require(struck == count, f"The log has {struck} struck moves, not {count}.")


def _room(url: str, encounter: str, count: int) -> float:
    with closing(open_store(url)) as store:
        kept = [store.snapshots.nearest(encounter, n) for n in range(INTERVAL, 2 * count, INTERVAL)]
    return sum(len(data) for _, data in filter(None, kept)) / 1000
