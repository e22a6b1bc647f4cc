from collections.abc import Iterator
from typing import Annotated, Literal, Self

from grapple_fsm.engine import Hex, Objections, along_q, distance, hint, towards
from grapple_fsm.games.exalted.mechanics.grapples import place
from grapple_fsm.games.exalted.mechanics.options import Option, take_option
from grapple_fsm.games.exalted.mechanics.targets import foes_first
from grapple_fsm.games.exalted.mechanics.wording import counted
from grapple_fsm.games.exalted.model.events import MoveSpent
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Go(Option, frozen=True, kw_only=True, tag="move"):
    """Move before an action or, as an option, take the whole clinch along."""

    outcome = "The mover is in the new hex, and so is everyone in their clinch."
    also_called = ("step", "run", "go", "drag", "carry", "leap")
    rank = 60

    to: Annotated[Hex | None, hint("Where to. Needed unless positions are off.")] = None
    how: Annotated[
        Literal["walk", "jump", "dash"], hint("A holder who can carry the foe may jump.")
    ] = "walk"

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        mover = fight.fighters[by]
        yards = _yards(fight, by, "walk")
        ahead = along_q(mover.hex, yards)
        foe = next((each for each in foes_first(fight, by) if not each.incapacitated), mover)
        if (gap := distance(mover.hex, foe.hex)) > 1:
            closer = towards(mover.hex, foe.hex, min(yards, gap - 1))
            if closer != ahead:
                yield cls(by=by, to=closer)
        yield cls(by=by, to=ahead)
        if mover.can_carry:
            yield cls(by=by, to=along_q(mover.hex, _yards(fight, by, "jump")), how="jump")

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
        yards, wanted = _yards(fight, self.by, self.how), distance(mover.hex, self.to)
        if wanted > yards:
            too_far = f"{self.by} can cover {counted(yards, 'yard')}, not {wanted}"
            yield f"{too_far}. Choose a nearer hex."

    def describe(self, fight: Fight) -> str:
        clinch = fight.clinch_of(self.by)
        verb = "jumps" if self.how == "jump" else "moves"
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


def _yards(fight: Fight, name: str, how: str) -> int:
    """How far one move goes."""
    mover = fight.fighters[name]
    if how == "jump":
        dots = max(0, mover.strength + mover.athletics + mover.wound_penalty)
        return dots * fight.number("move.jump")
    yards = mover.dexterity + mover.wound_penalty
    if fight.clinch_of(name) and not mover.can_carry:
        yards //= fight.number("move.clinch_divisor")
    return max(fight.number("move.least"), yards)
