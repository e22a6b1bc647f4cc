"""A feed as server-sent events."""

from starlette.types import Receive, Send

from grapple_fsm.service.feeds.watcher import Watcher


async def send_events(watcher: Watcher, receive: Receive, send: Send) -> None:
    async def say(body: bytes, more: bool = True) -> None:
        await send({"type": "http.response.body", "body": body, "more_body": more})

    async def pump() -> None:
        async for batch in watcher.batches():
            # An imported record may have line breaks between its tokens.
            events = [
                b"id: %d\ndata: %b\n\n" % (each.moment.n, each.data.replace(b"\r", b" "))
                for each in batch
            ]
            await say(b"".join(events) or b": still here\n\n")

    async def listen() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    await watcher.serve(
        pump(), listen(), lambda code, why: say(f": {code} {why}\n\n".encode(), False)
    )
