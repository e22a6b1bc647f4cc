from typing import Annotated, Literal

from grapple_fsm.engine import FighterName, GmMove, Objections, hint
from grapple_fsm.games.exalted.mechanics.grapples import end
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


class Release(GmMove, frozen=True, kw_only=True, tag="release"):
    """End a clinch or someone's bonds. Give only what is needed to single out one."""

    outcome = "The grapple is free, and its fighters are back on their own ticks."
    also_called = ("separate", "part", "free")

    holder: Annotated[FighterName | None, hint("Who has the grapple.")] = None
    target: Annotated[FighterName | None, hint("Who is held.")] = None
    at: Annotated[Literal["torso"], hint("Every clinch is at the torso.")] = "torso"

    def check(self, fight: Fight) -> Objections:
        self._released(fight)
        return ()

    def describe(self, fight: Fight) -> str:
        grapple = self._released(fight)
        return f"The game master ends {grapple.holder}'s grapple on {grapple.held}"

    def resolve(self, scene: Scene) -> None:
        end(scene, self._released(scene.fight), "release")

    def _released(self, fight: Fight) -> Grapple:
        holders = {each.holder for each in fight.grapples}
        for name in (self.holder, self.target):
            # Bonds still name a binder who has left.
            if name and name not in holders:
                fight.named(name, self.rule)
        by_holder = [
            each for each in fight.grapples if self.holder in (None, *each.side_of(each.holder))
        ]
        fitting = [each for each in by_holder if self.target in (None, *each.side_of(each.held))]
        if not fitting and self.holder is None:
            fitting = [each for each in by_holder if self.target in each.members]
        if len(fitting) == 1:
            return fitting[0]
        if not fight.grapples:
            raise self.refusal("Nobody is in a clinch or bound, so there is nothing to release.")
        pairs = ", ".join(f"{each.holder} on {each.held}" for each in fitting or fight.grapples)
        raise self.refusal(f"Single out one grapple with `holder` and `target`: {pairs}.")
