"""Whether one move, or one state, costs more in a long encounter."""

import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from bench.fights import Fields, Fight, play
from bench.lab import OPENING_MOVES, Lab
from bench.rows import Goal, Section, interleaved, row, scaled, seconds
from grapple_fsm import Encounter, Referee
from grapple_fsm.referee.snapshots import INTERVAL

LATE_GOAL = Goal("at most", 1.2)
COLD_GOAL = Goal("at most", 3)
UNTIMED_MOVES = 50
COLD_SAMPLES = 5


class Ongoing(NamedTuple):
    """A stored fight that has more moves to play."""

    url: str
    id: str
    fight: Fight

    def play_on(self, count: int) -> int:
        """Returns the number that it reaches."""
        with Referee(self.url) as referee:
            encounter = referee.open(self.id)
            play(encounter, self.fight.moves(encounter.n, count))
            return encounter.n


def late_move(lab: Lab) -> Section:
    rows, count = [], lab.sizes.openings * (OPENING_MOVES - UNTIMED_MOVES)
    for case, long in _long_encounters(lab):
        openings = lab.openings[long.fight.wanted.game]
        with Referee(long.url) as referee:
            encounter = referee.open(long.id)
            early = partial(_timed_openings, openings, referee.new)
            ways = {
                "playing on": partial(_timed_next, encounter, long.fight, count),
                "the same moves": partial(_timed_openings, openings, partial(_rewound, encounter)),
            }
            for way, late in ways.items():
                times = interleaved(lab.sizes.few_rounds, {"late": late, "early": early})
                ours, peer = (scaled(1e6 / count, each) for each in times.values())
                rows.append(row(f"{case}, {way}", "µs a move", ours, peer, LATE_GOAL))
    method = (
        f"The peer is moves {UNTIMED_MOVES + 1} to {OPENING_MOVES} of {lab.sizes.openings} new "
        f"fights with the same fighters. Playing on is the long fight's next {count:,} moves, "
        "whose mix differs. So the long fight is then rewound to its opening, and plays the very "
        "same moves. Redis keeps nothing on disk here, so that no wait hides a difference."
    )
    return Section(f"a move past number {lab.sizes.long:,}", "one near number 100", method, rows)


def cold_start(lab: Lab) -> Section:
    rows, rng = [], random.Random(0)
    for case, long in _long_encounters(lab):
        medium = lab.medium_fights[long.fight.wanted.game]
        short = Ongoing(long.url, lab.stored(long.url, medium, lab.sizes.short), long.fight)
        long.play_on((lab.sizes.short - long.play_on(0)) % INTERVAL)
        rounds = [_cold_round(long, short, rng) for _ in range(lab.sizes.rounds)]
        for work in rounds[0]:
            ours, peer = zip(*(each[work] for each in rounds), strict=True)
            rows.append(row(f"{case}, {work}", "ms", ours, peer, COLD_GOAL))
    method = (
        "Each sample makes a new Referee and connection in a process that has its imports. A "
        f"round is the mean of {COLD_SAMPLES}. N is random, and both encounters play on between "
        "samples, so that every distance from a snapshot is as likely, and is the same for both."
    )
    work = f"a cold encounter of over {lab.sizes.long:,} moves"
    return Section(work, f"one of about {lab.sizes.short:,}", method, rows)


def _long_encounters(lab: Lab) -> Iterator[tuple[str, Ongoing]]:
    for game, fight in lab.long_fights.items():
        for store, url in lab.stores.items():
            yield f"{game}, {store}", Ongoing(url, lab.stored(url, fight, lab.sizes.long), fight)


def _timed_next(encounter: Encounter, fight: Fight, count: int) -> float:
    return seconds(play, encounter, fight.moves(encounter.n, count))


def _timed_openings(fights: list[Fight], begin: Callable[[Fields], Encounter]) -> float:
    took = 0.0
    for fight in fights:
        encounter, moves = begin(fight.setup), fight.moves(0, OPENING_MOVES)
        play(encounter, moves[:UNTIMED_MOVES])
        took += seconds(play, encounter, moves[UNTIMED_MOVES:])
    return took


def _rewound(encounter: Encounter, _setup: Fields) -> Encounter:
    encounter.move("gm", "rewind", to=0, reason="From the top.")
    return encounter


def _cold_round(long: Ongoing, short: Ongoing, rng: random.Random) -> dict[str, list[float]]:
    """Mean milliseconds for each kind of work: the long encounter's, then the short one's."""
    means = {"first move": [0.0, 0.0], "state at N": [0.0, 0.0]}
    for _ in range(COLD_SAMPLES):
        stride, past_snapshot = rng.randrange(1, INTERVAL // 12), rng.randrange(1, INTERVAL)
        for side, each in rng.sample([(0, long), (1, short)], 2):
            n = each.play_on(stride)
            at = rng.randrange(past_snapshot, n, INTERVAL)
            means["state at N"][side] += _cold(each, "state", at=at)
            means["first move"][side] += _cold(each, "move", **each.fight.moves(n, 1)[0])
    return {work: scaled(1000 / COLD_SAMPLES, totals) for work, totals in means.items()}


def _cold(ongoing: Ongoing, method: str, /, **arguments: object) -> float:
    with ExitStack() as stack:

        def work() -> None:
            referee = stack.enter_context(Referee(ongoing.url))
            getattr(referee.open(ongoing.id), method)(**arguments)

        return seconds(work)
