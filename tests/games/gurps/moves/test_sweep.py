from tests.support.close_combat import (
    SITTING,
    cuffs,
    dice,
    hexes,
    hit,
    land,
    postures,
    refused,
    skilled,
)
from tests.support.gurps import KNEELING, LYING, contest, contested, duel, grip, held, to_hit

JUDO = skilled(12, judo=16)


def swept(bout, rolls=None, **fields):
    return land(bout, "sweep", rolls or contest(6, 14), **fields)


def test_a_sweep_rolls_the_best_of_judo_karate_and_sumo_at_minus_3():
    assert to_hit(duel(skilled(judo=13, karate=15, sumo=14)), "sweep") == 12
    assert to_hit(duel(skilled(16, sumo=11)), "sweep") == 8


def test_either_technique_replaces_that_level_and_needs_no_skill():
    assert to_hit(duel(skilled(sweep=13)), "sweep") == 13
    assert to_hit(duel(skilled(karate=14, sweeping_kick=12)), "sweep") == 12


def test_no_other_skill_can_sweep():
    assert refused(duel(skilled(15, wrestling=16, brawling=16)), "sweep") == "sweep"


def test_a_sweep_needs_a_standing_foe_within_a_yard():
    assert refused(duel(JUDO, SITTING), "sweep") == "sweep"
    assert refused(duel(JUDO, {"hex": [1, 1]}), "sweep") == "sweep"


def test_a_sweep_takes_no_step():
    assert hexes(swept(duel(JUDO, {"hex": [0, 1]}))) == ((0, 0), (0, 1))


def test_a_sweep_needs_a_leg_that_could_kick():
    legs = held("left_leg", hands=1), held("right_foot", hands=1)
    assert refused(duel(JUDO, {}, *legs), "sweep") == "held"
    assert (
        refused(duel(JUDO | {"conditions": ["crippled:left_leg", "crippled:right_foot"]}), "sweep")
        == "sweep"
    )


def test_the_contest_is_the_higher_of_that_level_and_st():
    assert contested(swept(duel(JUDO))) == (13, 10)
    assert contested(swept(duel(JUDO | {"st": 15}))) == (15, 10)


def test_they_resist_with_their_best_of_st_dx_acrobatics_and_the_grappling_skills():
    assert contested(swept(duel(JUDO, skilled(acrobatics=14, karate=17)))) == (13, 14)
    assert contested(swept(duel(JUDO, {"st": 12} | skilled(judo=11)))) == (13, 12)


def test_both_take_a_takedowns_training_and_penalties():
    sumo = {"st": 14} | skilled(sumo=12)
    assert contested(swept(duel(sumo | KNEELING, sumo | {"st": 11}))) == (14, 13)
    assert contested(swept(duel(JUDO, {"dx": 15}, grip("left_leg")))) == (13, 11)


def test_a_grip_on_the_idle_leg_hampers_the_contest_but_not_the_attack():
    bout = swept(duel(JUDO | {"st": 8}, {}, held("left_leg")))
    assert bout.targets == dice(A_attack=13, A_contest=9, B_contest=10)


def test_options_add_nothing_to_the_contest():
    assert contested(swept(duel(JUDO), all_out="determined")) == (13, 10)
    assert contested(swept(duel(JUDO | {"st": 14}), all_out="strong")) == (14, 10)
    assert contested(swept(duel(JUDO), rapid_strike=True)) == (13, 10)


def test_the_contest_is_rolled_in_the_move_that_settles_the_hit_and_keeps_the_sweepers_shock():
    bout = hit(duel(JUDO | {"shock": 2}), "sweep")
    assert bout.targets == dice(A_attack=11)
    assert contested(bout.do("B", "defend", contest(), with_="none")) == (11, 10)


def test_a_win_lays_them_down_and_grips_stay():
    bout = swept(duel(JUDO, {}, grip("left_arm"), held("neck", hands=1)))
    assert postures(bout) == ("standing", "lying")
    assert len(bout.grips()) == 2


def test_a_tie_or_a_loss_does_nothing_even_where_the_loser_of_a_takedown_falls():
    for rolls in (contest(13, 10), contest(16, 5)):
        bout = swept(duel(JUDO, {}, grip(), house_rules={"takedown_loser": "falls"}), rolls)
        assert (postures(bout), len(bout.grips())) == (("standing", "standing"), 1)


def test_a_sweep_that_is_not_defended_undoes_the_retreat_even_if_it_is_resisted():
    bout = hit(duel(JUDO), "sweep").do("B", "defend", contest(16, 5, B_defense=16), retreat=[1, 0])
    assert hexes(bout) == ((0, 0), (0, 0))


def test_a_fighter_in_cuffs_sweeps_at_minus_1():
    bout = swept(duel(JUDO, {}, cuffs("B", "A")))
    assert bout.targets == dice(A_attack=12, A_contest=12, B_contest=10)


def test_a_sweep_does_not_stand_up_a_foe_whom_the_game_master_has_knocked_down_meanwhile():
    bout = hit(duel(JUDO), "sweep").do("gm", "adjust", target="B", set=LYING)
    assert postures(bout.do("B", "defend", contest(16, 5), with_="none")) == ("standing", "lying")
