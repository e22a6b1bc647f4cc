"""Printing the state of a fight."""

from typing import Any

from grapple_fsm.cli.render.terminal import say
from grapple_fsm.engine.rule_set import AnyRules


def print_state(rules: AnyRules, state: dict[str, Any]) -> None:
    """`state` is as `rules.view` gives it."""
    say((f"{rules.clock.capitalize()} {state['time']}. ", "dim"), (whose_move(state), "bold"))
    width = max(map(len, state["fighters"]), default=0)
    for name in state["order"]:
        fighter = state["fighters"][name]
        meters = (f"{label} {fighter[left]}/{fighter[full]}" for label, left, full in rules.meters)
        holding = f"  holding {', '.join(fighter['holding'])}" if fighter["holding"] else ""
        place = f" at {fighter['hex']}" if state["positions"] else ""
        say(
            (f"  {name:<{width}}  ", "bold"),
            f"{'  '.join(meters)}  {fighter['posture']}{place}{holding}  ",
            (", ".join(fighter["conditions"]), "red"),
        )
    for grapple in state["grapples"]:
        part, hands = grapple["at"].replace("_", " "), grapple["hands"]
        using = f", {hands} hand{'' if hands == 1 else 's'}" if hands else ""
        grip = f"  {grapple['holder']} > {grapple['held']} ({part}{using}): "
        say(grip, (grapple["state"], "bold cyan"))


def whose_move(state: dict[str, Any]) -> str:
    if state["turn"] is None:
        return "Nobody can move."
    return (
        f"{state['turn']} owes: {state['owed']}." if state["owed"] else f"{state['turn']} to move."
    )


def print_receipt(encounter: str, n: int, head: str) -> None:
    say((encounter, "bold"), f" at move {n}, receipt ", (head, "dim"))
