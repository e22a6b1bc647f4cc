import multiprocessing
import random
from contextlib import closing, suppress

import msgspec
import pytest

from grapple_fsm.errors import Conflict, DamagedLog, NotFound, Refused
from grapple_fsm.games.gurps.moves.other import Other
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.corrections import looked_up
from grapple_fsm.referee.judge import Judge
from grapple_fsm.referee.live import SECRET, LiveHistory
from grapple_fsm.referee.moves import Salt
from grapple_fsm.referee.saving import import_log
from grapple_fsm.referee.snapshots import INTERVAL
from grapple_fsm.referee.submission import Submission
from grapple_fsm.review.audit import audit
from tests.support.forging import archive_of
from tests.support.random_play import gm_move, random_history, random_move

RACERS = 8
RACED = 40


def fresh(store, moves=0, **setup):
    return random_history("gurps", 1, moves, encounter="bout", **setup).save(store)


def idle(note="waits"):
    return lambda fight: Other(by=fight.turn, note=note)


def grab(stored, **fields):
    fields = {"do": "grapple", "by": "Bors", "target": "Anna", **fields}
    return msgspec.convert(fields, stored.rules.moves["grapple"])


def race(url, racer, start, results):
    with closing(open_store(url)) as store:
        stored, won = LiveHistory(store, "bout"), []
        start.wait()
        for n in range(1, RACED + 1):
            with suppress(Conflict):
                won.append(stored.submit(idle(f"racer {racer}"), n=n).record.n)
        results.put((racer, won))


def test_eight_racing_processes_leave_one_winner_per_number(store, store_url):
    fresh(store)
    spawn = multiprocessing.get_context("spawn")
    start, results = spawn.Barrier(RACERS), spawn.Queue()
    for racer in range(RACERS):
        spawn.Process(target=race, args=(store_url, racer, start, results), daemon=True).start()
    finished = [results.get(timeout=120) for _ in range(RACERS)]
    claimed = sorted((n, f"racer {racer}") for racer, won in finished for n in won)
    stored = LiveHistory(store, "bout")
    assert claimed == [(step.record.n, step.record.move.note) for step in stored.walk()]
    assert stored.head.n == RACED
    assert audit(stored.entries).ok


def test_the_same_move_under_the_same_number_is_stored_once(store):
    first = fresh(store).submit(idle(), n=1, seat="Anna")
    elsewhere = LiveHistory(store, "bout")
    elsewhere.submit(idle())
    again = elsewhere.submit(idle(), n=1, seat="Anna")
    assert (again.repeated, again.entry, again.moment) == (True, first.entry, first.moment)
    assert store.head("bout").n == 2


@pytest.mark.parametrize(
    ("note", "n", "seat"),
    [("sings", 1, "Anna"), ("waits", 1, "gm"), ("waits", 3, "Anna"), ("waits", 0, "Anna")],
)
def test_any_other_use_of_a_number_is_a_conflict(store, note, n, seat):
    stored = fresh(store)
    first = stored.submit(idle(), n=1, seat="Anna")
    with pytest.raises(Conflict) as conflict:
        stored.submit(idle(note), n=n, seat=seat)
    assert (conflict.value.n, conflict.value.head) == (1, first.entry.hash)


def test_a_stale_handle_judges_against_the_store_and_not_its_memory(store):
    stale = fresh(store, order=["Anna", "Bors", "Cara"])
    assert stale.latest.fight.turn == "Anna"
    LiveHistory(store, "bout").submit(idle())
    assert stale.submit(lambda _: Other(by="Bors", note="waits")).record.n == 2


def test_a_refused_move_is_not_stored(store):
    stored = fresh(store, order=["Anna", "Bors", "Cara"])
    with pytest.raises(Refused):
        stored.submit(lambda _: grab(stored))
    assert store.head("bout").n == 0


@pytest.mark.parametrize("meanwhile", ["nothing", "a new token"])
def test_a_refused_move_is_read_and_judged_once_whatever_carries_it(store, monkeypatch, meanwhile):
    live, seen = fresh(store, order=["Anna", "Bors", "Cara"]), []
    assert live.latest.fight.turn == "Anna"
    decide = Judge.decide
    monkeypatch.setattr(Judge, "decide", lambda *given: seen.append("judged") or decide(*given))
    sent = Submission(lambda _: seen.append("read") or grab(live), n=1)
    assert live.propose(sent) is None
    if meanwhile == "a new token":
        store.private.set("bout", live.head.life, "seat:Cara", "new")
    with pytest.raises(Refused):
        live.settle(sent)
    assert seen == ["read", "judged"]


