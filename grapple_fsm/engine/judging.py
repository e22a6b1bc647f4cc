"""The pure core: check a move, resolve it into events, and fold events into a state."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from grapple_fsm.engine.dice.rollers import Roller
from grapple_fsm.engine.events import Decided, Event, ModifiersCarried, Rolled, Waived
from grapple_fsm.engine.fields import GM, GM_RULE
from grapple_fsm.engine.moves import Move, Objection
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import Refused


class Resolution(NamedTuple):
    events: list[Event]
    fight: AnyFight


def judge(rules: AnyRules, fight: AnyFight, move: Move, roller: Roller) -> Resolution:
    """Check a move, then resolve it. Raises `Refused`."""
    waivers = check(rules, fight, move)
    scene = Scene(fight, move, roller, rules.machine)
    scene.events += waivers
    resolve(rules, scene, move)
    return Resolution(scene.events, scene.fight)


def check(rules: AnyRules, fight: AnyFight, move: Move) -> list[Waived]:
    """Refuse an illegal move, without seeing any dice. Returns what `allow` waived."""
    if move.allow is None:
        for objection in _objections(rules, fight, move):
            raise Refused(*objection)
        return []
    try:
        return [Waived(*objection, move.allow) for objection in _objections(rules, fight, move)]
    except Refused as firm:
        raise Refused(firm.rule, f"{firm.message} This cannot be waived.") from None


def is_legal(rules: AnyRules, fight: AnyFight, move: Move) -> bool:
    try:
        check(rules, fight, move)
    except Refused:
        return False
    return True


def resolve(rules: AnyRules, scene: Scene[Any], move: Move) -> None:
    if move.in_play:
        rules.resolve(scene, move)
        if move.modifiers or scene.fight.carried:
            _carry_modifiers(scene, move)
    else:
        scene.declare(move)
        move.resolve(scene)


def _carry_modifiers(scene: Scene[Any], move: Move) -> None:
    rolled = {str(event.name) for event in scene.events if isinstance(event, Rolled)}
    later = [each for each in move.modifiers if each.carry and each.roll not in rolled]
    kept = (*scene.fight.carried, *later) if scene.fight.owed == "defend" else ()
    if kept != scene.fight.carried:
        scene.emit(ModifiersCarried(kept))


def fold(fight: Any, events: Iterable[Event]) -> Any:
    for event in events:
        fight = event.evolve(fight)
    return fight


def check_mover(fight: AnyFight, move: Move) -> None:
    if move.by != GM:
        fight.named(move.by, "turn")
        if not move.by_fighter:
            raise Refused(GM_RULE, f"Only the game master can {move.do}. Send it with `by: gm`.")
    elif not move.by_gm:
        raise Refused(GM_RULE, f"`{move.do}` is a fighter's move. Name the fighter in `by`.")
    elif not move.reason:
        rule = move.rule if move.by_fighter else GM_RULE
        raise Refused(rule, f"The game master must give a `reason` for `{move.do}`.")


def unused_rolls(move: Move, events: Sequence[Event]) -> list[str]:
    rolled = (event for event in events if isinstance(event, Rolled))
    taken = {str(roll.name) for roll in rolled if roll.source == "given"}
    return [name for name in move.rolls if name not in taken]


def warnings(move: Move, events: Sequence[Event]) -> list[str]:
    """What the move carried that its ruling had no use for."""
    if not (move.rolls or move.modifiers or move.verdicts or move.allow):
        return []
    rolled = {str(event.name): event for event in events if isinstance(event, Rolled)}
    unused = [f"{name} was given but not needed." for name in unused_rolls(move, events)]
    carried = [m for each in events if isinstance(each, ModifiersCarried) for m in each.modifiers]
    for modifier in (each for each in move.modifiers if each not in carried):
        roll = rolled.get(modifier.roll)
        terms = (*roll.terms, *roll.external) if roll else ()
        if modifier.value and not any(term.rule == GM for term in terms):
            unused.append(f"The modifier to {modifier.roll} changed no roll that was made.")
    if move.verdicts:
        decided = {name for each in events if isinstance(each, Decided) for name in each.rolls}
        unused += [f"{name} decided nothing." for name in move.verdicts if name not in decided]
    if move.allow and not any(isinstance(event, Waived) for event in events):
        unused.append("`allow` was not needed: no rule refused this move.")
    return unused


def _objections(rules: AnyRules, fight: AnyFight, move: Move) -> Iterator[Objection]:
    check_mover(fight, move)
    if move.time is not None and move.time != fight.time:
        if fight.turns != "free":
            fixed = f"The time is {fight.time}. Only `turns: free` lets a move set it."
            raise Refused("turn", fixed)
        if move.time < fight.time:
            yield Objection("turn", f"The time is already {fight.time}; it cannot be {move.time}.")
    if brought := move.custom_rules(fight):
        rules.check_custom_rules(brought, fight)
    for each in rules.check(fight, move) if move.in_play else move.check(fight):
        yield Objection(move.rule, each) if isinstance(each, str) else each
