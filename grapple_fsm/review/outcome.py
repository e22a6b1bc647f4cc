"""What counts as the result of a move: who won, and what changed that is not a mere number."""

from collections.abc import Iterator

from grapple_fsm.review.contrasts import contrasts, spelled
from grapple_fsm.review.trying import Attempt
from grapple_fsm.rules.events import Decided
from grapple_fsm.rules.state import AnyFight

Outcome = tuple[str, ...]


def outcome(before: AnyFight, judged: Attempt) -> Outcome:
    """The result in short statements. Two judgings have the same result if these are equal."""
    if refusal := judged.refusal:
        if not refusal.needs:
            return (f"the move is refused ({refusal.rule})",)
        return (*verdicts(judged), *(f"{need.name} must be rolled" for need in refusal.needs))
    changes = [each for each in contrasts(before, judged.fight) if not each.numeric]
    return (*verdicts(judged), *(f"{each.path} is {spelled(each.now)}" for each in changes))


def verdicts(judged: Attempt) -> Outcome:
    return tuple(_verdicts(judged))


def apart(ours: Outcome, *others: Outcome) -> str:
    """What sets an outcome apart from the others, as one clause."""
    shared = set(ours).intersection(*others) if others else set()
    if own := [statement for statement in ours if statement not in shared]:
        return ", ".join(own[:_TOLD])
    missing = dict.fromkeys(each for other in others for each in other if each not in ours)
    return f"it is not so that {', '.join(list(missing)[:_TOLD])}" if missing else "nothing changes"


# Verdicts come first, then grapples and fighters, and last the bookkeeping of turns.
_TOLD = 2


def _verdicts(judged: Attempt) -> Iterator[str]:
    for event in judged.events:
        if isinstance(event, Decided) and event.role == "main":
            won = event.verdict.endswith("success")
            if event.against:
                yield f"{event.fighter} {'wins' if won else 'does not win'}"
            else:
                yield f"{event.name} {'succeeds' if won else 'fails'}"
