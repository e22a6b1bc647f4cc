"""`list`, `import` and `delete`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import IdArgument, JsonOption, StoreOption
from grapple_fsm.cli.progress import progress
from grapple_fsm.cli.terminal import answer, confirmed
from grapple_fsm.errors import AlreadyExists, BadInput, DamagedLog
from grapple_fsm.files.labels import labels_in
from grapple_fsm.log.archive import Archive
from grapple_fsm.log.ids import checked_id
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.saving import import_log
from grapple_fsm.render.listings import listing_lines
from grapple_fsm.render.states import receipt_line
from grapple_fsm.review.listing import summaries
from grapple_fsm.review.wording import counted


def list_encounters(
    *,
    label: Annotated[list[str] | None, Parameter(help="Only those with this NAME=VALUE.")] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    labels = labels_in(label or ())
    with closing(open_store(store)) as opened_store:
        found = list(summaries(opened_store, labels))
    answer({"encounters": found}, listing_lines(found, bool(labels)), json)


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
    n, head = stored.head.n, stored.head.hash
    answer({"encounter": stored.id, "n": n, "head": head}, [receipt_line(stored.id, n, head)], json)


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
        question = f"Delete {encounter} and its {counted(head.n, 'move')} for good?"
        if not (yes or confirmed(question)):
            raise BadInput("Nothing was deleted. Answer yes, or pass --yes.")
        opened_store.delete(encounter, head.life)
    answer({"deleted": encounter}, [f"Deleted {encounter}."], json)
