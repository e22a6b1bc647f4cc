"""`odds` and `legal`."""

import re
import shlex
from typing import Annotated, Any

from cyclopts import Parameter
from msgspec.structs import replace

from grapple_fsm.cli.options import EncounterArgument, JsonOption, StoreOption, opened
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.cli.typed_move import MoveWords, move_fields
from grapple_fsm.errors import BadInput
from grapple_fsm.files.moves import move_from
from grapple_fsm.referee.history import History
from grapple_fsm.review.odds import Odds, odds_at, odds_of
from grapple_fsm.review.odds.legal import LegalMoves, legal_now
from grapple_fsm.review.unstruck import judged_in
from grapple_fsm.review.values import worded

_NUMBER = re.compile(r"-?\d{1,18}")
_LONGEST_FRACTION = 30


def odds(
    encounter: EncounterArgument,
    by: Annotated[str | None, Parameter(help="Who moves. Alone, all that they could do.")] = None,
    do: Annotated[str | None, Parameter(help="One move, typed as for `grapple move`.")] = None,
    /,
    *words: MoveWords,
    at: Annotated[
        list[str] | None, Parameter(help="A past move's number: the odds before its dice.")
    ] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    # A typed move may have an `--at` of its own, which is never a number.
    numbers = [int(each) for each in at or () if _NUMBER.fullmatch(each)]
    places = [f"--at={each}" for each in at or () if not _NUMBER.fullmatch(each)]
    if len(numbers) > 1 or (places and not do):
        raise BadInput("--at takes one move's number.")
    if (words or numbers) and by and not do:
        raise BadInput(f"Name the move after {by}, as for `grapple move`.")
    n = numbers[0] if numbers else None
    with opened(encounter, store) as history:
        if by and not do and _NUMBER.fullmatch(by) and by not in history.latest.fight.fighters:
            n, by = int(by), None  # As `explain` and `dispute` take it.
        if by and do:
            found = _typed(history, n, move_fields(by, do, [*words, *places]))
        elif n is not None:
            found = odds_at(history, n)
        else:
            offered = legal_now(history, by)
            rolled = [each for each in offered.legal if each.odds]
            _print_legal(replace(offered, legal=rolled, refused=[]), json, "roll for")
            return
    if json:
        print_json(found)
    else:
        _print_odds(found)


def legal(
    encounter: EncounterArgument,
    /,
    fighter: Annotated[str | None, Parameter(help="By default, whoever is to move.")] = None,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        _print_legal(legal_now(history, fighter), json, "do")


def _typed(history: History, n: int | None, fields: dict[str, Any]) -> Odds:
    """A move made now, or in place of move `n`."""
    if n is None:
        fight = history.latest.fight
    else:
        before, step = history.step(n)
        fight = judged_in(before, step.record).fight
    return replace(odds_of(history.rules, fight, move_from(history.rules, fight, fields)), n=n)


def _percent(chance: float) -> str:
    """Only a certainty is shown as 0% or 100%."""
    shown = f"{chance:.1%}"
    if 0 < chance < 1 and shown in ("0.0%", "100.0%"):
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return shown


def _fraction(exact: str) -> str:
    return f" ({exact})" if "/" in exact and len(exact) <= _LONGEST_FRACTION else ""


def _print_odds(found: Odds) -> None:
    say(("" if found.n is None else f"#{found.n}  ", "bold"), (found.text, "bold"))
    chance = (_percent(found.success), "bold green")
    say("  ", chance, (_fraction(found.exact), "dim"), f" that {found.question}")
    if found.tie:
        say(f"  {_percent(found.tie)} that it is a tie")
    for defence in found.defences:
        remark = " (best)" if defence.best else " (gives ground)" if defence.gives_ground else ""
        say(f"  {_percent(defence.success):>8}  if {defence.text}", (remark, "cyan"))


def _print_legal(offered: LegalMoves, json: bool, verb: str) -> None:
    if json:
        print_json(offered)
        return
    if offered.fighter is None:
        say("Nobody can move.")
        return
    owes = f" owes {offered.owed} and" if offered.owed and offered.turn == offered.fighter else ""
    what = "may:" if offered.legal else f"has nothing to {verb} now."
    say((f"{offered.fighter}{owes} {what}", "bold"))
    typed = [_as_typed(each.move) for each in offered.legal]
    width = max(map(len, typed), default=0)
    for words, each in zip(typed, offered.legal, strict=True):
        chance = _percent(each.odds.success) if each.odds else ""
        say((f"{chance:>8}", "green"), "  ", (words.ljust(width), "bold"), "  ", each.text)
    _print_refused(offered)


def _print_refused(offered: LegalMoves) -> None:
    """Moves that are refused for one reason share a line."""
    by_reason: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for each in offered.refused:
        by_reason.setdefault((each.rule, each.message), []).append(each.move)
    if by_reason:
        say(("Refused:", "bold"))
    allowed = {each.move["do"] for each in offered.legal}
    for (rule, message), moves in by_reason.items():
        names = dict.fromkeys(
            _as_typed(move) if move["do"] in allowed else move["do"] for move in moves
        )
        say("  ", (", ".join(names), "red"), f": {message} ", (f"({rule})", "magenta"))


def _as_typed(move: dict[str, Any]) -> str:
    """The words that follow the mover's name in `grapple move`."""
    words = [move[key] for key in ("do", "target") if key in move]
    for key, value in move.items():
        if key not in ("by", "do", "target"):
            text = ",".join(map(str, value)) if isinstance(value, list) else worded(value)
            option = f"--{key.replace('_', '-')}"
            words += [option] if value is True else [option, text]
    return shlex.join(words)
