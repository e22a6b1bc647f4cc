"""`prune`."""

import re
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import JsonOption, StoreOption
from grapple_fsm.cli.terminal import answer, print_lines
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.pruning import Deleted, Kept, Pruning
from grapple_fsm.render.listings import pruned_line, pruning_lines

_UNITS = ("seconds", "minutes", "hours", "days", "weeks")


def prune(
    *,
    older_than: Annotated[
        str, Parameter(help="The least time since the last record: 30d, or in s, m, h or w.")
    ],
    closed: Annotated[bool, Parameter(help="Only encounters that were closed.")] = False,
    archive_to: Annotated[Path | None, Parameter(help="A folder for their archives.")] = None,
    no_archive: Annotated[bool, Parameter(help="Keep no copy.")] = False,
    force: Annotated[bool, Parameter(help="Even if a consumer has not finished.")] = False,
    dry_run: Annotated[bool, Parameter(help="Only say what would go.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> int:
    before = _ago(older_than)
    if (archive_to is not None) == no_archive:
        raise BadInput("Give either --archive-to FOLDER or --no-archive.")
    deleted: list[Deleted] = []
    kept: list[Kept] = []
    with closing(open_store(store)) as opened_store:
        try:
            for each in Pruning(opened_store, before, closed, archive_to, force, dry_run).run():
                if isinstance(each, Deleted):
                    deleted.append(each)
                else:
                    kept.append(each)
                if not json:
                    print_lines([pruned_line(each, dry_run)])
        except BrokenPipeError:
            raise
        except OSError as error:
            why = f"Cannot write an archive, so no more is deleted: {error.strerror}."
            raise BadInput(Problem(why, file=str(archive_to))) from None
    result = {"deleted": deleted, "kept": kept, "dry_run": dry_run}
    answer(result, pruning_lines(deleted, kept, dry_run), json)
    return 1 if any(each.reason == "unreadable" for each in kept) else 0


def _ago(written: str) -> datetime:
    # Capital M could mean months, and reading it as minutes would delete nearly everything.
    found = re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*([A-Za-z]+)\s*", written)
    if found and found[2] != "M":
        for unit in _UNITS:
            if unit.startswith(found[2].lower()):
                age = timedelta(**{unit: 1}).total_seconds() * float(found[1])
                now = datetime.now(UTC)
                return now - timedelta(seconds=min(age, now.timestamp()))
    raise BadInput(
        f"--older-than takes a number and a unit (s, m, h, d or w), such as 30d, "
        f"not {written[:100]!r}."
    )
