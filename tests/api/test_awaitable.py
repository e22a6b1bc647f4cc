"""`AsyncReferee` is `Referee`, and leaves the loop free."""

import asyncio
import inspect
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from functools import wraps

import pytest

from grapple_fsm import (
    AsyncEncounter,
    AsyncReferee,
    AsyncSeat,
    BadInput,
    Encounter,
    NotAllowed,
    Played,
    Referee,
    Seat,
)
from grapple_fsm.files.examples import example
from tests.support.docs import ROOT
from tests.support.redis_servers import wait_until

PAIR = {"rules": "gurps", "turns": "free", "seed": "x", "fighters": {"Ana": {}, "Bo": {}}}
ARM_LOCK = example("gurps", "arm-lock").path
TWINS = {Referee: AsyncReferee, Encounter: AsyncEncounter, Seat: AsyncSeat}
NEEDS_NO_STORE = {"id", "seat"}


def on_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 60))

    return run


@contextmanager
def write_lock(sqlite_url):
    """Only the loop lets go of it, so a call that blocked the loop could never get it."""
    with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"))) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def own_threads():
    return {each for each in threading.enumerate() if each.name.startswith("grapple")}


@pytest.mark.parametrize("blocking", TWINS, ids=lambda kind: kind.__name__)
def test_every_public_member_has_an_async_twin(blocking):
    for name, member in inspect.getmembers(blocking):
        if name.startswith("_"):
            continue
        twin = getattr(TWINS[blocking], name, None)
        assert twin, f"Give {name} a line in api/awaitable.py."
        if isinstance(member, property):
            assert isinstance(twin, property)
            continue
        ours, theirs = inspect.signature(member), inspect.signature(twin)
        assert list(ours.parameters) == list(theirs.parameters), name
        iterates = any(kind in str(ours.return_annotation) for kind in ("Iterator", "Generator"))
        assert inspect.iscoroutinefunction(twin) != (iterates or name in NEEDS_NO_STORE), name


@on_a_loop
async def test_the_twins_give_the_blocking_results(store_url, tmp_path):
    with Referee(store_url) as blocking:
        async with AsyncReferee(store_url) as referee:
            played = await referee.play(ARM_LOCK, id="bout")
            fight, same = played.encounter, blocking.open("bout")
            assert (isinstance(played, Played), played.ok) == (True, True)
            assert str(played).endswith(same.head)
            assert (fight.id, await fight.n, await fight.head) == ("bout", same.n, same.head)
            assert str(await fight.dispute(2)) == str(same.dispute(2))
            assert (
                [each async for each in fight.log(event="rolled", start=2)]
                == list(same.log(event="rolled", start=2))
                != []
            )
            (tmp_path / "a").write_bytes(b"".join([piece async for piece in fight.export()]))
            others = [
                await referee.import_archive(tmp_path / "a", id="twin"),
                await referee.save(await fight.fork(id="fork")),
                await referee.open("bout"),
            ]
            assert [(await other.compare(fight)).same for other in others] == [True] * 3
            await referee.delete("twin")
            assert await referee.encounters() == blocking.encounters()


@on_a_loop
async def test_a_seat_speaks_and_errors_keep_their_kind(store_url):
    async with AsyncReferee(store_url) as referee:
        fight = await referee.new(PAIR)
        assert "Ana.attack" in str(await fight.seat("Ana").say("grapple Bo --at neck"))
        with pytest.raises(NotAllowed):
            await fight.seat("Bo").move("pass", by="Ana")
        with pytest.raises(BadInput, match="Did you mean Ana"):
            await anext(fight.log(fighter="Anna"))


@on_a_loop
async def test_moves_sent_at_once_each_get_one_number(store_url):
    async with AsyncReferee(store_url) as referee:
        fight = await referee.new(PAIR)
        sent = [fight.seat("Ana").move("other", note=f"n{index}") for index in range(50)]
        numbers = [judged.n for judged in await asyncio.gather(*sent)]
        assert sorted(numbers) == list(range(1, 51))
        assert (await fight.audit()).ok


