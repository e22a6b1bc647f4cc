"""What the referee, the log and the reviews take for granted of a rule set."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any, ClassVar

import msgspec

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Derived, Given
from grapple_fsm.engine.events import Decided, Declared, GrappleChanged, Reckoned, Rolled
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.judging import is_legal
from grapple_fsm.engine.modifiers import StandingModifier
from grapple_fsm.engine.registry import rule_set
from grapple_fsm.engine.rule_set import AnyRules, tag_of
from grapple_fsm.engine.score import Term
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.testing import brute_force
from grapple_fsm.engine.testing.random_play import Played, RandomFight
from grapple_fsm.errors import Refused
from grapple_fsm.files.fight import fight_from, parse_fight, read_fight
from grapple_fsm.files.moves import move_from
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moves import LOG_MOVES
from grapple_fsm.review.audit import audit
from grapple_fsm.review.dispute import dispute
from grapple_fsm.review.exports import fight_file
from grapple_fsm.review.odds import odds_of
from grapple_fsm.review.odds.legal import legal
from grapple_fsm.review.play import play
from grapple_fsm.review.reference import describe_rules

# The slow checks take this many of each kind of move, and judge each in at most so many ways.
_OF_EACH_KIND, _MOST_WAYS = 2, 1500
_DICE = Derived("conformance", (), 1, "seeded")


class Conformance:
    """Subclass it as `Test…`, and set `rules`. A failure names the opening, seed and move."""

    # The name of an installed rule set.
    rules: ClassVar[str]
    # More openings than its examples have, each as the fields of a fight file.
    openings: ClassVar[Sequence[Mapping[str, Any]]] = ()
    # How many random fights start from each opening, and the most moves in one.
    seeds: ClassVar[int] = 4
    moves: ClassVar[int] = 60
    # How the labels start of terms that are traits or caps, and so are none of the numbers.
    not_numbers: ClassVar[tuple[str, ...]] = ()
    _fought: ClassVar[list[RandomFight]]

    def test_there_is_a_demo_and_each_example_plays_as_it_expects(self) -> None:
        folder = self._rules.examples
        _require((folder / "demo.yaml").is_file(), f"There is no demo.yaml in {folder}.")
        for path in sorted(folder.glob("*.yaml")):
            titled = path.read_text("utf-8").startswith("# ")
            _require(titled, f"{path.name} needs its title, as a comment on the first line.")
            problems = list(play(read_fight(path)).problems(path.name))
            _require(not problems, "\n".join(map(str, problems)))

    def test_a_fighter_needs_no_fields_and_the_view_has_each_meter(self) -> None:
        rules = self._rules
        bare = play(fight_from({"rules": self.rules, "fighters": {"A": {}, "B": {}}}))
        shown = rules.view(bare.draft.latest.fight)["fighters"]["A"]
        for key in ("conditions", "holding", *(key for each in rules.meters for key in each[1:])):
            _require(key in shown, f"`fighter_view` lacks `{key}`.")

    def test_each_move_says_what_it_is_and_has_a_name_of_its_own(self) -> None:
        for name in map(tag_of, LOG_MOVES):
            _require(name not in self._rules.moves, f"Every game has `{name}`. Rename yours.")
        for move in describe_rules(self._rules).moves:
            _require(move.description, f"`{move.do}` needs a docstring.")

    def test_records_read_back_and_replay_equals_play_at_every_move(self) -> None:
        for fight in self._fights():
            for step, played in zip(History(fight.draft.entries).walk(), fight.played, strict=True):
                now = msgspec.json.encode(played.after)
                _require(now == played.encoded, f"{played.place}: a later move changed its state.")
                _require(
                    step.moment.fight == played.after,
                    f"{played.place}: its stored events fold to another state than it left.",
                )

    def test_the_audit_passes(self) -> None:
        for fight in self._fights():
            found = audit(fight.draft.entries)
            findings = [*found.chain.findings, *found.dice.findings, *found.rules.findings]
            _require(found.ok, f"{fight.name}: {findings[:1]}")

    def test_what_legal_lists_is_accepted_and_what_it_refuses_is_refused(self) -> None:
        rules = self._rules
        for place, fight, *_ in self._sample(1):
            listed = legal(rules, fight)
            for each in listed.legal:
                try:
                    judging.judge(rules, fight, move_from(rules, fight, each.move), _DICE)
                except Refused as refused:
                    raise AssertionError(f"Before {place}: {each.move} gets {refused}") from None
            for other in listed.refused:
                sent = move_from(rules, fight, other.move)
                _require(not is_legal(rules, fight, sent), f"Before {place}: {sent} is accepted.")

    def test_a_grapple_changes_state_only_through_the_machine(self) -> None:
        arrows = set(self._rules.machine.arrows())
        for place, fight, _, events, *_ in self._played():
            for event in events:
                expected = Counter(each.state for each in fight.grapples)
                if isinstance(event, GrappleChanged):
                    was = fight.grapple(event.grapple.key)
                    arrow = (was.state if was else "free", event.trigger, event.grapple.state)
                    _require(arrow in arrows, f"{place}: the machine has no {arrow}.")
                    expected.update({event.after: 1, event.before: -1})
                    del expected["free"]
                fight = event.evolve(fight)
                same = expected == Counter(each.state for each in fight.grapples)
                _require(same, f"{place}: `{event.type}` changes a grapple without the machine.")

    def test_a_ruling_is_declared_once_and_each_total_is_the_sum_of_its_terms(self) -> None:
        for place, _, _, events, *_ in self._played():
            declared = sum(isinstance(event, Declared) for event in events)
            _require(declared == 1, f"{place} is declared {declared} times.")
            for event in events:
                if isinstance(event, Rolled | Reckoned):
                    total = event.target if isinstance(event, Rolled) else event.total
                    adds_up = total in (None, sum(term.value for term in event.terms))
                    _require(adds_up, f"{place}: {event.terms} do not add up to {total}.")

    def test_each_roll_has_a_declared_purpose(self) -> None:
        for place, _, _, events, *_ in self._played():
            for roll in (event for event in events if isinstance(event, Rolled)):
                known = roll.purpose in self._rules.roll_purposes
                _require(known, f"{place}: add `{roll.purpose}` to the move's `purposes`.")

    def test_each_modifier_is_a_number_with_an_id_or_comes_from_the_state(self) -> None:
        for id, number in self._rules.numbers.items():
            _require("." in id, f"The number `{id}` needs an id such as `rule.{id}`.")
            _require(number.least <= number.value <= number.most, f"`{id}` is out of its range.")
        for played in self._played():
            for term in _modifiers(played):
                named = term.id or term.cause or term.rule in (GM, "custom")
                _require(
                    named or term.label.startswith(self.not_numbers),
                    f"{played.place}: `{term}` has no id and no cause. Use `Score.modified`.",
                )

    def test_a_standing_modifier_reaches_each_roll_that_decides_something(self) -> None:
        for place, fight, move, *_ in self._sample(_OF_EACH_KIND):
            events = judging.judge(self._rules, fight, move, _DICE).events
            deciding = {name for e in events if isinstance(e, Decided) for name in e.rolls}
            for roll in (e for e in events if isinstance(e, Rolled) and str(e.name) in deciding):
                lucky = (StandingModifier(roll.purpose, 1, "luck"),)
                changed = fight.with_fighter(roll.fighter, modifiers=lucky)
                again = judging.judge(self._rules, changed, move, _DICE).events
                for each in (e for e in again if isinstance(e, Rolled) and e.name == roll.name):
                    counted = any(term.label == "luck" for term in (*each.terms, *each.external))
                    _require(counted, f"{place}: {roll.name} leaves out `scene.modifiers`.")

    def test_odds_equal_those_of_judging_every_result_of_the_dice(self) -> None:
        rules, counted = self._rules, 0
        past_defence = partial(_past_best_defence, rules, {})
        for place, fight, move, *_ in self._sample(_OF_EACH_KIND):
            with suppress(brute_force.TooManyWays):
                real = brute_force.overall(rules, fight, move, _MOST_WAYS, past_defence)
                said = odds_of(rules, fight, move).overall_exact
                _require(Fraction(said) == real, f"{place} has odds of {real}, not {said}.")
                counted += 1
        _require(counted, "Every move has too many dice to count. Add a small fight to `openings`.")

    def test_each_kind_of_move_can_be_disputed(self) -> None:
        chosen = {each.place for each in self._sample(1)}
        for fight in self._fights():
            for n, played in enumerate(fight.played, start=1):
                if played.place in chosen:
                    _require(dispute(fight.draft, n).answer, f"{played.place} has no answer.")

    def test_a_fight_can_open_in_any_state_that_play_reaches(self) -> None:
        rules = self._rules
        for played in self._played():
            setup = opening.completed(rules, rules.setup_of(played.after))
            opened = judging.fold(None, opening.opening_events(rules, setup, Given({})))
            _require(
                opened == played.after,
                f"After {played.place}: `fields_of` and `starting_state` lose a part of the state.",
            )

    def test_an_exported_fight_plays_to_the_same_state(self) -> None:
        for fight in self._fights():
            again = play(parse_fight(b"".join(fight_file(fight.draft)), fight.name))
            _require(again.ok, "\n".join(map(str, again.problems(fight.name))))
            same = again.draft.latest.fight == fight.draft.latest.fight
            _require(same, f"{fight.name}: its export ends in another state.")

    @property
    def _rules(self) -> AnyRules:
        return rule_set(self.rules)

    @classmethod
    def _fights(cls) -> list[RandomFight]:
        """Played once for all the tests of a subclass."""
        if "_fought" not in vars(cls):
            rules = rule_set(cls.rules)
            paths = rules.examples.glob("*.yaml")
            setups = {path.name: read_fight(path).setup for path in sorted(paths)}
            for index, fields in enumerate(cls.openings):
                setups[f"openings[{index}]"] = fight_from({"rules": rules.name, **fields}).setup
            fights = [
                RandomFight(rules, name, setup, index * cls.seeds + seed)
                for index, (name, setup) in enumerate(setups.items())
                for seed in range(cls.seeds)
            ]
            for fight in fights:
                fight.play(cls.moves)
            _require(any(fight.played for fight in fights), "No opening lets anybody move.")
            cls._fought = fights
        return cls._fought

    def _played(self) -> Iterator[Played]:
        """The moves that the rule set itself judged."""
        every = (each for fight in self._fights() for each in fight.played)
        return (each for each in every if not isinstance(each.move, LOG_MOVES))

    def _sample(self, count: int) -> list[Played]:
        """Of each kind of move, so many with a roll and so many without, spread over the play."""
        kinds: dict[tuple[str, bool], list[Played]] = {}
        for each in self._played():
            rolled = any(isinstance(event, Rolled) for event in each.events)
            kinds.setdefault((each.move.kind, rolled), []).append(each)
        return [one for kind in kinds.values() for one in kind[:: ceil(len(kind) / count)]]


def _require(holds: object, message: str) -> None:
    if not holds:
        raise AssertionError(message)


def _modifiers(played: Played) -> Iterator[Term]:
    """Every term but the base of a score."""
    for event in played.events:
        if isinstance(event, Rolled | Reckoned):
            yield from event.terms[1:]
        if isinstance(event, Rolled):
            yield from event.external


def _past_best_defence(rules: AnyRules, known: dict[bytes, Fraction], fight: AnyFight) -> Fraction:
    """From the odds of the defences, which are checked in their turn as moves."""
    if (key := msgspec.json.encode(fight)) not in known:
        odds = [
            odds_of(rules, fight, move)
            for move in rules.candidates(fight, str(fight.turn))
            if move.defends and not move.gives_ground and is_legal(rules, fight, move)
        ]
        stops = [(Fraction(each.exact), Fraction(each.overall_exact)) for each in odds]
        known[key] = 1 - max(stops, default=(0, Fraction(0)))[1]
    return known[key]
