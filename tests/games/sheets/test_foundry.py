import json

import pytest

from grapple_fsm.files.sheets import parse_sheet
from tests.support.imported import Imported
from tests.support.sheets import foundry, table

KICKS = [("Natural Attacks", 11, "1d-1 cr"), ("Boots", 11, "1d cr")]


def read(*key, **parts):
    return parse_sheet(foundry(*key, **parts).encode(), "osk.json")[1]


@pytest.mark.parametrize("key", ["system", "data"])
def test_new_and_old_exports_give_the_same_fighter(key):
    assert read(key).fighter == {
        **{"st": 12, "dx": 13, "iq": 10, "ht": 11, "hp": 12, "fp": 11, "will": 9, "speed": 6},
        **{"move": 6, "dodge": 9, "sm": 1, "arms": 2, "weight": 160},
        **{"thrust": "1d-1", "swing": "1d+2"},
    }


def test_nested_skills_use_the_imported_level():
    group = {"name": "Combat", "contains": table({"name": "Judo", "import": "14", "level": ""})}
    assert read(skills=table(group)).fighter["skills"] == {"judo": 14}


def test_a_traits_level_may_be_in_its_name():
    found = read(ads=table({"name": "Extra Arms 2"}, {"name": "Lifting ST", "level": 3})).fighter
    assert (found["arms"], found["lifting_st"]) == (4, 3)


def test_dr_is_the_imported_figure_and_a_winged_body_has_no_arms():
    places = {"Skull": 3, "Face": 0, "Neck": "1", "Torso": "4", "Wing": 1}
    locations = table(*({"where": at, "import": dr, "dr": None} for at, dr in places.items()))
    found = read(hitlocations=locations).fighter
    assert (found["dr"], found["arms"]) == ({"torso": 4, "neck": 1, "skull": 1}, 0)


def test_a_torso_alone_does_not_say_that_there_are_no_arms():
    assert read(hitlocations=table({"where": "Torso", "import": 2})).fighter["arms"] == 2
    assert read(hitlocations=table({"where": "Body", "import": 2})).fighter["arms"] == 0


def test_only_carried_weapons_become_items():
    club = {"name": "Club", "mode": "Swing", "import": "12", "damage": "1d+3 cr", "reach": "1"}
    sheet = read(
        melee=table(club, club | {"name": "Tail"}), equipment={"carried": table({"name": "Club"})}
    )
    assert sheet.fighter["items"] == {"Club": {"skill": 12, "damage": "sw+1 cr", "reach": "1"}}
    assert list(sheet.fighter["attacks"]) == ["Tail"]


def attack(name, level, damage, reach="1", **more):
    return {"name": name, "import": str(level), "damage": damage, "reach": reach, **more}


def encumbrance(dodge, current):
    return table(*({"dodge": dodge - level, "current": level == current} for level in range(5)))


def test_an_attribute_is_its_imported_figure_and_not_a_stale_value():
    attributes = {"ST": {"import": "15", "value": 10}, "IQ": {"import": 0, "value": 10}}
    found = read(attributes=attributes | {"DX": {"value": 14}}).fighter
    assert (found["st"], found["iq"], found["dx"]) == (15, 0, 14)


@pytest.mark.parametrize("dash", ["—", "–", "-", "N/A"])
def test_a_dash_is_a_figure_that_the_creature_lacks(dash):
    actor = json.loads(foundry(FP={"value": dash, "max": dash}, currentdodge=dash))
    actor["system"]["attributes"]["IQ"] = {"import": dash, "value": dash}
    sheet = parse_sheet(json.dumps(actor).encode(), "ooze.json")[1]
    assert sheet.fighter["traits"] == ["tireless"]
    assert not sheet.fighter.keys() & {"iq", "dodge", "fp"}
    assert all(any(f"no {label}" in note for note in sheet.assumed) for label in ("IQ", "Dodge"))


def test_a_figure_with_words_after_it_is_read_and_said_to_be():
    sheet = read(traits={"sizemod": "–2 (tiny)"}, basicspeed={"value": "6,25"})
    assert (sheet.fighter["sm"], sheet.fighter["speed"]) == (-2, 6.25)
    assert any("'–2 (tiny)', read as -2" in note for note in sheet.assumed)


@pytest.mark.parametrize(
    ("torso", "ads", "dr"),
    [
        ({"import": "5", "split": {"cr": 3, "burn": 9}}, [], 3),
        ({"import": "5", "split": {"cr": 0}}, [], None),
        ({"import": "5", "split": {"imp": 1}}, [], 5),
        ({"import": "5/3*"}, [], {"flexible": 3}),
        ({"import": 4, "equipment": "Mail Shirt"}, [], {"flexible": 4}),
        ({"import": 5}, [("Damage Resistance 2", "Tough Skin")], {"rigid": 3, "flexible": 2}),
        ({"import": 11}, [("Damage Resistance 3", ""), ("Damage Resistance 8", "Limited")], 3),
        ({"import": 9}, [("Damage Resistance 5", "Old scars. [Hardened; Limited (Fire)]")], 4),
        ({"import": 9}, [("Damage Resistance 5", "[Limited (Crushing)]")], 9),
    ],
)
def test_dr_is_that_against_crushing(torso, ads, dr):
    traits = table(*({"name": name, "notes": notes} for name, notes in ads))
    found = read(hitlocations=table({"where": "Torso", **torso}), ads=traits).fighter
    assert found.get("dr", {}).get("torso") == dr


