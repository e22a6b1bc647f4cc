from contextlib import closing
from pathlib import Path

import pytest

from grapple_fsm.log.ids import new_id
from grapple_fsm.log.urls import open_store
from tests.support.redis_servers import RedisCluster, RedisServer

pytest_plugins = ["tests.support.cli", "tests.support.plugins"]


@pytest.fixture(scope="session", autouse=True)
def default_store_folder(tmp_path_factory):
    """Keeps everything away from the user's own store, fixtures wider than one test included."""
    folder = tmp_path_factory.mktemp("default-store")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPPLE_STORE", f"sqlite:///{folder / 'encounters.db'}")
        patch.setenv("XDG_DATA_HOME", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def _own_default_store(default_store_folder, monkeypatch):
    """Each test, and each process that it starts, has an empty default store."""
    monkeypatch.setenv("GRAPPLE_STORE", f"sqlite:///{default_store_folder / new_id()}.db")


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    """Shared. A test that kills or reconfigures Redis starts a `RedisServer` of its own."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def redis_url(redis_server):
    redis_server.client.flushall()
    return redis_server.url


@pytest.fixture
def cluster_url(redis_cluster):
    redis_cluster.flush()
    return redis_cluster.url


@pytest.fixture
def memory_url():
    return "memory:"


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'store.db'}"


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def store(store_url):
    with closing(open_store(store_url)) as opened:
        yield opened


@pytest.fixture(scope="session")
def shared():
    """Outside files, such as character sheets, which are not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("There is no ../shared folder.")
    return folder
