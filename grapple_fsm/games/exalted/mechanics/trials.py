"""The questions that pools settle: enough successes, more than a DV, or more than a foe's."""

from msgspec import Struct

from grapple_fsm.engine import Decision, Faces, Grade, Role, Trial
from grapple_fsm.games.exalted.mechanics.pools import Pool, botch, note_if_empty
from grapple_fsm.games.exalted.model.state import Scene


def reaches(scene: Scene, rule: str, pool: Pool, difficulty: int, role: Role = "main") -> Decision:
    return _unresisted(scene, rule, pool, _Needs(pool.external.total, difficulty, 0), role)


def beats(scene: Scene, rule: str, pool: Pool, dv: int) -> Decision:
    return _unresisted(scene, rule, pool, _Needs(pool.external.total, dv, 1), "main")


def resisted(scene: Scene, rule: str, mover: Pool, foe: Pool, tie: str = "no_option") -> Decision:
    """A resisted roll, from the mover's side. `tie` is a value of `control_tie`."""
    note_if_empty(scene, mover, foe)
    judge = _Resisted(mover.external.total, foe.external.total, tie == "holder_wins")
    rolls = (mover.roll(), foe.roll())
    exchanges = 2 if tie == "reroll" else 1
    return scene.decide(Trial(rule, rolls, judge, exchanges=exchanges))


class _Needs(Struct, frozen=True):
    """The margin is the successes beyond `level`, and must be `by` or more."""

    external: int
    level: int
    by: int

    def __call__(self, result: int) -> Decision:
        margin = max(0, result + self.external) - self.level
        return Decision("success" if margin >= self.by else "failure", margin)

    def grade(self, result: int, faces: Faces | None) -> Grade:
        outcome = self(result)
        return Grade(outcome.won, outcome.margin, botch(result, faces))


class _Resisted(Struct, frozen=True):
    """The margin is the first side's net successes."""

    first_external: int
    second_external: int
    second_wins_ties: bool

    def __call__(self, first: int, second: int) -> Decision:
        margin = max(0, first + self.first_external) - max(0, second + self.second_external)
        if margin == 0 and not self.second_wins_ties:
            return Decision("tie", 0)
        return Decision("success" if margin > 0 else "failure", margin)


def _unresisted(scene: Scene, rule: str, pool: Pool, judge: _Needs, role: Role) -> Decision:
    note_if_empty(scene, pool)
    return scene.decide(Trial(rule, (pool.roll(judge.grade),), judge, role))
