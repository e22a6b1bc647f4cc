"""Fight files: an opening, and the moves that follow it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from grapple_fsm.engine import opening
from grapple_fsm.engine.fields import MAX_FIGHTERS
from grapple_fsm.engine.house_rules import CUSTOM_MOVES
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.registry import NAMES, installed, rule_set
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnySetup
from grapple_fsm.errors import BadInput, DamagedLog, Problem, suggestion
from grapple_fsm.files.coerce import containers, scalars
from grapple_fsm.files.coerce.containers import Fields, mapping_in
from grapple_fsm.files.coerce.context import Context
from grapple_fsm.files.coerce.half_remembered import HalfRemembered
from grapple_fsm.files.coerce.kinds import plain_fight, struct_info
from grapple_fsm.files.coerce.places import key_in, place_of
from grapple_fsm.files.coerce.readers import converted, readers_of
from grapple_fsm.files.coerce.words import Vocabulary
from grapple_fsm.files.expect import Expect
from grapple_fsm.files.expect_reader import ExpectReader
from grapple_fsm.files.house_rule_files import HouseRuleFiles
from grapple_fsm.files.mistakes import Mistake, Wrong, bad_input, expected, shown
from grapple_fsm.files.moves import MoveFieldsReader
from grapple_fsm.files.parse.decoding import check_size, file_bytes, text_of
from grapple_fsm.files.parse.document import Document, check_limits
from grapple_fsm.files.parse.limits import MEGABYTE
from grapple_fsm.files.parse.sent import Folder
from grapple_fsm.files.parse.tokens import is_blank
from grapple_fsm.files.sheets import SheetFiles
from grapple_fsm.log.archive import Archive

MAX_FIGHT_BYTES = 32 * MEGABYTE
# Editors find a JSON file's schema by this key.
SCHEMA_KEY = "$schema"


class FileMove(Struct):
    move: Move
    line: int | None = None
    expect: Expect | None = None
    # Half-remembered rolls by name. They are not in `move.rolls`.
    half_remembered: dict[str, HalfRemembered] = {}


class FightFile(Struct, frozen=True):
    name: str
    rules: AnyRules
    setup: AnySetup
    # Whether the file says where its dice come from, with `dice` or a `seed`.
    states_dice: bool
    moves: list[FileMove]
    # The house rules that it states, here or in a file that it includes.
    stated_house_rules: frozenset[str]
    # What the character sheets left to be assumed.
    notes: list[str]


def is_fight_file(path: Path) -> bool:
    """Going by its name, unless it is an archive that somebody saved as `.json`."""
    if path.suffix.lower() not in (".yaml", ".yml", ".json"):
        return False
    if not path.is_file():
        return path.exists() or path.name != str(path)
    try:
        next(Archive(path).read())
    except BadInput:
        return True
    except DamagedLog:
        pass  # Opening it says so.
    return False


def read_fight(path: Path, *, half_remembered: bool = False) -> FightFile:
    try:
        data = file_bytes(path, MAX_FIGHT_BYTES)
    except Wrong as wrong:
        raise bad_input(wrong.mistakes, str(path)) from None
    return parse_fight(data, str(path), folder=path.parent, half_remembered=half_remembered)


def parse_fight(
    data: bytes, name: str, *, folder: Folder | None = None, half_remembered: bool = False
) -> FightFile:
    """Read YAML or JSON. Raises `BadInput` with all of the file's mistakes."""
    try:
        check_size(len(data), MAX_FIGHT_BYTES)
        check_limits(data)
        text = text_of(data, MAX_FIGHT_BYTES)
        document = Document(text, must_be_json=name.lower().endswith(".json"))
    except Wrong as wrong:
        raise bad_input(wrong.mistakes, name) from None
    try:
        fight = fight_in(document.value, name, folder, half_remembered)
    except Wrong as wrong:
        raise bad_input(document.located(document.mistakes + wrong.mistakes), name) from None
    if document.mistakes:
        raise bad_input(document.mistakes, name)
    lines = document.entry_lines.get(key_in(document.value, "moves"), ())
    for typed, line in zip(fight.moves, lines, strict=False):
        typed.line = line
    return fight


def fight_from(fields: Mapping[str, Any], *, folder: Folder | None = None) -> FightFile:
    """Read a fight that is already decoded."""
    try:
        return fight_in(fields, "", folder, half_remembered=False)
    except Wrong as wrong:
        raise bad_input(wrong.mistakes) from None


