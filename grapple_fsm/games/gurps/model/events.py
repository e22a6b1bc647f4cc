"""The events that only GURPS has. Each carries its result, so folding needs no rules."""

from msgspec.structs import replace

from grapple_fsm.engine import Event
from grapple_fsm.games.gurps.model.body import Limb, spoken
from grapple_fsm.games.gurps.model.gear import Hand
from grapple_fsm.games.gurps.model.state import Fight, Grapple, OpenTurn, PendingAttack


def _left(amount: int) -> str:
    return str(amount).replace("-", "−")


class Injured(Event, frozen=True, tag="injured"):
    """A fighter lost `injury` HP and has `hp` left. `hp_lost` and `wounds` are the new totals."""

    fighter: str
    at: str | None
    injury: int
    hp: int
    hp_lost: int
    wounds: dict[Limb, int]

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, hp_lost=self.hp_lost, wounds=self.wounds)

    def describe(self) -> str:
        return f"{self.fighter} loses {self.injury} HP and has {_left(self.hp)} left."


class Shocked(Event, frozen=True, tag="shocked"):
    """Pain gives a fighter this penalty on their next turn. `carry` HP count toward more."""

    fighter: str
    shock: int
    carry: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, shock=self.shock, shock_carry=self.carry)

    def describe(self) -> str:
        return f"{self.fighter} is at −{self.shock} for shock." if self.shock else ""


class Fatigued(Event, frozen=True, tag="fatigued"):
    """A fighter lost 1 FP for want of air and has `fp` left. `fp_lost` is the new total."""

    fighter: str
    fp: int
    fp_lost: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, fp_lost=self.fp_lost)

    def describe(self) -> str:
        return f"{self.fighter} cannot breathe, loses 1 FP and has {_left(self.fp)} left."


class Suffocated(Event, frozen=True, tag="suffocated"):
    """A fighter has now gone `airless` seconds without air, up to and including `second`."""

    fighter: str
    airless: int
    second: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, airless=self.airless, last_choked=self.second)


class ConditionsChanged(Event, frozen=True, tag="conditions_changed"):
    """A fighter `gained` or `lost` a condition. `conditions` is the result, bar `suffocating`."""

    fighter: str
    gained: str | None
    lost: str | None
    conditions: tuple[str, ...]

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, conditions=self.conditions)

    def describe(self) -> str:
        if self.gained is None:
            return f"{self.fighter} is no longer {spoken(str(self.lost))}."
        condition, _, part = self.gained.partition(":")
        subject = f"{self.fighter}'s {spoken(part)}" if part else self.fighter
        return f"{subject} is {spoken(condition)}."


class ItemReadied(Event, frozen=True, tag="item_readied"):
    """A carried item is now in this hand."""

    fighter: str
    item: str
    hand: Hand

    def evolve(self, fight: Fight) -> Fight:
        items = fight.fighters[self.fighter].items
        readied = replace(items[self.item], hand=self.hand)
        return fight.with_fighter(self.fighter, items={**items, self.item: readied})

    def describe(self) -> str:
        return f"{self.fighter} has the {self.item} in the {spoken(self.hand)}."


class ItemDropped(Event, frozen=True, tag="item_dropped"):
    """An item fell, and is no longer the fighter's."""

    fighter: str
    item: str

    def evolve(self, fight: Fight) -> Fight:
        items = fight.fighters[self.fighter].items
        kept = {name: item for name, item in items.items() if name != self.item}
        return fight.with_fighter(self.fighter, items=kept)

    def describe(self) -> str:
        return f"{self.fighter} drops the {self.item}."


class GripAdjusted(Event, frozen=True, tag="grip_adjusted"):
    """One `field` of a grapple changed, but not its state. `grapple` is how it now stands."""

    field: str
    grapple: Grapple

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_grapple(
            self.grapple.key, **{self.field: getattr(self.grapple, self.field)}
        )

    def describe(self) -> str:
        holder, held, at = self.grapple.key
        if self.field == "hands":
            hands = "one hand" if self.grapple.hands == 1 else f"{self.grapple.hands} hands"
            return f"{holder} has {hands} on {held}'s {spoken(at)}."
        if self.field == "lost_attempts":
            return f"{held} is now at −{self.grapple.lost_attempts} to break this lock."
        if self.field == "pain" and self.grapple.pain:
            return f"{held} is at −{self.grapple.pain} for pain until {holder}'s next turn."
        if self.field == "wrists":
            return f"One of {held}'s wrists is cuffed."
        return ""


class AttackHit(Event, frozen=True, tag="attack_hit"):
    """An attack hit, and its target may defend."""

    attack: PendingAttack

    def evolve(self, fight: Fight) -> Fight:
        return replace(fight, attack=self.attack)

    def describe(self) -> str:
        return f"{self.attack.by} is on target. {self.attack.target} must defend."


class AttackSettled(Event, frozen=True, tag="attack_settled"):
    """The pending attack no longer awaits a defence. `landed` says whether it took effect."""

    landed: bool

    def evolve(self, fight: Fight) -> Fight:
        return replace(fight, attack=None)


class ItemTaken(Event, frozen=True, tag="item_taken"):
    """A fighter took the `item` of `loser`, and carries it as `name`."""

    since = 2

    fighter: str
    loser: str
    item: str
    name: str

    def evolve(self, fight: Fight) -> Fight:
        taken = replace(fight.fighters[self.loser].items[self.item], hand=None)
        items = {**fight.fighters[self.fighter].items, self.name: taken}
        return (
            ItemDropped(self.loser, self.item).evolve(fight).with_fighter(self.fighter, items=items)
        )

    def describe(self) -> str:
        return f"{self.fighter} takes the {self.item} from {self.loser}."


class TurnProgressed(Event, frozen=True, tag="turn_progressed"):
    """A turn has started and stands like this, or is not open. The first turn is past."""

    open_turn: OpenTurn | None

    def evolve(self, fight: Fight) -> Fight:
        return replace(fight, open_turn=self.open_turn, first_turn=False)
