"""The queries, bodies and replies that belong to the service alone."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from grapple_fsm.engine.fields import Name, Text, hint
from grapple_fsm.errors import NeededRoll, Problem
from grapple_fsm.service.feeds.updates import Hash, Message, State, View

Number = Annotated[int, Meta(ge=0, le=2**53)]
After = Annotated[int, Meta(ge=-1, le=2**53), hint("The last record that you have.")]
DryRunFlag = Annotated[bool, hint("Check the move and store nothing.")]
Limit = Annotated[int, Meta(ge=1, le=1000), hint("The most to send in one page.")]


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt `dry_run` must not make a real move, so nothing unknown is let through."""


class NewQuery(Input, frozen=True):
    id: Annotated[str | None, hint("The id to store it under.")] = None


class ListQuery(Input, frozen=True):
    after: Annotated[str, hint("The last id that you have.")] = ""
    limit: Limit = 1000
    label: Annotated[tuple[str, ...], hint("NAME=VALUE. Only those with every one given.")] = ()


class StateQuery(Input, frozen=True):
    at: Annotated[Number | None, hint("Show the state after this record.")] = None


class PageQuery(Input, frozen=True):
    after: After = -1
    limit: Limit = 500


class ViewQuery(Input, frozen=True):
    view: View = "full"


class FeedQuery(ViewQuery, frozen=True):
    after: After = -1


class MoveQuery(ViewQuery, frozen=True):
    dry_run: DryRunFlag = False


class OverruleQuery(Input, frozen=True):
    dry_run: DryRunFlag = False
    play_again: Annotated[bool, hint("Play the later moves again, where still legal.")] = False
    n: Annotated[Number | None, hint("The number to store it as. It makes a retry safe.")] = None


class LegalQuery(Input, frozen=True):
    fighter: Annotated[Name | None, hint("Whose moves. By default, whose turn it is.")] = None


class AuditQuery(Input, frozen=True):
    receipt: Annotated[str | None, hint("A `head` that the log must contain.")] = None


class Closing(Input, frozen=True):
    reason: Text = "The fight is over."


class Created(Struct, frozen=True):
    """`tokens` has `gm`, `spectator` and one for each fighter. They are shown only this once."""

    id: str
    n: int
    head: Hash
    tokens: dict[str, str]
    rules: str
    dice: Literal["given", "fair"]
    commitment: str | None
    state: State


class Listing(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    encounters: list[str]
    next: str | None


class Encounter(Struct, frozen=True):
    """`seat` is the caller's own. `last` and `closed` are of the present, even with `at`."""

    id: str
    n: int
    head: Hash
    last: int
    rules: str
    dice: Literal["given", "fair"]
    commitment: str | None
    closed: bool
    seat: str
    state: State


class Page(Struct, frozen=True):
    """`n` and `head` are the log's end. `next` is the `after` of the next page, if there is one."""

    n: int
    head: Hash
    records: list[Message]
    next: int | None


class Token(Struct, frozen=True):
    seat: str
    token: str


class TurnedAway(Struct, frozen=True):
    """A move that was turned away. `body` is as it was sent, or null if it was very long."""

    time: datetime
    seat: str
    n: int
    body: str | None
    status: int
    rule: str | None
    message: str


class Refusals(Struct, frozen=True):
    """Newest first."""

    refusals: list[TurnedAway]


class RulesListed(Struct, frozen=True):
    name: str
    title: str


class RulesList(Struct, frozen=True):
    rules: list[RulesListed]
    default: str


class Health(Struct, frozen=True):
    status: Literal["ok"]
    version: str


class ProblemDetails(Struct, frozen=True, omit_defaults=True):
    """Every error (RFC 9457). `errors` come with 400, `n` and `head` with 409, `rule` with 422."""

    title: str
    status: int
    detail: str
    errors: list[Problem] | None = None
    rule: str | None = None
    needs: tuple[NeededRoll, ...] | None = None
    n: int | None = None
    head: str | None = None


class SocketMove(Input, frozen=True):
    """A move that is sent over the WebSocket."""

    n: Number
    move: Raw
    dry_run: bool = False


class SocketReply(Struct, frozen=True):
    """The status and body that HTTP would have given to move number `reply_to`."""

    reply_to: int | None
    status: int
    body: Raw
