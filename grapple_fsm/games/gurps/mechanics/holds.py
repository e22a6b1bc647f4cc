"""What the attacks that take hold share."""

from typing import ClassVar

from grapple_fsm.engine import Objections, Score
from grapple_fsm.games.gurps.mechanics.attack import Attack
from grapple_fsm.games.gurps.mechanics.grips import grapple_at, shift
from grapple_fsm.games.gurps.mechanics.hands import spare_hands
from grapple_fsm.games.gurps.mechanics.training import Training, any_of
from grapple_fsm.games.gurps.model.body import spoken
from grapple_fsm.games.gurps.model.effects import Commitment
from grapple_fsm.games.gurps.model.machine import MACHINE
from grapple_fsm.games.gurps.model.state import Fight, Grapple, PendingAttack, Scene


class Hold(Attack, frozen=True, kw_only=True):
    """An attack that makes a grip, by the machine's trigger of the same name."""

    # The only parts that it can grip, if it takes exactly two hands.
    places: ClassVar[tuple[str, ...]] = ()

    def grip(self, fight: Fight) -> Grapple:
        return grapple_at(fight, self.by, self.foe, self.pending(fight).at)

    def hands_in_place(self, fight: Fight) -> int:
        """The mover's hands that grip this foe already, and can go into the new grip."""
        return self.grip(fight).hands

    def training(self, fight: Fight) -> Training:
        return Training(any_of("judo", "wrestling"), (self.do,))

    def skill(self, fight: Fight) -> Score:
        return self.training(fight).score(fight, fight.fighters[self.by])

    def commitment(self, fight: Fight) -> Commitment:
        attack = self.pending(fight)
        return Commitment(hands=attack.hands, held=self.foe, at=attack.at)

    def need_training(self, fight: Fight) -> Objections:
        if not self.training(fight).is_met_by(fight.fighters[self.by]):
            lacks = f"{self.by} lacks Judo, Wrestling and the {spoken(self.do).title()} technique"
            yield f"{lacks}. Try a plain `grapple`."

    def can_land(self, fight: Fight) -> bool:
        hands = spare_hands(fight, fight.fighters[self.by]) + self.hands_in_place(fight)
        grip = self.grip(fight)
        fits = grip.with_ == "hands" and MACHINE.allows(grip.state, self.do)
        return fits and hands >= self.pending(fight).hands

    def flaw(self, attack: PendingAttack) -> str | None:
        if self.places and (attack.at not in self.places or attack.hands != 2):
            return f"A {self.do} has `hands: 2` and is `at` one of: {', '.join(self.places)}."
        if attack.with_ or not attack.hands:
            return f"A {self.do} takes at least one hand, and no `with`."
        return None

    def land(self, scene: Scene, attack: PendingAttack) -> None:
        take_hold(scene, attack, self.do, attack.at, hands=attack.hands)


def take_hold(
    scene: Scene, attack: PendingAttack, trigger: str, at: str, **changes: object
) -> None:
    """A grip that is made while the attacker's turn goes on is too new for a follow-up in it."""
    grip = grapple_at(scene.fight, attack.by, attack.target, at)
    more_to_come = scene.fight.open_turn is not None and attack.interrupts is None
    shift(scene, grip, trigger, new=grip.new or (grip.state == "free" and more_to_come), **changes)
