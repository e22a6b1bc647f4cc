"""The scratch pad on which one move is resolved."""

from collections.abc import Sequence
from typing import Generic, Self

from msgspec.structs import replace

from grapple_fsm.engine.dice.named import RollName
from grapple_fsm.engine.dice.rollers import Lowest, Roller
from grapple_fsm.engine.events import (
    Decided,
    Declared,
    Event,
    GrappleChanged,
    Noted,
    Reckoned,
    Rolled,
    S,
    TurnPassed,
)
from grapple_fsm.engine.fields import GM_RULE
from grapple_fsm.engine.machine import GrappleMachine
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.score import Score, Term
from grapple_fsm.engine.state import G
from grapple_fsm.engine.trial import (
    FAILURES,
    SUCCESSES,
    Decision,
    Roll,
    Trial,
    Verdict,
    from_the_other_side,
)
from grapple_fsm.errors import NeededRoll, Refused, with_their_dice


class Scene(Generic[S]):
    """Collects a move's events. `fight` is always the fold of those emitted so far."""

    def __init__(self, fight: S, move: Move, roller: Roller, machine: GrappleMachine) -> None:
        self.fight = self._before = fight
        self.move = move
        self.events: list[Event] = []
        self._roller = roller
        self._machine = machine
        self._rolls_made: dict[tuple[str, str], int] = {}

    @classmethod
    def rehearsal(cls, fight: S, move: Move, machine: GrappleMachine) -> Self:
        """A scene in which a check can look ahead. It sees no dice: each shows its lowest face."""
        return cls(fight, Move(by=move.by, time=move.time), Lowest(), machine)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.fight = event.evolve(self.fight)

    def declare(self, move: Move, instead: str | None = None, rule: str | None = None) -> None:
        """Say what is tried, or what happens `instead`. Every ruling does this once."""
        text = instead or move.describe(self.fight)
        self.events.append(Declared(text, rule or move.rule, self.fight.time))

    def hit(self) -> None:
        """Say that an attack has landed, so that odds tell later trials from its defence."""

    def note(self, text: str, rule: str) -> None:
        self.events.append(Noted(text, rule))

    def reckon(self, fighter: str, what: str, score: Score) -> int:
        self.events.append(Reckoned(fighter, what, score.terms, score.total))
        return score.total

    def pass_turn(self, turn: str | None, owed: str | None = None, time: int | None = None) -> None:
        fight = self.fight
        self.emit(TurnPassed(turn, owed, fight.time if time is None else time, fight.acted))

    def set_clock(self, time: int) -> None:
        """With free turns, set the time from a move that starts nobody's turn."""
        self.emit(TurnPassed(self.fight.turn, self.fight.owed, time, ()))

    def start_free_turn(self, advance: int) -> None:
        """Start the mover's turn under `turns: free`, this much later unless the move says when."""
        fight, move = self.fight, self.move
        time = fight.time + advance if move.time is None else move.time
        earlier = [name for name in fight.acted if name != move.by] if time == fight.time else []
        self.emit(TurnPassed(move.by, None, time, (*earlier, move.by)))

    def trigger(self, grapple: G, trigger: str, **changes: object) -> G:
        """Run a grapple through the machine. A new one starts out free."""
        if not self._machine.allows(grapple.state, trigger):
            lacking = f"{grapple.in_words} is {grapple.state}, and `{trigger}` cannot follow that."
            raise Refused(self.move.rule, lacking)
        after = self._machine.after(grapple.state, trigger)
        changed = replace(grapple, state=after, **changes)
        self.emit(GrappleChanged(trigger, grapple.state, after, changed))
        return changed

    def modifiers(self, fighter: str, purpose: str, *, external: bool = False) -> list[Term]:
        """The table's own modifiers to this fighter's next roll of this purpose."""
        nth = self._rolls_made.get((fighter, purpose), 0) + 1
        return self.move.modifiers_for(self._before, fighter, purpose, nth, external)

    def roll(self, roll: Roll) -> int:
        """Make a roll that settles no question by itself, such as damage."""
        _, (result,) = self._throw((roll,))
        return result

    def decide(self, trial: Trial) -> Decision:
        names, results = self._throw(trial.rolls)
        first, against = names[0], names[1] if len(names) > 1 else None
        decision = trial.judge(*results)
        for _ in range(1, trial.exchanges):
            if decision.verdict != "tie":
                break
            _, results = self._throw(trial.rolls)
            decision = trial.judge(*results)
        overruled = None
        if self.move.verdicts:
            ruled = self._ruled_verdict(trial, first, against)
            if ruled and ruled != decision.verdict:
                overruled, decision = decision.verdict, _narrowly(ruled)
        opponent = against.fighter if against else None
        verdict, margin, _ = decision
        self.events.append(
            Decided(*first, opponent, trial.rule, trial.role, verdict, margin, overruled)
        )
        return Decision(verdict, margin, tuple(results))

    def _ruled_verdict(
        self, trial: Trial, name: RollName, against: RollName | None
    ) -> Verdict | None:
        verdict = self.move.verdicts.get(str(name))
        if verdict is None and against and (theirs := self.move.verdicts.get(str(against))):
            verdict = from_the_other_side(theirs)
        if verdict and verdict not in trial.verdicts:
            possible = ", ".join(trial.verdicts)
            raise Refused(GM_RULE, f"{name} cannot be ruled a {verdict}. Choose from: {possible}.")
        return verdict

    def _throw(self, rolls: Sequence[Roll]) -> tuple[list[RollName], list[int]]:
        names, results, missing = [], [], []
        for roll in rolls:
            key = roll.fighter, roll.purpose
            nth = self._rolls_made[key] = self._rolls_made.get(key, 0) + 1
            names.append(name := RollName(*key, nth))
            if not roll.dice.size:
                results.append(0)
                continue
            terms, target = (roll.score.terms, roll.score.total) if roll.score else ((), None)
            thrown = self._roller.throw(name, roll.dice)
            if thrown is None:
                missing.append(NeededRoll(str(name), str(roll.dice), target))
                continue
            result, faces, source = thrown
            dice, external = str(roll.dice), roll.external.terms
            grade = roll.grade(result, faces)
            self.events.append(
                Rolled(*name, dice, terms, target, faces, result, external, *grade, source)
            )
            results.append(result)
        if missing:
            raise Refused("dice", f"This needs a roll: give {with_their_dice(missing)}.", missing)
        return names, results


def _narrowly(verdict: Verdict) -> Decision:
    """An overruled trial is won or lost by 1."""
    return Decision(verdict, (verdict in SUCCESSES) - (verdict in FAILURES))
