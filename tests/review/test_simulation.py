import subprocess
import sys

import pytest

from grapple_fsm import BadInput, Referee
from grapple_fsm.engine.dice.named import Dice, RollName
from grapple_fsm.review.simulation import rounds, runs

OGRE = {
    "rules": "gurps",
    "order": ["Ogre", "Knight"],
    "fighters": {
        "Ogre": {"st": 17, "dx": 11, "sm": 1, "skills": {"wrestling": 12}},
        "Knight": {"st": 13, "dx": 12, "ht": 12, "skills": {"judo": 14}},
    },
}
HELD = OGRE | {"grapples": [{"holder": "Ogre", "held": "Knight"}]}
JADE = {
    "rules": "exalted",
    "fighters": {
        "Jade": {"strength": 3, "dexterity": 4, "martial_arts": 3},
        "Ox": {"strength": 5, "dexterity": 3, "stamina": 4, "martial_arts": 2, "dodge": 2},
    },
}
PINNED = "Ogre>Knight=pinned"
PLANS = {"Ogre": "pin,takedown,grapple", "Knight": ["break_free", "attack"]}


@pytest.fixture
def new():
    with Referee("memory:") as referee:
        yield referee.new


@pytest.mark.parametrize(
    ("fight", "by", "step", "move", "until"),
    [
        (OGRE, "Ogre", "grapple", {"do": "grapple"}, "Ogre>Knight=grappled"),
        (
            OGRE,
            "Ogre",
            "grapple --at neck",
            {"do": "grapple", "at": "neck"},
            "Ogre>Knight@neck=grappled",
        ),
        (HELD, "Ogre", "takedown", {"do": "takedown"}, "Knight.posture=lying"),
        (
            HELD | {"order": ["Knight", "Ogre"]},
            "Knight",
            "break free",
            {"do": "break_free"},
            "Ogre>Knight=free",
        ),
        (HELD, "Ogre", "cuff", {"do": "cuff"}, "Ogre>Knight.wrists>=1"),
        (
            OGRE | {"order": ["Knight", "Ogre"]},
            "Knight",
            "sweep",
            {"do": "sweep"},
            "Ogre.posture=lying",
        ),
        (JADE, "Jade", "clinch", {"do": "clinch", "target": "Ox"}, "Jade>Ox=grappled"),
    ],
)
def test_a_question_of_one_move_agrees_with_its_odds(new, fight, by, step, move, until):
    encounter = new(fight)
    plans = dict.fromkeys(fight["fighters"], "pass") | {by: step}
    low, high = encounter.simulate(until, within=1, runs=1500, plans=plans, cores=1).interval
    assert 0 < low < encounter.odds({"by": by, **move}).overall < high < low + 0.06


def test_the_chance_grows_second_by_second_to_that_of_the_whole(new):
    fight = new(OGRE)
    five, four = (fight.simulate(PINNED, within=n, runs=150, plans=PLANS, cores=1) for n in (5, 4))
    # A pin takes a grapple, a takedown and the pin itself.
    assert five.growth[:2] == [0, 0]
    assert 0 < five.growth[2] < five.growth[3] == four.probability < five.growth[4]
    assert five.growth[4] == five.probability


def test_free_turns_give_the_same_chance_as_ordered_ones(new):
    ordered, free = (
        new(OGRE | {"turns": turns}).simulate(PINNED, within=4, runs=80, plans=PLANS, cores=1)
        for turns in ("ordered", "free")
    )
    assert free.growth == ordered.growth
    assert free.probability > 0


def test_the_seed_alone_decides_the_answer_on_any_number_of_cores(new, monkeypatch):
    monkeypatch.setattr(rounds, "SECONDS_ALONE", 0)
    fight = new(JADE)
    one, two, other = (
        fight.simulate("winner=Ox", within=30, runs=70, seed=seed, cores=cores)
        for seed, cores in (("a", 1), ("a", 2), ("b", 1))
    )
    assert one == two
    assert one.growth != other.growth


