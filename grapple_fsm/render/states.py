"""The state of a fight, and the receipt for its log."""

from typing import Any

import msgspec

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import Grapple
from grapple_fsm.render.lines import Line, Lines
from grapple_fsm.review.replay import Replay
from grapple_fsm.review.wording import counted


def state_lines(rules: AnyRules, state: dict[str, Any]) -> Lines:
    """`state` is as `rules.view` gives it."""
    due = f"owes: {state['owed']}" if state["owed"] else "to move"
    turn = "Nobody can move." if state["turn"] is None else f"{state['turn']} {due}."
    yield [(f"{rules.clock.capitalize()} {state['time']}. ", "dim"), (turn, "bold")]
    width = max(map(len, state["fighters"]), default=0)
    for name in state["order"]:
        fighter = state["fighters"][name]
        meters = (f"{label} {fighter[left]}/{fighter[full]}" for label, left, full in rules.meters)
        holding = f"  holding {', '.join(fighter['holding'])}" if fighter["holding"] else ""
        place = f" at {fighter['hex']}" if state["positions"] else ""
        about = f"{'  '.join(meters)}  {fighter['posture']}{place}{holding}  "
        yield [(f"  {name:<{width}}  ", "bold"), about, (", ".join(fighter["conditions"]), "red")]
    for grapple in state["grapples"]:
        yield _grapple_line(msgspec.convert(grapple, rules.grapple_type))


def _grapple_line(grapple: Grapple) -> Line:
    hands = counted(grapple.hands, "hand") if grapple.hands else ""
    means = f"with {grapple.means}" if grapple.means else hands
    details = ", ".join(filter(None, (grapple.at.replace("_", " "), means, *grapple.remarks)))
    return [f"  {grapple.holder} > {grapple.held} ({details}): ", (grapple.state, "bold cyan")]


def receipt_line(encounter: str, n: int, head: str) -> Line:
    return [(encounter, "bold"), f" at move {n}, receipt ", (head, "dim")]


def replay_lines(rules: AnyRules, replayed: Replay) -> Lines:
    yield receipt_line(replayed.encounter, replayed.n, replayed.head)
    yield from state_lines(rules, replayed.state)


def ending_lines(rules: AnyRules, now: Replay, *, stored: bool = True) -> Lines:
    """Where the moves that were just made have left the encounter."""
    yield ""
    yield from state_lines(rules, now.state)
    receipt = receipt_line(now.encounter, now.n, now.head)
    yield receipt if stored else ("A dry run: nothing was stored.", "dim")
