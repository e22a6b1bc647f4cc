"""A whole fight in little space: for each record, only what a spectator would see change."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from grapple_fsm.engine.events import Decided, Reckoned
from grapple_fsm.engine.fields import GM, Hex
from grapple_fsm.engine.machine import GrappleState
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight, Grapple, GrappleKey, Turns
from grapple_fsm.files.writing import sparse
from grapple_fsm.referee.corrections import decision
from grapple_fsm.referee.events import Repeated, Rewound
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.schema import AnyRecord
from grapple_fsm.review.account import declared_text
from grapple_fsm.review.ruling import declaration


class Card(Struct, frozen=True):
    """A fighter at a glance. `meters` has what is left, and the most, of each of the rules' own."""

    name: str
    meters: list[tuple[int, int]]
    posture: str
    conditions: list[str]
    holding: list[str]
    hex: Hex | None


class Grip(Struct, frozen=True, omit_defaults=True):
    """A grapple. One that has just ended is `free`. A `dogpile` is all of its larger side.

    `means` is what holds, if not hands, and `remarks` are whatever else can be seen of it.
    """

    holder: str
    held: str
    at: str
    hands: int
    state: GrappleState
    dogpile: tuple[str, ...] = ()
    means: str = ""
    remarks: tuple[str, ...] = ()


class Frame(Struct, frozen=True, omit_defaults=True):
    """One record. `fighters`, `fields`, `left`, `grapples` and `house_rules` hold what it changed.

    `outcome` is its ruling without the working. `deciding` names the rolls that can be overruled,
    with the main one first. `fields` are each fighter's as a fight file has them, with null for one
    that is back at its default. `time` is the clock after it, and `made_at` the clock before, if
    that differs. A correction went back `to` a move, or judged move `of` again, or both.
    """

    n: int
    text: str
    by: str
    do: str
    time: int
    turn: str | None
    owed: str | None
    outcome: str = ""
    deciding: list[str] = []
    fighters: list[Card] = []
    left: list[str] = []
    grapples: list[Grip] = []
    house_rules: dict[str, Any] = {}
    fields: dict[str, dict[str, Any]] = {}
    made_at: int | None = None
    to: int | None = None
    of: int | None = None
    winner: str | None = None


class Timeline(Struct, frozen=True):
    """Frames, and the log as it stands at its last record, `n`.

    `struck` holds the first and last number of each run of struck moves, `salted` the seats that
    have added a salt, and `rolled` whether it is too late for another. A copy of an open
    fight with fair dice is `read_only`.
    """

    encounter: str
    rules: str
    dice: Literal["given", "seeded", "fair"]
    turns: Turns
    n: int
    head: str
    struck: list[tuple[int, int]]
    salted: list[str]
    rolled: bool
    closed: bool
    frames: list[Frame]
    read_only: bool = False


def timeline(history: History, after: int | None = None, limit: int | None = None) -> Timeline:
    """At most `limit` frames, from the one after record `after` or else from the opening."""
    latest, setup = history.latest, history.opening.setup
    ledger = latest.ledger
    return Timeline(
        encounter=history.id,
        rules=history.rules.name,
        dice="seeded" if setup.seed else setup.dice,
        turns=setup.turns,
        n=latest.n,
        head=latest.head,
        struck=[(span[0], span[-1]) for span in history.struck(latest).spans if span],
        salted=[each.seat for each in ledger.salts],
        rolled=ledger.rolled,
        closed=ledger.closed is not None,
        frames=list(islice(_frames(history, after, latest.n), limit)),
    )


