"""Moves that arrive together are each answered as if they had come alone."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.redis_servers import RedisCluster
from tests.support.served import GRAB, WAIT, Served
from tests.support.server import Server


@pytest.fixture(params=["sqlite", "redis"])
def one_server(request):
    if request.param == "sqlite":
        return request.getfixturevalue("server")
    return request.getfixturevalue("pair")[0]


def warm_table(server, **fight):
    """Only an encounter that the worker has in memory joins a batch."""
    table = Served(server, **fight)
    table.wait(2)
    return table


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call[0].put(*call[1:]), calls))


def test_each_of_many_moves_gets_its_own_answer(one_server):
    kinds = [
        (201, 3, "Anna", GRAB),
        (422, 3, "Bors", WAIT),
        (409, 4, "Anna", WAIT),
        (400, 3, "Anna", {"do": "dance"}),
        (403, 3, "Bors", WAIT | {"by": "Anna"}),
        (401, 3, "no token of this table", WAIT),
        (200, 2, "Bors", WAIT),
        (201, 3, "gm", {"do": "rewind", "to": 0, "reason": "again"}),
    ] * 2
    tables = [warm_table(one_server) for _ in kinds]
    replies = together(*[(table, *kind[1:]) for table, kind in zip(tables, kinds, strict=True)])
    for table, (status, *_), reply in zip(tables, kinds, replies, strict=True):
        shown = table.get().json()
        assert (reply.status_code, shown["n"]) == (status, 3 if status == 201 else 2)
        if status < 300:
            assert reply.json()["head"] == shown["head"]


def test_copies_of_one_move_are_stored_once_and_answered_alike(one_server):
    table = warm_table(one_server)
    replies = together(*[(table, 3, "Anna", GRAB)] * 12)
    assert sorted(reply.status_code for reply in replies) == [200] * 11 + [201]
    assert {reply.content for reply in replies} == {table.get("/moves/3").content}


def test_a_move_lands_after_redis_has_forgotten_its_scripts(pair):
    one, _, redis = pair
    table = warm_table(one)
    redis.client.script_flush()
    assert table.put(3, "Anna", GRAB).status_code == 201
    assert table.get("/audit").json()["chain"]["status"] == "pass"


@pytest.mark.parametrize("trouble", ["kill", "pause"])
def test_a_node_in_trouble_fails_only_its_own_encounters(tmp_path, trouble):
    with RedisCluster(tmp_path) as cluster, Server(cluster.url) as server:
        tables = [warm_table(server, id=f"duel{n}") for n in range(12)]
        node = cluster.nodes[1]
        expected = [503 if node.client.keys(f"*{{{table.id}}}*") else 201 for table in tables]
        assert set(expected) == {201, 503}
        getattr(node, trouble)()
        replies = together(*[(table, 3, "Anna", GRAB) for table in tables])
        assert [reply.status_code for reply in replies] == expected
