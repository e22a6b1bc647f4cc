"""Prometheus metrics. Labels come from the route table, never from a request."""

import os
from functools import cache
from pathlib import Path

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

# With this set before they start, workers keep their values in files that any of them can sum.
SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_OWN = CollectorRegistry()
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10)

_REQUESTS = Counter(
    "grapple_requests", "Requests answered.", ("method", "route", "status"), registry=_OWN
)
_LATENCY = Histogram(
    "grapple_request_seconds",
    "Time until the reply was ready.",
    ("method", "route"),
    buckets=_SECONDS,
    registry=_OWN,
)
WATCHERS = Gauge("grapple_watchers", "Open feeds.", multiprocess_mode="livesum", registry=_OWN)
DROPPED = Counter("grapple_watchers_dropped", "Feeds ended for being too slow.", registry=_OWN)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    requests, latency = _series(method, route, status)
    requests.inc()
    latency.observe(seconds)


def exposition() -> tuple[bytes, str]:
    """The metrics as text, and its media type."""
    if SHARED_FOLDER not in os.environ:
        return generate_latest(_OWN), CONTENT_TYPE_LATEST
    _forget_dead_workers(Path(os.environ[SHARED_FOLDER]))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry), CONTENT_TYPE_LATEST


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _LATENCY.labels(method, route)


def _forget_dead_workers(folder: Path) -> None:
    # On Windows, signal 0 is not a mere question.
    for file in folder.glob("gauge_livesum_*.db") if os.name == "posix" else ():
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except OSError:
            file.unlink(missing_ok=True)
