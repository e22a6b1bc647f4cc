"""A sheet's attacks that need no item: fists, teeth, claws and strikers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from grapple_fsm.games.gurps.mechanics.scores import GRAPPLING_SKILLS, UNARMED_SKILLS
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.usages import MAX_WEAPONS, Usage, spelling, tidy
from grapple_fsm.games.gurps.sheets.values import plain, words

# Stated under these names, they replace the strikes that the rules would work out.
_STRIKES = ("punch", "kick", "bite")
_PARTS = {
    "mouth": re.compile(r"\b(bites?|teeth|tooth|fangs?|beak|jaws?|mandibles?|maw|peck)\b"),
    "foot": re.compile(r"\b(kick\w*|hoof|hooves|stomp|stamp|trample|knee)\b"),
    "hand": re.compile(r"\b(punch\w*|fists?|claws?|talons?|paws?|pincers?|slash|swipe)\b"),
}
_OTHER_PARTS = re.compile(r"\b(striker|horns?|antlers?|tusks?|tail|wings?|sting\w*|breath|touch)\b")
_WORN = re.compile(r"\b(boot|shoe|sandal|solleret|sabaton|gauntlet|glove)s?\b")


def sounds_natural(name: str) -> bool:
    return any(part.search(plain(name)) for part in (*_PARTS.values(), _OTHER_PARTS))


def is_strike(usage: Usage) -> bool:
    return _strike(usage) is not None


def sounds_worn(usage: Usage) -> bool:
    """A punch or a kick with something that is never readied."""
    return is_strike(usage) and bool(_WORN.search(plain(usage.name)))


def copy_attacks(builder: FighterBuilder, usages: Iterable[Usage]) -> None:
    """After the skills and traits."""
    # Sharp Teeth come before the plain bite that GCS gives everybody.
    ways = sorted(_one_by_one(usages), key=lambda each: words(each.name) == "natural attacks")
    shared = Counter(each.name for each in ways if each.attack() and not is_strike(each))
    attacks: dict[str, dict[str, Any]] = {}
    taken: dict[str, dict[str, Any]] = {}
    others, follow_ups = [], []
    grapple = next((each for each in ways if _is_grapple(each)), None)
    for usage in ways:
        if usage is grapple:
            continue
        attack = usage.attack() and usage.attack() | {"part": _part(builder, usage)}
        alone = shared[usage.name] == 1 and words(usage.name) != "natural attacks"
        first_choice = _strike(usage) or (usage.name if alone else usage.label)
        names = filter(None, map(tidy, (first_choice, usage.label)))
        name = next((each for each in names if taken.get(spelling(each), attack) == attack), None)
        if not (attack and name and len(attacks) < MAX_WEAPONS):
            others.append(usage.figures)
            continue
        follow_ups.append(usage.follow_up)
        if spelling(name) not in taken:
            attacks[name] = taken[spelling(name)] = attack
    builder.fields["attacks"] = attacks
    if grapple:
        _copy_grapple(builder, grapple)
    builder.omit("Attacks that these rules cannot roll", others, "; ")
    builder.omit("What follows an attack's damage", follow_ups, "; ")
    builder.omit("Blocks that need no item", (f"{e.label} {e.block}" for e in ways if e.block))
    compare_parries(builder, [(each.label, each.parry) for each in ways if each.parry])


def bare_parries(builder: FighterBuilder) -> dict[str, int]:
    """What the rules roll with each skill."""
    levels = builder.levels(UNARMED_SKILLS) if builder.fields["arms"] else {}
    return {skill: 3 + n // 2 + builder.has("combat_reflexes") for skill, n in levels.items()}


def compare_parries(builder: FighterBuilder, stated: Sequence[tuple[str, int]]) -> None:
    """The rules work out a barehanded parry, so one that no skill gives is left out."""
    skills = {parry: skill for skill, parry in bare_parries(builder).items()}
    best = max(skills, default=None)
    rolled = f"bare hands parry at {best}" if best else "a parry needs a hand"
    others = (f"{label} {level}" for label, level in stated if level not in skills)
    builder.omit(f"The sheet's Parry, since {rolled}", others)
    for level in sorted({level for _, level in stated if level in skills and level != best}):
        builder.assumed.append(
            f"With the best skill, {rolled}. The sheet's {level} is `skill: {skills[level]}`."
        )


def _is_grapple(usage: Usage) -> bool:
    """One that also wounds stays an attack."""
    named = words(usage.mode or usage.name) in ("grapple", "grappling")
    return named and bool(usage.level) and not usage.attack()


def _copy_grapple(builder: FighterBuilder, stated: Usage) -> None:
    """A monster's line for a grapple need not follow from its skills."""
    if builder.fields["arms"] or builder.has("constriction"):
        usual = max(builder.levels(GRAPPLING_SKILLS).values())
    else:
        jaws = (e["skill"] for e in builder.fields["attacks"].values() if e["part"] == "mouth")
        usual = next(jaws, max(builder.levels(["brawling"]).values()))
    if more := (stated.level or usual) - usual:
        builder.modify("attack", more, "the sheet's Grapple", move=["grapple"])
    builder.omit("What a grapple does besides taking hold", [stated.damage.strip()])


def _one_by_one(usages: Iterable[Usage]) -> Iterator[Usage]:
    """A bestiary gives `Bite or Claw` one line."""
    for usage in usages:
        names = re.split(r" or |/", usage.name, maxsplit=3)
        if not usage.mode and all(map(sounds_natural, names)):
            yield from (usage._replace(name=name.strip()) for name in names)
        else:
            yield usage


def _strike(usage: Usage) -> str | None:
    said = plain(usage.mode or usage.name)
    return said if said in _STRIKES and usage.reach else None


def _part(builder: FighterBuilder, usage: Usage) -> str:
    texts = (plain(usage.mode), plain(usage.name)) if usage.reach else ()
    found = (part for text in texts for part, pattern in _PARTS.items() if pattern.search(text))
    part = next(found, "body")
    # A beast's claws are on its legs, and `hand` would need a hand that it lacks.
    return "foot" if part == "hand" and not builder.fields["arms"] else part