def fight_in(value: Any, name: str, folder: Folder | None, half_remembered: bool) -> FightFile:
    """Raises `Wrong`, with places and no lines."""
    entries = mapping_in(value, "a fight, with `rules`, `fighters` and `moves`")
    rules = rules_named_in(entries)
    sheets, included = SheetFiles(rules, folder), HouseRuleFiles(rules, folder)
    declared = _declared(entries)
    context = Context(
        declared, lambda: rules.item_names(plain_fight(rules)), sheets.sheet, included.include
    )
    fields: dict[str, Any] = {}
    # The house rules come first, since a fighter's modifier may name one of their moves.
    table = key_in(entries, "house_rules")
    in_order = {table: entries[table], **entries} if table in entries else entries
    mistakes = _setup_reader(rules).read_into(fields, in_order, context)
    moves = fields.pop("moves", None)
    fields.pop(SCHEMA_KEY, None)
    # Fighters that cannot be read have plain stand-ins, so that the rest is still checked.
    fields.setdefault("fighters", {each: {} for each in declared})
    try:
        setup = _setup(rules, fields, entries, mistakes, included)
    except Wrong as wrong:
        mistakes += wrong.mistakes
    context.half_remembered = half_remembered
    try:
        read = _moves_reader(rules)(moves, context)
    except Wrong as wrong:
        mistakes += wrong.under(key_in(entries, "moves"))
    if mistakes:
        raise Wrong(*mistakes)
    stated = frozenset(fields.get("house_rules", ()))
    states_dice = "dice" in fields or fields.get("seed") is not None
    notes = list(dict.fromkeys(context.notes))
    return FightFile(name, rules, setup, states_dice, read, stated, notes)


def _setup(
    rules: AnyRules,
    fields: dict[str, Any],
    typed: Mapping[Any, Any],
    earlier: list[Mistake],
    included: HouseRuleFiles,
) -> AnySetup:
    """Raises `Wrong` with the mistakes that do not merely follow from `earlier` ones."""
    try:
        setup = opening.completed(rules, converted(fields, rules.setup_type))
        if not earlier:
            opening.first_state(rules, setup)
    except Wrong:
        if earlier:
            raise Wrong from None
        raise
    except BadInput as bad:
        at_fault = {each.place for each in earlier}
        found = (mistake for each in bad.problems for mistake in _placed(each, typed, included))
        raise Wrong(*(each for each in found if each.place not in at_fault)) from None
    return setup


def _placed(problem: Problem, typed: Mapping[Any, Any], included: HouseRuleFiles) -> list[Mistake]:
    place = place_of(problem.field, typed)
    is_here = len(place) > 3 or not (problem.field or "").startswith("house_rules.")
    elsewhere = () if is_here else included.placed(problem)
    at_from = place_of("house_rules.from", typed)
    return [each._replace(place=at_from) for each in elsewhere] or [Mistake(problem.message, place)]


def rules_named_in(entries: Mapping[Any, Any]) -> AnyRules:
    key = key_in(entries, "rules")
    if is_blank(entries.get(key)):
        starts = " or ".join(f"`rules: {name}`" for name in NAMES)
        near_miss = Vocabulary(["rules"], {}).near_miss
        if slip := next((str(it) for it in entries if it != key and near_miss(str(it))), None):
            raise Wrong(Mistake(f"There is no field {shown(slip)}. Did you mean rules?", (slip,)))
        if key_in(entries, "fighters") not in entries and any(map(is_house_rule, entries)):
            raise Wrong("These are house rules. A fight names them: `house_rules: {from: FILE}`.")
        raise Wrong(f"`rules` is missing. A fight starts with {starts}.")
    typed = entries[key] if isinstance(entries[key], str) else ""
    if name := Vocabulary(NAMES, {}).find(typed):
        return rule_set(name)
    message = f"There are no rules called {shown(entries[key])}. {suggestion(typed, NAMES)}"
    raise Wrong(Mistake(message, (key,)))


def is_house_rule(key: Any) -> bool:
    ids = [word for rules in installed() for word in (*rules.house_rules, *rules.numbers)]
    own = (*ids, *(id.partition(".")[0] for id in ids))
    return Vocabulary(["house_rules", CUSTOM_MOVES, *own], {}).find(str(key)) is not None


def _declared(entries: Mapping[Any, Any]) -> list[str]:
    """The fighters' names, which any part of the file may use. Bad ones are reported later."""
    fighters = entries.get(key_in(entries, "fighters"))
    names = []
    if isinstance(fighters, Mapping):
        for typed in list(fighters)[: 2 * MAX_FIGHTERS]:
            with suppress(Wrong):
                names.append(scalars.name(typed))
    return names


@cache
def _setup_reader(rules: AnyRules) -> Fields:
    """The moves are left for later, when the opening has declared every item."""
    beside = dict.fromkeys(("moves", SCHEMA_KEY), lambda value, _: value)
    kind = struct_info(rules.setup_type)
    return readers_of(rules).struct(kind, rules=lambda *_: rules.name, **beside)


@cache
def _moves_reader(rules: AnyRules) -> Any:
    typed = partial(_file_move, MoveFieldsReader(rules, expect=ExpectReader(rules)))
    return containers.listing(typed, _not_a_list, None, None)


def _not_a_list(value: Any) -> list[Any]:
    raise expected("a list of moves, each starting with `-`", value)


def _file_move(read_move: MoveFieldsReader, value: Any, context: Context) -> FileMove:
    fields = read_move(value, context)
    expect = fields.pop("expect", None)
    rolls = fields.get("rolls", {})
    half_remembered = {
        name: rolls.pop(name) for name in list(rolls) if isinstance(rolls[name], HalfRemembered)
    }
    return FileMove(converted(fields, read_move.types[fields["do"]]), None, expect, half_remembered)
