"""Turning a setup into the events that open a fight."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from grapple_fsm.engine import house_rules
from grapple_fsm.engine.dice.rollers import Roller
from grapple_fsm.engine.events import Event, Left, Opened
from grapple_fsm.engine.fields import GM, name_problem
from grapple_fsm.engine.game_master import GmMove
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight, AnySetup
from grapple_fsm.errors import BadInput, Problem, suggestion


def completed(rules: AnyRules, setup: AnySetup) -> AnySetup:
    """The setup with every house rule written out. Raises `BadInput` if it cannot be right."""
    if problems := list(_problems(setup)):
        raise BadInput(*problems)
    in_full = house_rules.stated(rules.house_rules_type, setup.house_rules)
    return replace(setup, house_rules=in_full.flat())


def first_state(rules: AnyRules, setup: AnySetup) -> AnyFight:
    """The state before any dice, from a completed setup. Raises `BadInput`."""
    chosen = house_rules.stated(rules.house_rules_type, setup.house_rules)
    fight: AnyFight = rules.starting_state(setup, chosen)
    rules.check_custom_rules(chosen.custom_rules(chosen.custom_moves), fight)
    return fight


def opening_events(rules: AnyRules, setup: AnySetup, roller: Roller) -> list[Event]:
    """The events of record 0, from a completed setup."""
    fight = first_state(rules, setup)
    scene: Scene[Any] = Scene(fight, GmMove(by=GM, rolls=setup.rolls), roller, rules.machine)
    scene.emit(Opened(fight))
    for name in setup.left:
        scene.emit(Left(name))
    rules.begin(scene, setup)
    return scene.events


def _problems(setup: AnySetup) -> Iterator[Problem]:
    names = list(setup.fighters)
    for index, name in enumerate(names):
        if problem := name_problem(name, names[:index]):
            yield Problem(problem, f"fighters.{name}")
    if setup.dice == "fair" and (setup.seed or setup.rolls):
        given = "seed" if setup.seed else "rolls"
        yield Problem("Nobody can supply fair dice. Leave this out, or use `dice: given`.", given)
    if setup.order is not None and sorted(setup.order) != sorted(names):
        yield Problem(f"List each fighter exactly once: {', '.join(names)}.", "order")
    mentions = [("acted", name) for name in setup.acted] + [("left", name) for name in setup.left]
    for index, grapple in enumerate(setup.grapples):
        place, holder, held = f"grapples[{index}]", grapple.holder, grapple.held
        mentions += [(f"{place}.holder", holder), (f"{place}.held", held)]
        if held in setup.left or (holder in setup.left and grapple.state != "bound"):
            yield Problem("All that a fighter who left can have is a captive.", place)
        if holder == held:
            yield Problem(f"{holder} cannot be both holder and held.", place)
    for field, name in mentions:
        if name not in setup.fighters:
            yield Problem(f"There is no fighter {name!r}. {suggestion(name, names)}", field)
