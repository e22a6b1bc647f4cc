from collections.abc import Iterable
from typing import Annotated, Literal, Self

from grapple_fsm.engine import Hex, Objections, Score, along_q, best_of, distance, hint
from grapple_fsm.games.exalted.mechanics.grapples import end, hex_of, knock_down, place
from grapple_fsm.games.exalted.mechanics.options import Option, take_option
from grapple_fsm.games.exalted.mechanics.pools import trait_pool
from grapple_fsm.games.exalted.mechanics.trials import reaches
from grapple_fsm.games.exalted.mechanics.wording import counted
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Scene

_EDGE_OF_THE_MAP = 10**9


class Throw(Option, frozen=True, kw_only=True, tag="throw"):
    """Option: throw the foe away, or to the ground."""

    outcome = (
        "The clinch ends, and the foe lands up to Strength yards away and rolls to stay standing, "
        "or is left prone on the spot."
    )
    also_called = ("toss", "hurl", "fling", "shove", "push", "takedown", "trip")
    purposes = ("knockdown",)

    how: Annotated[Literal["away", "down"], hint("Through the air, or straight down.")] = "away"
    to: Annotated[Hex | None, hint("Where the foe lands: by default, far along +q.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by), cls(by=by, how="down")]

    def check(self, fight: Fight) -> Objections:
        yield from super().check(fight)
        start = hex_of(fight, self.clinch(fight))
        yards = self._yards(fight) if self.how == "away" else 0
        if self.to is None or fight.within(yards, start, self.to):
            return
        if self.how == "down":
            yield "A foe thrown down stays in the same hex. Leave `to` out."
        else:
            most = f"{self.by} can throw {counted(yards, 'yard')}"
            yield f"{most}, not {distance(start, self.to)}. Choose a nearer hex."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} throws {self.clinch(fight).held} {self.how}"

    def resolve(self, scene: Scene) -> None:
        fight = scene.fight
        clinch = self.clinch(fight)
        foe = fight.fighters[clinch.held]
        if self.how == "down" and fight.house_rules.throw_down == "keeps_clinch":
            take_option(scene, clinch)
        else:
            end(scene, clinch, "throw")
        if self.how == "down":
            knock_down(scene, foe.name)
            return
        yards = min(self._yards(fight), _EDGE_OF_THE_MAP - foe.hex[0])
        place(scene, [foe.name], self.to or along_q(foe.hex, yards))
        if not foe.incapacitated:
            _roll_knockdown(scene, foe)

    def _yards(self, fight: Fight) -> int:
        return fight.fighters[self.by].strength * fight.number("throw.yards")


def _roll_knockdown(scene: Scene, foe: Fighter) -> None:
    attribute = best_of(
        Score.of(foe.dexterity, "Dexterity", "throw"), Score.of(foe.stamina, "Stamina", "throw")
    )
    dice = best_of(
        attribute.plus(foe.athletics, "Athletics", "throw"),
        attribute.plus(foe.resistance, "Resistance", "throw"),
    )
    pool = trait_pool(scene, foe, "knockdown", dice)
    if reaches(scene, "throw", pool, scene.fight.number("throw.knockdown"), "aftermath").lost:
        knock_down(scene, foe.name)
    elif foe.posture == "standing":
        scene.note(f"{foe.name} lands standing.", "throw")
