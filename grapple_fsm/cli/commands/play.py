"""`play`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import IdOption, JsonOption, StoreOption
from grapple_fsm.cli.progress import progress
from grapple_fsm.cli.terminal import complain, print_json, print_lines
from grapple_fsm.files.fight import read_fight
from grapple_fsm.log.urls import open_store
from grapple_fsm.render.fights import played_json, played_lines
from grapple_fsm.review import play as playing


def play(
    file: Annotated[Path, Parameter(help="A fight file, in YAML or JSON.")],
    /,
    *,
    id: IdOption = None,
    dry_run: Annotated[bool, Parameter(help="Store nothing.")] = False,
    keep_going: Annotated[bool, Parameter(help="Play on after an unexpected refusal.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> int:
    fight = read_fight(file)
    with progress("Judging", len(fight.moves)) as advance:
        played = playing.play(fight, id, keep_going, advance)
    if not dry_run:
        with closing(open_store(store)) as opened_store:
            played.draft.save(opened_store)
    if json:
        print_json(played_json(fight, played) | {"stored": not dry_run})
    else:
        print_lines(played_lines(fight, played, stored=not dry_run))
    complain(*map(str, played.problems(fight.name)))
    return 0 if played.ok else 1
