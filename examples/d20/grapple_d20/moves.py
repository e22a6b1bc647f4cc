"""The moves. The engine adds `pass`, `release` and the game master's."""

import re
from typing import get_args

from grapple_d20.checks import ABILITY_OF, against_dc, bonus, contest
from grapple_d20.model import MACHINE, Fight, Grapple, Hurt, Scene, Size, conditions, grip
from grapple_fsm import engine
from grapple_fsm.engine import Decision, Dice, Move, Objections, PostureChanged, Score, Targeted

SIZES = get_args(Size)
DAMAGE = re.compile(r"([1-9][0-9]?)d(4|6|8|10|12)([+-][0-9]{1,2})?")


class Wrestling(Targeted, frozen=True, kw_only=True):
    """The mover's Athletics against the foe's Athletics or Acrobatics."""

    purposes = ("contest",)
    rank = 10

    def check(self, fight: Fight) -> Objections:
        mover, foe = fight.fighters[self.by], fight.fighters[self.foe]
        if "manacled" in conditions(fight, self.by):
            yield f"{self.by} is in manacles. Try `escape`."
        if not fight.within(1, mover.hex, foe.hex):
            yield f"{self.foe} is out of reach."
        if SIZES.index(foe.size) - SIZES.index(mover.size) > fight.number("grapple.larger"):
            yield f"{self.foe} is too large for {self.by}."

    def wins(self, scene: Scene) -> bool:
        fight = scene.fight
        scores = bonus(fight, self.by, "athletics"), bonus(fight, self.foe, *ABILITY_OF)
        return fight.fighters[self.foe].out or contest(scene, self.foe, *scores).won


class Grab(Wrestling, frozen=True, kw_only=True, tag="grapple"):
    """Seize a foe with a free hand."""

    verb = "tries to grapple"

    def check(self, fight: Fight) -> Objections:
        if (state := grip(fight, self.by, self.foe).state) != "free":
            raise self.refusal(f"{self.by} already has {self.foe} {state}.")
        yield from super().check(fight)
        if sum(each.state != "bound" for each in fight.grips(holder=self.by)) >= 2:
            yield f"{self.by} has no free hand. Try `release`."

    def resolve(self, scene: Scene) -> None:
        if self.wins(scene):
            scene.trigger(grip(scene.fight, self.by, self.foe), "grab")


class Shove(Wrestling, frozen=True, kw_only=True, tag="shove"):
    """Knock a foe prone."""

    verb = "tries to knock down"

    def check(self, fight: Fight) -> Objections:
        if fight.fighters[self.foe].posture == "prone":
            raise self.refusal(f"{self.foe} is already prone.")
        return super().check(fight)

    def resolve(self, scene: Scene) -> None:
        if self.wins(scene):
            scene.emit(PostureChanged(self.foe, "prone"))


class Pin(Wrestling, frozen=True, kw_only=True, tag="pin"):
    """Restrain a foe in your grip, and yourself, until the grapple ends."""

    verb = "tries to pin"

    def check(self, fight: Fight) -> Objections:
        if grip(fight, self.by, self.foe).state != "grappled":
            raise self.refusal(f"{self.by} needs {self.foe} grappled, and not yet pinned.")
        if fight.house_rules.pin_needs == "feat" and not fight.fighters[self.by].grappler:
            yield f"{self.by} lacks the Grappler feat."

    def resolve(self, scene: Scene) -> None:
        if self.wins(scene):
            scene.trigger(grip(scene.fight, self.by, self.foe), "pin")


class Manacle(Targeted, frozen=True, kw_only=True, tag="manacle"):
    """Put manacles on a Small or Medium foe whom you have pinned."""

    verb = "manacles"

    def check(self, fight: Fight) -> Objections:
        if not MACHINE.allows(state := grip(fight, self.by, self.foe).state, "manacle"):
            raise self.refusal(f"{self.by} has no grip on {self.foe}.")
        if state != "pinned" and fight.house_rules.manacles_need == "pin":
            yield f"{self.foe} is not pinned. Try `pin`."
        if (size := fight.fighters[self.foe].size) not in ("small", "medium"):
            yield f"Manacles do not fit a {size} creature."

    def resolve(self, scene: Scene) -> None:
        scene.trigger(grip(scene.fight, self.by, self.foe), "manacle", hands=0)


