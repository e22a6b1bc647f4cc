"""Punches, kicks and weapons."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score
from grapple_fsm.errors import Refused, suggestion
from grapple_fsm.games.gurps.attack_roll import check_attack, make_attack
from grapple_fsm.games.gurps.body import LEG_PARTS, SIDES, penalty_to_strike, spoken
from grapple_fsm.games.gurps.hands import empty_sides, need_hands
from grapple_fsm.games.gurps.moves import Strike
from grapple_fsm.games.gurps.scores import dx_or
from grapple_fsm.games.gurps.state import Fight, Fighter, PendingAttack, Scene
from grapple_fsm.games.gurps.turn import declare
from grapple_fsm.games.gurps.weapons import KICKS, UNARMED, reach_of, weapon_of


def check_strike(fight: Fight, move: Strike) -> Iterator[Objection]:
    mover, means = fight.fighters[move.by], move.means
    if means == "punch":
        yield from need_hands(fight, mover, 1, "attack")
        if move.limb and move.limb not in empty_sides(mover):
            unfit = f"{move.by}'s {move.limb} hand is full or crippled"
            yield Objection("attack", f"{unfit}. Punch with another.")
    elif means in KICKS:
        if all(mover.crippled(*LEG_PARTS[side]) for side in ([move.limb] if move.limb else SIDES)):
            crippled = f"{move.by} cannot kick with a crippled leg or foot"
            yield Objection("attack", f"{crippled}. Use another limb.")
    else:
        _require_weapon(mover, move)
    reach = reach_of(mover, means)
    yield from check_attack(fight, move, _score(mover, move), reach if reach != 0 else 1)


def strike(scene: Scene, move: Strike) -> None:
    part, means = f"{move.foe}'s {spoken(move.at)}", move.means
    doing = f"{spoken(means)} {part}" if means in UNARMED else f"hit {part} with the {means}"
    declare(scene, f"{move.by} tries to {doing}")
    attack = PendingAttack(
        by=move.by, do="attack", target=move.foe, at=move.at, hands=0, with_=means
    )
    make_attack(scene, move, _score(scene.fight.fighters[move.by], move), attack)


def _require_weapon(mover: Fighter, move: Strike) -> None:
    name, weapon = move.means, mover.items.get(move.means)
    if weapon is None:
        choices = suggestion(name, [*UNARMED, *mover.in_hand])
        raise Refused("attack", f"{mover.name} has no {name}. {choices}")
    if not weapon.hand:
        raise Refused("attack", f"{mover.name}'s {name} is not in hand. `ready` it first.")
    if weapon.skill is None or weapon.damage is None:
        raise Refused("attack", f"The {name} is no weapon until it has a `skill` and `damage`.")
    if move.back_kick:
        raise Refused("attack", f"Choose the {name} or a `back_kick`, not both.")


def _score(mover: Fighter, move: Strike) -> Score:
    weapon, means = weapon_of(mover, move.means), move.means
    if weapon and weapon.skill is not None:
        score = Score.of(weapon.skill, means, "attack")
    else:
        score = dx_or(mover, ("karate", "brawling")).plus(
            KICKS.get(means, 0), spoken(means), "attack"
        )
    return score.plus(penalty_to_strike(move.at), spoken(move.at), "attack")
