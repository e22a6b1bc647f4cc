"""What the contests between two grapplers share."""

from typing import Annotated, ClassVar

from grapple_fsm.engine import Objections, Score, best_of, hint
from grapple_fsm.games.gurps.mechanics.actions import Action, FollowUp, OnGrip
from grapple_fsm.games.gurps.mechanics.conditions import lay_down
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest, success_roll
from grapple_fsm.games.gurps.mechanics.scores import (
    GRAPPLING_SKILLS,
    dx_or,
    hampered,
    restrained,
    toughness,
    trained_strength,
)
from grapple_fsm.games.gurps.model.body import LEGS_AND_FEET
from grapple_fsm.games.gurps.model.effects import AllOut
from grapple_fsm.games.gurps.model.passing_events import WentAllOut
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Scene

GoingAllOut = Annotated[
    AllOut | None, hint("Give up defence: `determined` adds to DX and skills, `strong` to ST.")
]


class Contested(FollowUp, frozen=True, kw_only=True):
    """A follow-up that is a contest. The mover may go all-out in it (MA114)."""

    purposes: ClassVar[tuple[str, ...]] = ("contest",)

    all_out: GoingAllOut = None

    def contest(self, scene: Scene) -> None:
        """Roll it, and apply what comes of it."""
        raise NotImplementedError

    def check_ready(self, fight: Fight) -> Objections:
        """What each of them needs: a grip from an earlier turn, and an `all_out` that fits."""
        yield from self.need_earlier(self.grip(fight))
        check_all_out(fight, self, self.all_out)

    def resolve(self, scene: Scene) -> None:
        if self.all_out:
            scene.emit(WentAllOut(self.by))
        self.contest(scene)

    def by_skill(self, fight: Fight, score: Score) -> Score:
        """One of the mover's DX-based scores. Such a contest is fought with the legs too."""
        by_legs, determined = self.grip(fight).with_ == "legs", self.all_out == "determined"
        return (
            hampered(fight, fight.fighters[self.by], score, LEGS_AND_FEET)
            .modified(fight, "grapple.legs_dx", "grip by legs", by_legs)
            .modified(fight, "option.all_out_determined", "all-out determined", determined)
        )

    def by_strength(self, fight: Fight, score: Score) -> Score:
        """One of the mover's ST-based scores."""
        if self.grip(fight).with_ == "legs":
            score = score.modified(fight, "grapple.legs_st", "grip by legs")
        return all_out_strong(fight, score, self.all_out)


def all_out_strong(fight: Fight, score: Score, all_out: AllOut | None) -> Score:
    return score.modified(fight, "option.all_out_strong", "all-out strong", all_out == "strong")


def check_all_out(fight: Fight, move: Action, all_out: AllOut | None) -> None:
    if all_out == "double":
        raise move.refusal(
            "Only an attack can be `all_out: double`. Choose `determined` or `strong`."
        )
    if all_out and (turn := fight.open_turn_of(move.by)) and turn.second_attack:
        raise move.refusal("`all_out` belongs on the turn's first attack. Leave it out.")


def footing(fight: Fight, fighter: Fighter, *more_skills: str) -> Score:
    """The best of DX and the grappling skills, to resist being brought down."""
    skill = dx_or(fighter, (*GRAPPLING_SKILLS, *more_skills))
    return restrained(fight, fighter, skill, LEGS_AND_FEET)


def footing_or_strength(fight: Fight, fighter: Fighter, *more_skills: str) -> Score:
    return best_of(
        footing(fight, fighter, *more_skills), trained_strength(fight, fighter, sumo=True)
    )


def loses_outright(scene: Scene, foe: Fighter) -> bool:
    """Whether going all-out costs this foe a takedown, pin, throw or cuffing."""
    if loses := foe.all_out and not scene.fight.house_rules.all_out_resists:
        scene.note(f"{foe.name} went all-out, and loses with no roll.", "option")
    return loses


def resisting(fight: Fight, foe: Fighter, score: Score) -> Score:
    """The foe's score in one of those four contests."""
    suffers = bool(foe.committed) and not fight.house_rules.all_out_resists
    return score.modified(
        fight, "option.committed_resist", "committed", suffers, (foe.name, "committed")
    )


def overpower(
    scene: Scene, move: OnGrip, score: Score, theirs: Score | None = None
) -> Score | None:
    """A Quick Contest, by default against the foe's ST or HT. Returns the margin of a win."""
    mover, foe = move.sides(scene.fight)
    contest = quick_contest(scene, (mover, score), (foe, theirs or toughness(scene.fight, foe)))
    if contest.won:
        return Score.of(contest.margin, "margin", move.rule)
    scene.note(f"{foe.name} takes no harm.", move.rule)
    return None


def roll_balance(scene: Scene, name: str, score: Score, rule: str) -> None:
    """A standing fighter keeps their feet, or falls."""
    fight, fighter = scene.fight, scene.fight.fighters[name]
    if fighter.posture != "standing":
        return
    score = restrained(fight, fighter, score, LEGS_AND_FEET)
    if success_roll(scene, name, "balance", score, rule).lost:
        lay_down(scene, name)
