"""`grapple blame` on fights with a planted slip: how long it takes, and how often it is right."""

import json
import multiprocessing
from functools import partial
from pathlib import Path

from bench.lab import Lab
from bench.processes import output_of
from bench.rows import Goal, Row, Section, interleaved, require, row, seconds
from grapple_fsm.files.writing import dump_fight
from grapple_fsm.review.blame import blame
from tests.support.random_play import FIGHTERS
from tests.support.server import GRAPPLE
from tests.support.slips import nth_planted, planted

TIME_GOAL = Goal("at most", 100)
FOUND_GOAL = Goal("at least", 90)
MOVES, LATE = 300, 270


def search_time(lab: Lab) -> Section:
    rows = [each for game in FIGHTERS for each in _time_rows(lab, game)]
    method = (
        f"Files of {MOVES} moves that fail after move {LATE}, as whole processes. The other side "
        "is `grapple play --dry-run` of the file without its slip. When nothing explains the "
        "failure, the search runs to its end or its limit."
    )
    return Section("grapple blame", "playing the file", method, rows)


def slips_found(lab: Lab) -> Section:
    fights, rows = lab.sizes.planted, []
    with multiprocessing.get_context("spawn").Pool() as pool:
        for game in FIGHTERS:
            places = pool.map(partial(_place_of_slip, game), range(fights), chunksize=1)
            for case, most, goal in (("first three", 3, FOUND_GOAL), ("first", 1, None)):
                share = 100 * sum(0 < place <= most for place in places) / fights
                rows.append(row(f"{game}, {case}", "%", [share], goal=goal))
    method = (
        f"{fights} random fights of 60 moves in each game, each with one slip that makes a later "
        "move fail. The kinds of slip take turns, as does how much the file expects."
    )
    return Section("the planted slip is among blame's suspects", None, method, rows)


def _place_of_slip(game: str, seed: int) -> int:
    """Among the suspects, from 1. It is 0 if the slip is not there."""
    slip = nth_planted(game, seed)
    suspects = [each.move for each in blame(slip.file).suspects]
    return suspects.index(slip.move) + 1 if slip.move in suspects else 0


def _time_rows(lab: Lab, game: str) -> list[Row]:
    def written(fields: dict[str, object]) -> Path:
        path = lab.folder / f"{lab.new_name()}.yaml"
        path.write_text(dump_fight(fields))
        return path

    slip = planted(game, 0, "die", "few", MOVES, fails_after=LATE)
    *moves, last = slip.clean["moves"]
    hopeless = slip.clean | {"moves": [*moves, last | {"expect": {"time": -1}}]}
    files = {"a mistyped die": written(slip.fields), "no explanation": written(hopeless)}
    sides = {case: partial(seconds, _blame, file, case) for case, file in files.items()}
    play = partial(seconds, output_of, GRAPPLE, "play", written(slip.clean), "--dry-run")
    times = interleaved(lab.sizes.few_rounds, sides | {"play": play})
    return [row(f"{game}, {case}", "s", times[case], times["play"], TIME_GOAL) for case in files]


def _blame(file: Path, case: str) -> None:
    found = json.loads(output_of(GRAPPLE, "blame", file, "--json"))
    require(found["explained"] == (case != "no explanation"), f"{case}: {found['summary']}")
