"""All that a game is written against. `__all__` is public, and `docs/rule-sets.md` explains it."""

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
from grapple_fsm.engine.hexes import along_q, distance
from grapple_fsm.engine.machine import GrappleMachine, GrappleState
from grapple_fsm.engine.moves import Move, Objection
from grapple_fsm.engine.rule_set import Meter, RuleSet, Sheet
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score, best_of, signed
from grapple_fsm.engine.state import Fight, Fighter, Grapple, GrappleKey, Setup
from grapple_fsm.engine.trial import Decision, Grade, Role, Roll, Trial, Verdict
from grapple_fsm.errors import BadInput, Problem, Refused, suggestion

__all__ = [
    "GM",
    "MAX_DICE",
    "MAX_FIGHTERS",
    "MAX_NAME_LENGTH",
    "Adjust",
    "Adjusted",
    "BadInput",
    "Data",
    "Decision",
    "Dice",
    "Enter",
    "Entered",
    "Event",
    "Faces",
    "Fight",
    "Fighter",
    "FighterName",
    "GmMove",
    "Grade",
    "Grapple",
    "GrappleKey",
    "GrappleMachine",
    "GrappleState",
    "Hex",
    "ItemName",
    "Leave",
    "Left",
    "Meter",
    "Move",
    "Moved",
    "Name",
    "Objection",
    "PostureChanged",
    "Problem",
    "Refused",
    "Role",
    "Roll",
    "RuleSet",
    "Scene",
    "Score",
    "Setup",
    "Sheet",
    "Text",
    "Trial",
    "Verdict",
    "along_q",
    "best_of",
    "declared_in",
    "distance",
    "hint",
    "recast",
    "signed",
    "suggestion",
]