@on_a_loop
async def test_the_store_is_opened_once_and_off_the_loop(monkeypatch):
    openers, opening = [], Referee.__init__

    def noted(*arguments, **options):
        openers.append(threading.current_thread())
        opening(*arguments, **options)

    monkeypatch.setattr(Referee, "__init__", noted)
    referee = AsyncReferee()
    assert await asyncio.gather(*(referee.encounters() for _ in range(20))) == [[]] * 20
    await referee.close()
    assert len(openers) == 1
    assert openers != [threading.current_thread()]


@on_a_loop
async def test_a_bad_store_is_reported_on_entering():
    with pytest.raises(BadInput, match="no kind of store"):
        await AsyncReferee("postgres://x").__aenter__()


@on_a_loop
async def test_the_loop_runs_while_a_move_waits_for_the_store(sqlite_url):
    async with AsyncReferee(sqlite_url) as referee:
        fight = await referee.new(PAIR)
        with write_lock(sqlite_url):
            moving = asyncio.create_task(fight.move("Ana", "pass"))
            await asyncio.sleep(0.1)
            assert (moving.done(), fight.seat("Bo").name, fight.id in repr(fight)) == (
                False,
                "Bo",
                True,
            )
        assert (await moving).n == 1


@on_a_loop
async def test_a_cancelled_move_is_safe_to_send_again(sqlite_url):
    async with AsyncReferee(sqlite_url) as referee:
        fight = await referee.new(PAIR)
        with write_lock(sqlite_url), pytest.raises(TimeoutError):
            await asyncio.wait_for(fight.seat("Ana").say("pass", n=1), 0.1)
        assert (await fight.seat("Ana").say("pass", n=1)).n == await fight.n == 1


@on_a_loop
async def test_closing_waits_for_a_move_under_way_and_then_takes_no_more(sqlite_url):
    referee = AsyncReferee(sqlite_url)
    fight = await referee.new(PAIR, id="bout")
    with write_lock(sqlite_url):
        moving = asyncio.create_task(fight.move("Ana", "pass"))
        await asyncio.sleep(0)
        closing = asyncio.create_task(referee.close())
        await asyncio.sleep(0.1)
        assert not closing.done()
    await closing
    assert (await moving).n == 1
    with pytest.raises(BadInput, match="closed"):
        await fight.state()
    await referee.close()


@on_a_loop
async def test_followers_outnumber_the_threads_and_still_hear_a_move(store_url):
    async def heard(fight):
        return [ruling.do async for ruling in fight.log(follow=True, start=1)]

    async with AsyncReferee(store_url) as referee:
        fight = await referee.new(PAIR)
        followers = asyncio.gather(*(heard(fight) for _ in range(20)))
        await asyncio.sleep(0.2)
        await fight.move("Ana", "pass")
        await fight.move("gm", "close", reason="done")
        assert await followers == [["pass", "close"]] * 20


@pytest.mark.parametrize("ending", ["cancel", "break", "close"])
def test_a_follower_that_is_left_leaves_no_thread(store_url, ending):
    async def follow():
        async with AsyncReferee(store_url) as referee:
            rulings = (await referee.new(PAIR)).log(follow=True)
            assert (await anext(rulings)).n == 0
            if ending == "cancel":
                with pytest.raises(TimeoutError):
                    await asyncio.wait_for(anext(rulings), 0.05)
        if ending == "close":
            with pytest.raises(BadInput, match="closed"):
                await anext(rulings)

    before = own_threads()
    asyncio.run(follow())
    wait_until(lambda: own_threads() <= before)


def test_a_type_checker_sees_the_blocking_signatures(tmp_path):
    (tmp_path / "user.py").write_text(
        """
from grapple_fsm import AsyncReferee, Judged, Ruling

async def use(referee: AsyncReferee) -> tuple[Judged, int, list[Ruling]]:
    fight = (await referee.play("f.yaml", dry_run=True)).encounter
    await fight.explain("one")  # type: ignore[arg-type]
    fight.log(figter="Ana")  # type: ignore[call-arg]
    rulings = [each async for each in (await fight.fork()).log(fighter="Ana")]
    return await fight.seat("Ana").say("pass", n=1), await fight.n, rulings
"""
    )
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "user.py"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
