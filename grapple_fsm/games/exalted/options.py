"""What every option shares, and Hold, Bound, Break, Crush, Wrench and Cover."""

from collections.abc import Iterator

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score, signed
from grapple_fsm.errors import Refused
from grapple_fsm.games.exalted import grapples, injury
from grapple_fsm.games.exalted.events import OptionTaken
from grapple_fsm.games.exalted.machine import MACHINE
from grapple_fsm.games.exalted.moves import Bind, Break, Cover, Crush, Hold, InClinch, Wrench
from grapple_fsm.games.exalted.state import Fight, Grapple, LastOption

HOLDS_TO_PIN = 2


def check_option(fight: Fight, move: Move) -> Iterator[Objection]:
    clinch = fight.clinch_held_by(move.by)
    if clinch is None:
        return
    if clinch.must_break and not isinstance(move, Break):
        yield Objection("struggle", f"{move.by} declared an intent to break. Send `break`.")
    if isinstance(move, InClinch) and move.target not in (None, clinch.held):
        raise Refused(move.rule, f"The option falls on {clinch.held}. Leave `target` out.")


def take(scene: Scene[Fight], clinch: Grapple, option: LastOption = "none") -> None:
    """Spend the option on anything but a Hold, with the clinch going on."""
    if clinch.state == "pinned":
        scene.trigger(clinch, "other_option")
    scene.emit(OptionTaken(clinch.key, option, holds=0))


def hold(scene: Scene[Fight], move: Hold) -> None:
    clinch = scene.fight.the_clinch(move.by)
    holds = clinch.holds + 1
    scene.declare(f"{move.by} holds {clinch.held}")
    if holds == HOLDS_TO_PIN:
        scene.trigger(clinch, "second_hold")
    scene.emit(OptionTaken(clinch.key, "hold", holds))
    penalty, _ = hold_penalty(scene.fight, scene.fight.the_clinch(move.by))
    cost = f"{signed(-penalty)} to the successes of {clinch.held}'s next control roll"
    scene.note(f"Hold {holds} in a row: {cost}.", "hold")


def hold_penalty(fight: Fight, clinch: Grapple) -> tuple[int, str]:
    """The successes that the latest Hold costs the foe, and why that many."""
    if clinch.holds <= HOLDS_TO_PIN:
        return 1, "Hold"
    why = f"{clinch.holder}'s Strength after {clinch.holds} Holds"
    return fight.fighters[clinch.holder].strength, why


def check_bind(fight: Fight, move: Bind) -> None:
    clinch = fight.the_clinch(move.by)
    if not MACHINE.allows(clinch.state, "bound"):
        raise Refused("bound", f"{clinch.held} is not pinned. Take two Holds in a row first.")


def bind(scene: Scene[Fight], move: Bind) -> None:
    clinch = scene.fight.the_clinch(move.by)
    scene.declare(f"{move.by} ties {clinch.held} up")
    grapples.end(scene, clinch, "bound")


def break_off(scene: Scene[Fight], move: Break) -> None:
    clinch = scene.fight.the_clinch(move.by)
    scene.declare(f"{move.by} breaks the clinch with {clinch.held}")
    grapples.end(scene, clinch, "break")


def crush(scene: Scene[Fight], move: Crush) -> None:
    clinch = scene.fight.the_clinch(move.by)
    holder, held = scene.fight.fighters[clinch.holder], scene.fight.fighters[clinch.held]
    scene.declare(f"{holder.name} crushes {held.name}")
    take(scene, clinch)
    raw = Score.of(holder.strength, "Strength", "crush")
    raw = raw.plus(clinch.net_successes, "net successes", "crush", (*clinch.key, "net_successes"))
    injury.damage(scene, holder, held, raw, "bashing", piercing=True)


def wrench(scene: Scene[Fight], move: Wrench) -> None:
    clinch = scene.fight.the_clinch(move.by)
    scene.declare(f"{move.by} wrenches {clinch.held}")
    take(scene, clinch)
    injury.roll_damage(scene, move.by, clinch.held, Score.of(1, "wrench", "wrench"), "lethal")


def cover(scene: Scene[Fight], move: Cover) -> None:
    clinch = scene.fight.the_clinch(move.by)
    scene.declare(f"{move.by} uses {clinch.held} as cover")
    take(scene, clinch, "cover")
    scene.note(f"{move.by} may defend with cover until the next control roll.", "cover")
