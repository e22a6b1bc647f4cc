"""`odds` and `legal`."""

import re
from typing import Annotated

from cyclopts import Parameter
from msgspec.structs import replace

from grapple_fsm.cli.options import EncounterArgument, JsonOption, MoveWords, StoreOption, opened
from grapple_fsm.cli.terminal import answer
from grapple_fsm.errors import BadInput
from grapple_fsm.files.typed_move import move_fields
from grapple_fsm.render.odds import legal_lines, odds_lines
from grapple_fsm.review.odds import odds_at, odds_of_fields
from grapple_fsm.review.odds.legal import legal_now

_NUMBER = re.compile(r"-?\d{1,18}")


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
            found = odds_of_fields(history, move_fields(by, do, [*words, *places]), n)
        elif n is not None:
            found = odds_at(history, n)
        else:
            offered = legal_now(history, by)
            rolled = replace(offered, legal=[m for m in offered.legal if m.odds], refused=[])
            answer(rolled, legal_lines(rolled, "roll for"), json)
            return
    answer(found, odds_lines(found), json)


def legal(
    encounter: EncounterArgument,
    /,
    fighter: Annotated[str | None, Parameter(help="By default, whoever is to move.")] = None,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        offered = legal_now(history, fighter)
    answer(offered, legal_lines(offered), json)
