"""What follows for grapples and a waiting attack once fighters are hurt, changed or gone."""

from grapple_fsm.engine.scene import Scene
from grapple_fsm.games.exalted import dogpile, grapples
from grapple_fsm.games.exalted.events import AttackEnded, ClinchReordered
from grapple_fsm.games.exalted.fighter import PUNCH
from grapple_fsm.games.exalted.state import Attack, Fight, Grapple


def settle(scene: Scene[Fight]) -> None:
    for grapple in scene.fight.grapples:
        _settle_grapple(scene, grapple)
    attack = scene.fight.pending_attack
    if attack and (obstacle := obstacle_to(scene.fight, attack)):
        scene.emit(AttackEnded())
        scene.note(f"The {attack.kind} is called off: {obstacle}.", attack.kind)


def _settle_grapple(scene: Scene[Fight], grapple: Grapple) -> None:
    fight = scene.fight
    holders, held = grapple.side_of(grapple.holder), grapple.side_of(grapple.held)
    if grapple.held in fight.fighters and fight.fighters[grapple.held].dead:
        grapples.end(scene, grapple, "death")
    elif grapple.state == "bound" and grapple.held in fight.fighters:
        return
    elif not all(any(name in fight.fighters for name in side) for side in (holders, held)):
        grapples.end(scene, grapple, "release")
    elif not any(_is_able(fight, name) for name in holders):
        grapples.end(scene, grapple, "holder_out")
    else:
        _carry_on(scene, grapple)


def _carry_on(scene: Scene[Fight], clinch: Grapple) -> None:
    fight = scene.fight
    if clinch.dogpile:
        able = tuple(name for name in clinch.dogpile if _is_able(fight, name))
        staying = able or (clinch.held,)
        for name in clinch.dogpile:
            if name not in staying:
                scene.note(f"{name} drops out of the dogpile.", "join")
                grapples.schedule(scene, [name], grapples.next_tick(fight, clinch))
        dogpile.regroup(scene, clinch, staying)
    if clinch.attacker not in fight.fighters:
        clinch = scene.fight.the_clinch(clinch.outnumbered)
        scene.emit(ClinchReordered(clinch.key, clinch.holder))


def _is_able(fight: Fight, name: str) -> bool:
    return name in fight.fighters and not fight.fighters[name].incapacitated


def obstacle_to(fight: Fight, attack: Attack) -> str | None:
    """Why a declared attack cannot be rolled."""
    attacker, target = attack.attacker, attack.target
    if not _is_able(fight, attacker):
        return f"{attacker} is out of the fight"
    if target not in fight.fighters or fight.fighters[target].dead:
        return f"{target} is out of the fight"
    if attack.kind == "clinch" and not (fight.is_free(attacker) and fight.is_free(target)):
        return f"{attacker} and {target} are not both free"
    if attack.kind == "slam":
        clinch = fight.clinch_held_by(attacker)
        if clinch is None or target in clinch.members:
            return f"{attacker} holds nobody to swing at {target}"
    if not fight.fighters[attacker].has_weapon(attack.weapon or PUNCH):
        return f"{attacker} has no {attack.weapon}"
    return None