class Escape(Targeted, frozen=True, kw_only=True, tag="escape"):
    """Get out of a foe's grip by a contest, or out of their manacles against a DC."""

    verb = "tries to escape from"
    no_target = "It is for a fighter who is held, and is aimed at the holder."
    purposes = ("contest", "escape")
    rank = 5

    @classmethod
    def targets(cls, fight: Fight, by: str) -> list[str]:
        return [each.holder for each in fight.grips(held=by)]

    def resolve(self, scene: Scene) -> None:
        fight, held = scene.fight, grip(scene.fight, self.foe, self.by)
        if held.state == "bound":
            dc = Score().modified(fight, "escape.manacles", "DC")
            check = against_dc(scene, "escape", bonus(fight, self.by, *ABILITY_OF.values()), dc)
        else:
            theirs = bonus(fight, self.foe, "athletics")
            check = contest(scene, self.foe, bonus(fight, self.by, *ABILITY_OF), theirs)
        if check.won:
            scene.trigger(held, "escape")


class Stand(Move, frozen=True, kw_only=True, tag="stand"):
    """Get up. It takes movement and no action, so nobody in a grip can."""

    ends_turn = False

    def check(self, fight: Fight) -> Objections:
        if fight.fighters[self.by].posture != "prone":
            raise self.refusal(f"{self.by} is not prone.")
        if {"grappled", "restrained"} & {*conditions(fight, self.by)}:
            yield f"{self.by} has a speed of 0 until the grapple ends."

    def describe(self, fight: Fight) -> str:
        return f"{self.by} stands up"

    def resolve(self, scene: Scene) -> None:
        scene.emit(PostureChanged(self.by, "standing"))


class Custom(engine.CustomMove, frozen=True, kw_only=True, tag="custom"):
    """Make one of the table's own moves."""

    machine = MACHINE
    purposes = ("attack", "contest", "damage")
    lacks = ("at", "stun")

    @classmethod
    def traits(cls, fight: Fight) -> list[str]:
        return [*ABILITY_OF, *ABILITY_OF.values()]

    @classmethod
    def damage_flaw(cls, damage: str) -> str | None:
        return None if DAMAGE.fullmatch(damage) else f"Write dice such as 1d6+2, not {damage!r}."

    def trait(self, fight: Fight, fighter: str, word: str) -> Score:
        return bonus(fight, fighter, word)

    def new_grip(self, fight: Fight, at: str | None) -> Grapple:
        return grip(fight, self.by, str(self.target))

    def decide(self, scene: Scene, ours: Score, theirs: Score | None) -> Decision:
        if theirs is not None:
            return contest(scene, str(self.target), ours, theirs)
        dc = self.custom(scene.fight).difficulty
        usual = Score().modified(scene.fight, "custom.dc", "DC")
        return against_dc(
            scene, "attack", ours, usual if dc is None else Score.of(dc, "DC", self.rule)
        )

    def inflict(self, scene: Scene, fighter: str, effects: engine.Effects) -> None:
        if found := DAMAGE.fullmatch(effects.damage or ""):
            extra = Score().plus(int(found[3] or 0), self.title, self.rule)
            extra = extra.plus_all(scene.modifiers(self.by, "damage"))
            dice = Dice.of(int(found[1]), int(found[2]))
            damage = scene.roll(engine.Roll(self.by, "damage", dice, external=extra)) + extra.total
            hurt = scene.fight.fighters[fighter]
            scene.emit(Hurt(fighter, min(hurt.hp, hurt.hp_lost + max(0, damage))))
        if effects.posture:
            scene.emit(PostureChanged(fighter, effects.posture))
