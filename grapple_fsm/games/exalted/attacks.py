"""Declaring a clinch, an attack or a slam."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.errors import Refused, suggestion
from grapple_fsm.games.exalted import defences, exchange, options, targets
from grapple_fsm.games.exalted.events import AttackDeclared
from grapple_fsm.games.exalted.fighter import PUNCH, Fighter
from grapple_fsm.games.exalted.moves import Clinch, Slam, Strike
from grapple_fsm.games.exalted.state import CLINCH_SPEED, Attack, Fight
from grapple_fsm.games.exalted.turns import act


def check_clinch(fight: Fight, move: Clinch) -> Iterator[Objection]:
    target = _clinch_target(fight, move)
    if fight.bonds_of(target.name):
        raise Refused("clinch", f"{target.name} is already bound. Try `attack` or `untie`.")
    if fight.clinch_of(target.name):
        raise Refused("clinch", f"{target.name} is already in a clinch. Try `join` or `attack`.")
    if not fight.within(1, fight.fighters[move.by].hex, target.hex):
        yield Objection("clinch", f"{target.name} is over a yard from {move.by}. `move` closer.")
    targets.require_living_other(move, target)


def clinch(scene: Scene[Fight], move: Clinch) -> None:
    target = _clinch_target(scene.fight, move).name
    scene.declare(f"{move.by} tries to clinch {target}")
    act(scene, CLINCH_SPEED, dv_penalty=1)
    _launch(scene, Attack(kind="clinch", attacker=move.by, target=target, stunt=move.stunt))


def _clinch_target(fight: Fight, move: Clinch) -> Fighter:
    def fits(fighter: Fighter) -> bool:
        near = fight.within(1, fight.fighters[move.by].hex, fighter.hex)
        return near and fight.is_free(fighter.name)

    nobody = f"No free fighter is within a yard of {move.by}. `move` closer, or `join` a clinch."
    return targets.chosen(fight, move, move.target, fits, nobody)


def check_strike(fight: Fight, move: Strike) -> None:
    attacker = fight.fighters[move.by]
    if not attacker.has_weapon(move.weapon):
        nearest = suggestion(move.weapon, [PUNCH, *attacker.weapons])
        raise Refused("attack", f"{move.by} has no weapon called {move.weapon}. {nearest}")
    targets.require_living_other(move, targets.chosen(fight, move, move.target))


def strike(scene: Scene[Fight], move: Strike) -> None:
    target = targets.chosen(scene.fight, move, move.target).name
    scene.declare(f"{move.by} attacks {target} with {move.weapon}")
    act(scene, scene.fight.fighters[move.by].weapon(move.weapon).speed, dv_penalty=1)
    attack = Attack(
        attacker=move.by,
        target=target,
        weapon=move.weapon,
        stunt=move.stunt,
        careless=move.careless,
    )
    _launch(scene, attack)


def check_slam(fight: Fight, move: Slam) -> None:
    target = _slam_target(fight, move)
    if target.name in fight.the_clinch(move.by).members:
        refusal = f"{target.name} is in this clinch. Slam an outsider, or try `crush` or `throw`."
        raise Refused("slam", refusal)
    targets.require_living_other(move, target)


def slam(scene: Scene[Fight], move: Slam) -> None:
    held_in = scene.fight.the_clinch(move.by)
    target = _slam_target(scene.fight, move).name
    scene.declare(f"{move.by} swings {held_in.held} at {target}")
    options.take(scene, held_in, "slam")
    attack = Attack(
        kind="slam", attacker=move.by, target=target, stunt=move.stunt, careless=move.careless
    )
    _launch(scene, attack)


def _slam_target(fight: Fight, move: Slam) -> Fighter:
    members = fight.the_clinch(move.by).members
    nobody = "There is nobody outside the clinch to slam. Take another option."
    return targets.chosen(fight, move, move.target, lambda each: each.name not in members, nobody)


def _launch(scene: Scene[Fight], attack: Attack) -> None:
    if defences.open_to(scene.fight, attack):
        scene.emit(AttackDeclared(attack))
    else:
        scene.note(f"{attack.target} has no DV.", "defend")
        exchange.land(scene, attack, "none")