def _frames(history: History, after: int | None, last: int) -> Iterator[Frame]:
    start = history.start if after is None else history.moment_at(after)
    watcher = _Watcher(history.rules)
    first = watcher.frame(start, "The fight opens", GM, "open")
    if after is None:
        yield first
    for _, record, moment in history.walk(start, last):
        move, events = record.move, record.events
        frame = watcher.frame(moment, declared_text(move, events), move.by, move.do)
        declared = declaration(events)
        yield replace(
            frame,
            outcome=_outcome(record),
            deciding=_deciding(record),
            made_at=declared.time if declared and declared.time != frame.time else None,
            to=next((each.to for each in events if isinstance(each, Rewound)), None),
            of=next((each.of for each in events if isinstance(each, Repeated)), None),
        )


def _outcome(record: AnyRecord) -> str:
    told = (each for each in record.events if not isinstance(each, Reckoned | Repeated | Rewound))
    return " ".join(filter(None, (each.describe() for each in told)))


def _deciding(record: AnyRecord) -> list[str]:
    names = [name for each in record.events if isinstance(each, Decided) for name in each.rolls]
    return list(dict.fromkeys([*decision(record, None).rolls, *names])) if names else []


class _Watcher:
    """Remembers what it was last shown, and tells what is new."""

    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules
        self._fight: AnyFight | None = None
        self._cards: dict[str, Card] = {}
        self._fields: dict[str, dict[str, Any]] = {}
        self._grips: dict[GrappleKey, Grip] = {}

    def frame(self, moment: AnyMoment, text: str, by: str, do: str) -> Frame:
        before, fight = self._fight, moment.fight
        self._fight = fight
        same_rules = before is not None and before.house_rules == fight.house_rules
        # How a fighter looks can depend on who holds them.
        same_grips = same_rules and before is not None and before.grapples is fight.grapples
        unchanged = before.fighters if before and same_grips else {}
        stale = [name for name, each in fight.fighters.items() if unchanged.get(name) is not each]
        return Frame(
            moment.n,
            text,
            by,
            do,
            fight.time,
            fight.turn,
            fight.owed,
            fighters=list(self._new_cards(fight, stale)),
            fields=dict(self._new_fields(fight, stale)),
            winner=fight.winner,
            left=self._gone(fight),
            grapples=[] if same_grips else self._new_grips(fight),
            house_rules={} if same_rules else fight.house_rules.flat(),
        )

    def _new_cards(self, fight: AnyFight, names: list[str]) -> Iterator[Card]:
        for name in names:
            card = _card(self._rules, fight, name)
            if card != self._cards.get(name):
                self._cards[name] = card
                yield card

    def _new_fields(
        self, fight: AnyFight, names: list[str]
    ) -> Iterator[tuple[str, dict[str, Any]]]:
        specs = self._rules.fields_of(fight).fighters if names else {}
        for name in names:
            old, new = self._fields.get(name), sparse(specs[name])
            self._fields[name] = new
            if old is None:
                yield name, new
            elif old != new:
                yield name, {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}

    def _gone(self, fight: AnyFight) -> list[str]:
        gone = [name for name in self._cards if name not in fight.fighters]
        for name in gone:
            del self._cards[name], self._fields[name]
        return gone

    def _new_grips(self, fight: AnyFight) -> list[Grip]:
        before = self._grips
        self._grips = now = {each.key: _grip(each) for each in fight.grapples}
        ended = [replace(grip, state="free") for key, grip in before.items() if key not in now]
        return ended + [grip for key, grip in now.items() if before.get(key) != grip]


def _grip(grapple: Grapple) -> Grip:
    seen = grapple.larger_side, grapple.means, grapple.remarks
    return Grip(*grapple.key, grapple.hands, grapple.state, *seen)


def _card(rules: AnyRules, fight: AnyFight, name: str) -> Card:
    seen: dict[str, Any] = {**asdict(fight.fighters[name]), **rules.fighter_view(fight, name)}
    return Card(
        name=name,
        meters=[(seen[meter.left], seen[meter.full]) for meter in rules.meters],
        posture=seen["posture"],
        conditions=list(seen["conditions"]),
        holding=list(seen["holding"]),
        hex=seen["hex"] if fight.positions else None,
    )
