"""A fighter from a GCS file rolls what the file says."""

import json

import pytest

from tests.support.gurps import contest, contested, grip, held
from tests.support.imported import Imported
from tests.support.sheets import HUMAN, bonus, dr_bonus, gcs, gear, location, row, weapon

EITHER_RULES = pytest.mark.parametrize("close_combat", ["full", "basic"])
DEFENCES = ("dodge", "parry", "block")
BEAST = [location(id) for id in ("skull", "face", "neck", "torso", "leg", "foot", "vitals")]


def totals(dodge, **more):
    return {"thrust": "1d", "swing": "2d-1", "move": [5], "dodge": [dodge], **more}


def man_at_arms(features, counted, **shield):
    """With nothing counted in: Dodge 9, Parry 11 and Block 12."""
    mace = gear("Mace", weapon("Swung", "2d+2 cr", st="sw", level=15, parry=f"{11 + counted}U"))
    bash = weapon("Bash", "1d cr", level=16, block=str(12 + counted))
    return gcs(
        traits=[row("Combat Reflexes", features=bonus(1, *DEFENCES))],
        equipment=[mace, gear("Kite", bash, features=features, **shield)],
        calc=totals(9 + counted),
    )


@EITHER_RULES
@pytest.mark.parametrize(
    "text",
    [
        man_at_arms(bonus(3, *DEFENCES), 3),
        man_at_arms(bonus(3, *DEFENCES), 0, equipped=False),
        man_at_arms(
            bonus(2, *DEFENCES), 3, modifiers=[row("Deflect", features=bonus(1, *DEFENCES))]
        ),
        man_at_arms(
            [{"type": "conditional_modifier", "situation": "to Dodge, Parry & Block", "amount": 3}],
            0,
        ),
    ],
    ids=["counted", "unequipped", "enchanted", "conditional"],
)
def test_a_shield_and_combat_reflexes_each_count_once(text, close_combat):
    both = Imported(text, "Mace", "Kite", close_combat=close_combat)
    alone = Imported(text, "Mace", close_combat=close_combat)
    assert (both.defence("dodge"), alone.defence("dodge")) == (12, 9)
    assert (both.defence("parry", "Mace"), alone.defence("parry", "Mace")) == (14, 11)
    assert both.defence("block", "Kite") == 15
    assert (both.attack("Mace"), both.attack("Kite")) == ((15, "2d+2 cr"), (16, "1d cr"))


def test_every_usage_of_a_weapon_is_rolled():
    ways = {
        "Pollaxe": weapon("Swung", "2d+3 cut", st="sw", level=15),
        "Pollaxe (Swung)": weapon("Swung", "2d+2 cr", st="sw", level=15),
        "Pollaxe (Swung) imp": weapon("Swung", "2d+1 imp", st="sw", level=14),
        "Pollaxe (Butt)": weapon("Butt", "1d+2 cr", "C", level=11),
        "Pollaxe (Thrown)": weapon("Thrown", "1d+1 imp", "", level=8),
    }
    hild = Imported(gcs(equipment=[gear("Pollaxe", *ways.values())]), "Pollaxe")
    for name, way in ways.items():
        assert hild.attack(name) == (way["calc"]["level"], way["calc"]["damage"])


def test_a_bonus_that_needs_no_hand_stays_in_the_figures():
    ring = gear("Ring of Warding", features=bonus(1, *DEFENCES))
    foil = gear("Foil", weapon("", "1d imp", level=12, parry="10F"))
    hild = Imported(gcs(equipment=[ring, foil], calc=totals(10)), "Foil")
    assert (hild.defence("dodge"), hild.defence("parry", "Foil")) == (10, 10)


@pytest.mark.parametrize(("dodge_bonus", "dodge"), [(0, 9), (2, 11)])
def test_a_shield_in_a_pack_that_is_not_equipped_comes_off_only_if_it_was_counted(
    dodge_bonus, dodge
):
    pack = gear("Pack", equipped=False, children=[gear("Shield", features=bonus(2, *DEFENCES))])
    text = gcs(equipment=[pack], calc=totals(dodge, dodge_bonus=dodge_bonus))
    assert (Imported(text).defence("dodge"), Imported(text, "Shield").defence("dodge")) == (9, 11)


@pytest.mark.parametrize(("stated", "parry"), [("8", 8), ("11", 11), ("9U", 9)])
def test_a_weapon_parries_at_its_stated_figure(stated, parry):
    text = gcs(equipment=[gear("Stick", weapon("", "1d cr", level=13, parry=stated))])
    assert Imported(text, "Stick").defence("parry", "Stick") == parry


