"""From a fight file to the first move, and from any state back to a fight file."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score
from grapple_fsm.errors import BadInput
from grapple_fsm.games.exalted import fallout, grapples, turns
from grapple_fsm.games.exalted.fighter import PUNCH, from_spec, to_spec
from grapple_fsm.games.exalted.house_rules import HouseRules
from grapple_fsm.games.exalted.opening_problems import problems
from grapple_fsm.games.exalted.options import HOLDS_TO_PIN
from grapple_fsm.games.exalted.pools import count_successes, trait_pool
from grapple_fsm.games.exalted.setup import GrappleSpec, Setup
from grapple_fsm.games.exalted.state import CLINCH_SPEED, Fight, Grapple

LATEST_FIRST_TICK = 6


def starting_state(setup: Setup) -> Fight:
    attack = setup.pending_attack
    if attack and attack.kind == "attack":
        attack = replace(attack, weapon=attack.weapon or PUNCH)
    fight = Fight(
        house_rules=msgspec.convert(setup.house_rules, HouseRules),
        turns=setup.turns,
        positions=setup.positions,
        time=setup.tick,
        turn=None,
        owed=None,
        acted=setup.acted,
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


def begin(scene: Scene[Fight], setup: Setup) -> None:
    if setup.join_battle:
        results = dict(_join_battle(scene))
        best = max(results.values(), default=0)
        for name, result in results.items():
            grapples.schedule(scene, [name], setup.tick + min(LATEST_FIRST_TICK, best - result))
    fallout.settle(scene)
    turns.pass_turn(scene)


def _join_battle(scene: Scene[Fight]) -> Iterator[tuple[str, int]]:
    for name in scene.fight.order:
        fighter = scene.fight.fighters[name]
        dice = Score.of(fighter.wits, "Wits", "turn").plus(fighter.awareness, "Awareness", "turn")
        yield name, count_successes(scene, trait_pool(scene, fighter, "join_battle", dice))


def fields_of(fight: Fight) -> Setup:
    return Setup(
        rules="exalted",
        house_rules=asdict(fight.house_rules),
        turns=fight.turns,
        positions=fight.positions,
        tick=fight.time,
        fighters={name: to_spec(fighter) for name, fighter in fight.fighters.items()},
        order=fight.order,
        acted=fight.acted,
        grapples=tuple(_grapple_spec(grapple) for grapple in fight.grapples),
        pending_attack=fight.pending_attack,
    )


def _grapple_spec(grapple: Grapple) -> GrappleSpec:
    if grapple.state == "bound":
        return GrappleSpec(holder=grapple.holder, held=grapple.held, state="bound")
    return GrappleSpec(**asdict(grapple))
