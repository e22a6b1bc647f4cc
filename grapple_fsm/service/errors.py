"""The ways in which the service itself turns a request away."""

from grapple_fsm.errors import BadInput, GrappleError


class Denied(GrappleError):
    """The answer has this status."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class WrongSeat(BadInput):
    """The token is good, but its seat may not do this."""