@pytest.mark.parametrize(
    ("pounds", "lift", "dodge"),
    [
        (33, "34 lb", 9),
        (34, "34 lb", 9),
        (35, "34 lb", 8),
        (80, "34 lb", 7),
        (38, "40 lb", 9),
        (30, "12 lb", 7),
    ],
)
def test_dodge_is_that_at_the_sheet_s_own_encumbrance(pounds, lift, dodge):
    text = gcs(equipment=[gear("Sack", pounds=pounds)], calc=totals(9, basic_lift=lift))
    assert Imported(text).defence("dodge") == dodge


def test_the_dodge_to_set_where_load_does_not_count_is_said():
    hild = Imported(gcs(equipment=[gear("Sack", pounds=80)]), close_combat="basic")
    assert hild.defence("dodge") == 9
    assert any("basic" in note and "`dodge: 7`" in note for note in hild.sheet.assumed)


def test_a_sheet_saved_reeling_keeps_its_bonus_to_dodge_and_is_halved_once():
    pools = {"hp": (14, 3), "fp": (11, 11)}
    assert Imported(gcs(pools=pools, calc=totals(6, dodge_bonus=3))).defence("dodge") == 6


def natural(*weapons):
    return row("Natural Attacks", weapons=weapons)


@EITHER_RULES
def test_a_trained_punch_or_kick_has_its_bonus_once(close_combat):
    punch, kick = (
        weapon("Punch", "1d+1 cr", "C", level=15),
        weapon("Kick", "1d+3 cr", "C,1", level=14),
    )
    text = gcs(traits=[natural(punch, kick)], skills=[row("Karate", 15), row("Kicking", 14)])
    hild = Imported(text, close_combat=close_combat)
    assert (hild.attack("punch"), hild.attack("kick")) == ((15, "1d+1 cr"), (14, "1d+3 cr"))


def test_fangs_and_gauntlets_come_before_plain_teeth_and_fists():
    plain = natural(weapon("Bite", "1d-1 cr", "C"), weapon("Punch", "1d-1 cr", "C"))
    fangs = row("Fangs", weapons=[weapon("Bite", "1d-1 imp", "C", level=14)])
    gloves = gear("Gauntlets", weapon("Punch", "1d cr", "C"), features=[dr_bonus(4, "hand")])
    hild = Imported(gcs(traits=[plain, fangs], equipment=[gloves]))
    assert (hild.attack("bite"), hild.attack("punch")) == ((14, "1d-1 imp"), (13, "1d cr"))
    assert hild.attack("Natural Attacks (Bite)") == (13, "1d-1 cr")


def test_a_beast_bites_claws_and_strikes_without_hands():
    traits = [
        row("Teeth, Sharp", weapons=[weapon("Bite", "2d cut", "C", level=14)]),
        row("Talons", weapons=[weapon("Slash", "2d cut", "C"), weapon("Stab", "2d-1 imp", "C")]),
        row(
            "Striker (@Part@)",
            weapons=[weapon("", "3d cr", "C", level=11)],
            replacements={"Part": "Tail"},
        ),
    ]
    traits[2]["weapons"][0]["calc"]["reach"] = "C,1-3"
    beast = Imported(gcs(body=BEAST, traits=traits))
    assert beast.attack("bite") == (14, "2d cut")
    assert beast.attack("Talons (Stab)") == (13, "2d-1 imp")
    assert beast.attack("Striker (Tail)") == (11, "3d cr")
    assert beast.sheet.fighter["attacks"]["Striker (Tail)"]["reach"] == "C,1-3"
    jaws = beast.bout().do("A", "grapple", {"A.attack": 3}, with_="mouth")
    assert (jaws.targets["A.attack"], jaws.grips()) == (14, {"A>B@torso": "grappled"})


def test_a_snake_grips_and_constricts_a_man_as_it_loads():
    snake = Imported(gcs(body=BEAST, traits=[row("Constriction Attack"), row("Vermiform")]))
    bout = snake.bout().do("A", "grapple", {"A.attack": 3}, with_="body").do("B", "pass")
    assert contested(bout.do("A", "choke", contest(8, 12))) == (13, 10)
    assert bout.grips() == {"A>B@torso": "choked"}


def test_a_wolf_seizes_and_worries_a_man_as_it_loads():
    teeth = row("Teeth, Sharp", weapons=[weapon("Bite", "1d-1 cut", "C", level=14)])
    bout = Imported(gcs(body=BEAST, traits=[teeth])).bout()
    bout.do("A", "attack", {"A.attack": 3, "A.damage": 3}, with_="bite", hold=True).do("B", "pass")
    assert bout.grips() == {"A>B@torso": "grappled"}
    assert bout.do("A", "worry", {"A.damage": 5}).fight.fighters["B"].hp_lost == 3 + 6


