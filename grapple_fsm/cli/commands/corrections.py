"""`rewind`, `house-rule` and `overrule`."""

import getpass
import sys
from contextlib import redirect_stdout
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli import FINE, REFUSED, UNREACHABLE
from grapple_fsm.cli.commands.move import make_move, refusals
from grapple_fsm.cli.options import (
    MOVE_NUMBER,
    EncounterArgument,
    IdArgument,
    JsonOption,
    StoreOption,
    assignments,
    opened,
    opened_stored,
)
from grapple_fsm.cli.render.overrulings import print_overruling, print_plan
from grapple_fsm.cli.render.terminal import complain, confirmed, print_json
from grapple_fsm.engine.fields import GM
from grapple_fsm.errors import BadInput
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.review import overruling
from grapple_fsm.review.overruling.verdicts import overruling_move

Reason = Annotated[str, Parameter(help="Why. It is kept in the log.")]
Who = Annotated[str | None, Parameter(help="Who decided. By default, your login name.")]


def rewind(
    encounter: IdArgument,
    /,
    to: Annotated[int, MOVE_NUMBER, Parameter(help="The last move to keep. 0 is the opening.")],
    *,
    reason: Reason,
    who: Who = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened_stored(encounter, store) as stored:
        _correct(stored, json, do="rewind", to=to, reason=reason, who=who or _login())


def house_rule(
    encounter: IdArgument,
    /,
    *rules: Annotated[str, Parameter(help="KEY=VALUE. `grapple rules` lists them.")],
    reason: Reason,
    who: Who = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    if not rules:
        raise BadInput("Name a house rule and its new value, as KEY=VALUE.")
    chosen = assignments("house-rule", rules)
    with opened_stored(encounter, store) as stored:
        _correct(stored, json, do="house_rule", set=chosen, reason=reason, who=who or _login())


def overrule(
    encounter: EncounterArgument,
    move: Annotated[int, MOVE_NUMBER, Parameter(help="The move's number.")],
    verdict: Annotated[
        str,
        Parameter(
            help="success, failure, tie, critical, fumble, hit, miss, won, lost, or who wins."
        ),
    ],
    /,
    *,
    reason: Reason,
    who: Who = None,
    of: Annotated[
        str | None, Parameter(help="The roll to overrule. By default, the move's main one.")
    ] = None,
    roll: Annotated[
        tuple[str, ...],
        Parameter(help="NAME=VALUE for a new roll that the verdict calls for.", show_default=False),
    ] = (),
    play_again: Annotated[
        bool, Parameter(help="Play the later moves that are still legal again, with their dice.")
    ] = False,
    dry_run: Annotated[bool, Parameter(help="Only show what it would do.")] = False,
    yes: Annotated[bool, Parameter(alias="-y", help="Do not ask first.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> int:
    rolls = assignments("--roll", roll)
    with (opened if dry_run else opened_stored)(encounter, store) as history, refusals(json):
        ruled = overruling_move(
            history, move, verdict, reason=reason, who=who or _login(), roll=of, rolls=rolls
        )
        plan = overruling.preview(history, ruled)
        if dry_run:
            (print_json if json else print_plan)(plan)
            return FINE
        asking = sys.stdin.isatty() and not yes
        if asking or not json:
            with redirect_stdout(sys.stderr if json else sys.stdout):
                print_plan(plan)
        if asking and not confirmed(f"Overrule move {move}?"):
            complain("Nothing was stored.")
            return REFUSED
        assert isinstance(history, LiveHistory)
        done = overruling.overrule(history, ruled, play_again, n=plan.n)
    if json:
        print_json(done)
    else:
        print_overruling(history.rules, plan, done)
    return _status(done)


def _correct(stored: LiveHistory, json: bool, **fields: object) -> None:
    make_move(stored, {"by": GM, **fields}, json)


def _status(done: overruling.Overruling) -> int:
    for later in done.later:
        if later.n == done.stopped_at:
            complain(f"Playing again stopped at move {later.n}. {later.message}")
            return UNREACHABLE if later.status == "unreachable" else REFUSED
    return FINE


def _login() -> str | None:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return None  # A container's user may have no name.
