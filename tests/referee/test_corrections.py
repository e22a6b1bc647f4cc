import pytest

from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.log.archive import Archive, archive_lines
from grapple_fsm.referee.corrections import dice_of
from grapple_fsm.referee.history import History
from grapple_fsm.review.audit import audit
from grapple_fsm.review.replay import replay
from tests.support.histories import ARM_LOCK, corrected_history, every_kind, played, submit


@pytest.fixture
def lock():
    return played(ARM_LOCK)


def struck(history):
    return [n for span in history.struck().spans for n in span]


def assert_sound(draft):
    """A reader with nothing but the bytes reaches the same state, and finds no fault."""
    archive = Archive.from_bytes(b"".join(archive_lines(draft.entries.read())))
    assert replay(History(archive)).state == draft.rules.view(draft.latest.fight)
    assert audit(archive).ok


@every_kind
def test_a_rewind_to_any_move_gives_the_state_at_that_move(game, kind):
    draft = corrected_history(game, kind)
    states = [draft.start.fight, *(step.moment.fight for step in draft.walk())]
    for n, state in enumerate(states[:-1]):
        assert submit(draft, "gm", "rewind", to=n).moment.fight == state
    assert_sound(draft)


@every_kind
def test_replay_and_audit_understand_every_correction(game, kind):
    draft = corrected_history(game, kind, 400, corrections=0.5)
    made = {step.record.move.do for step in draft.walk()}
    assert made >= {"rewind", "overrule", "play_again", "house_rule"}
    submit(draft, "gm", "close")
    assert_sound(draft)
    if draft.opening.commitment or draft.opening.setup.seed:
        assert audit(draft.entries).dice.status == "pass"


def test_a_correction_adds_a_record_and_touches_none(lock):
    before = list(lock.entries.read())
    record = submit(lock, "gm", "rewind", to=3, who="Maud", reason="wrong arm").record
    assert list(lock.entries.read())[:-1] == before
    assert (record.n, record.move.who, record.move.reason) == (12, "Maud", "wrong arm")


def test_a_rewind_into_struck_moves_makes_them_stand_again(lock):
    submit(lock, "gm", "rewind", to=3)
    submit(lock, "Anna", "pass")
    assert struck(lock) == list(range(4, 12))
    submit(lock, "gm", "rewind", to=9)
    assert struck(lock) == [10, 11, 12, 13]
    assert lock.latest.fight == lock.moment_at(9).fight
    assert_sound(lock)


def test_an_overruling_keeps_the_dice_and_changes_the_verdict(lock):
    record = submit(lock, "gm", "overrule", move=9, verdict="success").record
    assert [thrown.result for thrown in dice_of(record.events).values()] == [8, 15]
    assert lock.latest.fight.grapples == ()
    assert struck(lock) == [9, 10, 11]
    assert_sound(lock)


def test_a_verdict_for_the_opponents_roll_is_from_their_side(lock):
    submit(lock, "gm", "overrule", move=9, verdict="failure", roll="Anna.contest")
    assert lock.latest.fight.grapples == ()


def test_overruling_an_overruling_judges_the_move_where_it_was_first_made(lock):
    submit(lock, "gm", "overrule", move=6, verdict="success")
    submit(lock, "gm", "overrule", move=12, verdict="failure")
    assert lock.latest.fight == lock.moment_at(6).fight
    assert struck(lock) == list(range(6, 13))
    assert_sound(lock)


def test_an_overruling_takes_back_a_later_house_rule(lock):
    submit(lock, "gm", "house_rule", set={"lock_bonus": "replaces"})
    submit(lock, "gm", "overrule", move=11, verdict="tie")
    assert lock.latest.fight.house_rules.lock_bonus == "stacks"


def test_a_struck_move_is_played_again_with_its_dice(lock):
    submit(lock, "gm", "rewind", to=5)
    submit(lock, "gm", "play_again", move=6)
    assert lock.latest.fight == lock.moment_at(6).fight
    assert_sound(lock)


@pytest.mark.parametrize(
    ("do", "fields", "why"),
    [
        ("overrule", {"move": 9, "verdict": "failure"}, "already a failure"),
        ("overrule", {"move": 3, "verdict": "success"}, "No roll decided"),
        ("overrule", {"move": 9, "verdict": "critical_success"}, "Choose from: success, tie"),
        ("overrule", {"move": 9, "verdict": "tie", "roll": "Anna.attack"}, "decided nothing"),
        ("play_again", {"move": 9}, "still stands"),
    ],
)
def test_a_correction_that_cannot_apply_is_refused(lock, do, fields, why):
    with pytest.raises(Refused, match=why):
        submit(lock, "gm", do, **fields)
    assert lock.latest.n == 11


def test_a_move_out_of_range_gives_the_range(lock):
    with pytest.raises(BadInput, match="0 to 10"):
        submit(lock, "gm", "rewind", to=11)
    with pytest.raises(BadInput, match="1 to 11"):
        submit(lock, "gm", "overrule", move=12, verdict="tie")


@pytest.mark.parametrize(
    "unused",
    [
        {"modifiers": [{"roll": "Bors.contest", "value": 2}]},
        {"verdicts": {"Bors.contest": "tie"}},
        {"allow": "why not"},
        {"time": 3},
    ],
    ids=lambda fields: next(iter(fields)),
)
@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("rewind", {"to": 3}),
        ("overrule", {"move": 9, "verdict": "success"}),
        ("play_again", {"move": 9}),
        ("salt", {"salt": "pepper"}),
        ("close", {}),
    ],
)
def test_a_move_on_the_log_refuses_a_field_that_it_would_ignore(lock, do, fields, unused):
    with pytest.raises(Refused, match=f"`{do}` has no use for `{next(iter(unused))}`"):
        submit(lock, "gm", do, **fields, **unused)


def test_a_rewind_takes_no_dice(lock):
    with pytest.raises(Refused, match="no use for `rolls`"):
        submit(lock, "gm", "rewind", to=3, rolls={"Bors.contest": 9})
