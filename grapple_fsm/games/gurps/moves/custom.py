from collections.abc import Iterable
from typing import Any, get_args

from grapple_fsm.engine import (
    CustomMove,
    Decision,
    Effects,
    Objections,
    PostureChanged,
    Score,
    suggestion,
)
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.conditions import can_rise, gain
from grapple_fsm.games.gurps.mechanics.damage import damage_of, roll_damage
from grapple_fsm.games.gurps.mechanics.grips import described, grapple_at, shift
from grapple_fsm.games.gurps.mechanics.hands import free_hands, usual_hands
from grapple_fsm.games.gurps.mechanics.injury import hurt
from grapple_fsm.games.gurps.mechanics.rolls import quick_contest, success_roll
from grapple_fsm.games.gurps.mechanics.scores import (
    hampered,
    in_posture,
    level,
    restrained,
    shocked,
    strength,
)
from grapple_fsm.games.gurps.mechanics.subduing import make_bond, make_pin
from grapple_fsm.games.gurps.model.body import ARMS, IN_THE_TORSO, LEGS, Location
from grapple_fsm.games.gurps.model.gear import DAMAGE
from grapple_fsm.games.gurps.model.machine import MACHINE
from grapple_fsm.games.gurps.model.setup import SKILLS
from grapple_fsm.games.gurps.model.state import Fight, Grapple, Scene

_ATTRIBUTES = ("st", "dx", "iq", "ht", "will")
# A group's file may name these in a fight where nobody has them.
_OTHER_SKILLS = (
    *("broadsword", "cloak", "flail", "garrote", "knife", "kusari", "lasso", "net"),
    *("polearm", "rapier", "saber", "shield", "shortsword", "smallsword", "spear", "staff"),
    *("tonfa", "whip", "climbing", "jumping", "lifting", "intimidation", "stealth", "throwing"),
)


class Custom(CustomMove, Action, frozen=True, kw_only=True, tag="custom"):
    """A maneuver of the table's own: one of its `custom_moves`, or made up by the game master."""

    outcome = "Its `on_success` or `on_failure`. Unopposed it allows no defence; a tie has neither."
    purposes = ("attack", "contest", "damage")
    rank = CustomMove.rank
    machine = MACHINE
    lacks = ("difficulty",)

    @classmethod
    def traits(cls, fight: Fight) -> Iterable[str]:
        own = (skill for fighter in fight.fighters.values() for skill in fighter.skills)
        return dict.fromkeys([*_ATTRIBUTES, *SKILLS, *_OTHER_SKILLS, *own])

    @classmethod
    def damage_flaw(cls, damage: str) -> str | None:
        return (
            None
            if DAMAGE.match(damage)
            else f"Write damage as `thr-1 cr`, `sw` or `2d pi`, not {damage!r}."
        )

    def trait(self, fight: Fight, fighter: str, word: str) -> Score | None:
        who, own_turn = fight.fighters[fighter], fighter == self.by
        if word == "st":
            return strength(fight, who)
        if word in ("iq", "ht", "will"):
            score = Score.of(
                getattr(who, word), "Will" if word == "will" else word.upper(), "fighter"
            )
            return shocked(fight, who, score) if own_turn and word == "iq" else score
        if word != "dx" and word not in who.skills:
            return None
        return (hampered if own_turn else restrained)(fight, who, level(who, word))

    def decide(self, scene: Scene, ours: Score, theirs: Score | None) -> Decision:
        fighters = scene.fight.fighters
        if theirs is None:
            score = in_posture(scene.fight, fighters[self.by], ours)
            return success_roll(scene, self.by, "attack", score, self.rule)
        return quick_contest(scene, (fighters[self.by], ours), (fighters[str(self.target)], theirs))

    def inflict(self, scene: Scene, fighter: str, effects: Effects) -> None:
        if effects.damage:
            damage = damage_of(scene.fight.fighters[self.by], effects.damage)
            own = fighter == self.by == scene.fight.turn
            hurt(
                scene,
                fighter,
                effects.at or "torso",
                roll_damage(scene, self.by, damage),
                damage.type,
                in_own_turn=own,
            )
        who = scene.fight.fighters[fighter]
        if effects.posture not in (None, who.posture) and can_rise(who):
            scene.emit(PostureChanged(fighter, str(effects.posture)))
        if effects.stun:
            gain(scene, fighter, "stunned")

    def new_grip(self, fight: Fight, at: str | None) -> Grapple:
        place = "torso" if at is None or at in IN_THE_TORSO else at
        return grapple_at(fight, self.by, str(self.target), place)

    def check(self, fight: Any) -> Objections:
        if self.at not in (None, *get_args(Location)):
            raise self.refusal(
                f"There is no location {self.at}. {suggestion(str(self.at), get_args(Location))}"
            )
        yield from super().check(fight)
        rule = self.custom(fight)
        for result in filter(None, (rule.on_success, rule.on_failure)):
            for effects in filter(None, (result, result.self_)):
                if effects.trigger and (
                    flaw := self._unfit(fight, self._grip(fight, effects), effects.trigger)
                ):
                    raise self.refusal(f"{flaw}, so {self.title} cannot `{effects.trigger}`.")

    def trigger(self, scene: Scene, grapple: Grapple, trigger: str) -> None:
        fight = scene.fight
        if flaw := self._unfit(fight, grapple, trigger):  # The injury may have cost a hand.
            scene.note(f"{flaw}.", self.rule)
        elif trigger == "pin":
            make_pin(scene, grapple)
        elif trigger in ("bind", "cuff"):
            make_bond(scene, grapple, trigger)
        else:
            shift(scene, grapple, trigger, hands=self._hands(fight, grapple, trigger))

    def _hands(self, fight: Fight, grip: Grapple, trigger: str) -> int:
        """How many the grip has after the trigger."""
        if trigger in ("choke_hold", "arm_lock", "leg_lock"):
            return max(2, grip.hands)
        return usual_hands(fight, fight.fighters[self.by]) if grip.state == "free" else grip.hands

    def _unfit(self, fight: Fight, grip: Grapple, trigger: str) -> str | None:
        """Why the grip that a trigger would leave is none that the rules know."""
        places = {
            "choke_hold": ("neck",),
            "choke": ("neck", "torso"),
            "arm_lock": ARMS,
            "leg_lock": LEGS,
        }
        if trigger in places and grip.at not in places[trigger]:
            return f"The grip is on {described(grip)}"
        if trigger in places and trigger != "choke" and grip.with_ != "hands":
            return f"The grip is by the {grip.with_}"
        if self._hands(fight, grip, trigger) - grip.hands > free_hands(
            fight, fight.fighters[self.by]
        ):
            return f"{self.by} lacks the free hands"
        return None
