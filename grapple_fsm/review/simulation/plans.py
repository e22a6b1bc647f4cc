"""A fighter's plan: moves in order of preference."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import fields, replace

from grapple_fsm.engine.judging import is_legal
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, Refused, choices
from grapple_fsm.files.coerce.unknown import as_a_manner, by_meaning
from grapple_fsm.files.coerce.words import Roster, Vocabulary, squeeze
from grapple_fsm.files.mistakes import shown
from grapple_fsm.files.moves import move_from
from grapple_fsm.files.said_move import said_fields, words_of
from grapple_fsm.files.writing import sparse
from grapple_fsm.review.advice.tactics import Tactics

MAX_STEPS = 50
# The comma of a hex, as in `--to 1,0`, parts nothing.
_COMMA = re.compile(r",(?!\s*-?\d)")

# For each fighter, a list of moves or one text with commas.
TypedPlans = Mapping[str, str | Sequence[str]]


class Preference(NamedTuple):
    """Any form that is offered of one `kind` of move, with the fields that the plan `fixes`."""

    text: str
    do: str
    kind: str | None = None
    fixes: Mapping[str, Any] = {}

    def forms(self, rules: AnyRules, fight: AnyFight, name: str) -> Iterator[Move]:
        presuming = []
        for form in rules.moves[self.do].offers(fight, name):
            if self.kind in (None, form.kind):
                if form.presumes(fight):
                    presuming.append(replace(form, **self.fixes))
                else:
                    yield replace(form, **self.fixes) if self.fixes else form
        yield from presuming


Plan = Sequence[Preference]


def planned(rules: AnyRules, fight: AnyFight, plan: Plan) -> tuple[Move, Preference | None] | None:
    """The first of the plan's moves that is legal, or else a pass, if that is."""
    name, defending = fight.turn, fight.owed == "defend"
    assert name is not None
    for step in plan:
        if rules.moves[step.do].defends == defending and (step.fixes or not defending):
            for move in step.forms(rules, fight, name):
                if is_legal(rules, fight, move) and not _hurts_a_friend(rules, fight, move, step):
                    return move, step
    for kind in rules.moves.values():
        if kind.passes and not defending and is_legal(rules, fight, move := kind(by=name)):
            return move, None
    return None


def _hurts_a_friend(rules: AnyRules, fight: AnyFight, move: Move, step: Preference) -> bool:
    target = fight.fighters.get(getattr(move, "target", ""))
    if "target" in step.fixes or not target or target.side_key != fight.fighters[move.by].side_key:
        return False
    tactics = Tactics(rules)
    return tactics.gain(fight, move.by, tactics.outcomes(fight, move)) <= 0


def plans_from(rules: AnyRules, fight: AnyFight, typed: TypedPlans) -> dict[str, Plan]:
    """Raises `BadInput`."""
    plans: dict[str, Plan] = {}
    for who, moves in typed.items():
        if (name := Roster(fight.fighters).find(who)) is None:
            raise BadInput(f"There is no fighter {shown(who)}. {choices(fight.fighters)}")
        if name in plans:
            raise BadInput(f"{name} has two plans. Give one, with commas between its moves.")
        said = _COMMA.split(moves) if isinstance(moves, str) else moves
        steps = [text for each in said if (text := str(each).strip())]
        if not 0 < len(steps) <= MAX_STEPS:
            raise BadInput(f"{name}'s plan needs 1 to {MAX_STEPS} moves, not {len(steps):,}.")
        plans[name] = [_step(rules, fight, name, each) for each in steps]
    return plans


def _step(rules: AnyRules, fight: AnyFight, name: str, text: str) -> Preference:
    own = [do for do, kind in rules.moves.items() if kind.by_fighter]
    custom = {move.kind: move.do for move in rules.candidates(fight, name) if move.kind not in own}
    known, words = Vocabulary([*own, *custom], rules.synonyms), words_of(text)
    length = next((n for n in (3, 2, 1) if known.find(" ".join(words[:n]))), 0)
    if not (word := known.find(" ".join(words[:length]))):
        near = (
            as_a_manner(rules, words[0])
            or by_meaning(rules, words[0])
            or by_meaning(rules, words[0], misspelt=True)
        )
        raise BadInput(f"{name} has no move {shown(words[0])}.{near} {choices(known.words)}")
    step = Preference(text, custom[word], word) if word in custom else Preference(text, word)
    if not words[length:]:
        return step
    said = said_fields(rules, fight, [step.do, *words[length:]]) | {"by": name}
    move = move_from(rules, fight, said | ({"name": step.kind} if step.kind else {}))
    try:
        move.check_names(fight)
    except Refused as refused:
        raise BadInput(f"In {name}'s plan: {refused.message}") from None
    given = {squeeze(key) for key in (*said, *sparse(move))} - {"by"}
    fixed = [each.name for each in fields(move) if squeeze(each.encode_name) in given]
    if common := [field for field in fixed if field in Move.__struct_fields__]:
        raise BadInput(f"A plan has no use for `{common[0]}`. Leave it out of {shown(text)}.")
    return step._replace(fixes={field: getattr(move, field) for field in fixed})
