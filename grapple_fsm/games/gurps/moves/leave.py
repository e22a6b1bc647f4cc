from grapple_fsm import engine
from grapple_fsm.engine import Left
from grapple_fsm.games.gurps.mechanics.attack import call_off
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by
from grapple_fsm.games.gurps.mechanics.turns import close_turn
from grapple_fsm.games.gurps.model.events import OpeningsChanged
from grapple_fsm.games.gurps.model.state import Scene


class Leave(engine.Leave, frozen=True, kw_only=True, tag="leave"):
    """Take a fighter out of the fight. Their grapples end, but whoever they tied stays bound."""

    def resolve(self, scene: Scene) -> None:
        fight, name = scene.fight, self.target
        if fight.whose_turn == name:
            close_turn(scene, name)
        if (attack := fight.attack) and name in (attack.by, attack.target, attack.interrupts):
            call_off(scene, attack.by)
        on_them = [each for each in scene.fight.grapples if each.held == name]
        end(scene, [*grips_by(scene.fight, name), *on_them], "release")
        for other in scene.fight.fighters.values():
            if name in other.parried:
                scene.emit(
                    OpeningsChanged(other.name, tuple(n for n in other.parried if n != name))
                )
        scene.emit(Left(name))
