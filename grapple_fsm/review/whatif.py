"""Judging a history again with another house rule, fighter value, move or die."""

from typing import Any

from msgspec import Struct

from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.history import History
from grapple_fsm.review.account import Account, Refusal


class Changes(Struct, frozen=True, forbid_unknown_fields=True):
    """What to suppose, as a user types it. `moves` and `dice` are keyed by move number."""

    house_rules: dict[str, Any] = {}
    fighters: dict[str, dict[str, Any]] = {}
    moves: dict[int, dict[str, Any]] = {}
    dice: dict[int, dict[str, Any]] = {}


class Contrast(Struct, frozen=True):
    """One value of the state, as it was and as it would be."""

    path: str
    was: Any
    now: Any


class Row(Struct, frozen=True):
    """Move `n` in both histories. `now` is None where the what-if refuses it.

    `contrasts` are the values that begin or change to differ with this move. `dice` says which
    dice could not simply be kept.
    """

    n: int
    was: Account
    now: Account | None
    refusal: Refusal | None
    contrasts: list[Contrast]
    dice: list[str]


class WhatIf(Struct, frozen=True):
    """`rows` holds each move whose numbers change, and every move from `first_difference` on.

    `stopped_at` is the move that was refused, and `complete` says that every move was judged.
    `state` is the what-if's last state, and `contrasts` is how it differs from what happened.
    """

    encounter: str
    changes: list[str]
    first_difference: int | None
    summary: str
    rows: list[Row]
    rows_left_out: int
    judged: int
    complete: bool
    stopped_at: int | None
    refusal: Refusal | None
    contrasts: list[Contrast]
    state: dict[str, Any]
    fork: str | None = None


def whatif(history: History, changes: Changes, limit: int | None = None) -> WhatIf:
    raise NotImplementedError


def fork(history: History, changes: Changes, encounter: str | None = None) -> Draft:
    raise NotImplementedError
