"""Is the chain whole, are the dice honest, and do today's rules judge each move the same?"""

import re
from collections.abc import Iterator
from itertools import islice

from grapple_fsm.errors import BadInput, DamagedLog
from grapple_fsm.log.chain import Entries
from grapple_fsm.referee.corrections import dice_of
from grapple_fsm.referee.history import History, Progress
from grapple_fsm.referee.moment import AnyMoment, Ledger
from grapple_fsm.review.audit.dice import DiceCheck
from grapple_fsm.review.audit.findings import (
    MOST_LISTED,
    Audit,
    CheckResult,
    Finding,
    StruckRoll,
)
from grapple_fsm.review.audit.rulings import RulesCheck
from grapple_fsm.review.wording import counted

__all__ = ["Audit", "CheckResult", "audit"]


def audit(entries: Entries, receipt: str | None = None, progress: Progress | None = None) -> Audit:
    """Check a log from its bytes alone. A `receipt` is a head hash that the log must contain."""
    sought = _checked_receipt(receipt)
    try:
        history = History(entries)
    except DamagedLog as damage:
        unread = CheckResult("unverifiable", "Nothing can be checked without the opening record.")
        return Audit(False, 0, None, None, _damaged(damage), unread, unread, [], [])

    history.progress = progress
    dice, rules, last = DiceCheck(history), RulesCheck(history), history.start
    dice.check(0, history.opening.events, Ledger())
    rules.check_opening()
    vouched = 0 if last.head == sought else None
    try:
        for step in history.walk(fold=rules.folded):
            dice.check(step.record.n, step.record.events, last.ledger)
            last = step.moment
            if last.head == sought:
                vouched = last.n
            history.snapshots.keep(last)
    except DamagedLog as damage:
        chain, whole = _damaged(damage), False
    else:
        chain, whole = _whole(last, sought, vouched), True

    verdicts = (chain, dice.verdict(whole), rules.verdict(last.n, whole))
    findings = [*(each for verdict in verdicts for each in verdict.findings), *rules.drift.listed]
    first_bad = min((finding.n for finding in findings), default=None)
    struck = list(islice(_struck_dice(history, last), MOST_LISTED))
    return Audit(not findings, first_bad, last.n, last.head, *verdicts, rules.drift.listed, struck)


def _checked_receipt(receipt: str | None) -> str | None:
    if receipt is None:
        return None
    if not re.fullmatch("[0-9a-f]{64}", tidied := receipt.strip().lower()):
        raise BadInput("A receipt is a head hash, in full: 64 hexadecimal digits.")
    return tidied


def _damaged(damage: DamagedLog) -> CheckResult:
    finding = Finding(damage.n, f"{damage.reason[0].upper()}{damage.reason[1:]}.")
    return CheckResult("fail", f"The chain breaks at record {damage.n}.", [finding])


def _whole(last: AnyMoment, sought: str | None, vouched: int | None) -> CheckResult:
    linked = f"{counted(last.n + 1, 'record')}, each linked to the one before"
    if sought is None:
        return CheckResult("pass", f"{linked}. Only a receipt can show that none was cut off.")
    if vouched is not None:
        return CheckResult("pass", f"{linked}. The receipt vouches for all up to record {vouched}.")
    message = f"The log was cut short after record {last.n}, or rewritten, or is another one."
    return CheckResult("fail", "No record has the receipt's hash.", [Finding(last.n + 1, message)])


def _struck_dice(history: History, last: AnyMoment) -> Iterator[StruckRoll]:
    for span in history.struck(last).spans:
        # A forged rewind can name any number.
        for n in range(max(span.start, 1), span.stop):
            for name, thrown in dice_of(history.record(n).events).items():
                yield StruckRoll(n, str(name), thrown.faces, thrown.result)
