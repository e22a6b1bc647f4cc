"""Judging any move against a moment of a log, and writing its record."""

from datetime import UTC, datetime
from typing import NamedTuple

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Derived, Given, Roller
from grapple_fsm.engine.events import Declared
from grapple_fsm.engine.fields import GM, GM_RULE
from grapple_fsm.engine.judging import Resolution
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnySetup
from grapple_fsm.engine.table import named
from grapple_fsm.errors import NeededRoll, Refused
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.record import FORMAT, Record, sealed
from grapple_fsm.referee import corrections
from grapple_fsm.referee.events import Closed, Salted
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment, Ledger
from grapple_fsm.referee.moves import LOG_MOVES, Overrule, PlayAgain, Rewind, Salt
from grapple_fsm.referee.schema import AnyOpening, AnyRecord


class Accepted(NamedTuple):
    """A move with its record. `repeated` means that the log already held it."""

    entry: Entry
    record: AnyRecord
    moment: AnyMoment
    repeated: bool = False


def own_dice(setup: AnySetup, ledger: Ledger, n: int, secret: str | None) -> Derived | None:
    """The dice that an encounter itself supplies for record `n`, if it has any."""
    if setup.dice == "fair":
        return Derived(secret, [each.salt for each in ledger.salts], n, "fair") if secret else None
    return Derived(setup.seed, (), n, "seeded") if setup.seed else None


def inherits_dice(opening: AnyOpening, n: int) -> bool:
    return opening.parent is not None and n <= opening.parent.inherits


def resolution(
    history: History, now: AnyMoment, move: Move, dice: Roller | None, secret: str | None = None
) -> Resolution:
    """Judge the move after `now`. `dice` supplies what it does not give. Raises `Refused`."""
    if now.ledger.closed:
        raise Refused("turn.closed", "This encounter is closed. Fork it to play on.")
    fair = history.opening.setup.dice == "fair"
    if fair and (move.rolls or move.verdicts) and not inherits_dice(history.opening, now.n + 1):
        field = "rolls" if move.rolls else "verdicts"
        raise Refused("dice", f"The dice here are fair, so nobody can give `{field}`.")
    roller = Given(move.rolls, dice)
    if not isinstance(move, LOG_MOVES):
        return judging.judge(history.rules, now.fight, move, roller)
    _check_unused(move)
    if isinstance(move, Salt):
        return _salt(now, move, fair)
    judging.check_mover(now.fight, move)
    match move:
        case Rewind():
            return corrections.rewind(history, now, move)
        case Overrule():
            return corrections.overrule(history, now, move, roller)
        case PlayAgain():
            return corrections.play_again(history, now, move, roller)
    declared = Declared("The game master closes the encounter", GM_RULE, now.fight.time)
    return Resolution([declared, Closed(secret)], now.fight)


def recorded(
    history: History, now: AnyMoment, move: Move, resolved: Resolution, seat: str, line: int | None
) -> Accepted:
    events, fight = resolved
    revision, time = history.rules.revision, datetime.now(UTC)
    record = Record(now.n + 1, FORMAT, now.head, revision, time, seat, line, move, events)
    entry = sealed(record)
    return Accepted(entry, record, now.reaching(fight, record, entry.hash))


def needed_rolls(history: History, now: AnyMoment, move: Move) -> tuple[NeededRoll, ...]:
    """Check a move, and list the first rolls that it does not give. It sees no secret or seed."""
    try:
        resolution(history, now, move, None)
    except Refused as refusal:
        if not refusal.needs:
            raise
        return refusal.needs
    return ()


def _check_unused(move: Move) -> None:
    """A move on the log has no use for these, and they would read as if they had counted."""
    unused = ["modifiers", "verdicts", "allow", "time"]
    if not isinstance(move, Overrule | PlayAgain):
        unused.append("rolls")
    for field in unused:
        if getattr(move, field) not in (None, (), {}):
            raise Refused(move.rule, f"`{move.do}` has no use for `{field}`. Leave it out.")


def _salt(now: AnyMoment, move: Salt, fair: bool) -> Resolution:
    if move.by != GM:
        named(now.fight, move.by, "turn")
    if not fair:
        raise Refused("dice", "Only fair dice take a salt.")
    if now.ledger.rolled:
        raise Refused("dice", "Dice have been rolled, so it is too late for a salt.")
    if any(each.seat == move.by for each in now.ledger.salts):
        raise Refused("dice", f"{move.by} has already added a salt.")
    who = "The game master" if move.by == GM else move.by
    declared = Declared(f"{who} salts the dice", "dice", now.fight.time)
    return Resolution([declared, Salted(move.by, move.salt)], now.fight)
