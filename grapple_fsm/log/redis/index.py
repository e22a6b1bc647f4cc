"""Sorted sets that name every encounter, and those with each label, so that no key is scanned.

In a cluster an index is on another node than the log, and the two cannot be written at once. So an
entry is added before its log appears and removed after it has gone, and a reader checks each
against the log. An entry names one life of an id, so removing it never hides a later one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from grapple_fsm.log.ids import is_id
from grapple_fsm.log.redis.exchange import Pool, ask, text
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.scripts import Script, keys_of, staged_key
from grapple_fsm.log.store import PAGE

EVERY = "grapple:index"
# It is in EVERY once the keys have been scanned for encounters that were stored without an index.
# Kept there, it is lost whenever the index is. It sorts before every id.
_SCANNED = "!scanned"

_LOOK = Script(
    """
if not exists() then return nil end
local _, hash = head()
return {hash, unpack(redis.call('HMGET', meta, 'life', 'indexes', ARGV[1]))}
""",
    keys=2,
)


class Found(NamedTuple):
    """An encounter as it is now."""

    encounter: str
    head: str
    life: str
    # The keys of its labels' indexes, with spaces between.
    indexes: str
    # The field of its hash that was asked for.
    asked: str = ""


def label_keys(labels: Mapping[str, str]) -> list[str]:
    return [f"grapple:label:{quote(name)}={quote(value)}" for name, value in labels.items()]


class Index(NamedTuple):
    link: Link

    def add(self, encounters: Iterable[Found]) -> None:
        entries: dict[str, list[str | int]] = defaultdict(list)
        for found in encounters:
            for key in (EVERY, *found.indexes.split()):
                entries[key] += (0, f"{found.encounter} {found.life}")
        # On one server, a wait for any later write covers these.
        is_apart = self.link.address.mode == "cluster"
        for key, values in entries.items():
            self.link.command("ZADD", key, *values, durably=is_apart)

    def remove(self, encounter: str, life: str, keys: Iterable[str]) -> None:
        for key in keys:
            self.link.command("ZREM", key, f"{encounter} {life}")

    def look(self, encounters: Sequence[str], field: str = "") -> dict[str, Found]:
        """Those that are there, at one round trip to each node."""
        replies = self.link.run_each(_LOOK, encounters, (field,))
        return {
            encounter: Found(encounter, *(text(each or b"") for each in reply))
            for encounter, reply in replies.items()
        }

    def every(self, field: str = "") -> Iterator[Found]:
        if self.link.command("ZSCORE", EVERY, _SCANNED) is None:
            self.rescan()
        return self._in_each([EVERY], field)

    def labelled(self, labels: Mapping[str, str]) -> list[str]:
        keys = sorted(label_keys(labels), key=lambda key: self.link.command("ZCARD", key))
        return sorted({found.encounter for found in self._in_each(keys)})

    def scan(self) -> list[str]:
        return sorted(set().union(*self.link.on_each_primary(_ids_on)))

    def rescan(self) -> None:
        ids = self.scan()
        for start in range(0, len(ids), PAGE):
            self.add(self.look(ids[start : start + PAGE]).values())
        self.link.command("ZADD", EVERY, 0, _SCANNED)

    def _in_each(self, keys: Sequence[str], field: str = "") -> Iterator[Found]:
        (key, *others), start = keys, b"[0"
        while page := self.link.command("ZRANGE", key, start, "+", "BYLEX", "LIMIT", 0, PAGE):
            start = b"(" + page[-1]
            for other in others:
                scores = page and self.link.command("ZMSCORE", other, *page)
                page = [each for each, score in zip(page, scores, strict=True) if score is not None]
            entries = [text(each).partition(" ")[::2] for each in page]
            there = self.look([encounter for encounter, _ in entries], field)
            for encounter, life in entries:
                found = there.get(encounter)
                # A log whose hash has been evicted has no life, but is still the one that it was.
                if found and found.life in (life, ""):
                    yield found
                else:
                    self._remove_if_ended(key, encounter, life)

    def _remove_if_ended(self, key: str, encounter: str, life: str) -> None:
        # A life that is neither staged nor, after that, in its place can never be published.
        if self.link.command("EXISTS", staged_key(encounter, life)):
            return
        found = self.look([encounter]).get(encounter)
        if not found or found.life != life:
            if found:
                self.add([found])
            self.remove(encounter, life, [key])


def _ids_on(pool: Pool) -> set[str]:
    pattern = keys_of("*")[0]
    before, after = pattern.split("*")
    found: set[str] = set()
    cursor = b"0"
    while True:
        cursor, keys = ask(pool, "SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
        found.update(filter(is_id, (text(key)[len(before) : -len(after)] for key in keys)))
        if cursor == b"0":
            return found
