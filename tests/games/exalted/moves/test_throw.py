def test_a_throw_ends_the_clinch_and_sends_the_foe_strength_yards(winning):
    fight = winning().do("Mei", "throw", {"Tor.knockdown": 2})
    assert (fight.pairs, fight.fighter("Tor")["hex"]) == ({}, [3, 0])


def test_knockdown_is_the_better_attribute_plus_the_better_ability_less_wounds(winning):
    fight = winning(Tor={"stamina": 5, "athletics": 1, "resistance": 3, "lethal": 2})
    assert fight.do("Mei", "throw", {"Tor.knockdown": 2}).targets == {"Tor.knockdown": 5 + 3 - 1}


def test_two_successes_land_standing(winning):
    assert (
        winning().do("Mei", "throw", {"Tor.knockdown": 2}).fighter("Tor")["posture"] == "standing"
    )


def test_one_success_lands_prone(winning):
    assert winning().do("Mei", "throw", {"Tor.knockdown": 1}).fighter("Tor")["posture"] == "prone"


def test_a_throw_goes_at_most_strength_yards(winning):
    assert winning().refused_under("Mei", "throw", to=[2, 2]) == "throw"
    fight = winning().do("Mei", "throw", {"Tor.knockdown": 2}, to=[-3, 3])
    assert fight.fighter("Tor")["hex"] == [-3, 3]


def test_one_yard_is_singular(winning):
    assert "1 yard," in winning(Mei={"strength": 1}).refusal("Mei", "throw", to=[2, 0]).message


def test_an_incapacitated_foe_is_thrown_with_no_roll(clinched):
    fight = clinched(Tor={"bashing": 7}).do("Tor", "struggle", {"Mei.control": 1})
    assert fight.do("Mei", "throw").fighter("Tor")["hex"] == [3, 0]


def test_a_throw_down_ends_the_clinch_and_leaves_the_foe_prone_with_no_roll(winning):
    fight = winning().do("Mei", "throw", how="down")
    assert (fight.pairs, fight.fighter("Tor")["posture"]) == ({}, "prone")


def test_with_keeps_clinch_a_throw_down_does_not_let_go(winning):
    fight = winning(house_rules={"throw_down": "keeps_clinch"}).do("Mei", "throw", how="down")
    assert (fight.pairs, fight.fighter("Tor")["posture"]) == ({"Mei>Tor": "grappled"}, "prone")
