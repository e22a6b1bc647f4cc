"""The events that start and end a fighter's passing effects."""

from grapple_fsm.engine import Event
from grapple_fsm.games.gurps.model.effects import Commitment, Defence, Defences, Edge
from grapple_fsm.games.gurps.model.setup import FighterSpec
from grapple_fsm.games.gurps.model.state import Fight

FRESH = FighterSpec()


class WentAllOut(Event, frozen=True, tag="went_all_out"):
    """A fighter gave up all defence until their next turn."""

    fighter: str

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, all_out=True)

    def describe(self) -> str:
        return f"{self.fighter} goes all-out, and has no defence until their next turn."


class OpeningsChanged(Event, frozen=True, tag="openings_changed"):
    """These are the foes whom a fighter's parries have laid open to an arm lock."""

    fighter: str
    parried: tuple[str, ...]

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, parried=self.parried)


class EscapeSpent(Event, frozen=True, tag="escape_spent"):
    """A pinned fighter tried to break free, and may not again while pinned before this second."""

    fighter: str
    next_escape: int

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, next_escape=self.next_escape)


class Expired(Event, frozen=True, tag="expired"):
    """These passing `effects` on a fighter ended: each field is 0, false, empty or null again."""

    fighter: str
    effects: tuple[str, ...]

    def evolve(self, fight: Fight) -> Fight:
        return fight.with_fighter(self.fighter, **{e: getattr(FRESH, e) for e in self.effects})


class _Setting(Event, frozen=True):
    """Each field after `fighter` is the new value of the fighter's field of that name."""

    since = 2

    fighter: str

    def evolve(self, fight: Fight) -> Fight:
        values = {key: getattr(self, key) for key in self.__struct_fields__[1:]}
        return fight.with_fighter(self.fighter, **values)


class Committed(_Setting, frozen=True, tag="committed"):
    """A fighter made a committed attack with this."""

    committed: Commitment

    def describe(self) -> str:
        return f"{self.fighter} is committed, and defends worse until their next turn."


class WentOnGuard(_Setting, frozen=True, tag="went_on_guard"):
    """A fighter took All-Out Defense."""

    all_out_defense: Defence


class DefenceTried(_Setting, frozen=True, tag="defence_tried"):
    """These are the retreat, parries and block that a fighter has tried since their turn."""

    defences: Defences


class Evaluated(_Setting, frozen=True, tag="evaluated"):
    """A fighter has now studied a foe for this many turns."""

    evaluate: Edge

    def describe(self) -> str:
        foe, turns = self.evaluate.target, self.evaluate.value
        studied = f"{self.fighter} has studied {foe} for {turns} turn{'s' if turns > 1 else ''}"
        return f"{studied}, which helps an attack or feint next turn."


class Feinted(_Setting, frozen=True, tag="feinted"):
    """A fighter's feint won by this much."""

    feint: Edge

    def describe(self) -> str:
        foe, value = self.feint.target, self.feint.value
        return f"{foe} will defend at −{value} against {self.fighter}'s attacks next turn."


class BehindChanged(_Setting, frozen=True, tag="behind_changed"):
    """These are the foes whom a fighter is `behind`. The `evaded` have had no turn since."""

    behind: tuple[str, ...]
    evaded: tuple[str, ...]


class ThrowableChanged(_Setting, frozen=True, tag="throwable_changed"):
    """These are the foes whom a fighter's parries have laid open to a throw."""

    throwable: tuple[str, ...]


class EscapeDelayed(_Setting, frozen=True, tag="escape_delayed"):
    """A fighter cannot try to slip their bonds before this second."""

    escape_at: int


class GroinShocked(_Setting, frozen=True, tag="groin_shocked"):
    """A blow to the groin gives a fighter this second shock penalty on their next turn."""

    groin_shock: int
    groin_carry: int

    def describe(self) -> str:
        more = f"{self.fighter} is at a further −{self.groin_shock} for the groin."
        return more if self.groin_shock else ""


class ShockDelayed(_Setting, frozen=True, tag="shock_delayed"):
    """A fighter lost this many HP in their own turn. The shock comes when it ends."""

    shock_due: int
