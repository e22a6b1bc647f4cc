"""Measure how often `blame` finds a planted slip, and how `advise` fares against random play.

Run it with the project's Python, from anywhere. The fights are seeded, so the figures are the
same on every machine. It exits 1 if one misses its goal.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.duels import duel
from tests.support.random_play import FIGHTERS
from tests.support.slips import place_of_slip, slips_of


def slips(game: str, places: list[int]) -> bool:
    missed = [n for n, place in enumerate(places) if not 0 < place <= 3]
    found, kinds = len(places) - len(missed), slips_of(game)
    print(f"{game}: the slip is among the first three suspects in {found} of {len(places)}", end="")
    print(f" (goal: 90%), and first in {places.count(1)}")
    if missed:
        print("  Missed:", ", ".join(f"{n} ({kinds[n % len(kinds)]})" for n in missed))
    return found >= 0.9 * len(places)


def duels(game: str, winners: list[str | None]) -> bool:
    wins = Counter(winners)
    decided = len(winners) - wins[None]
    print(f"{game}: {decided} of {len(winners)} duels are decided (goal: half)", end="")
    print(f", and advice wins {wins['advised']} of those (goal: 80%)")
    return decided >= len(winners) / 2 and wins["advised"] >= 0.8 * decided


MEASURES = {"blame": (place_of_slip, slips), "advise": (duel, duels)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--games", nargs="+", choices=FIGHTERS, default=FIGHTERS)
    parser.add_argument("--fights", type=int, default=200, help="of each game; by default 200")
    options, met = parser.parse_args(), []
    if options.fights < 1:
        parser.error("--fights is at least 1")
    with ProcessPoolExecutor() as pool:
        for play, report in map(MEASURES.get, options.only):
            for game in options.games:
                met.append(report(game, list(pool.map(partial(play, game), range(options.fights)))))
                sys.stdout.flush()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
