"""The dice verdict: each roll came from where the opening record says that rolls come from."""

import re
from collections import Counter, deque
from collections.abc import Sequence

from grapple_fsm.engine.dice.derive import commitment
from grapple_fsm.engine.dice.named import Dice
from grapple_fsm.engine.dice.rollers import Derived
from grapple_fsm.engine.events import Event, Rolled
from grapple_fsm.errors import DamagedLog
from grapple_fsm.referee.corrections import dice_of
from grapple_fsm.referee.events import Closed, Repeated
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import inherits_dice, own_dice
from grapple_fsm.referee.moment import Ledger
from grapple_fsm.review.audit.findings import CheckResult, Findings, Status
from grapple_fsm.review.wording import counted

_NOTATION = re.compile(r"([0-9]{1,6})d([1-9][0-9]?)")


class DiceCheck:
    def __init__(self, history: History) -> None:
        self._history = history
        self._setup = history.opening.setup
        self._fair = self._setup.dice == "fair"
        self._findings = Findings()
        self._counts: Counter[str] = Counter()
        if self._fair != (history.opening.commitment is not None):
            self._findings.add(0, "Fair dice, and only they, open with a commitment.")
        self.secret = self._revealed_secret() if self._fair else None

    def check(self, n: int, events: Sequence[Event], ledger: Ledger) -> None:
        """`ledger` is as it stood before record `n`."""
        own = own_dice(self._setup, ledger, n, self.secret)
        repeats = None
        for event in events:
            if type(event) is Rolled:
                if fault := self._fault(n, event, own, repeats):
                    self._findings.add(n, f"{event.name} {fault}.")
            elif type(event) is Repeated:
                repeats = event.of
            elif type(event) is Closed and self._fair and not self._opens(event.secret):
                self._findings.add(n, "The revealed secret is not the one committed to.")

    def verdict(self, whole: bool) -> CheckResult:
        findings, counts = self._findings, self._counts
        if findings.count:
            summary = f"{counted(findings.count, 'check')} of the dice failed."
            return CheckResult("fail", summary, findings.listed)
        if not whole:
            return CheckResult("unverifiable", "The dice past the damage could not be checked.")
        if self._fair and not self.secret:
            return CheckResult(
                "unverifiable", "Fair dice are not yet checkable: close the encounter."
            )
        key = "revealed secret" if self._fair else "seed"
        parts = {
            "checked": f"recomputed from the {key}",
            "given": "given at the table, which only its players saw",
            "forked": "inherited from the parent, which must be audited for them",
        }
        said = [
            f"{counted(counts[each], 'roll')} {how}" for each, how in parts.items() if counts[each]
        ]
        status: Status = "unverifiable" if counts["given"] or counts["forked"] else "pass"
        return CheckResult(status, f"{'; '.join(said) or 'No dice were rolled'}.")

    def _fault(self, n: int, roll: Rolled, own: Derived | None, repeats: int | None) -> str | None:
        if roll.source == "inherited":
            if repeats is not None:
                return None if self._kept(roll, repeats, n) else f"is not as in record {repeats}"
            self._counts["forked"] += 1
            forked = inherits_dice(self._history.opening, n)
            return None if forked else "is marked inherited, but has nothing to inherit from"
        if roll.source == "given":
            self._counts["given"] += 1
            return "was given, but this encounter's dice are fair" if self._fair else None
        if roll.source != ("fair" if self._fair else "seeded" if self._setup.seed else None):
            return f"is marked {roll.source}, but this encounter has no such dice"
        if own is None:
            return None
        self._counts["checked"] += 1
        notation = _NOTATION.fullmatch(roll.dice)
        if not notation or int(notation[1]) != len(roll.faces or ()):
            return f"does not show the faces of {roll.dice}"
        # What the faces are worth is for the rules verdict to check.
        true = own.throw(roll.name, Dice(int(notation[1]), (0,) * int(notation[2]))).faces or ()
        return None if true == roll.faces else f"should show {list(true)}"

    def _kept(self, roll: Rolled, of: int, n: int) -> bool:
        earlier = dice_of(self._history.record(of).events).get(roll.name) if 0 < of < n else None
        if earlier is None:
            return False
        if earlier.faces is None or roll.faces is None:
            return (earlier.faces, earlier.result) == (roll.faces, roll.result)
        return earlier.faces[: len(roll.faces)] == roll.faces

    def _opens(self, secret: str | None) -> bool:
        return secret is not None and commitment(secret) == self._history.opening.commitment

    def _revealed_secret(self) -> str | None:
        try:
            last = deque(self._history.entries.read(), maxlen=1)[0].n
            events = self._history.record(last).events if last else []
        except DamagedLog:
            return None  # The chain's verdict names the damage.
        secrets = (event.secret for event in events if isinstance(event, Closed))
        return next(filter(self._opens, secrets), None)
