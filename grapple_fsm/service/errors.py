"""The ways in which the service itself turns a request away."""

from grapple_fsm.errors import GrappleError


class Denied(GrappleError):
    """The answer has this status."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status
