"""One rule set's records: its own moves and events, and those of the log."""

from functools import cache
from typing import Any, Union

from msgspec.json import Decoder

from grapple_fsm.engine.events import Event
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules, tag_of
from grapple_fsm.engine.state import AnySetup
from grapple_fsm.log.record import Opening, Record
from grapple_fsm.referee.events import Closed, Repeated, Rewound, Salted
from grapple_fsm.referee.moves import LOG_MOVES

AnyOpening = Opening[AnySetup, Event]
AnyRecord = Record[Move, Event]


@cache
def move_types(rules: AnyRules) -> dict[str, Any]:
    """Every move that can be submitted, by the word that follows `do`."""
    return rules.moves | {tag_of(move): move for move in LOG_MOVES}


@cache
def event_types(rules: AnyRules) -> dict[str, Any]:
    """Every event that can be stored, by its `type`."""
    rewound = _applied(Rewound, rules.fight_type)
    repeated = _applied(Repeated, _applied(Union, *rules.moves.values()))
    return {tag_of(each): each for each in (*rules.event_types, rewound, repeated, Salted, Closed)}


def move_union(rules: AnyRules) -> Any:
    return _applied(Union, *move_types(rules).values())


def opening_type(rules: AnyRules) -> Any:
    return _applied(Opening, rules.setup_type, _applied(Union, *event_types(rules).values()))


def record_type(rules: AnyRules) -> Any:
    return _applied(Record, move_union(rules), _applied(Union, *event_types(rules).values()))


@cache
def opening_decoder(rules: AnyRules) -> Decoder[AnyOpening]:
    return Decoder(opening_type(rules))


@cache
def record_decoder(rules: AnyRules) -> Decoder[AnyRecord]:
    return Decoder(record_type(rules))


def _applied(generic: Any, *arguments: Any) -> Any:
    """`generic[arguments]`, for types that are only known at run time."""
    return generic[arguments]
