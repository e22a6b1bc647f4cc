"""GURPS Fourth Edition grappling."""

from collections.abc import Iterable
from typing import Any

from grapple_fsm.engine.events import shared_events
from grapple_fsm.engine.moves import Adjust, ChangeHouseRules, Enter, Leave
from grapple_fsm.engine.rule_set import Meter, RuleSet, Sheet
from grapple_fsm.games.gurps import candidates, opening, play
from grapple_fsm.games.gurps.events import EVENTS
from grapple_fsm.games.gurps.grips import suffocating
from grapple_fsm.games.gurps.house_rules import HouseRules
from grapple_fsm.games.gurps.machine import MACHINE
from grapple_fsm.games.gurps.moves import Injure
from grapple_fsm.games.gurps.rulebook import FIGHTER_MOVES
from grapple_fsm.games.gurps.specs import FighterSpec, Setup
from grapple_fsm.games.gurps.state import Fight, Fighter, Grapple, Scene
from grapple_fsm.games.gurps.synonyms import SYNONYMS
from grapple_fsm.games.gurps.weapons import UNARMED


class Gurps(RuleSet[Fight, Setup]):
    name = "gurps"
    title = "GURPS Fourth Edition"
    revision = 1
    clock = "second"
    machine = MACHINE
    meters = (Meter("HP", "hp", "max_hp"), Meter("FP", "fp", "max_fp"))
    roll_purposes = (
        "attack",
        "defense",
        "contest",
        "damage",
        "ready",
        "knockdown",
        "death",
        "will",
        "consciousness",
        "recover",
    )
    defence_purposes = ("defense",)
    synonyms = SYNONYMS

    fight_type = Fight
    setup_type = Setup
    fighter_spec_type = FighterSpec
    house_rules_type = HouseRules
    move_types = (*FIGHTER_MOVES, Injure, Adjust, Enter[FighterSpec], Leave, ChangeHouseRules)
    event_types = (*shared_events(Fight, Fighter, Grapple, HouseRules), *EVENTS)

    starting_state = staticmethod(opening.starting_state)
    fields_of = staticmethod(opening.fields_of)
    check = staticmethod(play.check)
    resolve = staticmethod(play.resolve)
    candidates = staticmethod(candidates.candidates)

    def begin(self, scene: Scene, setup: Setup) -> None:
        """The order of turns takes no dice, so the starting state already has the first mover."""

    def fighter_view(self, fight: Fight, name: str) -> dict[str, Any]:
        fighter = fight.fighters[name]
        choking = ["suffocating"] if suffocating(fight, fighter) else []
        return {
            "hp": fighter.hp_left,
            "fp": fighter.fp_left,
            "max_hp": fighter.hp,
            "max_fp": fighter.fp,
            "conditions": sorted([*fighter.conditions, *choking]),
            "holding": sorted(fighter.in_hand),
        }

    def item_names(self, fight: Fight) -> Iterable[str]:
        carried = [name for fighter in fight.fighters.values() for name in fighter.items]
        return list(dict.fromkeys([*UNARMED, *carried]))

    def read_sheet(self, text: str) -> Sheet | None:
        from grapple_fsm.games.gurps.sheets import read_sheet

        return read_sheet(text)


RULES = Gurps()
