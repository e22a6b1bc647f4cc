import runpy
from contextlib import closing
from pathlib import Path
from threading import Event, Timer

import pytest

from grapple_fsm.client import Client
from grapple_fsm.log.urls import open_store


@pytest.fixture(scope="module")
def faults():
    return runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "faults.py"))


def test_no_kind_of_fault_loses_doubles_or_reorders_a_move(faults):
    report = faults["run"](encounters=4, moves=200, faults=4)
    assert report["failures"] == []
    assert (len(report["faults"]), report["moves"] >= 200) == (4, True)
    assert report["replies_cut"] >= 10


@pytest.mark.parametrize("on", ["sentinel", "cluster"])
def test_a_failover_loses_no_move_that_waited_for_a_replica(faults, on):
    report = faults["run"](encounters=4, moves=40, faults=1, on=on)
    assert (report["failures"], report["faults"]) == ([], {"fail_over": 1})


def test_the_fault_script_notices_a_lost_move(faults, pair):
    one, _, redis = pair
    with Client(one.url) as client, closing(open_store(redis.url)) as store:
        table, enough = faults["Table"](0, [client]), Event()
        Timer(0.1, enough.set).start()
        table.play(enough)
        table.watch(0)
        assert list(table.failures(store)) == []
        redis.client.xdel(f"grapple:{{{table.id}}}:log", f"{table.acknowledged[-1][0]}-0")
        assert len(list(table.failures(store))) == 3
