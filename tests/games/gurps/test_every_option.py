"""The conformance suite again, over fights that use each option that `legal` does not offer."""

import json

import pytest

from grapple_fsm.engine.events import GrappleChanged, Rolled
from grapple_fsm.engine.testing import Conformance
from grapple_fsm.files.writing import sparse
from grapple_fsm.games.gurps import RULES, Gurps
from tests.support.gurps import NOT_NUMBERS, grip
from tests.support.gurps_options import (
    ALL_OUT,
    ATHLETE,
    KNIGHT,
    OF_AN_ATTACK,
    OWN,
    SNAKE,
    THUG,
    WOLF,
    with_options,
)

TWO = {"A": ATHLETE, "B": ATHLETE | {"st": 11}}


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
