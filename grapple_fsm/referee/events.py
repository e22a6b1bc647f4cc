"""The events of corrections, salts and the close."""

from typing import Generic, TypeVar

from grapple_fsm.engine.events import Event, S

M = TypeVar("M")


class Rewound(Event, Generic[S], frozen=True, tag="rewound"):
    """Every move after number `to` was struck. `state` is the state that move `to` left."""

    to: int
    state: S

    def evolve(self, fight: object) -> S:
        return self.state

    def describe(self) -> str:
        return f"Every move after {self.to} is struck."


class Repeated(Event, Generic[M], frozen=True, tag="repeated"):
    """The events after this one resolve `move` with the dice of record `of`."""

    of: int
    move: M

    def describe(self) -> str:
        return f"This is move {self.of} again, with its dice."


class Salted(Event, frozen=True, tag="salted"):
    """A seat added its salt to the fair dice. No rewind takes it out again."""

    seat: str
    salt: str


class Closed(Event, frozen=True, tag="closed"):
    """The encounter ended. `secret` is the key of its fair dice, if it had them."""

    secret: str | None

    def describe(self) -> str:
        return f"The secret of its dice was {self.secret}." if self.secret else ""
