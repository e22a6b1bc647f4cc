from tests.support.gurps import HIT, MISS, duel, grip, held


def test_the_grips_on_and_by_whoever_leaves_end():
    assert duel({}, {}, grip(), held(), c={}).do("gm", "leave", target="B").grips() == {}


def test_whoever_they_tied_stays_bound():
    bout = duel({}, {}, grip(state="bound"), c={}).do("gm", "leave", target="A")
    assert bout.grips() == {"A>B@torso": "bound"}


def test_a_second_attack_that_they_had_left_does_not_pass_to_the_next_fighter():
    bout = duel(c={}).do("A", "attack", MISS, target="B", all_out="double")
    assert bout.do("gm", "leave", target="A").do("B", "wait").state["turn"] == "C"


def test_a_parry_of_them_is_forgotten():
    bout = duel({"parried": ["B"]}, c={}).do("gm", "leave", target="B")
    assert bout.fighter("A")["parried"] == []


def test_a_hit_comes_to_nothing_if_the_attacker_leaves():
    bout = duel(c={}).do("A", "grapple", HIT, target="B").do("gm", "leave", target="A")
    assert (bout.state["turn"], bout.state["owed"], bout.grips()) == ("B", None, {})


def test_a_hit_comes_to_nothing_if_its_target_leaves():
    bout = duel(c={}).do("A", "grapple", HIT, target="B").do("gm", "leave", target="B")
    assert (bout.state["turn"], bout.state["owed"], bout.grips()) == ("C", None, {})
