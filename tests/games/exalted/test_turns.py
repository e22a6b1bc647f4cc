import pytest

from grapple_fsm.errors import Refused


def test_the_lowest_tick_acts_and_ties_go_by_order(bout):
    assert bout().up_next == ("Mei", None, 0)
    assert bout(order=["Tor", "Mei"]).up_next == ("Tor", None, 0)
    assert bout(Mei={"tick": 3}, Tor={"tick": 2}).up_next == ("Tor", None, 2)


def test_join_battle_starts_each_fighter_behind_the_best_by_at_most_six(bout):
    rolls = {"Mei.join_battle": 0, "Tor.join_battle": 8, "Pip.join_battle": 3}
    fight = bout(Tor={"wits": 3, "awareness": 2}, Pip={}, join_battle=True, rolls=rolls)
    assert fight.targets == {"Mei.join_battle": 2, "Tor.join_battle": 5, "Pip.join_battle": 2}
    assert [fight.fighter(name)["tick"] for name in ("Mei", "Tor", "Pip")] == [6, 0, 5]


def test_join_battle_needs_its_rolls(bout):
    with pytest.raises(Refused, match=r"Mei\.join_battle"):
        bout(join_battle=True)


def test_a_clinch_comes_up_just_ahead_of_its_original_attacker_whoever_holds(bout):
    def first_on_tick_six(*order):
        fight = bout(Tor={"tick": 1}, Pip={"tick": 6}, order=order).do(
            "Mei", "clinch", target="Tor"
        )
        fight.do("Tor", "defend", {"Mei.attack": 0, "Tor.attack": 1}, with_="grapple")
        return fight.do("Tor", "hold").state["turn"]

    assert first_on_tick_six("Mei", "Pip", "Tor") == "Mei"
    assert first_on_tick_six("Tor", "Pip", "Mei") == "Pip"


@pytest.mark.parametrize("move", ["struggle", "hold", "break", "slam", "throw"])
def test_a_move_that_is_not_owed_is_refused_under_turn(bout, move):
    assert bout().refused_under("Mei", move) == "turn"


def test_turn_is_cited_before_the_moves_own_rule_and_dice_last(bout, clinched):
    fight = bout(Tor={"hex": [9, 0]})
    assert fight.refused_under("Tor", "clinch", target="Mei") == "turn"
    assert fight.refused_under("Mei", "defend", with_="block") == "turn"
    assert clinched().refused_under("Mei", "bound") == "turn"
    assert clinched().refused_under("Tor", "struggle", intend="break") == "struggle"


def test_while_a_move_is_owed_only_charms_and_the_game_master_get_in(clinched):
    fight = clinched(Pip={})
    for by, move in (("Pip", "pass"), ("Mei", "pass"), ("Mei", "struggle"), ("Tor", "move")):
        assert fight.refused_under(by, move) == "turn"
    fight.do("Pip", "charm", name="Shout", type="simple").do("gm", "injure", target="Pip", levels=1)
    assert fight.up_next == ("Tor", "struggle", 0)


def test_an_allowed_action_leaves_the_owed_move_owed(clinched):
    fight = clinched(Pip={}).do("Pip", "pass", allow="readied")
    assert fight.up_next == ("Tor", "struggle", 0)


def test_with_free_turns_a_second_turn_moves_the_clock_to_that_fighters_tick(bout):
    fight = bout(turns="free").do("Tor", "pass").do("Mei", "other", note="sings")
    assert fight.state["tick"] == 0
    assert fight.do("Mei", "pass").state["tick"] == 5
    assert fight.do("Tor", "pass").state["tick"] == 5
    assert fight.do("Tor", "pass", time=40).state["tick"] == 40
    assert fight.refused_under("Mei", "pass", time=39) == "turn"


def test_with_free_turns_a_move_and_its_action_are_one_turn(bout):
    fight = bout(turns="free").do("Mei", "move", to=[1, 0]).do("Mei", "pass")
    assert fight.state["tick"] == 0
    assert fight.do("Mei", "move", to=[0, 0]).do("Mei", "pass").state["tick"] == 3


def test_with_free_turns_a_clinch_comes_up_when_the_held_fighter_struggles(bout):
    fight = bout(turns="free", Pip={}).do("Mei", "clinch", target="Tor")
    assert fight.refused_under("Pip", "pass") == "turn"
    fight.do("Tor", "defend", {"Mei.attack": 1}, with_="none").do("Pip", "pass")
    assert fight.refused_under("Mei", "pass") == "turn"
    assert fight.control(2, 1).up_next == ("Mei", "option", 6)
    assert fight.refused_under("Pip", "pass") == "turn"
    assert fight.do("Mei", "hold").do("Pip", "pass", time=11).state["owed"] is None
    assert fight.control(2, 1, time=30).up_next == ("Mei", "option", 30)


def test_with_free_turns_a_struggle_is_owed_once_the_clock_reaches_the_clinch(clinched):
    fight = clinched(turns="free", Pip={})
    assert fight.up_next == ("Tor", "struggle", 0)
    assert fight.refused_under("Pip", "pass") == "turn"


def test_with_free_turns_a_clinch_that_the_clock_has_passed_goes_first(clinched):
    fight = clinched(turns="free", Pip={}, Zed={}, order=["Pip", "Zed", "Mei", "Tor"])
    assert fight.do("Zed", "pass").up_next == ("Pip", None, 0)
    assert fight.do("Zed", "pass", time=2).up_next == ("Tor", "struggle", 2)


def test_with_free_turns_an_owed_struggle_does_not_move_the_clock(clinched):
    fight = clinched(turns="free", Pip={}, order=["Pip", "Mei", "Tor"])
    assert fight.do("Pip", "join", target="Tor").control(2, 1).up_next == ("Mei", "option", 0)
