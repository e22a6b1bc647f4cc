"""One round trip on one connection from a pool of redis-py's.

A pipeline of redis-py's cannot give WAIT longer to answer than the write before it, and in a
cluster may send the two down different connections, where WAIT would vouch for nothing.
"""

from collections.abc import Sequence
from typing import Any

from hiredis import pack_command
from redis import exceptions

Command = Sequence[bytes | str | int]
# redis-py's pools and connections, which come in many classes and are partly untyped.
Pool = Any

# After any of these, the idle connections are as useless as the one that met it.
SILENCE = (exceptions.ConnectionError, exceptions.TimeoutError)
DEMOTED = (exceptions.ReadOnlyError, exceptions.MasterDownError)
# Threads and the server's own limits bound the connections, so the pool need refuse none.
UNLIMITED: dict[str, Any] = {"max_connections": 2**31}


def exchange(pool: Pool, commands: Sequence[Command], is_retry: bool = False) -> list[Any]:
    """Each command's reply, or its error. The commands must be safe to send twice."""
    connection = pool.get_connection()
    try:
        connection.send_packed_command([packed(commands)])
        return [_reply(connection, command) for command in commands]
    except BaseException as error:
        # Replies may be left unread.
        connection.disconnect()
        if isinstance(error, SILENCE + DEMOTED):
            pool.disconnect(inuse_connections=False)
        if is_retry or not is_worth_a_new_connection(error):
            raise
    finally:
        pool.release(connection)
    return exchange(pool, commands, is_retry=True)


def ask(pool: Pool, *command: bytes | str | int) -> Any:
    return checked(exchange(pool, [command])[0])


def checked(reply: Any) -> Any:
    if isinstance(reply, Exception):
        raise reply
    return reply


def is_worth_a_new_connection(error: BaseException) -> bool:
    """The address may now lead to another server. After a timeout, it would double the wait."""
    return isinstance(error, (exceptions.ConnectionError, *DEMOTED))


def packed(commands: Sequence[Command]) -> bytes:
    # redis-py's own packing would first look at every argument in Python.
    return b"".join([pack_command(tuple(each)) for each in commands])  # type: ignore[arg-type]


def seconds_blocked(command: Command) -> float:
    return int(command[-1]) / 1000 if command[0] in ("WAIT", "WAITAOF") else 0


def fields(flat: list[Any]) -> dict[bytes, Any]:
    """Redis sends a map as name, value, name, value."""
    return dict(zip(flat[::2], flat[1::2], strict=True))


def text(data: bytes) -> str:
    return data.decode(errors="replace")


def _reply(connection: Any, command: Command) -> Any:
    try:
        if longer := seconds_blocked(command):
            return connection.read_response(timeout=connection.socket_timeout + longer)
        return connection.read_response()
    except DEMOTED:
        raise
    except exceptions.ResponseError as error:
        return error
