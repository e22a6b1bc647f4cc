"""A fight held in memory, for testing rules with no log around them."""

import msgspec
import pytest

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.events import Rolled
from grapple_fsm.engine.registry import rule_set
from grapple_fsm.errors import Refused


class Bout:
    """Fields are those of a clean fight file. Write `with_` and `from_` for the two keywords."""

    def __init__(self, rules, **setup):
        self.rules = rule_set(rules)
        typed = msgspec.convert({"rules": rules, **setup}, self.rules.setup_type)
        self.setup = opening.completed(self.rules, typed)
        self.events = opening.opening_events(self.rules, self.setup, Given(typed.rolls))
        self.fight = judging.fold(None, self.events)

    def move(self, by, do, rolls=None, **fields):
        fields = {key.rstrip("_"): value for key, value in fields.items()}
        if by == "gm":
            fields.setdefault("reason", "a test")
        fields |= {"by": by, "do": do, "rolls": rolls or {}}
        return msgspec.convert(fields, self.rules.moves[do])

    def do(self, by, do, rolls=None, **fields):
        move = self.move(by, do, rolls, **fields)
        self.events, self.fight = judging.judge(self.rules, self.fight, move, Given(move.rolls))
        return self

    def refusal(self, by, do, rolls=None, **fields):
        with pytest.raises(Refused) as refused:
            self.do(by, do, rolls, **fields)
        return refused.value

    @property
    def state(self):
        return self.rules.view(self.fight)

    @property
    def targets(self):
        """The last move's rolls and their targets."""
        return {str(each.name): each.target for each in self.events if isinstance(each, Rolled)}

    def fighter(self, name):
        return self.state["fighters"][name]

    def grips(self):
        return {f"{each.holder}>{each.held}@{each.at}": each.state for each in self.fight.grapples}
