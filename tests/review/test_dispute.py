import pytest
from msgspec.structs import replace

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import fight_from
from grapple_fsm.referee.corrections import played
from grapple_fsm.referee.moves import Overrule, Rewind
from grapple_fsm.review.dispute import dispute, dispute_file, dispute_step, most_open_to_dispute
from grapple_fsm.review.play import play
from tests.support.disputes import CLINCH, LOCK, fight_file, history
from tests.support.random_play import random_history

ARM_PIN = """
rules: gurps
fighters: {Anna: {}, Bors: {posture: lying}}
grapples: [{holder: Anna, held: Bors, at: right_arm}]
moves:
  - {by: Bors, do: pass}
  - {by: Anna, do: pin, rolls: {Anna.contest: 8, Bors.contest: 15}}
"""
TORSO_ONLY = ("fighters:", "house_rules: {pin_grip: torso}\nfighters:")


def effects(found):
    return {each.label: each.effect for each in found.readings if each.effect != "unchanged"}


def flips(rolls):
    return [(each.roll, each.flips_at, each.distance) for each in rolls]


def test_lock_bonus_replaces_frees_the_victim():
    found = dispute(history(LOCK), 6)
    assert effects(found) == {"lock_bonus: replaces": "flips"}
    assert (found.stands, found.answer) == (False, "The result flips under `lock_bonus: replaces`.")
    (reading,) = [each for each in found.readings if each.effect == "flips"]
    assert [(each.path, each.now) for each in reading.contrasts] == [
        ("Anna>Bors@right_arm", "free")
    ]
    assert "Bors wins and Anna's grip on Bors's right arm ends" in reading.text


def test_a_tie_that_leaves_the_victim_held_is_not_yet_a_flip():
    assert flips(dispute(history(LOCK), 6).closeness) == [
        ("Bors.contest", 4, 4),
        ("Anna.contest", 17, 3),
    ]


def test_a_roll_that_can_flip_either_way_is_listed_nearest_first():
    found = dispute(history(LOCK), 1)
    assert flips(found.closeness) == [("Anna.attack", 14, 4), ("Anna.attack", 4, 6)]
    assert (found.stands, found.answer) == (True, "It stands under every reading.")


def test_a_reading_that_changes_only_numbers_has_its_own_margins():
    found = dispute(history(LOCK, ("Anna.contest: 14", "Anna.contest: 9")), 6)
    assert (found.stands, effects(found)) == (True, {"lock_bonus: replaces": "numbers"})
    assert flips(found.closeness) == [("Bors.contest", None, None), ("Anna.contest", 17, 8)]
    (reading,) = [each for each in found.readings if each.effect == "numbers"]
    assert flips(reading.closeness) == [("Bors.contest", 4, 4), ("Anna.contest", 13, 4)]


def test_every_other_value_of_every_house_rule_is_tried():
    found = dispute(history(CLINCH, ("grapples:", "house_rules: {slam_damage: 7}\ngrapples:")), 3)
    labels = [each.label for each in found.readings]
    assert [each for each in labels if "slam_damage" in each] == [
        f"slam_damage: {value}" for value in (0, 2, 4)
    ]
    assert effects(found) == {
        "control_tie: holder_wins": "flips",
        "control_tie: reroll": "needs_die",
    }
    assert "Ox.control2" in next(each.text for each in found.readings if each.value == "reroll")


def test_a_reading_can_refuse_the_move():
    log = history(ARM_PIN, ("  - {by: Bors, do: pass}\n", ""))
    assert effects(dispute(log, 1)) == {"pin_grip: torso": "refuses"}


def test_a_refused_move_of_a_file_gets_the_reading_that_would_allow_it():
    found = dispute_file(fight_file(ARM_PIN, TORSO_ONLY), 2)
    assert (found.refusal.rule, found.ruling, found.line) == ("pin", None, 8)
    assert found.answer == "The move is allowed under `pin_grip: any`."


def test_a_refused_move_needs_no_dice_to_be_allowed():
    no_dice = (", rolls: {Anna.contest: 8, Bors.contest: 15}", "")
    assert effects(dispute_file(fight_file(ARM_PIN, TORSO_ONLY, no_dice), 2)) == {
        "pin_grip: any": "allows"
    }


def test_a_move_out_of_turn_is_refused_under_every_reading():
    found = dispute_file(fight_file(ARM_PIN), 1)
    assert (found.stands, found.answer) == (True, "It is refused under every reading.")


