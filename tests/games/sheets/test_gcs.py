import json

import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.sheets import parse_sheet
from tests.support.sheets import HUMAN, armed_gcs, dr_bonus, gcs, location, row, weapon


def read(text):
    return parse_sheet(text.encode(), "hild.gcs")[1]


def fighter(**parts):
    return read(gcs(**parts)).fighter


def test_every_figure_is_the_sheets_own():
    sheet = read(armed_gcs())
    assert sheet.name == "Hild"
    assert sheet.fighter == {
        **{"st": 13, "dx": 12, "iq": 9, "ht": 11, "hp": 14, "fp": 11, "will": 10},
        **{"speed": 5.75, "move": 5, "dodge": 9, "sm": 0, "arms": 2, "weight": 180},
        **{"thrust": "1d", "swing": "2d-1", "skills": {"wrestling": 14, "judo": 12}},
        "items": {"Axe": {"skill": 13, "damage": "sw+2 cut", "reach": "1"}},
        "traits": ["combat_reflexes"],
    }


def test_version_2_has_advantages_hit_locations_and_text_levels():
    hide = {"type": "dr_bonus", "amount": 1, "per_level": True, "location": "torso"}
    old = json.loads(gcs(version=2, type="character"))
    old["settings"] = {"hit_locations": {"locations": [location(id, 3) for id in HUMAN]}}
    old["advantages"] = [row("Extra Arm", levels="2"), row("Hide", levels="3", features=[hide])]
    found = read(json.dumps(old)).fighter
    assert (found["arms"], found["dr"]["torso"], found["dr"]["neck"]) == (4, {"natural": 3}, 3)


def test_a_value_that_version_4_leaves_out_is_zero():
    sheet = json.loads(gcs(version=4))
    sheet["attributes"][2]["calc"] = {}
    assert read(json.dumps(sheet)).fighter["iq"] == 0


@pytest.mark.parametrize(
    ("weight", "pounds"),
    [("100 kg", 220.46), ("68,5 kg", 151.02), ("1,200 lb", 1200), ("2 tn", 4000), ("8 oz", 0.5)],
)
def test_weight_becomes_pounds(weight, pounds):
    assert fighter(weight=weight)["weight"] == pounds


@pytest.mark.parametrize("weight", [None, "", "0 lb", "heavy", "12 stone"])
def test_a_missing_weight_is_assumed_and_said(weight):
    sheet = read(gcs(weight=weight))
    assert "weight" not in sheet.fighter
    assert any("150 lb" in note for note in sheet.assumed)


@pytest.mark.parametrize("pools", [{"hp": (9, 9)}, {"hp": (9, 9), "fp": (0, 0)}])
def test_a_fighter_without_fp_never_tires(pools):
    assert fighter(pools=pools)["traits"] == ["tireless"]


def test_a_sheet_saved_hurt_starts_hurt_and_is_not_halved_twice():
    scratched, reeling = (fighter(pools={"hp": (14, left), "fp": (9, 9)}) for left in (12, 2))
    assert (scratched["hp_lost"], scratched["dodge"]) == (2, 9)
    assert (reeling["hp_lost"], reeling["dodge"], reeling["move"]) == (12, 8, 5)


@pytest.mark.parametrize(("damage", "lost"), [(0, None), (14, 14)])
def test_a_pool_without_a_current_value_is_empty_only_if_damaged(damage, lost):
    hp = {"attr_id": "hp", "damage": damage, "calc": {"value": 14}}
    assert fighter(attributes=[hp]).get("hp_lost") == lost


def test_a_skill_with_no_usable_level_is_skipped():
    assert "skills" not in fighter(skills=[row("Judo", -922337203685477.6), row("Karate", "-")])


def test_size_adds_the_bonuses_of_enabled_traits():
    grown = {"type": "attribute_bonus", "attribute": "sm", "amount": 1, "per_level": True}
    traits = [
        row("Growth", levels=2, features=[grown]),
        row("Other form", disabled=True, children=[row("Growth", levels=5, features=[grown])]),
    ]
    assert fighter(profile={"SM": 1}, traits=traits)["sm"] == 3


@pytest.mark.parametrize(
    ("body", "traits", "arms"),
    [
        (["torso", "neck"], [], 0),
        (["torso", "neck"], [row("Extra Arm", levels=1)], 1),
        (HUMAN, [row("No Manipulators")], 0),
        (HUMAN, [row("One Arm")], 1),
        (HUMAN, [row("Extra Arms", levels=4)], 6),
        (HUMAN, [row("Extra Arm", levels=4, disabled=True)], 2),
    ],
)
def test_arms_come_from_the_body_and_its_traits(body, traits, arms):
    assert fighter(body=[location(id) for id in body], traits=traits)["arms"] == arms


