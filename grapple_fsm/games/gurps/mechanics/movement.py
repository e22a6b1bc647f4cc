"""Move, load, and dragging whoever is attached."""

from grapple_fsm.engine import Hex, Moved, Objection, Objections, Score, distance
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by, grips_on
from grapple_fsm.games.gurps.mechanics.scores import slowed
from grapple_fsm.games.gurps.mechanics.wording import counted
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene

# Up to this many times Basic Lift, this number is the share of Move that is left.
_ENCUMBRANCE = ((2, "move.light"), (3, "move.medium"), (6, "move.heavy"), (10, "move.extra_heavy"))


def check_within(fight: Fight, mover: Fighter, foe: Fighter, yards: int) -> Objections:
    if not fight.within(yards, mover.hex, foe.hex):
        away = f"{foe.name} is {distance(mover.hex, foe.hex)} yards from {mover.name}"
        yield f"{away}. Move to within {counted(yards, 'yard')} first."


def check_step(fight: Fight, mover: Fighter, rule: str) -> Objections:
    """What any move to another hex needs."""
    if mover.posture == "sitting":
        yield Objection(rule, f"{mover.name} is sitting. Change `posture` first.")
    load = _load(fight, mover)
    limit = fight.number("move.most_load") * basic_lift(mover)
    if load > limit:
        most = f"{mover.name} can shift {limit:g} lb at most, not {load:g}"
        yield Objection(rule, f"{most}. Shed some of the load first.")
    if parted := _parted(fight, mover.name):
        parts = f"That would pull {parted[0].held} out of {parted[0].holder}'s grip"
        yield Objection(rule, f"{parts}. Stay here until that grip has ended.")


def go(scene: Scene, name: str, to: Hex | None) -> None:
    """Go to a hex with everyone who is attached."""
    end(scene, _parted(scene.fight, name), "lose_grip")
    for each in (name, *dragged_by(scene.fight, name)):
        if to is not None and scene.fight.fighters[each].hex != to:
            scene.emit(Moved(each, to))


def dragged_by(fight: Fight, name: str) -> list[str]:
    holders = [grip.holder for grip in grips_on(fight, name)]
    return list(dict.fromkeys([*holders, *(grip.held for grip in grips_by(fight, name))]))


def _parted(fight: Fight, name: str) -> list[Grapple]:
    """The grips between someone who would be dragged and someone who would stay."""
    going = {name, *dragged_by(fight, name)}
    return [
        grip
        for grip in fight.grapples
        if grip.state != "bound" and (grip.holder in going) != (grip.held in going)
    ]


def basic_lift(fighter: Fighter) -> float:
    return max(0, fighter.st + fighter.lifting_st) ** 2 / 5


def _load(fight: Fight, mover: Fighter) -> float:
    dragged = [fight.fighters[name] for name in dragged_by(fight, mover.name)]
    # Less a hair, so that a load exactly on a limit is never tipped over it by rounding.
    return mover.load + sum(each.weight + each.load for each in dragged) - 1e-9


def move_score(fight: Fight, mover: Fighter) -> Score:
    score = slowed(fight, mover, Score.of(mover.move, "Move", "fighter"))
    load, lift = _load(fight, mover), basic_lift(mover)
    label = f"with {max(0, round(load, 2)):g} lb on Basic Lift {lift:g}"
    if load <= lift:
        score = score.becomes(max(1, score.total), label, "move")
    elif id := next((id for lifts, id in _ENCUMBRANCE if load <= lifts * lift), None):
        score = score.made(max(1, score.total * fight.number(id) // 100), fight, id, label)
    else:
        score = score.made(1, fight, "move.most_load", label)
    if mover.posture == "standing":
        return score
    cause = (mover.name, "posture")
    if mover.posture in ("kneeling", "crawling"):
        yards = max(1, score.total // fight.number("move.kneeling"))
        return score.made(yards, fight, "move.kneeling", mover.posture, cause)
    return score.made(fight.number("move.lying"), fight, "move.lying", mover.posture, cause)
