"""`list`, `import` and `delete`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import IdArgument, JsonOption, StoreOption
from grapple_fsm.cli.render.states import print_receipt
from grapple_fsm.cli.render.terminal import confirmed, print_json, progress, say
from grapple_fsm.errors import AlreadyExists, BadInput, DamagedLog
from grapple_fsm.log.archive import Archive
from grapple_fsm.log.ids import checked_id
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.saving import import_log
from grapple_fsm.review.listing import summaries
from grapple_fsm.review.values import counted


def list_encounters(*, store: StoreOption = None, json: JsonOption = False) -> None:
    with closing(open_store(store)) as opened_store:
        found = list(summaries(opened_store))
    if json:
        print_json({"encounters": found})
        return
    if not found:
        say("The store has no encounters. `grapple demo` makes one.")
    width = max((len(each.id) for each in found), default=0)
    for each in found:
        name = (f"{each.id:<{width}}  ", "bold")
        if each.opened is None:
            say(name, (each.damage or "", "red"))
        else:
            when = (f"{each.opened:%Y-%m-%d %H:%M} UTC  ", "dim")
            say(name, when, f"{each.rules:<8} {each.n:>6} moves  {', '.join(each.fighters)}")


def import_archive(
    file: Annotated[str, Parameter(help="An archive, or - for stdin.", allow_leading_hyphen=True)],
    /,
    *,
    id: Annotated[str | None, Parameter(help="By default, the id that it first had.")] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    if id is not None:
        checked_id(id)
    archive = Archive.from_bytes(sys.stdin.buffer.read()) if file == "-" else Archive(Path(file))
    with closing(open_store(store)) as opened_store, progress("Importing") as advance:
        try:
            stored = import_log(opened_store, archive, id, progress=advance)
        except AlreadyExists as taken:
            raise BadInput(f"{taken} --id gives it one.") from None
        except DamagedLog as damage:
            raise BadInput(f"{file} was not imported. {damage}") from None
    if json:
        print_json({"encounter": stored.id, "n": stored.head.n, "head": stored.head.hash})
    else:
        print_receipt(stored.id, stored.head.n, stored.head.hash)


def delete(
    encounter: IdArgument,
    /,
    *,
    yes: Annotated[bool, Parameter(alias="-y", help="Do not ask.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with closing(open_store(store)) as opened_store:
        head = opened_store.head(encounter)
        moves = head.n
        if not (yes or confirmed(f"Delete {encounter} and its {counted(moves, 'move')} for good?")):
            raise BadInput("Nothing was deleted. Answer yes, or pass --yes.")
        opened_store.delete(encounter, head.life)
    if json:
        print_json({"deleted": encounter})
    else:
        say(f"Deleted {encounter}.")
