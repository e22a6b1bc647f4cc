from grapple_fsm import engine
from grapple_fsm.engine import Left
from grapple_fsm.games.exalted.model.state import Scene


class Leave(engine.Leave, frozen=True, kw_only=True, tag="leave"):
    """Take a fighter out of the fight. Their grapples end, but whoever they tied stays bound."""

    outcome = "The fighter is gone, and any attack by or on them is called off."
    also_called = ("remove", "flee", "exit", "depart")

    def resolve(self, scene: Scene) -> None:
        scene.emit(Left(self.target))
        for bonds in scene.fight.grapples:
            if bonds.state == "bound" and bonds.holder == self.target:
                scene.note(f"{bonds.held} stays bound.", "bound")
