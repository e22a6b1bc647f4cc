"""For each game, a fight that turns on one number, and a move that a table might make up."""

from typing import NamedTuple

import pytest


class Table(NamedTuple):
    """In move 1 the number decides who wins: Bors at `house`, and Anna as the book has it."""

    opening: dict
    move: dict
    id: str
    book: int
    house: int
    # The values nearest to the book's, and to the house's, at which the result is the other one.
    flips_from_book: int
    flips_from_house: int
    # Anna's custom move on Bors, the dice that win it, and the purpose of a contest's rolls.
    custom: dict
    winning: dict
    contest: str

    def fight(self, *moves, **house_rules):
        return self.opening | {"house_rules": house_rules, "moves": list(moves)}

    def played_by_the_house(self):
        return self.fight(self.move, **{self.id: self.house})

    def ready_for_anna(self, *moves, **house_rules):
        """Anna is to move, and may use her grip."""
        if self.opening["rules"] == "gurps":
            return self.fight(*moves, **house_rules) | {"turn": "Anna"}
        grips = [{"holder": "Anna", "held": "Bors", "owed": "option"}]
        return self.fight(*moves, **house_rules) | {"grapples": grips}


TABLES = {
    "gurps": Table(
        {
            "rules": "gurps",
            "turn": "Bors",
            "fighters": {"Anna": {"st": 12, "skills": {"judo": 14}}, "Bors": {"st": 14}},
            "grapples": [{"holder": "Anna", "held": "Bors"}],
        },
        {"by": "Bors", "do": "break_free", "rolls": {"Bors.contest": 9, "Anna.contest": 11}},
        id="break_free.two_hands",
        book=5,
        house=2,
        flips_from_book=3,
        flips_from_house=4,
        custom={
            "needs": "grip",
            "roll": ["judo-2", "wrestling-3"],
            "against": ["st", "ht"],
            "on_success": {"posture": "lying"},
            "on_failure": {"trigger": "release"},
        },
        winning={"Anna.contest": 7, "Bors.contest": 12},
        contest="contest",
    ),
    "exalted": Table(
        {
            "rules": "exalted",
            "fighters": {"Anna": {"martial_arts": 3}, "Bors": {"strength": 4}},
            "grapples": [{"holder": "Anna", "held": "Bors", "holds": 1}],
        },
        {"by": "Bors", "do": "struggle", "rolls": {"Bors.control": 2, "Anna.control": 2}},
        id="hold.penalty",
        book=-1,
        house=1,
        flips_from_book=0,
        flips_from_house=0,
        custom={
            "needs": "grip",
            "roll": ["dexterity+martial_arts-1"],
            "against": ["strength", "stamina+resistance"],
            "on_success": {"posture": "prone"},
            "on_failure": {"trigger": "break"},
        },
        winning={"Anna.control": 3, "Bors.control": 1},
        contest="control",
    ),
}
both_games = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


def anna_holds(state):
    return any(each["holder"] == "Anna" for each in state["grapples"])
