"""The web table's page, and the routes that were made for it."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.fields import hint
from grapple_fsm.errors import BadInput, NotFound
from grapple_fsm.files.examples import example, examples
from grapple_fsm.files.moves import move_from
from grapple_fsm.referee.live import seats_of
from grapple_fsm.review.overruling.possible import RollVerdicts, other_verdicts, verdicts_for
from grapple_fsm.review.timeline import Timeline, timeline
from grapple_fsm.service.http.call import Call
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.routes.about import move_bodies
from grapple_fsm.service.http.shapes import Input, Limit, Number
from grapple_fsm.service.seats.tokens import hashed, seat_of
from grapple_fsm.web.pages import MEDIA_TYPES, policy, web_files
from grapple_fsm.web.report import report

ONE = "/encounters/{id}"
HTML = MEDIA_TYPES[".html"]
YAML = "application/yaml"
POLICY = policy(
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "frame-ancestors 'none'",
)


class TimelineQuery(Input, frozen=True):
    after: Annotated[Number | None, hint("The last frame that you have.")] = None
    limit: Limit = 1000


class ReportQuery(Input, frozen=True):
    at: Annotated[Number | None, hint("The move that it opens on.")] = None


class ExampleListed(Struct, frozen=True):
    rules: str
    name: str
    title: str


class Examples(Struct, frozen=True):
    examples: list[ExampleListed]


class Verdicts(Struct, frozen=True):
    rolls: list[RollVerdicts]


class HeldTokens(Input, frozen=True):
    tokens: list[str] = []


class LinkedSeat(Struct, frozen=True):
    """`token` is whichever of those that were sent opens this seat, if any does."""

    seat: str
    token: str | None


class LinkedSeats(Struct, frozen=True):
    seats: list[LinkedSeat]


def page(call: Call) -> Reply:
    """The web table, or one of its files."""
    path = web_files().get(call.params.get("path", "index.html"))
    if path is None:
        raise NotFound("The web table has no such file.")
    headers = {"content-security-policy": POLICY}
    body = path.read_bytes()
    if path.suffix == ".html" and call.backend.settings.authenticate:
        body = body.replace(b'data-seats="tokens"', b'data-seats="host"')
    return Reply(body, MEDIA_TYPES[path.suffix], headers=headers)


def list_examples(call: Call) -> Examples:
    """List the example fights."""
    return Examples([ExampleListed(each.rules, each.name, each.title) for each in examples()])


def example_file(call: Call) -> Reply:
    """Download an example's fight file."""
    try:
        return Reply(example(call.params["rules"], call.params["name"]).path.read_bytes(), YAML)
    except BadInput as unknown:
        raise NotFound(*unknown.problems) from None


def show_timeline(call: Call) -> Timeline:
    """Read what each record changed: grapples, health, posture and whose turn it is."""
    history, query = call.history, call.query
    read_only = history.is_read_only(history.head, history.latest)
    return replace(timeline(history, query.after, query.limit), read_only=read_only)


def download_report(call: Call) -> Reply:
    """Download the whole review as one page that needs no server."""
    named = {"content-disposition": f'attachment; filename="{call.history.id}.html"'}
    return Reply(report(call.history, at=call.query.at).encode(), HTML, headers=named)


def overruling_verdicts(call: Call) -> Verdicts:
    """List the verdicts that each roll of a move can be overruled to."""
    return Verdicts(other_verdicts(call.history, call.n))


def move_verdicts(call: Call) -> Verdicts:
    """List the verdicts that the rolls of a move could be given, if it were made now."""
    rules, fight = call.history.rules, call.history.latest.fight
    try:
        return Verdicts(verdicts_for(rules, fight, move_from(rules, fight, call.fields())))
    except BadInput:
        return Verdicts([])  # A form asks while it is still being filled in.


def linked_seats(call: Call) -> LinkedSeats:
    """List the seats that have a token, and say which of the given tokens still work."""
    head = call.history.head
    held = {seat_of(head, hashed(token)): token for token in call.parsed(HeldTokens).tokens}
    return LinkedSeats([LinkedSeat(seat, held.get(seat)) for seat in sorted(seats_of(head))])


ROUTES = [
    Route("GET", "/", page, "open", documented=False),
    Route("GET", "/web/{path:path}", page, "open", documented=False),
    Route("GET", "/examples", list_examples, "open", Examples),
    Route(
        "GET",
        "/examples/{rules}/{name}",
        example_file,
        "open",
        statuses=(200, 404),
        media_type=YAML,
    ),
    Route("GET", ONE + "/timeline", show_timeline, "read", Timeline, TimelineQuery),
    Route(
        "GET",
        ONE + "/report",
        download_report,
        "read",
        query=ReportQuery,
        media_type="text/html",
        heavy=True,
    ),
    Route(
        "GET", ONE + "/moves/{n}/verdicts", overruling_verdicts, "gm", Verdicts, statuses=(200, 422)
    ),
    Route("POST", ONE + "/verdicts", move_verdicts, "gm", Verdicts, body=move_bodies),
    Route("POST", ONE + "/seats", linked_seats, "gm", LinkedSeats, body=HeldTokens),
]
