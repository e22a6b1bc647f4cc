import pytest
import redis

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.errors import BadInput, NewerFormat
from grapple_fsm.log.chain import Entry, digest
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.history import History
from grapple_fsm.referee.live import entries_in
from grapple_fsm.review.audit import audit
from tests.support.forging import archive_of, first_event, records_of, rehashed
from tests.support.histories import played, submit
from tests.support.random_play import gm_move, random_history

MOVES = 20
EVERY_RECORD = range(MOVES + 1)


@pytest.fixture(params=NAMES)
def history(request):
    return random_history(request.param, 1, MOVES)


@pytest.fixture
def entries(history):
    return list(history.entries.read())


@pytest.fixture(params=NAMES)
def fair(request):
    draft = random_history(request.param, 2, MOVES, dice="fair")
    draft.submit(gm_move(draft.rules, "close"))
    return draft


def edited(entry):
    return entry._replace(data=entry.data.replace(b'"time":"2', b'"time":"1', 1))


def test_an_honest_log_passes_with_its_table_dice_unverifiable(history):
    result = audit(history.entries, history.latest.head)
    assert (result.ok, result.first_bad, result.n) == (True, None, MOVES)
    assert [each.status for each in (result.chain, result.dice, result.rules)] == [
        "pass",
        "unverifiable",
        "pass",
    ]


def test_any_edited_record_is_named(entries):
    for n in EVERY_RECORD:
        result = audit(archive_of([*entries[:n], edited(entries[n]), *entries[n + 1 :]]))
        assert (result.ok, result.first_bad, result.chain.status) == (False, n, "fail")


def test_an_edited_record_with_its_own_hash_recomputed_is_named(entries):
    for n in range(MOVES):
        forged = Entry(n, digest(edited(entries[n]).data), edited(entries[n]).data)
        assert audit(archive_of([*entries[:n], forged, *entries[n + 1 :]])).first_bad == n


def test_a_changed_link_is_blamed_on_its_own_record(entries):
    data = entries[5].data.replace(entries[4].hash.encode(), b"0" * 64)
    assert (
        audit(archive_of([*entries[:5], Entry(5, digest(data), data), *entries[6:]])).first_bad == 5
    )


def test_any_removed_record_is_named(entries):
    for n in EVERY_RECORD:
        assert audit(archive_of(entries[:n] + entries[n + 1 :]), entries[-1].hash).first_bad == n


def test_reordered_or_doubled_records_are_named(entries):
    for n in range(MOVES):
        swapped = [*entries[:n], entries[n + 1], entries[n], *entries[n + 2 :]]
        assert audit(archive_of(swapped)).first_bad == n
        assert audit(archive_of([*entries[: n + 1], *entries[n:]])).first_bad == n + 1


def test_an_entry_deleted_from_the_redis_stream_is_named(redis_url):
    store = open_store(redis_url)
    random_history("gurps", 1, MOVES, encounter="cut").save(store)
    assert redis.Redis.from_url(redis_url).xdel("grapple:{cut}:log", "7-0") == 1
    assert audit(entries_in(store, "cut")).first_bad == 7


def test_only_a_receipt_shows_a_truncated_log(entries):
    cut = archive_of(entries[:11])
    assert audit(cut).ok
    assert audit(cut, entries[4].hash.upper()).ok
    assert audit(cut, entries[15].hash).first_bad == 11


def test_a_receipt_must_be_a_whole_hash(history):
    with pytest.raises(BadInput, match="64 hexadecimal"):
        audit(history.entries, history.latest.head[:12])


def test_a_forged_outcome_is_caught_with_every_hash_recomputed(history):
    records = records_of(history)
    assert audit(rehashed(records)).ok
    n, change = first_event(records, "grapple_changed")
    change["after"] = change["grapple"]["state"] = "pinned"
    result = audit(rehashed(records))
    assert (result.first_bad, result.chain.status, result.rules.status) == (n, "pass", "fail")
    assert '"pinned"' in result.rules.findings[0].message
    assert result.drift == []


def test_a_forged_opening_is_caught(history):
    records = records_of(history)
    next(iter(records[0]["events"][0]["state"]["fighters"].values()))["hex"] = [0, 1]
    assert audit(rehashed(records)).first_bad == 0


def test_a_roll_that_is_not_the_one_given_is_caught(history):
    records = records_of(history)
    n, roll = first_event(records, "rolled")
    roll["faces"][0] = roll["faces"][0] % 6 + 1
    assert audit(rehashed(records)).first_bad == n


