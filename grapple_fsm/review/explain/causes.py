"""Following a value of the state back to the moves that set it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from grapple_fsm.engine.score import Cause
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.files.coerce.words import squeeze
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.review.unstruck import unstruck_backwards

MOST_ORIGINS = 10


class Origin(Struct, frozen=True):
    """A move that set a value. Number 0 is the opening."""

    n: int
    text: str


OPENING = Origin(0, "from the opening")


def value_of(fight: AnyFight, cause: Cause) -> object:
    """None when the fighter or the grapple is not there."""
    match cause:
        case (id,):
            return fight.number(id)
        case (name, field):
            return getattr(fight.fighters.get(name), field, None)
        case (name, field, key):
            return getattr(fight.fighters.get(name), field, {}).get(key)
        case (holder, held, at, field):
            return getattr(fight.grapple((holder, held, at)), field, None)
    return None


def score_behind(fight: AnyFight, name: str, label: str) -> Cause | None:
    """The fighter's own number that a term is named for: `ST`, `Judo`, `Judo parry`."""
    if (fighter := fight.fighters.get(name)) is None:
        return None
    scores: dict[str, Cause] = {}
    for field, value in asdict(fighter).items():
        if isinstance(value, dict):
            scores |= {squeeze(key): (name, field, key) for key in value if type(value[key]) is int}
        elif type(value) is int:
            scores[squeeze(field)] = (name, field)
    return scores.get(squeeze(label)) or scores.get(squeeze(label.rpartition(" ")[0]))


class Trail:
    """The moves behind one value, oldest first.

    A count or a collection is the work of every move that changed it since it was last empty.
    A score, or anything else, is the work of the last move that changed it.
    """

    def __init__(self, cause: Cause, so_far: Sequence[AnyFight], is_score: bool = False) -> None:
        """`so_far` are the states that a move went through, up to where it counted the value."""
        self.origins: list[Origin] = []
        # Whether still earlier moves had a part in it.
        self.cut_short = False
        self.ended = False
        self._cause = cause
        # A move may spend a bonus before it records the roll that the bonus went into.
        values = [value_of(fight, cause) for fight in reversed(so_far)]
        self._value = next(filter(None, values), values[0])
        counts = bool(self._value) and type(self._value) in (int, tuple, dict)
        self._builds_up = counts and not is_score

    def step_back(self, before: AnyFight, origin: Origin) -> None:
        """Take in the next move back, which was made in the fight `before`."""
        earlier = value_of(before, self._cause)
        if self.ended or earlier == self._value:
            return
        if not _only_took_away(earlier, self._value):
            self.cut_short = len(self.origins) == MOST_ORIGINS
            if not self.cut_short:
                self.origins.insert(0, origin)
        self._value = earlier
        self.ended = self.cut_short or not (self._builds_up and earlier)


def _only_took_away(earlier: object, value: object) -> bool:
    """Shaking off one condition, or spending one bonus, is no cause of those that are left."""
    if not (isinstance(earlier, tuple) and isinstance(value, tuple)):
        return False
    return 0 < len(value) < len(earlier) and all(each in earlier for each in value)


def follow(history: History, moment: AnyMoment, trails: Sequence[Trail]) -> None:
    """Take trails back through the moves that stood before the one that ended in `moment`."""
    moves = (each for each in unstruck_backwards(history, moment) if each.n < moment.n)
    while trails := [trail for trail in trails if not trail.ended]:
        if (move := next(moves, None)) is None:
            for trail in trails:
                trail.origins.insert(0, OPENING)
            return
        origin = Origin(move.n, move.text)
        for trail in trails:
            trail.step_back(move.before.fight, origin)
