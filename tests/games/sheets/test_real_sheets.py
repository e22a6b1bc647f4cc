"""Other people's sheets, which are kept beside the checkout and not in it."""

import json
import re
from pathlib import Path

import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.coerce.words import fold
from grapple_fsm.files.sheets import read_sheet
from tests.support.bout import Bout
from tests.support.gurps import contest, contested, grip, held
from tests.support.imported import Imported
from tests.support.stated import play_all

SHEETS = Path(__file__).parents[4] / "shared" / "sheets"
MISREAD = SHEETS.parent / "acceptance" / "sheets"
UNREAD = {"old-xml.gcs": "GURPS Character Sheet", "assistant.gca5": "GURPS Character Assistant"}
GURPS = [
    path
    for path in sorted([*SHEETS.glob("gurps/*"), *MISREAD.glob("*")])
    if path.suffix in (".gcs", ".json") and path.name not in ("expected.json", *UNREAD)
]

pytestmark = pytest.mark.skipif(not SHEETS.exists(), reason="no real sheets here")


def expectations(game):
    index = SHEETS / game / "expected.json"
    expected = json.loads(index.read_text(encoding="utf-8")) if index.exists() else {}
    return [pytest.param(SHEETS / game / name, each, id=name) for name, each in expected.items()]


@pytest.mark.parametrize(("path", "expected"), expectations("gurps"))
def test_a_real_gurps_sheet_gives_its_values(path, expected):
    sheet = read_sheet(path)[1]
    found = sheet.fighter | {"name": sheet.name, "basic_speed": sheet.fighter["speed"]}
    found["dodge"] += sum(item.get("db", 0) for item in found.get("items", {}).values())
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


@pytest.mark.parametrize("close_combat", ["full", "basic"])
@pytest.mark.parametrize("path", GURPS, ids=lambda path: path.name)
def test_a_real_sheet_rolls_each_figure_that_it_states_or_lists_it(path, close_combat):
    assert play_all(path.read_text(encoding="utf-8"), close_combat)["rolled"]


@pytest.mark.parametrize(("path", "expected"), expectations("exalted"))
def test_a_real_exalted_sheet_clinches_with_its_dots(path, expected):
    dots = {fold(key): n for key, n in expected.items()}
    bout = Bout("exalted", fighters={"A": read_sheet(path)[1].fighter, "B": {"tick": 3}})
    bout.do("A", "clinch").do("B", "defend", {"A.attack": 0}, with_="none")
    assert (
        bout.targets["A.attack"] == max(dots["strength"], dots["dexterity"]) + dots["martialarts"]
    )


def misread(name, *in_hand):
    return Imported((MISREAD / name).read_text(encoding="utf-8"), *in_hand)


def test_the_sheets_that_were_misread_have_their_right_defences():
    text = (SHEETS / "gurps" / "noble_knight_v5.gcs").read_text(encoding="utf-8")
    knight = Imported(text, "Thrusting Broadsword", "Medium Shield")
    assert knight.defence("parry", "Thrusting Broadsword") == knight.defence("block") == 14
    shield = "Round Shield"
    assert misread("knife-modes.json", "Hunting Knife").defence("parry", "Hunting Knife") == 8
    assert misread("shield-bonus.gcs").defence("dodge") == 9
    assert misread("shield-bonus.gcs", shield).defence("dodge") == 11
    assert misread("shield-bonus.gcs", shield).defence("block", shield) == 12
    assert misread("encumbered.gcs").defence("dodge") == 7
    assert misread("encumbered.gcs", "Medium Shield").defence("dodge") == 9


def test_the_sheets_that_were_misread_have_their_right_contests():
    choke = misread("arm-st.json").bout(grip("neck")).do("A", "choke", contest())
    assert contested(choke)[0] == 15
    lock = misread("foundry-split-dr.json").bout(grip("right_arm"))
    assert lock.do("A", "arm_lock", {"A.attack": 17}).targets == {"A.attack": 13}
    mail = misread("mail-is-flexible.gcs").bout(held("right_arm", "locked"), first="B")
    assert mail.do("B", "lock_damage", contest(13, 7)).fight.fighters["A"].hp_lost == 3
    python = Imported((SHEETS / "gurps" / "python_v5.gcs").read_text(encoding="utf-8")).bout()
    python.do("A", "grapple", {"A.attack": 3}, with_="body").do("B", "pass")
    assert python.do("A", "choke", contest(8, 12)).grips() == {"A>B@torso": "choked"}


def test_the_sheets_that_were_misread_have_their_right_values():
    stale = misread("foundry-stale-value.json").sheet.fighter
    assert (stale["st"], stale["dx"], stale["ht"]) == (12, 13, 12)
    assert misread("foundry-dash-fp.json").sheet.fighter["traits"] == ["tireless"]
    assert misread("foundry-split-dr.json").sheet.fighter["dr"]["torso"] == 2
    assert misread("fire-dragon.gcs").sheet.fighter["dr"]["neck"] == {"natural": 9}
    assert len(read_sheet(MISREAD / "infernal.ecg")[1].fighter["health"]) == 14
    assert re.search("Bear.*Claws", " ".join(read_sheet(MISREAD / "lunar-forms.ecg")[1].left_out))
    for name, program in UNREAD.items():
        with pytest.raises(BadInput, match=program):
            read_sheet(MISREAD / name)