@pytest.mark.parametrize("level", [11, 14, 17])
@pytest.mark.parametrize(
    ("means", "parts"),
    [
        ("hands", {"traits": []}),
        ("body", {"body": BEAST, "traits": [row("Constriction Attack")]}),
        ("mouth", {"body": BEAST, "traits": [row("Fangs", weapons=[weapon("Bite", "1d imp")])]}),
    ],
)
def test_a_stated_grapple_is_rolled_whatever_the_skills(means, parts, level):
    traits = [*parts["traits"], natural(weapon("Grapple", "1d ctrl", "C", level=level))]
    monster = Imported(gcs(**parts | {"traits": traits}, skills=[row("Wrestling", 14)]))
    assert monster.grapple(means) == level


def test_a_stated_parry_that_is_not_the_best_skill_s_names_its_skill():
    punch = weapon("Punch", "1d-1 cr", "C", level=12, parry="9")
    hild = Imported(gcs(traits=[natural(punch)], skills=[row("Wrestling", 16)]))
    assert (hild.defence("parry"), hild.defence("parry", skill="dx")) == (11, 9)
    assert any("9 is `skill: dx`" in note for note in hild.sheet.assumed)


@pytest.mark.parametrize(("damage", "listed"), [("2d+1 cut", False), ("3d cut", True)])
def test_a_swing_that_the_rules_cannot_know_for_one_is_said_to_be(damage, listed):
    hild = Imported(gcs(equipment=[gear("Axe", weapon("", damage, st="sw", parry="9"))]), "Axe")
    assert (hild.attack("Axe")[1], "are swung" in hild.left_out) == (damage, listed)


def test_what_the_rules_cannot_roll_is_listed_with_its_figures():
    fang = weapon("Bite", "1d imp", "C") | {"usage_notes": "Follow-Up: 2d tox"}
    traits = [
        natural(weapon("Punch", "1d-1 cr", "C", level=12, parry="11")),
        row("Fangs", weapons=[fang]),
        row("Acid", weapons=[weapon("Spit", "2d cor", "")]),
        row("Extra Attack", levels=3),
    ]
    sword = gear(
        "Sword", weapon("Swing", "2d cut", parry="9"), weapon("Stab", "1d(2) imp", parry="8")
    )
    spell = row("Fireball", weapons=[weapon("", "1d burn", "")])
    left_out = Imported(gcs(traits=traits, equipment=[sword], spells=[spell])).left_out
    for what in (
        "Acid (Spit) at 13, 2d cor",
        "Sword (Stab) at 13, 1d(2) imp",
        "Sword (Stab) Parry 8",
        "Fangs (Bite): Follow-Up: 2d tox",
        "bare hands parry at 9: Natural Attacks (Punch) 11",
        "All but one of 3 Extra Attacks",
        "Fireball",
    ):
        assert what in left_out


def test_extra_attack_gives_a_second_attack():
    bout = Imported(gcs(traits=[row("Extra Attack", levels=1)])).bout()
    bout.do("A", "attack", {"A.attack": 17}, extra_attack=True)
    assert bout.do("A", "attack", {"A.attack": 17}).targets == {"A.attack": 12}


def test_the_skills_and_techniques_of_close_combat_are_copied():
    def technique(name, level, skill):
        return row(name, level, default={"type": "skill", "name": skill})

    skills = [row("Boxing", 13), row("Escape", 11), row("Acrobatics", 10)]
    skills += [technique("Knee Strike", 14, "Karate"), technique("Leg Lock", 15, "Wrestling")]
    skills += [technique("Sweep", 16, "Staff"), technique("Ground Fighting", 17, "Knife")]
    hild = Imported(gcs(skills=skills))
    assert hild.sheet.fighter["skills"] == {
        **{"boxing": 13, "escape": 11, "acrobatics": 10, "knee_strike": 14, "leg_lock": 15}
    }
    assert hild.attack("knee")[0] == 14
    assert "Sweep (Staff), Ground Fighting (Knife)" in hild.left_out


def test_slippery_helps_to_break_free_and_not_to_hold_on():
    eel = Imported(gcs(traits=[row("Slippery", levels=3)]))
    assert contested(eel.bout(held(hands=1)).do("A", "break_free", contest())) == (16, 10)
    holding = eel.bout(grip(hands=1), first="B")
    assert contested(holding.do("B", "break_free", contest())) == (13, 10)


