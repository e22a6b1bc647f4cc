import msgspec
import pytest

from grapple_fsm import Referee
from grapple_fsm.errors import BadInput
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.snapshots import INTERVAL
from grapple_fsm.review.explain import explain
from grapple_fsm.review.unstruck import unstruck_moves
from grapple_fsm.review.values import Change
from tests.support.histories import ARM_LOCK, corrected_history, every_kind, played, submit

LOST = {"Bors.contest": 12, "Anna.contest": 9}
LOCKED = """
rules: gurps
fighters: {Anna: {}, Bors: {}}
order: [Bors, Anna]
grapples: [{holder: Anna, held: Bors, at: right_arm, state: locked, lost_attempts: 2}]
"""


@pytest.fixture
def lock():
    return played(ARM_LOCK)


def reason(history, n, label):
    return next(each for each in explain(history, n).reasons if label in each.label)


def origins(history, n, label):
    return [origin.n for origin in reason(history, n, label).origins]


def test_a_modifier_names_the_move_that_caused_it(lock):
    lost = reason(lock, 9, "lost attempt")
    assert str(lost) == "−1 lost attempt: move 6, Bors tries to break free of Anna's arm lock"
    assert (lost.of, lost.rule) == ("Bors.contest", "break_free")


def test_a_count_names_every_move_that_built_it_and_a_state_only_the_last(lock):
    assert origins(lock, 11, "lost attempt") == [6, 9]
    assert origins(lock, 11, "arm lock") == [5]
    assert origins(lock, 11, "ST") == []


def test_a_count_forgets_the_moves_before_it_was_last_zero():
    fight = played("{rules: gurps, turns: free, fighters: {Anna: {}, Bors: {}}}")
    for shock in (3, 0, 1, 2):
        submit(fight, "gm", "adjust", target="Anna", set={"shock": shock})
    submit(fight, "Anna", "attack", target="Bors", with_="punch", rolls={"Anna.attack": 15})
    assert origins(fight, 5, "shock") == [3, 4]


def test_a_value_can_come_from_the_opening():
    fight = played(LOCKED)
    submit(fight, "Bors", "break_free", rolls=LOST)
    submit(fight, "Anna", "pass")
    submit(fight, "Bors", "break_free", rolls=LOST)
    assert reason(fight, 1, "lost attempt").source == "from the opening"
    assert origins(fight, 3, "lost attempt") == [0, 1]


def test_a_value_can_come_from_this_very_move():
    choked = LOCKED.replace("right_arm, state: locked, lost_attempts: 2", "neck, state: choked")
    fight = played(choked.replace("Bors: {}", "Bors: {fp_lost: 6}") + "turns: free")
    submit(fight, "Anna", "pass")
    # His turn starts with this move, and costs him the FP that halves his ST.
    submit(fight, "Bors", "break_free", rolls=LOST)
    assert reason(fight, 2, "low FP").source == "from the opening; this very move"


def test_a_bonus_that_the_move_spends_comes_from_the_move_that_earned_it():
    fight = played(
        "{rules: exalted, fighters: {Ox: {}, Jade: {}}, grapples: [{holder: Ox, held: Jade}]}"
    )
    submit(fight, "Jade", "struggle", rolls={"Ox.control": 2, "Jade.control": 0})
    submit(fight, "Ox", "crush", rolls={"Ox.damage": 0})
    assert origins(fight, 2, "net successes") == [1]


def test_losing_one_condition_is_no_cause_of_another():
    fight = played(
        "{rules: gurps, fighters: {Anna: {}, Bors: {conditions: ['crippled:left_arm']}}}"
    )
    submit(
        fight, "gm", "adjust", target="Bors", set={"conditions": ["crippled:left_arm", "stunned"]}
    )
    submit(fight, "gm", "adjust", target="Bors", set={"conditions": ["stunned"]})
    submit(fight, "Anna", "grapple", target="Bors", rolls={"Anna.attack": 9})
    submit(fight, "Bors", "defend", with_="dodge", rolls={"Bors.defense": 12})
    assert origins(fight, 4, "stunned")[-1] == 1


def test_only_the_latest_of_very_many_causes_are_named():
    fight = played(LOCKED)
    for _ in range(13):
        submit(fight, "Bors", "break_free", rolls=LOST)
        submit(fight, "Anna", "pass")
    assert origins(fight, 25, "lost attempt") == list(range(5, 25, 2))
    assert reason(fight, 25, "lost attempt").source.startswith("earlier moves; move 5,")


