"""The follow-ups that take control: takedown, pin, disarm and bind."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score, best_of
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps.body import ARM_PARTS, LEGS_AND_FEET
from grapple_fsm.games.gurps.conditions import lay_down
from grapple_fsm.games.gurps.events import ItemDropped
from grapple_fsm.games.gurps.grips import (
    bonds_on,
    described,
    end,
    grip_of,
    grips_by,
    require_transition,
    shift,
)
from grapple_fsm.games.gurps.hands import free_hands, hands_gripping
from grapple_fsm.games.gurps.machine import MACHINE
from grapple_fsm.games.gurps.moves import Bind, Disarm, OnGrip, Pin, Takedown
from grapple_fsm.games.gurps.rolls import quick_contest, regular_contest
from grapple_fsm.games.gurps.scores import (
    GRAPPLING_SKILLS,
    dx_or,
    hampered,
    in_posture,
    strength,
    trained_strength,
    while_held,
)
from grapple_fsm.games.gurps.state import Fight, Fighter, Grapple, Scene
from grapple_fsm.games.gurps.turn import declare


def need_earlier(grip: Grapple, move: OnGrip) -> Iterator[Objection]:
    if grip.new:
        fresh = f"{move.by} has only just taken hold of {described(grip)}"
        yield Objection(move.rule, f"{fresh}. Follow it up next turn.")


def sides(fight: Fight, move: OnGrip) -> tuple[Fighter, Fighter]:
    return fight.fighters[move.by], fight.fighters[move.foe]


def check_takedown(fight: Fight, move: Takedown) -> Iterator[Objection]:
    yield from need_earlier(grip_of(fight, move), move)
    if (foe := fight.fighters[move.foe]).posture != "standing":
        yield Objection("takedown", f"{foe.name} is already {foe.posture}. Try a pin.")


def takedown(scene: Scene, move: Takedown) -> None:
    fight = scene.fight
    mover, foe = sides(fight, move)
    declare(scene, f"{mover.name} tries to take {foe.name} down")
    ours = best_of(
        hampered(fight, mover, dx_or(mover, GRAPPLING_SKILLS), LEGS_AND_FEET),
        trained_strength(fight, mover, sumo=True),
    )
    theirs = best_of(
        while_held(fight, foe, dx_or(foe, GRAPPLING_SKILLS), LEGS_AND_FEET),
        trained_strength(fight, foe, sumo=True),
    )
    contest = quick_contest(scene, (mover, in_posture(mover, ours)), (foe, theirs))
    if contest.verdict == "tie":
        scene.note(f"{foe.name} stays up, and {mover.name} keeps hold.", "takedown")
        return
    winner, loser = (mover, foe) if contest.won else (foe, mover)
    loser_falls = fight.house_rules.takedown_loser == "falls"
    if contest.won or loser_falls:
        lay_down(scene, loser.name)
    if contest.lost or loser_falls:
        end(scene, grips_by(fight, loser.name, winner.name), "lose_takedown")


def check_pin(fight: Fight, move: Pin) -> Iterator[Objection]:
    grip = grip_of(fight, move)
    require_transition(grip, "pin", "pin", "Keep it, or `bind` them.")
    yield from need_earlier(grip, move)
    if fight.fighters[move.foe].posture == "standing":
        yield Objection(
            "pin", f"{move.foe} is standing, and cannot be pinned. Try a takedown first."
        )
    if fight.house_rules.pin_grip == "torso" and grip.at != "torso":
        yield Objection("pin", f"Here a pin needs a torso grip. Grapple {move.foe}'s torso first.")


def pin(scene: Scene, move: Pin) -> None:
    fight = scene.fight
    mover, foe = sides(fight, move)
    declare(scene, f"{mover.name} tries to pin {foe.name}")
    if foe.out or bonds_on(fight, foe.name):
        scene.note(f"{foe.name} cannot resist.", "pin")
    else:
        ours, theirs = _pin_score(fight, mover, foe), _pin_score(fight, foe, mover)
        if not regular_contest(scene, (mover, ours), (foe, theirs)).won:
            scene.note(f"{foe.name} is not pinned, and {mover.name} keeps hold.", "pin")
            return
    lay_down(scene, foe.name)
    shift(scene, grip_of(fight, move), "pin")
    end(scene, grips_by(fight, foe.name), "lose_grip")


def check_disarm(fight: Fight, move: Disarm) -> Iterator[Objection]:
    grip = grip_of(fight, move)
    if _item_under(fight, grip) is None:
        advice = "Grapple an arm or hand that holds an item first"
        raise Refused("disarm", f"{described(grip)} holds nothing. {advice}.")
    yield from need_earlier(grip, move)


def disarm(scene: Scene, move: Disarm) -> None:
    mover, foe = sides(scene.fight, move)
    item = _item_under(scene.fight, grip_of(scene.fight, move))
    assert item is not None
    declare(scene, f"{mover.name} tries to make {foe.name} drop the {item}")
    if regular_contest(scene, (mover, strength(mover)), (foe, strength(foe))).won:
        scene.emit(ItemDropped(foe.name, item))
    else:
        scene.note(f"{foe.name} keeps the {item}.", "disarm")


def check_bind(fight: Fight, move: Bind) -> Iterator[Objection]:
    grip = grip_of(fight, move)
    if not MACHINE.allows(grip.state, "bind"):
        raise Refused("bind", f"{move.by}'s grip on {described(grip)} is no pin. Try a pin first.")
    yield from need_earlier(grip, move)


def bind(scene: Scene, move: Bind) -> None:
    declare(scene, f"{move.by} binds {move.foe}")
    shift(scene, grip_of(scene.fight, move), "bind", hands=0)
    end(scene, grips_by(scene.fight, move.by, move.foe), "release")


def _pin_score(fight: Fight, fighter: Fighter, other: Fighter) -> Score:
    more_hands = _hands_for(fight, fighter, other) > _hands_for(fight, other, fighter)
    return (
        trained_strength(fight, fighter)
        .plus(3 * max(0, fighter.sm - other.sm), "larger", "pin")
        .plus(3 * more_hands, "more free hands", "pin")
    )


def _hands_for(fight: Fight, fighter: Fighter, other: Fighter) -> int:
    return free_hands(fight, fighter) + hands_gripping(fight, fighter.name, other.name)


def _item_under(fight: Fight, grip: Grapple) -> str | None:
    for name, item in fight.fighters[grip.held].items.items():
        if any(grip.at in ARM_PARTS[side] for side in item.sides):
            return name
    return None
