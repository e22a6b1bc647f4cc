"""`explain`."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import MOVE_NUMBER, EncounterArgument, JsonOption, StoreOption, opened
from grapple_fsm.cli.render.differences import print_changes, print_heading
from grapple_fsm.cli.render.rulings import print_ruling
from grapple_fsm.cli.render.states import print_state
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.review import explain as explaining


def explain(
    encounter: EncounterArgument,
    move: Annotated[int, MOVE_NUMBER, Parameter(help="The move's number. 0 is the opening.")],
    /,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        explained = explaining.explain(history, move)
    if json:
        print_json(explained)
        return
    print_ruling(explained.ruling)
    if explained.struck_by:
        say((f"Move {explained.struck_by} struck it, so it no longer counts.", "red"))
    _print_reasons(explained.reasons)
    if move:
        print_heading("Before")
        print_state(history.rules, explained.before)
    print_heading("After")
    print_state(history.rules, explained.after)
    print_changes("What changed", explained.changes)


def _print_reasons(reasons: Sequence[explaining.Reason]) -> None:
    text_width = max((len(reason.text) for reason in reasons), default=0)
    rule_width = max((len(reason.rule) for reason in reasons), default=0)
    for of, terms in groupby(reasons, lambda reason: reason.of):
        print_heading(of)
        for term in terms:
            rule = f"({term.rule})".ljust(rule_width + 2)
            say(f"  {term.text:<{text_width}}  ", (rule, "magenta"), "  ", (term.source, "cyan"))
