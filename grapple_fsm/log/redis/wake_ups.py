"""Hearing of other workers' changes, by pub/sub."""

import random
import re
import time
from collections.abc import Iterator
from typing import Any

from grapple_fsm.log.redis.link import FAILURES, Link
from grapple_fsm.log.redis.scripts import CHANNEL

_MESSAGE = re.compile(rb"\w+ (\d{1,9}) ([\w.-]+) (-?\d{1,19})")
_POLL_SECONDS = 0.05
_PING_SECONDS = 5


def listen(link: Link, own: bool) -> Iterator[list[tuple[str, int]]]:
    try:
        # Every node of a cluster hears what any node publishes.
        pool = random.choice(link.servers.primaries())
        connection = pool.get_connection()
        try:
            yield from _heard(link, own, connection)
        finally:
            connection.disconnect()
            pool.release(connection)
    except FAILURES as error:
        raise link.failure(error) from None


def _heard(link: Link, own: bool, connection: Any) -> Iterator[list[tuple[str, int]]]:
    connection.send_command("SUBSCRIBE", CHANNEL)
    while True:
        yield _changes(link, own, connection.read_response())
        quiet_until = time.monotonic() + _PING_SECONDS
        while not connection.can_read(_POLL_SECONDS):
            yield []
            if time.monotonic() > quiet_until:
                # Only an unanswered question shows that a connection has died.
                connection.send_command("PING")
                break


def _changes(link: Link, own: bool, reply: list[bytes]) -> list[tuple[str, int]]:
    if reply[0] != b"message" or (not own and reply[2].startswith(f"{link.writer} ".encode())):
        return []
    if (match := _MESSAGE.fullmatch(reply[2])) and int(match[1]) == link.database:
        return [(match[2].decode(), int(match[3]))]
    return []
