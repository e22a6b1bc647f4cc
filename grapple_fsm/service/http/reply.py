"""What a handler may return."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grapple_fsm.service.feeds.updates import Update
from grapple_fsm.service.feeds.watcher import Subscription

JSON = "application/json"


class Reply(NamedTuple):
    """`headers` are in lower case, and replace the security headers of the same names."""

    body: bytes | Iterator[bytes] | Subscription
    media_type: str = JSON
    status: int = 200
    headers: Mapping[str, str] = {}
    # The record that the request stored, for this worker's watchers.
    update: Update | None = None
