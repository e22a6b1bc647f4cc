"""How likely something is, found by playing the fight many times. Nothing is stored."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate
from math import sqrt
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Lowest
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.game_master import ChangeHouseRules
from grapple_fsm.engine.opening import completed
from grapple_fsm.engine.state import AnyFight, AnySetup
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import FightFile
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.history import History
from grapple_fsm.review.play import check_repeatable, play
from grapple_fsm.review.simulation.condition import condition
from grapple_fsm.review.simulation.plans import TypedPlans, plans_from
from grapple_fsm.review.simulation.rounds import play_all
from grapple_fsm.review.simulation.runs import Question, Tally

RUNS, SEED = 1_000, "0"
MAX_RUNS, MAX_WITHIN = 1_000_000, 1_000
_Z = 1.959964


class Asked(Struct, frozen=True):
    """`house_rules` are those of another reading, and `at` is the move to start after."""

    until: str
    within: int | None = None
    runs: int = RUNS
    seed: str | int = SEED
    plans: TypedPlans = {}
    house_rules: Mapping[str, Any] = {}
    at: int | None = None
    cores: int | None = None


class OtherReading(Struct, frozen=True):
    """The same runs under other house rules. `difference` is its probability less the first.

    In `differing` runs, the condition was met under only one of the two.
    """

    house_rules: dict[str, Any]
    probability: float
    interval: tuple[float, float]
    growth: list[float]
    unfinished: int
    difference: float
    difference_interval: tuple[float, float]
    differing: int


class Simulation(Struct, frozen=True):
    """The chance that `until` is met, starting after move `n`, with its 95% `interval`.

    `growth` has the chance within 1 unit of the `clock`, within 2, and so on. `unfinished` runs
    reached the limit on moves, and count as not met. `moves` is how many all the runs made, and
    `unused` has the moves of each plan that none of them did.
    """

    until: str
    within: int | None
    clock: str
    n: int
    runs: int
    seed: str
    probability: float
    interval: tuple[float, float]
    growth: list[float]
    unfinished: int
    moves: int
    unused: dict[str, list[str]]
    other: OtherReading | None


Progress = Callable[[int], None] | None


def simulate(history: History, asked: Asked, progress: Progress = None) -> Simulation:
    return _simulated(history, asked, None, progress)


def simulate_file(file: FightFile, asked: Asked, progress: Progress = None) -> Simulation:
    """From the end of its moves. Each run rolls any dice of the opening that the file does not."""
    if not file.moves or asked.at == 0:
        setup = completed(file.rules, file.setup)
        # The draft serves only to look names up in, so any dice will do for it.
        draft = Draft(file.rules, replace(setup, dice="given", seed=setup.seed or SEED))
        return _simulated(draft, asked, None if setup.seed else setup, progress)
    check_repeatable(file, "Simulate its opening with --at 0, or the encounter that it made.")
    played = play(file)
    if not played.ok and (asked.at is None or asked.at > played.draft.latest.n):
        raise BadInput(*played.problems(file.name), "Use --at to start from an earlier move.")
    return simulate(played.draft, asked, progress)


def question(history: History, asked: Asked, setup: AnySetup | None = None) -> Question:
    """Raises `BadInput`. With a `setup`, each run opens that for itself."""
    _check_count("runs", asked.runs, MAX_RUNS)
    for name, most in (("within", MAX_WITHIN), ("cores", 1_000)):
        if (value := getattr(asked, name)) is not None:
            _check_count(name, value, most)
    rules, fight = history.rules, history.moment_at(_start(history, asked)).fight
    if not fight.fighters:
        raise BadInput("Nobody is in the fight at this point.")
    starts: list[AnyFight | AnySetup] = [setup or fight]
    if asked.house_rules:
        change = ChangeHouseRules(by=GM, reason="another reading", set=dict(asked.house_rules))
        changed = judging.judge(rules, fight, change, Lowest()).fight
        starts.append(replace(setup, house_rules=changed.house_rules.flat()) if setup else changed)
    until, plans = condition(history, fight, asked.until), plans_from(rules, fight, asked.plans)
    return Question(rules, starts, until, asked.within, plans, str(asked.seed))


def _start(history: History, asked: Asked) -> int:
    return history.latest.n if asked.at is None else asked.at


def _check_count(name: str, value: object, most: int) -> None:
    if type(value) is not int or not 1 <= value <= most:
        raise BadInput(f"`{name}` is a whole number from 1 to {most:,}, not {value!r:.50}.")


def _simulated(
    history: History, asked: Asked, setup: AnySetup | None, progress: Progress
) -> Simulation:
    posed, runs = question(history, asked, setup), asked.runs
    first, *others = tallies = play_all(posed, runs, asked.cores, progress)
    length = asked.within or max([1, *(time for each in tallies for time in each.met.values())])
    made = sum((each.made for each in tallies), Counter())
    unused = {
        name: steps
        for name, plan in posed.plans.items()
        if (steps := [step.text for step in plan if (name, step.text) not in made])
    }
    return Simulation(
        str(posed.until),
        asked.within,
        history.rules.clock,
        _start(history, asked),
        runs,
        posed.seed,
        *_chance(first, runs, length),
        made.total(),
        unused,
        _compared(asked, first, others[0], length) if others else None,
    )


def _chance(
    tally: Tally, runs: int, length: int
) -> tuple[float, tuple[float, float], list[float], int]:
    """The interval is Wilson's, which stays sound near 0 and 1."""
    met, by_time = len(tally.met), Counter(tally.met.values())
    middle = (met + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * sqrt(met * (runs - met) / runs + _Z**2 / 4) / (runs + _Z**2)
    interval = middle - half if met else 0.0, middle + half if met < runs else 1.0
    growth = [so_far / runs for so_far in accumulate(by_time[i + 1] for i in range(length))]
    return met / runs, interval, growth, len(tally.unfinished)


def _compared(asked: Asked, first: Tally, other: Tally, length: int) -> OtherReading:
    """The interval is Agresti and Min's for matched pairs."""
    gained, lost = len(other.met.keys() - first.met), len(first.met.keys() - other.met)
    n = asked.runs + 2
    middle, half = (gained - lost) / n, _Z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / n) / n
    return OtherReading(
        dict(asked.house_rules),
        *_chance(other, asked.runs, length),
        (gained - lost) / asked.runs,
        (max(-1, middle - half), min(1, middle + half)),
        gained + lost,
    )
