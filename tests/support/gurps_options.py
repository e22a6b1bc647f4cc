"""The options that `legal` does not offer, and fighters who can use them all."""

import random

import msgspec
from msgspec.structs import replace

from grapple_fsm.games.gurps.mechanics.strikes import STRIKES
from tests.support.gurps import KNIFE, SWORD

ALL_OUT = [{"all_out": "determined"}, {"all_out": "strong"}]
OF_AN_ATTACK = [
    *ALL_OUT,
    {"all_out": "double"},
    {"rapid_strike": True},
    {"deceptive": 1},
    {"wild_swing": True},
    {"from_": "side"},
    {"telegraphic": True},
    {"committed": "determined"},
    {"committed": "strong"},
    {"extra_attack": True},
]
OWN = {
    "attack": [
        *({"with_": strike} for strike in STRIKES),
        {"with_": "bite", "hold": True},
        {"at": "vitals"},
        {"at": "groin"},
    ],
    "grapple": [{"with_": "mouth"}, {"hands": 1}],
    "judo_throw": [{"keep_grip": True}, {"damaging": True}, {"sacrifice": True}, {"to": (1, 0)}],
    "shove": [{"hands": 1}, {"to": (0, 1)}],
    "slam": [{"velocity": 4}],
    "feint": [{"with_": "punch"}],
    "defend": [{"skill": "boxing"}],
    **dict.fromkeys(["takedown", "pin", "choke", "twist", "disarm", "cuff", "break_free"], ALL_OUT),
}

SKILLS = {"judo": 16, "wrestling": 16, "karate": 15, "boxing": 14, "sumo": 13, "escape": 17}
ATHLETE = {"dx": 13, "hp": 40, "skills": SKILLS, "traits": ["extra_attack"]}
KNIGHT = {
    "st": 13,
    "hp": 35,
    "load": 40,
    "skills": {"brawling": 15, "wrestling": 14, "ground_fighting": 13},
    "items": {"sword": SWORD, "shield": {"hand": "left_hand", "block": 10, "db": 2}},
}
THUG = {"hp": 30, "skills": {"boxing": 15, "judo": 14}, "items": {"knife": KNIFE | {"parry": 8}}}
WOLF = {
    "hp": 30,
    "arms": 0,
    "attacks": {"fangs": {"skill": 15, "damage": "1d-1 cut", "part": "mouth"}},
}
SNAKE = {"st": 14, "hp": 25, "arms": 0, "traits": ["constriction"], "skills": {"wrestling": 15}}


def with_options(offered):
    """Every second offer takes an option. The state decides which, so that a fight repeats."""

    def candidates(rules, fight, fighter):
        rng = random.Random(msgspec.json.encode(fight))
        for move in offered(rules, fight, fighter):
            yield move
            for options in (OWN.get(move.do), hasattr(move, "telegraphic") and OF_AN_ATTACK):
                if options:
                    move = replace(move, **rng.choice(options))
                    yield move

    return candidates
