from grapple_fsm.games.exalted.mechanics.actions import Option
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.model.state import Fight, Scene


class Cover(Option, frozen=True, kw_only=True, tag="cover"):
    """Option: shelter behind the foe until the next control roll."""

    def describe(self, fight: Fight) -> str:
        return f"{self.by} uses {self.clinch(fight).held} as cover"

    def resolve(self, scene: Scene) -> None:
        take_option(scene, self.clinch(scene.fight), "cover")
        scene.note(f"{self.by} may defend with cover until the next control roll.", "cover")
