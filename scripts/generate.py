"""Write the files that are generated from the code: `.venv/bin/python scripts/generate.py`.

A test fails while any of them is stale. Golden logs are not among them: those never change.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from statistics import mode
from typing import Any, get_origin

import msgspec

from grapple_fsm.engine.dice.derive import commitment, derive_faces
from grapple_fsm.engine.dice.named import Dice, RollName
from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.files.schema import fight_file_schema
from grapple_fsm.referee.schema import event_types, opening_type, record_type
from grapple_fsm.review.reference import (
    FieldReference,
    RulesReference,
    describe_rules,
    description_of,
    fields_of,
)

ROOT = Path(__file__).resolve().parents[1]
NOTICE = "<!-- Written by scripts/generate.py. -->"
FIELD_HEADINGS = ("field", "default", "meaning")
DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def generated() -> dict[str, str]:
    files = {
        "events/catalogue.md": _page(_catalogue()),
        "events/dice-vectors.json": _json(_dice_vectors()),
        "events/schemas/fight-file.json": _json(fight_file_schema()),
    }
    for rules in map(rule_set, NAMES):
        files[f"events/schemas/{rules.name}.json"] = _json(_record_schema(rules))
        files[f"docs/{rules.name}-reference.md"] = _page(_reference(rules))
    return files


def _record_schema(rules: AnyRules) -> dict[str, Any]:
    either, definitions = msgspec.json.schema_components([opening_type(rules), record_type(rules)])
    # A generic's name spells out its arguments, at length and differently in each Python.
    short = {name: name.partition("_")[0] for name in definitions}
    assert len(set(short.values())) == len(short)
    definitions = {short[name]: each | {"title": short[name]} for name, each in definitions.items()}
    schema = DIALECT | {"title": f"A {rules.title} record", "oneOf": either, "$defs": definitions}
    text = re.sub(r'(#/\$defs/[^_"]+)[^"]*', r"\1", json.dumps(schema))
    return json.loads(text)


def _catalogue() -> Iterator[str]:
    yield "# Event catalogue"
    yield "An event's `type` is its name here. The [schemas](schemas) give each field's type."
    by_rules = {rules: event_types(rules) for rules in map(rule_set, NAMES)}
    classes = [{get_origin(each) or each for each in types.values()} for types in by_rules.values()]
    everywhere = set.intersection(*classes)
    sections = [("Every rule set", next(iter(by_rules.values())), True)]
    sections += [(rules.title, types, False) for rules, types in by_rules.items()]
    for heading, types, shared in sections:
        yield f"## {heading}"
        rows = [
            _event_row(name, event)
            for name, event in types.items()
            if ((get_origin(event) or event) in everywhere) == shared
        ]
        yield _table(("type", "meaning", "fields", "class"), rows)


def _event_row(name: str, event: Any) -> tuple[str, ...]:
    fields = ", ".join(f"`{field.name}`" for field in fields_of(event))
    struct = get_origin(event) or event
    link = f"[{struct.__name__}](../{struct.__module__.replace('.', '/')}.py)"
    return f"`{name}`", description_of(event), fields, link


def _reference(rules: AnyRules) -> Iterator[str]:
    reference = describe_rules(rules)
    yield f"# {reference.title}: reference"
    yield f"`grapple rules {rules.name}` sums this up. [The manual]({rules.name}.md) explains."
    yield "## The machine"
    arrows = [f"    {a.source} --> {a.to}: {', '.join(a.triggers)}" for a in reference.arrows]
    yield "\n".join(["```mermaid", "stateDiagram-v2", "    [*] --> free", *arrows, "```"])
    yield "## House rules"
    yield _table(
        ("key", "values, default first", "the question"),
        [
            (f"`{rule.key}`", _values(rule.values) + ", any integer" * rule.numeric, rule.question)
            for rule in reference.house_rules
        ],
    )
    yield from _moves(reference, rules.roll_purposes)
    yield from _numbers(reference)


def _moves(reference: RulesReference, purposes: Iterable[str]) -> Iterator[str]:
    yield "## Fields that moves share"
    yield f"Rolls are named `FIGHTER.PURPOSE`, for these purposes: {_values(purposes)}."
    yield "Every move takes these fields."
    yield _table(FIELD_HEADINGS, map(_field_row, reference.common_fields))
    rows = {move.do: [_field_row(field) for field in move.fields] for move in reference.moves}
    takers = {row: tuple(do for do in rows if row in rows[do]) for row in chain(*rows.values())}
    shared = {row: moves for row, moves in takers.items() if len(moves) > 3}
    for moves in dict.fromkeys(shared.values()):
        yield f"{_values(moves)} take these."
        yield _table(FIELD_HEADINGS, [row for row in shared if shared[row] == moves])
    yield "## Moves"
    for move in reference.moves:
        movers = ["a fighter"] * move.by_fighter + ["the game master"] * move.by_gm
        yield f"### {move.do}"
        page = f" ({move.page})" if move.page else ""
        yield f"{move.description} By {' or '.join(movers)}, under rule `{move.rule}`{page}."
        facts = {
            "Rolls": _values(move.rolls),
            "Outcome": move.outcome,
            "Shared fields": ", ".join(row[0] for row in rows[move.do] if row in shared),
        }
        if listed := [f"- {name}: {fact}" for name, fact in facts.items() if fact]:
            yield "\n".join(listed)
        if own := [row for row in rows[move.do] if row not in shared]:
            yield _table(FIELD_HEADINGS, own)


def _field_row(field: FieldReference) -> tuple[str, ...]:
    unset = field.default in (None, (), [], {})
    default = "required" if field.required else "" if unset else _values([field.default])
    return f"`{field.name}`", default, f"{field.description} {_values(field.choices)}"


def _numbers(reference: RulesReference) -> Iterator[str]:
    ranges = {id: f"{each.least} to {each.most}" for id, each in reference.numbers.items()}
    usual = mode(ranges.values())
    yield "## Numbers"
    yield f"Each is a [house rule](house-rules.md) under its id, from {usual} unless it says."
    yield _table(
        ("id", "value", "meaning"),
        [
            (
                f"`{id}`",
                str(each.value),
                each.meaning + f" From {ranges[id]}." * (ranges[id] != usual),
            )
            for id, each in reference.numbers.items()
        ],
    )


def _dice_vectors() -> list[dict[str, Any]]:
    secret = "00112233445566778899aabbccddeeff" * 2
    cases = [
        (secret, [], 1, RollName("Anna", "attack"), 3, 6),
        (secret, ["ab", "c"], 7, RollName("Anna", "contest", 2), 3, 6),
        (secret, ["a", "bc"], 7, RollName("Anna", "contest", 2), 3, 6),
        (secret, ["sel de mer"], 100000, RollName("Dr. Zoë 龍", "control"), 12, 10),
        ("42", [], 0, RollName("Ox", "join_battle"), 4, 10),
    ]
    return [
        {
            "key": key,
            "commitment": commitment(key),
            "salts": salts,
            "n": n,
            **name._asdict(),
            "dice": f"{size}d{sides}",
            "faces": derive_faces(key, salts, n, name, Dice(size, (0,) * sides)),
        }
        for key, salts, n, name, size, sides in cases
    ]


def _values(values: Iterable[object]) -> str:
    return ", ".join(f"`{each if isinstance(each, str) else json.dumps(each)}`" for each in values)


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    cells = [[cell.strip().replace("|", "\\|") for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _page(blocks: Iterable[str]) -> str:
    return "\n\n".join([NOTICE, *blocks]) + "\n"


def _json(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).parent.mkdir(exist_ok=True)
        (ROOT / path).write_text(text, "utf-8")
