"""Printing what an overruling would do, and what it did."""

from collections.abc import Sequence

from grapple_fsm.cli.render.differences import print_heading
from grapple_fsm.cli.render.rulings import INDENT, print_ruling
from grapple_fsm.cli.render.states import print_receipt, print_state
from grapple_fsm.cli.render.terminal import Part, say
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.review.overruling import LaterMove, Overruling, OverrulingPlan

_STATUSES: dict[str, Part] = {
    "refused": ("no longer legal", "red"),
    "needs_dice": ("needs new dice", "yellow"),
    "conflict": ("stopped", "bold red"),
    "unreachable": ("stopped", "bold red"),
    "not_tried": ("not tried", "dim"),
}


def print_plan(plan: OverrulingPlan) -> None:
    say(("As it was ruled", "bold underline"))
    print_ruling(plan.was)
    if plan.was.struck:
        say(
            (f"Move {plan.was.n} is already struck. This goes back to where it was made.", "yellow")
        )
    print_heading("As it would be")
    if plan.ruling:
        print_ruling(plan.ruling)
    else:
        rolls = " and ".join(f"{need.name} ({need.dice})" for need in plan.needs)
        say(f"That depends on {rolls}. Fair dice are only rolled once the overruling is stored.")
    if plan.later:
        print_heading("Later moves, which it strikes")
        _print_later(plan.later, stored=False)


def print_overruling(rules: AnyRules, plan: OverrulingPlan, done: Overruling) -> None:
    print_heading(f"Stored as move {done.ruling.n}")
    if plan.ruling is None:
        print_ruling(done.ruling)
    if any(later.status != "not_tried" for later in done.later):
        _print_later(done.later, stored=True)
    elif done.later:
        command = f"grapple move {done.encounter} gm play_again --move N --reason WHY"
        say(f"The later moves stay struck. To play one again: {command}")
    say()
    print_state(rules, done.state)
    print_receipt(done.encounter, done.n, done.head)


def _print_later(moves: Sequence[LaterMove], stored: bool) -> None:
    for later in moves:
        if later.ruling:
            legal = f"played again as move {later.ruling.n}" if stored else "still legal"
            outcome = "" if later.same_outcome else ", with another outcome"
            status: Part = (legal + outcome, "green" if later.same_outcome else "yellow")
        else:
            status = _STATUSES[later.status]
        say((f"#{later.n:<3} ", "bold"), f"{later.text}: ", status)
        if later.message:
            say(INDENT, later.message, (f" ({later.rule})" if later.rule else "", "magenta"))
        elif later.ruling and not later.same_outcome:
            for line in later.ruling.lines:
                say(INDENT, (line.text, "dim"))
