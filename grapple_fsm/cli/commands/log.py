"""`log`."""

import sys
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import (
    EncounterArgument,
    FromOption,
    JsonOption,
    StoreOption,
    ToOption,
    opened,
)
from grapple_fsm.cli.terminal import answer, print_lines, write_bytes
from grapple_fsm.render.rulings import log_json, log_lines, ruling_lines
from grapple_fsm.review.search import Filter, following, rulings, rulings_up_to_damage


def log(
    encounter: EncounterArgument,
    /,
    *,
    fighter: Annotated[str | None, Parameter(help="Moves that concern this fighter.")] = None,
    grapple: Annotated[
        str | None, Parameter(help="Moves in one grapple: 'Anna>Bors' or 'Anna>Bors@neck'.")
    ] = None,
    event: Annotated[
        str | None, Parameter(help="A type of event, a kind of move, or a grapple's new state.")
    ] = None,
    time: Annotated[str | None, Parameter(help="Game time: 4, 4-6, 4.. or ..6.")] = None,
    ref: Annotated[str | None, Parameter(help="Moves that carry this label.")] = None,
    start: FromOption = None,
    end: ToOption = None,
    follow: Annotated[
        bool,
        Parameter(alias="-f", help="Wait for new moves. With --json, print one on each line."),
    ] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    wanted = Filter(
        fighter=fighter, grapple=grapple, event=event, time=time, ref=ref, start=start, end=end
    )
    with opened(encounter, store) as history:
        if follow:
            with suppress(KeyboardInterrupt):
                for ruling in filter(None, following(history, wanted)):
                    answer(ruling, ruling_lines(ruling), json)
                    sys.stdout.flush()
        elif json:
            if sys.stdout.isatty():
                history.progress = None  # A bar would break into the one long line.
            write_bytes(log_json(history.id, rulings(history, wanted)))
        else:
            print_lines(log_lines(rulings_up_to_damage(history, wanted)))
