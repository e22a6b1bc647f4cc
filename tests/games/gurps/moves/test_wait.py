from grapple_fsm.cli import run
from tests.support.gurps import duel


def test_waiting_spends_the_turn_with_no_roll():
    bout = duel().do("A", "wait")
    assert (bout.targets, bout.state["turn"]) == ({}, "B")


def test_a_note_on_it_is_shown_as_its_reason(tmp_path, capsys):
    fight = tmp_path / "fight.yaml"
    fight.write_text("rules: gurps\nfighters: {A: {}}\nmoves: [{by: A, do: wait, note: for dawn}]")
    assert run(["play", "--dry-run", str(fight)]) == 0
    assert "for dawn" in capsys.readouterr().out
