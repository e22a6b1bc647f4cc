from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import field

from grapple_fsm.engine import Name, Objections, hint
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.attack import attack_pool, defences_against, land
from grapple_fsm.games.exalted.mechanics.grapples import form
from grapple_fsm.games.exalted.mechanics.pools import clinch_pool, combat_pool
from grapple_fsm.games.exalted.mechanics.trials import resisted
from grapple_fsm.games.exalted.model.events import AttackEnded
from grapple_fsm.games.exalted.model.state import Attack, Fight, Scene, Stunt

_DEFENDING = {
    "dodge": "tries to dodge",
    "parry": "tries to parry",
    "grapple": "grapples back against",
    "cover": "takes living cover from",
    "none": "does not defend against",
}


class Defend(Action, frozen=True, kw_only=True, tag="defend"):
    """Answer an attack. The attacker's dice go with this move."""

    purposes = ("attack", "damage")
    defends = True

    defence: Annotated[Name, hint("The defence.", words=list(_DEFENDING))] = field(name="with")
    stunt: Stunt = 0

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, defence=defence) for defence in _DEFENDING]

    def check(self, fight: Fight) -> Objections:
        allowed = [*defences_against(fight, fight.the_attack), "none"]
        if self.defence in allowed:
            return
        refusal = f"{self.by} cannot defend with {self.defence} here. Use: {', '.join(allowed)}."
        has_a_dv = self.defence in ("dodge", "parry")
        if not (has_a_dv or (self.defence == "cover" and fight.clinch_held_by(self.by))):
            raise self.refusal(refusal)
        yield refusal

    def describe(self, fight: Fight) -> str:
        attack = fight.the_attack
        return f"{self.by} {_DEFENDING[self.defence]} {attack.attacker}'s {attack.kind}"

    def resolve(self, scene: Scene) -> None:
        attack = scene.fight.the_attack
        scene.emit(AttackEnded())
        if self.defence == "grapple":
            _counter_grapple(scene, attack, self.stunt)
            return
        if self.stunt:
            scene.note(f"{self.by} rolls nothing, so the stunt adds nothing.", "dice")
        land(scene, attack, self.defence)


def _counter_grapple(scene: Scene, attack: Attack, stunt: int) -> None:
    dice = clinch_pool(scene.fight.fighters[attack.target])
    counter = combat_pool(scene, attack.target, "attack", dice, stunt)
    outcome = resisted(scene, "clinch", counter, attack_pool(scene, attack))
    if outcome.verdict == "tie":
        scene.note("No clinch forms.", "clinch")
    else:
        winner = attack.target if outcome.won else attack.attacker
        form(scene, attack, winner, abs(outcome.margin))
