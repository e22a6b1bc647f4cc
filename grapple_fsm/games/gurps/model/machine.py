"""How a GURPS grapple moves between the six states."""

from grapple_fsm.engine import GrappleMachine, GrappleState

_GRIPS: tuple[GrappleState, ...] = ("grappled", "choked", "locked", "pinned")

MACHINE = GrappleMachine(
    ("grapple", ("free",), "grappled"),
    ("choke_hold", ("free", "grappled"), "choked"),
    ("choke", ("grappled",), "choked"),
    ("arm_lock", ("free", "grappled"), "locked"),
    ("leg_lock", ("grappled",), "locked"),
    ("pin", ("grappled", "choked", "locked"), "pinned"),
    ("ease", ("choked", "locked", "pinned"), "grappled"),
    ("bind", ("pinned",), "bound"),
    ("cuff", _GRIPS, "bound"),
    ("throw", _GRIPS, "free"),
    ("break_free", _GRIPS, "free"),
    ("release", _GRIPS, "free"),
    ("lose_takedown", _GRIPS, "free"),
    ("lose_grip", _GRIPS, "free"),
    ("untie", ("bound",), "free"),
    ("escape", ("bound",), "free"),
)
