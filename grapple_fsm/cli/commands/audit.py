"""`audit`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import EncounterArgument, JsonOption, StoreOption, opened_entries
from grapple_fsm.cli.render.terminal import print_json, progress, say
from grapple_fsm.review import audit as auditing
from grapple_fsm.review.audit.findings import Finding

_COLOURS = {"pass": "bold green", "fail": "bold red", "unverifiable": "bold yellow"}
_MOST_SHOWN = 20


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
    (print_json if json else print_audit)(result)
    return 0 if result.ok else 1


def print_audit(result: auditing.Audit) -> None:
    for name, verdict in (("chain", result.chain), ("dice", result.dice), ("rules", result.rules)):
        say(f"{name:<6} ", (f"{verdict.status:<13}", _COLOURS[verdict.status]), verdict.summary)
        _print_findings("record", verdict.findings)
    _print_findings("drift at record", result.drift)
    if result.struck_dice:
        say(("Struck dice", "bold"))
    for roll in result.struck_dice:
        say(f"  move {roll.n}: {roll.name} = {roll.result} {list(roll.faces or ()) or ''}")
    if result.ok:
        say(("The audit passes.", "bold green"))
    else:
        say((f"The audit fails. The first bad record is number {result.first_bad}.", "bold red"))


def _print_findings(label: str, findings: list[Finding]) -> None:
    for finding in findings[:_MOST_SHOWN]:
        say((f"       {label} {finding.n}: ", "bold"), finding.message)
    if len(findings) > _MOST_SHOWN:
        say(("       --json lists more.", "dim"))
