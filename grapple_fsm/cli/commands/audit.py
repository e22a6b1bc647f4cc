"""`audit`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import EncounterArgument, JsonOption, StoreOption, opened_entries
from grapple_fsm.cli.progress import progress
from grapple_fsm.cli.terminal import answer
from grapple_fsm.render.audits import audit_lines
from grapple_fsm.review import audit as auditing


def audit(
    encounter: EncounterArgument,
    /,
    *,
    receipt: Annotated[
        str | None, Parameter(help="A head hash that you kept. The log must still contain it.")
    ] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> int:
    with opened_entries(encounter, store) as entries, progress("Auditing") as advance:
        result = auditing.audit(entries, receipt, advance)
    answer(result, audit_lines(result), json)
    return 0 if result.ok else 1
