"""A move's outcome: who won, and what changed that is not a mere number.

Disputes, what-ifs and diffs all go by it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grapple_fsm.engine.events import Decided
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight, Grapple
from grapple_fsm.engine.trial import SUCCESSES
from grapple_fsm.files.expect import GripPath
from grapple_fsm.review.attempts import Attempt
from grapple_fsm.review.contrasts import Contrast, contrasts
from grapple_fsm.review.values import FREE
from grapple_fsm.review.wording import briefly

_MOST_TOLD = 2


class Statement(NamedTuple):
    """`denial` tells an outcome that lacks it. `bookkeeping` is told if nothing else differs."""

    text: str
    denial: str = ""
    bookkeeping: bool = False


Outcome = tuple[Statement, ...]


def outcome(before: AnyFight, judged: Attempt) -> Outcome:
    """Two judgings from one state have the same result if their outcomes are equal."""
    if refusal := judged.refusal:
        if not refusal.needs:
            return (Statement(f"the move is refused ({refusal.rule})"),)
        needed = [Statement(f"{need.name} must be rolled") for need in refusal.needs]
        return (*verdicts(judged), *needed)
    after = judged.fight
    return (*verdicts(judged), _next_move(after), *_changes(judged.rules, before, after))


def flip(before: AnyFight, was: Attempt, start: AnyFight, now: Attempt) -> str | None:
    """How a move judged from `start` has another outcome than it had from `before`, if it has.

    What already set those two states apart is not the move's doing.
    """
    given = set(_changes(was.rules, before, start))
    old, new = (
        tuple(each for each in outcome(before, judged) if each not in given)
        for judged in (was, now)
    )
    return None if old == new else apart(new, old)


def verdicts(judged: Attempt) -> Outcome:
    return tuple(map(Statement, _verdicts(judged)))


def apart(ours: Outcome, *others: Outcome) -> str:
    """What sets an outcome apart from the others, as one clause."""
    shared = set(ours).intersection(*others) if others else set()
    own = [each for each in ours if each not in shared]
    lacking = [each for other in others for each in other if each not in ours]
    told = [each.text for each in own if not each.bookkeeping] or [
        each.denial for each in lacking if each.denial
    ]
    if told:
        return " and ".join(list(dict.fromkeys(told))[:_MOST_TOLD])
    return own[0].text if own else "the turn goes on differently"


def told_apart(outcomes: Sequence[Outcome]) -> dict[Outcome, str]:
    """A clause for each outcome. Where two would read alike, each also says how they differ."""
    told = {one: apart(one, *(each for each in outcomes if each != one)) for one in outcomes}
    clauses = {}
    for one, text in told.items():
        alike = [each for each in outcomes if each != one and told[each] == text]
        clauses[one] = f"{text} ({apart(one, *alike)})" if alike else text
    return clauses


def _changes(rules: AnyRules, before: AnyFight, after: AnyFight) -> Iterator[Statement]:
    grips = {str(GripPath(*each.key)): each for each in (*before.grapples, *after.grapples)}
    for change in contrasts(before, after):
        if not change.numeric and change.path not in ("turn", "owed"):
            yield from _statements(change, after, grips)
    yield from _conditions(rules, before, after)


def _next_move(fight: AnyFight) -> Statement:
    if fight.turn is None:
        return Statement("nobody can move", bookkeeping=True)
    owes = f" and owes `{fight.owed}`" if fight.owed else ""
    return Statement(f"{fight.turn} moves next{owes}", bookkeeping=True)


def _statements(
    change: Contrast, fight: AnyFight, grips: dict[str, Grapple]
) -> Iterator[Statement]:
    now, (owner, _, field) = briefly(change.now), change.path.rpartition(".")
    if grip := grips.get(change.path):
        what = grip.in_words
        yield Statement(f"{what} ends", f"{what} does not end") if now == FREE else _is(what, now)
    elif owner in fight.fighters and field == "posture":
        yield _is(owner, now)
    elif field != "conditions":
        yield Statement(f"`{change.path}` is {now}", bookkeeping=True)


def _conditions(rules: AnyRules, before: AnyFight, after: AnyFight) -> Iterator[Statement]:
    """Read as users see them, since a game may derive them from numbers, as death from wounds."""
    for name in after.fighters:
        if name not in before.fighters:
            continue
        was, now = (rules.fighter_view(each, name)["conditions"] for each in (before, after))
        yield from (_is(name, _condition(each)) for each in now if each not in was)
        for words in (_condition(each) for each in was if each not in now):
            yield Statement(f"{name} is no longer {words}", f"{name} is still {words}")


def _is(subject: str, what: str) -> Statement:
    return Statement(f"{subject} is {what}", f"{subject} is not {what}")


def _condition(condition: str) -> str:
    """`crippled:left_arm` is `crippled in the left arm`."""
    return condition.replace(":", " in the ").replace("_", " ")


def _verdicts(judged: Attempt) -> Iterator[str]:
    for event in judged.events:
        if isinstance(event, Decided) and event.role == "main":
            won = event.verdict in SUCCESSES
            if event.against:
                yield f"{event.fighter} {'wins' if won else 'does not win'}"
            else:
                yield f"{event.name} {'succeeds' if won else 'fails'}"
