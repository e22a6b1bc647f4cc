"""Waiting until a write is safe, and finding the settings that could lose one."""

from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from grapple_fsm.log.redis.exchange import Command, Pool, ask, exchange, fields
from grapple_fsm.log.store import WaitFor

# Long enough for the next sync of `appendfsync everysec`.
WAIT_SECONDS = 2
_SETTINGS = ("maxmemory-policy", "appendonly", "appendfsync", "no-appendfsync-on-rewrite")


class Wait(NamedTuple):
    # The command without its last argument, the time limit.
    start: tuple[str | int, ...]
    unconfirmed: str
    needs: str

    def command(self, milliseconds: int = WAIT_SECONDS * 1000) -> Command:
        return (*self.start, milliseconds)

    def has_failed(self, replies: list[Any], waited: Any) -> bool:
        """Whether these acknowledge a write that the wait after them does not vouch for."""
        confirmed = waited[0] if isinstance(waited, list) else waited
        is_met = isinstance(confirmed, int) and confirmed > 0
        return not is_met and any(each == b"ok" or isinstance(each, int) for each in replies)

    def is_possible(self, pool: Pool) -> bool:
        return not isinstance(exchange(pool, [self.command(milliseconds=1)])[0], ResponseError)


WAITS: dict[WaitFor, Wait] = {
    "disk": Wait(
        ("WAITAOF", 1, 0),
        f"the write did not reach the disk within {WAIT_SECONDS} seconds",
        "waiting for disk needs WAITAOF, on a primary of Redis 7.2 or later with appendonly yes",
    ),
    "replicas": Wait(
        ("WAIT", 1),
        f"no replica confirmed the write within {WAIT_SECONDS} seconds",
        "waiting for replicas needs WAIT, on a primary",
    ),
}


def risks(pool: Pool, wait_for: WaitFor | None) -> list[str]:
    found = _risky_settings(pool, wait_for)
    if fields(ask(pool, "HELLO", 2)).get(b"role") == b"replica":
        found.append("Redis is a replica, so it takes no move until it is promoted.")
    elif wait_for == "replicas" and ask(pool, *WAITS[wait_for].command(500)) == 0:
        found.append("Redis has no replica, so no write will be acknowledged until it has one.")
    return found


def _risky_settings(pool: Pool, wait_for: WaitFor | None) -> list[str]:
    try:
        settings = {
            name: fields(ask(pool, "CONFIG", "GET", name))[name.encode()].decode()
            for name in _SETTINGS
        }
    except (ResponseError, KeyError):
        return [
            "Redis will not show its settings. Check that it has maxmemory-policy noeviction, "
            "appendonly yes and appendfsync always."
        ]
    found = []
    # The volatile-* policies evict only keys that expire, and an encounter's keys do not.
    if (policy := settings["maxmemory-policy"]).startswith("allkeys"):
        found.append(
            f"Redis has maxmemory-policy {policy}, so when full it drops logs, or the secrets and "
            "tokens beside them. Set maxmemory-policy noeviction."
        )
    if settings["appendonly"] != "yes":
        found.append(
            "Redis has appendonly no, so a crash loses every move since its last dump. "
            "Set appendonly yes."
        )
    elif (sync := settings["appendfsync"]) == "no" and wait_for == "disk":
        found.append(
            "Redis has appendfsync no, so a wait for its disk will not end in time. "
            "Set appendfsync always."
        )
    elif sync != "always" and (wait_for, sync) != ("disk", "everysec"):
        found.append(
            f"Redis has appendfsync {sync}, so a power cut can lose the latest moves. "
            "Set appendfsync always."
        )
    if settings["appendonly"] == settings["no-appendfsync-on-rewrite"] == "yes":
        found.append(
            "Redis has no-appendfsync-on-rewrite yes, so a power cut can lose the moves made "
            "while it saves or rewrites a file. Set no-appendfsync-on-rewrite no."
        )
    return found
