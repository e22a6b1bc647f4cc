"""What counts as the result of a move: who won, and what changed that is not a mere number."""

from collections.abc import Iterator
from typing import NamedTuple

from grapple_fsm.review.contrasts import Contrast, contrasts, grips_of, spelled
from grapple_fsm.review.trying import Attempt
from grapple_fsm.rules.events import Decided
from grapple_fsm.rules.state import AnyFight, Grapple
from grapple_fsm.rules.trial import SUCCESSES

_MOST_TOLD = 2


class Statement(NamedTuple):
    """`denial` tells an outcome that lacks it. `bookkeeping` is told if nothing else differs."""

    text: str
    denial: str = ""
    bookkeeping: bool = False


Outcome = tuple[Statement, ...]


def outcome(before: AnyFight, judged: Attempt) -> Outcome:
    """Two judgings have the same result if their outcomes are equal."""
    if refusal := judged.refusal:
        if not refusal.needs:
            return (Statement(f"the move is refused ({refusal.rule})"),)
        needed = [Statement(f"{need.name} must be rolled") for need in refusal.needs]
        return (*verdicts(judged), *needed)
    grips = grips_of(before) | grips_of(judged.fight)
    changes = [each for each in contrasts(before, judged.fight) if not each.numeric]
    return (*verdicts(judged), *(_statement(each, before, grips) for each in changes))


def verdicts(judged: Attempt) -> Outcome:
    return tuple(map(Statement, _verdicts(judged)))


def apart(ours: Outcome, *others: Outcome) -> str:
    """What sets an outcome apart from the others, as one clause."""
    shared = set(ours).intersection(*others) if others else set()
    own = [each for each in ours if each not in shared]
    lacking = [each for other in others for each in other if each not in ours]
    told = (
        [each.text for each in own if not each.bookkeeping]
        or [each.denial for each in lacking if each.denial]
        or [each.text for each in own]
    )
    return " and ".join(list(dict.fromkeys(told))[:_MOST_TOLD]) or "the turn goes on differently"


def _statement(change: Contrast, fight: AnyFight, grips: dict[str, Grapple]) -> Statement:
    now = spelled(change.now)
    if grip := grips.get(change.path):
        what = f"{grip.holder}'s grip on {grip.held}'s {grip.at.replace('_', ' ')}"
        if now == "free":
            return Statement(f"{what} ends", f"{what} does not end")
        return Statement(f"{what} is {now}", f"{what} is not {now}")
    owner = change.path.rpartition(".")[0]
    if owner in grips or change.path.partition(".")[0] in fight.__struct_fields__:
        return Statement(f"{change.path} is {now}", bookkeeping=True)
    return Statement(f"{change.path} is {now}", f"{change.path} is not {now}")


def _verdicts(judged: Attempt) -> Iterator[str]:
    for event in judged.events:
        if isinstance(event, Decided) and event.role == "main":
            won = event.verdict in SUCCESSES
            if event.against:
                yield f"{event.fighter} {'wins' if won else 'does not win'}"
            else:
                yield f"{event.name} {'succeeds' if won else 'fails'}"
