"""The Lua that makes each operation atomic: what all scripts share, and those of the log.

Lua has no rollback, so a script checks everything before its first write. Each can be sent again
after a lost reply. A reply of nil means that the encounter, or that life of it, is not there.
"""

from collections.abc import Sequence
from hashlib import sha1

from grapple_fsm.log.redis.exchange import Command

CHANNEL = "grapple:wake"
PRIVATE_PREFIX = "private:"
# A killed creator's entries are gone this long after its last page.
_STAGING_SECONDS = 600

_PRELUDE = f"""
local log, meta, snapshots, refusals, staged = unpack(KEYS)
local LOST = 'ERR it lost part of the new log, so none was stored'

local function exists()
  return redis.call('EXISTS', log) == 1
end

local function lives(life)
  return exists() and (redis.call('HGET', meta, 'life') or '') == life
end

local function number_and_hash(entry)
  if not entry then return '-1', '' end
  local n, fields, hash = string.match(entry[1], '%d+'), entry[2], ''
  for i = 1, #fields, 2 do
    if fields[i] == 'hash' then hash = fields[i + 1] end
  end
  return n, hash
end

local function head()
  return number_and_hash(redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1])
end

local function holds(n, hash)
  local found_n, found_hash = number_and_hash(redis.call('XRANGE', log, n, n, 'COUNT', 1)[1])
  return found_n == n and found_hash == hash
end

-- WAIT covers only what its own connection wrote, and everything before that.
local function touch()
  redis.call('HINCRBY', meta, 'confirmations', 1)
end

-- A user who may not publish can still write.
local function announce(message)
  redis.pcall('PUBLISH', '{CHANNEL}', message)
end
"""


class Script:
    def __init__(self, body: str, keys: int) -> None:
        self.source = _PRELUDE + body
        self._sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
        self._keys = keys

    def call(self, keys: Sequence[str], values: Command) -> Command:
        return ("EVALSHA", self._sha, self._keys, *keys[: self._keys], *values)


def keys_of(encounter: str) -> tuple[str, str, str, str]:
    """The braces put all of an encounter's keys on one node of a cluster."""
    stem = f"grapple:{{{encounter}}}"
    return f"{stem}:log", f"{stem}:meta", f"{stem}:snapshots", f"{stem}:refusals"


def staged_key(encounter: str, life: str) -> str:
    return f"{keys_of(encounter)[0]}:staged:{life}"


STAGE = Script(
    f"""
local before, adding = tonumber(ARGV[1]), (#ARGV - 1) / 3
local length = redis.call('XLEN', staged)
if length == before + adding then return 'ok' end
if length ~= before then return redis.error_reply(LOST) end
for i = 2, #ARGV, 3 do
  redis.call('XADD', staged, ARGV[i], 'hash', ARGV[i + 1], 'record', ARGV[i + 2])
  if i == 2 then redis.call('EXPIRE', staged, {_STAGING_SECONDS}) end
end
return 'ok'
""",
    keys=5,
)

PUBLISH = Script(
    """
local life, length, message = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if lives(life) then touch() return 'ok' end
if exists() then return 'taken' end
if redis.call('XLEN', staged) ~= length then return redis.error_reply(LOST) end
redis.call('DEL', meta, snapshots, refusals)
redis.call('HSET', meta, 'life', life)
for i = 4, #ARGV, 2 do redis.call('HSET', meta, ARGV[i], ARGV[i + 1]) end
redis.call('RENAME', staged, log)
redis.call('PERSIST', log)
announce(message)
return 'ok'
""",
    keys=5,
)

HEAD = Script(
    """
if not exists() then return nil end
local n, hash = head()
return {n, hash, redis.call('HGETALL', meta)}
""",
    keys=2,
)

# For a page that plain commands did not give, since Lua costs Redis five times as much. It names
# both keys, so a cluster that has moved only one of them says to try again.
READ = Script(
    """
local life, first, last, count = unpack(ARGV)
if not lives(life) then return nil end
return redis.call('XRANGE', log, first, last, 'COUNT', count)
""",
    keys=2,
)

APPEND = Script(
    """
local n, hash, record, after_n, after_hash, life, stamp, message = unpack(ARGV)
local head_n, head_hash = head()
if head_n == after_n and head_hash == after_hash and tonumber(n) == head_n + 1 and n ~= '0'
    and (redis.call('HGET', meta, 'stamp') or '') == stamp then
  local added = redis.pcall('XADD', log, n .. '-0', 'hash', hash, 'record', record)
  if type(added) == 'table' then
    return string.find(added.err, 'equal or smaller') and 'removed' or added
  end
  announce(message)
  return 'ok'
end
if not exists() then return nil end
if holds(n, hash) and lives(life) then touch() return 'ok' end
return {head_n, head_hash}
""",
    keys=2,
)

CONFIRM = Script(
    """
if not exists() then return nil end
if not holds(ARGV[1], ARGV[2]) then return redis.error_reply('ERR a failover lost the move') end
touch()
return 'ok'
""",
    keys=2,
)

DELETE = Script(
    """
local life, message, last = unpack(ARGV)
if lives(life) then
  local n, hash = head()
  if last and last ~= hash then return {n, hash} end
  redis.call('UNLINK', log, meta, snapshots, refusals)
  announce(message)
end
return 'ok'
""",
    keys=4,
)
