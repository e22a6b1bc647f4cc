"""Moving, dragging, changing posture, and the other maneuvers that touch no foe."""

from collections.abc import Iterator

from grapple_fsm.engine.events import Moved, PostureChanged
from grapple_fsm.engine.fields import Hex
from grapple_fsm.engine.hexes import distance
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score
from grapple_fsm.engine.table import named
from grapple_fsm.errors import Refused, suggestion
from grapple_fsm.games.gurps.body import POSTURES_UPWARDS
from grapple_fsm.games.gurps.conditions import can_rise
from grapple_fsm.games.gurps.events import ItemDropped, ItemReadied
from grapple_fsm.games.gurps.gear import Hand
from grapple_fsm.games.gurps.grips import end, grips_by, grips_on
from grapple_fsm.games.gurps.hands import empty_sides, need_hands, open_sides
from grapple_fsm.games.gurps.moves import ChangePosture, Ready, Unhurried, Walk
from grapple_fsm.games.gurps.rolls import success_roll
from grapple_fsm.games.gurps.scores import hampered, level, slowed, worked
from grapple_fsm.games.gurps.state import Fight, Fighter, Grapple, Scene
from grapple_fsm.games.gurps.turn import declare

# Up to this many times Basic Lift, this many tenths of Move are left.
_ENCUMBRANCE = ((1, 10), (2, 8), (3, 6), (6, 4), (10, 2))
_MOST_LIFTS = 15


def check_walk(fight: Fight, move: Walk) -> Iterator[Objection]:
    mover = fight.fighters[move.by]
    yield from check_drag(fight, mover, "move")
    if not fight.positions:
        return
    if move.to is None:
        raise Refused("move", "Say where with `to`, such as `to: [1, 0]`.")
    yards, most = distance(mover.hex, move.to), _move(fight, mover)
    if yards > most.total:
        too_far = f"That is {yards} yards, and {move.by} can go {worked(most)}"
        yield Objection("move", f"{too_far}. Choose a nearer hex.")


def walk(scene: Scene, move: Walk) -> None:
    where = f" to {list(move.to)}" if move.to else ""
    dragged = " and ".join(_dragged(scene.fight, move.by))
    declare(scene, f"{move.by} moves{where}{dragged and f', dragging {dragged}'}")
    most = _move(scene.fight, scene.fight.fighters[move.by])
    if len(most.terms) > 1:
        scene.reckon(move.by, "Move", most)
    go(scene, move.by, move.to)


def check_drag(fight: Fight, mover: Fighter, rule: str) -> Iterator[Objection]:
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
    for each in (name, *_dragged(scene.fight, name)):
        if to is not None and scene.fight.fighters[each].hex != to:
            scene.emit(Moved(each, to))


def check_posture(fight: Fight, move: ChangePosture) -> Iterator[Objection]:
    mover = fight.fighters[move.by]
    steps_up = POSTURES_UPWARDS.index(move.to) - POSTURES_UPWARDS.index(mover.posture)
    if steps_up == 0:
        yield Objection("move", f"{move.by} is already {move.to}. To stay so, `pass`.")
    elif steps_up > 0 and not can_rise(mover):
        raise Refused("move", f"{move.by} cannot rise on a crippled leg or foot, but can crawl.")
    elif steps_up > 1:
        yield Objection("move", f"{move.by} cannot stand straight up. Go to kneeling first.")


def change_posture(scene: Scene, move: ChangePosture) -> None:
    doing = {"lying": "lies down", "kneeling": "kneels", "standing": "stands up"}[move.to]
    declare(scene, f"{move.by} {doing}")
    scene.emit(PostureChanged(move.by, move.to))


def check_ready(fight: Fight, move: Ready) -> Iterator[Objection]:
    mover = fight.fighters[move.by]
    if (move.item is None) == (not move.advantage):
        raise Refused("move", "Say what to ready: either an `item` or an `advantage`.")
    if move.item is None:
        return
    if move.item not in mover.items:
        raise Refused("move", f"{move.by} has no {move.item}. {suggestion(move.item, mover.items)}")
    if mover.items[move.item].hand:
        raise Refused("move", f"{move.by} has the {move.item} in hand already, and can use it.")
    yield from need_hands(fight, mover, 1, "move")


def ready(scene: Scene, move: Ready) -> None:
    fight, mover = scene.fight, scene.fight.fighters[move.by]
    if move.item is None:
        advantage = move.advantage if isinstance(move.advantage, str) else "an advantage"
        declare(scene, f"{move.by} switches {advantage} on or off")
        return
    held = grips_on(fight, move.by)
    declare(scene, f"{move.by} {'tries to ready' if held else 'readies'} the {move.item}")
    dx = hampered(fight, mover, level(mover, "dx"))
    if held and success_roll(scene, move.by, "ready", dx, "held").lost:
        scene.emit(ItemDropped(move.by, move.item))
    else:
        scene.emit(ItemReadied(move.by, move.item, _hand_to_fill(fight, mover)))


def check_unhurried(fight: Fight, move: Unhurried) -> Iterator[Objection]:
    if move.target is not None:
        named(fight, move.target, "move")
    yield from ()


def take_time(scene: Scene, move: Unhurried) -> None:
    declare(scene, f"{move.by} {move.do}s{f' ({move.target})' if move.target else ''}")


def _hand_to_fill(fight: Fight, mover: Fighter) -> Hand:
    sides = open_sides(fight, mover)
    in_extra_hands = sum(item.hand == "extra_hand" for item in mover.items.values())
    if not sides and mover.arms - 2 > in_extra_hands:
        return "extra_hand"
    return "right_hand" if (sides or empty_sides(mover))[0] == "right" else "left_hand"


def _dragged(fight: Fight, name: str) -> list[str]:
    holders = [grip.holder for grip in grips_on(fight, name)]
    return list(dict.fromkeys([*holders, *(grip.held for grip in grips_by(fight, name))]))


def _parted(fight: Fight, name: str) -> list[Grapple]:
    """The grips between someone who would be dragged and someone who would stay."""
    going = {name, *_dragged(fight, name)}
    return [
        grip
        for grip in fight.grapples
        if grip.state != "bound" and (grip.holder in going) != (grip.held in going)
    ]


def _basic_lift(fighter: Fighter) -> float:
    return max(0, fighter.st + fighter.lifting_st) ** 2 / 5


def _load(fight: Fight, mover: Fighter) -> float:
    dragged = [fight.fighters[name] for name in _dragged(fight, mover.name)]
    # Less a hair, so that a load exactly on a limit is never tipped over it by rounding.
    return mover.load + sum(each.weight + each.load for each in dragged) - 1e-9


def _move(fight: Fight, mover: Fighter) -> Score:
    score = slowed(mover, Score.of(mover.move, "Move", "fighter"))
    load, lift = _load(fight, mover), _basic_lift(mover)
    tenths = next((tenths for lifts, tenths in _ENCUMBRANCE if load <= lifts * lift), 0)
    label = f"with {max(0, round(load, 2)):g} lb on Basic Lift {lift:g}"
    score = score.becomes(max(1, score.total * tenths // 10), label, "move")
    if mover.posture == "standing":
        return score
    yards = max(1, score.total // 3) if mover.posture == "kneeling" else 1
    return score.becomes(yards, mover.posture, "move", (mover.name, "posture"))
