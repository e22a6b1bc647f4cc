"""How a clinch forms, changes place and ends."""

from collections.abc import Iterable

from grapple_fsm.engine import Hex, Moved, PostureChanged
from grapple_fsm.games.exalted.model.events import OptionEarned, Scheduled
from grapple_fsm.games.exalted.model.state import CLINCH_SPEED, Attack, Fight, Grapple, Scene

TICKS_TO_SHED_BONDS = 5


def form(scene: Scene, attack: Attack, holder: str, net_successes: int | None) -> None:
    """Start a clinch. With `net_successes`, its holder owes an option at once."""
    held = attack.target if holder == attack.attacker else attack.attacker
    tick = scene.fight.time + CLINCH_SPEED
    clinch = Grapple(holder=holder, held=held, attacker=attack.attacker, tick=tick)
    scene.trigger(clinch, "clinch")
    place(scene, [attack.attacker], scene.fight.fighters[attack.target].hex)
    if net_successes is not None:
        scene.emit(OptionEarned(clinch.key, net_successes, must_break=False))


def end(scene: Scene, grapple: Grapple, trigger: str) -> None:
    """End a clinch or someone's bonds, and put those whom that frees back on their own clocks."""
    blank = Grapple(
        holder=grapple.holder, held=grapple.held, attacker=grapple.holder, state=grapple.state
    )
    scene.trigger(blank, trigger)
    if grapple.state == "bound":
        schedule(scene, [grapple.held], scene.fight.time + TICKS_TO_SHED_BONDS)
    else:
        schedule(scene, grapple.members, next_tick(scene.fight, grapple))


def next_tick(fight: Fight, clinch: Grapple) -> int:
    """When a clinch next comes up. One that is waiting for its `struggle` has just come up."""
    return fight.time + CLINCH_SPEED if clinch.owed == "struggle" else clinch.tick


def schedule(scene: Scene, names: Iterable[str], tick: int) -> None:
    """Set the next tick of those who are not gone, dead or bound."""
    fight = scene.fight
    for name in names:
        fighter = fight.fighters.get(name)
        if fighter and not fighter.dead and not fight.bonds_of(name):
            scene.emit(Scheduled(name, max(tick, fight.time)))


def hex_of(fight: Fight, clinch: Grapple) -> Hex:
    return fight.fighters[clinch.held].hex


def place(scene: Scene, names: Iterable[str], to: Hex) -> None:
    for name in names:
        if scene.fight.fighters[name].hex != to:
            scene.emit(Moved(name, to))


def knock_down(scene: Scene, name: str) -> None:
    if scene.fight.fighters[name].posture != "prone":
        scene.emit(PostureChanged(name, "prone"))


def in_yards(yards: int) -> str:
    return "1 yard" if yards == 1 else f"{yards} yards"
