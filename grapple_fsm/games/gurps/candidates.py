"""The moves worth offering a fighter, whether or not the rules allow them now."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from grapple_fsm.engine.hexes import along_q, distance
from grapple_fsm.engine.moves import Move, Other
from grapple_fsm.games.gurps import moves
from grapple_fsm.games.gurps.body import ARMS, POSTURES_UPWARDS, Location
from grapple_fsm.games.gurps.grips import bonds_on, grips_by, grips_on
from grapple_fsm.games.gurps.state import Fight, Fighter

_MOST_FOES = 6
_MOST_ITEMS = 6
_PLACES_TO_GRAB: tuple[Location, ...] = ("torso", "neck", "right_arm", "left_arm", "right_leg")
_ON_A_GRIP = (*moves.FOLLOW_UP_MANEUVERS, moves.LockDamage, moves.Ease, moves.Release)


def candidates(fight: Fight, fighter: str) -> Iterator[Move]:
    mover = fight.fighters[fighter]
    name = mover.name
    yield from _defences(fight, mover)
    yield from _attacks(fight, mover)
    yield from _on_grips(fight, name)
    for holder in dict.fromkeys(grip.holder for grip in grips_on(fight, name)) or [None]:
        yield moves.BreakFree(by=name, target=holder)
    for bound in [other for other in fight.order if bonds_on(fight, other)] or (None,):
        yield moves.Untie(by=name, target=bound)
    yield moves.Walk(by=name, to=along_q(mover.hex, 1))
    for posture in POSTURES_UPWARDS:
        if posture != mover.posture:
            yield moves.ChangePosture(by=name, to=posture)
    for item in [key for key, item in mover.items.items() if not item.hand][:_MOST_ITEMS]:
        yield moves.Ready(by=name, item=item)
    yield moves.Ready(by=name, advantage=True)
    for kind in (moves.Aim, moves.Feint, moves.Concentrate, moves.Wait, moves.Pass):
        yield kind(by=name)
    yield Other(by=name, note="something else")


def _defences(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    name = fighter.name
    if fight.attack is None or fight.attack.target != name:
        yield moves.Defend(by=name)
        return
    defences = [moves.Defend(by=name), moves.Defend(by=name, with_="parry")]
    for key, item in fighter.in_hand.items():
        if item.skill is not None:
            defences.append(moves.Defend(by=name, with_="parry", item=key))
        if item.block is not None:
            defences.append(moves.Defend(by=name, with_="block", item=key))
    attacker = fight.fighters[fight.attack.by].hex
    steps = (along_q(fighter.hex, 1), along_q(fighter.hex, -1))
    away = max(steps, key=lambda step: distance(step, attacker))
    yield from defences
    yield from (replace(defence, retreat=away) for defence in defences)
    yield moves.Defend(by=name, with_="none")


def _attacks(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    name = fighter.name
    weapons = [key for key, item in fighter.in_hand.items() if item.damage]
    for foe in _nearest_foes(fight, fighter) or (None,):
        yield from (moves.Grab(by=name, target=foe, at=at) for at in _PLACES_TO_GRAB)
        yield moves.ChokeHold(by=name, target=foe)
        yield from (moves.ArmLock(by=name, target=foe, at=arm) for arm in ARMS)
        for means in ("punch", "kick", *weapons):
            yield moves.Strike(by=name, target=foe, with_=means)
        yield moves.Strike(by=name, target=foe, at="face")


def _nearest_foes(fight: Fight, fighter: Fighter) -> list[str]:
    """In a crowd: those in a grip with the fighter, then the nearest."""
    name = fighter.name
    close = {side for grip in fight.grapples if name in grip.key[:2] for side in grip.key[:2]}
    foes = [foe for foe in fight.fighters.values() if foe.name != name]
    foes.sort(key=lambda foe: (foe.name not in close, foe.dead, distance(foe.hex, fighter.hex)))
    return [foe.name for foe in foes[:_MOST_FOES]]


def _on_grips(fight: Fight, name: str) -> Iterator[Move]:
    grips = grips_by(fight, name)
    for grip in grips:
        at = cast(Location, grip.at)
        yield from (kind(by=name, target=grip.held, at=at) for kind in _ON_A_GRIP)
        yield moves.Regrip(by=name, target=grip.held, at=at, hands=2 if grip.hands == 1 else 1)
    if not grips:
        yield from (kind(by=name) for kind in _ON_A_GRIP)
        yield moves.Regrip(by=name, hands=1)
