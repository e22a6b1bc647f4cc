import pytest

from tests.support.redis_servers import RedisServer
from tests.support.served import Served
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """With no key, on SQLite."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('served')}/store.db") as running:
        yield running
        assert "traceback" not in running.output.lower()


@pytest.fixture(scope="session")
def pair(tmp_path_factory):
    """Two servers on one Redis."""
    with (
        RedisServer(tmp_path_factory.mktemp("pair")) as redis,
        Server(redis.url, "--access-log") as one,
        Server(redis.url) as other,
    ):
        yield one, other, redis
        assert "traceback" not in (one.output + other.output).lower()


@pytest.fixture
def fair(server):
    return Served(server)


@pytest.fixture
def given(server):
    return Served(server, dice="given")
