"""A seat may do what its token may do on the server, and reads a move from anyone's text."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grapple_fsm import (
    BadInput,
    Conflict,
    GrappleError,
    NotAllowed,
    Referee,
    Refused,
    client,
)
from grapple_fsm.files.said_move import MAX_LENGTH, words_of
from tests.support.server import Server

FIGHTERS = {"Ana": {"skills": {"judo": 12}}, "Bo": {}, "D'Arcy": {}, "Sir Kay": {}, "Pass": {}}
FIGHT = {"rules": "gurps", "turns": "free", "seed": "x", "fighters": FIGHTERS}
GRAB = {"do": "grapple", "target": "Bo"}


@pytest.fixture
def fight():
    with Referee() as referee:
        yield referee.new(FIGHT)


def outcome(send, *arguments, **fields):
    try:
        send(*arguments, **fields)
    except GrappleError as error:
        return type(error)
    return None


def test_a_seat_answers_as_the_server_does(sqlite_url):
    cases = [
        ("Ana", GRAB, None),
        ("Ana", GRAB | {"by": "ana"}, None),
        ("Ana", {"by": "Bo", "do": "pass"}, NotAllowed),
        ("Ana", {"do": "rewind", "to": 0}, NotAllowed),
        ("Ana", {"by": "gm", "do": "close", "reason": "x"}, NotAllowed),
        ("Ana", GRAB | {"modifiers": [{"roll": "Ana.attack", "value": 5}]}, NotAllowed),
        ("Ana", GRAB | {"verdicts": {"Ana.attack": "success"}}, NotAllowed),
        ("Ana", GRAB | {"allow": "please"}, NotAllowed),
        ("Ana", GRAB | {"from": "unseen"}, NotAllowed),
        ("Ana", GRAB | {"at": "nek"}, BadInput),
        ("Ana", {"do": "pin", "target": "Bo"}, Refused),
        ("spectator", {"by": "Ana", "do": "pass"}, NotAllowed),
        ("gm", GRAB | {"by": "Ana", "from": "unseen"}, None),
        ("gm", {"do": "close", "reason": "x"}, None),
        ("gm", {"by": "Ana", "do": "salt", "salt": "x"}, NotAllowed),
    ]
    with Server(sqlite_url) as server, client.Client(server.url) as remote, Referee() as referee:
        for seat, move, expected in cases:
            made = remote.create(FIGHT)
            served = outcome(remote.seat(made["id"], made["tokens"][seat]).move, 1, move)
            local = outcome(referee.new(FIGHT).seat(seat).move, n=1, **move)
            assert (served, local) == (expected, expected), (seat, move)


def test_the_error_is_the_clients_class():
    assert NotAllowed is client.NotAllowed


def test_a_move_records_its_seat_as_the_fight_spells_it(fight):
    assert fight.seat("sir KAY").move("pass").ruling.seat == "Sir Kay"
    ruling = fight.seat("GM").say("Bo pass").ruling
    assert (ruling.seat, ruling.by) == ("gm", "Bo")


def test_only_those_in_the_fight_have_a_seat(fight):
    seat = fight.seat("Cy")
    with pytest.raises(NotAllowed, match="There is no seat 'Cy'"):
        seat.say("pass")
    with Referee() as elsewhere:
        other = elsewhere.open(fight.id)
        other.move("gm", "enter", target="CY", reason="late")
        assert seat.say("pass").ruling.seat == "CY"
        other.move("gm", "leave", target="CY", reason="early")
    with pytest.raises(NotAllowed):
        seat.say("pass")


@pytest.mark.parametrize("name", ["g\u200bm", "ｇｍ", "Ana\u200b"], ids=ascii)
def test_a_name_that_only_looks_like_a_seats_does_not_get_it(fight, name):
    with pytest.raises(NotAllowed, match="There is no seat"):
        fight.seat(name).say("Ana pass")


def test_a_numbered_move_is_repeated_only_by_its_own_seat(fight):
    assert not fight.seat("Ana").say("pass", n=1).repeated
    assert fight.seat("Ana").move("pass", n=1).repeated
    assert fight.seat("Ana").say("pass --number #1").repeated
    with pytest.raises(Conflict):
        fight.seat("gm").say("Ana pass", n=1)
    with pytest.raises(BadInput, match="number 2, not 3"):
        fight.seat("Ana").say("pass --number 3", n=2)
    assert fight.n == 1


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("grapple Bo --at neck", GRAB | {"at": "neck"}),
        ("  Grapple\u00a0bo\n--AT left arm ", GRAB | {"at": "left_arm"}),
        ("Ana grapple Bo", GRAB),
        ("grapple Bo —at neck", GRAB | {"at": "neck"}),
        ("grapple Bo –at=neck", GRAB | {"at": "neck"}),
        ("grapple D'Arcy", GRAB | {"target": "D'Arcy"}),
        ("grapple D’Arcy", GRAB | {"target": "D'Arcy"}),
        ("grapple ‘D’Arcy’", GRAB | {"target": "D'Arcy"}),
        (shlex.join(["grapple", "D'Arcy"]), GRAB | {"target": "D'Arcy"}),
        ("grapple Sir Kay", GRAB | {"target": "Sir Kay"}),
        ("grapple “Sir Kay”", GRAB | {"target": "Sir Kay"}),
        ("grapple „Sir Kay“", GRAB | {"target": "Sir Kay"}),
        ("grapple Bo --roll Ana.attack=2 3 4", GRAB | {"rolls": {"Ana.attack": [2, 3, 4]}}),
        ("pass --reason it's Bors' 6\" knife", {"do": "pass", "reason": "it's Bors' 6\" knife"}),
        ("pass --reason mud — deep—very", {"do": "pass", "reason": "mud — deep—very"}),
        ("pass --reason='no —at, no --at'", {"do": "pass", "reason": "no —at, no --at"}),
        ("pass --reason C:\\mud :'(", {"do": "pass", "reason": "C:\\mud :'("}),
    ],
)
def test_text_as_a_phone_sends_it_is_the_same_move(fight, text, fields):
    fight.seat("Ana").say(text, n=1)
    assert fight.seat("Ana").move(n=1, **fields).repeated


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "The moves: .*grapple"),
        ("help", "The moves: .*grapple"),
        ("—help", "The moves: .*grapple"),
        ("grapple Bo --help", "The moves: .*grapple"),
        ('grapple "Sir Kay --at neck', "never closed"),
        ("grapple ‘Sir Kay", "never closed"),
        ("pass --store sqlite:///other.db", "command line alone"),
        ("pass --dry-run", "command line alone"),
        ("pass --number 1.5", "whole number"),
        ("grapel Bo", "Did you mean grapple"),
        ("Ana grapel Bo", "Did you mean grapple"),
        ("grapple Bo --at neck --at arm", "twice"),
        ("grapple Bo --modifiers x --modifier Ana.attack=1", "its own --modifier"),
        ("pass " + "x" * MAX_LENGTH, "at most 10,000 characters"),
        (None, "as text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_text_that_is_no_move_gets_advice_and_prints_nothing(fight, capsys, text, advice):
    with pytest.raises(BadInput, match=advice):
        fight.seat("Ana").say(text)
    assert (fight.n, capsys.readouterr()) == (0, ("", ""))


@pytest.mark.parametrize(
    "text",
    ["Bo pass", "pass --by Bo", "gm close --reason x", "grapple Bo --modifier Ana.attack=+5"],
)
def test_text_cannot_reach_past_its_seat(fight, text):
    with pytest.raises(NotAllowed):
        fight.seat("Ana").say(text)


def test_a_moves_name_may_have_spaces_unless_that_takes_a_fighters(fight):
    fight.move("gm", "enter", target="Hold", reason="x")
    for text, rule in [("Break free", "break_free"), ("choke Hold", "choke")]:
        with pytest.raises(Refused) as refused:
            fight.seat("Ana").say(text)
        assert refused.value.rule == rule
    assert fight.seat("gm").say("house rule --set lock_bonus=replaces --reason x").n == 2


def test_a_move_wins_over_a_fighter_of_its_name(fight):
    assert fight.seat("Ana").say("pass --reason x").ruling.by == "Ana"
    assert fight.seat("gm").say("pass --by Pass").ruling.by == "Pass"


def test_the_game_master_sets_one_entry_as_on_the_command_line(fight):
    judged = fight.seat("gm").say("adjust Ana --set skills.karate=11 --reason a lesson")
    assert judged.state["fighters"]["Ana"]["skills"] == {"judo": 12, "karate": 11}


def test_a_missing_roll_says_how_to_say_it():
    with Referee() as referee:
        seat = referee.new({"rules": "gurps", "fighters": {"D'Arcy": {}, "Bo": {}}}).seat("D'Arcy")
        with pytest.raises(Refused) as refused:
            seat.say("grapple Bo")
        option = refused.value.message.partition(" Add ")[2].removesuffix(".").replace("=N", "=9")
        assert refused.value.needs[0].name == "D'Arcy.attack"
        assert seat.say(f"grapple Bo {option}").ruling.rolls[0].result == 9


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("ab '\"=:—“’\\", min_size=1), min_size=1))
def test_words_that_are_quoted_for_a_shell_are_read_back(words):
    assert words_of(shlex.join(words)) == words


PIECES = st.sampled_from(
    [
        *("grapple", "adjust", "enter", "overrule", "Ana", "Bo", "gm", "1", "-1", "=", ".", "'"),
        *('"', "“", "—", "--", "--at", "--roll", "--rolls", "--set", "--fighter", "--modifier"),
        *("--modifiers", "--verdicts", "--by", "--number", "--target", "--reason", "\ud800"),
        *(
            "Ana.attack=9",
            "skills.judo=1",
            "skills=",
            "sheet=x.gcs",
            "a." * 400 + "a=1",
            "--\x1b",
            "\x1b=1",
            "\x1b[2J",
        ),
    ]
)


def test_any_text_is_a_move_or_a_short_printable_error(fight):
    @settings(derandomize=True, database=None, deadline=None, max_examples=200)
    @given(st.lists(PIECES, max_size=7), st.sampled_from(["Ana", "gm"]))
    def check(pieces, seat):
        try:
            said = repr(fight.seat(seat).say(" ".join(pieces)))
        except GrappleError as error:
            said = str(error)
        assert len(said) < 2000
        assert said.replace("\n", "").isprintable()

    check()
