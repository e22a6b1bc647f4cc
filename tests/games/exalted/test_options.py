import pytest

PINNED = {"state": "pinned"}


def test_two_holds_in_a_row_pin_and_only_a_pin_can_be_bound(winning):
    fight = winning().do("Mei", "hold").control(1, 0)
    assert fight.refused_under("Mei", "bound", allow="please") == "bound"
    assert fight.do("Mei", "hold").pairs == {"Mei>Tor": "pinned"}
    assert fight.control(1, 0).do("Mei", "bound").pairs == {"Mei>Tor": "bound"}
    assert fight.fighter("Tor")["conditions"] == ["inactive"]
    assert fight.up_next == ("Mei", None, 18)
    assert fight.do("Mei", "pass").up_next == ("Mei", None, 21)


@pytest.mark.parametrize(
    ("move", "fields"),
    [
        ("cover", {}),
        ("crush", {"rolls": {"Mei.damage": 0}}),
        ("wrench", {"rolls": {"Mei.damage": 0}}),
        ("move", {"to": [1, 0]}),
        ("slam", {}),
        ("throw", {"how": "down"}),
        ("flow_like_blood", {}),
        ("charm", {"name": "Lock", "type": "simple", "clinch": True}),
    ],
)
def test_any_other_option_ends_the_run_and_the_pin(winning, move, fields):
    keeps = {"throw_down": "keeps_clinch"}
    fight = winning(PINNED, Mei={"charms": ["flow_like_blood"]}, Pip={}, house_rules=keeps)
    fight.do("Mei", move, **fields)
    assert (fight.pairs, fight.clinch.holds) == ({"Mei>Tor": "grappled"}, 0)
    assert fight.state["owed"] != "option"


def test_an_option_falls_on_the_foe_and_nobody_else(winning):
    assert winning(Pip={}).refused_under("Mei", "hold", target="Pip") == "hold"
    assert winning().do("Mei", "break", target="Tor").pairs == {}


def test_untying_takes_an_action_within_a_yard_and_the_foe_acts_five_ticks_later(clinched):
    fight = clinched({"state": "bound"}, Mei={"hex": [2, 0], "tick": 4})
    assert fight.refused_under("Tor", "pass") == "turn"
    assert fight.refused_under("Mei", "untie", target="Tor") == "bound"
    fight.do("Mei", "move", to=[1, 0]).do("Mei", "untie")
    assert (fight.pairs, fight.fighter("Tor")["tick"], fight.up_next) == ({}, 9, ("Mei", None, 9))
    assert fight.refused_under("Mei", "untie", target="Tor") == "bound"


def test_the_game_master_unties_from_anywhere_with_a_reason(clinched):
    fight = clinched({"state": "bound"})
    assert fight.refused_under("gm", "untie", reason=None) == "bound"
    fight.do("gm", "untie")
    assert (fight.fighter("Tor")["tick"], fight.up_next) == (5, ("Mei", None, 0))


@pytest.mark.parametrize(
    ("piercing", "armor", "left"),
    [
        ("halves", 5, 2),
        ("halves", 1, 0),
        ("ignores_four", 9, 5),
        ("ignores_four", 5, 2),
        ("ignores_four", 1, 1),
    ],
)
def test_a_crush_is_strength_plus_net_successes_and_pierces(clinched, piercing, armor, left):
    fight = clinched(Tor={"armor": {"bashing": armor}}, house_rules={"piercing": piercing})
    fight.control(10, 1).do("Mei", "crush", {"Mei.damage": 2})
    assert fight.targets == {"Mei.damage": 3 + 9 - 3 - left}
    assert fight.fighter("Tor")["bashing"] == 2


def test_a_wrench_is_one_lethal_die_past_soak_and_hardness(winning):
    fight = winning(Tor={"armor": {"lethal": 20, "hardness": 20}})
    assert fight.do("Mei", "wrench", {"Mei.damage": [7]}).fighter("Tor")["lethal"] == 1


@pytest.mark.parametrize(("successes", "posture"), [(1, "prone"), (2, "standing")])
def test_a_thrown_foe_needs_two_successes_to_stay_up(winning, successes, posture):
    fight = winning(Tor={"stamina": 5, "athletics": 1, "resistance": 3, "lethal": 2})
    fight.do("Mei", "throw", {"Tor.knockdown": successes})
    assert (fight.targets, fight.pairs) == ({"Tor.knockdown": 5 + 3 - 1}, {})
    assert (fight.fighter("Tor")["posture"], fight.fighter("Tor")["hex"]) == (posture, [3, 0])


def test_a_throw_goes_at_most_strength_yards(winning):
    assert winning().refused_under("Mei", "throw", to=[2, 2]) == "throw"
    fight = winning().do("Mei", "throw", {"Tor.knockdown": 2}, to=[-3, 3])
    assert fight.fighter("Tor")["hex"] == [-3, 3]


def test_an_incapacitated_foe_is_thrown_with_no_roll(clinched):
    fight = clinched(Tor={"bashing": 7}).do("Tor", "struggle", {"Mei.control": 1})
    assert fight.do("Mei", "throw").fighter("Tor")["hex"] == [3, 0]


@pytest.mark.parametrize(
    ("reading", "pairs"), [("ends_clinch", {}), ("keeps_clinch", {"Mei>Tor": "grappled"})]
)
def test_a_throw_down_leaves_the_foe_prone_with_no_roll(winning, reading, pairs):
    fight = winning(house_rules={"throw_down": reading}).do("Mei", "throw", how="down")
    assert (fight.pairs, fight.fighter("Tor")["posture"]) == (pairs, "prone")


@pytest.mark.parametrize(
    ("mei", "how", "yards"),
    [
        ({"dexterity": 5}, "walk", 2),
        ({"dexterity": 1}, "walk", 1),
        ({"lethal": 2}, "walk", 1),
        ({"can_carry": True}, "walk", 4),
        ({"can_carry": True, "lethal": 6}, "walk", 1),
        ({"can_carry": True, "athletics": 2, "lethal": 2}, "jump", 8),
    ],
)
def test_the_holder_takes_the_whole_clinch_so_far_and_no_further(winning, mei, how, yards):
    fight = winning(Mei=mei)
    assert fight.refused_under("Mei", "move", how=how, to=[0, yards + 1]) == "move"
    fight.do("Mei", "move", how=how, to=[0, yards])
    assert fight.fighter("Mei")["hex"] == fight.fighter("Tor")["hex"] == [0, yards]
    assert fight.clinch.last_option == ("jump" if how == "jump" else "none")


def test_only_a_carrying_holder_jumps_and_nobody_dashes(bout, winning):
    strong = {"can_carry": True}
    assert winning().refused_under("Mei", "move", how="jump", to=[1, 0]) == "move"
    assert bout(Mei=strong).refused_under("Mei", "move", how="jump", to=[1, 0]) == "move"
    for fight in (winning(Mei=strong), bout()):
        assert fight.refused_under("Mei", "move", how="dash", to=[1, 0]) == "move"


def test_a_free_fighter_moves_once_before_each_action(bout):
    fight = bout(Tor={"tick": 9})
    assert fight.refused_under("Mei", "move", to=[5, 0]) == "move"
    assert fight.refused_under("Tor", "move", to=[1, 0]) == "turn"
    assert fight.do("Mei", "move", to=[4, 0]).up_next == ("Mei", None, 0)
    assert fight.refused_under("Mei", "move", to=[3, 0]) == "move"
    assert fight.do("Mei", "pass").do("Mei", "move", to=[8, 0]).fighter("Mei")["hex"] == [8, 0]
