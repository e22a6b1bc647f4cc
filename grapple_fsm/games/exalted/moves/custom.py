import re
from collections.abc import Iterable, Sequence
from typing import Self

from grapple_fsm.engine import CustomMove, Decision, Effects, Objections, PostureChanged, Score
from grapple_fsm.games.exalted.mechanics.actions import Action
from grapple_fsm.games.exalted.mechanics.grapples import end, form, knock_down, reverse
from grapple_fsm.games.exalted.mechanics.injury import damage
from grapple_fsm.games.exalted.mechanics.options import take_option
from grapple_fsm.games.exalted.mechanics.pools import combat_pool
from grapple_fsm.games.exalted.mechanics.targets import require_living_other
from grapple_fsm.games.exalted.mechanics.trials import reaches, resisted
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.events import OptionTaken
from grapple_fsm.games.exalted.model.fighter import TRAITS, DamageType
from grapple_fsm.games.exalted.model.machine import MACHINE
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene, Stunt
from grapple_fsm.games.exalted.moves.clinch import Clinch

# Read with its spaces and underscores taken out.
_TRAITS = {trait.replace("_", ""): trait for trait in TRAITS}
_TRAIT = "|".join(_TRAITS)
_DAMAGE = re.compile(
    rf"(?P<traits>(?:{_TRAIT})(?:\+(?:{_TRAIT}))*)?"
    r"(?P<number>(?(traits)[+-])[0-9]{1,3})?"
    r"(?P<type>bashing|lethal|b|l)?(?P<piercing>piercing)?"
)


class Custom(CustomMove, Action, frozen=True, kw_only=True, tag="custom"):
    """Make one of the table's own moves: an action, or for a holder an option."""

    outcome = (
        "Its `on_success` or `on_failure` effects follow from an `attack` roll that reaches the "
        "difficulty, or from `control` rolls if it is opposed. A tie has neither."
    )
    also_called = ("homebrew", "improvise", "maneuver", "manoeuvre")
    purposes = ("attack", "control", "damage")
    machine = MACHINE
    lacks = ("stun",)

    stunt: Stunt = 0

    @classmethod
    def traits(cls, fight: Fight) -> Iterable[str]:
        return TRAITS

    @classmethod
    def damage_flaw(cls, damage: str) -> str | None:
        if _parsed(damage):
            return None
        examples = "`strength+2 bashing` or `4 lethal piercing`"
        return f"Write raw damage as traits or a number, such as {examples}, not {damage!r}."

    def is_option(self, fight: Fight) -> bool:
        return fight.clinch_held_by(self.by) is not None

    def forms(self, fight: Fight) -> Sequence[Self]:  # type: ignore[override]
        if self.target == self.by:
            require_living_other(self, fight.fighters[self.by])
        return super().forms(fight)

    def check(self, fight: Fight) -> Objections:  # type: ignore[override]
        yield from super().check(fight)
        if self.target:
            require_living_other(self, fight.fighters[self.target])
        for trigger in self.custom(fight).triggers:
            yield from self._check_trigger(fight, trigger)

    def _check_trigger(self, fight: Fight, trigger: str) -> Objections:
        """What the machine cannot know: nobody is in two clinches, and only wounds kill."""
        clinch = fight.clinch_of(self.by)
        if trigger in ("death", "holder_out"):
            raise self.refusal(f"`{trigger}` follows only from an injury. Use `release`.")
        if trigger == "win_control" and not (clinch and clinch.key[:2] == (self.target, self.by)):
            needs = f"`win_control` takes over a clinch in which {self.target} holds {self.by}"
            raise self.refusal(f"{needs}. To start one, use the trigger `clinch`.")
        if trigger == "clinch":
            if not fight.is_free(self.by):
                raise self.refusal(f"{self.by} is in a clinch or bound, and cannot start a clinch.")
            yield from Clinch(by=self.by, target=self.target).check(fight)

    def resolve(self, scene: Scene) -> None:
        before = scene.fight.clinch_held_by(self.by)
        if before is None:
            act(scene, scene.fight.number("custom.speed"))
        super().resolve(scene)
        # Spent last, since that ends a pin, which a trigger may need.
        if before and (clinch := scene.fight.clinch_held_by(self.by)):
            if (before.state, clinch.state) == ("grappled", "pinned"):
                scene.emit(OptionTaken(clinch.key, "none", scene.fight.number("hold.to_pin")))
            else:
                take_option(scene, clinch)

    def trait(self, fight: Fight, fighter: str, word: str) -> Score:
        label = word.replace("_", " ").title()
        return Score.of(getattr(fight.fighters[fighter], word), label, self.rule)

    def decide(self, scene: Scene, ours: Score, theirs: Score | None) -> Decision:
        if theirs is not None:
            mover = combat_pool(scene, self.by, "control", ours, self.stunt)
            foe = combat_pool(scene, str(self.target), "control", theirs)
            return resisted(scene, self.rule, mover, foe)
        difficulty = self.custom(scene.fight).difficulty
        if difficulty is None:
            difficulty = scene.fight.number("custom.difficulty")
        scene.note(f"The difficulty is {difficulty}.", self.rule)
        pool = combat_pool(scene, self.by, "attack", ours, self.stunt)
        return reaches(scene, self.rule, pool, difficulty)

    def inflict(self, scene: Scene, fighter: str, effects: Effects) -> None:
        if effects.damage and (found := _parsed(effects.damage)):
            fighters, piercing = scene.fight.fighters, bool(found["piercing"])
            kind: DamageType = "lethal" if found["type"] in ("lethal", "l") else "bashing"
            raw = self._raw_damage(scene.fight, found)
            damage(scene, fighters[self.by], fighters[fighter], raw, kind, piercing=piercing)
        now = scene.fight.fighters[fighter]
        if effects.posture == "prone":
            knock_down(scene, fighter)
        elif effects.posture and now.posture == "prone" and not now.incapacitated:
            scene.emit(PostureChanged(fighter, "standing"))

    def _raw_damage(self, fight: Fight, found: re.Match[str]) -> Score:
        raw = Score()
        for word in found["traits"].split("+") if found["traits"] else ():
            trait = self.trait(fight, self.by, _TRAITS[word])
            raw = raw.plus_all(trait.terms) if raw.terms else trait
        number = int(found["number"] or 0)
        if not raw.terms:
            return Score.of(number, self.title if self.name else "stated", self.rule)
        return raw.plus(number, self.title if self.name else "offset", self.rule)

    def new_grip(self, fight: Fight, at: str | None) -> Grapple:
        grip = Grapple(holder=self.by, held=str(self.target), attacker=self.by)
        return fight.grapple(grip.key) or grip

    def trigger(self, scene: Scene, grapple: Grapple, trigger: str) -> None:
        if scene.fight.fighters[grapple.held].dead:
            return
        if trigger == "clinch":
            form(scene, self.by, grapple.held, holder=self.by)
        elif trigger in ("win_control", "lose_control"):
            reverse(scene, scene.fight.the_clinch(self.by))
        elif MACHINE.after(grapple.state, trigger) in ("free", "bound"):
            end(scene, grapple, trigger)
        else:
            scene.trigger(grapple, trigger)


def _parsed(damage: str) -> re.Match[str] | None:
    found = _DAMAGE.fullmatch(re.sub("[ _]", "", damage))
    return found if found and (found["traits"] or found["number"]) else None
