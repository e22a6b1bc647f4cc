"""The names in a fight file's moves that play would refuse, found without playing them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Lowest
from grapple_fsm.engine.fields import GM
from grapple_fsm.errors import BadInput, Problem, Refused
from grapple_fsm.files.fight import FightFile
from grapple_fsm.files.mistakes import MAX_MISTAKES
from grapple_fsm.referee.moves import LOG_MOVES


def check_names(file: FightFile) -> None:
    """Raises `BadInput`. A move that is expected to be refused may name what it likes."""
    if problems := list(islice(_problems(file), MAX_MISTAKES)):
        raise BadInput(*problems)


def _problems(file: FightFile) -> Iterator[Problem]:
    rules = file.rules
    # Only the game master brings in new names, so a name is known if it is in one of these.
    fights = [opening.first_state(rules, file.setup)]
    for typed in file.moves:
        move = typed.move
        if isinstance(move, LOG_MOVES) or (typed.expect and typed.expect.refused):
            continue
        try:
            rules.check_custom_rules(move.custom_rules(fights[-1]), fights[-1])
        except BadInput as bad:
            yield from (Problem(it.message, it.field, file.name, typed.line) for it in bad.problems)
            continue
        if move.by == GM:
            with suppress(Refused):
                fights[1:] = [judging.judge(rules, fights[-1], move, Lowest()).fight]
            continue
        refusals = []
        for fight in (each for each in fights if move.by in each.fighters):
            try:
                move.check_names(fight)
                break
            except Refused as refused:
                refusals.append(refused)
        else:
            yield from (Problem(str(it), None, file.name, typed.line) for it in refusals[-1:])
