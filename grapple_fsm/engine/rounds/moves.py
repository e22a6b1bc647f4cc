"""The moves that every game of rounds has, and a base for a game's own."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from grapple_fsm.engine import game_master
from grapple_fsm.engine.events import Adjusted, Entered, Left
from grapple_fsm.engine.fields import FighterName, hint, recast
from grapple_fsm.engine.moves import Move, Objections
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight, Spec

RELEASE = "release"


class Targeted(Move, frozen=True, kw_only=True):
    """A move at another fighter. With no `target`, it is at the only one whom `check` allows."""

    # What is tried, between the two names: `tries to pin`.
    verb: ClassVar[str | None] = None
    # What a refusal adds when the move is at none of its `targets`.
    no_target: ClassVar[str] = "It needs another fighter."

    target: Annotated[FighterName | None, hint("Whom. Leave out if only one fighter fits.")] = None

    @classmethod
    def targets(cls, fight: Any, by: str) -> Sequence[str]:
        """Whom it could be aimed at. By default, every other fighter, with allies last."""
        allies = {each.name for each in fight.sides[fight.fighters[by].side_key]}
        return sorted((name for name in fight.order if name != by), key=allies.__contains__)

    @classmethod
    def offers(cls, fight: Any, by: str) -> Iterable[Self]:
        return [cls(by=by, target=name) for name in cls.targets(fight, by)] or [cls(by=by)]

    def forms(self, fight: Any) -> Sequence[Self]:
        fitting = [name for name in self.targets(fight, self.by) if self.target in (None, name)]
        if fitting:
            return [replace(self, target=name) for name in dict.fromkeys(fitting)]
        whom = fight.named(self.target, self.rule).name if self.target else "anyone"
        raise self.refusal(f"{self.by} cannot aim `{self.do}` at {whom}. {self.no_target}")

    @property
    def foe(self) -> str:
        """The target, which is filled in before `check`, `describe` and `resolve`."""
        assert self.target is not None
        return self.target

    def describe(self, fight: Any) -> str:
        return f"{self.by} {self.verb or f'tries {self.do} on'} {self.target}"


class Pass(Move, frozen=True, kw_only=True, tag="pass"):
    """Do nothing this turn."""

    outcome = "The turn ends."
    also_called = ("wait", "skip", "do_nothing")
    rule = "turn"
    rank = 80
    passes = True

    def describe(self, fight: Any) -> str:
        return f"{self.by} passes"


class Release(Targeted, frozen=True, kw_only=True, tag=RELEASE):
    """Let go of a foe, or undo your bonds on them, at any time."""

    outcome = "The foe is free of the mover, whose turn is not spent."
    also_called = ("let_go", "untie", "unlock")
    verb = "releases"
    no_target = "It takes a grip."
    needs_turn = ends_turn = False

    @classmethod
    def targets(cls, fight: AnyFight, by: str) -> list[str]:
        return list(dict.fromkeys(grip.held for grip in fight.grips(holder=by)))

    def resolve(self, scene: Scene[AnyFight]) -> None:
        for grip in scene.fight.grips(self.by, self.target):
            scene.trigger(grip, RELEASE)


class Adjust(game_master.Adjust, frozen=True, kw_only=True, tag="adjust"):
    """Change any of a fighter's fields."""

    outcome = "The fields have their new values."
    spec_type: ClassVar[Any]

    def check(self, fight: AnyFight) -> Objections:
        self._adjusted(fight)
        return ()

    def resolve(self, scene: Scene[AnyFight]) -> None:
        scene.emit(Adjusted(tuple(self.set), self._adjusted(scene.fight)))

    def _adjusted(self, fight: AnyFight) -> Any:
        before = fight.named(self.target, self.rule)
        spec = self.applied_to(recast(before, self.spec_type))
        return recast(spec, type(before), name=self.target)


class Enter(game_master.Enter[Spec], frozen=True, kw_only=True, tag="enter"):
    """Bring a new fighter into the fight."""

    outcome = "The fighter is last in the order."
    spec_type: ClassVar[Any]
    fighter_type: ClassVar[Any]

    def resolve(self, scene: Scene[AnyFight]) -> None:
        fighter = recast(self.fighter or self.spec_type(), self.fighter_type, name=self.target)
        scene.emit(Entered(fighter, (*scene.fight.order, self.target)))


class Leave(game_master.Leave, frozen=True, kw_only=True, tag="leave"):
    """Take a fighter out of the fight."""

    outcome = "The fighter is gone and their grapples end, but whoever they bound stays bound."

    def resolve(self, scene: Scene[AnyFight]) -> None:
        scene.emit(Left(self.target))
