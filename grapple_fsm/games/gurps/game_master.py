"""The game master's moves. They can come at any moment, even while a defence is owed."""

from collections.abc import Iterator

from msgspec.structs import replace

from grapple_fsm.engine.events import Adjusted, Entered, Left
from grapple_fsm.engine.fields import GM_RULE
from grapple_fsm.engine.moves import Adjust, Enter, Leave
from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.score import Score
from grapple_fsm.engine.table import named, only, with_fields
from grapple_fsm.errors import Refused
from grapple_fsm.games.gurps import fighters
from grapple_fsm.games.gurps.body import spoken
from grapple_fsm.games.gurps.conditions import loosen_grips
from grapple_fsm.games.gurps.events import AttackSettled, OpeningsChanged
from grapple_fsm.games.gurps.grips import described, end, grips_by, is_held_in
from grapple_fsm.games.gurps.injury import hurt
from grapple_fsm.games.gurps.landing import can_land, land, why_defenceless
from grapple_fsm.games.gurps.moves import Injure, Release
from grapple_fsm.games.gurps.specs import FighterSpec
from grapple_fsm.games.gurps.state import Fight, Fighter, Grapple, Scene
from grapple_fsm.games.gurps.turn import close_turn


def check_present(fight: Fight, move: Injure | Leave) -> Iterator[Objection]:
    named(fight, move.target, move.rule)
    yield from ()


def injure(scene: Scene, move: Injure) -> None:
    scene.declare(f"{move.target} takes {move.damage} {move.type} to the {spoken(move.at)}")
    hurt(scene, move.target, move.at, Score.of(move.damage, "damage", "injury"), move.type)


def check_adjust(fight: Fight, move: Adjust) -> Iterator[Objection]:
    _adjusted(fight, move)
    yield from ()


def adjust(scene: Scene, move: Adjust) -> None:
    scene.declare(f"The game master adjusts {move.target}")
    before, after = scene.fight.fighters[move.target], _adjusted(scene.fight, move)
    knock_on = [
        field
        for field in Fighter.__struct_fields__
        if field not in move.set and getattr(before, field) != getattr(after, field)
    ]
    scene.emit(Adjusted((*move.set, *knock_on), after))
    if move.set.get("posture") not in (None, after.posture):
        scene.note(f"{move.target} is in no state to get up, and stays lying.", "injury")
    if (
        "conditions" in move.set
        and after.out
        and not {"dead", "unconscious"} & {*move.set["conditions"]}
    ):
        scene.note(f"{move.target} has lost too many HP or FP to come round.", "injury")
    loosen_grips(scene, move.target)


def check_release(fight: Fight, move: Release) -> Iterator[Objection]:
    _released(fight, move)
    yield from ()


def release(scene: Scene, move: Release) -> None:
    grip = _released(scene.fight, move)
    scene.declare(f"The game master ends {grip.holder}'s grip on {described(grip)}")
    end(scene, [grip], "release")


def check_enter(fight: Fight, move: Enter[FighterSpec]) -> Iterator[Objection]:
    _sound_fighter(fight, move.target, move.fighter or FighterSpec())
    yield from ()


def enter(scene: Scene, move: Enter[FighterSpec]) -> None:
    fight, order = scene.fight, scene.fight.order
    scene.declare(f"{move.target} enters the fight")
    newcomer = fighters.fighter_from(move.target, move.fighter or FighterSpec())
    slower = (
        place
        for place, name in enumerate(order)
        if fighters.quickness(fight.fighters[name]) < fighters.quickness(newcomer)
    )
    place = next(slower, len(order))
    scene.emit(Entered(newcomer, (*order[:place], move.target, *order[place:])))


def leave(scene: Scene, move: Leave) -> None:
    fight, name = scene.fight, move.target
    scene.declare(f"{name} leaves the fight")
    if fight.whose_turn == name:
        close_turn(scene, name)
    if (attack := fight.attack) and name in (attack.by, attack.target, attack.interrupts):
        _call_off(scene, attack.by)
    on_them = [each for each in scene.fight.grapples if each.held == name]
    end(scene, [*grips_by(scene.fight, name), *on_them], "release")
    for other in scene.fight.fighters.values():
        if name in other.parried:
            scene.emit(OpeningsChanged(other.name, tuple(n for n in other.parried if n != name)))
    scene.emit(Left(name))


def review_attack(scene: Scene) -> None:
    """Settle a pending attack that the game master has left without an attacker or a defence."""
    attack = scene.fight.attack
    if attack is None:
        return
    if not can_land(scene.fight, attack):
        _call_off(scene, attack.by)
    elif why := why_defenceless(scene.fight, attack):
        scene.note(f"{why}, so there is no defence against {attack.by}.", "defend")
        scene.emit(AttackSettled(landed=True))
        land(scene, attack)


def _call_off(scene: Scene, attacker: str) -> None:
    scene.note(f"{attacker}'s attack comes to nothing.", GM_RULE)
    scene.emit(AttackSettled(landed=False))


def _adjusted(fight: Fight, move: Adjust) -> Fighter:
    before = named(fight, move.target, GM_RULE)
    after = _sound_fighter(fight, move.target, with_fields(fighters.spec_of(before), move.set))
    if "wounds" in move.set:
        return after
    # A limb that is made sound, or a fighter who is fully healed, keeps no tally of wounds.
    healed = "hp_lost" in move.set and not after.hp_lost
    wounds = {
        limb: injury
        for limb, injury in after.wounds.items()
        if after.crippled(limb) or not (healed or before.crippled(limb))
    }
    return replace(after, wounds=wounds)


def _sound_fighter(fight: Fight, name: str, spec: FighterSpec) -> Fighter:
    others = [other for other in fight.fighters if other != name]
    for problem in fighters.problems(spec, others, is_held_in(fight, name, "choked")):
        raise Refused(GM_RULE, f"{problem.message} Change `{problem.field}`.")
    return fighters.fighter_from(name, spec)


def _released(fight: Fight, move: Release) -> Grapple:
    wanted = (move.holder, move.target, move.at)
    for name in (move.holder, move.target):
        # A bond still names a binder who has left.
        if name is not None and not any(name == each.holder for each in fight.grapples):
            named(fight, name, move.rule)
    grips = [
        grip
        for grip in fight.grapples
        if all(given in (None, part) for given, part in zip(wanted, grip.key, strict=True))
    ]
    missing = "There is no such grip. Name its `holder`, and who is held as the `target`."
    for index, field in enumerate(("holder", "target", "at")):
        only((grip.key[index] for grip in grips), field, move.rule, missing)
    return grips[0]
