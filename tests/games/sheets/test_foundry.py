import pytest

from grapple_fsm.files.sheets import parse_sheet
from tests.support.sheets import foundry


def read(*key, **parts):
    return parse_sheet(foundry(*key, **parts).encode(), "osk.json")[1]


def rows(*entries):
    return {f"{index:05}": entry for index, entry in enumerate(entries)}


@pytest.mark.parametrize("key", ["system", "data"])
def test_new_and_old_exports_give_the_same_fighter(key):
    assert read(key).fighter == {
        **{"st": 12, "dx": 13, "iq": 10, "ht": 11, "hp": 12, "fp": 11, "will": 9, "speed": 6},
        **{"move": 6, "dodge": 9, "sm": 1, "arms": 2, "weight": 160},
        **{"thrust": "1d-1", "swing": "1d+2"},
    }


def test_nested_skills_use_the_imported_level():
    group = {"name": "Combat", "contains": rows({"name": "Judo", "import": "14", "level": ""})}
    assert read(skills=rows(group)).fighter["skills"] == {"judo": 14}


def test_a_traits_level_may_be_in_its_name():
    found = read(ads=rows({"name": "Extra Arms 2"}, {"name": "Lifting ST", "level": 3})).fighter
    assert (found["arms"], found["lifting_st"]) == (4, 3)


def test_dr_is_the_imported_figure_and_a_winged_body_has_no_arms():
    places = {"Skull": 3, "Face": 0, "Neck": "1", "Torso": "4/2*", "Wing": 1}
    locations = rows(*({"where": at, "import": dr, "dr": None} for at, dr in places.items()))
    found = read(hitlocations=locations).fighter
    assert (found["dr"], found["arms"]) == ({"torso": 4, "neck": 1, "skull": 1}, 0)


def test_only_carried_weapons_become_items():
    club = {"name": "Club", "mode": "Swing", "import": "12", "damage": "1d+3 cr", "reach": "1"}
    sheet = read(
        melee=rows(club, club | {"name": "Tail"}), equipment={"carried": rows({"name": "Club"})}
    )
    assert sheet.fighter["items"] == {"Club": {"skill": 12, "damage": "sw+1 cr", "reach": "1"}}
    assert "Tail" in sheet.left_out[-1]
