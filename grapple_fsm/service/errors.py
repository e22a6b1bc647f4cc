"""The ways in which the service itself turns a request away."""

from collections.abc import Mapping

from grapple_fsm.errors import GrappleError


class Denied(GrappleError):
    """The answer has this status."""

    def __init__(self, status: int, detail: str, headers: Mapping[str, str] = {}) -> None:
        super().__init__(status, detail)
        self.status = status
        self.detail = detail
        self.headers = headers

    def __str__(self) -> str:
        return self.detail
