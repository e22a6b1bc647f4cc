"""`rules`."""

import pytest

from grapple_fsm.engine.registry import NAMES


@pytest.mark.parametrize(
    ("rules", "house_rule"), [("gurps", "lock_bonus"), ("exalted", "piercing")]
)
def test_rules_lists_moves_house_rules_and_the_diagram(grapple, rules, house_rule):
    out = grapple("rules", rules).out
    assert all(word in out for word in ("untie", house_rule, "▶ bound"))
    keys = [
        each["key"] for each in grapple("rules", "--rules", rules, "--json").json["house_rules"]
    ]
    assert house_rule in keys


def test_the_reference_keeps_a_field_called_type(grapple):
    (injure,) = [
        each for each in grapple("rules", "--json").json["moves"] if each["do"] == "injure"
    ]
    assert {field["name"] for field in injure["fields"]} == {"target", "damage", "type", "at"}


@pytest.mark.parametrize("rules", NAMES)
def test_the_reference_explains_every_field_and_lists_the_defences(grapple, rules):
    moves = {move["do"]: move for move in grapple("rules", rules, "--json").json["moves"]}
    fields = {(do, field["name"]): field for do in moves for field in moves[do]["fields"]}
    assert [key for key, field in fields.items() if not field["description"]] == []
    assert {"dodge", "parry", "none"} <= {*fields["defend", "with"]["choices"]}
