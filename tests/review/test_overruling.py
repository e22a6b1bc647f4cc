from contextlib import closing
from itertools import count

import pytest

from grapple_fsm.engine.events import Decided
from grapple_fsm.errors import BadInput, Conflict, Refused, StoreUnreachable
from grapple_fsm.games.gurps.moves.adjust import Adjust
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.corrections import dice_of
from grapple_fsm.referee.live import LiveHistory
from grapple_fsm.referee.moves import Overrule
from grapple_fsm.review.audit import audit
from grapple_fsm.review.overruling import overrule, preview
from grapple_fsm.review.overruling.possible import other_verdicts
from grapple_fsm.review.overruling.verdicts import overruling_move
from grapple_fsm.review.unstruck import unstruck_moves
from tests.support.histories import (
    ARM_LOCK,
    corrected_history,
    every_kind,
    played,
    submit,
)
from tests.support.random_play import random_history

PUNCH = """
rules: gurps
fighters: {Anna: {st: 14}, Bors: {}}
moves:
  - {by: Anna, do: attack, target: Bors, with: punch, rolls: {Anna.attack: 9}}
  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 7}}
  - {by: Bors, do: pass}
"""
BYSTANDER = Adjust(by="gm", reason="a race", target="Anna", set={"fp_lost": 1})


@pytest.fixture
def lock():
    return played(ARM_LOCK)


def ruled(history, n, verdict, **more):
    return overruling_move(history, n, verdict, reason="mud", **more)


def statuses(result):
    return {each.n: each.status for each in result.later}


@pytest.mark.parametrize(
    ("n", "word", "roll", "meant"),
    [
        (9, "bors", None, ("Bors.contest", "success")),
        (9, "Anna wins", None, ("Bors.contest", "failure")),
        (9, "Won", None, ("Bors.contest", "success")),
        (9, "draw", None, ("Bors.contest", "tie")),
        (9, "lost", "anna.contest", ("Anna.contest", "failure")),
        (9, "Bors", "Anna.contest", ("Anna.contest", "failure")),
        (1, "miss", None, ("Anna.attack", "failure")),
        (1, "critical", None, ("Anna.attack", "critical_success")),
        (1, "Critical Failure", None, ("Anna.attack", "critical_failure")),
        (1, "Bors", None, ("Anna.attack", "failure")),
        (2, "miss", None, ("Bors.defense", "success")),
        (2, "hit", None, ("Bors.defense", "failure")),
    ],
)
def test_a_verdict_is_read_as_a_game_master_means_it(lock, n, word, roll, meant):
    move = ruled(lock, n, word, roll=roll)
    assert (move.roll, move.verdict) == meant


def test_a_defender_who_does_not_roll_wins_when_the_attack_fails():
    fight = played("{rules: exalted, fighters: {Ox: {}, Jade: {}}}")
    submit(fight, "Ox", "clinch", target="Jade")
    submit(fight, "Jade", "defend", with_="dodge", rolls={"Ox.attack": 0})
    words = ("won", "Jade", "miss", "lost", "Ox", "hit")
    assert [ruled(fight, 2, word).verdict for word in words] == 3 * ["failure"] + 3 * ["success"]


def test_a_word_that_is_unknown_or_also_a_name_is_never_guessed(lock):
    with pytest.raises(BadInput, match="Did you mean success"):
        ruled(lock, 9, "sucess")
    named = played(ARM_LOCK.replace("Bors", "Miss"))
    with pytest.raises(BadInput, match="Miss wins"):
        ruled(named, 9, "miss")
    assert ruled(named, 9, "Miss wins").verdict == "success"


def test_the_preview_says_which_later_moves_stay_legal_and_stores_nothing(lock, store):
    plan = preview(lock.save(store), ruled(lock, 6, "Bors"))
    assert statuses(plan) == {7: "refused", 8: "legal", 9: "refused", 10: "refused", 11: "refused"}
    assert (plan.n, plan.was.n, store.head("lock").n) == (12, 6, 11)


def test_later_moves_stay_struck_unless_they_are_played_again(lock, store):
    done = overrule(lock.save(store), ruled(lock, 9, "tie"))
    assert (done.n, statuses(done)) == (12, {10: "not_tried", 11: "not_tried"})


def test_moves_are_played_again_in_order_with_their_dice(lock, store):
    done = overrule(lock.save(store), ruled(lock, 9, "tie", who="Maud"), play_again=True)
    passed, tried = done.later
    assert (passed.ruling.n, passed.same_outcome, tried.ruling.n, tried.same_outcome) == (
        13,
        True,
        14,
        False,
    )
    assert [(roll.target, roll.result) for roll in tried.ruling.rolls] == [(12, 12), (21, 9)]
    assert (tried.ruling.who, done.stopped_at, done.head) == ("Maud", None, store.head("lock").hash)


def test_overruling_a_struck_move_plays_again_what_follows_its_stand_in(lock, store):
    stored = lock.save(store)
    overrule(stored, ruled(stored, 9, "tie"), play_again=True)
    for n in (9, 12):
        assert statuses(preview(stored, ruled(stored, n, "Bors"))) == {13: "legal", 14: "refused"}


def test_a_roll_that_the_verdict_calls_for_is_never_made_up():
    fight = played(PUNCH)
    with pytest.raises(Refused, match=r"Anna\.damage"):
        preview(fight, ruled(fight, 2, "hit"))
    plan = preview(fight, ruled(fight, 2, "hit", rolls={"anna.damage": "3"}))
    assert [roll.result for roll in plan.ruling.rolls] == [7, 3]


