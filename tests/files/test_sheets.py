import os

import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import fight_from, read_fight
from grapple_fsm.files.sheets import MAX_SHEET_BYTES, read_sheet
from grapple_fsm.files.writing import sparse
from tests.support.bout import Bout
from tests.support.sheets import anathema, armed_gcs, gcs, gear, location, weapon


def with_sheet(sheet, folder=None, **fields):
    fighters = {"Hild": {"sheet": sheet, **fields}, "Bors": {}}
    return fight_from({"rules": "gurps", "fighters": fighters}, folder=folder)


def test_a_path_starts_at_the_fight_file(tmp_path):
    (tmp_path / "cast").mkdir()
    (tmp_path / "cast" / "hild.gcs").write_text("\ufeff" + gcs(weight=None), encoding="utf-8")
    fighters = "{A: {sheet: cast/hild.gcs}, B: {Sheet: cast\\hild.gcs}}"
    (tmp_path / "f.yaml").write_text(f"rules: gurps\nfighters: {fighters}")
    fight = read_fight(tmp_path / "f.yaml")
    assert [each.st for each in fight.setup.fighters.values()] == [13, 13]
    (note,) = fight.notes
    assert note.startswith("Hild: The sheet has no readable weight")


def test_fields_beside_a_sheet_override_it():
    changes = {"ST": 9, "skills": {"Judo": 16}, "items": {"axe": {"hand": "both"}}, "traits": []}
    hild = with_sheet({"text": armed_gcs()}, **changes).setup.fighters["Hild"]
    assert (hild.st, hild.dx, hild.traits) == (9, 12, ())
    assert hild.skills == {"wrestling": 14, "judo": 16}
    assert sparse(hild)["items"] == {"Axe": {"hand": "both", "skill": 13, "damage": "sw+2 cut"}}


def test_an_assumption_is_not_mentioned_once_its_field_is_set():
    assert with_sheet({"text": gcs(weight=None)}, weight=90).notes == []


def test_a_weapon_s_usages_do_not_stop_the_items_being_cleared():
    spear = gear("Spear", weapon("Thrust", "1d+2 imp"), weapon("Butt", "1d cr"))
    bout = Bout(**sparse(with_sheet({"text": gcs(equipment=[spear])}, items={}).setup))
    assert "has no Spear" in bout.refusal("Hild", "attack", with_="Spear (Butt)").message


def test_an_empty_mapping_clears_the_sheets():
    assert with_sheet({"text": armed_gcs()}, items={}).setup.fighters["Hild"].items == {}


@pytest.mark.parametrize(("fields", "grips"), [({}, False), ({"arms": 2}, True)])
def test_a_snake_grapples_once_it_has_something_to_grip_with(fields, grips):
    snake = with_sheet({"text": gcs(body=[location("torso")])}, **fields)
    bout = Bout(**sparse(snake.setup))
    if grips:
        assert bout.do("Hild", "grapple", {"Hild.attack": 3}).grips()
    else:
        assert bout.refusal("Hild", "grapple").rule.startswith("grapple")


def test_without_a_folder_no_path_is_opened(tmp_path):
    (tmp_path / "hild.gcs").write_text(gcs())
    with pytest.raises(BadInput, match="A path is not opened here"):
        with_sheet(str(tmp_path / "hild.gcs"))


@pytest.mark.parametrize("name", ["pipe", ".", "absent.gcs", "x" * 300])
def test_only_a_regular_file_is_opened(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadInput, match=r"fighters\.Hild\.sheet: .*(no file|cannot be read)"):
        with_sheet(name, tmp_path)


def test_the_other_games_sheet_is_named():
    with pytest.raises(BadInput, match="This is for Exalted"):
        with_sheet({"text": anathema()})


def test_a_sheet_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "big.gcs").write_bytes(b" " * (MAX_SHEET_BYTES + 1))
    with pytest.raises(BadInput, match=r"big\.gcs: This is larger than the limit of 8 MB"):
        read_sheet(tmp_path / "big.gcs")
