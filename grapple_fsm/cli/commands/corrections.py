"""`rewind`, `house-rule` and `overrule`."""

import getpass
import sys
from typing import Annotated

from cyclopts import Parameter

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
from grapple_fsm.cli.terminal import answer, confirmed, print_lines
from grapple_fsm.engine.fields import GM
from grapple_fsm.errors import BadInput, GrappleError, StoreUnreachable
from grapple_fsm.files.typed_move import read_house_rules
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.render.overrulings import overruling_lines, plan_lines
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
        make_move(stored, {"do": "rewind", "to": to} | _signed(reason, who), json)


def house_rule(
    encounter: IdArgument,
    /,
    *rules: Annotated[str, Parameter(help="KEY=VALUE, or from=FILE. See `grapple rules`.")],
    reason: Reason,
    who: Who = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    if not rules:
        raise BadInput("Name a house rule and its new value, as KEY=VALUE.")
    typed = assignments("house-rule", rules)
    with opened_stored(encounter, store) as stored:
        chosen = read_house_rules(stored.rules, typed)
        make_move(stored, {"do": "house_rule", "set": chosen} | _signed(reason, who), json)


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
        list[str] | None, Parameter(help="NAME=VALUE for a new roll that the verdict calls for.")
    ] = None,
    play_again: Annotated[
        bool, Parameter(help="Play the later moves that are still legal again, with their dice.")
    ] = False,
    dry_run: Annotated[bool, Parameter(help="Only show what it would do.")] = False,
    yes: Annotated[bool, Parameter(alias="-y", help="Do not ask first.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    rolls = assignments("--roll", roll)
    with (opened if dry_run else opened_stored)(encounter, store) as history, refusals(json):
        ruled = overruling_move(
            history, move, verdict, reason=reason, who=who or _login(), roll=of, rolls=rolls
        )
        plan = overruling.preview(history, ruled)
        if dry_run:
            answer(plan, plan_lines(plan), json)
            return
        asking = sys.stdin.isatty() and not yes
        if asking or not json:
            print_lines(plan_lines(plan), sys.stderr if json else sys.stdout)
        if asking and not confirmed(f"Overrule move {move}?"):
            raise GrappleError("Nothing was stored.")
        assert isinstance(history, LiveHistory)
        done = overruling.overrule(history, ruled, play_again, n=plan.n)
    answer(done, overruling_lines(history.rules, plan, done), json)
    if stop := next((later for later in done.later if later.n == done.stopped_at), None):
        failure = StoreUnreachable if stop.status == "unreachable" else GrappleError
        raise failure(f"Playing again stopped at move {stop.n}. {stop.message}")


def _signed(reason: str, who: str | None) -> dict[str, object]:
    return {"by": GM, "reason": reason, "who": who or _login()}


def _login() -> str | None:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):
        return None  # A container's user may have no name.
