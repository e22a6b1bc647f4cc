"""`move`, and reporting any move that is made or refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import (
    MOVE_NUMBER,
    IdArgument,
    JsonOption,
    MoveWords,
    StoreOption,
    opened_stored,
)
from grapple_fsm.cli.terminal import answer, print_json
from grapple_fsm.errors import Refused
from grapple_fsm.files.typed_move import move_fields, read_move, with_roll_options
from grapple_fsm.log.store import WaitFor
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.render.moves import accepted_json, accepted_lines, needs_lines
from grapple_fsm.review.account import Refusal
from grapple_fsm.review.replay import replay_at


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
    wait_for: Annotated[
        WaitFor | None, Parameter(help="On Redis, finish only once the move is there.")
    ] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    fields = move_fields(by, do, words)
    with opened_stored(encounter, store, wait_for) as stored:
        if not dry_run:
            make_move(stored, fields, json, number)
            return
        with refusals(json):
            needs = stored.dry_run(partial(read_move, stored.rules, fields=fields), number).needs
        answer({"needs": needs}, needs_lines(needs), json)


def make_move(
    stored: LiveHistory, fields: Mapping[str, object], json: bool, number: int | None = None
) -> None:
    rules = stored.rules
    with refusals(json):
        accepted = stored.submit(lambda fight: read_move(rules, fight, fields), n=number)
    lines = accepted_lines(rules, accepted, replay_at(stored, stored.latest))
    answer({"encounter": stored.id} | accepted_json(rules, accepted), lines, json)


@contextmanager
def refusals(json: bool) -> Iterator[None]:
    """Reports a refusal as JSON too, and says how to give the rolls that it lacks."""
    try:
        yield
    except Refused as refused:
        if json:
            print_json({"refused": Refusal.of(refused)})
        raise with_roll_options(refused) from None
