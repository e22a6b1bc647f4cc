"""The kinds of move that a fighter makes, and what shared rules may ask of each."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Self, cast

from msgspec.structs import replace

from grapple_fsm.engine import FighterName, GrappleState, Move, Objections, distance, hint
from grapple_fsm.games.gurps.mechanics.grips import described, grapple_at, grips_by
from grapple_fsm.games.gurps.model.body import Location, spoken
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, OpenTurn

_MOST_FOES = 6


class Action(Move, frozen=True, kw_only=True):
    """A maneuver, which ends the turn, unless it is a `free_action`."""

    is_attack: ClassVar[bool] = False
    is_follow_up: ClassVar[bool] = False
    free_action: ClassVar[bool] = False
    # Whether it is doing nothing, which even the stunned can.
    idle: ClassVar[bool] = False
    # Whether a grapple leaves no room for it.
    needs_room: ClassVar[bool] = False

    @property
    def cites(self) -> str:
        """The rule that it is declared under."""
        return self.rule

    def works_while(self, state: GrappleState) -> bool:
        """Whether a fighter who is `pinned`, or `bound`, can make it."""
        return self.idle

    def roomy_part(self, fight: Fight) -> str | None:
        """What it does that a grapple leaves no room for, as a verb."""
        return self.do if self.needs_room else None

    def moving_part(self, fight: Fight) -> str | None:
        """How it takes the mover to another hex, as a verb."""
        return None

    def rises(self, fight: Fight) -> bool:
        return False

    def check_held(self, fight: Fight, grip: Grapple) -> Objections:
        """What else being held forbids. `grip` is the first on the mover."""
        return ()

    def turn_after(self, turn: OpenTurn) -> OpenTurn:
        """How a free action leaves the turn."""
        return turn


class Aimed(Action, frozen=True, kw_only=True):
    target: Annotated[FighterName | None, hint("Whom. Leave out if only one fighter fits.")] = None

    @property
    def foe(self) -> str:
        """The target, once `completed` has filled it in."""
        assert self.target is not None
        return self.target

    def sides(self, fight: Fight) -> tuple[Fighter, Fighter]:
        return fight.fighters[self.by], fight.fighters[self.foe]

    def aimed_at(self, fight: Fight, foes: Iterable[str], if_none: str) -> list[Self]:
        """The move at each of these foes, or at the one of them that it names."""
        if self.target is None:
            forms = [replace(self, target=foe) for foe in dict.fromkeys(foes)]
        else:
            forms = [self] if fight.named(self.target, self.rule).name in foes else []
        if not forms:
            raise self.refusal(if_none)
        return forms

    def at_any_foe(self, fight: Fight) -> list[Self]:
        """A corpse is chosen only by name, or as the last foe."""
        if self.target in fight.fighters and self.target != self.by:
            return [self]
        foes = [name for name in fight.fighters if name != self.by]
        if self.target is None:
            foes = [name for name in foes if not fight.fighters[name].dead] or foes
        doing = "attack" if self.is_attack else self.do
        return self.aimed_at(
            fight, foes, f"{self.by} needs someone else to {doing}. Name them with `target`."
        )

    def need_earlier(self, grip: Grapple) -> Objections:
        if grip.new:
            fresh = f"{self.by} has only just taken hold of {described(grip)}"
            yield f"{fresh}. Follow it up next turn."


class AtAnyFoe(Aimed, frozen=True, kw_only=True):
    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, target=foe) for foe in nearest_foes(fight, by)]

    def forms(self, fight: Fight) -> Sequence[Self]:
        return self.at_any_foe(fight)


class OnGrip(Aimed, frozen=True, kw_only=True):
    blanks: ClassVar[tuple[str, ...]] = ("target", "at")

    at: Annotated[Location | None, hint("Which grip. Leave out if only one fits.")] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        grips = grips_by(fight, by)
        return [cls(by=by, target=g.held, at=cast(Location, g.at)) for g in grips] or [cls(by=by)]

    def forms(self, fight: Fight) -> Sequence[Self]:
        if self.target and self.at:
            grip = fight.grapple((self.by, self.target, self.at))
            if grip and grip.state != "bound":
                return [self]
        if self.target is not None:
            fight.named(self.target, self.rule)
        grips = [g for g in grips_by(fight, self.by, self.target) if self.at in (None, g.at)]
        if not grips:
            part = (self.target or "anyone") + (f"'s {spoken(self.at)}" if self.at else "")
            advice = "That takes a `grapple` first"
            raise self.refusal(f"{self.by} has no grip on {part}. {advice}.")
        return [replace(self, target=grip.held, at=grip.at) for grip in grips]

    def grip(self, fight: Fight) -> Grapple:
        return grapple_at(fight, self.by, self.foe, str(self.at))


class FollowUp(OnGrip, frozen=True, kw_only=True):
    """A maneuver that needs a grip from an earlier turn."""

    is_follow_up = True
    rank = 20


class Unhurried(Aimed, frozen=True, kw_only=True):
    """A maneuver that a grapple leaves no room for. Its effect is up to the game master."""

    rule = "move"
    rank = 70
    needs_room = True
    outcome = "The turn is spent."

    def check(self, fight: Fight) -> Objections:
        if self.target is not None:
            fight.named(self.target, "move")
        return ()

    def describe(self, fight: Fight) -> str:
        return f"{self.by} {self.do}s{f' ({self.target})' if self.target else ''}"


def nearest_foes(fight: Fight, name: str) -> Sequence[str | None]:
    """In a crowd: those in a grip with the fighter, then the nearest. Allies come last."""
    close = {each for grip in fight.grapples if name in grip.key[:2] for each in grip.key[:2]}
    mover = fight.fighters[name]
    foes = [foe for foe in fight.fighters.values() if foe.name != name]
    foes.sort(
        key=lambda foe: (
            foe.side_key == mover.side_key,
            foe.name not in close,
            foe.dead,
            distance(foe.hex, mover.hex),
        )
    )
    return [foe.name for foe in foes[:_MOST_FOES]] or [None]
