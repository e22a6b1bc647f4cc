"""Playing a fight file's moves into a new encounter, and checking what it expects."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from grapple_fsm.engine.house_rules import Value
from grapple_fsm.engine.judging import unused_rolls
from grapple_fsm.errors import BadInput, Problem, Refused
from grapple_fsm.files.expect import Expect, unmet
from grapple_fsm.files.fight import FightFile, FileMove
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.history import PROGRESS_EVERY, Progress
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.review.account import Refusal
from grapple_fsm.review.wording import worded


class PlayedMove(NamedTuple):
    """One of the file's moves. It is neither accepted nor refused if play had already stopped."""

    typed: FileMove
    accepted: Accepted | None = None
    refusal: Refusal | None = None
    unmet: tuple[str, ...] = ()
    surprise: bool = False


class PlayedFile(NamedTuple):
    draft: Draft
    moves: list[PlayedMove]
    file: FightFile

    @property
    def ok(self) -> bool:
        return not any(attempt.surprise or attempt.unmet for attempt in self.moves)

    def problems(self, file: str) -> Iterator[Problem]:
        """Each refusal that was not expected, and each expectation that was not met."""
        for attempt in self.moves:
            if attempt.surprise and attempt.refusal:
                yield Problem(str(attempt.refusal), None, file, attempt.typed.line)
            yield from (Problem(each, None, file, attempt.typed.line) for each in attempt.unmet)
        if not self.ok and (older := _older_values_that_play(self.file)):
            written = ", ".join(f"{key}: {worded(value)}" for key, value in older.items())
            advice = f"To restore them, add `house_rules: {{{written}}}`"
            yield Problem(f"It plays under the older rules. {advice}.", None, file)


def play(
    file: FightFile,
    encounter: str | None = None,
    keep_going: bool = False,
    progress: Progress | None = None,
) -> PlayedFile:
    """Nothing is stored until the draft is saved."""
    draft = Draft(file.rules, file.setup, encounter)
    attempts: list[PlayedMove] = []
    stopped = False
    for index, typed in enumerate(file.moves, start=1):
        attempts.append(
            PlayedMove(typed) if stopped else _attempt(draft, typed, file.name, attempts)
        )
        stopped = stopped or (attempts[-1].surprise and not keep_going)
        if progress and index % PROGRESS_EVERY == 0:
            progress(index)
    return PlayedFile(draft, attempts, file)


def _older_values_that_play(file: FightFile) -> dict[str, Value]:
    """The older values of the house rules that the file leaves unsaid, if it plays under them."""
    setup = file.setup
    older = {
        key: rule.older
        for key, rule in file.rules.house_rules.items()
        if key not in file.stated_house_rules
        and rule.older is not None
        and rule.older != setup.house_rules[key]
    }
    if older and setup.dice != "fair":
        with suppress(BadInput):
            if play(replace(file, setup=replace(setup, house_rules=setup.house_rules | older))).ok:
                return older
    return {}


def check_repeatable(file: FightFile, advice: str) -> None:
    """For questions about how a file plays, which have no one answer with fair dice."""
    if file.setup.dice == "fair":
        message = f"Fair dice fall anew each time a file is played. {advice}"
        raise BadInput(Problem(message, "dice", file.name or None))


def _attempt(draft: Draft, typed: FileMove, file: str, earlier: list[PlayedMove]) -> PlayedMove:
    try:
        accepted = draft.submit(typed.move, line=typed.line)
    except Refused as refused:
        # Asked with the refusal alone, since a miss in the state does not make it a surprise.
        foreseen = Expect(typed.expect.refused if typed.expect else None)
        expected = not unmet(foreseen, draft.rules, draft.latest.fight, [], refused)
        refusal = _with_advice(Refusal.of(refused), earlier[-1].accepted if earlier else None)
        return PlayedMove(typed, None, refusal, _unmet(draft, typed, [], refused), not expected)
    except BadInput as error:
        raise BadInput(Problem(str(error), None, file, typed.line)) from None
    return PlayedMove(typed, accepted, None, _unmet(draft, typed, accepted.record.events, None))


def _with_advice(refusal: Refusal, previous: Accepted | None) -> Refusal:
    """People write a blow's dice with the attack, when it is the defence that settles it."""
    if previous is None:
        return refusal
    unused = unused_rolls(previous.record.move, previous.record.events)
    if early := " and ".join(need.name for need in refusal.needs if need.name in unused):
        advice = f"Bring {early} here from the move before, where it was not needed."
        return replace(refusal, message=f"{refusal.message} {advice}")
    return refusal


def _unmet(
    draft: Draft, typed: FileMove, events: list[Any], refused: Refused | None
) -> tuple[str, ...]:
    if typed.expect is None:
        return ()
    return tuple(unmet(typed.expect, draft.rules, draft.latest.fight, events, refused))