@pytest.mark.parametrize(("skills", "level"), [([], 12 - 6 + 3), ([row("Escape", 14)], 14)])
def test_slippery_counts_once_in_slipping_bonds(skills, level):
    eel = Imported(gcs(traits=[row("Slippery", levels=3)], skills=skills))
    bout = eel.bout(held(state="bound")).do("A", "slip_bonds", {"A.escape": 10})
    assert bout.targets == {"A.escape": level}


@pytest.mark.parametrize("counted", [0, 2])
def test_arm_st_counts_once_in_a_choke(counted):
    features = bonus(1, "st", limitation="lifting_only", per_level=True) if counted else []
    traits = [row("Arm ST", levels=2, features=features)]
    ape = Imported(gcs(traits=traits, calc=totals(9, lifting_st_bonus=counted)))
    assert contested(ape.bout(grip("neck")).do("A", "choke", contest()))[0] == 15


def test_arm_st_is_no_help_against_a_choke():
    ape = Imported(gcs(traits=[row("Arm ST", levels=2)]))
    assert contested(ape.bout(held("neck"), first="B").do("B", "choke", contest()))[0] == 13


def hide(levels, name="Damage Resistance", **more):
    return row(name, levels=levels, features=[dr_bonus(1, "all", per_level=True)], **more)


@pytest.mark.parametrize(
    ("second", "dr"),
    [
        (hide(5, modifiers=[{"name": "Limited", "notes": "Cold/Ice"}]), 2),
        (hide(5, modifiers=[{"name": "Limited (@Form@)"}], replacements={"Form": "Acid"}), 2),
        (hide(5, "Damage Resistance (Heat/Fire only)"), 2),
        (hide(5, modifiers=[{"name": "Limited", "local_notes": "Crushing"}]), 7),
        (hide(5, modifiers=[{"name": "Limited", "notes": "Physical attacks"}]), 7),
        (hide(5, modifiers=[{"name": "Limited", "notes": "Fire", "disabled": True}]), 7),
        (hide(5, modifiers=[{"name": "Limited Use"}]), 7),
    ],
    ids=range(7),
)
def test_limited_dr_counts_only_if_it_is_against_crushing(second, dr):
    drake = Imported(gcs(body=[location(id, 7) for id in HUMAN], traits=[hide(2), second]))
    bout = drake.bout().do("gm", "injure", target="A", damage=9)
    assert bout.fight.fighters["A"].hp_lost == 9 - dr
    assert ("no help against crushing" in drake.left_out) == (dr == 2)


@pytest.mark.parametrize(
    ("name", "notes", "injury"),
    [
        ("Mail Hauberk", "", 5),
        ("Cloth Sleeves", "", 5),
        ("Buff Coat (Leather)", "", 5),
        ("Scale Sleeves", "", 2),
        ("Plate Mail", "", 2),
        ("Layered Cloth", "Not flexible.", 2),
        ("Dragonhide", "Flexible.", 5),
    ],
)
def test_mail_and_cloth_do_not_stop_a_lock(name, notes, injury):
    sleeves = gear(name, features=[dr_bonus(3, "arm")], notes=notes)
    hild = Imported(gcs(body=[location("torso"), location("arm", 3)], equipment=[sleeves]))
    bout = hild.bout(held("right_arm", "locked"), first="B").do("B", "lock_damage", contest(13, 5))
    assert bout.fight.fighters["A"].hp_lost == injury


def test_a_dr_against_crushing_that_is_only_in_a_note_is_said_to_be_left_out():
    shirt = gear("Mail Shirt", features=[dr_bonus(4, "torso")], notes="2 DR versus crushing")
    assert "Mail Shirt" in Imported(gcs(body=[location("torso", 4)], equipment=[shirt])).left_out


def test_the_vitals_and_groin_have_their_own_dr_and_a_body_may_lack_a_groin():
    vest = [location("torso", 3), location("vitals", 5), location("groin", 0)]
    found = Imported(gcs(body=vest)).sheet.fighter
    assert (found["dr"]["vitals"], found["dr"]["groin"], found.get("traits")) == (5, 0, None)
    assert Imported(gcs(body=BEAST)).sheet.fighter["traits"] == ["no_groin"]


def conditional_db(amount):
    return [{"type": "conditional_modifier", "situation": "to Dodge & Block", "amount": amount}]


def with_attribute(text, id, value):
    sheet = json.loads(text)
    sheet["attributes"].append({"attr_id": id, "calc": {"value": value}})
    return json.dumps(sheet)


@pytest.mark.parametrize("none", [{}, {"quantity": 0}])
def test_a_shield_of_which_there_are_none_takes_nothing_off_dodge(none):
    lost = gear("Shield", features=bonus(2, *DEFENCES), **none)
    hild = Imported(gcs(equipment=[lost, gear("Rope", quantity=1)]))
    assert (hild.defence("dodge"), hild.sheet.fighter.get("items")) == (9, None)


