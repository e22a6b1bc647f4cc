"""`blame`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import JsonOption, whole_number
from grapple_fsm.cli.progress import progress
from grapple_fsm.cli.terminal import answer
from grapple_fsm.files.fight import read_fight
from grapple_fsm.render.blames import blame_lines
from grapple_fsm.review import blame as blaming

_LIMIT = (
    f"How many moves the search may judge. By default {blaming.LIMIT:,}, "
    f"and {blaming.LIMIT_PER_MOVE} for each move of the file."
)


def blame(
    file: Annotated[Path, Parameter(help="A fight file with a refusal or an unmet `expect`.")],
    /,
    *,
    limit: Annotated[int | None, whole_number("The limit"), Parameter(help=_LIMIT)] = None,
    json: JsonOption = False,
) -> None:
    fight = read_fight(file)
    with progress("Searching", blaming.limit_for(fight, limit)) as advance:
        found = blaming.blame(fight, limit, advance)
    answer(found, blame_lines(found), json)
