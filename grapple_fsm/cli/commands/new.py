"""`new`."""

import re
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter
from msgspec.structs import replace

from grapple_fsm.cli.options import IdOption, JsonOption, StoreOption, assignments
from grapple_fsm.cli.terminal import answer, warn
from grapple_fsm.engine import registry
from grapple_fsm.engine.fields import MAX_TEXT_LENGTH
from grapple_fsm.engine.house_rules import merged
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import FightFile, fight_from, read_fight
from grapple_fsm.files.typed_move import put, read_house_rules
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.draft import Draft
from grapple_fsm.render.rulings import ruling_lines
from grapple_fsm.render.states import ending_lines
from grapple_fsm.review.replay import replay_at
from grapple_fsm.review.search import ruling_at

# A comma may also be part of a value, as in `hex=1,0`.
_NEXT_FIELD = re.compile(r",(?=[^,=]*=|\s*$)")


def new(
    file: Annotated[Path | None, Parameter(help="A fight file. Its moves are not played.")] = None,
    /,
    *,
    fighter: Annotated[
        list[str] | None, Parameter(help="In place of a file: Anna, or Anna:st=12,skills.judo=15.")
    ] = None,
    rules: Annotated[str | None, Parameter(help=" or ".join(registry.NAMES))] = None,
    house_rule: Annotated[list[str] | None, Parameter(help="KEY=VALUE, or from=FILE.")] = None,
    dice: Annotated[Literal["given", "fair"] | None, Parameter(help="Who rolls.")] = None,
    seed: Annotated[str | None, Parameter(help="Supplies every roll that is not given.")] = None,
    id: IdOption = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    fight = _fight(file, fighter, rules)
    if fight.moves:
        warn(f"The moves in {fight.name} were not played. `grapple play` plays them.")
    if seed is not None and not 0 < len(seed) <= MAX_TEXT_LENGTH:
        raise BadInput(f"--seed takes 1 to {MAX_TEXT_LENGTH} characters.")
    changed = read_house_rules(fight.rules, assignments("--house-rule", house_rule))
    setup = replace(
        fight.setup,
        house_rules=merged(fight.setup.house_rules, changed),
        dice=dice or fight.setup.dice,
        seed=seed or fight.setup.seed,
    )
    draft = Draft(fight.rules, setup, id)
    with closing(open_store(store)) as opened_store:
        draft.save(opened_store)
    now = replay_at(draft, draft.start)
    answer(now, chain(ruling_lines(ruling_at(draft, 0)), ending_lines(draft.rules, now)), json)


def _fight(file: Path | None, fighters: list[str] | None, rules: str | None) -> FightFile:
    if file is not None:
        if fighters or rules:
            raise BadInput("A fight file names its own rules and fighters.")
        return read_fight(file)
    if not fighters:
        raise BadInput("Give a fight file, or one --fighter for each fighter.")
    described: dict[str, Any] = {}
    for each in fighters:
        name, _, fields = each.partition(":")
        if name in described:
            raise BadInput(f"--fighter names {name} twice.")
        described[name] = {}
        for key, value in assignments("--fighter", filter(None, _NEXT_FIELD.split(fields))).items():
            put(described[name], key.split("."), value)
    return fight_from({"rules": rules or registry.DEFAULT, "fighters": described}, folder=Path())
