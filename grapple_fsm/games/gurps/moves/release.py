from collections.abc import Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from grapple_fsm.engine import GM, FighterName, Objections, hint
from grapple_fsm.games.gurps.mechanics.actions import OnGrip
from grapple_fsm.games.gurps.mechanics.grips import described, end, grapple_at
from grapple_fsm.games.gurps.model.state import Fight, Grapple, Scene


class Release(OnGrip, frozen=True, kw_only=True, tag="release"):
    """Let go. A free action. The game master can end anyone's grip."""

    rule = "holding"
    outcome = "The grip ends."
    also_called = ("let_go", "drop")
    by_gm = True
    page = "B370"
    free_action = True

    holder: Annotated[FighterName | None, hint("Whose grip, for the game master.")] = None

    def forms(self, fight: Fight) -> Sequence[Self]:
        if self.by != GM:
            return super().forms(fight)
        holder, held, at = self._singled_out(fight).key
        return [replace(self, holder=holder, target=held, at=at)]

    def grip(self, fight: Fight) -> Grapple:
        return grapple_at(fight, self.holder or self.by, self.foe, str(self.at))

    def check(self, fight: Fight) -> Objections:
        if self.by != GM and self.holder not in (None, self.by):
            raise self.refusal(f"Only {self.holder} or the game master can end that grip.")
        return ()

    def describe(self, fight: Fight) -> str:
        who = f"The game master ends {self.holder}'s grip on"
        return f"{who if self.by == GM else f'{self.by} lets go of'} {described(self.grip(fight))}"

    def resolve(self, scene: Scene) -> None:
        end(scene, [self.grip(scene.fight)], "release")

    def _singled_out(self, fight: Fight) -> Grapple:
        wanted = (self.holder, self.target, self.at)
        for name in (self.holder, self.target):
            # A bond still names a binder who has left.
            if name is not None and not any(name == each.holder for each in fight.grapples):
                fight.named(name, self.rule)
        grips = [
            grip
            for grip in fight.grapples
            if all(given in (None, part) for given, part in zip(wanted, grip.key, strict=True))
        ]
        missing = "There is no such grip. Name its `holder`, and who is held as the `target`."
        for index, field in enumerate(("holder", "target", "at")):
            self.only((grip.key[index] for grip in grips), field, missing)
        return grips[0]
