"""Sending commands to one Redis server.

This uses redis-py's connections without its client, because WAIT must go down the same
connection as the write, and because the client's bookkeeping costs more than an append does.
"""

from collections.abc import Sequence
from typing import Any

from hiredis import pack_command
from redis import exceptions

from grapple_fsm.log.idle import Idle
from grapple_fsm.log.redis.address import Address

Command = Sequence[bytes | str | int]


class Node:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._idle: Idle[Any] = Idle()

    def send(self, key: str, commands: Sequence[Command], strict: bool = True) -> list[Any]:
        """The replies of the server that holds `key`, from one round trip on one connection.

        The commands must be safe to send twice. Unless strict, an error is only its command's
        reply, and so a cluster follows no redirection.
        """
        if connection := self._idle.take():
            try:
                return self._exchange(connection, commands, strict)
            except (exceptions.ConnectionError, exceptions.TimeoutError) as error:
                # A restart, a failover or a firewall leaves every idle connection dead.
                self.close()
                if isinstance(error, exceptions.TimeoutError):
                    raise
        return self._exchange(self.listener(), commands, strict)

    def ask(self, *command: bytes | str | int) -> Any:
        return self.send("", [command])[0]

    def last_owner(self, key: str) -> "Node":
        return self

    def primaries(self) -> list["Node"]:
        return [self]

    def listener(self) -> Any:
        """A new connection, for the caller alone."""
        connection: Any = self.address.connection()
        try:
            write(connection, [("HELLO", 2)])
            self._check_mode(fields(connection.read_response()).get(b"mode"))
        except BaseException:
            connection.disconnect()
            raise
        return connection

    def close(self) -> None:
        while connection := self._idle.take():
            connection.disconnect()

    def _exchange(self, connection: Any, commands: Sequence[Command], strict: bool) -> list[Any]:
        try:
            write(connection, commands)
            replies = [_reply(connection, command, strict) for command in commands]
        except BaseException:
            # Replies may be left unread. And after a failover, a new connection finds the primary.
            connection.disconnect()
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


def _reply(connection: Any, command: Command, strict: bool) -> Any:
    try:
        if command[0] in ("WAIT", "WAITAOF"):
            blocks_for = int(command[-1]) / 1000
            return connection.read_response(timeout=connection.socket_timeout + blocks_for)
        return connection.read_response()
    except exceptions.ResponseError as error:
        if strict:
            raise
        return error


def fields(flat: list[Any]) -> dict[bytes, Any]:
    """Redis sends a map as name, value, name, value."""
    return dict(zip(flat[::2], flat[1::2], strict=True))
