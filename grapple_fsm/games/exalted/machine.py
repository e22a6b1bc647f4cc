"""The changes of state that a clinch can make."""

from grapple_fsm.engine.machine import GrappleMachine, Transition

MACHINE = GrappleMachine(
    [
        Transition("clinch", ("free",), "grappled"),
        Transition("win_control", ("free",), "grappled"),
        Transition("second_hold", ("grappled",), "pinned"),
        Transition("other_option", ("pinned",), "grappled"),
        Transition("bound", ("pinned",), "bound"),
        Transition("break", ("grappled", "pinned"), "free"),
        Transition("throw", ("grappled", "pinned"), "free"),
        Transition("lose_control", ("grappled", "pinned"), "free"),
        Transition("holder_out", ("grappled", "pinned"), "free"),
        Transition("untie", ("bound",), "free"),
        Transition("death", ("grappled", "pinned", "bound"), "free"),
        Transition("release", ("grappled", "pinned", "bound"), "free"),
    ]
)
