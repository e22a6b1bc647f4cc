import threading
from contextlib import suppress

import pytest

import grapple_fsm
from grapple_fsm import BadInput, Conflict, NotFound, Referee, Refused, open_archive
from grapple_fsm.engine.registry import NAMES
from grapple_fsm.files.examples import example

PAIR = {"rules": "gurps", "fighters": {"Anna": {"dx": 13}, "Bors": {}}}
ARM_LOCK = example("gurps", "arm-lock").path


def test_every_public_name_exists():
    assert all(getattr(grapple_fsm, name) for name in grapple_fsm.__all__)
    assert not hasattr(grapple_fsm, "Stored")


def test_a_move_returns_its_ruling_and_the_state_after_it(referee):
    fight = referee.new(PAIR, id="bout")
    judged = fight.move("Anna", "grapple", from_="behind", rolls={"Anna.attack": [2, 3, 4]})
    fight.move("Bors", "defend", with_="none")
    assert (judged.n, judged.ruling.rolls[0].target, judged.state["owed"]) == (1, 13, "defend")
    assert "DX 13 = 13, rolled 9 (2 3 4), made by 4" in judged.ruling.lines[0].text
    assert (fight.n, fight.state(at=1)) == (2, judged.state)


def test_a_handle_sees_moves_that_another_stored(referee, store_url):
    fight = referee.new(PAIR, id="bout")
    with Referee(store_url) as other:
        head = other.open("bout").move("Anna", "pass").head
    assert (fight.head, fight.state()["turn"], fight.legal().fighter) == (head, "Bors", "Bors")


def test_threads_sharing_an_encounter_never_lose_or_double_a_move(referee):
    fight, won = referee.new(PAIR | {"turns": "free"}), []

    def racer(name):
        for n in range(1, 31):
            with suppress(Conflict):
                won.append((fight.move("Anna", "other", note=name, n=n).n, name))

    threads = [threading.Thread(target=racer, args=(f"t{index}",)) for index in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(won) == [(each.n, each.text.split()[-1]) for each in fight.log(start=1)]
    assert len(won) == 30


def test_errors_are_the_public_kinds(referee):
    fight = referee.new(PAIR)
    with pytest.raises(Refused, match=r"\(turn\)"):
        fight.move("Bors", "pass")
    with pytest.raises(BadInput, match="Did you mean neck"):
        fight.move("Anna", "grapple", at="nek")
    with pytest.raises(BadInput, match="seat"):
        fight.move("Anna", "pass", seat="\x1b")
    with pytest.raises(BadInput, match="has moves"):
        referee.new(ARM_LOCK)
    referee.delete(fight.id)
    with pytest.raises(NotFound):
        fight.state()


def test_play_reports_problems_and_keeps_the_accepted_moves(referee):
    played = referee.play(PAIR | {"moves": [{"by": "Anna", "do": "pass"}] * 2})
    assert (played.ok, len(played.moves), len(played.problems)) == (False, 1, 1)
    assert [(each.id, each.n) for each in referee.encounters()] == [(played.encounter.id, 1)]


@pytest.mark.parametrize("rules", NAMES)
def test_an_archive_is_reviewed_like_the_stored_encounter(referee, rules, tmp_path):
    stored = referee.play(example(rules, "demo").path, id="bout").encounter
    with (tmp_path / "bout.jsonl").open("wb") as file:
        file.writelines(stored.export())
    archive = open_archive(tmp_path / "bout.jsonl")
    for method, *arguments in [
        ("replay",),
        ("audit", stored.head),
        ("explain", 2),
        ("dispute", 2),
        ("odds", 2),
        ("legal",),
        ("trace", "turn"),
        ("diff", 1, 3),
    ]:
        assert getattr(archive, method)(*arguments) == getattr(stored, method)(*arguments)
    assert archive.compare(stored).same
    assert referee.import_archive(tmp_path / "bout.jsonl", id="twin").head == stored.head
    with pytest.raises(BadInput, match="takes no moves"):
        archive.move("gm", "close", reason="done")


def test_a_fork_is_stored_only_when_saved(referee):
    fight = referee.play(ARM_LOCK, id="bout").encounter
    changes = {"house_rules": {"lock_bonus": "replaces"}}
    fork = fight.fork(id="fork", **changes)
    assert [each.id for each in referee.encounters()] == ["bout"]
    assert referee.save(fork).state() == fight.whatif(**changes).state
    assert referee.open("fork").audit().ok


def test_an_overruling_does_what_its_plan_said(referee):
    fight = referee.new(PAIR)
    fight.move("Anna", "grapple", rolls={"Anna.attack": 9})
    fight.move("Bors", "defend", with_="dodge", rolls={"Bors.defense": 12})
    fight.move("Bors", "pass")
    assert fight.odds({"by": "Anna", "do": "takedown"}).success > 0.5
    plan = fight.plan_overruling(2, "success")
    assert ([each.n for each in plan.later], fight.n) == ([3], 3)
    fight.overrule(2, "success", reason="the table agreed", play_again=True)
    assert (fight.n, fight.state()["grapples"], fight.state()["turn"]) == (5, [], "Anna")
    assert [each.n for each in fight.log() if each.struck] == [2, 3]


@pytest.mark.parametrize("n", [1.5, "1", True])
def test_a_move_number_that_is_no_integer_is_bad_input_and_not_damage(referee, n):
    fight = referee.play(ARM_LOCK).encounter
    for asking in (fight.explain, fight.state, fight.dispute):
        with pytest.raises(BadInput, match="has no move"):
            asking(n)


@pytest.mark.parametrize("n", ["1", 1.0, True])
def test_a_moves_number_must_be_an_integer(referee, n):
    with pytest.raises(BadInput, match="whole number"):
        referee.new(PAIR).move("Anna", "pass", n=n)
