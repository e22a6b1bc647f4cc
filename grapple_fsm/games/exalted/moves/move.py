from collections.abc import Iterator
from typing import Annotated, Literal, Self

from grapple_fsm.engine import Hex, Objections, along_q, distance, hint
from grapple_fsm.games.exalted.mechanics.actions import Option
from grapple_fsm.games.exalted.mechanics.grapples import in_yards, place
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.model.events import MoveSpent
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Go(Option, frozen=True, kw_only=True, tag="move"):
    """Move before an action or, as an option, take the whole clinch along."""

    rank = 60

    to: Annotated[Hex | None, hint("Where to. Needed unless positions are off.")] = None
    how: Annotated[
        Literal["walk", "jump", "dash"], hint("A holder who can carry the foe may jump.")
    ] = "walk"

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        mover, in_clinch = fight.fighters[by], fight.clinch_of(by) is not None
        yield cls(by=by, to=along_q(mover.hex, _reach(mover, "walk", in_clinch)))
        if mover.can_carry:
            yield cls(by=by, to=along_q(mover.hex, _reach(mover, "jump", in_clinch)), how="jump")

    def is_option(self, fight: Fight) -> bool:
        return fight.clinch_of(self.by) is not None

    def check(self, fight: Fight) -> Objections:
        yield from super().check(fight)
        mover = fight.fighters[self.by]
        in_clinch = fight.clinch_of(self.by) is not None
        if self.how == "dash":
            yield "These rules have no dash. Leave `how` out to move normally."
        elif self.how == "jump" and not (in_clinch and mover.can_carry):
            yield "Only a holder who `can_carry` the foe may jump. Leave `how` out."
        if mover.moved and not in_clinch:
            yield f"{self.by} has already moved. Take an action first."
        if not fight.positions:
            return
        if self.to is None:
            raise self.refusal("Say where with `to`, such as [1, 0].")
        yards, wanted = _reach(mover, self.how, in_clinch), distance(mover.hex, self.to)
        if wanted > yards:
            too_far = f"{self.by} can cover {in_yards(yards)}, not {wanted}"
            yield f"{too_far}. Choose a nearer hex."

    def describe(self, fight: Fight) -> str:
        clinch, verb = fight.clinch_of(self.by), "jumps" if self.how == "jump" else "moves"
        return f"{self.by} {verb} with {clinch.held}" if clinch else f"{self.by} {verb}"

    def resolve(self, scene: Scene) -> None:
        clinch = scene.fight.clinch_of(self.by)
        to = self.to or scene.fight.fighters[self.by].hex
        if clinch:
            take_option(scene, clinch, "jump" if self.how == "jump" else "none")
            place(scene, clinch.members, to)
        else:
            scene.emit(MoveSpent(self.by))
            place(scene, [self.by], to)


def _reach(fighter: Fighter, how: str, in_clinch: bool) -> int:
    """How many yards one move covers."""
    if how == "jump":
        return 2 * max(0, fighter.strength + fighter.athletics + fighter.wound_penalty)
    full = max(1, fighter.dexterity + fighter.wound_penalty)
    return max(1, full // 2) if in_clinch and not fighter.can_carry else full