def test_a_script_with_no_main_guard_runs_once_even_where_processes_are_spawned(new, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"""
import multiprocessing
multiprocessing.set_start_method("spawn")
print("started")
from grapple_fsm import Referee
from grapple_fsm.review.simulation import rounds
rounds.SECONDS_ALONE = 0
print(Referee("memory:").new({OGRE}).simulate({PINNED!r}, within=4, runs=70, plans={PLANS}))
"""
    )
    ran = subprocess.run([sys.executable, "-Xutf8", script], capture_output=True, encoding="utf-8")
    alone = new(OGRE).simulate(PINNED, within=4, runs=70, plans=PLANS, cores=1)
    assert (ran.stdout, ran.stderr) == (f"started\n{alone}\n", "")


def test_a_house_rule_that_never_comes_up_changes_no_run(new):
    asked = {"within": 4, "runs": 60, "plans": PLANS, "cores": 1}
    found = new(OGRE).simulate(PINNED, house_rules={"lock_bonus": "replaces"}, **asked)
    assert (found.other.differing, found.other.growth) == (0, found.growth)
    assert found.probability > 0


def test_the_other_reading_is_what_a_table_that_played_by_it_would_find(new):
    asked, rule = (
        {"within": 5, "runs": 150, "plans": PLANS, "cores": 1},
        {"takedown_loser": "falls"},
    )
    both = new(OGRE).simulate(PINNED, house_rules=rule, **asked)
    assert both.growth == new(OGRE).simulate(PINNED, **asked).growth
    assert both.other.growth == new(OGRE | {"house_rules": rule}).simulate(PINNED, **asked).growth
    assert both.other.difference == pytest.approx(both.other.probability - both.probability)
    assert both.other.differing > 0


def test_a_roll_keeps_its_faces_whatever_else_was_rolled_and_however_large_its_pool():
    first, second = runs.RunDice("x", 7), runs.RunDice("x", 7)
    attack, d10 = RollName("Jade", "attack"), tuple(range(10))
    second.throw(RollName("Ox", "attack"), Dice(4, d10))
    assert first.throw(attack, Dice(6, d10)).faces == second.throw(attack, Dice(9, d10)).faces[:6]


def test_it_starts_from_any_move_and_stores_nothing(new):
    fight = new(OGRE)
    fight.move("Ogre", "grapple", rolls={"Ogre.attack": 9})
    fight.move("Knight", "defend", with_="none")
    asked = {"within": 1, "runs": 60, "plans": PLANS, "cores": 1}
    opening, owed, held = (fight.simulate("Ogre>Knight=grappled", at=n, **asked) for n in (0, 1, 2))
    assert 0 < opening.probability < owed.probability < held.probability == 1
    assert (owed.n, fight.n) == (1, 2)


def test_the_encounters_own_dice_have_no_part_in_it(new):
    seeded, fair = (
        new(OGRE | dice).simulate(PINNED, within=4, runs=40, seed="x", plans=PLANS, cores=1)
        for dice in ({"seed": "x"}, {"dice": "fair"})
    )
    assert seeded == fair


def test_it_says_when_the_limit_on_moves_cut_runs_short(new):
    found = new(OGRE).simulate(PINNED, runs=2, plans={"Ogre": "pin", "Knight": "pass"}, cores=1)
    assert (found.unfinished, found.moves, found.unused) == (2, 2000, {"Ogre": ["pin"]})
    assert "2 runs stopped at the limit of 1,000 moves" in str(found)


def test_a_plan_attacks_no_friend_unless_it_names_one(new):
    fighters = {"Ogre": {"side": "x"}, "Imp": {"side": "X"}, "Knight": {"hex": [30, 0]}}
    fight = new({"rules": "gurps", "fighters": fighters})
    unnamed, named = (
        fight.simulate("Ogre>Imp=grappled", within=1, runs=30, plans={"Ogre": plan}, cores=1)
        for plan in ("grapple", "grapple imp")
    )
    assert 0 == unnamed.probability < named.probability


def test_a_plan_may_name_a_custom_move(new):
    trip = {"roll": ["dexterity+10"], "on_success": {"posture": "prone"}}
    fight = new(
        JADE | {"house_rules": {"custom_moves": {"aaa": {"roll": ["wits"]}, "trip_up": trip}}}
    )
    tripped = fight.simulate("Ox.posture=prone", within=1, runs=50, plans={"Jade": "trip up"})
    assert tripped.probability > 0.9


