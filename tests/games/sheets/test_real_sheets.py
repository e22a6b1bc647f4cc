"""Other people's sheets, which are kept beside the checkout and not in it."""

import json
from pathlib import Path

import pytest

from grapple_fsm.files.coerce.words import fold
from grapple_fsm.files.sheets import read_sheet

SHEETS = Path(__file__).parents[4] / "shared" / "sheets"


def expectations(game):
    index = SHEETS / game / "expected.json"
    if not index.exists():
        return [pytest.param(None, None, marks=pytest.mark.skip(reason="no real sheets here"))]
    expected = json.loads(index.read_text(encoding="utf-8"))
    return [pytest.param(SHEETS / game / name, each, id=name) for name, each in expected.items()]


@pytest.mark.parametrize(("path", "expected"), expectations("gurps"))
def test_a_real_gurps_sheet_gives_its_values(path, expected):
    sheet = read_sheet(path)[1]
    found = sheet.fighter | {"name": sheet.name, "basic_speed": sheet.fighter["speed"]}
    found["skills"] = {
        skill: found.get("skills", {}).get(skill.split()[0].lower()) for skill in expected["skills"]
    }
    layers = {part: found.get("dr", {}).get(part, 0) for part in expected["dr"]}
    found["dr"] = {
        at: sum(dr.values()) if isinstance(dr, dict) else dr for at, dr in layers.items()
    }
    if not found["arms"]:
        found["dr"]["arm"] = None
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize(("path", "expected"), expectations("exalted"))
def test_a_real_exalted_sheet_gives_its_values(path, expected):
    sheet = read_sheet(path)[1]
    dots = {fold(key).replace("martialarts", "martial_arts"): n for key, n in expected.items()}
    numbers = {key: n for key, n in sheet.fighter.items() if isinstance(n, int)}
    assert len(numbers) == 10
    assert numbers.items() <= dots.items()
    assert sheet.name == expected["name"]
    assert [*sheet.fighter["health"], "Incapacitated"] == expected["health_levels_derived"]
    assert sorted(sheet.fighter.get("charms", [])) == sorted(expected["charms"])
