"""All that a game is written against. `__all__` is public, and `docs/rule-sets.md` explains it."""

from grapple_fsm.engine.custom_move import CustomMove
from grapple_fsm.engine.custom_rule import Effects
from grapple_fsm.engine.dice.named import Dice, Faces
from grapple_fsm.engine.discovery import declared_in
from grapple_fsm.engine.events import Adjusted, Entered, Event, Left, Moved, PostureChanged
from grapple_fsm.engine.fields import (
    GM,
    MAX_DICE,
    MAX_FIGHTERS,
    MAX_NAME_LENGTH,
    Data,
    FighterName,
    Hex,
    ItemName,
    Name,
    Text,
    hint,
    recast,
)
from grapple_fsm.engine.game_master import Adjust, Enter, GmMove, Leave
from grapple_fsm.engine.hexes import along_q, distance, towards
from grapple_fsm.engine.house_rules import HouseRules, Number
from grapple_fsm.engine.machine import GrappleMachine, GrappleState
from grapple_fsm.engine.moves import Move, Objection, Objections
from grapple_fsm.engine.rounds.moves import Targeted
from grapple_fsm.engine.rounds.rule_set import Rounds
from grapple_fsm.engine.rule_set import FighterView, Meter, RuleSet, Sheet
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score, best_of, signed
from grapple_fsm.engine.state import Fight, Fighter, FighterSpec, Grapple, Setup
from grapple_fsm.engine.trial import Decision, Grade, Role, Roll, Trial, Verdict
from grapple_fsm.errors import BadInput, Problem, Refused, suggestion

# fmt: off
__all__ = [  # noqa: RUF022
    # The rule set
    "RuleSet", "Rounds", "FighterView", "Meter", "Sheet", "GrappleMachine", "GrappleState",
    "declared_in",
    # State
    "Fight", "Fighter", "Grapple", "Setup", "FighterSpec", "Data", "recast",
    "distance", "along_q", "towards",
    # What a table may change
    "HouseRules", "Number", "CustomMove", "Effects",
    # Fields and their limits
    "FighterName", "ItemName", "Name", "Text", "Hex", "hint", "MAX_DICE", "MAX_FIGHTERS",
    "MAX_NAME_LENGTH",
    # Moves
    "Move", "Targeted", "GmMove", "Adjust", "Enter", "Leave", "GM", "Objection", "Objections",
    "Scene",
    # Events
    "Event", "Moved", "PostureChanged", "Adjusted", "Entered", "Left",
    # Scores and dice
    "Score", "best_of", "signed", "Dice", "Faces", "Roll", "Grade", "Trial", "Role", "Verdict",
    "Decision",
    # Mistakes
    "Refused", "BadInput", "Problem", "suggestion",
]