def test_a_technique_with_a_weapon_is_not_the_unarmed_one():
    levels = {"Arm Lock (Jitte/Sai)": 18, "Choke Hold (Judo)": 12, "Neck Snap (ST)": 11}
    sheet = read(skills=table(*({"name": name, "import": n} for name, n in levels.items())))
    assert sheet.fighter["skills"] == {"choke_hold": 12, "neck_snap": 11}
    assert "Arm Lock (Jitte/Sai)" in sheet.left_out[0]


def test_dodge_is_that_of_the_sheet_s_level_of_encumbrance():
    pack = {"carried": table({"name": "Ingot", "weight": "20", "count": 3})}
    osk = Imported(foundry(encumbrance=encumbrance(10, 2), equipment=pack, currentdodge=3))
    assert (osk.defence("dodge"), osk.sheet.fighter["load"]) == (8, 60)
    assert Imported(foundry(encumbrance=encumbrance(10, 3))).defence("dodge") == 7
    assert Imported(foundry(encumbrance=encumbrance(10, 0), equipment=pack)).defence("dodge") == 10


@pytest.mark.parametrize(
    ("counted", "parts", "notes"),
    [
        (2, {}, ""),
        (0, {}, "[+2 DB]"),
        (0, {"defenses": {"block": {"bonus": 2}}}, ""),
        (0, {"conditionalmods": table({"modifier": "+2", "situation": "to Dodge, Parry"})}, ""),
    ],
)
def test_a_shield_adds_its_bonus_once_and_only_in_hand(counted, parts, notes):
    melee = table(
        attack("Rapier", 15, "1d imp", parry=f"{11 + counted}F"),
        attack("Heater", 12, "1d-1 cr", parry="No", block=str(10 + counted)),
    )
    text = foundry(
        melee=melee,
        ads=table({"name": "Combat Reflexes"}),
        equipment={"carried": table({"name": "Rapier"}, {"name": "Heater", "notes": notes})},
        currentdodge=10 + counted,
        **parts,
    )
    armed, bare = Imported(text, "Rapier", "Heater"), Imported(text, "Rapier")
    assert (armed.defence("dodge"), bare.defence("dodge")) == (12, 10)
    assert (armed.defence("parry", "Rapier"), bare.defence("parry", "Rapier")) == (13, 11)
    assert armed.defence("block", "Heater") == 12


def test_a_bestiary_s_creature_has_weapons_and_defences_without_any_equipment():
    melee = table(
        attack("Cleaving Axe", 14, ["2d–1 cut"]),
        attack("Bite or Claw", 13, ["1d–2 cut", "1d tox"], "C, 1"),
        attack("Grapple", 12, ["1d–1 ctrl"], "C"),
    )
    text = foundry(melee=melee, equippedparry="11", equippedblock=9)
    troll = Imported(text, "Cleaving Axe", "Shield")
    assert troll.attack("Cleaving Axe") == (14, "2d-1 cut")
    assert (troll.defence("parry", "Cleaving Axe"), troll.defence("block", "Shield")) == (11, 9)
    assert Imported(text).attack("bite") == Imported(text).attack("Claw") == (13, "1d-2 cut")
    assert "Bite: 1d tox" in troll.left_out
    assert Imported(text).grapple() == 12
    assert "taking hold: 1d–1 ctrl" in troll.left_out


@pytest.mark.parametrize(("level", "armed"), [(9, 7), (16, 11)])
def test_a_creature_s_parry_is_its_bare_hands_if_its_weapon_is_the_worse(level, armed):
    brawling = table({"name": "Brawling", "import": 16})
    text = foundry(melee=table(attack("Old Club", level, "1d cr")), skills=brawling, parry=11)
    assert Imported(text).defence("parry") == 11
    assert Imported(text, "Old Club").defence("parry", "Old Club") == armed


@pytest.mark.parametrize(("parry", "rolled"), [("0U", 9), ("-1", 8), ("+2", 11), ("1F", 10)])
def test_a_parry_may_be_only_the_weapon_table_s_modifier(parry, rolled):
    sword = attack("Sword", "", "sw+1 cut", parry=parry) | {"level": 13}
    assert Imported(foundry(melee=table(sword)), "Sword").defence("parry", "Sword") == rolled


