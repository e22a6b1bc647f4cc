"""Every number counts for something, and every modifier is a number."""

import re
from contextlib import suppress
from functools import cache

import pytest
from msgspec.structs import replace

from grapple_fsm.engine.events import Reckoned, Rolled
from grapple_fsm.engine.registry import rule_set
from grapple_fsm.errors import BadInput
from grapple_fsm.review.attempts import numbers_read, totals
from tests.support.random_play import random_history
from tests.support.scenes import SCENES

both_games = pytest.mark.parametrize("game", SCENES)


def rulings(scene, **numbers):
    """What was ruled, without the wording or the mark that any changed number gets."""
    events, steps = scene.played(**numbers)
    return totals(events), [
        (judged.refusal is None, totals(judged.events), replace(judged.fight, house_rules=None))
        for *_, judged in steps
    ]


@cache
def scenes_by_number(game):
    found = {}
    for scene in SCENES[game]:
        for fight, move, roller, _ in scene.played()[1]:
            for id in numbers_read(rule_set(game), fight, move, roller):
                found.setdefault(id, []).append(scene)
    return found


def changes_a_ruling(game, id):
    value, _, least, most, _ = rule_set(game).numbers[id]
    others = [each for each in (value - 1, value + 1, least, most) if least <= each <= most]
    for scene in scenes_by_number(game).get(id, SCENES[game]):
        for other in others:
            with suppress(BadInput):
                if rulings(scene, **{id: other}) != rulings(scene):
                    return True
    return False


@both_games
def test_every_move_of_the_scenes_is_legal_by_the_book(game):
    steps = [(scene.moves, judged) for scene in SCENES[game] for *_, judged in scene.played()[1]]
    assert [(moves, str(judged.refusal)) for moves, judged in steps if judged.refusal] == []


@both_games
def test_changing_any_one_number_changes_some_ruling(game):
    assert [id for id in rule_set(game).numbers if not changes_a_ruling(game, id)] == []


CAPS = (
    r"at least \d+|never below 0|minimum damage|shifted until the lower is \d+|the largest pool"
    r"|helpers beyond .*"
)
# These are read off a fighter's sheet or a weapon, so they are values and not modifiers.
OF_A_FIGHTER = (
    r"Martial Arts|Dodge|Essence|Athletics|Resistance|Awareness|armour|soak|clinch weapon"
    r"|\w+ DR|from \d+d[+−]\d+"
)
# Each of these is a house rule under a key of its own.
OF_THE_TABLE = r"slam accuracy|slam damage"


def modifiers_shown(game):
    played = (judged.events for scene in SCENES[game] for *_, judged in scene.played()[1])
    random = (
        step.record.events for seed in range(5) for step in random_history(game, seed, 100).walk()
    )
    for events in (*played, *random):
        for event in (each for each in events if isinstance(each, Rolled | Reckoned)):
            yield from (*event.terms[1:], *getattr(event, "external", ()))


@both_games
def test_no_modifier_lacks_an_id_apart_from_caps_and_the_tables_own(game):
    terms = list(modifiers_shown(game))
    assert {term.id for term in terms if term.id} <= rule_set(game).numbers.keys()
    unnamed = {term.label for term in terms if not term.id and term.rule not in ("gm", "custom")}
    allowed = re.compile(f"{CAPS}|{OF_A_FIGHTER}|{OF_THE_TABLE}")
    assert {label for label in unnamed if not allowed.fullmatch(label)} == set()
