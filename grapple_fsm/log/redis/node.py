"""Sending commands to one Redis server.

This uses redis-py's connections without its client, because WAIT must go down the same
connection as the write, and because the client's bookkeeping costs more than an append does.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from hiredis import pack_command
from redis import exceptions
from redis.connection import AbstractConnection

from grapple_fsm.log.idle import Idle
from grapple_fsm.log.redis.address import Address

Command = Sequence[bytes | str | int]
Reader = Callable[[Any, float], Any]
# What can go wrong on the way to a server or in it.
FAILURES = (exceptions.RedisError, OSError)


class Servers(Protocol):
    """One server or a cluster."""

    def send(self, key: str, commands: Sequence[Command], blocks_for: float = 0) -> list[Any]:
        """The replies of the server that holds `key`, from one round trip on one connection.

        The commands must be safe to send twice. The last may block for `blocks_for` seconds.
        """
        ...

    def try_each(self, key: str, commands: Sequence[Command], blocks_for: float = 0) -> list[Any]:
        """As `send`, but an error is only that command's reply, and no redirection is followed."""
        ...

    def last_owner(self, key: str) -> "Node | None": ...

    def primaries(self) -> list["Node"]: ...

    def listener(self) -> AbstractConnection:
        """A new connection, for the caller alone."""
        ...

    def close(self) -> None: ...


class Node:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._idle: Idle[AbstractConnection] = Idle()

    def send(self, key: str, commands: Sequence[Command], blocks_for: float = 0) -> list[Any]:
        return self._on_a_connection(commands, blocks_for, read)

    def try_each(self, key: str, commands: Sequence[Command], blocks_for: float = 0) -> list[Any]:
        return self._on_a_connection(commands, blocks_for, _reply_or_error)

    def ask(self, *command: bytes | str | int) -> Any:
        return self.send("", [command])[0]

    def last_owner(self, key: str) -> "Node":
        return self

    def primaries(self) -> list["Node"]:
        return [self]

    def listener(self) -> AbstractConnection:
        connection = self.address.connection()
        try:
            write(connection, [("HELLO", 2)])
            self._check_mode(fields(read(connection)).get(b"mode"))
        except BaseException:
            hang_up(connection)
            raise
        return connection

    def close(self) -> None:
        while connection := self._idle.take():
            hang_up(connection)

    def _on_a_connection(
        self, commands: Sequence[Command], blocks_for: float, reader: Reader
    ) -> list[Any]:
        if connection := self._idle.take():
            try:
                return self._exchange(connection, commands, blocks_for, reader)
            except (exceptions.ConnectionError, exceptions.TimeoutError) as error:
                # A restart, a failover or a firewall leaves every idle connection dead.
                self.close()
                if isinstance(error, exceptions.TimeoutError):
                    raise
        return self._exchange(self.listener(), commands, blocks_for, reader)

    def _exchange(
        self,
        connection: AbstractConnection,
        commands: Sequence[Command],
        blocks_for: float,
        reader: Reader,
    ) -> list[Any]:
        try:
            write(connection, commands)
            replies = [reader(connection, 0) for _ in commands[:-1]]
            replies.append(reader(connection, blocks_for))
        except BaseException:
            # Replies may be left unread. And after a failover, a new connection finds the primary.
            hang_up(connection)
            raise
        self._idle.put(connection)
        return replies

    def _check_mode(self, mode: bytes | None) -> None:
        if mode == b"cluster" and not self.address.is_cluster:
            raise self.address.unfit(
                "it is a Redis Cluster, so start its URL with redis+cluster:// or rediss+cluster://"
            )
        if mode != b"cluster" and self.address.is_cluster:
            raise self.address.unfit("it is not a cluster, so take +cluster out of its URL")


def write(connection: Any, commands: Sequence[Command]) -> None:
    # redis-py's own packing would first look at every argument in Python.
    packed = [pack_command(tuple(each)) for each in commands]  # type: ignore[arg-type]
    connection.send_packed_command([b"".join(packed)])


def read(connection: Any, blocks_for: float = 0) -> Any:
    if blocks_for:
        return connection.read_response(timeout=connection.socket_timeout + blocks_for)
    return connection.read_response()


def _reply_or_error(connection: Any, blocks_for: float) -> Any:
    try:
        return read(connection, blocks_for)
    except exceptions.ResponseError as error:
        return error


def hang_up(connection: Any) -> None:
    connection.disconnect()


def fields(flat: list[Any]) -> dict[bytes, Any]:
    """Redis sends a map as name, value, name, value."""
    return dict(zip(flat[::2], flat[1::2], strict=True))
