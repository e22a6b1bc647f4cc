from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from grapple_fsm.files.schema import fight_file_schema

ROOT = Path(__file__).parents[2]
FIGHTS = [*ROOT.glob("grapple_fsm/**/*.yaml"), *ROOT.parent.glob("shared/cases/*/*.yaml")]


@pytest.fixture(scope="module")
def validator():
    Draft202012Validator.check_schema(schema := fight_file_schema())
    return Draft202012Validator(schema)


@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.name)
def test_every_example_is_valid(validator, path):
    validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    ("valid", "invalid"),
    [
        ("fighters: {A: {sheet: a.gcs, st: 9}, B: }", "fighters: {A: {strength: 3}}"),
        ("house_rules: {pin_grip: torso}", "house_rules: {pin_grip: neck}"),
        ("house_rules: {from: ours.yaml, held.dx: -2}", "house_rules: {held.dx: 400}"),
        (
            "house_rules: {custom_moves: {trip: {roll: dx, against: [st, dx]}, clap: null}}",
            "house_rules: {custom_moves: {trip: {against: st}}}",
        ),
        (
            "fighters: {A: {modifiers: [{roll: contest, move: pin, value: 1}]}}",
            "fighters: {A: {modifiers: [{roll: contest, move: 3, value: 1}]}}",
        ),
        ("moves: [{by: A, do: pin, rolls: {A.contest: 2+3+4}}]", "moves: [{by: A, do: crush}]"),
        (
            "moves: [{by: A, do: pass, expect: {fighters: {A: {hp: 3}}}}]",
            "moves: [{by: A, do: pass, expect: {tick: 3}}]",
        ),
        (
            "moves: [{by: gm, do: adjust, target: A, set: {hp_lost: 2}}]",
            "moves: [{by: gm, do: adjust, target: A, set: {lethal: 2}}]",
        ),
    ],
)
def test_the_schema_knows_each_games_fields(validator, valid, invalid):
    opening = {"rules": "gurps", "fighters": {"A": {}}}
    assert validator.is_valid(opening | yaml.safe_load(valid))
    assert not validator.is_valid(opening | yaml.safe_load(invalid))
