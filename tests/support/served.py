"""An encounter on a running server, driven with plain HTTP."""

import json
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

FIGHT = {"rules": "gurps", "fighters": {"Anna": {"st": 12, "dx": 13}, "Bors": {"st": 14}}}
WAIT = {"do": "other", "note": "waits"}
GRAB = {"do": "grapple", "target": "Bors"}

# It holds no idle connection, so it outlives any server.
http = httpx.Client(timeout=30, limits=httpx.Limits(max_keepalive_connections=0))


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Served:
    """`via` names another server on the same store, and `seat` may also be a token itself."""

    def __init__(self, server, key=None, **fight):
        self.server = server
        reply = http.post(f"{server.url}/encounters", json=FIGHT | fight, headers=bearer(key))
        assert reply.status_code == 201, reply.text
        self.made = reply.json()
        self.id, self.tokens = self.made["id"], self.made["tokens"]

    def url(self, path="", via=None):
        return f"{(via or self.server).url}/encounters/{self.id}{path}"

    def request(self, method, path="", seat="gm", via=None, **options):
        headers = bearer(self.tokens.get(seat, seat))
        return http.request(method, self.url(path, via), headers=headers, **options)

    def get(self, path="", seat="spectator", via=None, **params):
        return self.request("GET", path, seat, via, params=params)

    def put(self, n, seat, move, via=None, **params):
        return self.request("PUT", f"/moves/{n}", seat, via, json=move, params=params)

    def play(self, seat, move, via=None):
        reply = self.put(self.get(seat="gm", via=via).json()["n"] + 1, seat, move, via)
        assert reply.status_code == 201, reply.text
        return reply.json()

    def wait(self, count=1, via=None):
        """Spend this many turns, and return the replies."""
        last, replies = self.get(seat="gm", via=via).json(), []
        for _ in range(count):
            reply = self.put(last["n"] + 1, last["state"]["turn"], WAIT, via)
            assert reply.status_code == 201, reply.text
            replies.append(last := reply.json())
        return replies

    def socket(self, seat, query="", via=None, **options):
        options.setdefault("subprotocols", ["grapple", f"bearer.{self.tokens.get(seat, seat)}"])
        url = self.url(f"/socket{query}", via).replace("http", "ws", 1)
        return connect(url, proxy=None, **options)

    @contextmanager
    def feed(self, seat="spectator", via=None, headers=None, **params):
        """Yields an iterator of the events' data, which ends with the feed."""
        headers = bearer(self.tokens.get(seat, seat)) | (headers or {})
        with http.stream("GET", self.url("/feed", via), headers=headers, params=params) as reply:
            assert reply.status_code == 200, reply.read()
            assert reply.headers["content-type"] == "text/event-stream"
            yield _events(reply)


def _events(reply):
    for line in reply.iter_lines():
        if line.startswith("id: "):
            number = int(line[4:])
        elif line.startswith("data: "):
            message = json.loads(line[6:])
            assert message["n"] == number
            yield message
