"""Exalted second edition: clinches under the Stryck house rules."""

from collections.abc import Iterable
from typing import Any

from grapple_fsm.engine.events import shared_events
from grapple_fsm.engine.moves import ChangeHouseRules, Enter
from grapple_fsm.engine.rule_set import Meter, RuleSet, Sheet
from grapple_fsm.games.exalted import candidates, opening, rulebook
from grapple_fsm.games.exalted.events import EVENTS
from grapple_fsm.games.exalted.fighter import PUNCH, Fighter, FighterSpec
from grapple_fsm.games.exalted.house_rules import HouseRules
from grapple_fsm.games.exalted.machine import MACHINE
from grapple_fsm.games.exalted.setup import Setup
from grapple_fsm.games.exalted.state import Fight, Grapple


class Exalted(RuleSet[Fight, Setup]):
    name = "exalted"
    title = "Exalted 2e"
    revision = 1
    clock = "tick"
    machine = MACHINE
    meters = (Meter("Health", "health_left", "max_health"),)
    roll_purposes = ("attack", "control", "damage", "knockdown", "join_battle")
    synonyms = {
        "armour": "armor",
        "bind": "bound",
        "dex": "dexterity",
        "exalted": "exalt",
        "grapple": "clinch",
        "held": "target",
        "lying": "prone",
        "ma": "martial_arts",
        "name": "target",
        "set": "fighter",
        "sta": "stamina",
        "stand": "rise",
        "str": "strength",
        "weapon": "with",
    }

    fight_type = Fight
    setup_type = Setup
    fighter_spec_type = FighterSpec
    house_rules_type = HouseRules
    move_types = (
        *(Enter[FighterSpec] if move is Enter else move for move in rulebook.MOVES),
        ChangeHouseRules,
    )
    event_types = (*shared_events(Fight, Fighter, Grapple, HouseRules), *EVENTS)

    starting_state = staticmethod(opening.starting_state)
    begin = staticmethod(opening.begin)
    fields_of = staticmethod(opening.fields_of)
    check = staticmethod(rulebook.check)
    resolve = staticmethod(rulebook.resolve)
    candidates = staticmethod(candidates.candidates)

    def fighter_view(self, fight: Fight, name: str) -> dict[str, Any]:
        fighter, clinch = fight.fighters[name], fight.clinch_of(name)
        return {
            "conditions": _conditions(fight, fighter),
            "holding": [],
            "health_left": max(0, fighter.max_health - fighter.bashing - fighter.lethal),
            "max_health": fighter.max_health,
            "tick": clinch.tick if clinch else fighter.tick,
        }

    def item_names(self, fight: Fight) -> Iterable[str]:
        carried = (name for fighter in fight.fighters.values() for name in fighter.weapons)
        return dict.fromkeys([PUNCH, *carried])

    def read_sheet(self, text: str) -> Sheet | None:
        from grapple_fsm.games.exalted.sheets import read_sheet  # Only sheets need XML.

        return read_sheet(text)


def _conditions(fight: Fight, fighter: Fighter) -> list[str]:
    if fighter.dead:
        return ["dead"]
    held = any(grapple.held == fighter.name for grapple in fight.grapples)
    conditions = {"inactive": held, "incapacitated": fighter.incapacitated}
    return [condition for condition, applies in conditions.items() if applies]


RULES = Exalted()
