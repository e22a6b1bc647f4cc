from tests.support.gurps import HIT, clock, duel, injured


def test_damage_is_crushing_and_to_the_torso_unless_it_says_otherwise():
    assert injured(duel({}, {"dr": {"torso": 1}}), 4)["hp_lost"] == 3


def test_it_takes_nobodys_turn():
    assert clock(duel().do("gm", "injure", target="A", damage=1)) == ("A", 1)


def test_a_defence_that_is_owed_stays_owed():
    bout = duel(c={}).do("A", "grapple", HIT, target="B").do("gm", "injure", target="B", damage=1)
    assert (bout.state["turn"], bout.state["owed"], bout.grips()) == ("B", "defend", {})


def test_it_cannot_name_someone_who_is_not_there():
    assert duel().refusal("gm", "injure", target="Z", damage=1).rule == "injury"
