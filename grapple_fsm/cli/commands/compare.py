"""`diff` and `trace`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import MOVE_NUMBER, EncounterArgument, JsonOption, StoreOption, opened
from grapple_fsm.cli.render.differences import arrow, print_changes, print_heading
from grapple_fsm.cli.render.rulings import print_ruling
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.errors import BadInput, NotFound
from grapple_fsm.referee.history import History
from grapple_fsm.review import trace as tracing
from grapple_fsm.review.diff import EncountersDiff, Parting, diff_encounters, diff_moves
from grapple_fsm.review.values import worded

_USAGE = "Compare two moves with `diff ENCOUNTER 3 7`, or two encounters with `diff ONE OTHER`."


def diff(
    encounter: EncounterArgument,
    other: Annotated[str, Parameter(help="Another encounter, or the first of two move numbers.")],
    move: Annotated[int | None, MOVE_NUMBER, Parameter(help="The second move number.")] = None,
    /,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    is_number = other.isdecimal() and len(other) < 20
    if move is not None and not is_number:
        raise BadInput(_USAGE)
    with opened(encounter, store) as history:
        if move is not None:
            _diff_moves(history, int(other), move, json)
            return
        try:
            with opened(other, store) as other_history:
                compared = diff_encounters(history, other_history)
        except NotFound as missing:
            raise BadInput(*missing.problems, *[_USAGE] * is_number) from None
    (print_json if json else _print_encounters)(compared)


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
    if json:
        print_json(traced)
        return
    say((traced.path, "bold"), f" opens as {worded(traced.opening)}.")
    lengths = [len(worded(move.before) + worded(move.after)) for move in traced.changes]
    width = max(lengths, default=0)
    for move, length in zip(traced.changes, lengths, strict=True):
        say(
            (f"#{move.n:<3} ", "bold"),
            (f"{traced.clock} {move.time:<3} ", "dim"),
            *arrow(move.before, move.after),
            " " * (width - length + 3),
            ("[struck] " if move.struck else "", "red"),
            (move.text, "strike" if move.struck else ""),
        )
    say(f"It is now {worded(traced.now)}." if traced.changes else "No move has changed it.")


def _diff_moves(history: History, left: int, right: int, json: bool) -> None:
    compared = diff_moves(history, left, right)
    if json:
        print_json(compared)
        return
    print_ruling(compared.left)
    print_ruling(compared.right)
    print_changes(f"After move {left} → after move {right}", compared.changes)


def _print_encounters(compared: EncountersDiff) -> None:
    both = f"{compared.left} → {compared.right}"
    if compared.same:
        say((both, "bold"), ": the same opening, moves, dice and state.")
        return
    say((both, "bold"), f". Moves in common: {compared.in_common}.")
    if compared.opening:
        print_changes("At the opening", compared.opening)
    if compared.other_numbers:
        _print_parting(
            "First other numbers, with the same outcome", compared, compared.other_numbers
        )
    if compared.parting:
        _print_parting("Where they part", compared, compared.parting)
    print_changes("Now", compared.changes)


def _print_parting(heading: str, compared: EncountersDiff, parting: Parting) -> None:
    print_heading(heading)
    for encounter, ruling in ((compared.left, parting.left), (compared.right, parting.right)):
        say((encounter, "cyan"), ":" if ruling else " has no more moves.")
        if ruling:
            print_ruling(ruling)
