"""Making a custom move. A game says how it rolls, and how it hurts."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine.custom_rule import CustomName, CustomRule, Effects, no_such_move
from grapple_fsm.engine.fields import FighterName, Name, hint
from grapple_fsm.engine.machine import GrappleMachine
from grapple_fsm.engine.moves import Move, Objections
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score
from grapple_fsm.engine.state import AnyFight, Grapple
from grapple_fsm.engine.trial import Decision
from grapple_fsm.errors import Problem, choices, suggestion

_MOST_TARGETS = 6
_MOST_LISTED = 30


class CustomMove(Move, frozen=True, kw_only=True):
    machine: ClassVar[GrappleMachine]
    # Which of `difficulty`, `at` and `stun` mean nothing in the game.
    lacks: ClassVar[tuple[str, ...]] = ()
    rank = 40
    blanks: ClassVar[tuple[str, ...]] = ("target", "at")

    name: Annotated[CustomName | None, hint("Which of the table's `custom_moves`.")] = None
    rule_: Annotated[
        CustomRule | None, hint("In place of a name, a rule made up on the spot.", gm_only=True)
    ] = field(name="rule", default=None)
    target: Annotated[FighterName | None, hint("Whom. Leave out if only one fighter fits.")] = None
    at: Annotated[Name | None, hint("Which grip, if several fit.", names="place")] = None

    @classmethod
    def traits(cls, fight: Any) -> Iterable[str]:
        """The words that a `roll` may name."""
        raise NotImplementedError

    @classmethod
    def damage_flaw(cls, damage: str) -> str | None:
        """Why this is not damage as the game writes it."""
        raise NotImplementedError

    def trait(self, fight: Any, fighter: str, word: str) -> Score | None:
        """A fighter's level in one of the `traits`, if they have it."""
        raise NotImplementedError

    def decide(self, scene: Any, ours: Score, theirs: Score | None) -> Decision:
        """Roll the mover's score, against the target's if there is one."""
        raise NotImplementedError

    def inflict(self, scene: Any, fighter: str, effects: Effects) -> None:
        """Apply the damage, posture and stun."""
        raise NotImplementedError

    def new_grip(self, fight: Any, at: str | None) -> Grapple:
        """A free grapple of the mover's on the target, for a trigger that makes a grip."""
        raise NotImplementedError

    def trigger(self, scene: Any, grapple: Any, trigger: str) -> None:
        """Run a trigger that the machine allows, with whatever follows from it."""
        scene.trigger(grapple, trigger)

    @classmethod
    def problems(cls, rule: CustomRule, fight: Any) -> Iterator[Problem]:
        """What cannot be right about a rule. Each field is named from within the rule."""
        needs = ("nothing", "grip", *cls.machine.held_states)
        if rule.needs not in needs:
            yield Problem(f"No grip in this game is ever {rule.needs}. {choices(needs)}", "needs")
        traits = list(cls.traits(fight))
        for key, formulas in (("roll", rule.roll), ("against", rule.against)):
            for index, formula in enumerate(formulas):
                if flaw := _formula_flaw(formula, traits):
                    yield Problem(flaw, f"{key}[{index}]")
        if rule.difficulty is not None and (rule.against or "difficulty" in cls.lacks):
            advice = "Leave it out, or put an offset in `roll`."
            yield Problem(f"This roll has no difficulty. {advice}", "difficulty")
        for path, effects in _all_effects(rule):
            if effects.damage and (flaw := cls.damage_flaw(effects.damage)):
                yield Problem(flaw, f"{path}.damage")
            for key in cls.lacks:
                if getattr(effects, key, None):
                    yield Problem(f"This game has no `{key}`. Leave it out.", f"{path}.{key}")

    @classmethod
    def still_rollable(cls, fight: AnyFight) -> dict[str, CustomRule]:
        """The table's moves, less the traits that went with the last fighter who had them."""
        traits, kept = list(cls.traits(fight)), {}
        for name, rule in fight.house_rules.custom_moves.items():
            roll, against = (
                tuple(each for each in formulas if not _formula_flaw(each, traits))
                for formulas in (rule.roll, rule.against)
            )
            if roll and (against or not rule.against):
                kept[name] = replace(rule, roll=roll, against=against)
        return kept

    @classmethod
    def offers(cls, fight: AnyFight, by: str) -> Iterator[Self]:
        for name in fight.house_rules.custom_moves:
            move = cls(by=by, name=name)
            yield from move._aimed(fight)[:_MOST_TARGETS] or [move]

    @property
    def title(self) -> str:
        return (self.name or "a move of the game master's making").replace("_", " ")

    @property
    def kind(self) -> str:
        return self.name or self.do

    def custom(self, fight: AnyFight) -> CustomRule:
        """The rule that the move names or carries. Raises `Refused`."""
        named = fight.house_rules.custom_moves
        if bool(self.rule_) == bool(self.name):
            raise self.refusal("Give either the `name` of a custom move, or a `rule`.")
        if self.name and self.name not in named:
            raise self.refusal(no_such_move(self.name, named))
        rule: CustomRule = self.rule_ or named[str(self.name)]
        return rule

    def custom_rules(self, fight: AnyFight) -> Mapping[str, CustomRule]:
        return {"rule": self.rule_} if self.rule_ else {}

    def check_names(self, fight: AnyFight) -> None:
        self.custom(fight)

    def forms(self, fight: AnyFight) -> Sequence[Self]:
        if self.target is not None:
            fight.named(self.target, self.rule)
        if forms := self._aimed(fight):
            return forms
        if (needs := self.custom(fight).needs) == "nothing":
            raise self.refusal(f"{self.by} needs someone else for {self.title}. Name a `target`.")
        grip = "a grip" if needs == "grip" else f"a grip that is {needs}"
        raise self.refusal(
            f"For {self.title}, {self.by} needs {grip} on {self.target or 'someone'}."
        )

    def check(self, fight: AnyFight) -> Objections:
        rule = self.custom(fight)
        for name, formulas in ((self.by, rule.roll), (self.target, rule.against)):
            if name and formulas and self._best(fight, name, formulas) is None:
                raise self.refusal(f"For {self.title}, {name} needs one of: {', '.join(formulas)}.")
        # Judged before the dice, so that a refusal shows nothing of them.
        for _, effects in _all_effects(rule):
            if effects.trigger:
                grip = self._grip(fight, effects)
                if not self.machine.allows(grip.state, effects.trigger):
                    lacking = f"`{effects.trigger}` cannot follow that"
                    raise self.refusal(f"{grip.in_words} is {grip.state}, and {lacking}.")
        return ()

    def describe(self, fight: AnyFight) -> str:
        return f"{self.by} tries {self.title}{f' on {self.target}' if self.target else ''}"

    def resolve(self, scene: Scene[Any]) -> None:
        fight, target = scene.fight, self.target or self.by
        rule = self.custom(fight)
        ours = self._best(fight, self.by, rule.roll)
        theirs = self._best(fight, target, rule.against)
        assert ours is not None
        decision = self.decide(scene, ours, theirs)
        result = rule.on_success if decision.won else rule.on_failure if decision.lost else None
        if result is None:
            scene.note("It works." if decision.won else "Nothing comes of it.", self.rule)
            return
        for name, effects in ((target, result), (self.by, result.self_ or Effects())):
            self.inflict(scene, name, effects)
            # The injury may have ended the grip already.
            if effects.trigger and not scene.fight.fighters[self.by].out:
                grip = self._grip(scene.fight, effects)
                if self.machine.allows(grip.state, effects.trigger):
                    self.trigger(scene, grip, effects.trigger)

    def _aimed(self, fight: AnyFight) -> list[Self]:
        rule = self.custom(fight)
        triggers = rule.triggers
        grips = [
            replace(self, target=grip.held, at=grip.at)
            for grip in fight.grapples
            if grip.holder == self.by
            and self.target in (None, grip.held)
            and self.at in (None, grip.at)
            and (
                grip.state == rule.needs
                or (rule.needs in ("nothing", "grip") and grip.state != "bound")
            )
        ]
        if rule.needs != "nothing":
            return grips
        results = [replace(each, self_=None) for each in (rule.on_success, rule.on_failure) if each]
        if self.target is None and not (
            rule.against or triggers or any(each != type(each)() for each in results)
        ):
            return [self]
        held = [each.target for each in grips] if triggers else []
        others = [
            name
            for name in fight.order
            if name not in (self.by, *held) and self.target in (None, name)
        ]
        return [*(grips if triggers else ()), *(replace(self, target=name) for name in others)]

    def _grip(self, fight: AnyFight, effects: Effects) -> Any:
        grip = fight.grapple((self.by, str(self.target), str(self.at)))
        return grip or self.new_grip(fight, self.at or effects.at)

    def _best(self, fight: AnyFight, fighter: str, formulas: Sequence[str]) -> Score | None:
        scores = (self._sum(fight, fighter, formula) for formula in formulas)
        return max(filter(None, scores), key=lambda score: score.total, default=None)

    def _sum(self, fight: AnyFight, fighter: str, formula: str) -> Score | None:
        words, offset = parsed(formula)
        score = Score()
        for word in words:
            if (level := self.trait(fight, fighter, word)) is None:
                return None
            score = score.plus_all(level.terms) if score.terms else level
        return score.plus(offset, self.name.replace("_", " ") if self.name else "offset", self.rule)


