"""The conformance suite again, over fights that use each option that `legal` does not offer."""

import json
import random

import msgspec
import pytest
from msgspec.structs import replace

from grapple_fsm.engine.events import GrappleChanged, Rolled
from grapple_fsm.engine.testing import Conformance
from grapple_fsm.files.writing import sparse
from grapple_fsm.games.gurps import RULES, Gurps
from grapple_fsm.games.gurps.mechanics.strikes import STRIKES
from tests.support.gurps import KNIFE, NOT_NUMBERS, SWORD, grip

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
TWO = {"A": ATHLETE, "B": ATHLETE | {"st": 11}}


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


@pytest.fixture(autouse=True)
def options_on_offer(monkeypatch):
    monkeypatch.setattr(Gurps, "candidates", with_options(Gurps.candidates))


def features(move):
    return named(move.do, sparse(move))


def named(do, fields):
    return {(do, key.rstrip("_"), json.dumps(value)) for key, value in fields.items()}


class TestEveryOption(Conformance):
    rules = "gurps"
    not_numbers = NOT_NUMBERS
    seeds, moves = 3, 60
    openings = [
        {"fighters": TWO},
        {"fighters": TWO, "grapples": [grip("left_leg")]},
        {"fighters": TWO, "grapples": [grip("left_arm", "locked")]},
        {"fighters": TWO, "grapples": [grip("neck", "pinned")]},
        {"fighters": TWO, "grapples": [grip(state="bound", bond="cuffs")]},
        {"fighters": {"A": ATHLETE, "B": KNIGHT, "C": THUG}},
        {"fighters": {"A": ATHLETE, "B": THUG}, "grapples": [grip("right_hand", item="knife")]},
        {"fighters": {"A": WOLF, "B": THUG, "C": SNAKE}},
    ]

    def test_the_fights_reach_every_move_option_and_transition(self):
        played = list(self._played())
        used = set().union(*(features(each.move) for each in played))
        kinds = {do for do, kind in RULES.moves.items() if kind.by_fighter}
        assert kinds - {do for do, *_ in used} == set()
        own = set().union(
            *(named(do, each) for do in OWN for each in OWN[do] if each not in ALL_OUT)
        )
        assert own - used - {("attack", "with", '"punch"')} == set()
        shared = set().union(*(named("any", each) for each in OF_AN_ATTACK))
        assert shared - {("any", *rest) for _, *rest in used} == set()
        events = [event for each in played for event in each.events]
        triggers = {each.trigger for each in events if isinstance(each, GrappleChanged)}
        assert triggers == set(RULES.machine.triggers)

    def _sample(self, count):
        """A move with a roll for each option as well."""
        first = {}
        for each in self._played():
            if any(isinstance(event, Rolled) for event in each.events):
                for do, key, value in features(each.move):
                    if key in ("with", "all_out", "committed") or value == "true":
                        first.setdefault((do, key, value), each)
        return list({each.place: each for each in [*super()._sample(1), *first.values()]}.values())