def test_an_overruling_is_disputed_in_the_state_that_it_went_back_to():
    log = history(LOCK)
    log.submit(Overrule(by="gm", reason="mercy", move=6, verdict="success"))
    assert effects(dispute(log, 8)) == {"lock_bonus: replaces": "numbers"}
    assert effects(dispute(log, 6)) == {"lock_bonus: replaces": "flips"}
    overrule = "  - {by: gm, do: overrule, move: 6, verdict: success, reason: mercy}\n"
    assert dispute_file(fight_file(LOCK + overrule), 8).answer == dispute(log, 8).answer


def test_only_a_move_of_the_game_can_be_disputed():
    log = history(LOCK)
    log.submit(Rewind(by="gm", reason="undo", to=2))
    for n, message in [(8, "is a rewind"), (0, "Choose from 1 to 8"), (9, "Choose from 1 to 8")]:
        with pytest.raises(BadInput, match=message):
            dispute(log, n)
    with pytest.raises(BadInput, match="Choose from 1 to 7"):
        dispute_file(fight_file(LOCK), 8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", NAMES)
def test_any_recorded_move_is_judged_again_as_it_was_recorded(name, seed):
    log = random_history(name, seed, 40, corrections=0.15, turns=["ordered", "free"][seed % 2])
    for step in log.walk():
        if played(step.record):
            found = dispute(log, step.record.n)
            assert "Today's rules" not in found.answer
            assert found.stands == (set(effects(found).values()) <= {"numbers"})


@pytest.mark.parametrize("rolls", ["Anna.contest: 19", "Anna.attack: 8"])
def test_no_reading_allows_an_impossible_or_missing_roll(rolls):
    found = dispute_file(fight_file(ARM_PIN, ("Anna.contest: 8", rolls)), 2)
    assert (found.refusal.rule, found.answer) == ("dice", "It is refused under every reading.")


@pytest.mark.parametrize("attack", ["10", "success"])
def test_an_earlier_move_that_was_refused_unexpectedly_is_pointed_out(attack):
    edits = ("Anna.attack: 10", f"Anna.attack: {attack}"), ("Bors, do: pass", "Bors, do: aim")
    assert dispute_file(fight_file(LOCK, *edits), 5).skipped == [3, 4]


def test_a_record_that_todays_rules_would_not_write_does_not_stand():
    log = history(LOCK)
    before, step = log.step(1)
    clumsy = replace(before, fight=before.fight.with_fighter("Anna", skills={}))
    found = dispute_step(log.rules, clumsy, step)
    assert (found.stands, found.answer.startswith("Today's rules")) == (False, True)


def test_a_flip_that_only_leaves_something_out_says_what():
    throw = ("do: crush, rolls: {Jade.damage: [7, 2, 3]}", "do: throw, how: down")
    found = dispute_file(fight_file(CLINCH, throw), 2)
    assert [each.text for each in found.readings if each.effect == "flips"] == [
        "It flips the result: Jade's grip on Ox's torso does not end and Ox is still inactive."
    ]


def test_a_flip_that_only_changes_who_moves_says_so_in_words():
    [flip] = [each for each in dispute(history(CLINCH), 3).readings if each.effect == "flips"]
    assert flip.text == "It flips the result: Jade moves next and owes `option`."


def test_a_changed_posture_or_condition_is_told_in_words():
    blow = (
        "  - {by: gm, do: injure, target: Bors, damage: 7, reason: x, rolls: {Bors.knockdown: 9}}"
    )
    [close] = dispute(history(LOCK + blow, ("Anna.contest: 9", "Anna.contest: 16")), 8).closeness
    assert close.text.endswith("At 11 (2 higher), Bors is lying and Bors is stunned.")


def test_the_move_most_open_to_dispute_is_one_that_a_reading_flips():
    assert most_open_to_dispute(history(LOCK)).n == 6


def test_a_roll_that_kills_is_a_flip_although_death_is_only_derived():
    fighters = {"Jade": {}, "Ox": {"lethal": 7}}
    blow = {"by": "Jade", "do": "attack", "rolls": {"Jade.attack": 3, "Jade.damage": 0}}
    log = play(fight_from({"rules": "exalted", "fighters": fighters, "moves": [blow]})).draft
    (damage,) = [each for each in dispute(log, 1).closeness if each.roll == "Jade.damage"]
    assert (damage.flips_at, "Ox is dead" in damage.text) == (1, True)
