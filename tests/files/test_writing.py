import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import fight_from, parse_fight
from grapple_fsm.files.writing import dump_fight, sparse


def fields_of(fight):
    return sparse(fight.setup) | {"moves": [sparse(step.move) for step in fight.moves]}


def test_a_fight_is_written_with_a_line_for_each_move():
    fields = {
        "rules": "gurps",
        "fighters": {"Anna": {"st": 12, "thrust": "1d+2"}, "No": {}},
        "moves": [{"by": "Anna", "do": "grapple", "at": "neck", "rolls": {"Anna.attack": [1, 2]}}],
    }
    assert dump_fight(fields) == (
        "rules: gurps\n"
        "fighters:\n"
        "  Anna: {st: 12, thrust: 1d+2}\n"
        '  "No": {}\n'
        "moves:\n"
        "  - {by: Anna, do: grapple, at: neck, rolls: {Anna.attack: [1, 2]}}\n"
    )


@pytest.mark.parametrize(
    ("move", "kept"),
    [
        ({"do": "grapple", "at": "torso", "from": "side"}, {"do": "grapple", "from": "side"}),
        ({"do": "choke_hold", "from": "behind", "rolls": {}}, {"do": "choke_hold"}),
    ],
)
def test_defaults_are_left_out(move, kept):
    fight = fight_from(
        {"rules": "gurps", "fighters": {"A": {}, "B": {}}, "moves": [move | {"by": "A"}]}
    )
    assert sparse(fight.moves[0].move) == {"by": "A"} | kept


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=12) | st.text("aN~<>@:#-?*&!|'\"{}[],%` 0.\\", max_size=6), st.text())
@example("null", "null")
@example("a,\xa0b", "c:\xa0d")
@example("<<", "a\n  b ")
@example("007", "\ufeff")
def test_any_name_reads_back_the_same(name, note):
    move = {"by": name, "do": "other", "note": note or "-", "rolls": {f"{name}.attack": 9}}
    try:
        fight = fight_from({"rules": "gurps", "fighters": {name: {}, "Bors": {}}, "moves": [move]})
    except BadInput:
        assume(False)
    fields = fields_of(fight)
    (name,) = set(fight.setup.fighters) - {"Bors"}
    expects = [{"turn": name}, {"turn": None}]
    written = fields | {"moves": [fields["moves"][0] | {"expect": each} for each in expects]}
    again = parse_fight(dump_fight(written).encode(), "f.yaml")
    assert (again.setup, again.moves[0].move) == (fight.setup, fight.moves[0].move)
    assert [step.expect.state for step in again.moves] == expects
