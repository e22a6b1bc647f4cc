"""How a GURPS grapple moves between the six states."""

from grapple_fsm.engine.machine import GrappleMachine, GrappleState, Transition

_GRIPS: tuple[GrappleState, ...] = ("grappled", "choked", "locked", "pinned")

MACHINE = GrappleMachine(
    [
        Transition("grapple", ("free",), "grappled"),
        Transition("choke_hold", ("free", "grappled"), "choked"),
        Transition("choke", ("grappled",), "choked"),
        Transition("arm_lock", ("free", "grappled"), "locked"),
        Transition("pin", ("grappled", "choked", "locked"), "pinned"),
        Transition("ease", ("choked", "locked", "pinned"), "grappled"),
        Transition("bind", ("pinned",), "bound"),
        Transition("break_free", _GRIPS, "free"),
        Transition("release", _GRIPS, "free"),
        Transition("lose_takedown", _GRIPS, "free"),
        Transition("lose_grip", _GRIPS, "free"),
        Transition("untie", ("bound",), "free"),
    ]
)
