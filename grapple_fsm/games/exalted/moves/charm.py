from collections.abc import Iterable
from typing import Annotated, Literal, Self

from grapple_fsm.engine import Name, Objections, hint, signed
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.model.events import BonusesChanged, DvAllowed
from grapple_fsm.games.exalted.model.fighter import (
    FLOW_LIKE_BLOOD,
    MAX_BONUSES,
    Bonus,
    Boost,
    BoostedRoll,
)
from grapple_fsm.games.exalted.model.state import CharmDv, Dv, Fight, Scene


class Charm(Action, frozen=True, kw_only=True, tag="charm"):
    """Use a charm, at any moment."""

    rank = 70
    any_moment = True

    name: Annotated[Name, hint("What the charm is called.")]
    type: Annotated[
        Literal["reflexive", "supplemental", "simple", "extra_action", "permanent"],
        hint("The charm's type, which decides whether it works in a clinch."),
    ]
    dice: Annotated[Boost, hint("Dice for the next attack or control roll.", gm_only=True)] = 0
    successes: Annotated[Boost, hint("Successes for that roll.", gm_only=True)] = 0
    applies: Annotated[BoostedRoll | None, hint("The only kind of roll that it is for.")] = None
    clinch: Annotated[bool, hint("The charm is made for clinches.", gm_only=True)] = False
    dv: Annotated[Dv | None, hint("A DV that it allows in the clinch.", gm_only=True)] = None

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterable[Self]:
        return [cls(by=by, name="a reflexive charm", type="reflexive")]

    def is_option(self, fight: Fight) -> bool:
        return self.type == "simple" and self.clinch

    def check(self, fight: Fight) -> Objections:
        user = fight.fighters[self.by]
        if user.incapacitated:
            refusal = f"{self.by} is {'dead' if user.dead else 'incapacitated'} and uses no charms."
            yield f"{refusal} The game master can `adjust` their wounds."
        if self.is_option(fight):
            if not fight.is_owed(self.by, "option"):
                yield "A simple charm made for clinches is an option. Win a control roll first."
        elif fight.clinch_of(self.by) and not _works_in_a_clinch(self):
            usable = (
                "a reflexive one, a supplemental one that applies to control, or a clinch charm"
            )
            yield f"{self.name} does not work in a clinch. Use {usable}."
        if (self.dice or self.successes) and len(user.bonuses) >= MAX_BONUSES:
            raise self.refusal(f"{self.by} has {MAX_BONUSES} bonuses waiting. Spend them first.")

    def describe(self, fight: Fight) -> str:
        return f"{self.by} uses {self.name}"

    def resolve(self, scene: Scene) -> None:
        if self.is_option(scene.fight) and (clinch := scene.fight.clinch_held_by(self.by)):
            take_option(scene, clinch)
        if self.dice or self.successes:
            _add_bonus(scene, self)
        if self.dv:
            _allow_dv(scene, self.by, self.dv)
        if self.name.casefold().replace(" ", "_") == FLOW_LIKE_BLOOD:
            scene.note(
                "This does not activate it. That takes `do: flow_like_blood`.", FLOW_LIKE_BLOOD
            )


def _works_in_a_clinch(move: Charm) -> bool:
    helps_control = move.type == "supplemental" and move.applies == "control"
    return move.type == "reflexive" or helps_control or move.clinch


def _add_bonus(scene: Scene, move: Charm) -> None:
    bonus = Bonus(move.name, move.dice, move.successes, move.applies)
    scene.emit(BonusesChanged(move.by, (*scene.fight.fighters[move.by].bonuses, bonus)))
    gains = ((move.dice, "dice"), (move.successes, "successes"))
    gain = " and ".join(f"{signed(value)} to its {what}" for value, what in gains if value)
    scene.note(f"{move.by}'s next {move.applies or 'attack or control'} roll has {gain}.", "charm")


def _allow_dv(scene: Scene, name: str, dv: Dv) -> None:
    clinch = scene.fight.clinch_of(name)
    if clinch is None:
        scene.note(f"{name} is in no clinch, so there is no DV to give back.", "charm")
    elif (allowed := CharmDv(name, dv)) not in clinch.charm_dvs:
        scene.emit(DvAllowed(clinch.key, allowed))
