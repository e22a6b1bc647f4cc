"""Secrets and token hashes in the encounter's hash, and its refused moves in a list."""

from typing import NamedTuple

from grapple_fsm.log.ids import new_mark
from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.scripts import PRIVATE_PREFIX, Script
from grapple_fsm.log.store import MAX_REFUSALS

_SET = Script(
    """
local life, stamp, field, value, message = unpack(ARGV)
if not lives(life) then return nil end
redis.call('HSET', meta, 'stamp', stamp, field, value)
announce(message)
return 'ok'
""",
    keys=2,
)

_NOTE_REFUSAL = Script(
    f"""
if lives(ARGV[1]) then
  redis.call('LPUSH', refusals, ARGV[2])
  redis.call('LTRIM', refusals, 0, {MAX_REFUSALS - 1})
end
return 'ok'
""",
    keys=4,
)

_REFUSALS = Script(
    """
if not exists() then return nil end
return redis.call('LRANGE', refusals, 0, -1)
""",
    keys=4,
)


class RedisPrivate(NamedTuple):
    link: Link

    def set(self, encounter: str, life: str, key: str, value: str) -> None:
        values = (life, new_mark(), PRIVATE_PREFIX + key, value, self.link.wake_up(encounter, -1))
        self.link.run(_SET, encounter, values, durably=True)

    def note_refusal(self, encounter: str, life: str, data: bytes) -> None:
        self.link.run(_NOTE_REFUSAL, encounter, (life, data))

    def refusals(self, encounter: str) -> list[bytes]:
        return list(self.link.run(_REFUSALS, encounter))
