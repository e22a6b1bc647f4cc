"""The changes of state that a clinch can make."""

from grapple_fsm.engine import GrappleMachine

MACHINE = GrappleMachine(
    ("clinch", ("free",), "grappled"),
    ("win_control", ("free",), "grappled"),
    ("second_hold", ("grappled",), "pinned"),
    ("other_option", ("pinned",), "grappled"),
    ("bound", ("pinned",), "bound"),
    ("break", ("grappled", "pinned"), "free"),
    ("throw", ("grappled", "pinned"), "free"),
    ("lose_control", ("grappled", "pinned"), "free"),
    ("holder_out", ("grappled", "pinned"), "free"),
    ("untie", ("bound",), "free"),
    ("death", ("grappled", "pinned", "bound"), "free"),
    ("release", ("grappled", "pinned", "bound"), "free"),
)
