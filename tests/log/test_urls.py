from tempfile import TemporaryDirectory

import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.log.urls import open_store, redacted
from tests.log.entries import log_of
from tests.support.redis_servers import RedisServer


def test_the_url_comes_first_then_the_environment_then_the_data_folder(
    tmp_path, monkeypatch, opened
):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.setenv("GRAPPLE_STORE", "sqlite:///~/set.db")
    for url, name in [(f"sqlite:///{tmp_path}/given.db", "given.db"), (None, "set.db")]:
        opened(url).close()
        assert (tmp_path / name).exists()
    monkeypatch.setenv("GRAPPLE_STORE", "")
    opened(None)
    assert len(list(tmp_path.glob("**/grapple-fsm/encounters.db"))) == 1


def test_three_slashes_start_from_the_working_folder(tmp_path, monkeypatch, opened):
    monkeypatch.chdir(tmp_path)
    opened(" SQLite:///Åsa's 100% #1.db\n").create("duel", log_of(1), {})
    assert opened(f"sqlite:///{tmp_path}/Åsa's 100% #1.db").ids() == ["duel"]


def test_three_slashes_start_from_the_root_when_only_that_folder_exists(
    tmp_path, monkeypatch, opened
):
    monkeypatch.chdir(tmp_path)
    opened(f"sqlite://{tmp_path}/x.db").create("duel", log_of(1), {})
    assert opened("sqlite:///x.db").ids() == ["duel"]


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("", "A store is a URL"),
        ("fights.db", "A store is a URL"),
        (":hunter2@localhost", "A store is a URL"),
        ("reddis://:hunter2@localhost", "Did you mean redis"),
        ("sqlite://fights.db", "three slashes"),
        ("sqlite:///:memory:", "one file"),
        ("sqlite:///a.db?mode=ro", "no options"),
        ("redis://", "cannot be read"),
        ("redis://me:hunter2", "cannot be read"),
        ("redis://:hunter2/x@localhost", "percent-encode"),
        ("redis://me:12#hunter2@localhost", "percent-encode"),
        ("redis://localhost/zero", "cannot be read"),
        ("redis://local..host", "cannot be read"),
        ("redis://localhost?decode_responses=1", "only the options"),
        ("redis://localhost?ssl_ca_certs=x", "only the options"),
        ("redis://localhost?socket_timeout=-1", "cannot be read"),
        ("unix://redis.sock", "unix:///path"),
        ("redis+cluster://localhost/1", "only database 0"),
        ("redis://:hunter2@one,two", "cannot be read"),
        ("redis+cluster://:hunter2@one:7000,", r"Write redis\+cluster://"),
        ("redis+cluster://one:7000,two:seven", "cannot be read"),
        ("redis+sentinel://:hunter2@one,two", "/service"),
        ("redis+sentinel://one/fights/zero?sentinel_password=hunter2", "cannot be read"),
        ("redis://localhost?sentinel_password=hunter2", "only the options"),
        ("memory:fights", "memory: alone"),
    ],
)
def test_a_url_that_cannot_be_right_is_bad_input_with_no_password(url, message):
    with pytest.raises(BadInput, match=message) as raised:
        open_store(url)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("redis://host:1/2", "redis://host:1/2"),
        ("rediss://me:hunter2@host", "rediss://***@host"),
        ("redis://:hun@ter/2#@host", "redis://***@host"),
        ("unix:///r.sock?db=1&password=hun@ter&2", "unix:///r.sock?db=1&password=***"),
        (
            "redis+sentinel://a,b/s?sentinel_password=x",
            "redis+sentinel://a,b/s?sentinel_password=***",
        ),
        ("sqlite:///me@home.db", "sqlite:///me@home.db"),
    ],
)
def test_a_shown_url_has_no_password(url, shown):
    assert redacted(url) == shown


@pytest.mark.parametrize(("wait_for", "message"), [("replicas", "no replicas"), ("dsk", "disk")])
def test_a_wait_that_cannot_be_kept_is_bad_input(sqlite_url, wait_for, message):
    with pytest.raises(BadInput, match=message):
        open_store(sqlite_url, wait_for=wait_for)


def test_each_store_in_memory_is_its_own(opened):
    opened("memory:").create("duel", log_of(1), {})
    assert opened(" Memory:// ").ids() == []
    with pytest.raises(BadInput, match="no disk"):
        opened("memory:", wait_for="disk")


def test_a_url_for_others_keeps_the_login_and_options_and_names_each_host_once(opened):
    url = "REDISS+cluster://me:p%40ss@[::1]:7000,Localhost,localhost:6379/0?socket_timeout=3"
    assert opened(url).url_for_others() == (
        "REDISS+cluster://me:p%40ss@[::1]:7000,localhost:6379/0?socket_timeout=3"
    )


def test_a_unix_socket_and_a_port_reach_the_same_database(opened):
    # A socket's path must be shorter than tmp_path can be.
    with TemporaryDirectory() as folder, RedisServer(folder, unixsocket="r.sock") as server:
        opened(f"{server.url}/2").create("duel", log_of(1), {})
        assert opened(f"unix://{folder}/r.sock?db=2").ids() == ["duel"]
        assert opened(server.url).ids() == []
