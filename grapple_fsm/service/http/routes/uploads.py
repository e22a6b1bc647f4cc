"""Reading the files that people bring: fight files and character sheets."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from grapple_fsm.engine.fields import MAX_FIGHTERS, hint
from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.files.fight import FightFile, FileMove, parse_fight
from grapple_fsm.files.parse.sent import SentFile, SentFiles
from grapple_fsm.files.sheets import MAX_SHEET_BYTES, NotASheet, parse_sheet
from grapple_fsm.files.writing import sparse
from grapple_fsm.review.play import play
from grapple_fsm.service.http.call import Call
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.routes.encounters import new_id_for, saved
from grapple_fsm.service.http.shapes import Created, Input
from grapple_fsm.service.settings import MAX_FIGHT_BODY

# Base64 makes a file a third longer.
MAX_FILES_BODY = MAX_FIGHT_BODY * 3 // 2


class UploadQuery(Input, frozen=True):
    name: Annotated[str, Meta(max_length=255), hint("The file's name, for messages.")] = "upload"


class Upload(Input, frozen=True):
    files: Annotated[list[SentFile], Meta(max_length=MAX_FIGHTERS + 10)]


class FightRead(Struct, frozen=True):
    """`setup` is ready for `POST /encounters`. `notes` say what its sheets left to be assumed.

    `names` are its fighters in order. `script` has its moves, with the refusals that they expect.
    `states` names the house rules that the file itself sets.
    """

    setup: dict[str, Any]
    moves: int
    notes: list[str]
    file: str
    names: list[str]
    script: list[dict[str, Any]]
    states: list[str]


class FightPlayed(Struct, frozen=True):
    """`problems` has the refusal that stopped play, and each expectation that was not met.

    `stopped_at` is that move's place in the file, from 1.
    """

    encounter: Created
    problems: list[Problem]
    stopped_at: int | None


class SheetRead(Struct, frozen=True):
    """`fighter` has the fields of a fight file."""

    rules: str
    name: str
    fighter: dict[str, Any]
    assumed: list[str]
    left_out: list[str]
    file: str


class FilesRead(Struct, frozen=True):
    """Each file is in one of these, unless a fight file names it."""

    fights: list[FightRead]
    sheets: list[SheetRead]
    problems: list[Problem]


def read_fight_file(call: Call) -> FightRead:
    """Check a fight file, in YAML or JSON, and return its opening. Nothing is stored."""
    return _fight(parse_fight(call.body, call.query.name))


def read_character_sheet(call: Call) -> SheetRead:
    """Read a character sheet into a fighter. Nothing is stored."""
    return _sheet(SentFile(call.query.name, call.body))


def read_files(call: Call) -> FilesRead:
    """Read fight files and character sheets, each given in base64. Nothing is stored.

    A fight file can name the others, wherever it would name a path.
    """
    files = call.parsed(Upload).files
    sent, read = SentFiles(files), FilesRead([], [], [])
    others: list[tuple[SentFile, BadInput]] = []
    for file in files:
        try:
            read.fights.append(_fight(parse_fight(file.data, file.name, folder=sent)))
        except BadInput as bad:
            others.append((file, bad))
    for file, as_a_fight in others:
        try:
            if file not in sent.used:
                read.sheets.append(_sheet(file))
        except BadInput as bad:
            # YAML in braces looks like a faulty sheet, so a mistake in a fight's field comes first.
            is_fight = isinstance(bad, NotASheet) or any(each.field for each in as_a_fight.problems)
            read.problems.extend((as_a_fight if is_fight else bad).problems)
    return read


def play_fight_file(call: Call) -> FightPlayed:
    """Open an encounter with a fight file's moves played, up to the first unexpected refusal."""
    file = parse_fight(call.body, call.query.name)
    played = play(file, new_id_for(call))
    stops = (place for place, each in enumerate(played.moves, 1) if each.surprise)
    problems = list(played.problems(file.name))
    return FightPlayed(saved(call, played.draft), problems, next(stops, None))


def _fight(file: FightFile) -> FightRead:
    setup = sparse(file.setup) | ({"dice": file.setup.dice} if file.states_dice else {})
    script = list(map(_scripted, file.moves))
    names, states = list(file.setup.fighters), sorted(file.stated_house_rules)
    return FightRead(setup, len(script), file.notes, file.name, names, script, states)


def _scripted(typed: FileMove) -> dict[str, Any]:
    refused = typed.expect and typed.expect.refused
    return sparse(typed.move) | ({"expect": {"refused": refused}} if refused else {})


def _sheet(file: SentFile) -> SheetRead:
    rules, sheet = parse_sheet(file.data, file.name)
    return SheetRead(rules.name, *sheet, file=file.name)


def _upload(path: str, handler: Callable[[Call], object], reply: type, most: int) -> Route:
    return Route("POST", path, handler, "key", reply, UploadQuery, body=bytes, max_body=most)


ROUTES = [
    _upload("/uploads/fight", read_fight_file, FightRead, MAX_FIGHT_BODY),
    _upload("/uploads/sheet", read_character_sheet, SheetRead, MAX_SHEET_BYTES),
    _upload("/uploads/files", read_files, FilesRead, MAX_FILES_BODY)._replace(
        query=None, body=Upload
    ),
    _upload("/uploads/play", play_fight_file, FightPlayed, MAX_FIGHT_BODY)._replace(
        statuses=(201, 422), heavy=True
    ),
]
