"""A history as a fight file that expects what happened, so that it can serve as a test."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import Any

from msgspec.structs import replace

from grapple_fsm.engine.dice.named import Faces, RollName, Thrown
from grapple_fsm.engine.events import Rolled
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import MAX_FIGHT_BYTES
from grapple_fsm.files.parse.limits import MEGABYTE
from grapple_fsm.files.writing import dump_fight, sparse
from grapple_fsm.referee.corrections import dice_of
from grapple_fsm.referee.history import History
from grapple_fsm.review.names import FighterNames
from grapple_fsm.review.search import check_range
from grapple_fsm.review.unstruck import UnstruckMove, unstruck_moves
from grapple_fsm.review.values import View, grapple_states


def fight_file(
    history: History, start: int | None = None, end: int | None = None
) -> Iterator[bytes]:
    """The moves that stand after record `end`, with their dice, from number `start` on.

    If move `start` does not stand, the file begins with the next one that does.
    """
    check_range(history, start, end)
    return _if_it_fits(map(str.encode, _pieces(history, start, end)))


def _if_it_fits(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Nothing is handed on until all is known to fit, since half a fight file would still play."""
    with SpooledTemporaryFile(MEGABYTE) as spool:
        for piece in pieces:
            spool.write(piece)
            if spool.tell() > MAX_FIGHT_BYTES:
                most = MAX_FIGHT_BYTES // MEGABYTE
                raise BadInput(f"A fight file holds at most {most} MB. Export a range of moves.")
        spool.seek(0)
        yield from spool


def _pieces(history: History, start: int | None, end: int | None) -> Iterator[str]:
    rules = history.rules
    last = history.latest if end is None else history.moment_at(end)
    moves = unstruck_moves(history, last, history.folded_to(start - 1) if start else None)
    first = next(moves, None)
    fight = first.before.fight if first else last.fight
    if start:
        setup = rules.setup_of(fight)
    else:
        opening_dice = _given(dice_of(history.opening.events))
        setup = replace(history.opening.setup, dice="given", seed=None, rolls=opening_dice)
    span = f"from move {first.n} to move {last.n}" if first else f"after move {last.n}"
    # Quoted, because an archive's id is whatever its file says.
    yield f"# {json.dumps(history.id)} {span}\n"
    yield dump_fight(sparse(setup))
    yield "moves:\n" if first else "moves: []\n"
    # How a missing value is written depends on whether somebody is called `null`.
    called_null = [name for name in FighterNames(history).names if name == "null"]
    before = rules.view(fight)
    for move in chain([first] if first else [], moves):
        after = rules.view(move.after.fight)
        step = sparse(replace(move.move, rolls=_given(move.dice)))
        step["expect"] = expectation(rules, move, before, after)
        yield dump_fight({"order": called_null, "moves": [step]}).partition("\nmoves:\n")[2]
        before = after


def _given(dice: Mapping[RollName, Thrown]) -> dict[str, int | Faces]:
    return {str(name): thrown.faces or thrown.result for name, thrown in dice.items()}


def expectation(rules: AnyRules, move: UnstruckMove, before: View, after: View) -> dict[str, Any]:
    rolls = [event for event in move.record.events if isinstance(event, Rolled)]
    fighters = {
        name: {key: value for key, value in fighter.items() if value != was.get(key)}
        for name, fighter in after["fighters"].items()
        if (was := before["fighters"].get(name, fighter)) != fighter
    }
    changed = {
        "targets": {str(roll.name): roll.target for roll in rolls if roll.target is not None},
        "grapples": {grip: now for grip, old, now in grapple_states(before, after) if old != now},
        "fighters": fighters,
    }
    expect = {key: value for key, value in changed.items() if value} | {"turn": after["turn"]}
    if after["owed"]:
        expect["owed"] = after["owed"]
    if after["time"] != before["time"]:
        expect[rules.clock] = after["time"]
    return expect
