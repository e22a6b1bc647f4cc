import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.review.trace import trace
from tests.support.histories import ARM_LOCK, corrected_history, every_kind, played, submit


@pytest.fixture
def lock():
    return played(ARM_LOCK)


def steps(history, path):
    return [(each.n, each.after) for each in trace(history, path).changes]


@pytest.mark.parametrize(
    ("typed", "path", "changes"),
    [
        (" bors.HP ", "Bors.hp", [(7, 11)]),
        ("fighters.Bors.HP Lost", "Bors.hp_lost", [(7, 2)]),
        ("Bors.wounds.right-arm", "Bors.wounds.right_arm", [(7, 2)]),
        ("Anna.skills.Judo", "Anna.skills.judo", []),
        ("anna > bors", "Anna>Bors", [(2, "grappled"), (5, "locked")]),
        ("Bors>Anna", "Bors>Anna", []),
        ("Anna->Bors@neck", "Anna>Bors@neck", []),
        ("Anna>Bors@Right Arm", "Anna>Bors@right_arm", [(2, "grappled"), (5, "locked")]),
        ("Anna>Bors@right_arm.hands", "Anna>Bors@right_arm.hands", [(2, 2)]),
        ("Anna>Bors.lost attempts", "Anna>Bors.lost_attempts", [(2, 0), (6, 1), (9, 2), (11, 3)]),
        ("Second", "second", [(3, 2), (6, 3), (9, 4), (11, 5)]),
        ("owed", "owed", [(1, "defend"), (2, None), (4, "defend"), (5, None)]),
        ("Lock Bonus", "house_rules.lock_bonus", []),
        ("house_rules.lock_bonus", "house_rules.lock_bonus", []),
    ],
)
def test_a_path_is_read_however_it_is_typed(lock, typed, path, changes):
    assert (trace(lock, typed).path, steps(lock, typed)) == (path, changes)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Bors.postur", "Did you mean Bors.posture?"),
        ("Boris.hp", "Did you mean Bors?"),
        ("Anna>Boris", "Did you mean Bors?"),
        ("Anna>Bors@right_am", "Did you mean right_arm?"),
        ("Anna>Bors.hand", "Did you mean Anna>Bors.hands?"),
        ("Bors>Anna.hands", "Anna>Bors@right_arm.hands"),
        ("Bors", "such as Bors.hp"),
        ("hp", "Anna.hp, Bors.hp"),
        ("tunr", "Did you mean turn?"),
        ("", "Choose from: "),
        ("." * 100_000, "There is no"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unknown_path_gets_advice(lock, typed, advice):
    with pytest.raises(BadInput) as error:
        trace(lock, typed)
    assert advice in str(error.value)


def test_struck_moves_and_corrections_leave_no_gap(lock):
    submit(lock, "gm", "overrule", move=6, verdict="success")
    changes = trace(lock, "Anna>Bors.lost_attempts").changes[-3:]
    assert [(each.n, each.before, each.after, each.struck) for each in changes] == [
        (11, 2, 3, True),
        (12, 3, 0, False),
        (12, 0, None, False),
    ]


def test_a_fighter_who_came_and_went_is_traced(lock):
    submit(lock, "gm", "enter", target="Bors. Jr", fighter={"st": 8})
    submit(lock, "gm", "leave", target="Bors. Jr")
    assert steps(lock, "bors. jr.hp") == [(12, 8), (13, None)]


def test_several_grips_of_one_pair_are_told_apart():
    grips = "{holder: A, held: B, at: neck, hands: 1}, {holder: A, held: B, at: torso, hands: 1}"
    fight = played(f"{{rules: gurps, fighters: {{A: {{}}, B: {{}}}}, grapples: [{grips}]}}")
    assert trace(fight, "A>B").now == {"neck": "grappled", "torso": "grappled"}


@every_kind
def test_a_trace_agrees_with_the_state_after_every_record(game, kind):
    history = corrected_history(game, kind)
    views = [history.rules.view(history.moment_at(n).fight) for n in range(61)]
    name = history.start.fight.order[0]
    for key in views[0]["fighters"][name]:
        traced = trace(history, f"{name}.{key}")
        value, after = traced.opening, {each.n: each.after for each in traced.changes}
        for n, view in enumerate(views):
            value = after.get(n, value)
            assert value == view["fighters"][name][key]


def test_a_grip_that_never_was_is_free_and_has_no_other_field(lock):
    assert trace(lock, "Bors>Anna.State").now == "free"
    with pytest.raises(BadInput, match=r"never a grip Bors>Anna\. .*Anna>Bors@right_arm\.hands"):
        trace(lock, "Bors>Anna.hands")
    with pytest.raises(BadInput, match=r"never a grip A>B\.$"):
        trace(played("{rules: gurps, fighters: {A: {}, B: {}}}"), "A>B.hands")
