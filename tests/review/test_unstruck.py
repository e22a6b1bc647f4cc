from grapple_fsm.engine.dice.rollers import Inherited
from grapple_fsm.engine.judging import judge
from grapple_fsm.review.unstruck import unstruck_backwards, unstruck_moves
from tests.support.histories import ARM_LOCK, corrected_history, every_kind, played, submit


@every_kind
def test_the_standing_moves_alone_lead_to_the_present(game, kind):
    history = corrected_history(game, kind, 150)
    fight, moves = history.start.fight, list(unstruck_moves(history))
    for move in moves:
        assert move.before.fight == fight
        fight = judge(history.rules, fight, move.move, Inherited(move.dice)).fight
        assert move.after.fight == fight
    assert fight == history.latest.fight
    assert list(unstruck_backwards(history, history.latest)) == moves[::-1]


def test_an_overruling_stands_in_the_place_of_its_move_and_a_rewind_is_no_move():
    lock = played(ARM_LOCK)
    submit(lock, "gm", "rewind", to=7)
    submit(lock, "gm", "overrule", move=4, verdict="failure")
    submit(lock, "gm", "close")
    assert [(each.n, each.move.do) for each in unstruck_moves(lock)][2:] == [
        (3, "pass"),
        (13, "arm_lock"),
    ]
    assert [each.n for each in unstruck_moves(lock, lock.moment_at(12))] == list(range(1, 8))
