"""What follows for grapples and a waiting attack once fighters are hurt, changed or gone."""

from grapple_fsm.games.exalted.mechanics.attack import move_of
from grapple_fsm.games.exalted.mechanics.dogpile import regroup
from grapple_fsm.games.exalted.mechanics.grapples import end, next_tick, schedule
from grapple_fsm.games.exalted.model.events import AttackEnded, ClinchReordered
from grapple_fsm.games.exalted.model.state import Fight, Grapple, PendingAttack, Scene


def settle(scene: Scene) -> None:
    for grapple in scene.fight.grapples:
        _settle_grapple(scene, grapple)
    attack = scene.fight.pending_attack
    if attack and (obstacle := obstacle_to(scene.fight, attack)):
        scene.emit(AttackEnded())
        scene.note(f"The {attack.kind} is called off: {obstacle}.", attack.kind)


def _settle_grapple(scene: Scene, grapple: Grapple) -> None:
    fight = scene.fight
    holders, held = grapple.side_of(grapple.holder), grapple.side_of(grapple.held)
    if grapple.held in fight.fighters and fight.fighters[grapple.held].dead:
        end(scene, grapple, "death")
    elif grapple.state == "bound" and grapple.held in fight.fighters:
        return
    elif not all(any(name in fight.fighters for name in side) for side in (holders, held)):
        end(scene, grapple, "release")
    elif not any(_is_able(fight, name) for name in holders):
        end(scene, grapple, "holder_out")
    else:
        _carry_on(scene, grapple)


def _carry_on(scene: Scene, clinch: Grapple) -> None:
    fight = scene.fight
    if clinch.dogpile:
        able = tuple(name for name in clinch.dogpile if _is_able(fight, name))
        staying = able or (clinch.held,)
        for name in clinch.dogpile:
            if name not in staying:
                scene.note(f"{name} drops out of the dogpile.", "join")
                schedule(scene, [name], next_tick(fight, clinch))
        regroup(scene, clinch, staying)
    if clinch.attacker not in fight.fighters:
        clinch = scene.fight.the_clinch(clinch.outnumbered)
        scene.emit(ClinchReordered(clinch.key, clinch.holder))


def _is_able(fight: Fight, name: str) -> bool:
    return name in fight.fighters and not fight.fighters[name].incapacitated


def obstacle_to(fight: Fight, attack: PendingAttack) -> str | None:
    """Why a declared attack cannot be rolled."""
    attacker, target = attack.attacker, attack.target
    if not _is_able(fight, attacker):
        return f"{attacker} is out of the fight"
    if target not in fight.fighters or fight.fighters[target].dead:
        return f"{target} is out of the fight"
    return move_of(attack).obstacle(fight)
