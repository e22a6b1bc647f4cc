"""What an overruling would do, and what it did."""

from collections.abc import Sequence

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import with_their_dice
from grapple_fsm.render.lines import INDENT, Lines, Part, heading, indented
from grapple_fsm.render.rulings import ruling_lines
from grapple_fsm.render.states import ending_lines
from grapple_fsm.review.overruling import Overruling, OverrulingPlan
from grapple_fsm.review.overruling.replaying import LaterMove
from grapple_fsm.review.replay import Replay

_STATUSES: dict[str, Part] = {
    "refused": ("no longer legal", "red"),
    "parted": ("stopped", "yellow"),
    "needs_dice": ("needs new dice", "yellow"),
    "conflict": ("stopped", "bold red"),
    "unreachable": ("stopped", "bold red"),
    "not_tried": ("not tried", "dim"),
}


def plan_lines(plan: OverrulingPlan) -> Lines:
    yield "As it was ruled", "bold underline"
    yield from ruling_lines(plan.was)
    if plan.was.struck:
        yield f"Move {plan.was.n} is already struck. This goes back to where it was made.", "yellow"
    yield from heading("As it would be")
    if plan.ruling:
        yield from ruling_lines(plan.ruling)
    else:
        rolls = with_their_dice(plan.needs)
        yield f"That depends on {rolls}. Fair dice are only rolled once the overruling is stored."
    if plan.later:
        yield from heading("Later moves, which it strikes")
        yield from _later(plan.later, stored=False)


def overruling_lines(rules: AnyRules, plan: OverrulingPlan, done: Overruling) -> Lines:
    """They follow the plan's."""
    yield from heading(f"Stored as move {done.ruling.n}")
    if plan.ruling is None:
        yield from ruling_lines(done.ruling)
    if any(later.status != "not_tried" for later in done.later):
        yield from _later(done.later, stored=True)
    elif done.later:
        command = f"grapple move {done.encounter} gm play_again --move N --reason WHY"
        yield f"The later moves stay struck. To play one again: {command}"
    yield from ending_lines(rules, Replay(done.encounter, done.n, done.head, done.state))


def _later(moves: Sequence[LaterMove], stored: bool) -> Lines:
    for later in moves:
        if later.ruling:
            legal = f"played again as move {later.ruling.n}" if stored else "still legal"
            outcome = "" if later.same_outcome else ", with another outcome"
            status: Part = (legal + outcome, "green" if later.same_outcome else "yellow")
        else:
            status = _STATUSES[later.status]
        yield [(f"#{later.n:<3} ", "bold"), f"{later.text}: ", status]
        if later.message:
            yield [INDENT, later.message, (f" ({later.rule})" if later.rule else "", "magenta")]
        elif later.ruling and not later.same_outcome:
            yield from indented((line.text for line in later.ruling.lines), "dim")
