from grapple_fsm import engine
from grapple_fsm.engine import Left
from grapple_fsm.games.gurps.mechanics.attack import call_off
from grapple_fsm.games.gurps.mechanics.conditions import expire
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by
from grapple_fsm.games.gurps.mechanics.turns import close_turn, without
from grapple_fsm.games.gurps.model.passing_events import (
    BehindChanged,
    OpeningsChanged,
    ThrowableChanged,
)
from grapple_fsm.games.gurps.model.state import Fighter, Scene


class Leave(engine.Leave, frozen=True, kw_only=True, tag="leave"):
    """Take a fighter out of the fight. Their grapples end, but whoever they tied stays bound."""

    outcome = "They are gone from the order."
    also_called = ("remove", "exit")

    def resolve(self, scene: Scene) -> None:
        fight, name = scene.fight, self.target
        if fight.whose_turn == name:
            close_turn(scene, name)
        if (attack := fight.attack) and name in (attack.by, attack.target, attack.interrupts):
            call_off(scene, attack.by)
        on_them = [each for each in scene.fight.grapples if each.held == name]
        end(scene, [*grips_by(scene.fight, name), *on_them], "release")
        for other in scene.fight.fighters.values():
            _forget(scene, other, name)
        scene.emit(Left(name))


def _forget(scene: Scene, other: Fighter, name: str) -> None:
    if name in other.parried:
        scene.emit(OpeningsChanged(other.name, without(name, other.parried)))
    if other.throwable and name in other.throwable:
        scene.emit(ThrowableChanged(other.name, without(name, other.throwable)))
    if name in (*other.behind, *other.evaded):
        behind, evaded = without(name, other.behind), without(name, other.evaded)
        scene.emit(BehindChanged(other.name, behind, evaded))
    edges = {"evaluate": other.evaluate, "feint": other.feint}
    expire(scene, other.name, *(key for key, it in edges.items() if it and it.target == name))
