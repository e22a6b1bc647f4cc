"""`move`, and reporting any move that is made or refused."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.commands.play import accepted_json, print_ending
from grapple_fsm.cli.options import MOVE_NUMBER, IdArgument, JsonOption, StoreOption, opened_stored
from grapple_fsm.cli.render.rulings import print_ruling
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.cli.typed_move import MoveWords, move_fields, read_move
from grapple_fsm.errors import NeededRoll, Refused
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.review.account import Refusal
from grapple_fsm.review.ruling import ruling


def move(
    encounter: IdArgument,
    by: Annotated[str, Parameter(help="Who moves: a fighter, or gm.")],
    do: Annotated[str, Parameter(help="The move.")],
    /,
    *words: MoveWords,
    number: Annotated[
        int | None,
        MOVE_NUMBER,
        Parameter(help="The number that it must get, so a retry is safe."),
    ] = None,
    dry_run: Annotated[bool, Parameter(help="Only check it, and list its rolls.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    fields = move_fields(by, do, words)
    with opened_stored(encounter, store) as stored:
        if not dry_run:
            make_move(stored, fields, json, number)
            return
        with refusals(json):
            needs = stored.dry_run(
                lambda fight: read_move(stored.rules, fight, fields), number
            ).needs
        _print_needs(needs, json)


def make_move(
    stored: LiveHistory, fields: Mapping[str, object], json: bool, number: int | None = None
) -> None:
    rules = stored.rules
    with refusals(json):
        accepted = stored.submit(lambda fight: read_move(rules, fight, fields), n=number)
    if json:
        print_json({"encounter": stored.id} | accepted_json(rules, accepted))
        return
    print_ruling(ruling(rules, accepted.record, accepted.entry.hash))
    if accepted.repeated:
        say(("This move was already in the log, so nothing was added.", "dim"))
    print_ending(stored)


@contextmanager
def refusals(json: bool) -> Iterator[None]:
    """Reports a refusal as JSON too, and says how to give the rolls that it lacks."""
    try:
        yield
    except Refused as refused:
        if json:
            print_json({"refused": Refusal.of(refused)})
        if not refused.needs:
            raise
        options = " ".join(f"--roll {shlex.quote(f'{need.name}=N')}" for need in refused.needs)
        raise Refused(refused.rule, f"{refused.message} Add {options}.") from None


def _print_needs(needs: tuple[NeededRoll, ...], json: bool) -> None:
    if json:
        print_json({"needs": needs})
        return
    say("The move is legal. Nothing was stored.")
    for need in needs:
        target = "" if need.target is None else f", target {need.target}"
        say(f"  It needs {need.name}: {need.dice}{target}")