def test_arms_in_a_sub_table_count():
    upper = location("upper", sub_table={"locations": [location("arm", 3)]})
    found = fighter(body=[location("torso"), upper])
    assert (found["arms"], found["dr"]["arm"]) == (2, 3)


@pytest.mark.parametrize("trunk", ["torso", "mass"])
def test_a_missing_neck_or_torso_has_the_dr_of_the_trunk(trunk):
    sheet = read(gcs(body=[location("eye"), location(trunk, 5), location("tail", 5)]))
    assert sheet.fighter["dr"]["neck"] == sheet.fighter["dr"]["torso"] == 5
    assert any("neck" in note for note in sheet.assumed)


def test_the_skull_is_not_given_its_own_dr_twice():
    assert fighter(body=[location(id, 4 * (id == "skull")) for id in HUMAN])["dr"] == {"skull": 4}


def test_limbs_that_differ_keep_their_sides():
    arms = [location("arm", 1, table_name="Right Arm"), location("arm", 4, table_name="Left Arm")]
    assert fighter(body=[location("torso"), *arms])["dr"] == {"right_arm": 1, "left_arm": 4}


def test_dr_is_that_against_crushing():
    mail = {"id": "torso", "calc": {"dr": {"all": 4, "crushing": -2, "cutting": 1}}}
    assert fighter(body=[mail])["dr"]["torso"] == 2


@pytest.mark.parametrize(
    ("disabled", "notes", "layers"),
    [
        (False, "", {"flexible": 2, "rigid": 3}),
        (True, "", {"natural": 2, "rigid": 3}),
        (True, "Flexible.", {"natural": 2, "flexible": 3}),
        (True, "Inflexible.", {"natural": 2, "rigid": 3}),
    ],
)
def test_dr_is_split_by_what_gives_it(disabled, notes, layers):
    hide = row(
        "Damage Resistance",
        levels=2,
        features=[dr_bonus(1, "all", per_level=True)],
        modifiers=[{"name": "Tough Skin", "disabled": disabled}],
    )
    coat = {"equipped": True, "notes": notes, "features": [dr_bonus(3, "torso")]}
    found = fighter(body=[location("torso", 5)], traits=[hide], equipment=[coat])
    assert found["dr"]["torso"] == layers


def test_nested_skills_and_unarmed_techniques_count():
    def lock(level, skill):
        return row("Arm Lock", level, default={"type": "skill", "name": skill})

    group = row(
        "Fighting", children=[row("Sumo Wrestling", 12), lock(15, "Judo"), lock(18, "Staff")]
    )
    sheet = read(gcs(skills=[group, row("Judo Sport", 16), row("Karate")]))
    assert sheet.fighter["skills"] == {"sumo": 12, "arm_lock": 15}
    assert "Judo Sport" in sheet.left_out[0]


@pytest.mark.parametrize("skill", ["Judo", "Staff"])
def test_a_technique_s_skill_may_be_a_criterion_or_a_filled_blank(skill):
    criterion = {"type": "skill", "name": {"compare": "is", "qualifier": skill}}
    blank = {"default": {"type": "skill", "name": "@Skill@"}, "replacements": {"Skill": skill}}
    found = fighter(skills=[row("Arm Lock", 15, default=criterion), row("Choke Hold", 14, **blank)])
    assert found.get("skills") == ({"arm_lock": 15, "choke_hold": 14} if skill == "Judo" else None)


def test_a_campaign_s_own_attribute_may_hold_anything():
    sheet = json.loads(gcs())
    sheet["attributes"] += [{"attr_id": "grip", "calc": {"value": -9.2e14}}, {"attr_id": "rule"}]
    assert read(json.dumps(sheet)).fighter == fighter()


def test_a_trait_that_only_raises_a_copied_figure_is_not_said_to_be_left_out():
    sheet = read(gcs(traits=[row("Increased Strength", levels=3), row("Increased Life Support")]))
    assert sheet.left_out == ["Traits without rules here: Increased Life Support."]


@pytest.mark.parametrize(
    ("kind", "reach"),
    [({"id": "wA"}, "1"), ({"type": "melee_weapon"}, "1"), ({"id": "WA"}, "ranged")],
)
def test_a_melee_weapon_with_no_reach_is_not_taken_for_a_ranged_one(kind, reach):
    club = {"description": "Club", "weapons": [weapon("", "1d cr", reach="") | kind]}
    assert fighter(equipment=[club])["items"]["Club"]["reach"] == reach


def test_an_item_is_kept_once_and_only_if_there_is_one():
    def item(name, **more):
        return {"description": name, "weapons": [weapon("", "1d imp")], **more}

    pack = [item("Épée"), item("e\u0301pe\u0301e"), item("Dart", quantity=0)]
    assert list(fighter(equipment=pack)["items"]) == ["Épée"]


