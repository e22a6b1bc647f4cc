import pytest
from transitions import MachineError

from grapple_fsm.engine.registry import rule_set

LET_GO = {(state, "free") for state in ("grappled", "pinned", "bound")}
BOTH = {("free", "grappled"), ("grappled", "pinned"), ("pinned", "grappled"), ("pinned", "bound")}
HOLDS = {
    arrow
    for hold in ("choked", "locked")
    for arrow in [
        ("free", hold),
        ("grappled", hold),
        (hold, "pinned"),
        (hold, "grappled"),
        (hold, "free"),
    ]
}
CUFFS = {(grip, "bound") for grip in ("grappled", "choked", "locked")}


@pytest.mark.parametrize(
    ("name", "arrows"), [("gurps", LET_GO | BOTH | HOLDS | CUFFS), ("exalted", LET_GO | BOTH)]
)
def test_each_machine_has_exactly_its_games_transitions(name, arrows):
    assert {(each.source, each.to) for each in rule_set(name).machine.arrows()} == arrows


def test_a_trigger_with_no_transition_is_an_error_from_transitions():
    machine = rule_set("gurps").machine
    assert not machine.allows("free", "bind")
    with pytest.raises(MachineError):
        machine.after("free", "bind")
