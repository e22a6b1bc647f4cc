"""Appending from an event loop, and reading what others append, with redis.asyncio."""

import asyncio
from collections.abc import Sequence
from typing import Any

import redis.asyncio
from redis import exceptions

from grapple_fsm.log.chain import Entry
from grapple_fsm.log.redis.address import Place
from grapple_fsm.log.redis.durability import Wait
from grapple_fsm.log.redis.exchange import (
    DEMOTED,
    SILENCE,
    Command,
    Pool,
    is_worth_a_new_connection,
    packed,
    seconds_blocked,
)
from grapple_fsm.log.redis.link import FAILURES, Link
from grapple_fsm.log.redis.log import append_commands, entry_in
from grapple_fsm.log.redis.scripts import keys_of
from grapple_fsm.log.redis.servers import Cluster, pool_for
from grapple_fsm.log.store import Append, Behind


class RedisAppender:
    """In a cluster it goes by the store's map, which an append that goes on alone corrects."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._pools: dict[Place | None, Pool] = {}

    async def append_each(self, appends: Sequence[Append]) -> list[bool]:
        commands = append_commands(self._link, appends)
        replies = await self._send(appends[0].encounter, commands, self._link.wait)
        return [reply == b"ok" for reply in replies]

    async def read_each(self, readers: Sequence[Behind]) -> list[list[Entry]]:
        commands: list[Command] = []
        for encounter, after, to in readers:
            log, meta, *_ = keys_of(encounter)
            # A stamp never comes back, so if it stands after the read, it stood during it.
            commands += ("XRANGE", log, after.n + 1, to), ("HGET", meta, "stamp")
        replies = await self._send(readers[0].encounter, commands)
        return [
            [*map(entry_in, page)]
            if isinstance(page, list) and stamp == reader.after.stamp.encode()
            else []
            for reader, page, stamp in zip(readers, replies[::2], replies[1::2], strict=True)
        ]

    async def close(self) -> None:
        while self._pools:
            _, pool = self._pools.popitem()
            await pool.disconnect()
            if isinstance(pool, redis.asyncio.SentinelConnectionPool):
                await pool.sentinel_manager.aclose()

    async def _send(
        self, encounter: str, commands: list[Command], wait: Wait | None = None
    ) -> list[Any]:
        """Replies and errors from this encounter's server, or Nones if that is not known."""
        link, servers, key = self._link, self._link.servers, keys_of(encounter)[0]
        owner, unknown = servers.last_owner(key), [None] * len(commands)
        if isinstance(servers, Cluster) and owner is None:
            return unknown
        if (pool := self._pools.get(owner)) is None:
            # One timeout for the whole exchange costs less than one for each reply.
            pool = pool_for(link.address, redis.asyncio, owner, socket_timeout=None)
            self._pools[owner] = pool
        try:
            replies = await self._exchange(pool, [*commands, wait.command()] if wait else commands)
        except FAILURES as error:
            if isinstance(servers, Cluster) and await asyncio.to_thread(
                servers.has_replaced, owner, key
            ):
                return unknown
            raise link.failure(error) from None
        if wait and wait.has_failed(replies, replies.pop()):
            await pool.disconnect(inuse_connections=False)
            raise link.address.unreachable(wait.unconfirmed)
        return replies

    async def _exchange(
        self, pool: Pool, commands: Sequence[Command], is_retry: bool = False
    ) -> list[Any]:
        """As the blocking `exchange`."""
        patience = self._link.address.options["socket_timeout"] + seconds_blocked(commands[-1])
        connection = None
        try:
            async with asyncio.timeout(patience):
                connection = await pool.get_connection()
                await connection.send_packed_command(packed(commands))
                return [await _reply(connection) for _ in commands]
        except BaseException as error:
            if connection:
                await connection.disconnect(nowait=True)
            if isinstance(error, (TimeoutError, *SILENCE, *DEMOTED)):
                await pool.disconnect(inuse_connections=False)
            if isinstance(error, TimeoutError):
                raise exceptions.TimeoutError("Timeout waiting for its answer") from None
            if is_retry or not (connection and is_worth_a_new_connection(error)):
                raise
        finally:
            if connection:
                await pool.release(connection)
        return await self._exchange(pool, commands, is_retry=True)


async def _reply(connection: Any) -> Any:
    try:
        return await connection.read_response()
    except DEMOTED:
        raise
    except exceptions.ResponseError as error:
        return error