def test_a_bonus_for_each_level_of_a_piece_of_equipment_counts():
    shield = gear("Shield", level=3, features=bonus(1, *DEFENCES, per_level=True))
    mail = gear("Mail", level=4, features=[dr_bonus(1, "torso", per_level=True)])
    text = gcs(body=[location("torso", 4), location("arm")], equipment=[shield, mail])
    assert (Imported(text).defence("dodge"), Imported(text, "Shield").defence("dodge")) == (6, 9)
    assert Imported(text).sheet.fighter["dr"]["torso"] == {"flexible": 4}


def test_a_shield_s_conditional_bonuses_add_up():
    deflect = row("Deflect", features=conditional_db(1))
    text = gcs(equipment=[gear("Shield", features=conditional_db(2), modifiers=[deflect])])
    assert Imported(text, "Shield").defence("dodge") == 12


def test_a_bonus_to_defence_that_play_does_not_add_is_listed():
    shields = [gear(name, features=bonus(1, *DEFENCES)) for name in ("Buckler", "Targe")]
    cape = gear("Cape", features=conditional_db(2))
    luck = row("Charmed Life", features=conditional_db(1))
    left_out = Imported(gcs(equipment=[*shields, cape], traits=[luck])).left_out
    assert all(each in left_out for each in ("Cape +2", "Charmed Life +1", "second shield's"))


@pytest.mark.parametrize(
    ("parry", "said"), [("10F", "(fencing)"), ("10U", "(unbalanced)"), ("10", None)]
)
def test_a_fencing_or_unbalanced_parry_is_said_to_be_played_as_a_plain_one(parry, said):
    hild = Imported(gcs(equipment=[gear("Rod", weapon("", "1d cr", parry=parry))]), "Rod")
    assert hild.defence("parry", "Rod") == 10
    assert f"Rod {said}" in hild.left_out if said else not hild.left_out


def test_a_knife_whose_damage_is_left_out_still_parries_in_a_grip():
    text = gcs(equipment=[gear("Knife", weapon("", "1d(2) imp", "C", parry="9"))])
    bout = Imported(text, "Knife").bout(held("left_leg", hands=1), first="B")
    bout.do("B", "attack", {"B.attack": 9})
    bout.do("A", "defend", {"A.defense": 4}, with_="parry", item="Knife")
    assert bout.targets["A.defense"] == 9


def test_a_campaign_may_make_dodge_or_lifting_st_an_attribute():
    reeling = gcs(pools={"hp": (14, 3)}, calc=totals(6))
    assert Imported(with_attribute(reeling, "dodge", 12)).defence("dodge") == 6
    strong = Imported(with_attribute(gcs(calc=totals(9, lifting_st_bonus=1)), "lifting_st", 17))
    assert contested(strong.bout(grip("neck")).do("A", "choke", contest()))[0] == 18


def test_an_enchantment_of_mail_is_as_flexible_as_the_mail():
    fortify = row("Fortify", features=[dr_bonus(2)])
    mail = gear("Mail Sleeves", features=[dr_bonus(4, "arm")], modifiers=[fortify])
    found = Imported(gcs(body=[location("torso"), location("arm", 6)], equipment=[mail]))
    assert found.sheet.fighter["dr"] == {"arm": {"flexible": 6}}


@pytest.mark.parametrize(
    ("source", "counts"),
    [
        (hide(5, "Ice Armor"), True),
        (hide(5, notes="Limited edition"), True),
        (hide(5, notes="Only versus attacks from the front"), True),
        (hide(5, notes="Only versus cutting"), False),
        (hide(5, "Fire Resistance"), False),
        (row("Ward", modifiers=[row("Limited", notes="Cold")], children=[hide(5)]), False),
        (row("Dragon (Fire)", children=[hide(5)]), True),
    ],
    ids=range(7),
)
def test_dr_is_limited_only_by_a_kind_of_attack(source, counts):
    found = Imported(gcs(body=[location("torso", 5)], traits=[source])).sheet.fighter
    assert ("dr" in found) == counts


def test_what_dr_cannot_be_in_these_rules_is_listed():
    shell = hide(5, modifiers=[row("Directional", notes="Back"), row("Semi-Ablative")])
    body = [location("torso", 5), location("brain", 1)]
    left_out = Imported(gcs(body=body, traits=[shell])).left_out
    assert "directional, semi-ablative" in left_out
    assert "skull's DR of less than" in left_out
