"""`simulate`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from msgspec.structs import replace

from grapple_fsm.cli.options import (
    MOVE_NUMBER,
    JsonOption,
    StoreOption,
    assignments,
    opened,
    whole_number,
)
from grapple_fsm.cli.progress import progress
from grapple_fsm.cli.terminal import answer
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import is_fight_file, read_fight
from grapple_fsm.files.typed_move import read_house_rules
from grapple_fsm.render.simulations import simulation_lines
from grapple_fsm.review import simulation


def simulate(
    fight: Annotated[str, Parameter(help="A fight file, an id, or an archive's path.")],
    /,
    *,
    until: Annotated[
        str, Parameter(help="In quotes, such as 'Ogre>Knight=pinned', 'Bo.hp<=0' or winner=Ana.")
    ],
    within: Annotated[
        int | None,
        whole_number("--within"),
        Parameter(help="Seconds or ticks. By default, until a side wins."),
    ] = None,
    runs: Annotated[
        int, whole_number("--runs"), Parameter(help="How many fights.")
    ] = simulation.RUNS,
    seed: Annotated[str, Parameter(help="Another gives other dice.")] = simulation.SEED,
    plan: Annotated[
        list[str] | None, Parameter(help="Such as Ogre=pin,takedown,grapple: best move first.")
    ] = None,
    house_rule: Annotated[
        list[str] | None, Parameter(help="KEY=VALUE or from=FILE, to compare on the same dice.")
    ] = None,
    at: Annotated[
        int | None, MOVE_NUMBER, Parameter(help="The move to start after. By default, the last.")
    ] = None,
    cores: Annotated[
        int | None, whole_number("--cores"), Parameter(help="By default, all.")
    ] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    asked = simulation.Asked(
        until=until, within=within, runs=runs, seed=seed, plans=_plans(plan), at=at, cores=cores
    )
    other = assignments("--house-rule", house_rule)
    if is_fight_file(Path(fight)):
        file = read_fight(Path(fight))
        asked = replace(asked, house_rules=read_house_rules(file.rules, other))
        with progress("Simulating", runs, "run") as advance:
            found = simulation.simulate_file(file, asked, advance)
    else:
        with opened(fight, store) as history, progress("Simulating", runs, "run") as advance:
            asked = replace(asked, house_rules=read_house_rules(history.rules, other))
            found = simulation.simulate(history, asked, advance)
    answer(found, simulation_lines(found), json)


def _plans(words: list[str] | None) -> dict[str, str]:
    plans = {}
    for word in words or ():
        name, equals, moves = word.partition("=")
        if not equals:
            raise BadInput(f"--plan takes NAME=MOVE,MOVE, not {word!r}.")
        if name in plans:
            raise BadInput(f"--plan gives {name} twice. Give one plan, with commas in it.")
        plans[name] = moves
    return plans
