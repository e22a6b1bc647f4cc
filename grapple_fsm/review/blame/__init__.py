"""Finding the one earlier slip that best explains why a fight file stops playing."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import FightFile
from grapple_fsm.referee.history import Progress
from grapple_fsm.review.blame.leads import Finding, Kind
from grapple_fsm.review.blame.playback import OutOfTries, Playback
from grapple_fsm.review.blame.search import Search, total_size
from grapple_fsm.review.play import check_repeatable
from grapple_fsm.review.wording import counted

# How many moves a search may judge, and how many more for each move of the file.
LIMIT, LIMIT_PER_MOVE = 100_000, 10
MOST_SUSPECTS = 10
# Changes that leave a later problem are listed only up to this place.
_MOST_PARTIAL = 3
_MOST_OTHERS = 3


class Failure(Struct, frozen=True):
    """The first move that is refused unexpectedly, or that does not do what it expects."""

    move: int
    line: int | None
    problem: str


class Suspect(Struct, frozen=True):
    """With this `change` to `move`, the file plays up to move `plays_to`.

    Moves are counted in the file, refused ones too, and 0 is the opening. A move that is left out
    has the number of the one that it should precede. `typed` is that move in short. `others` are
    larger changes in the same place that play as far.
    """

    move: int
    line: int | None
    typed: str | None
    kind: Kind
    change: str
    plays_to: int
    others: list[str]


class Blame(Struct, frozen=True):
    """`explained` says that the first suspect makes all of the file's `moves` play.

    The search judged `tries` moves. It was `cut_short` if it reached its `limit` before its end.
    """

    file: str
    moves: int
    failure: Failure | None
    explained: bool
    summary: str
    suspects: list[Suspect]
    tries: int
    limit: int
    cut_short: bool


def limit_for(file: FightFile, limit: int | None) -> int:
    if limit is None:
        return LIMIT + LIMIT_PER_MOVE * len(file.moves)
    if type(limit) is not int or limit < 1:
        raise BadInput(f"The limit is a whole number of moves, at least 1, not {limit!r:.100}.")
    return limit


def blame(file: FightFile, limit: int | None = None, progress: Progress | None = None) -> Blame:
    check_repeatable(file, "Export the stored encounter as a fight file, which gives its dice.")
    limit, last = limit_for(file, limit), len(file.moves)
    playback = Playback(file, limit, progress)
    if (stop := playback.as_typed.stop) is None:
        summary = "The whole file plays, so there is nothing to blame."
        return Blame(file.name, last, None, False, summary, [], 0, limit, False)
    failure = Failure(stop.entry.n, _line(file, stop.entry.n), stop.problem)
    # Only a search that finds nothing has a use for this, but by then no tries may be left.
    lone_expectation = stop.rule is None and _plays_without_expectation(playback)
    search = Search(playback)
    ranked = list(_suspects(file, search.findings))
    whole = [each for each in ranked if each.plays_to == last]
    suspects = ranked[: min(max(len(whole), _MOST_PARTIAL), MOST_SUSPECTS)]
    summary = _summary(failure, ranked, len(whole), search.cut_short)
    if lone_expectation and not whole:
        summary += f" Only the `expect` of move {failure.move} fails, so it may itself be wrong."
    if search.cut_short:
        summary += f" The search stopped at its limit of {counted(limit, 'move')} judged."
    return Blame(
        file=file.name,
        moves=last,
        failure=failure,
        explained=bool(whole),
        summary=summary,
        suspects=suspects,
        tries=playback.tries,
        limit=limit,
        cut_short=search.cut_short,
    )


def _plays_without_expectation(playback: Playback) -> bool:
    entry = playback.entries[playback.fails_at]
    with suppress(OutOfTries):
        return playback.instead(entry.n, entry._replace(expect=None)).stop is None
    return False


def _suspects(file: FightFile, findings: list[Finding]) -> Iterator[Suspect]:
    """One for each move, best first. The house rules are a place of their own."""
    places: dict[tuple[int, bool], list[Finding]] = {}
    for each in sorted(findings, key=lambda it: (-it.ending.plays_to, total_size(it), -it.n)):
        places.setdefault((each.n, each.kind == "house_rule"), []).append(each)
    for best, *rest in places.values():
        plays_to = best.ending.plays_to
        # One move that may be left out is example enough.
        rivals = (each for each in rest if each.kind != "left_out")
        others = [_change(each) for each in rivals if each.ending.plays_to == plays_to]
        place = best.n, _line(file, best.n), _in_short(file, best.n)
        yield Suspect(*place, best.kind, _change(best), plays_to, others[:_MOST_OTHERS])


def _change(finding: Finding) -> str:
    needs = [f"{roll} in move {n} (such as {result})" for n, roll, result in finding.assumed]
    return f"{finding.change} That also takes {' and '.join(needs)}." if needs else finding.change


def _line(file: FightFile, n: int) -> int | None:
    return file.moves[n - 1].line if n else None


def _in_short(file: FightFile, n: int) -> str | None:
    if not n:
        return None
    move = file.moves[n - 1].move
    return " ".join(filter(None, [move.by, move.do, getattr(move, "target", None)]))


def _summary(failure: Failure, ranked: list[Suspect], whole: int, cut_short: bool) -> str:
    if whole:
        where = f"move {ranked[0].move}" if ranked[0].move else "the opening"
        rivals = f" So does a change in {counted(whole - 1, 'other place')}." * (whole > 1)
        return f"One change to {where} makes the whole file play.{rivals}"
    verdict = f"No single slip {'that was tried ' * cut_short}explains it."
    if not ranked:
        return f"{verdict} No change gets past move {failure.move}."
    return f"{verdict} The best change plays to move {ranked[0].plays_to}, so there may be two."
