"""`dispute`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import MOVE_NUMBER, JsonOption, StoreOption, opened
from grapple_fsm.cli.terminal import answer
from grapple_fsm.files.fight import is_fight_file, read_fight
from grapple_fsm.render.disputes import dispute_lines, file_dispute_lines
from grapple_fsm.review import dispute as disputing


def dispute(
    encounter: Annotated[str, Parameter(help="An id, an archive's path, or a fight file.")],
    move: Annotated[
        int, MOVE_NUMBER, Parameter(help="The move. In a fight file, refused moves count too.")
    ],
    /,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    if is_fight_file(Path(encounter)):
        found = disputing.dispute_file(read_fight(Path(encounter), half_remembered=True), move)
        answer(found, file_dispute_lines(found, encounter), json)
        return
    with opened(encounter, store) as history:
        found = disputing.dispute(history, move)
    answer(found, dispute_lines(found, history.id, encounter), json)