def test_dropping_any_one_event_is_caught_without_a_crash(history):
    for n in range(1, MOVES + 1):
        for index in range(len(records_of(history)[n]["events"])):
            records = records_of(history)
            del records[n]["events"][index]
            assert audit(rehashed(records)).first_bad == n


def test_a_difference_under_another_revision_is_drift_and_not_ok(history):
    records = records_of(history)
    n, roll = first_event(records, "rolled")
    records[n]["revision"] -= 1
    roll["terms"][0]["label"] = "worded another way"
    assert audit(rehashed(records)).ok
    roll["target"] += 1
    result = audit(rehashed(records))
    assert (result.ok, [each.n for each in result.drift], result.rules.findings) == (False, [n], [])


def test_fair_dice_are_checkable_only_after_the_close(fair):
    assert audit(fair.entries).dice.status == "pass"
    still_open = audit(archive_of(fair.entries.read(0, MOVES + 1)))
    assert (still_open.ok, still_open.dice.status) == (True, "unverifiable")
    assert "not yet checkable" in still_open.dice.summary


@pytest.mark.parametrize("source", ["fair", "given", "seeded", "inherited"])
def test_a_doctored_fair_die_fails_whatever_it_is_labelled(fair, source):
    records = records_of(fair)
    n, roll = first_event(records, "rolled")
    roll["faces"][0] = roll["faces"][0] % 6 + 1
    roll["source"] = source
    result = audit(rehashed(records))
    assert (result.dice.status, result.dice.findings[0].n, result.first_bad) == ("fail", n, n)


@pytest.mark.parametrize("secret", ["00" * 32, None])
def test_the_close_must_reveal_the_committed_secret(fair, secret):
    records = records_of(fair)
    records[-1]["events"][-1]["secret"] = secret
    assert audit(rehashed(records)).dice.findings[0].n == MOVES + 1


def test_seeded_dice_are_recomputed():
    records = records_of(random_history("gurps", 3, MOVES, dice_seed="42"))
    assert audit(rehashed(records)).dice.status == "pass"
    records[0]["setup"]["seed"] = "43"
    assert audit(rehashed(records)).dice.status == "fail"


def test_the_dice_that_a_rewind_struck_are_listed():
    draft = random_history("gurps", 4, MOVES, dice="fair")
    rolled = [
        (record["n"], event["result"])
        for record in records_of(draft)[11:]
        for event in record["events"]
        if event["type"] == "rolled"
    ]
    draft.submit(gm_move(draft.rules, "rewind", to=10))
    draft.submit(gm_move(draft.rules, "close"))
    assert [(each.n, each.result) for each in audit(draft.entries).struck_dice] == rolled != []


@pytest.mark.parametrize("n", [0, 5])
@pytest.mark.parametrize("also", [{}, {"novelty": True}])
def test_a_newer_format_is_refused_by_name(history, n, also):
    records = records_of(history)
    records[n] |= {"format": 99, **also}
    with pytest.raises(NewerFormat, match="format version 99"):
        list(History(rehashed(records)).walk())


def test_claiming_another_revision_does_not_let_a_fair_roll_be_borrowed_from_an_earlier_move():
    draft = played("{rules: gurps, dice: fair, fighters: {Anna: {dx: 3}, Bors: {}}, turns: free}")
    for _ in range(2):
        submit(draft, "Anna", "attack")
        if draft.latest.fight.owed:
            submit(draft, "Bors", "defend", with_="none")
    submit(draft, "gm", "close")
    records = records_of(draft)
    first, second = (each for each in records[1:] if each["move"]["do"] == "attack")
    repeated = {"type": "repeated", "of": first["n"], "move": first["move"]}
    second["events"].insert(0, repeated)
    second["revision"] += 1
    result = audit(rehashed(records))
    assert (result.ok, result.first_bad) == (False, second["n"])
    assert "repeats" in result.drift[0].message


def test_wording_that_another_revision_changed_passes_and_is_counted(history):
    records = records_of(history)
    n, declared = first_event(records, "declared")
    declared["text"], records[n]["revision"] = "Other words", records[n]["revision"] + 1
    result = audit(rehashed(records))
    assert result.ok
    assert "The wording of 1 record is another revision's" in result.rules.summary


@pytest.mark.parametrize("n", [0, 3])
def test_a_format_that_never_was_is_damage(history, n):
    records = records_of(history)
    records[n]["format"] = 0
    assert audit(rehashed(records)).first_bad == n


def test_an_opening_that_names_two_rule_sets_is_damage(history):
    records = records_of(history)
    records[0]["setup"]["rules"] = "chess"
    assert audit(rehashed(records)).first_bad == 0
