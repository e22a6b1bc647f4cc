"""Rulings and refusals say why."""

import pytest

from grapple_fsm.cli import run
from grapple_fsm.engine.events import Noted, Reckoned
from tests.support.gurps import HIT, KNIFE, contest, duel, grip, held


def notes(bout):
    return [event.text for event in bout.events if isinstance(event, Noted)]


@pytest.mark.parametrize(
    ("a", "do", "fields", "working"),
    [
        ({"posture": "lying"}, "attack", {"at": "skull"}, "−1 (DX 10, −7 skull, −4 lying)"),
        ({}, "grapple", {"deceptive": 1}, "8 (DX 10, −2 deceptive)"),
        ({"posture": "kneeling"}, "move", {"to": [2, 0]}, "1 (Move 5, −4 kneeling)"),
    ],
)
def test_a_refusal_that_turns_on_a_number_shows_its_working(a, do, fields, working):
    assert working in duel(a).refusal("A", do, **fields).message


def test_a_lack_of_hands_names_what_fills_them():
    assert "off B's neck" in duel({}, {}, grip("neck")).refusal("A", "attack").message
    armed = duel({"items": {"knife": KNIFE}})
    assert "put the knife away" in armed.refusal("A", "grapple", hands=2).message
    assert "takes fewer" in duel().refusal("A", "grapple", hands=3).message


def test_a_retreat_that_a_grip_undoes_is_explained():
    bout = duel().do("A", "grapple", HIT).do("B", "defend", {"B.defense": 15}, retreat=[1, 0])
    assert notes(bout) == ["B is caught before the step, and does not retreat."]


def test_a_step_that_another_grip_prevents_is_explained():
    bout = duel({}, {}, held(), grip()).do("A", "break_free", contest(3, 16), to=[1, 0])
    assert notes(bout) == ["A is still in another grip, and cannot step away."]


@pytest.mark.parametrize(("load", "shown"), [(0, False), (30, True)])
def test_move_is_worked_out_only_when_something_lowers_it(load, shown):
    bout = duel({"load": load}).do("A", "move", to=[1, 0])
    assert any(isinstance(event, Reckoned) for event in bout.events) == shown


def test_a_note_on_any_move_is_shown_as_its_reason(tmp_path, capsys):
    fight = tmp_path / "fight.yaml"
    fight.write_text("rules: gurps\nfighters: {A: {}}\nmoves: [{by: A, do: wait, note: for dawn}]")
    assert run(["play", "--dry-run", str(fight)]) == 0
    assert "for dawn" in capsys.readouterr().out
