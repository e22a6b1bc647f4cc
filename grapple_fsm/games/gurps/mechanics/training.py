"""Which skills a roll may use, and which of them a fighter rolls."""

from collections.abc import Mapping
from typing import NamedTuple

from grapple_fsm.engine import Score
from grapple_fsm.games.gurps.mechanics.scores import GRAPPLING_SKILLS, level
from grapple_fsm.games.gurps.model.state import Fight, Fighter


class Training(NamedTuple):
    """`defaults` has each skill, or `dx`, with the number that modifies it. The first wins a tie.

    A technique replaces them all, and the first that the fighter has is used.
    """

    defaults: Mapping[str, str | None]
    techniques: tuple[str, ...] = ()
    label: str = ""

    def is_met_by(self, fighter: Fighter) -> bool:
        return "dx" in self.defaults or any(
            each in fighter.skills for each in (*self.techniques, *self.defaults)
        )

    def score(self, fight: Fight, fighter: Fighter) -> Score:
        for technique in self.techniques:
            if technique in fighter.skills:
                return level(fighter, technique)
        levels = self._levels(fight, fighter)
        # DX stands in for the last skill, when the game master has waived the need for one.
        skill = max(levels, key=levels.__getitem__) if levels else "dx"
        id = self.defaults[skill] if levels else [*self.defaults.values()][-1]
        base = level(fighter, skill)
        return base.modified(fight, id, self.label) if id else base

    def rolled(self, fight: Fight, fighter: Fighter) -> list[str]:
        """With a technique, each skill that the fighter has. Without, each that ties for best."""
        levels = self._levels(fight, fighter)
        if any(each in fighter.skills for each in self.techniques):
            return list(levels)
        return [skill for skill, total in levels.items() if total == max(levels.values())]

    def _levels(self, fight: Fight, fighter: Fighter) -> dict[str, int]:
        levels = {}
        for skill, id in self.defaults.items():
            if (base := fighter.dx if skill == "dx" else fighter.skills.get(skill)) is not None:
                levels[skill] = base + fight.number(id) if id else base
        return levels


def any_of(*skills: str, at: str | None = None) -> dict[str, str | None]:
    return dict.fromkeys(skills, at)


GRAPPLING = Training(any_of(*GRAPPLING_SKILLS, "dx"))
