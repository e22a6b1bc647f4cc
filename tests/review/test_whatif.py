import random

import pytest

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.errors import BadInput
from grapple_fsm.referee.moves import Close, Overrule, Rewind
from grapple_fsm.review import whatif as supposing
from grapple_fsm.review.audit import audit
from grapple_fsm.review.outcome import verdicts
from grapple_fsm.review.unstruck import unstruck_moves
from grapple_fsm.review.whatif import Changes, fork, whatif
from tests.support.disputes import CLINCH, LOCK, history
from tests.support.random_play import gm_move, random_history

REPLACES = Changes(house_rules={"lock_bonus": "replaces"})
DICE = [{}, {"dice_seed": "a seed"}, {"dice": "fair"}, {"turns": "free"}]


def row(result, n):
    return next(each for each in result.rows if each.n == n)


def test_the_histories_part_where_another_lock_bonus_frees_the_victim():
    result = whatif(history(LOCK), REPLACES)
    assert (result.first_difference, result.stopped_at, result.judged) == (6, 7, 6)
    sides = (row(result, 6).was, row(result, 6).now)
    assert [[(each.target, each.result) for each in side.rolls] for side in sides] == [
        [(12, 8), (21, 14)],
        [(12, 8), (16, 14)],
    ]
    assert [str(each) for each in result.contrasts] == [
        "Anna>Bors@right_arm: free instead of locked"
    ]
    assert (result.refusal.rule, result.complete) == ("lock_damage", False)
    assert result.state["grapples"] == []


def test_another_target_with_the_same_outcome_is_shown_but_is_no_difference():
    result = whatif(history(LOCK, ("Anna.contest: 14", "Anna.contest: 9")), REPLACES)
    assert (result.first_difference, result.complete) == (None, True)
    assert [each.n for each in result.rows] == [6]


@pytest.mark.parametrize("fields", [{"HP": "18"}, {"hp lost": 1}, {"iq": 14, "will": 3}])
def test_a_supposed_value_and_its_constant_offset_are_no_difference(fields):
    anna_is_hurt = "  - {by: gm, do: injure, target: Anna, damage: 1, reason: a rock}\n"
    result = whatif(history(LOCK + anna_is_hurt), Changes(fighters={"anna": fields}))
    assert (result.first_difference, result.contrasts) == (None, [])


def test_a_stronger_fighter_differs_at_the_first_move_that_goes_otherwise():
    result = whatif(history(LOCK), Changes(fighters={"Bors": {"st": 14}}))
    assert result.first_difference == 7
    assert [each.n for each in result.rows] == [6, 7]
    assert (result.contrasts[0].path, result.contrasts[0].now) == ("Bors.hp_lost", 1)


def test_changing_one_skill_keeps_the_others():
    result = whatif(history(LOCK), Changes(fighters={"Anna": {"skills": {"karate": 9}}}))
    assert result.state["fighters"]["Anna"]["skills"] == {"judo": 14, "karate": 9}


def test_a_fighter_who_enters_later_can_be_changed():
    log = history(LOCK + "  - {by: gm, do: enter, target: Cara, reason: late}\n")
    result = whatif(log, Changes(fighters={"cara": {"st": 15}}))
    assert (result.first_difference, result.state["fighters"]["Cara"]["st"]) == (None, 15)


def test_a_changed_house_rule_holds_over_later_changes_to_it():
    stacks = "  - {by: gm, do: house_rule, set: {lock_bonus: stacks}, reason: errata}\n"
    log = history(LOCK, ("  - {by: Bors, do: pass}\n", stacks + "  - {by: Bors, do: pass}\n"))
    assert whatif(log, REPLACES).first_difference == 7


def test_a_move_of_the_same_kind_keeps_its_other_fields_and_its_dice():
    result = whatif(history(LOCK), Changes(moves={1: {"hands": "1"}}))
    assert result.first_difference == 1
    assert "right arm" in row(result, 1).now.text
    assert row(result, 1).now.rolls[0].result == 10