def test_a_struck_move_causes_nothing_but_is_still_explained(lock):
    submit(lock, "gm", "overrule", move=9, verdict="tie")
    submit(lock, "Anna", "pass")
    submit(lock, "Bors", "break_free", rolls=LOST)
    assert origins(lock, 14, "lost attempt") == [6]
    assert origins(lock, 11, "lost attempt") == [6, 9]
    assert [explain(lock, n).struck_by for n in (8, 11, 12)] == [None, 12, None]


def test_an_overruling_is_explained_from_the_state_it_went_back_to(lock):
    submit(lock, "gm", "overrule", move=9, verdict="success")
    explained = explain(lock, 12)
    assert explained.before == explain(lock, 8).after
    assert explained.changes[0] == Change("Anna>Bors@right_arm", "locked", "free")
    assert origins(lock, 12, "lost attempt") == [6]


def test_a_rewind_shows_what_it_took_back(lock):
    submit(lock, "gm", "rewind", to=6)
    assert Change("Bors.hp", 11, 13) in explain(lock, 12).changes


def test_a_near_cause_reads_only_the_end_of_a_long_log(store, monkeypatch):
    fight = played("{rules: gurps, fighters: {Anna: {}, Bors: {}}}")
    for _ in range(3 * INTERVAL):
        submit(fight, fight.latest.fight.turn, "pass")
    submit(fight, "gm", "adjust", target="Anna", set={"posture": "kneeling"})
    submit(fight, "Anna", "grapple", target="Bors", rolls={"Anna.attack": 9})
    fight.save(store)
    stored, starts, read = LiveHistory(store, "lock"), [], store.read
    monkeypatch.setattr(store, "read", lambda *given: starts.append(given[2]) or read(*given))
    assert origins(stored, fight.latest.n, "kneeling") == [3 * INTERVAL + 1]
    assert min(starts) == 3 * INTERVAL


@every_kind
def test_every_record_is_explained_by_moves_that_stood_before_it(game, kind):
    history = corrected_history(game, kind, 40)
    for n in range(41):
        explained = explain(history, n)
        stood = {0, *(each.n for each in unstruck_moves(history, history.moment_at(n)))}
        assert {origin.n for each in explained.reasons for origin in each.origins} <= stood
        assert bool(explained.changes) == (explained.before != explained.after)
        assert msgspec.json.decode(msgspec.json.encode(explained))["n"] == n


def test_a_move_out_of_range_gives_the_range(lock):
    with pytest.raises(BadInput, match="0 to 11"):
        explain(lock, 12)


def test_a_score_names_the_last_move_that_adjusted_it():
    history = played(LOCKED)
    submit(history, "gm", "adjust", target="Bors", set={"st": 11})
    submit(history, "gm", "adjust", target="Bors", set={"st": 14})
    submit(history, "Bors", "break_free", rolls=LOST)
    scores = {each.text: each.origins for each in explain(history, 3).reasons if each.label == "ST"}
    assert ([origin.n for origin in scores["ST 14"]], scores["ST 10"]) == ([2], [])


def test_a_skill_names_the_move_that_adjusted_it_in_a_parry_too():
    history = played("{rules: gurps, fighters: {Anna: {}, Bors: {}}}")
    submit(history, "gm", "adjust", target="Bors", set={"skills": {"judo": 16}})
    submit(history, "Anna", "grapple", rolls={"Anna.attack": 9})
    submit(history, "Bors", "defend", with_="parry", rolls={"Bors.defense": 9})
    [parry] = explain(history, 3).reasons
    assert (parry.text, [origin.n for origin in parry.origins]) == ("Judo parry 11", [1])


def test_each_trait_of_a_pool_names_the_move_that_adjusted_it():
    history = played(
        "{rules: exalted, fighters: {Jade: {}, Ox: {}}, grapples: [{holder: Jade, held: Ox}]}"
    )
    submit(history, "gm", "adjust", target="Ox", set={"martial_arts": 3})
    submit(history, "Ox", "struggle", rolls={"Ox.control": 1, "Jade.control": 1})
    caused = [each for each in explain(history, 2).reasons if each.origins]
    assert [(each.text, each.origins[0].n) for each in caused] == [("+3 Martial Arts", 1)]


@pytest.mark.parametrize("defence", ["dodge", "parry"])
def test_a_stated_dv_is_traced_to_the_move_that_stated_it(defence):
    with Referee("memory:") as referee:
        fight = referee.new({"rules": "exalted", "seed": "x", "fighters": {"A": {}, "B": {}}})
        fight.move("gm", "adjust", target="B", set={f"{defence}_dv": 7}, reason="a blessing")
        fight.move("A", "clinch")
        fight.move("B", "defend", with_=defence)
        (stated,) = [each for each in fight.explain(3).reasons if each.label == "stated"]
    assert [origin.n for origin in stated.origins] == [1]
