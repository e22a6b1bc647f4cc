"""The six states of a grapple, and the machine that moves between them."""

from collections.abc import Sequence
from functools import cache, cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

if TYPE_CHECKING:
    from transitions import Machine

GrappleState = Literal["free", "grappled", "pinned", "choked", "locked", "bound"]
STATES: tuple[GrappleState, ...] = get_args(GrappleState)


class Arrow(NamedTuple):
    source: GrappleState
    trigger: str
    to: GrappleState


class GrappleMachine:
    """One rule set's transitions. It holds no grapple, so all encounters and threads share it.

    Each is a trigger, the states that it works from, and the state that it leads to.
    """

    def __init__(self, *transitions: tuple[str, Sequence[GrappleState], GrappleState]) -> None:
        named = {state for _, sources, to in transitions for state in (*sources, to)}
        if unknown := sorted(named.difference(STATES)):
            raise ValueError(f"The states are {', '.join(STATES)}, and not {', '.join(unknown)}.")
        self._transitions = transitions
        self.triggers = tuple(dict.fromkeys(trigger for trigger, _, _ in transitions))
        reached = {to for _, _, to in transitions}
        self.held_states = tuple(state for state in STATES[1:] if state in reached)
        # The answers depend on nothing else, and `transitions` logs every trigger that it runs.
        self.allows = cache(self._allows)
        self.after = cache(self._after)

    @cached_property
    def _machine(self) -> "Machine":
        from transitions import Machine  # Slow to import, and a replay never needs it.

        return Machine(
            model=None,
            states=list(STATES),
            initial="free",
            transitions=[
                [trigger, list(sources), to] for trigger, sources, to in self._transitions
            ],
            auto_transitions=False,
        )

    def _allows(self, state: GrappleState, trigger: str) -> bool:
        return trigger in self._machine.get_triggers(state)

    def _after(self, state: GrappleState, trigger: str) -> GrappleState:
        """The state that a trigger leads to. Raises `MachineError` if it has none from here."""
        grapple = SimpleNamespace(state=state)
        self._machine.events[trigger].trigger(grapple)
        reached: GrappleState = grapple.state
        return reached

    def arrows(self) -> list[Arrow]:
        return [
            Arrow(state, trigger, self.after(state, trigger))
            for state in STATES
            for trigger in self._machine.get_triggers(state)
        ]
