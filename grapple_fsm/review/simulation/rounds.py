"""Sharing runs out among cores, in a way that cannot change the answer.

What `Tactics` chooses depends on what it has met. So runs come in fixed batches, and batches in
rounds. Every batch starts from what the earlier rounds learnt, and knows nothing of its neighbours.
"""

import copyreg
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import count, repeat
from time import monotonic
from typing import Any

from msgspec import msgpack

from grapple_fsm.engine.registry import rule_set
from grapple_fsm.engine.state import Setup
from grapple_fsm.review.advice.tactics import Choices
from grapple_fsm.review.simulation.runs import Question, Runner, Tally

_SMALLEST_BATCH, _LARGEST_BATCH, _MOST_BATCHES = 10, 500, 64
# Starting the workers takes about this long, so a shorter job goes without them.
SECONDS_ALONE = 0.5
# A worker whose parent was killed ends after this long.
_IDLE_SECONDS = 30

_runner: Runner


def play_all(
    question: Question, runs: int, cores: int | None, progress: Callable[[int], None] | None
) -> list[Tally]:
    """One tally for each reading."""
    totals, runner = [Tally.empty() for _ in question.starts], Runner(question)
    began, pool = monotonic(), None
    with ExitStack() as stack:
        for batches in _rounds(runs):
            known = [dict(total.learnt) for total in totals]
            while batches:
                if not pool and cores != 1 and batches[1:] and monotonic() - began >= SECONDS_ALONE:
                    pool = _started(question, cores, stack)
                now, batches = (batches, []) if pool else (batches[:1], batches[1:])
                played = (
                    pool.map(_play, now, repeat(known)) if pool else [runner.play(now[0], known)]
                )
                for batch, tallies in zip(now, played, strict=True):
                    for total, tally in zip(totals, tallies, strict=True):
                        total.add(tally)
                    if progress:
                        progress(batch.stop)
    return totals


def _rounds(runs: int) -> Iterator[list[range]]:
    """They are small while there is much to learn."""
    done = 0
    for doublings in count():
        many = min(2**doublings, _MOST_BATCHES)
        size = min(_SMALLEST_BATCH * 2**doublings // many, _LARGEST_BATCH)
        starts = range(done, min(done + many * size, runs), size)
        if not starts:
            return
        yield [range(start, min(start + size, runs)) for start in starts]
        done += many * size


def _started(question: Question, cores: int | None, stack: ExitStack) -> Any:
    # Unlike `multiprocessing`, it never runs the caller's script again, on any platform.
    from loky import ProcessPoolExecutor, cpu_count  # type: ignore[import-untyped]

    copyreg.pickle(type(question.rules), lambda rules: (rule_set, (rules.name,)))
    # A game's types may be made at run time, which pickle cannot follow.
    starts = [(isinstance(each, Setup), msgpack.encode(each)) for each in question.starts]
    sent = question._replace(starts=()), starts
    workers = min(cores or _MOST_BATCHES, cpu_count())
    pool = ProcessPoolExecutor(workers, timeout=_IDLE_SECONDS, initializer=_prepare, initargs=sent)
    stack.callback(pool.shutdown, kill_workers=True)
    return pool


def _prepare(question: Question, starts: Sequence[tuple[bool, bytes]]) -> None:
    global _runner
    # Ctrl-C reaches the whole group, and it is for the parent to stop this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    rules = question.rules
    decoded = [
        msgpack.decode(data, type=rules.setup_type if is_setup else rules.fight_type)
        for is_setup, data in starts
    ]
    _runner = Runner(question._replace(starts=decoded))


def _play(runs: range, known: Sequence[Choices]) -> list[Tally]:
    return _runner.play(runs, known)
