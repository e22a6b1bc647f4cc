from grapple_fsm import engine
from grapple_fsm.engine import Entered, Objections
from grapple_fsm.games.gurps.mechanics.fighters import fighter_from, quickness, sound_fighter
from grapple_fsm.games.gurps.model.setup import FighterSpec
from grapple_fsm.games.gurps.model.state import Fight, Scene


class Enter(engine.Enter[FighterSpec], frozen=True, kw_only=True, tag="enter"):
    """Bring a new fighter into the fight."""

    outcome = "They take their place in the order by speed."
    also_called = ("join", "add")

    def check(self, fight: Fight) -> Objections:
        yield from super().check(fight)
        sound_fighter(fight, self.target, self.fighter or FighterSpec())

    def resolve(self, scene: Scene) -> None:
        fight, order = scene.fight, scene.fight.order
        newcomer = fighter_from(self.target, self.fighter or FighterSpec(), fight.house_rules)
        slower = [quickness(fight.fighters[name]) < quickness(newcomer) for name in order]
        place = [*slower, True].index(True)
        scene.emit(Entered(newcomer, (*order[:place], self.target, *order[place:])))
