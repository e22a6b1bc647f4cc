"""An attack meets its defence."""

from functools import cache
from typing import ClassVar

from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.actions import Aimed
from grapple_fsm.games.exalted.mechanics.defences import defence_value, open_to
from grapple_fsm.games.exalted.mechanics.injury import damage
from grapple_fsm.games.exalted.mechanics.pools import Pool, combat_pool
from grapple_fsm.games.exalted.mechanics.trials import against
from grapple_fsm.games.exalted.model.events import AttackDeclared
from grapple_fsm.games.exalted.model.fighter import DamageType
from grapple_fsm.games.exalted.model.state import Attack, Fight, Scene

_DV_NAMES = {"dodge": "Dodge DV", "parry": "Parry DV", "cover": "Parry DV behind cover"}


class AttackMove(Aimed, frozen=True, kw_only=True):
    """A move that declares an `Attack`. Its dice go with the target's `defend`."""

    purposes: ClassVar[tuple[str, ...]] = ("attack", "damage")
    rank = 10
    # The defences that it allows someone who is in no clinch.
    answers: ClassVar[tuple[str, ...]] = ("dodge", "parry")
    armed: ClassVar[bool] = False

    @classmethod
    def pool(cls, fight: Fight, attack: Attack) -> Score:
        raise NotImplementedError

    @classmethod
    def hit(cls, scene: Scene, attack: Attack, victim: str, beyond_dv: int) -> None:
        raise NotImplementedError

    @classmethod
    def obstacle(cls, fight: Fight, attack: Attack) -> str | None:
        """Why it can no longer be rolled, although both fighters are still able."""
        return None


@cache
def attack_types() -> dict[str, type[AttackMove]]:
    return {str(each.__struct_config__.tag): each for each in AttackMove.__subclasses__()}


def defences_against(fight: Fight, attack: Attack) -> list[str]:
    return open_to(fight, attack.target, attack_types()[attack.kind].answers)


def launch(scene: Scene, attack: Attack) -> None:
    if defences_against(scene.fight, attack):
        scene.emit(AttackDeclared(attack))
    else:
        scene.note(f"{attack.target} has no DV.", "defend")
        land(scene, attack, "none")


def land(scene: Scene, attack: Attack, defence: str) -> None:
    """Roll an attack against a DV, and apply what it hits."""
    dv = 0
    if defence != "none":
        score = defence_value(scene.fight, attack, defence)
        dv = scene.reckon(attack.target, _DV_NAMES[defence], score)
    outcome = against(scene, attack.kind, attack_pool(scene, attack), dv, 1, "main")
    if outcome.won:
        _hit(scene, attack, attack.target, outcome.margin)
    elif defence == "cover":
        _fall_short(scene, attack, dv + outcome.margin, dv)
    else:
        scene.note(f"The {attack.kind} misses: it needs more successes than DV {dv}.", attack.kind)


def attack_pool(scene: Scene, attack: Attack) -> Pool:
    dice = attack_types()[attack.kind].pool(scene.fight, attack)
    return combat_pool(scene, attack.attacker, "attack", dice, attack.stunt)


def deal_blow(
    scene: Scene, attack: Attack, victim: str, raw: Score, beyond_dv: int, kind: DamageType
) -> None:
    raw, fighters = raw.plus(beyond_dv, "successes beyond the DV", "attack"), scene.fight.fighters
    damage(scene, fighters[attack.attacker], fighters[victim], raw, kind)


def _fall_short(scene: Scene, attack: Attack, successes: int, dv: int) -> None:
    """An attack that does not get past living cover may hit the cover."""
    cover = scene.fight.fighters[scene.fight.the_clinch(attack.target).held]
    limit = dv if attack.careless else dv / 2
    window = f"at least 1 success, and fewer than {'' if attack.careless else 'half of '}DV {dv}"
    if not 0 < successes < limit:
        misses = f"The {attack.kind} does not beat DV {dv}, and misses {cover.name} too"
        scene.note(f"{misses}: hitting cover takes {window}.", "cover")
    elif cover.flows_like_blood:
        scene.note(f"{cover.name} flows aside, and the {attack.kind} misses.", "flow_like_blood")
    else:
        scene.note(f"With {window}, it strikes the cover, who has DV 0.", "cover")
        _hit(scene, attack, cover.name, successes)


def _hit(scene: Scene, attack: Attack, victim: str, beyond_dv: int) -> None:
    scene.note(f"The {attack.kind} hits {victim}.", attack.kind)
    attack_types()[attack.kind].hit(scene, attack, victim, beyond_dv)
