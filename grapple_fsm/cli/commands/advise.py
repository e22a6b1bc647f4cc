"""`advise`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import EncounterArgument, JsonOption, StoreOption, opened
from grapple_fsm.cli.terminal import answer
from grapple_fsm.render.advice import advice_lines
from grapple_fsm.review.advice import advice_now


def advise(
    encounter: EncounterArgument,
    /,
    fighter: Annotated[str | None, Parameter(help="By default, whoever is to move.")] = None,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        advice = advice_now(history, fighter)
    answer(advice, advice_lines(advice), json)
