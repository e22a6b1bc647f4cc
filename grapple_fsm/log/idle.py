"""Connections that are waiting to be used again."""

import os
from typing import Generic, TypeVar

Connection = TypeVar("Connection")


class Idle(Generic[Connection]):
    """Threads share it without a lock. A forked process never gets its parent's connections."""

    def __init__(self) -> None:
        self._by_process: dict[int, list[Connection]] = {}

    def take(self) -> Connection | None:
        try:
            return self._by_process[os.getpid()].pop()
        except LookupError:
            return None

    def put(self, connection: Connection) -> None:
        self._by_process.setdefault(os.getpid(), []).append(connection)
