"""From a fight file to the first move, and from any state back to a fight file."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from grapple_fsm.engine import BadInput, Score, recast
from grapple_fsm.games.exalted.house_rules import HouseRules
from grapple_fsm.games.exalted.mechanics.attack import attack_types
from grapple_fsm.games.exalted.mechanics.consequences import settle
from grapple_fsm.games.exalted.mechanics.grapples import schedule
from grapple_fsm.games.exalted.mechanics.options import HOLDS_TO_PIN
from grapple_fsm.games.exalted.mechanics.pools import count_successes, trait_pool
from grapple_fsm.games.exalted.mechanics.turns import pass_turn
from grapple_fsm.games.exalted.model.fighter import PUNCH, FighterSpec, from_spec
from grapple_fsm.games.exalted.model.setup import GrappleSpec, Setup
from grapple_fsm.games.exalted.model.state import CLINCH_SPEED, Fight, Grapple, Scene
from grapple_fsm.games.exalted.opening_problems import problems

LATEST_FIRST_TICK = 6


def starting_state(setup: Setup, house_rules: HouseRules) -> Fight:
    attack = setup.pending_attack
    if attack and attack.kind in attack_types() and attack_types()[attack.kind].armed:
        attack = replace(attack, weapon=attack.weapon or PUNCH)
    fight = recast(
        setup,
        Fight,
        house_rules=house_rules,
        time=setup.tick,
        turn=None,
        owed=None,
        order=setup.order or tuple(setup.fighters),
        fighters={name: from_spec(name, spec) for name, spec in setup.fighters.items()},
        grapples=tuple(_grapple(spec, setup.tick) for spec in setup.grapples),
        pending_attack=attack,
    )
    if found := list(problems(setup, fight)):
        raise BadInput(*found)
    return fight


def _grapple(spec: GrappleSpec, now: int) -> Grapple:
    if spec.state == "bound":
        return Grapple(holder=spec.holder, held=spec.held, attacker=spec.holder, state="bound")
    implied_holds = HOLDS_TO_PIN if spec.state == "pinned" else int(spec.last_option == "hold")
    holds = implied_holds if spec.holds is None else spec.holds
    # An option is owed just after a control roll, which spent the last Hold and set the clock.
    just_rolled = spec.owed == "option"
    defaults: dict[str, Any] = {
        "state": "pinned" if holds >= HOLDS_TO_PIN else "grappled",
        "holds": holds,
        "last_option": "hold" if holds and not just_rolled else "none",
        "attacker": spec.holder,
        "tick": now + CLINCH_SPEED if just_rolled else now,
    }
    given = {key: value for key, value in asdict(spec).items() if value is not None}
    return Grapple(**(defaults | given))


def begin(scene: Scene, setup: Setup) -> None:
    if setup.join_battle:
        results = dict(_join_battle(scene))
        best = max(results.values(), default=0)
        for name, result in results.items():
            schedule(scene, [name], setup.tick + min(LATEST_FIRST_TICK, best - result))
    settle(scene)
    pass_turn(scene)


def _join_battle(scene: Scene) -> Iterator[tuple[str, int]]:
    for name in scene.fight.order:
        fighter = scene.fight.fighters[name]
        dice = Score.of(fighter.wits, "Wits", "turn").plus(fighter.awareness, "Awareness", "turn")
        yield name, count_successes(scene, trait_pool(scene, fighter, "join_battle", dice))


def fields_of(fight: Fight) -> Setup:
    return recast(
        fight,
        Setup,
        rules="exalted",
        house_rules={},
        tick=fight.time,
        fighters={name: recast(each, FighterSpec) for name, each in fight.fighters.items()},
        grapples=tuple(_grapple_spec(grapple) for grapple in fight.grapples),
    )


def _grapple_spec(grapple: Grapple) -> GrappleSpec:
    if grapple.state == "bound":
        return GrappleSpec(holder=grapple.holder, held=grapple.held, state="bound")
    return recast(grapple, GrappleSpec)
