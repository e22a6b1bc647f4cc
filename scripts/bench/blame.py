"""How long `grapple blame` takes on fights with a planted slip."""

import json
from functools import partial
from pathlib import Path
from statistics import median

from bench.lab import Lab
from bench.processes import output_of
from bench.rows import Goal, Row, Section, require, row, seconds
from grapple_fsm.files.writing import dump_fight
from tests.support.random_play import FIGHTERS
from tests.support.server import GRAPPLE
from tests.support.slips import planted

TIME_GOAL = Goal("at most", 100)
MOVES, LATE = 300, 270


def search_time(lab: Lab) -> Section:
    rows = [each for game in FIGHTERS for each in _time_rows(lab, game)]
    method = (
        f"Files of {MOVES} moves that fail after move {LATE}, as whole processes. The other side "
        "is `grapple play --dry-run` of the file without its slip. When nothing explains the "
        "failure, the search runs to its end or its limit. Each search is timed once."
    )
    return Section("grapple blame", "playing the file", method, rows)


def _time_rows(lab: Lab, game: str) -> list[Row]:
    def written(fields: dict[str, object]) -> Path:
        path = lab.folder / f"{lab.new_name()}.yaml"
        path.write_text(dump_fight(fields))
        return path

    slip = planted(game, 0, "die", "few", MOVES, fails_after=LATE)
    *moves, last = slip.clean["moves"]
    hopeless = slip.clean | {"moves": [*moves, last | {"expect": {"time": -1}}]}
    files = {"a mistyped die": written(slip.fields), "no explanation": written(hopeless)}
    searches = {case: seconds(_blame, file, case) for case, file in files.items()}
    play = partial(seconds, output_of, GRAPPLE, "play", written(slip.clean), "--dry-run")
    played = [median(play() for _ in range(lab.sizes.few_rounds))]
    return [row(f"{game}, {case}", "s", [searches[case]], played, TIME_GOAL) for case in files]


def _blame(file: Path, case: str) -> None:
    found = json.loads(output_of(GRAPPLE, "blame", file, "--json"))
    require(found["explained"] == (case != "no explanation"), f"{case}: {found['summary']}")
