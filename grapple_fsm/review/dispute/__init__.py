"""Settling an argument about one move: would another reading, or another roll, have changed it?"""

from collections.abc import Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import FightFile
from grapple_fsm.referee.corrections import played
from grapple_fsm.referee.history import History, Step
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.review.account import Account, Refusal, account
from grapple_fsm.review.attempts import SameDice, attempt, totals
from grapple_fsm.review.contrasts import contrasts
from grapple_fsm.review.dispute.case import Case
from grapple_fsm.review.dispute.closeness import Closeness, closeness
from grapple_fsm.review.dispute.numbers import NumberTried, numbers_tried
from grapple_fsm.review.dispute.readings import EFFECTS, Effect, Reading, readings
from grapple_fsm.review.dispute.recalled import Recalled, recalled
from grapple_fsm.review.dispute.recollection import Recollection
from grapple_fsm.review.play import check_repeatable, play
from grapple_fsm.review.unstruck import judged_in, unstruck_moves

_OVERTURNING: dict[Effect, str] = {
    "flips": "the result flips under {}",
    "allows": "the move is allowed under {}",
    "refuses": "the move is refused under {}",
    "needs_die": "a die that nobody rolled is needed under {}",
}
_DRIFT = "Today's rules judge this move differently than its record does, and are used here."


class Dispute(Struct, frozen=True, dict=True):
    """`answer` says it in brief, and `stands` that no reading or remembered die changes the result.

    `numbers` are apart from both, since most results flip at some value of one.
    A refused move has a `refusal` in place of its `ruling`. Only a fight file has a `line`, and
    `recalled` if it has half-remembered dice. The `ruling` is then one of those that fit.
    `skipped` are the file's earlier moves that were refused although it does not expect that.
    """

    n: int
    answer: str
    stands: bool
    ruling: Account | None
    refusal: Refusal | None
    closeness: list[Closeness]
    readings: list[Reading]
    numbers: list[NumberTried]
    recalled: Recalled | None = None
    line: int | None = None
    skipped: list[int] = []


def dispute(history: History, n: int) -> Dispute:
    return dispute_step(history.rules, *history.step(n))


def most_open_to_dispute(history: History) -> Dispute | None:
    """The move that another reading changes most, and among those the nearest to flipping."""

    def interest(found: Dispute) -> tuple[int, float]:
        effect = max((EFFECTS.index(each.effect) for each in found.readings), default=0)
        rolls = [*found.closeness, *(roll for each in found.readings for roll in each.closeness)]
        return effect, -min((roll.distance for roll in rolls if roll.distance), default=inf)

    steps = (history.step(move.n) for move in unstruck_moves(history))
    disputes = (dispute_step(history.rules, *step, with_numbers=False) for step in steps)
    most = max(disputes, key=interest, default=None)
    return most and dispute(history, most.n)


def dispute_step(
    rules: AnyRules, before: AnyMoment, step: Step, with_numbers: bool = True
) -> Dispute:
    """Dispute a recorded move. `before` is the moment that the record before it left."""
    record = step.record
    if (move := played(record)) is None:
        raise BadInput(f"Move {record.n} is a {record.move.do}, so it has no ruling to dispute.")
    fight = judged_in(before, record).fight
    judged = attempt(rules, fight, move, SameDice(record.events, move.rolls))
    found = _disputed(rules, record.n, [Case(fight, move, judged)], None, with_numbers)
    same_numbers = not judged.refusal and totals(judged.events) == totals(record.events)
    if not same_numbers or contrasts(judged.fight, step.moment.fight):
        return replace(found, answer=f"{_DRIFT} {found.answer}", stands=False)
    return replace(found, ruling=account(move, record.events))


def dispute_file(file: FightFile, n: int) -> Dispute:
    """Dispute the `n`th move of a fight file, where refused moves count too."""
    if not 1 <= n <= len(file.moves):
        span = f"Choose from 1 to {len(file.moves)}." if file.moves else "It has no moves."
        raise BadInput(f"{file.name or 'The file'} has no move {n}. {span}")
    step = file.moves[n - 1]
    first_unsure = next(
        (at for at, each in enumerate(file.moves[:n], 1) if each.half_remembered), n
    )
    check_repeatable(file, "Dispute the stored encounter.")
    sure = replace(file, moves=file.moves[: first_unsure - 1])
    draft, attempts, _ = play(sure, keep_going=True)
    skipped = [at for at, each in enumerate(attempts, 1) if each.surprise]
    before = draft.latest
    if isinstance(step.move, LOG_MOVES) and first_unsure == n:
        entry, record, moment, _ = draft.submit(step.move)
        found = dispute_step(file.rules, before, Step(entry, record, moment))
        return replace(found, n=n, line=step.line, skipped=skipped)
    recollection = Recollection(file, before.fight, before.n)
    for earlier in range(first_unsure, n):
        recollection.play(earlier)
    cases = recollection.cases(n)
    remembered = any(case.values for case in cases)
    memory = recalled(n, cases, recollection.narrowed_by) if remembered else None
    found = _disputed(file.rules, n, cases, memory)
    return replace(found, line=step.line, skipped=skipped + recollection.skipped)


def _disputed(
    rules: AnyRules,
    n: int,
    cases: Sequence[Case],
    memory: Recalled | None = None,
    with_numbers: bool = True,
) -> Dispute:
    made = [case for case in cases if not case.judged.refusal] or cases
    fight, move, judged, _ = typical = made[len(made) // 2]
    tried = list(readings(rules, cases))
    settled = all(each.effect not in _OVERTURNING for each in tried)
    answer = _answer(tried, judged.refusal)
    if memory:
        answer = f"{memory.text} {answer}" if memory.holds or not settled else memory.text
    measured = len(cases) == 1 and not judged.refusal
    return Dispute(
        n=n,
        answer=answer,
        stands=settled and (memory is None or memory.holds),
        ruling=None if judged.refusal else account(move, judged.events),
        refusal=judged.refusal,
        closeness=closeness(rules, fight, move, typical.roller()) if measured else [],
        readings=tried,
        numbers=list(numbers_tried(rules, typical)) if with_numbers and len(cases) == 1 else [],
        recalled=memory,
    )


def _answer(tried: Sequence[Reading], refusal: Refusal | None) -> str:
    def under(effect: Effect) -> str:
        return " or ".join(f"`{each.label}`" for each in tried if each.effect == effect)

    clauses = [
        words.format(under(effect)) for effect, words in _OVERTURNING.items() if under(effect)
    ]
    if clauses:
        sentence = ", and ".join(clauses)
        return f"{sentence[0].upper()}{sentence[1:]}."
    if refusal:
        return "It is refused under every reading."
    if under("numbers"):
        return f"It stands under every reading, though the numbers change under {under('numbers')}."
    return "It stands under every reading."
