"""What it costs to look ahead: `simulate` and `grapple advise`."""

from functools import partial

from msgspec.structs import replace

from bench.lab import Lab
from bench.processes import output_of
from bench.rows import Goal, Row, Section, interleaved, require, row, scaled, seconds
from grapple_fsm import Referee
from grapple_fsm.engine import judging
from grapple_fsm.files.fight import fight_from
from grapple_fsm.referee.draft import Draft
from grapple_fsm.review.simulation import Asked, question, simulate
from grapple_fsm.review.simulation.runs import RunDice, Runner
from tests.support.random_play import FIGHTERS
from tests.support.server import GRAPPLE

MOVE_GOAL, ADVICE_GOAL = Goal("at most", 2), Goal("at most", 10)
RUNS, DUEL_MOVES = 1_000, 4
QUESTIONS = {
    "gurps": Asked(
        "Anna>Bors=pinned",
        within=5,
        plans={"Anna": "pin,takedown,grapple", "Bors": "break_free,attack"},
    ),
    "exalted": Asked(
        "winner=Jade",
        within=30,
        plans={"Jade": "crush,struggle,clinch", "Ox": "crush,struggle,attack"},
    ),
}


def simulated_move(lab: Lab) -> Section:
    method = (
        f"{RUNS:,} runs of a duel in which both have a plan, on one core, from the question to "
        "its answer. The other side checks and resolves the same moves, and chooses none."
    )
    rows = [_simulation_row(lab, game) for game in QUESTIONS]
    return Section("a simulated move", "judging it", method, rows)


def advice(lab: Lab) -> Section:
    rows = []
    for game in FIGHTERS:
        url = lab.new_sqlite()
        for case, moves in (("opening", 0), (f"after {DUEL_MOVES} moves", DUEL_MOVES)):
            with Referee(url) as referee:
                fight = referee.new(_duel(game))
                for _ in range(moves):
                    fight.move(**fight.advise().moves[0].move)
            sides = {
                command: partial(seconds, output_of, GRAPPLE, command, fight.id, "--store", url)
                for command in ("advise", "show")
            }
            times = interleaved(lab.sizes.few_rounds, sides)
            ours, show = (scaled(1000, times[command]) for command in sides)
            rows.append(row(f"{game}, {case}", "ms", ours, show, ADVICE_GOAL))
    return Section("grapple advise", "grapple show", "A duel on SQLite, as whole processes.", rows)


def _duel(game: str) -> dict[str, object]:
    return {"rules": game, "seed": "duel", "fighters": dict(list(FIGHTERS[game].items())[:2])}


def _simulation_row(lab: Lab, game: str) -> Row:
    file, made = fight_from(_duel(game)), []
    draft, asked = Draft(file.rules, file.setup), replace(QUESTIONS[game], runs=RUNS, cores=1)
    Runner(question(draft, asked), lambda *each: made.append(each)).play(range(RUNS), [{}])
    found = simulate(draft, asked)
    require(0 < found.probability < 1, f"{game}: {asked.until} is a foregone conclusion.")

    def judge_all() -> None:
        dice = RunDice(asked.seed, 0)
        for fight, move in made:
            judging.judge(file.rules, fight, move, dice)

    sides = {
        "ours": partial(seconds, simulate, draft, asked),
        "judged": partial(seconds, judge_all),
    }
    times = interleaved(lab.sizes.few_rounds, sides)
    ours, judged = (
        scaled(1e6 / found.moves, times["ours"]),
        scaled(1e6 / len(made), times["judged"]),
    )
    return row(game, "µs", ours, judged, MOVE_GOAL)
