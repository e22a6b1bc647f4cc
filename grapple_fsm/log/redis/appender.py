"""Appending from an event loop, with redis.asyncio."""

import asyncio
from collections.abc import Sequence
from typing import Any

import redis.asyncio
from redis import exceptions

from grapple_fsm.log.redis.address import Place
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
from grapple_fsm.log.redis.log import append_commands
from grapple_fsm.log.redis.scripts import keys_of
from grapple_fsm.log.redis.servers import Cluster, pool_for
from grapple_fsm.log.store import Append


class RedisAppender:
    """In a cluster it goes by the store's map, which an append that goes on alone corrects."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._pools: dict[Place | None, Pool] = {}

    async def append_each(self, appends: Sequence[Append]) -> list[bool]:
        link, servers = self._link, self._link.servers
        key = keys_of(appends[0].encounter)[0]
        owner, unknown = servers.last_owner(key), [False] * len(appends)
        if isinstance(servers, Cluster) and owner is None:
            return unknown
        if (pool := self._pools.get(owner)) is None:
            # One timeout for the whole exchange costs less than one for each reply.
            pool = pool_for(link.address, redis.asyncio, owner, socket_timeout=None)
            self._pools[owner] = pool
        commands = append_commands(link, appends) + ([link.wait.command()] if link.wait else [])
        try:
            replies = await self._exchange(pool, commands)
        except FAILURES as error:
            if isinstance(servers, Cluster) and await asyncio.to_thread(
                servers.has_replaced, owner, key
            ):
                return unknown
            raise link.failure(error) from None
        if link.wait and link.wait.has_failed(replies, replies.pop()):
            await pool.disconnect(inuse_connections=False)
            raise link.address.unreachable(link.wait.unconfirmed)
        return [reply == b"ok" for reply in replies]

    async def close(self) -> None:
        while self._pools:
            _, pool = self._pools.popitem()
            await pool.disconnect()
            if isinstance(pool, redis.asyncio.SentinelConnectionPool):
                await pool.sentinel_manager.aclose()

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
