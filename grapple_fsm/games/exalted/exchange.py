"""An attack meets its defence."""

from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score
from grapple_fsm.games.exalted import defences, grapples, injury, trials
from grapple_fsm.games.exalted.events import AttackEnded
from grapple_fsm.games.exalted.fighter import PUNCH, DamageType
from grapple_fsm.games.exalted.moves import Defend
from grapple_fsm.games.exalted.pools import Pool, clinch_pool, combat_pool
from grapple_fsm.games.exalted.state import Attack, Fight

_DEFENDING = {
    "dodge": "tries to dodge",
    "parry": "tries to parry",
    "grapple": "grapples back against",
    "cover": "takes living cover from",
    "none": "does not defend against",
}
_DV_NAMES = {"dodge": "Dodge DV", "parry": "Parry DV", "cover": "Parry DV behind cover"}


def defend(scene: Scene[Fight], move: Defend) -> None:
    attack = scene.fight.pending_attack
    assert attack is not None
    scene.declare(f"{move.by} {_DEFENDING[move.defence]} {attack.attacker}'s {attack.kind}")
    scene.emit(AttackEnded())
    if move.defence == "grapple":
        _counter_grapple(scene, attack, move.stunt)
        return
    if move.stunt:
        scene.note(f"{move.by} rolls nothing, so the stunt adds nothing.", "dice")
    land(scene, attack, move.defence)


def land(scene: Scene[Fight], attack: Attack, defence: str) -> None:
    """Roll an attack against a DV, and apply what it hits."""
    dv = 0
    if defence != "none":
        score = defences.defence_value(scene.fight, attack, defence)
        dv = scene.reckon(attack.target, _DV_NAMES[defence], score)
    outcome = trials.beat_dv(scene, attack.kind, _attack_pool(scene, attack), dv)
    if outcome.won:
        _hit(scene, attack, attack.target, outcome.margin)
    elif defence == "cover":
        _fall_short(scene, attack, dv + outcome.margin, dv)
    else:
        scene.note(f"The {attack.kind} misses: it needs more successes than DV {dv}.", attack.kind)


def _counter_grapple(scene: Scene[Fight], attack: Attack, stunt: int) -> None:
    dice = clinch_pool(scene.fight.fighters[attack.target])
    counter = combat_pool(scene, attack.target, "attack", dice, stunt)
    outcome = trials.resisted(scene, "clinch", counter, _attack_pool(scene, attack))
    if outcome.verdict == "tie":
        scene.note("No clinch forms.", "clinch")
    else:
        winner = attack.target if outcome.won else attack.attacker
        grapples.form(scene, attack, winner, abs(outcome.margin))


def _attack_pool(scene: Scene[Fight], attack: Attack) -> Pool:
    attacker = scene.fight.fighters[attack.attacker]
    if attack.kind == "clinch":
        dice = clinch_pool(attacker)
    elif attack.kind == "slam":
        dice = Score.of(attacker.dexterity, "Dexterity", "slam")
        dice = dice.plus(attacker.martial_arts, "Martial Arts", "slam")
        dice = dice.plus(scene.fight.house_rules.slam_accuracy, "slam accuracy", "slam")
    else:
        weapon = attack.weapon or PUNCH
        dice = Score.of(attacker.weapon(weapon).pool, weapon, "attack")
    return combat_pool(scene, attacker.name, "attack", dice, attack.stunt)


def _fall_short(scene: Scene[Fight], attack: Attack, successes: int, dv: int) -> None:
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


def _hit(scene: Scene[Fight], attack: Attack, victim: str, beyond_dv: int) -> None:
    fight = scene.fight
    scene.note(f"The {attack.kind} hits {victim}.", attack.kind)
    if attack.kind == "clinch":
        net_successes = beyond_dv if fight.house_rules.option_on_hit else None
        grapples.form(scene, attack, attack.attacker, net_successes)
        return
    attacker = fight.fighters[attack.attacker]
    kind: DamageType = "bashing"
    if attack.kind == "slam":
        raw = Score.of(attacker.strength, "Strength", "slam")
        raw = raw.plus(fight.house_rules.slam_damage, "slam damage", "slam")
    else:
        name = attack.weapon or PUNCH
        weapon = attacker.weapon(name)
        raw, kind = Score.of(weapon.damage, name, "attack"), weapon.type
    raw = raw.plus(beyond_dv, "successes beyond the DV", "attack")
    injury.damage(scene, attacker, fight.fighters[victim], raw, kind)
