"""Which records of a log somebody wants to see."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.events import GrappleChanged
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.machine import STATES
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.state import AnyFight, Grapple
from grapple_fsm.errors import BadInput, suggestion
from grapple_fsm.files.coerce.scalars import MINUS_SIGNS
from grapple_fsm.files.coerce.words import Vocabulary, name_key
from grapple_fsm.files.expect import GripPath
from grapple_fsm.referee.corrections import played
from grapple_fsm.referee.history import History
from grapple_fsm.referee.schema import AnyRecord, event_types, move_types
from grapple_fsm.review.names import FighterNames
from grapple_fsm.review.ruling import declaration

_TIMES = re.compile(r"(\d{1,18})|(\d{0,18}) *(?:-|\.\.|to) *(\d{0,18})")

# Takes a record and the fights before and after it.
Fits = Callable[[AnyRecord, AnyFight, AnyFight], bool]


class Filter(Struct, frozen=True, kw_only=True):
    """A record must fit everything that is given."""

    # Moves that this fighter made, was the target of, rolled in or was changed by.
    fighter: str | None = None
    # `Anna>Bors` or `Anna>Bors@neck`: moves that changed it, or that either made while it held.
    grapple: str | None = None
    # A type of event, a kind of move, or the state that a grapple came into.
    event: str | None = None
    # Game time: `4`, `4-6`, `4..` or `..6`.
    time: int | str | None = None
    ref: str | None = None
    # The first and last record numbers.
    start: int | None = None
    end: int | None = None

    @property
    def only_a_range(self) -> bool:
        return replace(self, start=None, end=None) == Filter()


def matcher(history: History, wanted: Filter) -> Fits:
    """Raises `BadInput` for a filter that names what the encounter cannot have."""
    tests = list(_tests(history, wanted))
    return lambda record, before, after: all(test(record, before, after) for test in tests)


def _tests(history: History, wanted: Filter) -> Iterator[Fits]:
    start = wanted.start or 0
    yield lambda record, *_: record.n >= start
    if wanted.ref is not None:
        yield lambda record, *_: any(move.ref == wanted.ref for move in _moves(record))
    if wanted.time is not None:
        yield _during(history.rules.clock, str(wanted.time))
    if wanted.event is not None:
        yield _with_event(history, wanted.event)
    if wanted.fighter is not None:
        is_gm = name_key(wanted.fighter) == GM
        yield _with_fighter(GM if is_gm else FighterNames(history).fighter(wanted.fighter))
    if wanted.grapple is not None:
        yield _with_grapple(FighterNames(history).grip(wanted.grapple))


def _moves(record: AnyRecord) -> list[Move]:
    """What was sent, and the move that it plays again."""
    return [record.move, played(record) or record.move]


def _during(clock: str, text: str) -> Fits:
    found = _TIMES.fullmatch(text.translate(MINUS_SIGNS).strip())
    if not found or not any(found.groups()):
        raise BadInput(f"Give the time as a {clock} or a span: 4, 4-6, 4.. or ..6.")
    first = int(found[1] or found[2] or 0)
    last = float(found[1] or found[3] or "inf")
    if last < first:
        raise BadInput(f"The span {text} ends before it starts.")

    def fits(record: AnyRecord, *_: AnyFight) -> bool:
        declared = declaration(record.events)
        return declared is not None and first <= declared.time <= last

    return fits


def _with_event(history: History, text: str) -> Fits:
    rules = history.rules
    known = Vocabulary([*event_types(rules), *move_types(rules), *STATES], rules.synonyms)
    if (word := known.find(text)) is None:
        raise BadInput(f"There is no event {text[:100]!r}. {suggestion(text, known.words)}")

    def fits(record: AnyRecord, *_: AnyFight) -> bool:
        return any(move.do == word for move in _moves(record)) or any(
            event.type == word
            or (isinstance(event, GrappleChanged) and event.after == word and event.before != word)
            for event in record.events
        )

    return fits


def _with_fighter(name: str) -> Fits:
    def concerns(fight: AnyFight) -> object:
        grapples = [each for each in fight.grapples if name in (each.holder, each.held)]
        return fight.fighters.get(name), grapples

    def fits(record: AnyRecord, before: AnyFight, after: AnyFight) -> bool:
        named = (
            getattr(part, field, None)
            for part in (*_moves(record), *record.events)
            for field in ("by", "target", "fighter", "against")
        )
        # A move that leaves its target out still makes them owe an answer.
        owes = after.owed is not None and after.turn == name
        return name in named or owes or concerns(before) != concerns(after)

    return fits


def _with_grapple(grip: GripPath) -> Fits:
    def held_in(fight: AnyFight) -> list[Grapple]:
        return [each for each in fight.grapples if grip.fits(each)]

    def fits(record: AnyRecord, before: AnyFight, after: AnyFight) -> bool:
        by_either = any(move.by in (grip.holder, grip.held) for move in _moves(record))
        # A grip can be made and lost within one move.
        changed = (each.grapple for each in record.events if isinstance(each, GrappleChanged))
        held = held_in(before)
        return (
            held != held_in(after)
            or bool(held and by_either)
            or any(grip.fits(each) for each in changed)
        )

    return fits
