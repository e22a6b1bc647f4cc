"""The results that only the Python API has."""

from typing import Any

import yaml

from grapple_fsm.log.tail import Delivery
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.render.lines import text
from grapple_fsm.render.listings import listing_lines
from grapple_fsm.render.moves import accepted_lines
from grapple_fsm.render.states import replay_lines
from grapple_fsm.review.listing import Summary
from grapple_fsm.review.replay import replay_at
from grapple_fsm.review.ruling import Ruling, ruling


class State(dict[str, Any]):
    """A dict that prints as `grapple show` does, until its owner changes it."""

    _source: tuple[History, AnyMoment] | None = None

    def __str__(self) -> str:
        if self._source and (now := replay_at(*self._source)).state == self:
            return text(replay_lines(self._source[0].rules, now))
        return repr(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


# PyYAML alone goes by the exact type of a dict.
for _representer in (yaml.representer.SafeRepresenter, yaml.representer.Representer):
    for _kind in (State, Delivery):
        _representer.add_representer(_kind, _representer.represent_dict)


def state_at(history: History, moment: AnyMoment) -> dict[str, Any]:
    state = State(history.rules.view(moment.fight))
    state._source = history, moment
    return state


class Listing(list[Summary]):
    """A list that prints as `grapple list` does."""

    _is_filtered = False

    def __str__(self) -> str:
        return text(listing_lines(self, self._is_filtered))


class Judged:
    """An accepted move, number `n`. It prints as `grapple move` does.

    `head` is a receipt for the log up to it, and `repeated` says that the log already held it.
    """

    def __init__(self, history: History, accepted: Accepted) -> None:
        self.n = accepted.entry.n
        self.head = accepted.entry.hash
        self.repeated = accepted.repeated
        self._history, self._accepted = history, accepted
        self._now = history.latest if accepted.repeated else accepted.moment

    @property
    def ruling(self) -> Ruling:
        return ruling(self._history.rules, self._accepted.record, self.head)

    @property
    def state(self) -> dict[str, Any]:
        """The state just after this move."""
        return state_at(self._history, self._accepted.moment)

    def __str__(self) -> str:
        now = replay_at(self._history, self._now)
        return text(accepted_lines(self._history.rules, self._accepted, now))

    def __repr__(self) -> str:
        return f"<Judged move {self.n}: {self.ruling.text}>"