def custom_move_among(kinds: Iterable[type[Move]]) -> type[CustomMove] | None:
    return next((each for each in kinds if issubclass(each, CustomMove)), None)


def parsed(formula: str) -> tuple[list[str], int]:
    """The traits and the offset of `strength+martial_arts-1`. Raises `ValueError`."""
    found = re.fullmatch(r"([^\W\d][\w.()]*(?:\+[^\W\d][\w.()]*)*)([+-][0-9]{1,2})?", formula)
    if found is None:
        raise ValueError(formula)
    return found[1].split("+"), int(found[2] or 0)


def _formula_flaw(formula: str, traits: Sequence[str]) -> str | None:
    try:
        words, _ = parsed(formula)
    except ValueError:
        return f"Write a trait and any offset up to 99, such as {traits[0]}-2, not {formula!r}."
    for word in words:
        if word not in traits:
            many = f"Name one such as {traits[0]}, or a skill that a fighter has."
            offer = suggestion(word, traits, many if len(traits) > _MOST_LISTED else None)
            return f"There is no trait {word!r} here. {offer}"
    return None


def _all_effects(rule: CustomRule) -> Iterator[tuple[str, Effects]]:
    for key, result in (("on_success", rule.on_success), ("on_failure", rule.on_failure)):
        if result:
            yield key, result
            if result.self_:
                yield f"{key}.self", result.self_
