"""How a clinch forms, changes hands or place, and ends."""

from collections.abc import Iterable

from grapple_fsm.engine import Hex, Moved, PostureChanged
from grapple_fsm.games.exalted.model.events import OptionEarned, Scheduled
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


def clinch_speed(fight: Fight, attacker: str) -> int:
    return fight.fighters[attacker].clinch_weapon.speed or fight.number("clinch.speed")


def form(
    scene: Scene, attacker: str, target: str, holder: str, net_successes: int | None = None
) -> None:
    """Start a clinch. With `net_successes`, its holder owes an option at once."""
    held = target if holder == attacker else attacker
    speed = clinch_speed(scene.fight, attacker)
    tick = scene.fight.time + speed
    clinch = Grapple(holder=holder, held=held, attacker=attacker, tick=tick, speed=speed)
    scene.trigger(clinch, "clinch")
    place(scene, [attacker], scene.fight.fighters[target].hex)
    if net_successes is not None:
        scene.emit(OptionEarned(clinch.key, net_successes, must_break=False))


def reverse(scene: Scene, clinch: Grapple) -> Grapple:
    """Give the held side control, in a new grapple on the same clock."""
    scene.trigger(clinch, "lose_control")
    taken_over = Grapple(
        holder=clinch.held,
        held=clinch.holder,
        attacker=clinch.attacker,
        tick=next_tick(scene.fight, clinch),
        speed=clinch.speed,
        dogpile=clinch.dogpile,
        charm_dvs=clinch.charm_dvs,
    )
    return scene.trigger(taken_over, "win_control")


def end(scene: Scene, grapple: Grapple, trigger: str) -> None:
    """End a clinch or someone's bonds, and put those whom that frees back on their own clocks."""
    blank = Grapple(
        holder=grapple.holder, held=grapple.held, attacker=grapple.holder, state=grapple.state
    )
    scene.trigger(blank, trigger)
    if grapple.state == "bound":
        schedule(scene, [grapple.held], scene.fight.time + scene.fight.number("untie.recovery"))
    else:
        schedule(scene, grapple.members, next_tick(scene.fight, grapple))


def next_tick(fight: Fight, clinch: Grapple) -> int:
    """When a clinch next comes up. One that is waiting for its `struggle` has just come up."""
    return fight.time + clinch.speed if clinch.owed == "struggle" else clinch.tick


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
