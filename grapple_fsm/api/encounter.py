"""One fight: moving in it, and looking back over it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypedDict, Unpack

import msgspec
from msgspec.structs import replace

from grapple_fsm.api.fights import FightSource, as_fight_file
from grapple_fsm.api.results import Judged, state_at
from grapple_fsm.api.seat import Seat, checked_number
from grapple_fsm.api.texts import with_text
from grapple_fsm.engine.fields import GM, MAX_NAME_LENGTH
from grapple_fsm.errors import BadInput
from grapple_fsm.files.coerce.scalars import is_visible
from grapple_fsm.files.fight import FightFile, is_fight_file
from grapple_fsm.files.moves import house_rules_from, move_from
from grapple_fsm.log.archive import Archive
from grapple_fsm.referee.history import History
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.render.changes import explanation_lines
from grapple_fsm.render.disputes import dispute_lines
from grapple_fsm.render.overrulings import overruling_lines, plan_lines
from grapple_fsm.render.states import replay_lines
from grapple_fsm.review import exports, overruling, search, simulation, whatif
from grapple_fsm.review.advice import Advice, advice_now
from grapple_fsm.review.audit import Audit, audit
from grapple_fsm.review.diff import EncountersDiff, MovesDiff, diff_encounters, diff_moves
from grapple_fsm.review.dispute import Dispute, dispute
from grapple_fsm.review.explain import Explanation, explain
from grapple_fsm.review.odds import Odds, odds_at, odds_of_fields
from grapple_fsm.review.odds.legal import LegalMoves, legal_now
from grapple_fsm.review.overruling.verdicts import overruling_move
from grapple_fsm.review.replay import Replay, replay
from grapple_fsm.review.ruling import Ruling
from grapple_fsm.review.search.filters import Filter
from grapple_fsm.review.trace import Trace, trace


class Supposing(TypedDict, total=False):
    """What a what-if changes. `moves` and `rolls` are keyed by move number."""

    house_rules: Mapping[str, Any]
    fighters: Mapping[str, Mapping[str, Any]]
    moves: Mapping[int, Mapping[str, Any]]
    rolls: Mapping[int, Mapping[str, Any]]


class Wanted(TypedDict, total=False):
    """Which rulings to list. `start` and `end` are move numbers, and `time` is like `"4-6"`."""

    fighter: str
    grapple: str
    event: str
    time: int | str
    ref: str
    start: int
    end: int


class Encounter:
    """From a `Referee` or `open_archive`. Every call sees the moves that others have stored."""

    def __init__(self, history: History, path: str | None = None) -> None:
        self._history = history
        self._path = path

    @property
    def id(self) -> str:
        return self._history.id

    @property
    def n(self) -> int:
        """The number of the last move."""
        return self._now().latest.n

    @property
    def head(self) -> str:
        """The last record's hash: a receipt for the whole log."""
        return self._now().latest.head

    def state(self, at: int | None = None) -> dict[str, Any]:
        history = self._now()
        return state_at(history, history.latest if at is None else history.moment_at(at))

    def move(
        self, /, by: str, do: str, *, n: int | None = None, seat: str = GM, **fields: Any
    ) -> Judged:
        """Judge a move and store it. Write `with_` and `from_` for those two fields.

        With `n`, the move must get that number: a retry is safe, and a stale move is a `Conflict`.
        `seat` is recorded as the sender. Corrections are moves too, by `"gm"`.
        """
        stored = self._stored()
        if not (isinstance(seat, str) and seat.isprintable() and 0 < len(seat) <= MAX_NAME_LENGTH):
            raise BadInput(f"A seat is 1 to {MAX_NAME_LENGTH} printable characters.")
        if not is_visible(seat) and seat not in self._now().latest.fight.fighters:
            raise BadInput("A seat's name needs a character that can be seen.")
        n = checked_number(n)
        fields |= {"by": by, "do": do}
        accepted = stored.submit(partial(move_from, stored.rules, fields=fields), n=n, seat=seat)
        return Judged(stored, accepted)

    def seat(self, name: str) -> Seat:
        """A fighter's, `"gm"` or `"spectator"`. The name is looked up at each move."""
        return Seat(name, self._stored)

    def legal(self, fighter: str | None = None) -> LegalMoves:
        return legal_now(self._now(), fighter)

    def advise(self, fighter: str | None = None) -> Advice:
        """A fighter's moves, ranked by where they lead. By default, whoever is to move."""
        return advice_now(self._now(), fighter)

    def simulate(
        self,
        until: str,
        *,
        within: int | None = None,
        runs: int = simulation.RUNS,
        seed: str | int = simulation.SEED,
        plans: Mapping[str, str | Sequence[str]] | None = None,
        house_rules: Mapping[str, Any] | None = None,
        at: int | None = None,
        cores: int | None = None,
    ) -> simulation.Simulation:
        """The chance that `until` is met, from playing on in memory after move `at`, or the last.

        With `house_rules`, that reading is played too, on the same dice.
        """
        history = self._now()
        other = house_rules_from(history.rules, house_rules or {}, Path())
        asked = simulation.Asked(until, within, runs, seed, plans or {}, other, at, cores)
        return simulation.simulate(history, asked)

    def odds(self, move: int | Mapping[str, Any]) -> Odds:
        """Of a past move, by number, or of a move that could be made now, by its fields."""
        history = self._now()
        return odds_at(history, move) if isinstance(move, int) else odds_of_fields(history, move)

    def log(self, *, follow: bool = False, **wanted: Unpack[Wanted]) -> Iterator[Ruling]:
        """With `follow`, it waits for new moves until the encounter is closed or deleted."""
        return (each for each in self._log_with_pauses(follow=follow, **wanted) if each)

    def _log_with_pauses(
        self, *, follow: bool = False, **wanted: Unpack[Wanted]
    ) -> Iterator[Ruling | None]:
        return (search.following if follow else search.rulings)(self._now(), Filter(**wanted))

    def replay(self, to: int | None = None) -> Replay:
        replayed = replay(self._history, to)
        return with_text(replayed, replay_lines, self._history.rules, replayed)

    def audit(self, receipt: str | None = None) -> Audit:
        return audit(self._history.entries, receipt)

    def explain(self, n: int) -> Explanation:
        explained = explain(self._now(), n)
        return with_text(explained, explanation_lines, self._history.rules, explained)

    def trace(self, path: str) -> Trace:
        return trace(self._now(), path)

    def diff(self, left: int, right: int) -> MovesDiff:
        return diff_moves(self._now(), left, right)

    def compare(self, other: "Encounter | FightSource") -> EncountersDiff:
        """With another encounter, a fight, or the path of an archive."""
        return diff_encounters(self._now(), compared(other))

    def dispute(self, n: int) -> Dispute:
        found = dispute(self._now(), n)
        return with_text(found, dispute_lines, found, self.id, self._path or self.id)

    def whatif(self, **changes: Unpack[Supposing]) -> whatif.WhatIf:
        return whatif.whatif(self._now(), _changes(self._history, changes))

    def fork(self, *, id: str | None = None, **changes: Unpack[Supposing]) -> "Encounter":
        """A what-if as an encounter of its own, in memory until `Referee.save` stores it."""
        return Encounter(whatif.fork(self._now(), _changes(self._history, changes), id))

    def plan_overruling(
        self,
        n: int,
        verdict: str,
        *,
        roll: str | None = None,
        rolls: Mapping[str, Any] | None = None,
    ) -> overruling.OverrulingPlan:
        """What `overrule` would do, and which later moves would still be legal."""
        history = self._now()
        move = overruling_move(history, n, verdict, reason="a preview", roll=roll, rolls=rolls)
        return overruling.preview(history, move)

    def overrule(
        self,
        n: int,
        verdict: str,
        *,
        reason: str,
        who: str | None = None,
        roll: str | None = None,
        rolls: Mapping[str, Any] | None = None,
        play_again: bool = False,
    ) -> overruling.Overruling:
        """Strike move `n` and all after it, and resolve it again with its dice and this verdict."""
        move = overruling_move(
            self._now(), n, verdict, reason=reason, who=who, roll=roll, rolls=rolls
        )
        stored = self._stored()
        plan = overruling.preview(stored, move)
        done = overruling.overrule(stored, move, play_again, n=plan.n)
        rules = stored.rules
        return with_text(done, lambda: chain(plan_lines(plan), overruling_lines(rules, plan, done)))

    def export(
        self,
        format: exports.Format = "archive",
        *,
        start: int | None = None,
        end: int | None = None,
    ) -> Iterator[bytes]:
        """The pieces of a file, for `writelines`. Only an archive must hold every move."""
        return iter(exports.exported(self._now(), format, start, end))

    def _now(self) -> History:
        if isinstance(self._history, LiveHistory):
            self._history.refresh()
        return self._history

    def _stored(self) -> LiveHistory:
        if not isinstance(self._history, LiveHistory):
            raise BadInput(f"{self.id} is not in a store, so it takes no moves.")
        return self._history

    def __repr__(self) -> str:
        return f"<Encounter {self.id}>"


def open_archive(path: str | PathLike[str]) -> Encounter:
    """An exported log, to read with no store."""
    return Encounter(History(Archive(path)), fspath(path))


def compared(side: Encounter | FightSource) -> History | FightFile:
    if isinstance(side, Encounter):
        return side._now()
    if isinstance(side, Mapping) or is_fight_file(Path(side)):
        return as_fight_file(side)
    return History(Archive(side))


def _changes(history: History, changes: Supposing) -> whatif.Changes:
    try:
        typed = msgspec.convert(changes, whatif.Changes, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(str(error)) from None
    return replace(typed, house_rules=house_rules_from(history.rules, typed.house_rules, Path()))
