"""What a fighter cannot do while `held`, or while `holding` someone else."""

from collections.abc import Iterator

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.games.gurps.body import ARM_PARTS, LEG_PARTS, POSTURES_UPWARDS, SIDES, spoken
from grapple_fsm.games.gurps.grips import bonds_on, grip_on_part, grips_by, grips_on
from grapple_fsm.games.gurps.hands import free_hands, spare_hands
from grapple_fsm.games.gurps.moves import (
    Attack,
    BreakFree,
    ChangePosture,
    Pass,
    Ready,
    Strike,
    Unhurried,
    Walk,
)
from grapple_fsm.games.gurps.scores import strength
from grapple_fsm.games.gurps.state import Fight, Fighter, Grapple
from grapple_fsm.games.gurps.weapons import KICKS, reach_of, weapon_of


def check_helpless(fight: Fight, move: Move) -> Iterator[Objection]:
    if isinstance(move, Pass) or (isinstance(move, Ready) and move.item is None):
        return
    if bonds_on(fight, move.by):
        yield Objection(
            "held", f"{move.by} is bound, and can only `pass` until someone unties them."
        )
    elif not isinstance(move, BreakFree):
        for grip in grips_on(fight, move.by):
            if grip.state == "pinned":
                pinned = f"{move.by} is pinned by {grip.holder}"
                yield Objection("held", f"{pinned}. Try to `break_free`, or `pass`.")
                return


def check_held(fight: Fight, move: Move) -> Iterator[Objection]:
    grips = grips_on(fight, move.by)
    if not grips:
        return
    mover = fight.fighters[move.by]
    if doing := _needs_room(fight, move):
        yield _held(grips[0], f"cannot {doing}")
    if doing := _goes_somewhere(fight, move) or _rises(mover, move):
        for grip in grips:
            if not _can_drag(fight, mover, fight.fighters[grip.holder]):
                over = "more than " if fight.house_rules.drag_holder_at == "over_double" else ""
                yield _held(grip, f"cannot {doing} without {over}twice {grip.holder}'s ST")
                break
    if isinstance(move, Strike):
        yield from _check_strike(fight, mover, move, grips[0])
    elif isinstance(move, Ready) and move.item and not free_hands(fight, mover):
        yield _held(grips[0], "has no free hand to ready anything")


def check_holding(fight: Fight, move: Move) -> Iterator[Objection]:
    grips = grips_by(fight, move.by)
    if grips and (doing := _needs_room(fight, move) or _goes_somewhere(fight, move)):
        pinned = [grip.held for grip in grips if grip.state == "pinned"]
        if foes := [grip.held for grip in grips if grip.held not in pinned]:
            cannot = f"{move.by} cannot {doing} while holding {foes[0]}"
            yield Objection("holding", f"{cannot}. Pin or release {foes[0]} first.")


def steps_in(fight: Fight, move: Attack) -> bool:
    """Whether an attack takes a step. Two who are in a grip are in close combat already."""
    mover, foe = fight.fighters[move.by], fight.fighters[move.foe]
    if not fight.positions or mover.hex == foe.hex:
        return False
    if isinstance(move, Strike) and reach_of(mover, move.means) != 0:
        return False
    return not (grips_by(fight, mover.name, foe.name) or grips_by(fight, foe.name, mover.name))


def _needs_room(fight: Fight, move: Move) -> str | None:
    if isinstance(move, Unhurried):
        return move.do
    if isinstance(move, Strike):
        weapon = weapon_of(fight.fighters[move.by], move.means)
        return "make a ranged attack" if weapon and weapon.ranged else None
    return None


def _goes_somewhere(fight: Fight, move: Move) -> str | None:
    if isinstance(move, Attack):
        return f"step up to {move.foe}" if steps_in(fight, move) else None
    return "move" if isinstance(move, Walk) else None


def _rises(mover: Fighter, move: Move) -> str | None:
    height = POSTURES_UPWARDS.index
    rises = isinstance(move, ChangePosture) and height(move.to) > height(mover.posture)
    return "rise" if rises else None


def _can_drag(fight: Fight, held: Fighter, holder: Fighter) -> bool:
    surplus = strength(held).total - 2 * strength(holder).total
    return surplus > 0 if fight.house_rules.drag_holder_at == "over_double" else surplus >= 0


def _check_strike(fight: Fight, mover: Fighter, move: Strike, held: Grapple) -> Iterator[Objection]:
    if weapon := weapon_of(mover, move.means):
        if not (weapon.close or weapon.ranged):
            yield _held(held, f"has no room to use the {move.means}, which lacks reach C")
        parts = [part for side in weapon.sides for part in ARM_PARTS[side]]
        grip = grip_on_part(fight, mover.name, parts)
    else:
        grip = _grip_that_stops(fight, mover, move)
    if grip:
        yield _held(grip, f"cannot attack with that {spoken(grip.at)}")


def _grip_that_stops(fight: Fight, mover: Fighter, move: Strike) -> Grapple | None:
    """The grip on the limb that an unarmed blow would have to use."""
    limbs = LEG_PARTS if move.means in KICKS else ARM_PARTS
    if move.limb:
        return grip_on_part(fight, mover.name, limbs[move.limb])
    grips = [
        grip_on_part(fight, mover.name, limbs[s]) for s in SIDES if not mover.crippled(*limbs[s])
    ]
    if move.means in KICKS:
        return grips[0] if grips and all(grips) else None
    if move.means == "punch" and spare_hands(fight, mover) and not free_hands(fight, mover):
        return next(grip for grip in grips if grip)
    return None


def _held(grip: Grapple, so: str) -> Objection:
    holds = f"{grip.holder} has {grip.held} by the {spoken(grip.at)}"
    return Objection("held", f"{holds}, and {grip.held} {so}. Try to `break_free` first.")
