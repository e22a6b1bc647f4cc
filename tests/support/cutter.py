"""A loopback TCP relay that can cut a connection in place of passing on a reply."""

import asyncio
from contextlib import suppress
from threading import Thread

HOST = "127.0.0.1"
# What acknowledges a write: to a client, and from Redis to a server.
CREATED = b"HTTP/1.1 201"
APPENDED = b"$2\r\nok\r\n"


class Cutter:
    """After `arm(count)`, the next replies that start with `marker` are lost with their link.

    A change of `upstream` affects only new connections, as a change of DNS does.
    """

    def __init__(self, port, marker):
        self.upstream, self._marker = port, marker
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._writers = set()
        self.armed = self.cuts = 0

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._relay, HOST, 0, backlog=1024))
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def arm(self, count=1):
        self.armed = count

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _close(self):
        self._server.close()
        for writer in list(self._writers):
            writer.transport.abort()
        await asyncio.gather(*(asyncio.all_tasks() - {asyncio.current_task()}))

    async def _relay(self, requests, client):
        self._writers.add(client)
        with suppress(OSError):
            replies, server = await asyncio.open_connection(HOST, self.upstream)
            await asyncio.gather(self._pass(requests, server), self._pass(replies, client))
        client.close()
        self._writers.remove(client)

    async def _pass(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if self.armed and data.startswith(self._marker):
                    self.armed, self.cuts = self.armed - 1, self.cuts + 1
                    break
                writer.write(data)
                await writer.drain()
        writer.close()
