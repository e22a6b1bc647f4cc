"""Labels, `follow`, and a Redis that has evicted an encounter's `meta`."""

import asyncio
import json
from contextlib import aclosing

import pytest

from grapple_fsm import AsyncReferee, BadInput, NotFound, Referee, Refused

GUILD = 1234567890123456789
FIGHT = {"rules": "gurps", "seed": "x", "fighters": {"Ana": {}, "Bo": {}}}


def test_encounters_are_found_by_labels_read_as_an_opening_reads_them(store_url):
    with Referee(store_url) as referee:
        referee.new(FIGHT | {"labels": {"guild": GUILD, "table": "north"}}, id="ours")
        referee.new(FIGHT | {"labels": {"guild": "7"}}, id="theirs")
        [found] = referee.encounters(labels={"guild": GUILD})
        assert (found.id, found.labels) == ("ours", {"guild": str(GUILD), "table": "north"})
        assert str(referee.encounters(labels={"guild": "4"})) == "No encounter has those labels."
        with pytest.raises(BadInput, match="label"):
            referee.encounters(labels={"guild": ["42"]})


def test_what_follow_gives_is_what_tail_prints(grapple):
    with Referee() as referee:
        referee.new(FIGHT, id="duel").move("Ana", "pass")
        given = list(referee.follow("python", until_idle=True))
    lines = grapple("tail", "--consumer", "json", "--until-idle", "--json").out.splitlines()
    assert given == [json.loads(line) for line in lines]
    assert [(each.encounter, each.n) for each in given] == [("duel", 0), ("duel", 1)]
    said = grapple("tail", "--consumer", "text", "--until-idle").out
    assert [str(each) for each in given] == said.splitlines()


def test_leaving_the_loop_keeps_the_place_of_the_record_in_hand():
    with Referee("memory:") as referee:
        fight = referee.new(FIGHT)
        for _ in range(3):
            fight.move(fight.state()["turn"], "pass")
        for each in referee.follow("stats"):
            if each.n == 2:
                break
        assert [each.n for each in referee.follow("stats", until_idle=True)] == [2, 3]


def test_an_async_follower_gets_the_moves_made_on_its_own_loop():
    async def play():
        async with AsyncReferee("memory:") as referee, aclosing(referee.follow("stats")) as records:
            first = asyncio.ensure_future(anext(records))
            fight = await referee.new(FIGHT)
            assert (await first).n == 0
            judged = await fight.move((await fight.state())["turn"], "pass")
            assert (await anext(records)).head == judged.head

    asyncio.run(asyncio.wait_for(play(), 60))


def test_an_evicted_meta_is_named_as_the_cause_and_the_log_can_be_forked(redis_url, redis_server):
    with Referee(redis_url) as referee:
        fight = referee.new({"rules": "gurps", "dice": "fair", "fighters": {"Ana": {}}}, id="duel")
        redis_server.client.delete("grapple:{duel}:meta")
        with pytest.raises(NotFound, match="has lost the meta key"):
            fight.move("Ana", "pass")
        with pytest.raises(Refused, match="An allkeys eviction policy does that"):
            referee.open("duel").move("Ana", "pass")
        assert referee.save(referee.open("duel").fork()).move("Ana", "pass").n == 1
