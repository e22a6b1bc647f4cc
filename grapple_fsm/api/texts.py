"""`str()` of a result is what its command prints.

The results are declared below the renderers, so it is here that each gets its `__str__`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from grapple_fsm.log.tail import Delivery
from grapple_fsm.render.advice import advice_lines
from grapple_fsm.render.audits import audit_lines
from grapple_fsm.render.blames import blame_lines
from grapple_fsm.render.changes import encounters_diff_lines, moves_diff_lines, trace_lines
from grapple_fsm.render.lines import Lines, text
from grapple_fsm.render.listings import delivery_lines, listing_lines
from grapple_fsm.render.odds import legal_lines, odds_lines
from grapple_fsm.render.overrulings import plan_lines
from grapple_fsm.render.rulings import ruling_lines
from grapple_fsm.render.simulations import simulation_lines
from grapple_fsm.render.whatifs import whatif_lines
from grapple_fsm.review.advice import Advice
from grapple_fsm.review.audit import Audit
from grapple_fsm.review.blame import Blame
from grapple_fsm.review.diff import EncountersDiff, MovesDiff
from grapple_fsm.review.dispute import Dispute
from grapple_fsm.review.explain import Explanation
from grapple_fsm.review.listing import Summary
from grapple_fsm.review.odds import Odds
from grapple_fsm.review.odds.legal import LegalMoves
from grapple_fsm.review.overruling import Overruling, OverrulingPlan
from grapple_fsm.review.replay import Replay
from grapple_fsm.review.ruling import Ruling
from grapple_fsm.review.simulation import Simulation
from grapple_fsm.review.trace import Trace
from grapple_fsm.review.whatif import WhatIf

R = TypeVar("R")
P = ParamSpec("P")


def with_text(result: R, render: Callable[P, Lines], *args: P.args, **kwargs: P.kwargs) -> R:
    """For a result whose text needs more than its fields. A struct must have `dict=True`."""
    vars(result)["_lines"] = partial(render, *args, **kwargs)
    return result


def given_lines(result: object) -> Lines:
    """Those of `with_text`. A copy of a struct has only its fields to show."""
    render = vars(result).get("_lines")
    yield from render() if render else [repr(result)]


_RENDERERS: dict[type, Callable[[Any], Lines]] = {
    Advice: advice_lines,
    Audit: audit_lines,
    Blame: blame_lines,
    Delivery: delivery_lines,
    Dispute: given_lines,
    EncountersDiff: encounters_diff_lines,
    Explanation: given_lines,
    LegalMoves: legal_lines,
    MovesDiff: moves_diff_lines,
    Odds: odds_lines,
    Overruling: given_lines,
    OverrulingPlan: plan_lines,
    Replay: given_lines,
    Ruling: ruling_lines,
    Simulation: simulation_lines,
    Summary: lambda summary: listing_lines([summary]),
    Trace: trace_lines,
    WhatIf: whatif_lines,
}


def _text(result: object) -> str:
    return text(_RENDERERS[type(result)](result))


for _kind in _RENDERERS:
    _kind.__str__ = _text  # type: ignore[method-assign, assignment]