def test_a_move_of_another_kind_keeps_only_who_made_it():
    result = whatif(history(LOCK), Changes(moves={4: {"Do": "Pass"}}))
    assert (result.first_difference, result.stopped_at, result.refusal.rule) == (4, 5, "turn")


def test_a_missing_roll_stops_the_what_if_and_says_how_to_give_it():
    log, harder = history(LOCK), {"Anna.contest": 4}
    result = whatif(log, Changes(rolls={7: harder}))
    assert [need.name for need in result.refusal.needs] == ["Bors.knockdown"]
    assert "--roll 7:Bors.knockdown=" in result.summary
    given = whatif(log, Changes(rolls={7: harder | {"bors.knockdown": "6 6 2"}}))
    assert "stunned" in given.state["fighters"]["Bors"]["conditions"]


def test_a_roll_that_was_given_but_not_needed_serves_when_it_is():
    log = history(LOCK, ("Anna.contest: 9", "Anna.contest: 9, Bors.knockdown: 7"))
    result = whatif(log, Changes(rolls={7: {"Anna.contest": 4}}))
    assert result.complete
    assert "Bors.knockdown was given with the move" in row(result, 7).dice[0]


def test_a_seed_supplies_a_missing_roll_and_says_so():
    seeded = ("order:", "seed: s\norder:")
    result = whatif(history(LOCK, seeded), Changes(rolls={7: {"Anna.contest": 4}}))
    assert row(result, 7).dice == ["Bors.knockdown (3d6) is a new roll, from the seed."]
    really = history(LOCK, seeded, ("Anna.contest: 9", "Anna.contest: 4"))
    assert result.state == really.rules.view(really.latest.fight)


def test_fair_dice_supply_nothing_even_once_the_secret_is_out():
    log = history("rules: gurps\ndice: fair\nfighters: {A: {}, B: {}}\nmoves: [{by: A, do: pass}]")
    log.submit(Close(by="gm", reason="late"))
    result = whatif(log, Changes(moves={1: {"do": "grapple"}}))
    assert [need.name for need in result.refusal.needs] == ["A.attack"]


def test_a_changed_pool_says_what_it_kept():
    result = whatif(history(CLINCH), Changes(fighters={"Jade": {"martial_arts": 2}}))
    assert row(result, 1).dice == ["Jade.control is 5d10, not 6d10: it keeps its first 5 faces."]
    assert row(result, 3).dice == ["Jade.control is 5d10, not 6d10: it keeps its result of 2."]


def test_a_larger_pool_has_no_dice_unless_a_seed_adds_to_its_faces():
    stronger = Changes(fighters={"Jade": {"martial_arts": 4}})
    assert whatif(history(CLINCH), stronger).refusal.needs[0].dice == "7d10"
    first = row(whatif(history(CLINCH, ("grapples:", "seed: s\ngrapples:")), stronger), 1)
    faces = {each.name: each.faces for each in first.now.rolls}["Jade.control"]
    assert (faces[:6], len(faces)) == ((7, 8, 9, 1, 2, 3), 7)
    assert "from the seed" in first.dice[0]


def test_a_die_that_is_not_needed_is_pointed_out():
    result = whatif(history(LOCK), Changes(rolls={3: {"Bors.attack": 9}}))
    assert row(result, 3).dice == ["Bors.attack was given but is not needed."]


def test_the_dice_of_the_opening_are_kept_and_can_be_changed():
    opening = "rules: exalted\njoin_battle: true\nfighters: {A: {}, B: {}}\n"
    log = history(opening + "rolls: {A.join_battle: [7, 7], B.join_battle: 1}\nmoves: []")
    assert whatif(log, Changes(rolls={0: {"B.join_battle": 3}})).state["turn"] == "B"
    with pytest.raises(BadInput, match=r"--roll 0:A\.join_battle="):
        whatif(log, Changes(fighters={"A": {"wits": 3}}))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (Changes(house_rules={"zzz": "1"}), "takedown_loser"),
        (Changes(house_rules={"lock_bonus": "zzz"}), "replaces"),
        (Changes(fighters={"Boris": {"st": 1}}), "Did you mean Bors"),
        (Changes(fighters={"Bors": {"st": "much"}}), "whole number"),
        (Changes(moves={99: {"do": "pass"}}), "Choose from 1 to 8"),
        (Changes(moves={7: {"do": "pass"}}), "was struck"),
        (Changes(moves={8: {"do": "pass"}}), "is a rewind"),
        (Changes(moves={3: {"do": "dance"}}), "Move 3"),
        (Changes(moves={3: {"by": "gm", "do": "close"}}), "cannot become a close"),
        (Changes(rolls={1: {"Anna.attack": 19}}), "3 to 18"),
        (Changes(rolls={1: {"Boris.attack": 9}}), "Bors"),
    ],
)
def test_a_change_that_cannot_be_right_is_bad_input(changes, message):
    log = history(LOCK)
    log.submit(Rewind(by="gm", reason="undo", to=6))
    with pytest.raises(BadInput, match=message):
        whatif(log, changes)


