"""`log`."""

import sys
from collections.abc import Iterable, Iterator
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
from grapple_fsm.cli.render.rulings import print_ruling
from grapple_fsm.cli.render.terminal import json_text, print_json, say, write_bytes
from grapple_fsm.review.ruling import Ruling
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
            _follow(following(history, wanted), json)
        elif json:
            if sys.stdout.isatty():
                history.progress = None  # A bar would break into the one long line.
            write_bytes(_document(history.id, rulings(history, wanted)))
        else:
            _print_all(rulings_up_to_damage(history, wanted))


def _follow(found: Iterable[Ruling], json: bool) -> None:
    with suppress(KeyboardInterrupt):
        for ruling in found:
            (print_json if json else print_ruling)(ruling)
            sys.stdout.flush()


def _document(encounter: str, found: Iterable[Ruling]) -> Iterator[bytes]:
    """One JSON document, a ruling at a time."""
    yield f'{{"encounter":{json_text(encounter)},"moves":['.encode()
    for index, ruling in enumerate(found):
        yield f"{',' if index else ''}{json_text(ruling)}".encode()
    yield b"]}\n"


def _print_all(found: Iterable[Ruling]) -> None:
    ruling = None
    for ruling in found:
        print_ruling(ruling)
    if ruling is None:
        say(("No move fits.", "dim"))
