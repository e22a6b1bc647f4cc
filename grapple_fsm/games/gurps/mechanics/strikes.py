"""What a strike is made with: a row of the table, a natural weapon, or an item."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from grapple_fsm.engine import Move, Refused, Score, suggestion
from grapple_fsm.games.gurps.mechanics.damage import Damage, damage_of
from grapple_fsm.games.gurps.mechanics.scores import steps_above_dx
from grapple_fsm.games.gurps.mechanics.training import Training, any_of
from grapple_fsm.games.gurps.model.body import Part, spoken
from grapple_fsm.games.gurps.model.gear import Item
from grapple_fsm.games.gurps.model.state import Fight, Fighter


class Blow(NamedTuple):
    """`part` is None for an item. `reach` is 0 for a blow that steps in, and None if ranged."""

    part: Part | None
    damage: str
    reach: int | None = 0
    training: Training = Training({})
    # An item's or a natural weapon's own level, in place of `training`.
    skill: int | None = None
    page: str | None = None
    # What it does without any of its skills.
    untrained_damage: str | None = None
    # The number that it takes anywhere but the torso.
    off_torso: str | None = None
    # The number that a foe in the striker's grip takes to defend. It also opens the groin.
    in_grip: str | None = None
    # Whether it reaches only a lying foe, or a foot or leg.
    low: bool = False


def _row(name: str, technique: str, dx: str | None = None) -> Training:
    defaults = any_of("karate", "brawling", at=f"strike.{name}") | ({"dx": dx} if dx else {})
    return Training(defaults, (technique,), spoken(name))


STRIKES = {
    "punch": Blow("hand", "thr-1 cr", 0, Training(any_of("karate", "brawling", "boxing", "dx"))),
    "kick": Blow("leg", "thr cr", 1, _row("kick", "kicking", "strike.kick")),
    "back_kick": Blow("leg", "thr cr", 1, _row("back_kick", "back_kick", "strike.back_kick")),
    "elbow": Blow(
        "arm",
        "thr-1 cr",
        0,
        _row("elbow", "elbow_strike"),
        page="B230",
        off_torso="strike.elbow_off_torso",
    ),
    "knee": Blow(
        "leg", "thr cr", 0, _row("knee", "knee_strike"), page="B232", in_grip="strike.knee_in_grip"
    ),
    "head_butt": Blow(
        "head",
        "thr-1 cr",
        0,
        _row("head_butt", "head_butt", "strike.head_butt_dx"),
        page="MA74",
        untrained_damage="thr-2 cr",
    ),
    "stamp": Blow("leg", "thr+1 cr", 1, _row("stamp", "stamp_kick"), page="MA80", low=True),
    "bite": Blow("mouth", "thr-1 cr", 0, Training(any_of("brawling", "dx")), page="B271"),
}
# With `close_combat: basic`, these know neither Boxing nor a technique, and no item replaces them.
_BASIC = {
    "punch": STRIKES["punch"]._replace(training=Training(any_of("karate", "brawling", "dx"))),
    **{
        name: STRIKES[name]._replace(training=STRIKES[name].training._replace(techniques=()))
        for name in ("kick", "back_kick")
    },
}
_ROW_NAMES = {name.replace("_", ""): name for name in STRIKES}
_ALSO_CALLED = {
    word: meant
    for meant, words in {
        "punch": "fist fists hand jab hook uppercut slap",
        "kick": "foot leg boot",
        "stamp": "stomp trample",
        "head_butt": "head forehead butt",
        "bite": "mouth teeth fangs jaws",
        "the move judo_throw": "throw",
        "the move slam": "tackle charge slam",
        "the move shove": "push shove",
        "the move sweep": "trip sweep",
        "the move choke": "choke constrict squeeze strangle",
        "the move cuff": "cuff handcuff handcuffs",
    }.items()
    for word in words.split()
}
_PARTS: dict[str, Part] = {"mouth": "mouth", "hand": "hand", "foot": "leg", "body": "body"}
# The level, from DX, at which each skill starts to add damage, and its most steps.
_HARDENING = {"brawling": (2, 1), "boxing": (1, 2), "karate": (0, 2)}


def strike_name(fighter: Fighter, typed: str) -> str:
    """`with` is read as an item's name, in which a space or a hyphen is kept as typed."""
    if typed in STRIKES or typed in fighter.attacks:
        return typed
    row = _ROW_NAMES.get(re.sub("[ _-]", "", typed.lower()), typed)
    return typed if typed in fighter.items and row not in _BASIC else row


