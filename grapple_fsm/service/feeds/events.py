"""A feed as server-sent events."""

from starlette.types import Send

from grapple_fsm.service.feeds.watcher import Chore, Watcher


async def send_events(watcher: Watcher, gone: Chore, send: Send) -> None:
    async def say(body: bytes, more: bool = True) -> None:
        await send({"type": "http.response.body", "body": body, "more_body": more})

    async def pump() -> None:
        async for batch in watcher.batches():
            # An imported record may have line breaks between its tokens.
            events = (b"id: %d\ndata: %b\n\n" % (n, each.replace(b"\r", b" ")) for n, each in batch)
            await say(b"".join(events) or b": still here\n\n")

    await watcher.serve(pump(), gone, lambda code, why: say(f": {code} {why}\n\n".encode(), False))
