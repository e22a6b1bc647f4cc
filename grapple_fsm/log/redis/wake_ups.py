"""Telling other workers of a change, by pub/sub."""

import re
import time
from collections.abc import Iterator

from grapple_fsm.log.redis.address import Address
from grapple_fsm.log.redis.node import FAILURES, Servers, hang_up, read, write
from grapple_fsm.log.redis.scripts import CHANNEL

_MESSAGE = re.compile(rb"(\w+) (\d{1,9}) ([\w.-]+) (-?\d{1,19})")
_POLL_SECONDS = 0.05
_PING_SECONDS = 5


class WakeUps:
    def __init__(self, servers: Servers, address: Address, writer: str) -> None:
        self._servers = servers
        self._address = address
        self._writer = writer
        # All the databases of a server share its channels.
        self._database = address.options.get("db", 0)

    def message(self, encounter: str, n: int) -> str:
        return f"{self._writer} {self._database} {encounter} {n}"

    def listen(self) -> Iterator[list[tuple[str, int]]]:
        try:
            connection = self._servers.listener()
            try:
                write(connection, [("SUBSCRIBE", CHANNEL)])
                while True:
                    yield self._changes(read(connection))
                    quiet_until = time.monotonic() + _PING_SECONDS
                    while not connection.can_read(_POLL_SECONDS):
                        yield []
                        if time.monotonic() > quiet_until:
                            # Only an unanswered question shows that a connection has died.
                            write(connection, [("PING",)])
                            break
            finally:
                hang_up(connection)
        except FAILURES as error:
            raise self._address.unreachable(error) from None

    def _changes(self, reply: list[bytes]) -> list[tuple[str, int]]:
        if reply[0] != b"message" or not (match := _MESSAGE.fullmatch(reply[2])):
            return []
        writer, database, encounter, n = (part.decode() for part in match.groups())
        is_news = writer != self._writer and int(database) == self._database
        return [(encounter, int(n))] if is_news else []