@pytest.mark.parametrize(
    ("do", "fields"),
    [("rewind", {"to": 0}), ("overrule", {"move": 1, "verdict": "failure"}), ("close", {})],
)
def test_deciding_needs_no_store(store, do, fields):
    live = fresh(store, turns="free")
    now = live.submit(lambda _: grab(live, rolls={"Bors.attack": 9})).moment
    move = gm_move(live.rules, do, **fields)
    earlier = looked_up(live, now, move)
    store.delete("bout")
    accepted = Judge(live.rules, live.opening).decide(now, move, "gm", earlier)
    assert (accepted.record.n, accepted.record.prev) == (2, now.head)


def test_a_handle_dies_with_its_life_of_the_id(store):
    old = fresh(store)
    entries = archive_of(old.entries.read())
    store.delete("bout")
    import_log(store, entries)
    with pytest.raises(NotFound):
        old.submit(idle())
    assert store.head("bout").n == 0


def test_a_damaged_archive_is_not_imported_at_all(store):
    entries = list(random_history("gurps", 1, 30).entries.read())
    with pytest.raises(DamagedLog):
        import_log(store, archive_of(entries[:20] + entries[21:]))
    assert store.ids() == []


@pytest.mark.parametrize("harm", ["none", "garbage", "flipped", "another log's"])
def test_snapshots_change_no_result(store, harm):
    draft = random_history("gurps", 1, 2 * INTERVAL + 9, encounter="bout")
    life = draft.save(store).head.life
    random_history("gurps", 2, 2 * INTERVAL, encounter="other").save(store)
    for n in (INTERVAL, 2 * INTERVAL):
        kept_at, data = store.snapshots.nearest("bout", n)
        assert kept_at == n
        harmed = {
            "none": data,
            "garbage": b"\xff",
            "flipped": data.replace(b'"st":12', b'"st":19'),
            "another log's": store.snapshots.nearest("other", n)[1],
        }
        store.snapshots.save("bout", life, n, harmed[harm])
    for n in (2 * INTERVAL + 9, INTERVAL + 1, INTERVAL, 3):
        assert LiveHistory(store, "bout").moment_at(n) == draft.moment_at(n)


def test_the_secret_of_fair_dice_is_in_no_record_until_the_close(store):
    stored, rng = fresh(store, dice="fair"), random.Random(1)
    for _ in range(20):
        stored.submit(lambda fight: random_move(stored.rules, fight, rng))
    secret = stored.head.private[SECRET].encode()
    assert not any(secret in entry.data for entry in stored.entries.read())
    assert secret in stored.submit(lambda _: gm_move(stored.rules, "close")).entry.data
    assert audit(stored.entries).dice.status == "pass"
    with pytest.raises(Refused, match="closed"):
        stored.submit(lambda _: gm_move(stored.rules, "rewind", to=0))


@pytest.mark.parametrize(
    "fields", [{"rolls": {"Bors.attack": 3}}, {"verdicts": {"Bors.attack": "success"}}]
)
def test_nobody_supplies_fair_dice(store, fields):
    stored = fresh(store, dice="fair", turns="free")
    with pytest.raises(Refused, match="fair") as refused:
        stored.submit(lambda _: grab(stored, **fields))
    assert refused.value.rule == "dice"


def test_a_dry_run_lists_fair_rolls_without_making_them(store):
    stored = fresh(store, dice="fair", turns="free")
    (need,) = stored.dry_run(lambda _: grab(stored)).needs
    assert (need.name, need.dice, need.target) == ("Bors.attack", "3d6", 13)


def test_each_seat_salts_once_and_only_before_the_first_roll(store):
    stored = fresh(store, dice="fair", turns="free")
    stored.submit(lambda _: Salt(by="Anna", salt="one"))
    stored.submit(lambda _: gm_move(stored.rules, "rewind", to=0))
    with pytest.raises(Refused, match="already"):
        stored.submit(lambda _: Salt(by="Anna", salt="two"))
    stored.submit(lambda _: grab(stored))
    stored.submit(lambda _: gm_move(stored.rules, "rewind", to=0))
    with pytest.raises(Refused, match="too late"):
        stored.submit(lambda _: Salt(by="Bors", salt="three"))


def test_an_open_fair_encounter_is_read_only_once_imported(store):
    copy = import_log(store, fresh(store, 5, dice="fair").entries, "copy")
    assert copy.latest == LiveHistory(store, "bout").latest
    with pytest.raises(Refused, match="read-only"):
        copy.submit(lambda _: gm_move(copy.rules, "close"))
