from collections.abc import Iterable
from typing import Annotated, Self

from grapple_fsm.engine import Text, hint
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.model.state import Fight


class Other(Action, frozen=True, kw_only=True, tag="other"):
    """Spend a turn on something that these rules do not cover."""

    rule = "turn"
    outcome = "The turn is spent."
    rank = 85

    note: Annotated[Text, hint("What the fighter does.")]

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, note="an improvised action")]

    def describe(self, fight: Fight) -> str:
        return f"{self.by} does something else: {self.note}"
