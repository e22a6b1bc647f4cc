"""The encounters of a store."""

from collections.abc import Sequence

from grapple_fsm.log.tail import Delivery
from grapple_fsm.referee.pruning import Deleted, Kept
from grapple_fsm.render.lines import Line, Lines
from grapple_fsm.review.listing import Summary
from grapple_fsm.review.wording import counted


def listing_lines(found: Sequence[Summary], is_filtered: bool = False) -> Lines:
    if not found and is_filtered:
        yield "No encounter has those labels."
    elif not found:
        yield "The store has no encounters. `grapple demo` makes one."
    width = max((len(each.id) for each in found), default=0)
    for each in found:
        name = (f"{each.id:<{width}}  ", "bold")
        if each.opened is None:
            yield [name, (each.damage or "", "red")]
        else:
            when = (f"{each.opened:%Y-%m-%d %H:%M} UTC  ", "dim")
            what = f"{each.rules:<8} {each.n:>6} moves  {', '.join(each.fighters)}"
            labels = "".join(f"  {key}={value}" for key, value in each.labels.items())
            yield [name, when, what, (labels, "dim")]


def delivery_lines(delivery: Delivery) -> Lines:
    move = delivery.record.get("move")
    what = f"{move.get('by')}: {move.get('do')}" if isinstance(move, dict) else "opened"
    when = (f"{delivery.record.get('time')}  ", "dim")
    yield [(f"{delivery.encounter} #{delivery.n}  ", "bold"), when, what]


def pruned_line(outcome: Deleted | Kept, dry_run: bool) -> Line:
    if isinstance(outcome, Kept):
        return [(f"Kept {outcome.id}. ", "yellow"), outcome.message]
    archive = f" Its archive is {outcome.archive}." if outcome.archive else ""
    return f"{'Would delete' if dry_run else 'Deleted'} {outcome.id}.{archive}"


def pruning_lines(deleted: Sequence[Deleted], kept: Sequence[Kept], dry_run: bool) -> Lines:
    yield f"{counted(len(deleted), 'encounter')} {'would be ' if dry_run else ''}deleted."
    if any(each.reason == "consumer" for each in kept):
        yield "--force deletes what a consumer has not finished. `tail --forget` drops a consumer."
