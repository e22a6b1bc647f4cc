"""Snapshots in a sorted set, scored by their record's number."""

from typing import NamedTuple

from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.scripts import Script
from grapple_fsm.log.store import storable

# A member of a sorted set must be unique, so each snapshot starts with its number.
_SAVE = Script(
    """
local life, n, data = unpack(ARGV)
if lives(life) then
  if redis.call('TYPE', snapshots).ok ~= 'zset' then redis.call('DEL', snapshots) end
  redis.call('ZREMRANGEBYSCORE', snapshots, n, n)
  redis.call('ZADD', snapshots, n, n .. ' ' .. data)
end
return 'ok'
""",
    keys=3,
)

_NEAREST = Script(
    """
if not exists() then return nil end
if redis.call('TYPE', snapshots).ok ~= 'zset' then return {} end
return redis.call('ZREVRANGEBYSCORE', snapshots, ARGV[1], 0, 'WITHSCORES', 'LIMIT', 0, 1)
""",
    keys=3,
)


class RedisSnapshots(NamedTuple):
    link: Link

    def save(self, encounter: str, life: str, n: int, data: bytes) -> None:
        self.link.run(_SAVE, encounter, (life, n, data))

    def nearest(self, encounter: str, at_most: int) -> tuple[int, bytes] | None:
        found = self.link.run(_NEAREST, encounter, (storable(at_most),))
        return (int(float(found[1])), found[0].partition(b" ")[2]) if found else None
