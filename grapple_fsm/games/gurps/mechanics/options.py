"""The options of an attack: which go together, and what they do to its roll and its defence."""

from typing import Annotated, Literal, Self

from msgspec import field

from grapple_fsm.engine import Objections, Refused, Score, hint, recast
from grapple_fsm.games.gurps.mechanics.actions import AtAnyFoe
from grapple_fsm.games.gurps.mechanics.scores import evaluated
from grapple_fsm.games.gurps.model.effects import AllOut, Commitment
from grapple_fsm.games.gurps.model.events import TurnProgressed
from grapple_fsm.games.gurps.model.passing_events import Committed, WentAllOut
from grapple_fsm.games.gurps.model.state import Deception, Facing, Fight, OpenTurn, Scene

From = Annotated[Facing, hint("Where the target sees it come from.", gm_only=["unseen"])]


class WithOptions(AtAnyFoe, frozen=True, kw_only=True):
    all_out: Annotated[
        AllOut | None, hint("Give up defence for +4 to hit, more damage or a second attack.")
    ] = None
    rapid_strike: Annotated[bool, hint("Attack twice this turn, at −6 each.")] = False
    deceptive: Annotated[Deception, hint("Take −2 to hit for each −1 to the defence.")] = 0
    wild_swing: Annotated[bool, hint("Attack a foe behind you: −5, and 9 at best.")] = False
    from_: From = field(name="from", default="front")
    telegraphic: Annotated[bool, hint("Take +4 to hit, and give +2 to the defence.")] = False
    committed: Annotated[
        Literal["determined", "strong"] | None, hint("Defend worse, for +2 to hit or +1 damage.")
    ] = None
    extra_attack: Annotated[bool, hint("Attack again this turn, with that trait.")] = False

    def commitment(self, fight: Fight) -> Commitment:
        """What makes the attack, and so cannot defend if it is committed."""
        return Commitment()

    def presumes(self, fight: Fight) -> bool:
        flanks = self.from_ in ("side", "behind")
        return flanks and self.target not in fight.fighters[self.by].behind

    def in_force(self, fight: Fight) -> Self | OpenTurn:
        """Whichever has the `all_out` and `rapid_strike` in force: a first attack's cover both."""
        turn = fight.open_turn_of(self.by)
        return turn if turn and turn.second_attack else self

    def has_options(self, fight: Fight) -> bool:
        first = self.in_force(fight)
        own = (self.deceptive, self.wild_swing, self.telegraphic, self.committed, self.extra_attack)
        return any((*own, first.all_out, first.rapid_strike, self.from_ != "front"))

    def check_options(self, fight: Fight) -> Objections:
        first = self.in_force(fight)
        if first is not self:
            if self.all_out or self.rapid_strike:
                belong = "`all_out` and `rapid_strike` belong on the first attack"
                raise self.refusal(f"{belong}, and cover this one. Leave them out.")
            if self.extra_attack:
                raise self.refusal("This is the turn's second attack. Leave out `extra_attack`.")
        elif self.rapid_strike and self.all_out == "double":
            yield "Choose `all_out: double` or `rapid_strike`, not both."
        if self._attacks_twice and fight.turn != self.by:
            raise Refused("turn", f"Out of turn, {self.by} can make only one attack.")
        if first.all_out and (self.committed or self.extra_attack):
            yield "An all-out attack cannot be `committed`, or an `extra_attack`. Choose one."
        if self.extra_attack and self.rapid_strike:
            yield "Choose `extra_attack` or `rapid_strike`, not both."
        if self.extra_attack and "extra_attack" not in fight.fighters[self.by].traits:
            yield f"{self.by} lacks the trait `extra_attack`. Try `all_out: double`."
        if self.telegraphic and self.deceptive:
            yield "Choose `telegraphic` or `deceptive`, not both."
        if fight.house_rules.facing == "earned" and self.presumes(fight):
            yield f"{self.by} has not got behind {self.foe}. `evade` them first."

    def take_options(self, scene: Scene) -> None:
        if self.all_out:
            scene.emit(WentAllOut(self.by))
        if self.committed:
            made = self.commitment(scene.fight)
            earlier = scene.fight.fighters[self.by].committed
            scene.emit(Committed(self.by, made.joined(earlier) if earlier else made))
        if self._attacks_twice:
            scene.emit(TurnProgressed(recast(self, OpenTurn, second_attack=True)))

    def with_options(self, fight: Fight, score: Score, purpose: str) -> Score:
        """The attacker's score with the options, and the table's own modifiers to that roll."""
        first, mover = self.in_force(fight), fight.fighters[self.by]
        if first.all_out == "determined":
            score = score.modified(fight, "option.all_out_determined", "all-out determined")
        if first.rapid_strike:
            score = score.modified(fight, "option.rapid_strike", "rapid strike")
        if self.deceptive:
            score = score.modified(fight, "option.deceptive_attack", "deceptive", self.deceptive)
        if self.committed == "determined":
            score = score.modified(fight, "option.committed_determined", "committed")
        if self.telegraphic:
            score = score.modified(fight, "option.telegraphic_attack", "telegraphic")
        elif mover.evaluate:
            score = evaluated(fight, mover, self.foe, score)
        score = score.plus_all(self.modifiers_for(fight, self.by, purpose))
        if self.wild_swing:
            score = score.modified(fight, "option.wild_swing", "wild swing")
            if score.total > (most := fight.number("option.wild_swing_most")):
                score = score.made(
                    most, fight, "option.wild_swing_most", f"a wild swing is {most} at best"
                )
        return score

    def against_defence(self, fight: Fight, score: Score) -> Score:
        """The defender's score, with what this attack does to it."""
        if self.from_ in ("side", "behind"):
            score = score.modified(fight, f"option.from_{self.from_}", f"attack from {self.from_}")
        if self.deceptive:
            score = score.modified(
                fight, "option.deceptive_defence", "deceptive attack", self.deceptive
            )
        if self.telegraphic:
            score = score.modified(fight, "option.telegraphic_defence", "telegraphic attack")
        if fight.attack and fight.attack.feint:
            score = score.modified(fight, "maneuver.feint", "feint", fight.attack.feint)
        return score

    @property
    def _attacks_twice(self) -> bool:
        return self.rapid_strike or self.extra_attack or self.all_out == "double"
