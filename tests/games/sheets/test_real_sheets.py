"""Other people's sheets, which are kept beside the checkout and not in it."""

import json
import re
from pathlib import Path

import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.coerce.words import fold
from grapple_fsm.files.sheets import read_sheet
from tests.support.gurps import contest, contested, grip, held
from tests.support.imported import Imported

SHEETS = Path(__file__).parents[4] / "shared" / "sheets"
MISREAD = SHEETS.parent / "acceptance" / "sheets"
UNREAD = {"old-xml.gcs": "GURPS Character Sheet", "assistant.gca5": "GURPS Character Assistant"}
BONUS_BESIDE_THE_FIGURES = {("shield-bonus.gcs", "Round Shield"): 2}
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


def inside(rows):
    for row in rows or ():
        if not row.get("disabled"):
            yield row
            yield from inside(row.get("children"))


def leading(figure):
    return int(found[0]) if (found := re.match(r"\d+", str(figure))) else None


def as_written(sheet):
    """The Dodge, any shield that is counted in it, and each weapon's line, without the readers."""
    if system := sheet.get("system"):
        lines = [
            (e["name"], e["mode"], e | {"level": e["import"]})
            for e in system.get("melee", {}).values()
        ]
        return system["currentdodge"], [], lines
    tables = ("traits", "advantages", "skills", "equipment")
    rows = [row for table in tables for row in inside(sheet.get(table))]
    lines = [
        (row.get("description") or row["name"], each.get("usage"), each["calc"])
        for row in rows
        for each in row.get("weapons", ())
    ]
    shields = [
        row["description"]
        for row in inside(sheet.get("equipment"))
        if row["equipped"] and any(e.get("attribute") == "dodge" for e in row.get("features", ()))
    ]
    load = sum(
        float(row["calc"]["extended_weight"].split()[0]) for row in sheet.get("equipment", ())
    )
    lift = leading(sheet["calc"].get("basic_lift")) or 1000
    return sheet["calc"]["dodge"][sum(load > n * lift for n in (1, 2, 3, 6))], shields, lines


@pytest.mark.parametrize("close_combat", ["full", "basic"])
@pytest.mark.parametrize("path", GURPS, ids=lambda path: path.name)
def test_a_real_sheet_rolls_each_figure_that_it_states_or_lists_it(path, close_combat):
    text = path.read_text(encoding="utf-8")
    dodge, shields, lines = as_written(json.loads(text))
    bare = Imported(text, *shields, close_combat=close_combat)
    fighter, left_out = bare.sheet.fighter, bare.left_out
    if close_combat == "full" or "`dodge: " not in " ".join(bare.sheet.assumed):
        assert bare.defence("dodge") == dodge
    natural = {bare.attack(name) for name in fighter.get("attacks", ())}
    first_usages = set(fighter.get("items", ()))
    for name, mode, line in lines:
        label, level = f"{name} ({mode})" if mode else name, leading(line.get("level"))
        stated = (level, line["damage"].replace("burn", "cr"))
        defences = {each: leading(line.get(each)) for each in ("parry", "block")}
        if name in first_usages:
            first_usages.remove(name)
            armed = Imported(text, *dict.fromkeys([name, *shields]), close_combat=close_combat)
            assert armed.attack(name) == stated
            for defence, figure in defences.items():
                beside = BONUS_BESIDE_THE_FIGURES.get((path.name, name), 0)
                assert not figure or armed.defence(defence, name) == figure + beside
        elif (
            name in fighter.get("items", ())
            or not level
            or not re.search(" (cr|cut|imp)$", stated[1])
        ):
            assert f"{label} {f'at {level}, ' if level else ''}{line['damage']}" in left_out
        else:
            assert stated in natural
            if defences["parry"] and not re.search(
                rf"Parry, since .*{re.escape(label)} \d", left_out
            ):
                assert bare.defence("parry") == defences["parry"]


def misread(name, *in_hand):
    return Imported((MISREAD / name).read_text(encoding="utf-8"), *in_hand)


def test_the_sheets_that_were_misread_have_their_right_defences():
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
