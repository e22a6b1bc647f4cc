from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import field

from grapple_fsm.engine import Name, Objections, Score, hint, suggestion
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.attack import move_of
from grapple_fsm.games.exalted.mechanics.defences import halved, penalised, with_magic
from grapple_fsm.games.exalted.model.events import AttackEnded
from grapple_fsm.games.exalted.model.fighter import Fighter
from grapple_fsm.games.exalted.model.state import Fight, Scene, Stunt
from grapple_fsm.games.exalted.moves.cover import defend_with_cover

_DEFENDING = {
    "dodge": "tries to dodge",
    "parry": "tries to parry",
    "grapple": "grapples back against",
    "cover": "takes living cover from",
    "none": "does not defend against",
}


class Defend(Action, frozen=True, kw_only=True, tag="defend"):
    """Answer an attack. The attacker's dice go with this move."""

    outcome = "The attack is rolled, and hits with more successes than the DV of this defence."
    also_called = ("block", "evade", "avoid", "resist", "counter")
    purposes = ("attack", "damage", "charm", "stunt")
    defends = True

    defence: Annotated[Name, hint("The defence.", words=list(_DEFENDING))] = field(name="with")
    stunt: Stunt = 0

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, defence=defence) for defence in _DEFENDING]

    def check_names(self, fight: Fight) -> None:
        if self.defence not in _DEFENDING:
            nearest = suggestion(self.defence, _DEFENDING)
            raise self.refusal(f"There is no defence called {self.defence}. {nearest}")

    def check(self, fight: Fight) -> Objections:
        allowed = [*move_of(fight.the_attack).defences(fight), "none"]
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
        fight = scene.fight
        attack, defender = move_of(fight.the_attack), fight.fighters[self.by]
        scene.emit(AttackEnded())
        if self.defence == "grapple":
            attack.countered(scene, self.stunt)
            return
        if self.stunt and fight.house_rules.stunt_dv == "none":
            scene.note(f"{self.by} rolls nothing, so the stunt adds nothing.", "dice")
        elif self.stunt and self.defence == "none":
            scene.note(f"{self.by} uses no DV, so the stunt adds nothing.", "magic")
        if self.defence == "none":
            attack.roll_against(scene, 0)
        elif self.defence == "cover":
            defend_with_cover(scene, attack, fight.the_attack.careless, self.stunt)
        else:
            dv = (_dodge_dv if self.defence == "dodge" else _parry_dv)(fight, defender)
            dv = penalised(fight, defender, with_magic(scene, defender, dv, self.stunt))
            attack.roll_against(scene, scene.reckon(self.by, f"{self.defence.title()} DV", dv))


def _dodge_dv(fight: Fight, fighter: Fighter) -> Score:
    if fighter.dodge_dv is not None:
        return Score.of(fighter.dodge_dv, "stated", "magic", (fighter.name, "dodge_dv"))
    dv = Score.of(fighter.dexterity, "Dexterity", "defend").plus(fighter.dodge, "Dodge", "defend")
    if fighter.essence >= fight.number("defend.least_essence"):
        dv = dv.plus(fighter.essence, "Essence", "defend")
    return halved(fight, fighter, dv)


def _parry_dv(fight: Fight, fighter: Fighter) -> Score:
    if fighter.parry_dv is not None:
        return Score.of(fighter.parry_dv, "stated", "magic", (fighter.name, "parry_dv"))
    dv = Score.of(fighter.dexterity, "Dexterity", "defend")
    dv = dv.plus(fighter.martial_arts, "Martial Arts", "defend")
    return halved(fight, fighter, dv.modified(fight, "defend.unarmed", "Defense"))