def test_gills_do_not_save_anyone_from_a_choke():
    assert fighter(traits=[row("Doesn't Breathe")])["traits"] == ["doesnt_breathe"]
    assert "traits" not in fighter(traits=[row("Doesn't Breathe", modifiers=[{"name": "Gills"}])])


def test_an_item_keeps_the_first_usage_that_the_rules_can_roll():
    spear = [weapon("Thrown", "1d+3 imp", reach=""), weapon("Thrust", "1d+2 imp", reach="1, 2*")]
    pack = [
        {"description": "Spear", "weapons": spear},
        {"description": "Laser", "weapons": [weapon("Beam", "3d(2) burn", reach="")]},
        {"description": "Targe", "weapons": [weapon("Bash", "special", block="11")]},
    ]
    sheet = read(gcs(equipment=[{"children": pack, "calc": {"extended_weight": "20 lb"}}]))
    assert sheet.fighter["items"] == {
        "Spear": {"skill": 13, "damage": "1d+2 imp", "reach": "1,2"},
        "Targe": {"block": 11},
    }
    assert sheet.fighter["load"] == 20
    assert any("Laser (Beam)" in note for note in sheet.left_out)


def test_damage_that_is_not_plain_dice_comes_from_st():
    sheet = read(gcs(calc={"thrust": "0", "swing": "4d+1"}))
    assert ("thrust" in sheet.fighter, sheet.fighter["swing"]) == (False, "4d+1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (gcs(calc=None), "save it again"),
        (gcs(version=6), "version 6"),
        (gcs(version=1), "too old"),
        (gcs(traits=7), "damaged"),
        (gcs(profile={"SM": "big"}), "SM is 'big'"),
        (gcs()[:200], r"hild.gcs:\d+: This is not valid JSON"),
        ('{"version": 5, "traits": ' + "[" * 100_000, "too deeply|not valid JSON"),
        ('{"version": 5, "rows": []}', "not a character sheet"),
        (gcs(profile={"name": "Hi\x1b[2Jld"}), r"Hi\\x1b"),
        (gcs(traits=[{}] * 250_001), "more than 250,000 values"),
        ('{"version": 5,\n"profile": NaN\n}', "hild.gcs:2: This is not valid JSON"),
    ],
    ids=range(11),
)
def test_a_sheet_that_cannot_be_read_says_why(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


@pytest.mark.parametrize(
    ("stated", "reach"),
    [("1, C", "C,1"), ("C/1", "C,1"), ("2 or 3", "2,3"), ("0", "C"), ("C–4*", "C-4"), ("-", "1")],
)
def test_every_yard_of_a_reach_is_kept_however_it_is_written(stated, reach):
    pole = {"description": "Pole", "weapons": [weapon("", "1d cr", stated)]}
    assert fighter(equipment=[pole])["items"]["Pole"]["reach"] == reach


@pytest.mark.parametrize(
    ("stated", "damage"),
    [
        ("thrust+2 imp", "thr+2 imp"),
        ("Swing – 1 cutting", "sw-1 cut"),
        ("2d cr dkb", "2d cr"),
        *((each, None) for each in ("2d cr x2", "6dx2 cr ex", "2d pi+ (2)", "1d3+2 cr", "spec.")),
    ],
)
def test_damage_is_copied_only_if_the_rules_roll_it_as_stated(stated, damage):
    sheet = read(gcs(traits=[row("Tail", weapons=[weapon("", stated)])]))
    assert sheet.fighter.get("attacks", {}).get("Tail", {}).get("damage") == damage
    assert (f"Tail at 13, {stated}" in " ".join(sheet.left_out)) == (damage is None)


@pytest.mark.parametrize("name", ["Quadruped", "Meta-Trait: Vermiform"])
def test_a_meta_trait_takes_the_arms_from_a_human_table_of_hit_locations(name):
    assert fighter(traits=[row(name, children=[row("Horizontal")])])["arms"] == 0


def test_a_container_of_extra_arms_is_not_one_more_arm():
    assert fighter(traits=[row("Extra Arms", children=[row("Extra Arm", levels=2)])])["arms"] == 4


def test_a_technique_s_skill_is_known_in_any_case():
    def technique(name, skill):
        return row(name, 15, default={"type": "Skill", "name": skill})

    skills = [technique("Choke Hold", "Staff"), technique("Arm or Wrist Lock", "Judo")]
    assert fighter(skills=skills)["skills"] == {"arm_lock": 15}


def test_a_hidden_usage_is_not_on_the_sheet():
    ways = [weapon("Bite", "3d imp") | {"hide": True}, weapon("Bite", "1d cut")]
    attacks = fighter(traits=[row("Teeth", weapons=ways)])["attacks"]
    assert [each["damage"] for each in attacks.values()] == ["1d cut"]
