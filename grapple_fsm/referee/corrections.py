"""Rewinding, overruling and playing again. Each is a new record; nothing old is touched."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import RollName, Thrown
from grapple_fsm.engine.dice.rollers import Inherited, Roller
from grapple_fsm.engine.events import Decided, Declared, Event, Rolled
from grapple_fsm.engine.fields import GM, GM_RULE
from grapple_fsm.engine.judging import Resolution
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import from_the_other_side
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.referee.events import Repeated, Rewound
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.moves import LOG_MOVES, Overrule, PlayAgain, Rewind
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.referee.struck import Struck


class Earlier(NamedTuple):
    """The record that a correction names, and the fight that it goes back to."""

    record: Any = None
    fight: Any = None
    is_struck: bool = False


class Past(Protocol):
    """What a correction looks up. A `History` is one."""

    def folded_to(self, n: int, /) -> AnyMoment: ...
    def record(self, n: int, /) -> AnyRecord: ...
    def struck(self, moment: AnyMoment, /) -> Struck: ...


def looked_up(history: Past, now: AnyMoment, move: Move) -> Earlier:
    """All that judging a move needs from the log. One that is out of range is refused later."""
    if move.by == GM and isinstance(move, Rewind) and 0 <= move.to < now.n:
        return Earlier(fight=history.folded_to(move.to).fight)
    if move.by == GM and isinstance(move, Overrule | PlayAgain) and 1 <= move.move <= now.n:
        record = history.record(move.move)
        if isinstance(move, PlayAgain):
            return Earlier(record, is_struck=record.n in history.struck(now))
        return Earlier(record, fight_before(history, record))
    return Earlier()


def played(record: AnyRecord) -> Move | None:
    """The move that the rules judged in this record. A rewind, a salt or the close has none."""
    if not isinstance(record.move, LOG_MOVES):
        return record.move
    return next((event.move for event in record.events if isinstance(event, Repeated)), None)


def overruling_in(record: AnyRecord) -> Rewound[AnyFight] | None:
    """How this record went back before it judged its move, if it is an overruling."""
    first = record.events[0] if record.events else None
    return first if isinstance(first, Rewound) else None


def judged_after(record: AnyRecord) -> int:
    """The record whose state this one's move was judged in."""
    rewound = overruling_in(record)
    return rewound.to if rewound else record.n - 1


def fight_before(history: Past, record: AnyRecord) -> AnyFight:
    """The fight that this record's move was judged in, folded from the log."""
    fight: AnyFight = history.folded_to(judged_after(record)).fight
    return fight


def dice_of(events: Iterable[Event]) -> dict[RollName, Thrown]:
    return {event.name: event.thrown for event in events if isinstance(event, Rolled)}


def rewind(now: AnyMoment, move: Rewind, fight: AnyFight) -> Resolution:
    _check_range(move.to, 0, now.n - 1, "rewind to")
    declared = Declared(f"The game master rewinds to move {move.to}", GM_RULE, now.fight.time)
    return Resolution([declared, Rewound(move.to, fight)], fight)


def overrule(
    rules: AnyRules, now: AnyMoment, move: Overrule, roller: Roller, earlier: Earlier
) -> Resolution:
    record, before, _ = earlier
    _check_range(move.move, 1, now.n, "overrule")
    original = _original(record, "overrule")
    decided = decision(record, move.roll)
    verdict = move.verdict
    if move.roll not in (None, str(decided.name)):
        verdict = from_the_other_side(verdict)
    if verdict == decided.verdict:
        raise Refused(GM_RULE, f"{decided.name} was already a {verdict} in move {record.n}.")
    ruled = replace(original, verdicts={**original.verdicts, str(decided.name): verdict})
    events, fight = _again(rules, before, record, ruled, roller)
    return Resolution([Rewound(judged_after(record), before), *events], fight)


def play_again(
    rules: AnyRules, now: AnyMoment, move: PlayAgain, roller: Roller, earlier: Earlier
) -> Resolution:
    record = earlier.record
    _check_range(move.move, 1, now.n, "play again")
    original = _original(record, "play again")
    if not earlier.is_struck:
        raise Refused(GM_RULE, f"Move {record.n} still stands. Only a struck move is played again.")
    return _again(rules, now.fight, record, original, roller)


def _again(
    rules: AnyRules, fight: AnyFight, record: AnyRecord, move: Move, roller: Roller
) -> Resolution:
    move = replace(move, rolls={})
    kept = Inherited(dice_of(record.events), roller)
    events, after = judging.judge(rules, fight, move, kept)
    return Resolution([Repeated(record.n, move), *events], after)


def earlier_move(history: History, now: AnyMoment, n: int, verb: str) -> tuple[AnyRecord, Move]:
    _check_range(n, 1, now.n, verb)
    record = history.record(n)
    return record, _original(record, verb)


def _original(record: AnyRecord, verb: str) -> Move:
    if (original := played(record)) is None:
        what = f"Move {record.n} is a {record.move.do}"
        raise Refused(GM_RULE, f"{what}, so there is nothing to {verb}.")
    return original


def decision(record: AnyRecord, roll: str | None) -> Decided:
    """What the named roll decided in a record. By default, what its main roll did."""
    decisions = [event for event in record.events if isinstance(event, Decided)]
    if not decisions:
        raise Refused(GM_RULE, f"No roll decided move {record.n}. Rewind it, or adjust its result.")
    if roll is None:
        return next((each for each in decisions if each.role == "main"), decisions[-1])
    for each in decisions:
        if roll in each.rolls:
            return each
    names = ", ".join(name for each in decisions for name in each.rolls)
    raise Refused(GM_RULE, f"{roll} decided nothing in move {record.n}. Choose from: {names}.")


def _check_range(n: int, lowest: int, highest: int, verb: str) -> None:
    if not lowest <= n <= highest:
        span = f"Choose from {lowest} to {highest}." if lowest <= highest else "None was made yet."
        raise BadInput(f"Cannot {verb} move {n}. {span}")
