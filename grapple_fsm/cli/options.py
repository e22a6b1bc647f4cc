"""The options that many commands share, and opening what they name."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, TypeVar

from cyclopts import Parameter, Token

from grapple_fsm.cli.progress import progress
from grapple_fsm.errors import BadInput, DamagedLog, GrappleError, NotFound
from grapple_fsm.log.archive import Archive
from grapple_fsm.log.chain import Entries
from grapple_fsm.log.store import Store, WaitFor
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.history import History
from grapple_fsm.referee.live import LiveHistory, entries_in

T = TypeVar("T")

EncounterArgument = Annotated[str, Parameter(help="An id in the store, or an archive's path.")]
IdArgument = Annotated[str, Parameter(help="An id in the store.")]
IdOption = Annotated[str | None, Parameter(name="--id", help="The new encounter's id.")]
JsonOption = Annotated[bool, Parameter(name="--json", help="Print JSON.")]
StoreOption = Annotated[
    str | None,
    Parameter(
        name="--store",
        help="The store's URL. By default GRAPPLE_STORE, or else a file in your data folder.",
    ),
]
MoveWords = Annotated[
    str,
    Parameter(
        allow_leading_hyphen=True,
        help=(
            "The target, then the move's fields as options: --at neck, --rapid-strike, "
            "--roll Anna.attack=9, --modifier Anna.attack=-1:mud, --set hp_lost=3. "
            "`grapple rules` lists the fields."
        ),
    ),
]


def whole_number(what: str) -> Parameter:
    """Left to itself, the parser would round 1.5 to 2."""

    def converted(_: object, tokens: Sequence[Token]) -> int:
        if not (found := re.fullmatch(r"\s*#?(-?[0-9]{1,30})\s*", tokens[0].value)):
            raise BadInput(f"{what} is a whole number, not {tokens[0].value[:100]!r}.")
        return int(found[1])

    return Parameter(converter=converted)


MOVE_NUMBER = whole_number("A move's number")
FromOption = Annotated[int | None, MOVE_NUMBER, Parameter(name="--from", help="The first move.")]
ToOption = Annotated[int | None, MOVE_NUMBER, Parameter(name="--to", help="The last move.")]


@contextmanager
def opened(encounter: str, store: str | None) -> Iterator[History]:
    """An archive, or else a stored encounter."""
    if not is_archive(encounter):
        with opened_stored(encounter, store) as stored:
            yield stored
        return
    try:
        history = History(Archive(Path(encounter)))
    except DamagedLog as damage:
        raise BadInput(f"{encounter} does not open as an archive. {damage}") from None
    with _in_use(history, None):
        yield history


@contextmanager
def opened_stored(
    encounter: str, store: str | None, wait_for: WaitFor | None = None
) -> Iterator[LiveHistory]:
    """An encounter that can take moves."""
    if is_archive(encounter):
        raise BadInput(f"{encounter} is a file, which takes no moves. `grapple import` stores it.")
    with _found(LiveHistory, encounter, store, wait_for) as stored, _in_use(stored, stored.head.n):
        yield stored


def opened_entries(encounter: str, store: str | None) -> AbstractContextManager[Entries]:
    """A log's bytes, however damaged they are."""
    if is_archive(encounter):
        return nullcontext(Archive(Path(encounter)))
    return _found(entries_in, encounter, store)


@contextmanager
def _found(
    find: Callable[[Store, str], T],
    encounter: str,
    store: str | None,
    wait_for: WaitFor | None = None,
) -> Iterator[T]:
    with closing(open_store(store, wait_for=wait_for)) as opened_store:
        try:
            found = find(opened_store, encounter)
        except NotFound as missing:
            file = ", and there is no file of that name here" if "." in encounter else ""
            raise NotFound(f"{missing} `grapple list` shows what it holds{file}.") from None
        yield found


@contextmanager
def _in_use(history: History, moves: int | None) -> Iterator[None]:
    """Shows the progress of long reads, and tells a forged log from a fault of our own."""
    try:
        with progress("Reading", moves) as history.progress:
            yield
    except (GrappleError, OSError):
        raise
    except Exception:
        from grapple_fsm.review.audit import audit

        # Forged events can leave a state that no rule expects, such as the turn of nobody.
        if not (forged := audit(history.entries).rules.findings):
            raise
        raise DamagedLog(forged[0].n, "it is not as the rules judge. The audit says why") from None


def is_archive(encounter: str) -> bool:
    path = Path(encounter)
    if path.suffix.lower() in (".yaml", ".yml") and path.is_file():
        raise BadInput(f"{encounter} is a fight file. `grapple play` makes an encounter of it.")
    return path.name != encounter or path.is_file()


def assignments(option: str, words: Iterable[str] | None) -> dict[str, str]:
    """The values of a repeated `--option KEY=VALUE`."""
    values: dict[str, str] = {}
    for word in words or ():
        key, equals, value = (part.strip() for part in word.rpartition("="))
        if not (key and equals):
            raise BadInput(f"{option} takes KEY=VALUE, not {word!r}.")
        if key in values:
            raise BadInput(f"{option} gives {key} twice.")
        values[key] = value
    return values