@pytest.mark.parametrize(
    ("more", "carried"),
    [({}, "Mk 4 (6 rounds)"), ({"eqtkey": "system.equipment.carried.00000"}, "Old Faithful")],
)
def test_a_weapon_whose_equipment_was_renamed_still_needs_a_hand(more, carried):
    ranged = table(attack("Mk 4", 12, "2d+2 pi", **more))
    found = read(ranged=ranged, equipment={"carried": table({"name": carried})}).fighter
    assert (list(found["items"]), found.get("attacks")) == (["Mk 4"], None)


def test_rows_are_in_the_order_of_their_keys():
    melee = table(attack("Pick", 12, "2d imp"), attack("Pick", 12, "2d cr"))
    tables = {"melee": melee, "encumbrance": encumbrance(10, 1)}
    backwards = {name: dict(reversed(rows.items())) for name, rows in tables.items()}
    assert read(**backwards) == read(**tables)


def test_a_name_that_is_a_button_is_read_by_its_label():
    ads = table({"name": '["Slippery 2" /r [DX]]'}, {"name": '["Greed  (12)" CR:12 Greed ]'})
    sheet = read(ads=ads)
    assert sheet.fighter["modifiers"][0]["value"] == 2
    assert sheet.left_out == ["Traits without rules here: Greed (12)."]


def test_what_foundry_adds_for_an_item_is_said_to_be_left_out():
    actor = json.loads(foundry()) | {"items": [{"name": "Ring", "system": {"bonuses": "DX+1"}}]}
    assert "Ring" in Imported(json.dumps(actor)).left_out


def test_an_attack_finds_its_equipment_by_the_name_that_it_was_imported_with():
    pack = {"carried": table({"name": "Widowmaker", "originalName": "Katar"})}
    text = foundry(melee=table(attack("Katar", 12, "1d imp", parry="10")), equipment=pack)
    assert Imported(text, "Katar").defence("parry", "Katar") == 10


def test_boots_kick_without_a_hand():
    kicks = [attack(*each, "C,1", mode="Kick") for each in KICKS]
    osk = Imported(foundry(melee=table(*kicks), equipment={"carried": table({"name": "Boots"})}))
    assert (osk.attack("kick"), osk.sheet.fighter.get("items")) == ((11, "1d cr"), None)


@pytest.mark.parametrize(
    ("torso", "dr", "noted"),
    [
        ({"import": "2", "dr": 5, "drMod": 3}, 5, False),
        ({"import": 6, "dr": 3, "drMod": -4, "drItem": 1}, 2, False),
        ({"import": 6, "dr": 1, "drMod": 0}, 6, False),
        ({"import": "4+2"}, 6, False),
        ({"import": "4/2* + 3"}, {"rigid": 3, "flexible": 2}, False),
        ({"import": "3 (6 vs. fire)"}, 3, True),
    ],
)
def test_dr_has_its_layers_and_what_was_added_in_play(torso, dr, noted):
    sheet = read(hitlocations=table({"where": "Torso", **torso}))
    assert (sheet.fighter["dr"]["torso"], "read as" in str(sheet.assumed)) == (dr, noted)


@pytest.mark.parametrize(
    "name", ["Lifting ST (3)", "Lifting ST (+3)", "Lifting ST +3", "Lifting ST 3 (2)"]
)
def test_a_level_may_be_in_brackets(name):
    assert read(ads=table({"name": name})).fighter["lifting_st"] == 3


def test_dr_may_be_limited_by_its_name():
    ads = table({"name": "Damage Resistance (Fire) 5"})
    found = read(ads=ads, hitlocations=table({"where": "Torso", "import": 7})).fighter
    assert found["dr"]["torso"] == 2


def test_a_creature_s_parry_comes_before_a_weapon_s_modifier():
    text = foundry(melee=table(attack("Rapier", 18, "2d imp", parry="0F")), equippedparry=14)
    assert Imported(text, "Rapier").defence("parry", "Rapier") == 14


@pytest.mark.parametrize(("equipped", "dodge"), [(True, 10), (False, 9)])
def test_a_ring_s_bonus_needs_no_hand(equipped, dodge):
    ring = {"name": "Ring", "notes": "[+1 DB]", "equipped": equipped}
    assert Imported(foundry(equipment={"carried": table(ring)})).defence("dodge") == dodge


def test_a_bonus_that_may_be_either_shield_s_is_listed():
    shields = table(*(attack(name, 12, "1d cr", block="9") for name in ("Buckler", "Big Shield")))
    bonuses = table(*({"modifier": n, "situation": "to Dodge, Parry & Block"} for n in (1, 3)))
    osk = Imported(foundry(melee=shields, conditionalmods=bonuses), "Buckler")
    assert osk.defence("dodge") == 9
    assert "Block +1; to Dodge, Parry & Block +3" in osk.left_out


def test_a_null_table_or_row_is_an_empty_one():
    nulls = {"ads": {"00000": None}, "melee": None, "equipment": {"carried": None}}
    assert read(**nulls) == read()
