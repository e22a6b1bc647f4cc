"""A new name needs a character that can be seen. A stored one goes on working."""

from unittest.mock import patch

import pytest

from grapple_fsm import BadInput, Referee

UNSEEN = ["\u200b", "\u200d\ufe0f", "\u2060 \xad", "\u3164", "\u2800", "\U000e0041", "\u0301"]


@pytest.fixture
def referee():
    with Referee() as opened:
        yield opened


def opening(**fighters):
    return {"rules": "gurps", "turns": "free", "seed": "x", "fighters": {"Ana": {}} | fighters}


@pytest.mark.parametrize("name", UNSEEN, ids=ascii)
def test_a_new_fighter_or_item_must_be_seen(referee, name):
    fight = referee.new(opening())
    for attempt in (
        lambda: referee.new(opening(**{name: {}})),
        lambda: referee.new(opening(Bo={"items": {name: {}}})),
        lambda: fight.move("gm", "enter", target=name, reason="x"),
        lambda: fight.move("gm", "adjust", target="Ana", set={"items": {name: {}}}, reason="x"),
    ):
        with pytest.raises(BadInput, match="can be seen"):
            attempt()


@pytest.mark.parametrize("name", [" ", "\u3164", "\u2800 "], ids=ascii)
def test_a_new_seat_must_be_seen(referee, name):
    with pytest.raises(BadInput, match="can be seen"):
        referee.new(opening()).move("Ana", "pass", seat=name)


@pytest.mark.parametrize("name", ["?", "李", "👩\u200d🚀", "\U0001fae9", "\u200bBo"], ids=ascii)
def test_one_character_that_can_be_seen_is_enough(referee, name):
    assert name in referee.new(opening(**{name: {}})).state()["fighters"]


def test_a_stored_name_that_cannot_be_seen_still_moves_forks_and_audits(referee):
    ghost, knife = "\u3164", "\u2800"
    # An older release had no such check.
    with patch("grapple_fsm.files.coerce.scalars.is_visible", return_value=True):
        fight = referee.new(opening(**{ghost: {"items": {knife: {}}}}))
    fight.move(ghost, "pass", seat=ghost)
    fight.seat("gm").say(f"adjust {ghost} --set items.{knife}.skill=12 --reason x")
    fight.seat(ghost).say("grapple Ana")
    assert referee.save(fight.fork(fighters={ghost: {"st": 12}})).audit().ok
    assert fight.audit().ok
