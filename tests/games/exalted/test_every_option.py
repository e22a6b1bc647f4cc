"""The conformance suite again, over fights with the magic that `legal` does not offer."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from grapple_fsm.engine.events import Reckoned, Rolled
from grapple_fsm.engine.testing import Conformance
from grapple_fsm.games.exalted import Exalted
from grapple_fsm.games.exalted.model.fighter import Cost
from tests.support import exalted

CHARMS = [
    {"dice": 1, "cost": Cost(motes=2)},
    {"successes": 1, "applies": "control", "cost": Cost(willpower=1)},
    {"dice": 1, "applies": "dv", "dv": "parry"},
    {"successes": 1, "applies": "dv", "cost": Cost(motes=1)},
]
# Small pools, so that every way for the dice to fall can be judged.
SMALL = {"strength": 1, "dexterity": 1, "martial_arts": 1, "health": [0] * 20}
ADEPT = SMALL | {"motes": 9, "willpower": 2, "dodge_dv": 0}
BEAST = SMALL | {
    "parry_dv": 1,
    "clinch_weapon": {"speed": 4, "accuracy": 1, "damage": 1, "type": "lethal"},
    "modifiers": [{"roll": "control", "value": -1, "move": ["struggle", "trip"]}],
}
CUSTOM_MOVES = {
    "trip": {
        "roll": ["dexterity+martial_arts"],
        "against": ["stamina-1", "strength"],
        "on_success": {"posture": "prone"},
        "on_failure": {"self": {"damage": "3 bashing"}},
    },
    "pounce": {"roll": ["wits"], "difficulty": 1, "on_success": {"trigger": "clinch"}},
    "fold": {"needs": "grappled", "roll": ["wits"], "on_success": {"trigger": "second_hold"}},
}


OFFERED = Exalted.candidates


def with_magic(rules, fight, fighter):
    """The state decides which stunt, so that a fight repeats."""
    rng = random.Random(msgspec.json.encode(fight))
    for move in OFFERED(rules, fight, fighter):
        yield move
        if move.do == "charm":
            yield from (replace(move, **charm) for charm in CHARMS)
        elif hasattr(move, "stunt"):
            yield replace(move, stunt=rng.randint(1, 2))


@pytest.fixture(autouse=True)
def magic_on_offer(monkeypatch):
    monkeypatch.setattr(Exalted, "candidates", with_magic)


class TestEveryOption(Conformance):
    rules = "exalted"
    not_numbers = exalted.NOT_NUMBERS
    seeds, moves = 2, 60
    openings = [
        {
            "fighters": {"A": ADEPT, "B": BEAST, "C": ADEPT},
            "house_rules": {"custom_moves": CUSTOM_MOVES, "hold.penalty": -2, "dice.target": 6},
            "positions": False,
        }
    ] * 3

    def test_the_fights_reach_all_of_it(self):
        played = list(self._played())
        assert {each.move.kind for each in played} >= CUSTOM_MOVES.keys()
        events = [event for each in played for event in each.events]
        assert {each.purpose for each in events if isinstance(each, Rolled)} >= {"charm", "stunt"}
        assert "charm_paid" in {each.type for each in events}
        scores = (each for each in events if isinstance(each, Rolled | Reckoned))
        labels = {term.label for each in scores for term in each.terms}
        assert labels >= {"clinch weapon", "stated", "stunt", "standing modifier"}

    def test_odds_equal_those_of_judging_every_result_of_the_dice(self, monkeypatch):
        # An attack's odds are against the best plain defence, since no stunt can be foreseen.
        self._fights()
        monkeypatch.setattr(Exalted, "candidates", OFFERED)
        super().test_odds_equal_those_of_judging_every_result_of_the_dice()

    def _sample(self, count):
        """A move for each set of rolls as well, such as a defence with a charm and a stunt."""
        first = {}
        for each in self._played():
            purposes = {event.purpose for event in each.events if isinstance(event, Rolled)}
            first.setdefault((each.move.kind, frozenset(purposes - {"damage"})), each)
        return list(first.values())
