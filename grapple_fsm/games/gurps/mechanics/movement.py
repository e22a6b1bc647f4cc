"""Move, load, and dragging whoever is attached."""

from grapple_fsm.engine import Hex, Moved, Objection, Objections, Score
from grapple_fsm.games.gurps.mechanics.grips import end, grips_by, grips_on
from grapple_fsm.games.gurps.mechanics.scores import slowed
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene

# Up to this many times Basic Lift, this many tenths of Move are left.
_ENCUMBRANCE = ((1, 10), (2, 8), (3, 6), (6, 4), (10, 2))
_MOST_LIFTS = 15


def check_drag(fight: Fight, mover: Fighter, rule: str) -> Objections:
    load, lift = _load(fight, mover), _basic_lift(mover)
    if load > _MOST_LIFTS * lift:
        most = f"{mover.name} can shift {_MOST_LIFTS * lift:g} lb at most, not {load:g}"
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


def _basic_lift(fighter: Fighter) -> float:
    return max(0, fighter.st + fighter.lifting_st) ** 2 / 5


def _load(fight: Fight, mover: Fighter) -> float:
    dragged = [fight.fighters[name] for name in dragged_by(fight, mover.name)]
    # Less a hair, so that a load exactly on a limit is never tipped over it by rounding.
    return mover.load + sum(each.weight + each.load for each in dragged) - 1e-9


def move_score(fight: Fight, mover: Fighter) -> Score:
    score = slowed(mover, Score.of(mover.move, "Move", "fighter"))
    load, lift = _load(fight, mover), _basic_lift(mover)
    tenths = next((tenths for lifts, tenths in _ENCUMBRANCE if load <= lifts * lift), 0)
    label = f"with {max(0, round(load, 2)):g} lb on Basic Lift {lift:g}"
    score = score.becomes(max(1, score.total * tenths // 10), label, "move")
    if mover.posture == "standing":
        return score
    yards = max(1, score.total // 3) if mover.posture == "kneeling" else 1
    return score.becomes(yards, mover.posture, "move", (mover.name, "posture"))
