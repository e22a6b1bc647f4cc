"""Slips in the opening: a fighter's score, a grip, the order of turns, or a house rule."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from grapple_fsm.engine.state import AnyFight
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.review.attempts import numbers_read
from grapple_fsm.review.blame.choices import Choice, Choices, plain
from grapple_fsm.review.blame.fields import with_field
from grapple_fsm.review.blame.leads import Kind, Lead
from grapple_fsm.review.blame.playback import Playback
from grapple_fsm.review.blame.values import findings

_READING, _TYPED, _LEFT_AT_DEFAULT, _UNLISTED, _ORDER, _NUMBER = 3, 4, 6.5, 8, 6, 7


def leads(playback: Playback) -> Iterator[Lead]:
    setup, fight = playback.entries[0].move, playback.fight_before(0)
    for key, rule in playback.rules.house_rules.items():
        value = setup.house_rules[key]
        others = tuple(each for each in rule.values if each != value)
        yield _lead(
            playback, "house_rule", Choice(("house_rules", key), value, True, others), _READING
        )
    for choice in Choices(playback.rules, fight).within(setup):
        if choice.path[0] == "fighters":
            choice = _with_default(choice, fight)
            unset = _UNLISTED if choice.value is None else _LEFT_AT_DEFAULT
            yield _lead(playback, "score", choice, _TYPED if choice.typed else unset)
        elif choice.path[0] == "grapples":
            yield _lead(playback, "field", choice, _TYPED if choice.typed else _LEFT_AT_DEFAULT)
    order = list(setup.order or fight.order)
    swaps = tuple(
        [*order[:at], b, a, *order[at + 2 :]] for at, (a, b) in enumerate(pairwise(order))
    )
    yield _lead(playback, "order", Choice(("order",), order, True, swaps), _ORDER)
    yield from (_number(playback, id, _TYPED) for id in fight.house_rules.numbers)
    yield Lead(0, _NUMBER, partial(_numbers_left_alone, playback))


def _numbers_left_alone(playback: Playback) -> Iterator[Lead]:
    read: dict[str, None] = {}
    for n, move, _ in playback.entries[1 : playback.fails_at + 1]:
        if not isinstance(move, LOG_MOVES):
            fight, roller = playback.fight_before(n), playback.roller_at(n)
            read |= dict.fromkeys(numbers_read(playback.rules, fight, move, roller))
    changed = playback.fight_before(0).house_rules.numbers
    return (_number(playback, id, _NUMBER) for id in reversed(read) if id not in changed)


def _number(playback: Playback, id: str, size: float) -> Lead:
    number, value = playback.rules.numbers[id], playback.fight_before(0).number(id)
    choice = Choice(("house_rules", id), value, False, bounds=(number.least, number.most))
    return _lead(playback, "house_rule", choice, size)


def _lead(playback: Playback, kind: Kind, choice: Choice, size: float) -> Lead:
    ending_with = partial(with_field, playback, playback.entries[0], choice)
    return Lead(0, size, partial(findings, playback, 0, kind, choice, size, ending_with))


def _with_default(choice: Choice, fight: AnyFight) -> Choice:
    """A score that is left out has the value that the game worked out for it."""
    _, name, *path = choice.path
    if choice.value is not None or len(path) > 1:
        return choice
    value: Any = plain(getattr(fight.fighters.get(str(name)), str(path[0]), None))
    return choice._replace(value=value, others=tuple(it for it in choice.others if it != value))
