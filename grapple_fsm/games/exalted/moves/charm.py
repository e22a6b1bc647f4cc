from collections.abc import Iterable
from typing import Annotated, Literal, Self

from grapple_fsm.engine import Name, Objections, hint, signed
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.mechanics.pools import bare_clinch_pool
from grapple_fsm.games.exalted.mechanics.wording import counted
from grapple_fsm.games.exalted.model.events import BonusesChanged, CharmPaid, DvAllowed
from grapple_fsm.games.exalted.model.fighter import (
    FLOW_LIKE_BLOOD,
    MAX_BONUSES,
    Applies,
    Bonus,
    Boost,
    Cost,
    Fighter,
)
from grapple_fsm.games.exalted.model.state import CharmDv, Dv, Fight, Scene


class Charm(Action, frozen=True, kw_only=True, tag="charm"):
    """Use a charm, at any moment."""

    outcome = (
        "Its cost is paid, and its bonus waits for the user's next attack or control roll, or with "
        "`applies: dv` for their next DV."
    )
    also_called = ("excellency", "magic", "cast", "spell", "channel")
    rank = 70
    any_moment = True

    name: Annotated[Name, hint("What the charm is called.")]
    type: Annotated[
        Literal["reflexive", "supplemental", "simple", "extra_action", "permanent"],
        hint("The charm's type, which decides whether it works in a clinch."),
    ]
    dice: Annotated[Boost, hint("Dice for the next roll, or to roll for a DV.", gm_only=True)] = 0
    successes: Annotated[Boost, hint("Successes for that roll, or DV.", gm_only=True)] = 0
    applies: Annotated[Applies | None, hint("The only roll that it is for, or `dv`.")] = None
    clinch: Annotated[bool, hint("The charm is made for clinches.", gm_only=True)] = False
    dv: Annotated[Dv | None, hint("A DV that it allows in the clinch.", gm_only=True)] = None
    cost: Annotated[Cost, hint("The `motes` and `willpower` that it takes.")] = Cost()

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
        elif fight.clinch_of(self.by) and not self._works_in_a_clinch:
            usable = (
                "a reflexive one, a supplemental one that applies to control, or a clinch charm"
            )
            yield f"{self.name} does not work in a clinch. Use {usable}."
        if (self.dice or self.successes) and len(user.bonuses) >= MAX_BONUSES:
            raise self.refusal(f"{self.by} has {MAX_BONUSES} bonuses waiting. Spend them first.")
        yield from self._check_cost(user)
        if fight.house_rules.dice_cap:
            yield from self._check_cap(fight, user)

    def describe(self, fight: Fight) -> str:
        return f"{self.by} uses {self.name}"

    def resolve(self, scene: Scene) -> None:
        if self.is_option(scene.fight) and (clinch := scene.fight.clinch_held_by(self.by)):
            take_option(scene, clinch)
        self._pay(scene)
        if self.dice or self.successes:
            self._add_bonus(scene)
        if self.dv:
            _allow_dv(scene, self.by, self.dv)
        if self.name.casefold().replace(" ", "_") == FLOW_LIKE_BLOOD:
            scene.note(
                "This does not activate it. That takes `do: flow_like_blood`.", FLOW_LIKE_BLOOD
            )

    @property
    def _works_in_a_clinch(self) -> bool:
        helps_control = self.type == "supplemental" and self.applies == "control"
        return self.type == "reflexive" or helps_control or self.clinch

    def _check_cost(self, user: Fighter) -> Objections:
        for cost, left, pool in (
            (self.cost.motes, user.motes, counted(self.cost.motes, "mote")),
            (self.cost.willpower, user.willpower, f"{self.cost.willpower} Willpower"),
        ):
            if left is not None and cost > left:
                short = f"{self.name} costs {pool}, and {self.by} has {left}"
                yield f"{short}. Spend less, or have the game master `adjust` the pool."

    def _check_cap(self, fight: Fight, user: Fighter) -> Objections:
        rate = fight.number("charm.success_as_dice")
        adds = self.dice + rate * self.successes
        total = adds + sum(bonus.dice + rate * bonus.successes for bonus in user.bonuses)
        if adds > 0 and total > (cap := bare_clinch_pool(user)).total:
            over = f"{self.name} would bring {self.by}'s waiting bonuses to"
            limit = f"over the cap of {cap.total} ({cap}). A success counts as {rate}"
            yield f"{over} {counted(total, 'die', 'dice')}, {limit}. Add less."

    def _pay(self, scene: Scene) -> None:
        """A pool that the user lacks is not charged, and one that is waived is only emptied."""
        user = scene.fight.fighters[self.by]
        motes = min(self.cost.motes, user.motes or 0)
        willpower = min(self.cost.willpower, user.willpower or 0)
        if motes or willpower:
            motes_left = None if user.motes is None else user.motes - motes
            willpower_left = None if user.willpower is None else user.willpower - willpower
            scene.emit(CharmPaid(self.by, Cost(motes, willpower), motes_left, willpower_left))

    def _add_bonus(self, scene: Scene) -> None:
        bonus = Bonus(self.name, self.dice, self.successes, self.applies)
        scene.emit(BonusesChanged(self.by, (*scene.fight.fighters[self.by].bonuses, bonus)))
        if self.applies == "dv":
            what = "DV"
            gains = ((self.successes, "outright"), (self.dice, "to its charm dice"))
        else:
            what = f"{self.applies or 'attack or control'} roll"
            gains = ((self.dice, "to its dice"), (self.successes, "to its successes"))
        gain = " and ".join(f"{signed(value)} {where}" for value, where in gains if value)
        scene.note(f"{self.by}'s next {what} has {gain}.", "charm")


def _allow_dv(scene: Scene, name: str, dv: Dv) -> None:
    clinch = scene.fight.clinch_of(name)
    if clinch is None:
        scene.note(f"{name} is in no clinch, so there is no DV to give back.", "charm")
    elif (allowed := CharmDv(name, dv)) not in clinch.charm_dvs:
        scene.emit(DvAllowed(clinch.key, allowed))
