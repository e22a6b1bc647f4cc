"""The web table's page, and the routes that bring fights to it and lay them out in time."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from grapple_fsm.engine.fields import hint
from grapple_fsm.errors import BadInput, NotFound, Problem
from grapple_fsm.files.examples import example, examples
from grapple_fsm.files.fight import FightFile, parse_fight
from grapple_fsm.files.sheets import MAX_SHEET_BYTES, parse_sheet
from grapple_fsm.files.writing import sparse
from grapple_fsm.review.play import play
from grapple_fsm.review.timeline import Timeline, timeline
from grapple_fsm.service.http.call import Call
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.routes.encounters import saved
from grapple_fsm.service.http.shapes import Created, Input, Limit, Number
from grapple_fsm.service.settings import MAX_FIGHT_BODY
from grapple_fsm.web.pages import MEDIA_TYPES, policy, web_files

YAML = "application/yaml"
POLICY = policy(
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "frame-ancestors 'none'",
)


class UploadQuery(Input, frozen=True):
    name: Annotated[str, Meta(max_length=255), hint("The file's name, for messages.")] = "upload"


class TimelineQuery(Input, frozen=True):
    after: Annotated[Number | None, hint("The last frame that you have.")] = None
    limit: Limit = 1000


class ExampleListed(Struct, frozen=True):
    rules: str
    name: str
    title: str


class Examples(Struct, frozen=True):
    examples: list[ExampleListed]


class FightRead(Struct, frozen=True):
    """`setup` is ready for `POST /encounters`. `notes` say what its sheets left to be assumed."""

    setup: dict[str, Any]
    moves: int
    notes: list[str]


class FightPlayed(Struct, frozen=True):
    """`problems` has the refusal that stopped play, and each expectation that was not met."""

    encounter: Created
    problems: list[Problem]


class SheetRead(Struct, frozen=True):
    """`fighter` has the fields of a fight file."""

    rules: str
    name: str
    fighter: dict[str, Any]
    assumed: list[str]
    left_out: list[str]


def page(call: Call) -> Reply:
    """The web table, or one of its files."""
    path = web_files().get(call.params.get("path", "index.html"))
    if path is None:
        raise NotFound("The web table has no such file.")
    headers = {"content-security-policy": POLICY}
    return Reply(path.read_bytes(), MEDIA_TYPES[path.suffix], headers=headers)


def list_examples(call: Call) -> Examples:
    """List the example fights."""
    return Examples([ExampleListed(each.rules, each.name, each.title) for each in examples()])


def example_file(call: Call) -> Reply:
    """Download an example's fight file."""
    try:
        return Reply(example(call.params["rules"], call.params["name"]).path.read_bytes(), YAML)
    except BadInput as unknown:
        raise NotFound(*unknown.problems) from None


def read_fight_file(call: Call) -> FightRead:
    """Check a fight file, in YAML or JSON, and return its opening. Nothing is stored."""
    file = _uploaded(call)
    dice = {"dice": file.setup.dice} if file.states_dice else {}
    return FightRead(sparse(file.setup) | dice, len(file.moves), file.notes)


def play_fight_file(call: Call) -> FightPlayed:
    """Open an encounter with a fight file's moves played, up to the first unexpected refusal."""
    file = _uploaded(call)
    played = play(file)
    return FightPlayed(saved(call, played.draft), list(played.problems(file.name)))


def read_character_sheet(call: Call) -> SheetRead:
    """Read a character sheet into a fighter. Nothing is stored."""
    rules, sheet = parse_sheet(call.body, call.query.name)
    return SheetRead(rules.name, *sheet)


def show_timeline(call: Call) -> Timeline:
    """Read what each record changed: grapples, health, posture and whose turn it is."""
    query = call.query
    return timeline(call.history, query.after, query.limit)


def _uploaded(call: Call) -> FightFile:
    return parse_fight(call.body, call.query.name)


def _upload(path: str, handler: Callable[[Call], object], reply: type, most: int) -> Route:
    return Route("POST", path, handler, "key", reply, UploadQuery, body=bytes, max_body=most)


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
    Route("GET", "/encounters/{id}/timeline", show_timeline, "read", Timeline, TimelineQuery),
    _upload("/uploads/fight", read_fight_file, FightRead, MAX_FIGHT_BODY),
    _upload("/uploads/sheet", read_character_sheet, SheetRead, MAX_SHEET_BYTES),
    _upload("/uploads/play", play_fight_file, FightPlayed, MAX_FIGHT_BODY)._replace(
        statuses=(201, 422), heavy=True
    ),
]
