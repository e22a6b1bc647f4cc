"""The API for asyncio. Each method is its blocking twin, run in a thread."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Iterator
from dataclasses import dataclass
from functools import partial, wraps
from threading import Lock
from typing import Any, Concatenate, Generic, Literal, ParamSpec, Self, TypeVar

from grapple_fsm.api.encounter import Encounter
from grapple_fsm.api.fights import FightSource
from grapple_fsm.api.referee import Played, Referee
from grapple_fsm.api.seat import Seat
from grapple_fsm.api.texts import given_lines, with_text
from grapple_fsm.api.threads import Threads
from grapple_fsm.review.diff import EncountersDiff

B = TypeVar("B")
R = TypeVar("R")
W = TypeVar("W")
P = ParamSpec("P")


class _Twin(Generic[B]):
    """`blocking` gives the object that this one stands for, and is called only in a thread."""

    def __init__(self, threads: Threads, blocking: Callable[[], B]) -> None:
        self._threads = threads
        self._blocking = blocking

    async def _run(self, call: Callable[[B], R]) -> R:
        return await self._threads.run(lambda: call(self._blocking()))


def _wrapping(
    method: Callable[Concatenate[B, P], R], wrap: Callable[[Threads, R], W]
) -> Callable[Concatenate[_Twin[B], P], Coroutine[Any, Any, W]]:
    @wraps(method)
    async def twin(self: _Twin[B], /, *args: P.args, **kwargs: P.kwargs) -> W:
        return wrap(self._threads, await self._run(lambda own: method(own, *args, **kwargs)))

    return twin


def _awaited(
    method: Callable[Concatenate[B, P], R],
) -> Callable[Concatenate[_Twin[B], P], Coroutine[Any, Any, R]]:
    return _wrapping(method, lambda _, result: result)


def _iterated(
    method: Callable[Concatenate[B, P], Iterator[R | None]],
) -> Callable[Concatenate[_Twin[B], P], AsyncGenerator[R, None]]:
    @wraps(method)
    def twin(self: _Twin[B], /, *args: P.args, **kwargs: P.kwargs) -> AsyncGenerator[R, None]:
        return self._threads.iterate(lambda: method(self._blocking(), *args, **kwargs))

    return twin


def _encounter(threads: Threads, encounter: Encounter) -> "AsyncEncounter":
    return AsyncEncounter(threads, lambda: encounter)


def _played(threads: Threads, played: Played) -> "AsyncPlayed":
    twin = AsyncPlayed(_encounter(threads, played.encounter), played.moves, played.problems)
    return with_text(twin, given_lines, played)


def _unwrapped(encounter: "AsyncEncounter | R") -> Encounter | R:
    return encounter._blocking() if isinstance(encounter, AsyncEncounter) else encounter


class AsyncSeat(_Twin[Seat]):
    """`Seat`, awaitable."""

    move = _awaited(Seat.move)
    say = _awaited(Seat.say)

    @property
    def name(self) -> str:
        return self._blocking().name


class AsyncEncounter(_Twin[Encounter]):
    """`Encounter`, awaitable: `await fight.n` too. `log` and `export` are for `async for`."""

    state = _awaited(Encounter.state)
    move = _awaited(Encounter.move)
    legal = _awaited(Encounter.legal)
    advise = _awaited(Encounter.advise)
    simulate = _awaited(Encounter.simulate)
    odds = _awaited(Encounter.odds)
    log = _iterated(Encounter._log_with_pauses)
    replay = _awaited(Encounter.replay)
    audit = _awaited(Encounter.audit)
    explain = _awaited(Encounter.explain)
    trace = _awaited(Encounter.trace)
    diff = _awaited(Encounter.diff)
    dispute = _awaited(Encounter.dispute)
    whatif = _awaited(Encounter.whatif)
    fork = _wrapping(Encounter.fork, _encounter)
    plan_overruling = _awaited(Encounter.plan_overruling)
    overrule = _awaited(Encounter.overrule)
    export = _iterated(Encounter.export)

    @property
    def id(self) -> str:
        return self._blocking().id

    @property
    def n(self) -> Awaitable[int]:
        return self._run(lambda own: own.n)

    @property
    def head(self) -> Awaitable[str]:
        return self._run(lambda own: own.head)

    def seat(self, name: str) -> AsyncSeat:
        return AsyncSeat(self._threads, partial(self._blocking().seat, name))

    async def compare(self, other: "AsyncEncounter | Encounter | FightSource") -> EncountersDiff:
        return await self._run(lambda own: own.compare(_unwrapped(other)))

    def __repr__(self) -> str:
        return f"<AsyncEncounter {self.id}>"


@dataclass(frozen=True)
class AsyncPlayed(Played):
    encounter: AsyncEncounter  # type: ignore[assignment]


class AsyncReferee(_Twin[Referee]):
    """`Referee`, awaitable. The store is opened by `async with`, or else by the first call.

    A move that is cancelled is stored whole or not at all. Send it again with the same `n`.
    """

    def __init__(
        self, store: str | None = None, *, wait_for: Literal["disk", "replicas"] | None = None
    ) -> None:
        self._referee: Referee | None = None
        opening = Lock()

        def opened() -> Referee:
            with opening:
                self._referee = self._referee or Referee(store, wait_for=wait_for)
                return self._referee

        super().__init__(Threads(), opened)

    new = _wrapping(Referee.new, _encounter)
    play = _wrapping(Referee.play, _played)
    dispute = _awaited(Referee.dispute)
    blame = _awaited(Referee.blame)
    open = _wrapping(Referee.open, _encounter)
    encounters = _awaited(Referee.encounters)
    follow = _iterated(Referee._follow_with_pauses)
    import_archive = _wrapping(Referee.import_archive, _encounter)
    delete = _awaited(Referee.delete)

    async def compare(
        self,
        left: AsyncEncounter | Encounter | FightSource,
        right: AsyncEncounter | Encounter | FightSource,
    ) -> EncountersDiff:
        return await self._run(lambda own: own.compare(_unwrapped(left), _unwrapped(right)))

    async def save(self, encounter: AsyncEncounter | Encounter) -> AsyncEncounter:
        return _encounter(self._threads, await self._run(lambda r: r.save(_unwrapped(encounter))))

    async def close(self) -> None:
        """Waits for the calls under way, cancelled ones included."""
        await self._threads.close(self._close_store)

    def _close_store(self) -> None:
        if self._referee:
            self._referee.close()

    async def __aenter__(self) -> Self:
        try:
            await self._threads.run(self._blocking)
        except BaseException:
            self._threads.close(self._close_store)
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
