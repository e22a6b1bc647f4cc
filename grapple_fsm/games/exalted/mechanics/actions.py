"""The kinds of move that a fighter makes, and what shared rules may ask of each."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from grapple_fsm.engine import FighterName, Move, hint
from grapple_fsm.games.exalted.mechanics.targets import NOBODY, foes_first, only_fitting
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight

Target = Annotated[FighterName | None, hint("Who it is aimed at, if more than one fighter fits.")]

_MOST_FOES = 12


class Action(Move, frozen=True, kw_only=True):
    """A move that takes the fighter's turn, unless one of these says otherwise."""

    # Whether it takes no time, and can be sent out of turn.
    any_moment: ClassVar[bool] = False
    # Whether it is the roll that a clinch is owed when it comes up.
    rolls_for_control: ClassVar[bool] = False
    # Whether it puts the mover in a clinch, which no waiver allows someone who is in one.
    enters_clinch: ClassVar[bool] = False
    # Whether it keeps a declared intent to break.
    breaks: ClassVar[bool] = False

    def is_option(self, fight: Fight) -> bool:
        """Whether it spends the option that a control roll earned."""
        return False


class Aimed(Action, frozen=True, kw_only=True):
    target: Target = None

    def fits(self, fight: Fight, foe: Fighter) -> bool:
        """Whether this living fighter could be meant, when no `target` is named."""
        return True

    def nobody_fits(self, fight: Fight) -> str:
        return NOBODY

    def foe(self, fight: Fight) -> Fighter:
        if self.target is not None:
            return fight.named(self.target, self.rule)
        return only_fitting(fight, self, lambda foe: self.fits(fight, foe), self.nobody_fits(fight))

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        foes = foes_first(fight, by)[:_MOST_FOES]
        return [cls(by=by, target=foe.name) for foe in foes] or [cls(by=by)]
