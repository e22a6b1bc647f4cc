import re

import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.examples import examples
from grapple_fsm.files.fight import parse_fight
from grapple_fsm.review.exports import as_fight, exported, markdown
from grapple_fsm.review.exports.as_markdown import escaped
from grapple_fsm.review.play import play
from tests.support.histories import ARM_LOCK, corrected_history, every_kind, played, submit
from tests.support.random_play import random_history


def assert_plays_the_same_from_every_move(history):
    for start in (None, *range(1, history.latest.n + 1)):
        assert played(fight_file(history, start)).latest.fight == history.latest.fight, start


@every_kind
def test_an_exported_fight_plays_to_the_same_state_from_any_move(game, kind):
    assert_plays_the_same_from_every_move(corrected_history(game, kind, 40))


@pytest.mark.parametrize("example", examples(), ids=lambda each: f"{each.rules}/{each.name}")
def test_every_example_exports_from_any_move(example):
    assert_plays_the_same_from_every_move(played(example.path.read_text(encoding="utf-8")))


def test_fighters_who_come_and_go_are_exported():
    lock = played(ARM_LOCK)
    submit(
        lock,
        "gm",
        "enter",
        target="Cara",
        fighter={"items": {"Old Knife": {"skill": 9, "damage": "1d imp"}}},
    )
    submit(lock, "gm", "leave", target="Bors")
    submit(lock, "gm", "close")
    assert_plays_the_same_from_every_move(lock)


@pytest.mark.parametrize("dice", [{"dice": "fair"}, {"dice_seed": "pips"}], ids=str)
def test_an_export_gives_every_die_and_has_no_dice_of_its_own(dice):
    history = random_history("exalted", 1, 10, join_battle=True, **dice)
    again = played(fight_file(history))
    assert (again.opening.setup.dice, again.opening.setup.seed) == ("given", None)
    assert again.latest.fight == history.latest.fight


def test_an_exported_move_has_its_faces_its_verdict_and_what_to_expect():
    lock = played(ARM_LOCK)
    submit(lock, "gm", "overrule", move=9, verdict="success")
    steps = parse_fight(fight_file(lock).encode(), "x.yaml").moves
    assert steps[0].move.rolls == {"Anna.attack": (2, 3, 4)}
    assert steps[6].expect.fighters["Bors"]["hp"] == "11"
    last = steps[-1]
    assert (len(steps), last.move.verdicts) == (9, {"Bors.contest": "success"})
    assert last.expect.targets == {"Bors.contest": "12", "Anna.contest": "21"}
    assert (list(last.expect.grapples.values()), last.expect.state["turn"]) == (["free"], "Anna")


def test_an_export_fails_as_a_test_when_a_ruling_changes():
    text = fight_file(played(ARM_LOCK)).replace("lock_bonus: stacks", "lock_bonus: replaces")
    assert not play(parse_fight(text.encode(), "x.yaml")).ok


def test_an_export_can_end_at_a_move_that_was_later_struck():
    lock = played(ARM_LOCK)
    submit(lock, "gm", "rewind", to=2)
    assert played(fight_file(lock, 4, 7)).latest.fight == lock.moment_at(7).fight


def test_markdown_shows_the_range_with_struck_moves_and_the_state():
    lock = played(ARM_LOCK)
    submit(lock, "gm", "rewind", to=10, who="Maud", reason="out of turn")
    text = "".join(markdown(lock, 11))
    assert re.findall(r"\*\*(.+?)\*\*", text) == ["Move 11", "Move 12", "After move 12"]
    assert "~~Bors tries to break free of Anna's arm lock~~ (struck)" in text
    assert "- Maud: out of turn\n" in text
    assert "- Bors: HP 11/13, FP 10/10, standing\n" in text


def test_names_and_reasons_stay_text_in_markdown():
    name = "<b>@everyone</b>"
    fight = played(ARM_LOCK.split("moves:")[0].replace("Anna", f'"{name}"'))
    submit(fight, name, "grapple", target="Bors", rolls={f"{name}.attack": 9})
    submit(fight, "Bors", "defend", with_="none")
    submit(fight, "gm", "rewind", to=0, who=name, reason="one\n# two")
    submit(fight, "gm", "rewind", to=2)
    text = "".join(markdown(fight))
    assert not re.search(r"<b|</b|@everyone|\n# two", text)


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("*a* _b_ `c` ~d~ ||e||", r"\*a\* \_b\_ \`c\` \~d\~ \|\|e\|\|"),
        ("[x](https://a.b) www.c.d", "\\[x\\](https:\u200b//a.b) www\u200b.c.d"),
        ("- &amp; :smile: #1 \\", r"\- \&amp; \:smile: \#1 \\"),
        ("1. a\n\n> b\x1b", r"1\. a \> b"),
        ("Anna wins by 2. Bors (ST 12) falls.", "Anna wins by 2. Bors (ST 12) falls."),
    ],
)
def test_markup_is_escaped_and_plain_text_is_not(text, safe):
    assert escaped(text) == safe


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("fight", 12), "0 to 11"),
        (("markdown", -1), "0 to 11"),
        (("archive", 3), "whole log"),
        (("markdwn",), "markdown"),
    ],
)
def test_bad_input_is_refused_before_any_output(arguments, advice):
    with pytest.raises(BadInput, match=advice):
        exported(played(ARM_LOCK), *arguments)


def fight_file(history, start=None, end=None):
    return b"".join(exported(history, "fight", start, end)).decode()


def test_a_fight_file_too_large_to_play_is_refused_before_any_of_it_is_written(monkeypatch):
    history = played(ARM_LOCK)
    monkeypatch.setattr(as_fight, "MAX_FIGHT_BYTES", len(fight_file(history)) - 50)
    with pytest.raises(BadInput, match="Export a range"):
        next(exported(history, "fight"))
