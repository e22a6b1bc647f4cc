"""The published log contract: generated files are current, and golden logs still open."""

import hashlib
import json
import re
from pathlib import Path

import jsonschema
import pytest

from grapple_fsm import open_archive
from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.files.expect import Expect, unmet
from grapple_fsm.log.archive import Archive
from grapple_fsm.referee.history import History
from grapple_fsm.referee.schema import event_types
from scripts.generate import generated

ROOT = Path(__file__).parents[1]
GOLDEN = ROOT / "events/golden"
each_golden_log = pytest.mark.parametrize(
    "path", sorted(GOLDEN.glob("*/*.jsonl")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)


def current_records(rules):
    paths = sorted(GOLDEN.glob(f"v{rule_set(rules).format}/{rules}*.jsonl"))
    return [json.loads(line)["record"] for path in paths for line in path.read_bytes().splitlines()]


def holds(actual, expected):
    """A later release may show more of a state, but never less or otherwise."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def test_generated_files_are_current():
    stale = [path for path, text in generated().items() if (ROOT / path).read_text("utf-8") != text]
    assert not stale, "Run scripts/generate.py."


@each_golden_log
def test_a_golden_log_replays_to_its_state(path):
    expected = json.loads(path.with_suffix(".state.json").read_bytes())
    assert holds(open_archive(path).replay().state, expected)


@each_golden_log
def test_a_fight_file_that_expects_the_fighters_as_they_were_shown_still_passes(path):
    shown = json.loads(path.with_suffix(".state.json").read_bytes())["fighters"]
    history = History(Archive(path))
    assert unmet(Expect(fighters=shown), history.rules, history.latest.fight, [], None) == []


@each_golden_log
def test_rules_cannot_change_without_a_new_revision(path):
    result = open_archive(path).audit()
    assert (result.chain.status, result.dice.findings, result.rules.findings) == ("pass", [], [])


@each_golden_log
def test_a_chain_can_be_checked_with_json_and_sha256_alone(path):
    previous = None
    for n, line in enumerate(path.read_bytes().splitlines()):
        stated, data = re.fullmatch(rb'\{"hash":"(\w{64})","record":(.*)\}', line).groups()
        record = json.loads(data)
        assert (record["n"], record.get("prev")) == (n, previous)
        previous = hashlib.sha256(data).hexdigest()
        assert previous == stated.decode()


@pytest.mark.parametrize("rules", NAMES)
def test_golden_records_fit_the_published_schemas(rules):
    schema = json.loads((ROOT / f"events/schemas/{rules}.json").read_bytes())
    validator, records = jsonschema.Draft202012Validator(schema), current_records(rules)
    for record in records:
        validator.validate(record)
    assert not validator.is_valid(records[1] | {"events": [{"type": "invented"}]})


@pytest.mark.parametrize("rules", NAMES)
def test_the_golden_logs_hold_every_type_of_event(rules):
    seen = {event["type"] for record in current_records(rules) for event in record["events"]}
    assert seen == set(event_types(rule_set(rules)))
