"""From a fight file to the first move, and from any state back to a fight file."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from grapple_fsm.engine import BadInput, Score, recast
from grapple_fsm.games.exalted.house_rules import HouseRules
from grapple_fsm.games.exalted.mechanics.attack import move_of
from grapple_fsm.games.exalted.mechanics.consequences import settle
from grapple_fsm.games.exalted.mechanics.grapples import clinch_speed, schedule
from grapple_fsm.games.exalted.mechanics.pools import count_successes, trait_pool
from grapple_fsm.games.exalted.mechanics.turns import pass_turn
from grapple_fsm.games.exalted.model.fighter import FighterSpec, from_spec
from grapple_fsm.games.exalted.model.setup import GrappleSpec, Setup
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene
from grapple_fsm.games.exalted.opening_problems import holds_to_pin, problems


def starting_state(setup: Setup, house_rules: HouseRules) -> Fight:
    fight = recast(
        setup,
        Fight,
        house_rules=house_rules,
        time=setup.tick,
        turn=None,
        owed=None,
        order=setup.order or tuple(setup.fighters),
        fighters={name: from_spec(name, spec) for name, spec in setup.fighters.items()},
        grapples=(),
    )
    fight = replace(fight, grapples=tuple(_grapple(fight, spec) for spec in setup.grapples))
    if found := list(problems(setup, fight)):
        raise BadInput(*found)
    if attack := fight.pending_attack:
        weapon = getattr(move_of(attack), "weapon", None)
        return replace(fight, pending_attack=replace(attack, weapon=weapon))
    return fight


def _grapple(fight: Fight, spec: GrappleSpec) -> Grapple:
    if spec.state == "bound":
        return Grapple(holder=spec.holder, held=spec.held, attacker=spec.holder, state="bound")
    to_pin = holds_to_pin(fight, spec)
    implied_holds = to_pin if spec.state == "pinned" else int(spec.last_option == "hold")
    holds = implied_holds if spec.holds is None else spec.holds
    # An unknown attacker is reported with the other problems.
    attacker = spec.attacker if spec.attacker in fight.fighters else spec.holder
    speed = spec.speed or clinch_speed(fight, attacker)
    # An option is owed just after a control roll, which spent the last Hold and set the clock.
    just_rolled = spec.owed == "option"
    defaults: dict[str, Any] = {
        "state": "pinned" if holds >= to_pin else "grappled",
        "holds": holds,
        "last_option": "hold" if holds and not just_rolled else "none",
        "attacker": attacker,
        "speed": speed,
        "tick": fight.time + speed if just_rolled else fight.time,
    }
    given = {key: value for key, value in asdict(spec).items() if value is not None}
    given.pop("holds_to_pin", None)
    return Grapple(**(defaults | given))


def begin(scene: Scene, setup: Setup) -> None:
    if setup.join_battle:
        results = dict(_join_battle(scene))
        best = max(results.values(), default=0)
        latest = scene.fight.number("join_battle.latest")
        for name, result in results.items():
            schedule(scene, [name], setup.tick + min(latest, best - result))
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
        grapples=tuple(_grapple_spec(fight, grapple) for grapple in fight.grapples),
    )


def _grapple_spec(fight: Fight, grapple: Grapple) -> GrappleSpec:
    if grapple.state == "bound":
        return GrappleSpec(holder=grapple.holder, held=grapple.held, state="bound")
    usual_speed = grapple.speed == clinch_speed(fight, grapple.attacker)
    spec = recast(grapple, GrappleSpec, speed=None if usual_speed else grapple.speed)
    pinned = grapple.state == "pinned"
    if pinned == (grapple.holds >= fight.number("hold.to_pin")):
        return spec
    return replace(spec, holds_to_pin=grapple.holds if pinned else grapple.holds + 1)
