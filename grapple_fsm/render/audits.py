"""An audit's verdicts."""

from grapple_fsm.render.lines import Lines
from grapple_fsm.review.audit.findings import Audit, Finding

_COLOURS = {"pass": "bold green", "fail": "bold red", "unverifiable": "bold yellow"}
_MOST_SHOWN = 20


def audit_lines(audit: Audit) -> Lines:
    for name, check in (("chain", audit.chain), ("dice", audit.dice), ("rules", audit.rules)):
        yield [f"{name:<6} ", (f"{check.status:<13}", _COLOURS[check.status]), check.summary]
        yield from _findings("record", check.findings)
    yield from _findings("drift at record", audit.drift)
    if audit.struck_dice:
        yield "Struck dice", "bold"
    for roll in audit.struck_dice:
        yield f"  move {roll.n}: {roll.name} = {roll.result} {list(roll.faces or ()) or ''}"
    if audit.ok:
        yield "The audit passes.", "bold green"
    else:
        yield f"The audit fails. The first bad record is number {audit.first_bad}.", "bold red"


def rechecked_lines(moves: int, agrees: bool, audit: Audit) -> Lines:
    verdict = ("the same state", "bold green") if agrees else ("another state", "bold red")
    yield ""
    yield [f"Replayed {moves} moves from the store: ", verdict, "."]
    yield from audit_lines(audit)


def _findings(label: str, findings: list[Finding]) -> Lines:
    for finding in findings[:_MOST_SHOWN]:
        yield [(f"       {label} {finding.n}: ", "bold"), finding.message]
    if len(findings) > _MOST_SHOWN:
        yield "       --json lists more.", "dim"
