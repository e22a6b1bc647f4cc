"""One move, judged under each other value of each house rule."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.house_rules import HouseRule, Value, changed
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import with_their_dice
from grapple_fsm.review.account import Account, Refusal, account
from grapple_fsm.review.attempts import Attempt, attempt, totals
from grapple_fsm.review.contrasts import Contrast, contrasts
from grapple_fsm.review.dispute.case import Case
from grapple_fsm.review.dispute.closeness import Closeness, closeness
from grapple_fsm.review.dispute.recalled import narrower
from grapple_fsm.review.outcome import apart, outcome, verdicts
from grapple_fsm.review.wording import briefly

# Mildest first.
Effect = Literal["unchanged", "numbers", "needs_die", "refuses", "allows", "flips"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
NEEDS_FACES = "A bare result cannot say what other dice would show: that needs the faces."


class Reading(Struct, frozen=True):
    """The move under one other value of one house rule.

    `contrasts` is how the state after it would differ, and `dice` which dice were not simply kept.
    """

    house_rule: str
    value: Value
    question: str
    effect: Effect
    text: str
    ruling: Account | None
    refusal: Refusal | None
    contrasts: list[Contrast]
    closeness: list[Closeness]
    dice: list[str]

    @property
    def label(self) -> str:
        return f"{self.house_rule}: {briefly(self.value)}"


class Tried(NamedTuple):
    case: Case
    fight: AnyFight
    judged: Attempt
    effect: Effect
    dice: list[str]


def readings(rules: AnyRules, cases: Sequence[Case]) -> Iterator[Reading]:
    """With several cases, each reading is told by the case that it changes most."""
    in_force = cases[0].fight.house_rules
    for rule in rules.house_rules.values():
        for value in rule.values:
            if value != getattr(in_force, rule.key):
                yield _reading(rules, rule, value, cases)


def _reading(rules: AnyRules, rule: HouseRule, value: Value, cases: Sequence[Case]) -> Reading:
    attempts = [tried(rules, rule.key, value, case) for case in cases]
    case, fight, judged, effect, dice = max(attempts, key=lambda each: EFFECTS.index(each.effect))
    text = _text(effect, case, judged)
    alike = [each.case for each in attempts if each.effect == effect]
    if len(alike) < len(cases):
        where = narrower(alike, cases)
        text += f" That holds for {len(alike)} of the {len(cases)} cases that fit"
        text += f", where {where}." if where else "."
    shown = effect != "unchanged" and not judged.illegal
    compared = not (judged.refusal or case.judged.refusal)
    measured = effect == "numbers" and len(cases) == 1
    return Reading(
        house_rule=rule.key,
        value=value,
        question=rule.question,
        effect=effect,
        text=text,
        ruling=account(case.move, judged.events) if shown else None,
        refusal=judged.refusal,
        contrasts=contrasts(case.judged.fight, judged.fight) if compared else [],
        closeness=closeness(rules, fight, case.move, case.roller()) if measured else [],
        dice=dice if shown else [],
    )


def tried(rules: AnyRules, key: str, value: Value, case: Case) -> Tried:
    fight = replace(case.fight, house_rules=changed(case.fight.house_rules, {key: value}))
    roller = case.roller()
    judged = attempt(rules, fight, case.move, roller)
    return Tried(case, fight, judged, _effect(case, judged), roller.notes)


def _effect(case: Case, now: Attempt) -> Effect:
    was = case.judged
    if was.refusal:
        # A missing or impossible roll is only got round by a reading that does without it.
        allowed = not now.refusal or (was.refusal.rule != "dice" and not now.illegal)
        return "allows" if allowed else "unchanged"
    if now.illegal:
        return "refuses"
    if now.refusal:
        return "flips" if verdicts(now) and verdicts(now) != verdicts(was) else "needs_die"
    if outcome(case.fight, now) != outcome(case.fight, was):
        return "flips"
    same = totals(now.events) == totals(was.events) and not contrasts(was.fight, now.fight)
    return "unchanged" if same else "numbers"


def resized_counts(was: Attempt, now: Attempt) -> list[str]:
    """The rolls that were given without faces, and now have other dice."""
    dice = {str(roll.name): roll.dice for roll in now.rolls}
    dice |= {need.name: need.dice for need in now.needs}
    bare = ((str(roll.name), roll.dice) for roll in was.rolls if roll.faces is None)
    return [name for name, had in bare if dice.get(name, had) != had]


def effect_clause(case: Case, found: Tried) -> str:
    """What a change that `flips`, `allows` or `refuses` leads to."""
    if found.effect == "flips":
        return apart(outcome(case.fight, found.judged), outcome(case.fight, case.judged))
    return f"the move is {'allowed' if found.effect == 'allows' else 'refused'}"


def _text(effect: Effect, case: Case, now: Attempt) -> str:
    rolls = with_their_dice(now.needs)
    match effect:
        case "flips":
            result = apart(outcome(case.fight, now), outcome(case.fight, case.judged))
            return f"It flips the result: {result}."
        case "refuses":
            return f"It would refuse the move: {now.refusal}"
        case "allows":
            return f"It would allow the move{f', which then needs {rolls}' if rolls else ''}."
        case "needs_die":
            return f"It needs dice that nobody rolled, for {rolls}."
        case "numbers" if counts := " and ".join(resized_counts(case.judged, now)):
            return f"It changes the dice of {counts}, whose result is kept here. {NEEDS_FACES}"
        case "numbers":
            return "It changes the numbers, but not the result."
    return "It changes nothing."
