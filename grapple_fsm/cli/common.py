"""The options that many commands share, and opening what they name."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.errors import BadInput, DamagedLog
from grapple_fsm.log.archive import Archive
from grapple_fsm.log.chain import Entries
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.history import History
from grapple_fsm.referee.stored import Stored, stored_entries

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
    yield history


@contextmanager
def opened_stored(encounter: str, store: str | None) -> Iterator[Stored]:
    """An encounter that can take moves."""
    if is_archive(encounter):
        raise BadInput(f"{encounter} is a file, which takes no moves. `grapple import` stores it.")
    with closing(open_store(store)) as opened_store:
        yield Stored(opened_store, encounter)


@contextmanager
def opened_entries(encounter: str, store: str | None) -> Iterator[Entries]:
    """A log's bytes, however damaged they are."""
    if is_archive(encounter):
        yield Archive(Path(encounter))
        return
    with closing(open_store(store)) as opened_store:
        yield stored_entries(opened_store, encounter)


def is_archive(encounter: str) -> bool:
    path = Path(encounter)
    if path.suffix.lower() in (".yaml", ".yml") and path.is_file():
        raise BadInput(f"{encounter} is a fight file. `grapple play` makes an encounter of it.")
    return path.name != encounter or path.is_file()


def assignments(option: str, words: Iterable[str]) -> dict[str, str]:
    """The values of a repeated `--option KEY=VALUE`."""
    values: dict[str, str] = {}
    for word in words:
        key, equals, value = (part.strip() for part in word.rpartition("="))
        if not (key and equals):
            raise BadInput(f"{option} takes KEY=VALUE, not {word!r}.")
        if key in values:
            raise BadInput(f"{option} gives {key} twice.")
        values[key] = value
    return values