def test_a_plan_may_choose_a_defence(new):
    fight, plans = new(OGRE), {"Ogre": "grapple", "Knight": "defend --with none"}
    found = fight.simulate("Ogre>Knight=grappled", within=1, runs=200, plans=plans, cores=1)
    defences = fight.odds({"by": "Ogre", "do": "grapple"}).defences
    assert found.interval[0] < max(each.overall for each in defences) < found.interval[1]


@pytest.mark.parametrize(
    ("typed", "spelt", "now"),
    [
        (" ogre > KNIGHT == Grappled ", "Ogre>Knight=grappled", True),
        ("Ogre>Knight.hands>=2", "Ogre>Knight.hands>=2", True),
        ("Knight>Ogre.hands>=1", "Knight>Ogre.hands>=1", False),
        ("knight.HP ≤ 13", "Knight.hp<=13", True),
        ("Knight.hp<=−1", "Knight.hp<=-1", False),
        ("Knight.conditions=Unconscious", "Knight.conditions=unconscious", False),
        ("Knight.conditions=none", "Knight.conditions=none", True),
        ("Knight.wounds.right_arm>=1", "Knight.wounds.right_arm>=1", False),
        ("Knight.all_out=no", "Knight.all_out=false", True),
        ("turn=ogre", "turn=Ogre", True),
        ("winner=ogre", "winner=Ogre", False),
        ("second>=1", "second>=1", True),
    ],
)
def test_a_condition_is_read_as_people_type_it(new, typed, spelt, now):
    found = new(HELD).simulate(typed, within=1, runs=1, plans={"Ogre": "pass", "Knight": "pass"})
    assert (found.until, found.probability) == (spelt, now)


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"until": "Ogre>Knight"}, "then =, <= or >="),
        ({"until": "Knight.hp<3"}, "then =, <= or >="),
        ({"until": "Knight.hp!=3"}, "then =, <= or >="),
        ({"until": "Ogre>Zed=pinned"}, "Ogre, Knight"),
        ({"until": "Ogre>Knight=pined"}, "bound, choked, free, grappled, locked, pinned"),
        ({"until": "Ogre>Knight>=pinned"}, "compares numbers"),
        ({"until": "Ogre>Knight.zzz=1"}, "holder, held, at, hands"),
        ({"until": "Knight.zzz=1"}, "Choose from: name, hex"),
        ({"until": "Knight.hp=low"}, "is a number"),
        ({"until": "Knight.hp<=nan"}, "is a number"),
        ({"until": "Knight.skills=3"}, "Choose from: judo"),
        ({"until": "Knight.posture=flying"}, "standing"),
        ({"until": "Knight.conditions=stuned"}, "stunned"),
        ({"until": "winner=Zed"}, "Ogre, Knight"),
        ({"plans": {"Zed": "pin"}}, "Ogre, Knight"),
        ({"plans": {"Ogre": "pin", "ogre": "pass"}}, "two plans"),
        ({"plans": {"Ogre": "pin,zzz"}}, "takedown"),
        ({"plans": {"Ogre": "kick"}}, "`with: kick`"),
        ({"plans": {"Ogre": "handcuff"}}, "Try `cuff`"),
        ({"plans": {"Ogre": "handcuf"}}, "Try `cuff`"),
        ({"plans": {"Ogre": "attack --with zzz"}}, "punch"),
        ({"plans": {"Ogre": "ready --item zzz"}}, "zzz"),
        ({"plans": {"Ogre": "injure"}}, "takedown"),
        ({"plans": {"Ogre": " , "}}, "1 to 50 moves"),
        ({"plans": {"Ogre": "grapple Zed"}}, "Ogre, Knight"),
        ({"plans": {"Ogre": "grapple --roll Ogre.attack=3"}}, "no use for `rolls`"),
        ({"house_rules": {"zzz": 1}}, "lock_bonus"),
        ({"runs": 1_000_001}, "1 to 1,000,000"),
        ({"runs": 0}, "1 to 1,000,000"),
        ({"within": 1.5}, "1 to 1,000"),
        ({"at": 1}, "no move 1"),
    ],
)
def test_what_names_nothing_is_an_error_that_gives_the_choices(new, asked, said):
    with pytest.raises(BadInput) as raised:
        new(OGRE).simulate(**{"until": PINNED, "within": 1, "runs": 1} | asked)
    assert said in str(raised.value)
