"""Judging any move against a moment of a log, and writing its record."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import RollName, Thrown
from grapple_fsm.engine.dice.rollers import Derived, Given, Inherited, Roller
from grapple_fsm.engine.events import Declared
from grapple_fsm.engine.fields import GM, GM_RULE
from grapple_fsm.engine.judging import Resolution
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnySetup
from grapple_fsm.errors import Refused
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.record import Record, sealed
from grapple_fsm.referee import corrections
from grapple_fsm.referee.corrections import Earlier, looked_up
from grapple_fsm.referee.events import Closed, Salted
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment, Ledger
from grapple_fsm.referee.moves import LOG_MOVES, Overrule, PlayAgain, Rewind, Salt
from grapple_fsm.referee.schema import AnyOpening, AnyRecord, record_decoder

KeptDice = Mapping[RollName, Thrown]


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


class Judge(NamedTuple):
    """What holds for a whole encounter. It does no I/O: `earlier` brings what a move refers to."""

    rules: AnyRules
    opening: AnyOpening
    secret: str | None = None

    def decide(
        self,
        now: AnyMoment,
        move: Move,
        seat: str,
        earlier: Earlier,
        line: int | None = None,
        inherited: KeptDice | None = None,
    ) -> Accepted:
        """The record of the move after `now`. Every move is written here. Raises `Refused`."""
        n = now.n + 1
        dice = own_dice(self.opening.setup, now.ledger, n, self.secret)
        events, fight = self.resolve(now, move, kept_first(inherited, dice), earlier)
        rules, time = self.rules, datetime.now(UTC)
        record = Record(n, rules.format, now.head, rules.revision, time, seat, line, move, events)
        entry = sealed(record, record_decoder(rules))
        return Accepted(entry, record, now.reaching(fight, record, entry.hash))

    def resolve(
        self, now: AnyMoment, move: Move, dice: Roller | None, earlier: Earlier
    ) -> Resolution:
        """`dice` supplies the rolls that the move does not give."""
        if now.ledger.closed:
            raise Refused("turn.closed", "This encounter is closed. Fork it to play on.")
        fair = self.opening.setup.dice == "fair"
        if fair and (move.rolls or move.verdicts) and not inherits_dice(self.opening, now.n + 1):
            field = "rolls" if move.rolls else "verdicts"
            raise Refused("dice", f"The dice here are fair, so nobody can give `{field}`.")
        roller = Given(move.rolls, dice)
        if not isinstance(move, LOG_MOVES):
            return judging.judge(self.rules, now.fight, move, roller)
        _check_unused(move)
        if isinstance(move, Salt):
            return _salt(now, move, fair)
        judging.check_mover(now.fight, move)
        match move:
            case Rewind():
                return corrections.rewind(now, move, earlier.fight)
            case Overrule():
                return corrections.overrule(self.rules, now, move, roller, earlier)
            case PlayAgain():
                return corrections.play_again(self.rules, now, move, roller, earlier)
        declared = Declared("The game master closes the encounter", GM_RULE, now.fight.time)
        return Resolution([declared, Closed(self.secret)], now.fight)


def resolution(
    history: History, now: AnyMoment, move: Move, dice: Roller | None, secret: str | None = None
) -> Resolution:
    """Judge a move with these dice in place of the encounter's own, and write no record."""
    judge = Judge(history.rules, history.opening, secret)
    return judge.resolve(now, move, dice, looked_up(history, now, move))


def kept_first(inherited: KeptDice | None, own: Roller | None) -> Roller | None:
    return own if inherited is None else Inherited(inherited, own)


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
        now.fight.named(move.by, "turn")
    if not fair:
        raise Refused("dice", "Only fair dice take a salt.")
    if now.ledger.rolled:
        raise Refused("dice", "Dice have been rolled, so it is too late for a salt.")
    if any(each.seat == move.by for each in now.ledger.salts):
        raise Refused("dice", f"{move.by} has already added a salt.")
    who = "The game master" if move.by == GM else move.by
    declared = Declared(f"{who} salts the dice", "dice", now.fight.time)
    return Resolution([declared, Salted(move.by, move.salt)], now.fight)
