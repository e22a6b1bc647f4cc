"""A store of encounters."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Literal, Self

from grapple_fsm.api.encounter import Encounter, compared
from grapple_fsm.api.fights import FightSource, as_fight_file
from grapple_fsm.api.results import Judged, Listing
from grapple_fsm.api.texts import given_lines, with_text
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import read_fight
from grapple_fsm.files.labels import labels_from
from grapple_fsm.log.archive import Archive
from grapple_fsm.log.ids import checked_id
from grapple_fsm.log.tail import Delivery, Tail
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.saving import import_log
from grapple_fsm.render.disputes import file_dispute_lines
from grapple_fsm.render.fights import played_lines
from grapple_fsm.render.lines import text
from grapple_fsm.review import dispute, play
from grapple_fsm.review.blame import Blame, blame
from grapple_fsm.review.diff import EncountersDiff, diff_encounters
from grapple_fsm.review.listing import Summary, summaries


@dataclass(frozen=True)
class Played:
    """`moves` are those accepted. `problems` are unexpected refusals and unmet expectations."""

    encounter: Encounter
    moves: list[Judged]
    problems: list[str]

    @property
    def ok(self) -> bool:
        return not self.problems

    def __str__(self) -> str:
        return text(given_lines(self))


class Referee:
    """Opens the store at a URL: by default GRAPPLE_STORE, or else a file in your data folder.

    With `wait_for`, a Redis write returns only once it is on disk or on a replica.
    Threads may share a referee and its encounters.
    """

    def __init__(
        self, store: str | None = None, *, wait_for: Literal["disk", "replicas"] | None = None
    ) -> None:
        self._store = open_store(store, wait_for=wait_for)

    def new(self, fight: FightSource, *, id: str | None = None) -> Encounter:
        """Open an encounter from a fight without moves."""
        file = as_fight_file(fight)
        if file.moves:
            raise BadInput("This fight has moves. `play` plays them.")
        return Encounter(Draft(file.rules, file.setup, id).save(self._store))

    def play(
        self,
        fight: FightSource,
        *,
        id: str | None = None,
        keep_going: bool = False,
        dry_run: bool = False,
    ) -> Played:
        """Judge a fight's moves, up to the first unexpected refusal, and store those accepted."""
        file = as_fight_file(fight)
        played = play.play(file, id, keep_going)
        result = Played(
            Encounter(played.draft if dry_run else played.draft.save(self._store)),
            [Judged(played.draft, each.accepted) for each in played.moves if each.accepted],
            [str(problem) for problem in played.problems(file.name)],
        )
        return with_text(result, played_lines, file, played, stored=not dry_run)

    def dispute(self, path: str | PathLike[str], n: int) -> dispute.Dispute:
        """Dispute a fight file's `n`th move, which may be refused or have half-remembered dice."""
        found = dispute.dispute_file(read_fight(Path(path), half_remembered=True), n)
        return with_text(found, file_dispute_lines, found, fspath(path))

    def blame(self, fight: FightSource, *, limit: int | None = None) -> Blame:
        """Find the slip that stops a fight, judging at most `limit` moves. Nothing is stored."""
        return blame(as_fight_file(fight), limit)

    def compare(
        self, left: Encounter | FightSource, right: Encounter | FightSource
    ) -> EncountersDiff:
        """Each is an encounter, a fight, or the path of an archive. Nothing is stored."""
        return diff_encounters(compared(left), compared(right))

    def open(self, id: str) -> Encounter:
        return Encounter(LiveHistory(self._store, id))

    def encounters(self, labels: Mapping[str, str] | None = None) -> list[Summary]:
        """Those that were opened with all these labels."""
        listing = Listing(summaries(self._store, labels_from(labels)))
        listing._is_filtered = bool(labels)
        return listing

    def follow(self, consumer: str, *, until_idle: bool = False) -> Generator[Delivery, None, None]:
        """Every record of every encounter, each encounter's in order, at least once.

        The store keeps the consumer's place. A record is finished when the next is asked for.
        """
        return _without_pauses(self._follow_with_pauses(consumer, until_idle=until_idle))

    def _follow_with_pauses(
        self, consumer: str, *, until_idle: bool = False
    ) -> Generator[Delivery | None, None, None]:
        return Tail(self._store, consumer).deliveries(until_idle)

    def import_archive(self, path: str | PathLike[str], *, id: str | None = None) -> Encounter:
        id = None if id is None else checked_id(id)
        return Encounter(import_log(self._store, Archive(Path(path)), id))

    def save(self, encounter: Encounter) -> Encounter:
        """Store a fork or a dry run, and return the stored encounter."""
        if not isinstance(draft := encounter._history, Draft):
            raise BadInput(f"{encounter.id} is not a fork or a dry run, so it is already kept.")
        return Encounter(draft.save(self._store))

    def delete(self, id: str) -> None:
        self._store.delete(id)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _without_pauses(
    deliveries: Generator[Delivery | None, None, None],
) -> Generator[Delivery, None, None]:
    with closing(deliveries):
        yield from filter(None, deliveries)
