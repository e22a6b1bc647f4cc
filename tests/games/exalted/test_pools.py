import pytest

from grapple_fsm.engine.fields import MAX_DICE


def roll_of(fight, name):
    return next(roll for roll in fight.of_type("rolled") if str(roll.name) == name)


def test_seven_succeeds_and_ten_counts_twice_except_on_damage(clinched):
    fight = clinched().control([10, 9, 7, 6, 1, 1, 1], 0)
    assert roll_of(fight, "Mei.control").result == 4
    assert fight.do("Mei", "wrench", {"Mei.damage": [10]}).fighter("Tor")["lethal"] == 1


def remark(clinched, *faces):
    return roll_of(clinched().control(0, [*faces, 3, 3, 3, 3]), "Tor.control").remark


def test_a_one_with_no_successes_is_a_botch(clinched):
    assert remark(clinched, 1, 6) == "botch"


def test_there_is_no_botch_without_a_one_or_with_a_success(clinched):
    assert (remark(clinched, 2, 6), remark(clinched, 1, 7)) == (None, None)


@pytest.mark.parametrize("given", [13, -1, [7, 7], [11, 2, 2, 2, 2, 2]])
def test_an_impossible_roll_is_refused_by_name(clinched, given):
    refusal = clinched().refusal("Tor", "struggle", {"Mei.control": 1, "Tor.control": given})
    assert refusal.rule == "dice"
    assert "Tor.control" in refusal.message


def test_the_last_level_lost_takes_dice_from_a_pool(clinched):
    pools = [
        clinched(Mei={"lethal": lost}).control(1, 1).targets["Mei.control"] for lost in range(7)
    ]
    assert pools == [7, 7, 6, 6, 5, 5, 3]


def test_wounds_take_nothing_from_damage(winning):
    fight = winning(Mei={"lethal": 6}).do("Mei", "wrench", {"Mei.damage": 1})
    assert fight.targets == {"Mei.damage": 1}


def test_an_empty_pool_is_neither_rolled_nor_listed(clinched):
    fight = clinched(Tor={"health": [-9], "bashing": 1}).do("Tor", "struggle", {"Mei.control": 1})
    assert (fight.targets, fight.clinch.net_successes) == ({"Mei.control": 7}, 1)


def test_prone_removes_a_success_but_never_goes_below_none(clinched):
    fight = clinched(Tor={"posture": "prone"}).control(2, 2)
    assert (roll_of(fight, "Tor.control").result, fight.clinch.net_successes) == (2, 1)
    assert clinched(Tor={"posture": "prone"}).control(2, 0).clinch.net_successes == 2


def test_prone_removes_a_success_from_an_attack(bout):
    fight = bout(Mei={"posture": "prone"}).do("Mei", "clinch")
    assert fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none").pairs == {}


def test_stunts_and_modifiers_change_dice_and_external_ones_change_successes(clinched):
    modifiers = [
        {"roll": "Tor.control", "value": -1},
        {"roll": "Mei.control", "value": 2, "external": True},
    ]
    fight = clinched().control(1, 1, stunt=3, modifiers=modifiers)
    assert fight.targets == {"Mei.control": 7, "Tor.control": 8}
    assert fight.clinch.net_successes == 2


def test_modifiers_reach_damage_and_knockdown(winning):
    modifiers = [{"roll": "Mei.damage", "value": 2}]
    modifiers.append({"roll": "Mei.damage", "value": -1, "external": True})
    fight = winning().do("Mei", "wrench", {"Mei.damage": 3}, modifiers=modifiers)
    assert fight.fighter("Tor")["lethal"] == 2
    modifiers = [{"roll": "Tor.knockdown", "value": -1, "external": True}]
    fight = winning().do("Mei", "throw", {"Tor.knockdown": 2}, modifiers=modifiers)
    assert fight.fighter("Tor")["posture"] == "prone"


def test_no_pool_outgrows_what_can_be_rolled(clinched):
    fight = clinched(Tor={"bonuses": [{"name": "Might", "dice": 100}] * 30}).control(0, 0)
    assert fight.targets["Tor.control"] == MAX_DICE


def test_a_term_from_an_earlier_move_names_its_cause(clinched):
    fight = clinched({"holds": 1}, Tor={"lethal": 2, "posture": "prone"}).control(0, 0)
    roll = roll_of(fight, "Tor.control")
    assert {term.label: term.cause for term in (*roll.terms, *roll.external) if term.cause} == {
        "wounds": ("Tor", "lethal"),
        "Hold": ("Mei", "Tor", "torso", "holds"),
        "prone": ("Tor", "posture"),
    }
