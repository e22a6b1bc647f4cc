"""`report`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from grapple_fsm.cli.options import (
    MOVE_NUMBER,
    EncounterArgument,
    JsonOption,
    StoreOption,
    is_archive,
    opened,
    whole_number,
)
from grapple_fsm.cli.output import write_to
from grapple_fsm.cli.progress import progress
from grapple_fsm.cli.terminal import print_json, print_lines, say, write_bytes
from grapple_fsm.errors import BadInput
from grapple_fsm.render.states import receipt_line
from grapple_fsm.web import report as reports


def report(
    encounter: EncounterArgument,
    /,
    *,
    output: Annotated[
        str | None,
        Parameter(
            alias="-o",
            allow_leading_hyphen=True,
            help="The file to write, or - for stdout. By default the id, with .html.",
        ),
    ] = None,
    at: Annotated[int | None, MOVE_NUMBER, Parameter(help="The move that it opens on.")] = None,
    disputes: Annotated[
        int,
        whole_number("--disputes"),
        Parameter(
            validator=validators.Number(gte=0),
            help="How many of the last moves get their dispute worked out.",
        ),
    ] = reports.DISPUTES,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        now = history.latest
        with progress("Writing", now.n) as advance:
            page = reports.report(history, disputes, advance, at).encode()
    if output == "-":
        write_bytes([page])
        return
    # An archive can claim any id, so only its last part may name a file.
    path = Path(output or Path(f"{history.id}.html").name)
    if is_archive(encounter) and path.exists() and path.samefile(encounter):
        raise BadInput(f"{path} is the archive itself. Give the report another name.")
    write_to([page], path)
    if json:
        print_json({"encounter": history.id, "n": now.n, "head": now.head, "file": str(path)})
        return
    say(f"Wrote {path}. Open it in a browser; it needs no server.")
    if now.n > disputes:
        say(f"It has disputes for the last {disputes} moves. --disputes {now.n} gives them all.")
    print_lines([receipt_line(history.id, now.n, now.head)])
