"""Consumers in a set. Their positions are in each encounter's hash, and so end with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grapple_fsm.log.consumers import Position
from grapple_fsm.log.redis.exchange import text
from grapple_fsm.log.redis.index import Found, Index
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.scripts import Script, keys_of

_NAMES = "grapple:consumers"
_FIELD = "consumer:{}"

_ADVANCE = Script(
    """
local life, field, position = unpack(ARGV)
if lives(life) then redis.call('HSET', meta, field, position) end
return 'ok'
""",
    keys=2,
)


class RedisConsumers(NamedTuple):
    link: Link
    ids: Index

    def add(self, name: str) -> None:
        self.link.command("SADD", _NAMES, name, durably=True)

    def forget(self, name: str) -> None:
        field = _FIELD.format(name)
        for found in self.ids.every(field):
            if found.asked:
                self.link.command("HDEL", keys_of(found.encounter)[1], field)
        self.link.command("SREM", _NAMES, name)

    def names(self) -> list[str]:
        return sorted(map(text, self.link.command("SMEMBERS", _NAMES)))

    def behind(self, name: str, among: Sequence[str] | None = None) -> Iterator[Position]:
        field = _FIELD.format(name)
        for found in self.ids.every(field) if among is None else self._named(among, field):
            n, _, last_hash = (found.asked or "-1").partition(" ")
            if last_hash != found.head:
                yield Position(found.encounter, found.life, int(n), last_hash)

    def advance(self, name: str, position: Position) -> None:
        encounter, life, n, last_hash = position
        self.link.run(_ADVANCE, encounter, (life, _FIELD.format(name), f"{n} {last_hash}"))

    def rescan(self) -> None:
        self.ids.rescan()

    def _named(self, encounters: Sequence[str], field: str) -> Iterator[Found]:
        for found in self.ids.look(encounters, field).values():
            # A worker that keeps no index may have made it.
            if not found.asked:
                self.ids.add([found])
            yield found
