"""`explain`, `trace` and `diff`."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import MOVE_NUMBER, EncounterArgument, JsonOption, StoreOption, opened
from grapple_fsm.cli.terminal import answer
from grapple_fsm.errors import BadInput, NotFound
from grapple_fsm.files.fight import FightFile, is_fight_file, read_fight
from grapple_fsm.referee.history import History
from grapple_fsm.render.changes import (
    encounters_diff_lines,
    explanation_lines,
    moves_diff_lines,
    trace_lines,
)
from grapple_fsm.review import explain as explaining
from grapple_fsm.review import trace as tracing
from grapple_fsm.review.diff import diff_encounters, diff_moves

_USAGE = "Compare two moves with `diff ENCOUNTER 3 7`, or two encounters with `diff ONE OTHER`."


def explain(
    encounter: EncounterArgument,
    move: Annotated[int, MOVE_NUMBER, Parameter(help="The move's number. 0 is the opening.")],
    /,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        explained = explaining.explain(history, move)
    answer(explained, explanation_lines(history.rules, explained), json)


def diff(
    encounter: Annotated[str, Parameter(help="An id, an archive's path, or a fight file.")],
    other: Annotated[str, Parameter(help="Another of those, or the first of two move numbers.")],
    move: Annotated[int | None, MOVE_NUMBER, Parameter(help="The second move number.")] = None,
    /,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    is_number = other.isdecimal() and len(other) < 20
    if move is not None and not is_number:
        raise BadInput(_USAGE)
    with _compared(encounter, store) as history:
        if move is not None:
            moves = diff_moves(history, int(other), move)
            answer(moves, moves_diff_lines(moves), json)
            return
        try:
            with _compared(other, store) as other_history:
                compared = diff_encounters(history, other_history)
        except NotFound as missing:
            advice = [_USAGE] if is_number else []
            raise BadInput(*missing.problems, *advice) from None
    answer(compared, encounters_diff_lines(compared), json)


def _compared(name: str, store: str | None) -> AbstractContextManager[History | FightFile]:
    return nullcontext(read_fight(Path(name))) if is_fight_file(Path(name)) else opened(name, store)


def trace(
    encounter: EncounterArgument,
    path: Annotated[
        str,
        Parameter(help="Bors.hp, 'Anna>Bors', 'Anna>Bors@neck.hands', turn or a house rule."),
    ],
    /,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        traced = tracing.trace(history, path)
    answer(traced, trace_lines(traced), json)
