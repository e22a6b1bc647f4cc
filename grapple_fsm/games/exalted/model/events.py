"""The events of an Exalted fight, besides those that every rule set has."""

from msgspec.structs import replace

from grapple_fsm.engine import Event
from grapple_fsm.games.exalted.model.fighter import Bonus, Cost, DamageType
from grapple_fsm.games.exalted.model.state import CharmDv, Fight, LastOption, PendingAttack

# The holder, the held and the place.
GrappleKey = tuple[str, str, str]


class Acted(Event, frozen=True, tag="acted"):
    """A fighter took an action, which sets their next tick and the penalty to their DVs."""

    fighter: str
    tick: int
    dv_penalty: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(
            self.fighter, tick=self.tick, dv_penalty=self.dv_penalty, moved=False
        )


class Scheduled(Event, frozen=True, tag="scheduled"):
    """Something other than their own action set a fighter's next tick."""

    fighter: str
    tick: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, tick=self.tick)

    def describe(self) -> str:
        return f"{self.fighter}'s next tick is {self.tick}."


class MoveSpent(Event, frozen=True, tag="move_spent"):
    """A fighter used the one move that they have before their next action."""

    fighter: str

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, moved=True)


class AttackDeclared(Event, frozen=True, tag="attack_declared"):
    """An attack now waits for its target's defence."""

    attack: PendingAttack

    def evolve(self, fight: Fight) -> Fight:
        return replace(fight, pending_attack=self.attack)

    def describe(self) -> str:
        return f"{self.attack.target} owes a defence."


class AttackEnded(Event, frozen=True, tag="attack_ended"):
    """The waiting attack was answered or called off."""

    def evolve(self, fight: Fight) -> Fight:
        return replace(fight, pending_attack=None)


class ClinchCameUp(Event, frozen=True, tag="clinch_came_up"):
    """A control roll is owed, and the DVs of the clinch's `members` are refreshed."""

    grapple: GrappleKey
    members: tuple[str, ...]

    def evolve(self, fight: Fight) -> Fight:
        for name in self.members:
            if fight.fighters[name].dv_penalty or fight.fighters[name].moved:
                fight = fight.with_fighter(name, dv_penalty=0, moved=False)
        return fight.with_grapple(self.grapple, owed="struggle", net_successes=0, must_break=False)


class ControlRolled(Event, frozen=True, tag="control_rolled"):
    """What lasted until this control roll is spent. The clinch next comes up on `tick`."""

    grapple: GrappleKey
    tick: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_grapple(
            self.grapple, tick=self.tick, owed=None, last_option="none", charm_dvs=()
        )


class OptionEarned(Event, frozen=True, tag="option_earned"):
    """The holder owes an option."""

    grapple: GrappleKey
    net_successes: int
    must_break: bool

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_grapple(
            self.grapple,
            owed="option",
            net_successes=self.net_successes,
            must_break=self.must_break,
        )

    def describe(self) -> str:
        return f"{self.grapple[0]} {'must now break' if self.must_break else 'owes an option'}."


class OptionTaken(Event, frozen=True, tag="option_taken"):
    """The holder took an option and the clinch goes on, with this run of `holds`."""

    grapple: GrappleKey
    last_option: LastOption
    holds: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_grapple(
            self.grapple,
            last_option=self.last_option,
            holds=self.holds,
            owed=None,
            net_successes=0,
            must_break=False,
        )


class DogpileChanged(Event, frozen=True, tag="dogpile_changed"):
    """Someone joined or left a clinch. `dogpile` is empty once it is one against one."""

    grapple: GrappleKey
    dogpile: tuple[str, ...]
    charm_dvs: tuple[CharmDv, ...]

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_grapple(self.grapple, dogpile=self.dogpile, charm_dvs=self.charm_dvs)


class LeaderChanged(Event, frozen=True, tag="leader_changed"):
    """A side has a new leader, so the grapple is now `holder`'s on `held`. Its state stays."""

    grapple: GrappleKey
    holder: str
    held: str

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_grapple(self.grapple, holder=self.holder, held=self.held)

    def describe(self) -> str:
        holder, held, _ = self.grapple
        new, old = (self.held, held) if holder == self.holder else (self.holder, holder)
        return f"{new} takes over from {old} as leader."


class ClinchReordered(Event, frozen=True, tag="clinch_reordered"):
    """The original attacker left the fight, so the clinch now comes up ahead of `attacker`."""

    grapple: GrappleKey
    attacker: str

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_grapple(self.grapple, attacker=self.attacker)


class Injured(Event, frozen=True, tag="injured"):
    """A fighter took `levels` of damage. `bashing` and `lethal` are all that they have now lost."""

    fighter: str
    levels: int
    damage_type: DamageType
    bashing: int
    lethal: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, bashing=self.bashing, lethal=self.lethal)

    def describe(self) -> str:
        taken = f"{self.levels} {self.damage_type} level{'' if self.levels == 1 else 's'}"
        return f"{self.fighter} takes {taken}: now {self.bashing} bashing, {self.lethal} lethal."


class BonusesChanged(Event, frozen=True, tag="bonuses_changed"):
    """A fighter gained or spent a charm's bonus. These are the ones still waiting."""

    fighter: str
    bonuses: tuple[Bonus, ...]

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, bonuses=self.bonuses)


class CharmPaid(Event, frozen=True, tag="charm_paid"):
    """A fighter `paid` for a charm. `motes` and `willpower` are what they have left, or null."""

    since = 2

    fighter: str
    paid: Cost
    motes: int | None
    willpower: int | None

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, motes=self.motes, willpower=self.willpower)

    def describe(self) -> str:
        pools = [
            (self.paid.motes, "mote" if self.paid.motes == 1 else "motes", self.motes),
            (self.paid.willpower, "Willpower", self.willpower),
        ]
        paid = [f"{amount} {pool} ({left} left)" for amount, pool, left in pools if amount]
        return f"{self.fighter} spends {' and '.join(paid)}."


class DvAllowed(Event, frozen=True, tag="dv_allowed"):
    """A charm lets a fighter use a DV in this clinch until its next control roll."""

    grapple: GrappleKey
    allowed: CharmDv

    def evolve(self, fight: Fight) -> Fight:
        clinch = fight.the_clinch(self.allowed.fighter)
        return fight.with_grapple(self.grapple, charm_dvs=(*clinch.charm_dvs, self.allowed))

    def describe(self) -> str:
        return f"{self.allowed.fighter} may {self.allowed.dv} until the next control roll."


class CharmActivated(Event, frozen=True, tag="charm_activated"):
    """A charm is running for the rest of the encounter."""

    fighter: str
    charm: str

    def evolve(self, fight: Fight) -> Fight:
        active = fight.fighters[self.fighter].active_charms
        return fight.with_fighter(self.fighter, active_charms=(*active, self.charm))
