"""Going without air: 1 FP a second, then HP, then death."""

from grapple_fsm.games.gurps.mechanics.conditions import suffer
from grapple_fsm.games.gurps.mechanics.grips import suffocating
from grapple_fsm.games.gurps.mechanics.injury import lose_hp
from grapple_fsm.games.gurps.mechanics.scores import tires
from grapple_fsm.games.gurps.model.events import Fatigued, Suffocated
from grapple_fsm.games.gurps.model.state import Fight, Scene


def choked_on_turn_of(fight: Fight, name: str) -> list[str]:
    """A choke hold tells on the holder's turn, and any other choke on the victim's."""
    return [
        grip.held
        for grip in fight.grapples
        if grip.state == "choked" and name == (grip.holder if grip.choke_hold else grip.held)
    ]


def suffocate(scene: Scene, name: str) -> None:
    """Lose this second's FP, unless it is lost already."""
    fight = scene.fight
    victim = fight.fighters[name]
    if victim.last_choked != fight.time and suffocating(fight, victim):
        _go_without_air(scene, name, 1, fight.time, tiring=True)


def catch_up(scene: Scene, since: int) -> None:
    """With free turns, count the seconds that passed without a turn of the victim's.

    Nobody sends moves for the unconscious, so the clock starts their turn for them.
    """
    now = scene.fight.time
    for name in scene.fight.order:
        victim = scene.fight.fighters[name]
        missed = now - since - (victim.last_choked == since)
        if missed > 0 and suffocating(scene.fight, victim):
            skipped = victim.out and victim.last_choked != since
            tiring = skipped and name in choked_on_turn_of(scene.fight, name)
            _go_without_air(scene, name, missed, now - 1, tiring=tiring)


def _go_without_air(scene: Scene, name: str, seconds: int, until: int, *, tiring: bool) -> None:
    victim = scene.fight.fighters[name]
    scene.emit(Suffocated(name, victim.airless + seconds, until))
    if victim.airless + seconds >= (fatal := scene.fight.number("suffocation.fatal")):
        scene.note(f"{name} has had no air for {fatal} seconds.", "suffocation")
        suffer(scene, name, "dead")
    elif tiring and tires(victim):
        left = victim.fp_left - 1
        if left >= -victim.fp:
            scene.emit(Fatigued(name, left, victim.fp_lost + 1))
        if left < 0:
            lose_hp(scene, name, 1)
        if left <= -victim.fp:
            suffer(scene, name, "unconscious")
