"""Hearing of other workers' changes, by pub/sub."""

import re
import time
from collections.abc import Iterator

from grapple_fsm.log.redis.link import Link
from grapple_fsm.log.redis.node import write
from grapple_fsm.log.redis.scripts import CHANNEL

_MESSAGE = re.compile(rb"(\w+) (\d{1,9}) ([\w.-]+) (-?\d{1,19})")
_POLL_SECONDS = 0.05
_PING_SECONDS = 5


def listen(link: Link) -> Iterator[list[tuple[str, int]]]:
    with link.failures():
        connection = link.servers.listener()
        try:
            write(connection, [("SUBSCRIBE", CHANNEL)])
            while True:
                yield _changes(link, connection.read_response())
                quiet_until = time.monotonic() + _PING_SECONDS
                while not connection.can_read(_POLL_SECONDS):
                    yield []
                    if time.monotonic() > quiet_until:
                        # Only an unanswered question shows that a connection has died.
                        write(connection, [("PING",)])
                        break
        finally:
            connection.disconnect()


def _changes(link: Link, reply: list[bytes]) -> list[tuple[str, int]]:
    if reply[0] != b"message" or not (match := _MESSAGE.fullmatch(reply[2])):
        return []
    writer, database, encounter, n = (part.decode() for part in match.groups())
    is_news = writer != link.writer and int(database) == link.database
    return [(encounter, int(n))] if is_news else []