def test_playing_again_stops_at_a_move_that_needs_dice_it_never_had(store):
    fight = played("{rules: gurps, turns: free, fighters: {Anna: {st: 14}, Bors: {}, Cara: {}}}")
    submit(fight, "Anna", "attack", target="Bors", with_="punch", rolls={"Anna.attack": 9})
    submit(fight, "Bors", "defend", with_="dodge", rolls={"Bors.defense": 12, "Anna.damage": 3})
    # Without the shock, his 5 is a critical hit, which rolls damage at once.
    submit(fight, "gm", "adjust", target="Bors", set={"dx": 15})
    submit(fight, "Bors", "attack", target="Cara", with_="punch", rolls={"Bors.attack": 5})
    submit(fight, "Cara", "defend", with_="dodge", rolls={"Cara.defense": 5})
    done = overrule(fight.save(store), ruled(fight, 2, "miss"), play_again=True)
    assert (statuses(done), done.stopped_at) == ({3: "legal", 4: "needs_dice", 5: "not_tried"}, 4)


def test_a_move_made_since_the_preview_is_a_conflict(lock, store):
    stored, move = lock.save(store), ruled(lock, 9, "tie")
    plan = preview(stored, move)
    LiveHistory(store, "lock").submit(lambda _: BYSTANDER)
    with pytest.raises(Conflict):
        overrule(stored, move, n=plan.n)
    assert store.head("lock").n == 12


def test_a_retry_by_number_stores_nothing_twice(lock, store):
    stored, move = lock.save(store), ruled(lock, 9, "tie")
    assert overrule(stored, move, True, n=12).head == overrule(stored, move, True, n=12).head
    assert store.head("lock").n == 14


def test_a_racing_move_stops_the_rest_and_the_result_says_where(lock, store):
    def race(head):
        if head.n == store.head("lock").n == 13:
            LiveHistory(store, "lock").submit(lambda _: BYSTANDER)

    done = overrule(lock.save(store), ruled(lock, 7, "tie"), play_again=True, guard=race)
    assert statuses(done) == {8: "legal", 9: "conflict", 10: "not_tried", 11: "not_tried"}
    assert (done.n, done.stopped_at, store.head("lock").n) == (13, 9, 14)


def test_losing_the_store_midway_still_says_how_far_it_got(lock, store):
    def cut(head):
        if head.n == 13:
            raise StoreUnreachable("Gone.")

    done = overrule(lock.save(store), ruled(lock, 9, "tie"), play_again=True, guard=cut)
    assert (statuses(done), done.n) == ({10: "legal", 11: "unreachable"}, 13)


@every_kind
def test_what_the_preview_shows_is_what_happens(game, kind, sqlite_url):
    history, tried = corrected_history(game, kind, 80), 0
    with closing(open_store(sqlite_url)) as store:
        for old in list(unstruck_moves(history))[-15:]:
            for verdict in ("success", "failure"):
                move = Overrule(by="gm", reason="mud", move=old.n, verdict=verdict)
                try:
                    plan = preview(history, move)
                except Refused:
                    continue
                stored = history.save(store)
                done = overrule(stored, move, play_again=True)
                for foreseen, real in zip(plan.later, done.later, strict=True):
                    if kind == "fair dice" and foreseen.status in ("needs_dice", "not_tried"):
                        continue
                    assert (foreseen.status, foreseen.same_outcome) == (
                        real.status,
                        real.same_outcome,
                    )
                assert audit(stored.entries).ok
                store.delete(stored.id)
                tried += 1
    assert tried


def test_a_preview_never_shows_a_fair_die_that_is_yet_to_be_rolled(store):
    opening = "{rules: gurps, dice: fair, fighters: {Anna: {dx: 16}, Bors: {}}}"
    for seed in count():  # Until the dice let a punch be dodged.
        fight = played(opening, secret=seed)
        if submit(fight, "Anna", "attack", target="Bors", with_="punch").moment.fight.owed:
            dodge = submit(fight, "Bors", "defend", with_="dodge")
            if len(dice_of(dodge.record.events)) == 1:
                break
    stored, move = fight.save(store), ruled(fight, 2, "hit")
    plan = preview(stored, move)
    assert (plan.ruling, [need.name for need in plan.needs]) == (None, ["Anna.damage"])
    assert [roll.source for roll in overrule(stored, move).ruling.rolls][:2] == [
        "inherited",
        "fair",
    ]


def test_playing_again_stops_before_a_defence_could_answer_another_attack(store):
    fight = played("{rules: gurps, turns: free, fighters: {Anna: {}, Bors: {}, Cara: {}}}")
    submit(fight, "Anna", "attack", target="Bors", rolls={"Anna.attack": 14})
    submit(fight, "Cara", "attack", target="Bors", rolls={"Cara.attack": 9})
    submit(fight, "Bors", "defend", rolls={"Bors.defense": 6})
    submit(fight, "Bors", "pass")
    done = overrule(fight.save(store), ruled(fight, 1, "hit"), play_again=True)
    assert (statuses(done), done.stopped_at) == ({2: "refused", 3: "parted", 4: "not_tried"}, 3)


@pytest.mark.parametrize("game", ["gurps", "exalted"])
def test_an_owed_move_is_played_again_only_after_the_move_that_called_for_it(game):
    history = random_history(game, 7, 120, dice_seed="oak")
    moves, parted = {each.n: each for each in unstruck_moves(history)}, 0
    for n in range(1, 60):
        has_verdict = any(isinstance(event, Decided) for event in moves[n].record.events)
        for roll in other_verdicts(history, n)[:1] if has_verdict else ():
            move = Overrule(by="gm", reason="mud", move=n, verdict=roll.verdicts[0])
            later = statuses(preview(history, move))
            parted += "parted" in later.values()
            for m, status in later.items():
                if status == "legal" and moves[m].before.fight.owed and moves[m].move.by != "gm":
                    assert later.get(m - 1, "legal") == "legal"
    assert parted
