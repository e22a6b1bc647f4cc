"""The rules verdict: today's rules, given the same dice, write the same events."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.dice.rollers import Given, as_thrown
from grapple_fsm.engine.events import Decided, Event, Reckoned, Rolled
from grapple_fsm.engine.judging import Resolution, fold
from grapple_fsm.engine.opening import completed, opening_events
from grapple_fsm.errors import BadInput, DamagedLog, NotFound, Refused, StoreUnreachable
from grapple_fsm.referee.events import Closed, Repeated, Rewound, Salted
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import resolution
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.schema import AnyOpening, AnyRecord
from grapple_fsm.review.audit.findings import CheckResult, Findings
from grapple_fsm.review.wording import counted


class _Recorded(NamedTuple):
    """The dice that a record says the encounter supplied. The dice verdict says if it did."""

    events: Sequence[Event]

    def throw(self, name: RollName, dice: Dice) -> Thrown | None:
        for roll in self.events:
            if type(roll) is Rolled and (roll.fighter, roll.purpose, roll.nth) == name:
                if roll.source == "given":
                    return None
                value = roll.result if roll.faces is None else roll.faces
                return as_thrown(name, dice, value, roll.source)
        return None


class RulesCheck:
    """Each move is judged from the stored state before it, so one difference stays one."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._revision = history.rules.revision
        self._format = history.opening.format
        self._forged = Findings()
        self.drift = Findings()
        self._reworded = 0

    def check_opening(self) -> None:
        rules, opening = self._history.rules, self._history.opening
        stored = Resolution(opening.events, self._history.start.fight)
        try:
            setup = completed(rules, opening.setup)
            events = opening_events(rules, setup, Given(setup.rolls, _Recorded(opening.events)))
        except (Refused, BadInput) as error:
            self._report(0, opening.revision, f"The opening is refused: {error}")
        else:
            older = list(_as_stored(events, opening)) if opening.format < rules.format else events
            self._compare(0, opening.revision, stored, Resolution(older, fold(None, events)))

    def folded(self, before: AnyMoment, record: AnyRecord, head: str) -> AnyMoment:
        """Check a record, and give the moment that its stored events lead to."""
        again = self._judged_again(before, record)
        if record.format < self._format:
            self._forged.add(record.n, f"It is in format {record.format}, after a newer record.")
        self._format = max(self._format, record.format)
        if not isinstance(again, str) and again.events == record.events:
            # Judging has just folded these very events.
            return before.reaching(again.fight, record, head)
        after = before.after(record, head)
        if not isinstance(again, str) and record.format < self._history.rules.format:
            again = again._replace(events=list(_as_stored(again.events, record)))
            if again.events == record.events:
                return after
        if isinstance(again, str):
            self._report(record.n, record.revision, again)
        else:
            self._compare(record.n, record.revision, Resolution(record.events, after.fight), again)
        return after

    def verdict(self, moves: int, whole: bool) -> CheckResult:
        faults = []
        if self._forged.count:
            faults.append(f"{counted(self._forged.count, 'record')} not as the rules judge")
        if self.drift.count:
            drifted = counted(self.drift.count, "record")
            faults.append(f"drift in {drifted} that another revision of the rules judged")
        if faults:
            return CheckResult("fail", f"Found {', and '.join(faults)}.", self._forged.listed)
        if not whole:
            return CheckResult("unverifiable", "The moves past the damage could not be judged.")
        summary = f"{counted(moves, 'move')} judged again, with the same result."
        if self._reworded:
            reworded = counted(self._reworded, "record")
            summary += f" The wording of {reworded} is another revision's, and cannot be checked."
        return CheckResult("pass", summary)

    def _judged_again(self, before: AnyMoment, record: AnyRecord) -> Resolution | str:
        """What today's rules make of the move, or why they make nothing of it."""
        last = record.events[-1] if record.events else None
        secret = last.secret if type(last) is Closed and self._history.opening.commitment else None
        try:
            return resolution(self._history, before, record.move, _Recorded(record.events), secret)
        except (NotFound, DamagedLog, StoreUnreachable):
            raise
        except (Refused, BadInput) as error:
            return f"The move is refused: {error}"
        except Exception:
            # A forged event can leave a state that no rule expects, such as a grip on nobody.
            return "It cannot be judged from the state before it."

    def _compare(self, n: int, revision: int, stored: Resolution, again: Resolution) -> None:
        # Another revision may word a ruling differently, and that alone is no drift.
        part = _everything if revision == self._revision else _substance
        if (says := part(stored)) != (should := part(again)):
            self._report(n, revision, _first_difference(says, should))
        elif stored.events != again.events:
            self._reworded += 1

    def _report(self, n: int, revision: int, message: str) -> None:
        if revision == self._revision:
            self._forged.add(n, message)
        else:
            self.drift.add(n, f"Revision {revision}, now {self._revision}. {message}")


def _as_stored(events: Sequence[Event], record: AnyRecord | AnyOpening) -> Iterator[Event]:
    """Today's events, without what the record's older format had no place for."""
    kept = (event for event in events if event.since <= record.format)
    for event, stored in zip_longest(kept, record.events):
        if isinstance(event, Rewound) and isinstance(stored, Rewound):
            event = replace(event, state=replace(event.state, had_rivals=stored.state.had_rivals))
        elif isinstance(event, Rolled | Reckoned) and type(stored) is type(event):
            for key in {"terms", "external"}.intersection(event.__struct_fields__):
                if not any(term.id for term in getattr(stored, key)):
                    terms = tuple(replace(term, id=None) for term in getattr(event, key))
                    event = replace(event, **{key: terms})
        if event is not None:
            yield event


def _everything(resolved: Resolution) -> dict[str, Any]:
    return {"events": msgspec.to_builtins(resolved.events)}


def _substance(resolved: Resolution) -> dict[str, Any]:
    events = resolved.events
    return {
        "targets": {str(each.name): each.target for each in events if isinstance(each, Rolled)},
        "results": {str(each.name): each.result for each in events if isinstance(each, Rolled)},
        "verdicts": {str(each.name): each.verdict for each in events if isinstance(each, Decided)},
        # These decide which moves stand and where dice may come from, in any revision.
        "repeats": [each.of for each in events if isinstance(each, Repeated)],
        "rewinds": [msgspec.to_builtins(each) for each in events if isinstance(each, Rewound)],
        "seals": [
            msgspec.to_builtins(each) for each in events if isinstance(each, Salted | Closed)
        ],
        "state": msgspec.to_builtins(resolved.fight),
    }


def _first_difference(says: Any, should: Any, path: str = "") -> str:
    pairs: list[tuple[str, Any, Any]] = []
    if isinstance(says, dict) and isinstance(should, dict):
        pairs = [(f"{path}.{key}", says.get(key), should.get(key)) for key in says | should]
    elif isinstance(says, list | tuple) and isinstance(should, list | tuple):
        pairs = [(f"{path}[{i}]", *pair) for i, pair in enumerate(zip_longest(says, should))]
    for place, a, b in pairs:
        if a != b:
            return _first_difference(a, b, place)
    return f"The log has {path[1:]} = {_brief(says)}, but the rules give {_brief(should)}."


def _brief(value: Any) -> str:
    if isinstance(value, dict) and "type" in value:
        return f"a {value['type']} event"
    return "nothing" if value is None else msgspec.json.encode(value).decode()[:200]
