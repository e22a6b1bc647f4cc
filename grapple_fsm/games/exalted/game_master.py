"""The game master's moves. What they mean for clinches is settled afterwards, in `fallout`."""

from msgspec.structs import replace

from grapple_fsm.engine.events import Adjusted, Entered, Left
from grapple_fsm.engine.fields import GM_RULE
from grapple_fsm.engine.moves import Adjust, Enter, Leave
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.table import named, with_fields
from grapple_fsm.errors import Refused
from grapple_fsm.games.exalted import grapples, injury, targets
from grapple_fsm.games.exalted.fighter import Fighter, FighterSpec, from_spec, to_spec
from grapple_fsm.games.exalted.moves import Injure, Release
from grapple_fsm.games.exalted.state import Fight, Grapple


def check_injure(fight: Fight, move: Injure) -> None:
    targets.require_living_other(move, targets.chosen(fight, move, move.target))


def injure(scene: Scene[Fight], move: Injure) -> None:
    target = targets.chosen(scene.fight, move, move.target).name
    scene.declare(f"The game master injures {target}")
    injury.wound(scene, target, move.levels, move.type)


def check_adjust(fight: Fight, move: Adjust) -> None:
    _adjusted(fight, move)


def adjust(scene: Scene[Fight], move: Adjust) -> None:
    scene.declare(f"The game master adjusts {move.target}")
    scene.emit(Adjusted(tuple(move.set), _adjusted(scene.fight, move)))
    if "hex" in move.set and (clinch := scene.fight.clinch_of(move.target)):
        grapples.place(scene, clinch.members, scene.fight.fighters[move.target].hex)


def _adjusted(fight: Fight, move: Adjust) -> Fighter:
    return from_spec(
        move.target, with_fields(to_spec(named(fight, move.target, GM_RULE)), move.set)
    )


def check_release(fight: Fight, move: Release) -> None:
    _released(fight, move)


def release(scene: Scene[Fight], move: Release) -> None:
    grapple = _released(scene.fight, move)
    scene.declare(f"The game master ends {grapple.holder}'s grapple on {grapple.held}")
    grapples.end(scene, grapple, "release")


def _released(fight: Fight, move: Release) -> Grapple:
    holders = {each.holder for each in fight.grapples}
    for name in (move.holder, move.target):
        # Bonds still name a binder who has left.
        if name and name not in holders:
            named(fight, name, GM_RULE)
    by_holder = [
        each for each in fight.grapples if move.holder in (None, *each.side_of(each.holder))
    ]
    fitting = [each for each in by_holder if move.target in (None, *each.side_of(each.held))]
    if not fitting and move.holder is None:
        fitting = [each for each in by_holder if move.target in each.members]
    if len(fitting) == 1:
        return fitting[0]
    if not fight.grapples:
        raise Refused(GM_RULE, "Nobody is in a clinch or bound, so there is nothing to release.")
    pairs = ", ".join(f"{each.holder} on {each.held}" for each in fitting or fight.grapples)
    raise Refused(GM_RULE, f"Single out one grapple with `holder` and `target`: {pairs}.")


def enter(scene: Scene[Fight], move: Enter[FighterSpec]) -> None:
    scene.declare(f"{move.target} enters the fight")
    fighter = from_spec(move.target, move.fighter or FighterSpec())
    fighter = replace(fighter, tick=max(fighter.tick, scene.fight.time))
    scene.emit(Entered(fighter, (*scene.fight.order, move.target)))


def check_leave(fight: Fight, move: Leave) -> None:
    named(fight, move.target, GM_RULE)


def leave(scene: Scene[Fight], move: Leave) -> None:
    scene.declare(f"{move.target} leaves the fight")
    scene.emit(Left(move.target))
    for bonds in scene.fight.grapples:
        if bonds.state == "bound" and bonds.holder == move.target:
            scene.note(f"{bonds.held} stays bound.", "bound")
