"""Random play with every option, waiver and intervention of the game master's."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Derived
from grapple_fsm.engine.events import Declared
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps import RULES, Gurps
from grapple_fsm.games.gurps.mechanics.actions import OnGrip
from grapple_fsm.games.gurps.mechanics.attack import Attack
from tests.support.bout import Bout
from tests.support.gurps_options import ATHLETE, KNIGHT, SNAKE, THUG, WOLF, with_options

PLACES = ["torso", "neck", "skull", "right_arm", "left_arm", "left_hand", "right_leg"]
SWORD = {"hand": "right_hand", "skill": 13, "damage": "sw+1 cut"}
STAB = {"skill": 12, "damage": "thr imp"}
BODIES = [
    {"st": 14, "dx": 14, "skills": {"judo": 18, "wrestling": 16}},
    {"st": 25, "sm": 1, "arms": 4, "skills": {"wrestling": 16}, "items": {"rock": {}}},
    {"items": {"sword": SWORD, "shield": {"hand": "left_hand", "block": 10}, "rock": {}}},
    {"dx": 15, "fp": 3, "fp_lost": 3, "hp": 3, "hp_lost": 4, "skills": {"judo": 17}},
    {"arms": 0, "traits": ["tireless"], "hex": [1, 0]},
    {"arms": 1, "items": {"bow": {**SWORD, "reach": "ranged"}}},
    *(ATHLETE, KNIGHT, SNAKE, THUG, WOLF),
    {"hp": 4, "items": {"sword": SWORD}, "attacks": {"stab": {**STAB, "item": "sword"}}},
]
ADJUSTMENTS = [
    {"conditions": [], "hp_lost": 0, "fp_lost": 0, "posture": "standing"},
    {"conditions": [], "hp_lost": 0, "fp_lost": 0},
    {"conditions": ["unconscious"]},
    {"conditions": ["stunned", "crippled:left_arm"]},
    {"items": {"staff": {"hand": "both"}}},
    {"items": {}},
    {"arms": 1},
    {"all_out": True},
    {"posture": "kneeling"},
    {"posture": "crawling", "attacks": {}},
    {"conditions": ["crippled:right_leg"], "traits": []},
    {"skills": {}, "sm": 2},
]


def gm_move(bout, rng):
    name = rng.choice([*bout.fight.order, "Zed"])
    do, fields = rng.choice(
        [
            ("injure", {"damage": rng.randint(0, 12), "at": rng.choice(PLACES)}),
            *[("adjust", {"set": rng.choice(ADJUSTMENTS)})] * 3,
            *[("enter", {"fighter": rng.choice(BODIES), "target": rng.choice("ABCD")})] * 2,
            ("release", {}),
            ("untie", {}),
            ("leave", {}),
        ]
    )
    return bout.move("gm", do, **{"target": name, **fields})


def fighter_move(fight, rng):
    name = fight.turn if rng.random() < 0.85 else rng.choice(fight.order)
    offered = list(with_options(Gurps.candidates)(RULES, fight, name))
    if fight.owed:
        offered = [move for move in offered if move.do == "defend"]
    elif rng.random() < 0.5 and fight.grapples:
        offered = [move for move in offered if isinstance(move, OnGrip) and move.do != "release"]
    move = rng.choice(offered)
    if isinstance(move, Attack) and rng.random() < 0.2:
        all_out = rng.choice([None, "double", "strong", "determined"])
        move = replace(move, all_out=all_out, rapid_strike=rng.random() < 0.3)
    if hasattr(move, "target") and rng.random() < 0.2:
        move = replace(move, target=None)
    return replace(move, allow="why not") if rng.random() < 0.2 else move


def assert_sound(fight):
    able = [name for name, fighter in fight.fighters.items() if not fighter.out]
    assert fight.turn in able if able else fight.turn is None
    written = msgspec.json.encode(RULES.setup_of(fight))
    assert Bout(**msgspec.json.decode(written)).fight == fight


def play(seed, length):
    rng = random.Random(seed)
    bout = Bout(
        "gurps",
        fighters={name: rng.choice(BODIES) for name in "ABC"},
        turns=rng.choice(["ordered", "free"]),
        positions=rng.random() < 0.8,
        house_rules={key: rng.choice(rule.values) for key, rule in RULES.house_rules.items()},
    )
    for n in range(length):
        fight = bout.fight
        by_gm = fight.turn is None or rng.random() < 0.12
        move = gm_move(bout, rng) if by_gm else fighter_move(fight, rng)
        if fight.turns == "free" and rng.random() < 0.05:
            move = replace(move, time=fight.time + rng.choice([0, 1, 3, 300]))
        try:
            judging.check(RULES, fight, move)
        except Refused:
            continue
        events, bout.fight = judging.judge(RULES, fight, move, Derived(str(seed), (), n, "seeded"))
        assert sum(isinstance(event, Declared) for event in events) == 1
        assert_sound(bout.fight)


@pytest.mark.parametrize("seed", range(20))
def test_a_checked_move_always_resolves_to_a_fight_that_can_go_on_and_be_reopened(seed):
    play(seed, 250)
