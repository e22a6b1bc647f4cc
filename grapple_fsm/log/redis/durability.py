"""Waiting until a write is safe, and finding the settings that could lose one."""

from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from grapple_fsm.log.redis.node import Command, Node, fields
from grapple_fsm.log.store import WaitFor

# Long enough for the next sync of `appendfsync everysec`.
WAIT_SECONDS = 2


class Wait(NamedTuple):
    # The command without its last argument, the time limit.
    start: tuple[str | int, ...]
    unconfirmed: str
    needs: str

    def command(self, milliseconds: int = WAIT_SECONDS * 1000) -> Command:
        return (*self.start, milliseconds)

    def is_met(self, reply: Any) -> bool:
        confirmed = reply[0] if isinstance(reply, list) else reply
        return isinstance(confirmed, int) and confirmed > 0

    def check(self, node: Node) -> None:
        """Raises unless this server can wait so."""
        try:
            node.ask(*self.command(milliseconds=1))
        except ResponseError:
            raise node.address.unfit(self.needs) from None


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


def risks(node: Node, wait_for: WaitFor | None) -> list[str]:
    found = _risky_settings(node, wait_for)
    if wait_for == "replicas" and node.ask(*WAITS[wait_for].command(500)) == 0:
        found.append("Redis has no replica, so no write will be acknowledged until it has one.")
    return found


def _risky_settings(node: Node, wait_for: WaitFor | None) -> list[str]:
    try:
        settings = {
            name: fields(node.ask("CONFIG", "GET", name))[name.encode()].decode()
            for name in ("maxmemory-policy", "appendonly", "appendfsync")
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
            f"Redis has maxmemory-policy {policy}, so it drops whole encounters when full. "
            "Set maxmemory-policy noeviction."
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
    return found
