"""Folding a log from its first record, with the whole chain checked and no snapshot trusted."""

from typing import Any

from msgspec import Struct

from grapple_fsm.errors import BadInput
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment


class Replay(Struct, frozen=True, dict=True):
    """The state after move `n`, whose record has the hash `head`."""

    encounter: str
    n: int
    head: str
    state: dict[str, Any]


def replay(history: History, to: int | None = None) -> Replay:
    moment = history.start
    for step in history.walk(to=None if to is None or to < 0 else to):
        moment = step.moment
    if to is not None and to != moment.n:
        raise BadInput(f"{history.id} has no move {to}. Choose from 0 to {moment.n}.")
    return replay_at(history, moment)


def replay_at(history: History, moment: AnyMoment) -> Replay:
    return Replay(history.id, moment.n, moment.head, history.rules.view(moment.fight))
