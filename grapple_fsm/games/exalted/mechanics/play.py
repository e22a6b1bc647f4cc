"""What goes before and after every move."""

from grapple_fsm.engine import GM, Objection, Objections
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.consequences import settle
from grapple_fsm.games.exalted.mechanics.turns import check_turn, keep_free_time, pass_turn
from grapple_fsm.games.exalted.model.state import Fight, Scene


def check(fight: Fight, move: Action) -> Objections:
    if move.by != GM:
        yield from check_turn(fight, move)
        clinch = fight.clinch_held_by(move.by) if move.is_option(fight) else None
        if clinch and clinch.must_break and not move.breaks:
            yield Objection("struggle", f"{move.by} declared an intent to break. Send `break`.")
    yield from move.completed(fight).check(fight)


def resolve(scene: Scene, move: Action) -> None:
    move = move.completed(scene.fight)
    if scene.fight.turns == "free":
        keep_free_time(scene, move)
    scene.declare(move)
    move.resolve(scene)
    settle(scene)
    pass_turn(scene)