def item_behind(fighter: Fighter, name: str) -> str:
    """`Sword` for `Sword (Thrust)`, if that is one of the fighter's `attacks` with an `item`."""
    usage = fighter.attacks.get(name)
    return usage.item if usage and usage.item and name not in fighter.in_hand else name


def weapon_of(fight: Fight, fighter: Fighter, name: str) -> Item | None:
    """The item, with the figures of the usage that is named."""
    behind = item_behind(fighter, name)
    item, usage = fighter.items.get(behind), fighter.attacks.get(name)
    if item and usage and behind != name:
        return replace(item, skill=usage.skill, damage=usage.damage, reach=usage.reach)
    if item is None or (name in _BASIC and not fight.full):
        return None
    hidden = name in STRIKES or (usage and not usage.item)
    return item if item.hand or not hidden else None


def weapons_in_hand(fight: Fight, fighter: Fighter) -> dict[str, Item]:
    """Each item in hand, and each other way to use one."""
    usages = (name for name, usage in fighter.attacks.items() if usage.item in fighter.in_hand)
    others = {name: weapon for name in usages if (weapon := weapon_of(fight, fighter, name))}
    return fighter.in_hand | others


def blow_of(fight: Fight, fighter: Fighter, name: str) -> Blow | None:
    """An item in hand wins over a natural weapon, and that over a row of the table."""
    if item := weapon_of(fight, fighter, name):
        return Blow(None, item.damage or "", None if item.ranged else item.yards, skill=item.skill)
    if (natural := fighter.attacks.get(name)) and not natural.item:
        reach = None if natural.ranged else natural.yards
        return Blow(_PARTS[natural.part], natural.damage, reach, skill=natural.skill)
    return STRIKES.get(name) if fight.full else _BASIC.get(name) or STRIKES.get(name)


def jaws_of(fighter: Fighter) -> tuple[str, Blow]:
    """The fighter's first natural weapon that is a mouth, or else a plain bite."""
    for name, natural in fighter.attacks.items():
        if natural.part == "mouth" and not natural.item:
            return name, Blow("mouth", natural.damage, skill=natural.skill)
    return "bite", STRIKES["bite"]


def require_known(fight: Fight, move: Move, name: str, *others: str) -> None:
    """Refuse a `with` that nobody has."""
    own = [*STRIKES, *others, *fight.fighters[move.by].attacks]
    if name not in own and not _is_an_item(fight, name):
        raise unknown_strike(fight, move, name)


def require_known_item(fight: Fight, move: Move, name: str | None) -> None:
    if name and not _is_an_item(fight, name):
        items = dict.fromkeys(item for each in fight.fighters.values() for item in each.items)
        near = suggestion(name, items) if items else "Give it under a fighter's `items`."
        raise move.refusal(f"Nobody has an item called {name}. {near}")


def _is_an_item(fight: Fight, name: str) -> bool:
    """Anyone's, since it may be taken. Whoever takes a second `knife` has `knife 2`."""
    names = (name, re.sub(r" [0-9]+$", "", name))
    return any(each in fighter.items for fighter in fight.fighters.values() for each in names)


def unknown_strike(fight: Fight, move: Move, name: str) -> Refused:
    mover, meant = fight.fighters[move.by], _ALSO_CALLED.get(name.lower())
    usual = "Name a strike, such as `punch` or `kick`, or an item in hand."
    near = (
        f"Did you mean {meant}?"
        if meant
        else suggestion(name, [*STRIKES, *mover.attacks, *mover.items], usual)
    )
    return move.refusal(f"{mover.name} has no {name}. {near}")


def level_of(fight: Fight, fighter: Fighter, name: str, blow: Blow) -> Score:
    if blow.skill is None:
        return blow.training.score(fight, fighter)
    return Score.of(blow.skill, name, "attack")


def damage_by(fighter: Fighter, blow: Blow) -> Damage:
    skills = (*blow.training.techniques, *blow.training.defaults)
    trained = any(each in fighter.skills for each in skills)
    return damage_of(fighter, blow.damage if trained else blow.untrained_damage or blow.damage)


def hardening(fight: Fight, fighter: Fighter, blow: Blow, dice: int) -> Score:
    """What the best of the skills rolled adds to unarmed damage."""
    rolled = blow.training.rolled(fight, fighter) if fight.full else ()
    steps = {
        skill: min(most, steps_above_dx(fighter, skill, first))
        for skill, (first, most) in _HARDENING.items()
        if skill in rolled
    }
    if not steps:
        return Score()
    skill = max(steps, key=steps.__getitem__)
    return Score().modified(fight, "strike.trained_damage", skill.title(), steps[skill] * dice)