def test_an_overruled_move_keeps_its_verdict():
    log = history(LOCK)
    log.submit(Overrule(by="gm", reason="mercy", move=6, verdict="success"))
    result = whatif(log, REPLACES)
    assert (result.first_difference, [each.n for each in result.rows]) == (None, [8])


def test_a_limit_caps_the_moves_judged_and_says_so():
    result = whatif(history(LOCK), REPLACES, limit=5)
    assert (result.judged, result.complete, result.first_difference) == (5, False, None)
    assert "Only the first 5 moves" in result.summary
    assert whatif(history(LOCK), Changes(), limit=7).complete


def test_rows_are_capped_but_the_refused_move_is_always_shown():
    passes = "  - {by: Anna, do: pass}\n  - {by: Bors, do: pass}\n" * supposing.MAX_ROWS
    log = history(LOCK, ("  - {by: Anna, do: lock_d", passes + "  - {by: Anna, do: lock_d"))
    result = whatif(log, REPLACES)
    assert len(result.rows) == supposing.MAX_ROWS + 1
    assert result.rows[-1].n == result.stopped_at == log.latest.n
    assert result.rows_left_out == supposing.MAX_ROWS + 1


def test_a_fork_names_its_parent_and_can_be_played_on():
    log = history(LOCK)
    forked = fork(log, REPLACES, "other")
    parent = forked.opening.parent
    assert (parent.encounter, parent.head, parent.inherits) == ("fight", log.latest.head, 6)
    forked.submit(gm_move(log.rules, "injure", target="Anna", damage=1))
    assert audit(forked.entries).ok


@pytest.mark.parametrize("setup", DICE, ids=str)
@pytest.mark.parametrize("name", NAMES)
def test_a_what_if_that_changes_nothing_differs_nowhere(name, setup):
    for seed in range(4):
        log = random_history(name, seed, 80, corrections=0.1, **setup)
        result = whatif(log, Changes())
        assert (result.first_difference, result.rows, result.complete) == (None, [], True)
        assert result.state == log.rules.view(log.latest.fight)


def what_counts(rules, move):
    """Who won the move, and the state after it without house rules or bookkeeping."""
    state = rules.view(move.after.fight) | {"house_rules": None}
    for name, fighter in move.after.fight.fighters.items():
        state["fighters"][name] |= dict.fromkeys(fighter.bookkeeping)
    return verdicts(move.judged(rules)), state


@pytest.mark.parametrize("setup", DICE, ids=str)
@pytest.mark.parametrize("name", NAMES)
def test_a_fork_audits_and_parts_from_its_parent_where_the_what_if_says(name, setup):
    for seed in range(6):
        log = random_history(name, seed, 60, corrections=0.05, **setup)
        rng, rules = random.Random(seed), log.rules
        changes = Changes({key: rng.choice(each.values) for key, each in rules.house_rules.items()})
        result, forked = whatif(log, changes), fork(log, changes)
        assert audit(forked.entries).ok
        assert rules.view(forked.latest.fight) == result.state
        differing = [
            ours.n
            for ours, theirs in zip(unstruck_moves(log), unstruck_moves(forked), strict=False)
            if what_counts(rules, ours) != what_counts(rules, theirs)
        ]
        assert result.first_difference == (differing[0] if differing else result.stopped_at)
