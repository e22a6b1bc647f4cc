"""One move, made or only checked."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import NeededRoll
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.render.lines import Lines
from grapple_fsm.render.rulings import ruling_lines
from grapple_fsm.render.states import ending_lines
from grapple_fsm.review.replay import Replay
from grapple_fsm.review.ruling import ruling


def accepted_lines(rules: AnyRules, accepted: Accepted, now: Replay) -> Lines:
    yield from ruling_lines(ruling(rules, accepted.record, accepted.entry.hash))
    if accepted.repeated:
        yield "This move was already in the log, so nothing was added.", "dim"
    yield from ending_lines(rules, now)


def accepted_json(rules: AnyRules, accepted: Accepted) -> dict[str, Any]:
    fields = asdict(ruling(rules, accepted.record, accepted.entry.hash))
    return fields | {"state": rules.view(accepted.moment.fight)}


def needs_lines(needs: Sequence[NeededRoll]) -> Lines:
    yield "The move is legal. Nothing was stored."
    for need in needs:
        target = "" if need.target is None else f", target {need.target}"
        yield f"  It needs {need.name}: {need.dice}{target}"
