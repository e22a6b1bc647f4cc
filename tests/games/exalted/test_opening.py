import pytest

from grapple_fsm.errors import BadInput


def test_a_files_clinch_comes_up_at_tick_zero(clinched):
    assert clinched(Mei={"tick": 4}).up_next == ("Tor", "struggle", 0)


def test_a_pin_implies_two_holds_and_two_or_more_holds_imply_a_pin(clinched):
    assert clinched({"state": "pinned"}).clinch.holds == 2
    assert clinched({"holds": 3}).clinch.state == "pinned"


def test_a_fight_can_open_with_an_option_owed(clinched):
    fight = clinched({"owed": "option", "net_successes": 6}, tick=12)
    assert fight.do("Mei", "crush", {"Mei.damage": 0}).targets == {"Mei.damage": 6}
    assert fight.up_next == ("Tor", "struggle", 18)


def test_a_fight_can_open_with_a_defence_owed(bout):
    fight = bout(pending_attack={"attacker": "Mei", "target": "Tor", "stunt": 2})
    assert fight.do("Tor", "defend", {"Mei.attack": 0}, with_="dodge").targets == {"Mei.attack": 10}


@pytest.fixture
def at_fault(clinched):
    """The one field that is blamed for an impossible clinch."""

    def field(grapple=(), **fighters):
        with pytest.raises(BadInput) as error:
            clinched(grapple, **fighters)
        (problem,) = error.value.problems
        return problem.field.removeprefix("grapples[0].")

    return field


def test_the_holds_must_fit_the_state(at_fault):
    assert at_fault({"state": "pinned", "holds": 1}) == "holds"
    assert at_fault({"state": "grappled", "holds": 2}) == "holds"


def test_no_run_of_holds_outlasts_another_option(at_fault):
    assert at_fault({"holds": 1, "last_option": "cover"}) == "last_option"


def test_net_successes_need_an_option_that_is_owed(at_fault):
    assert at_fault({"net_successes": 2}) == "net_successes"


def test_everyone_named_must_be_in_the_fight(at_fault):
    assert at_fault({"attacker": "Mie"}) == "attacker"
    assert at_fault({"dogpile": ["Mei", "Nobody"]}) == "dogpile"


def test_a_dogpile_lists_one_side(at_fault):
    assert at_fault({"dogpile": ["Mei", "Tor"]}) == "dogpile"


def test_only_a_member_has_a_charms_dv(at_fault):
    assert at_fault({"charm_dvs": [{"fighter": "Pip", "dv": "dodge"}]}, Pip={}) == "charm_dvs"


def test_bonds_owe_nothing(at_fault):
    assert at_fault({"state": "bound", "owed": "option"}) == "owed"


def test_the_incapacitated_hold_nobody_and_nobody_holds_the_dead(at_fault):
    assert at_fault(Mei={"bashing": 7}) == "holder"
    assert at_fault(Tor={"lethal": 8}) == "held"


def test_nobody_opens_in_two_clinches(bout):
    with pytest.raises(BadInput, match=r"grapples\[1\]\.held.*dogpile"):
        bout(Pip={}, grapples=[{"holder": "Mei", "held": "Tor"}, {"holder": "Pip", "held": "Tor"}])


@pytest.mark.parametrize(
    "attack", [{"target": "Nobody"}, {"target": "Mei"}, {"kind": "slam"}, {"with": "axe"}]
)
def test_an_impossible_pending_attack_is_bad_input(bout, attack):
    with pytest.raises(BadInput, match="pending_attack"):
        bout(pending_attack={"attacker": "Mei", "target": "Tor"} | attack)


def test_only_a_listed_fighter_can_have_left(bout):
    with pytest.raises(BadInput, match=r"left.*Mie"):
        bout(left=["Mie"])
