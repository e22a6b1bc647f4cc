"""A sheet's skills and traits, as far as these rules have them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grapple_fsm.games.gurps.mechanics.scores import UNARMED_SKILLS
from grapple_fsm.games.gurps.model.setup import SKILLS
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.values import plain, specialty, words

_SKILLS = {words(skill): skill for skill in SKILLS} | {"sumo wrestling": "sumo"}
_SKILLS |= {"headbutt": "head_butt", "arm or wrist lock": "arm_lock"}
_NOT_TECHNIQUES = (*UNARMED_SKILLS, "acrobatics", "escape")
# What a technique may be based on. An Arm Lock with a staff is not the one in these rules.
_UNARMED = ("", "st", "dx", "unarmed", "sumo wrestling", *UNARMED_SKILLS)
_TRAITS = {
    "combat reflexes": "combat_reflexes",
    "enhanced time sense": "combat_reflexes",
    "high pain threshold": "high_pain_threshold",
    "doesnt breathe": "doesnt_breathe",
    "constriction attack": "constriction",
    "extra attack": "extra_attack",
    "extra attacks": "extra_attack",
}
# These forms of Doesn't Breathe still need air, or water, to pass the throat.
_STILL_BREATHES = re.compile("gills|oxygen (storage|combustion)")
_EXTRA_ARMS = ("extra arm", "extra arms")
_ARMLESS = re.compile("(meta trait )?(no manipulators|quadruped|vermiform|ichthyoid)")
_PATCHY_DR = re.compile(r"\b(directional|(semi-)?ablative|partial)\b")
# Their effect is in the figures that are copied.
_COUNTED_ELSEWHERE = re.compile(
    "damage resistance|(lifting|striking|arm) st|slippery|natural attacks|enhanced (dodge|block)"
    "|no manipulators|one arm|extra arms?|(in|de)creased "
    "(strength|dexterity|intelligence|health|will|basic speed|basic move|size modifier)"
    "|(extra|fewer) (hit|fatigue) points"
)


class Trait(NamedTuple):
    name: str
    levels: int
    # Its enabled modifiers, as text.
    notes: str
    # Whether the sheet has counted it in ST or Lifting ST.
    adds_to_st: bool = False
    # A container, such as a meta-trait, whose parts are traits too.
    is_group: bool = False

    @property
    def text(self) -> str:
        return plain(f"{self.name}; {self.notes}")


def levels_of(traits: Iterable[Trait], *names: str) -> int:
    named = (each for each in traits if words(each.name) in names and not each.is_group)
    return sum(max(1, each.levels) for each in named)


def copy_skills(builder: FighterBuilder, levels: Iterable[tuple[str, int]]) -> None:
    """A technique's name ends with its skill, as in `Arm Lock (Judo)`."""
    known: dict[str, int] = {}
    others = []
    for name, level in levels:
        if level <= 0:
            continue
        skill = _SKILLS.get(words(name))
        if skill and (skill in _NOT_TECHNIQUES or specialty(name) in _UNARMED):
            known[skill] = max(level, known.get(skill, 0))
        else:
            others.append(name)
    builder.fields["skills"] = known
    builder.omit("Skills without rules here", others)


def copy_traits(builder: FighterBuilder, traits: Sequence[Trait], *, body_has_arms: bool) -> None:
    """After the skills."""
    # A beast's sheet often keeps the human hit locations.
    armless = any(_ARMLESS.fullmatch(words(each.name)) for each in traits)
    traits = [each for each in traits if not each.is_group]
    others = []
    for trait in traits:
        key = _TRAITS.get(words(trait.name))
        if key and not (key == "doesnt_breathe" and _STILL_BREATHES.search(trait.text)):
            builder.add_trait(key)
        elif not _COUNTED_ELSEWHERE.fullmatch(words(trait.name)):
            others.append(trait.name)
    builder.omit("Traits without rules here", others)
    if (extra := levels_of(traits, "extra attack", "extra attacks")) > 1:
        builder.left_out.append(f"All but one of {extra} Extra Attacks.")
    hides = (each.text for each in traits if words(each.name) == "damage resistance")
    builder.omit(
        "These limits of DR", (found[0] for text in hides for found in _PATCHY_DR.finditer(text))
    )
    _arms(builder, traits, body_has_arms and not armless)
    _slippery(builder, traits)
    _arm_st(builder, [each for each in traits if words(each.name) == "arm st"])


def _arms(builder: FighterBuilder, traits: Sequence[Trait], body_has_arms: bool) -> None:
    own = 0 if not body_has_arms else 1 if levels_of(traits, "one arm") else 2
    extra = levels_of(traits, *_EXTRA_ARMS)
    builder.fields["arms"] = own + extra
    if not own + extra:
        means = "body" if builder.has("constriction") else "mouth"
        builder.assumed.append(f"This body has no `arms`, so it grapples `with: {means}`.")
    elif extra:
        builder.assumed.append(f"All {own + extra} arms can grip.")


def _slippery(builder: FighterBuilder, traits: Sequence[Trait]) -> None:
    if levels := levels_of(traits, "slippery"):
        builder.modify("contest", levels, "Slippery", move=["break_free"], as_mover=True)
        # A sheet's Escape has the bonus in it already.
        if "escape" not in builder.fields["skills"]:
            builder.modify("escape", levels, "Slippery")


def _arm_st(builder: FighterBuilder, traits: Sequence[Trait]) -> None:
    uncounted = [each for each in traits if not each.adds_to_st]
    one_armed = [each for each in uncounted if re.search(r"\b(one|1) arm", each.text)]
    if one_armed:
        builder.left_out.append("Arm ST in one arm alone.")
    if levels := levels_of((each for each in uncounted if each not in one_armed), "arm st"):
        builder.modify("contest", levels, "Arm ST", move=["choke", "twist"], as_mover=True)
        builder.modify("contest", levels, "Arm ST", move=["pin", "disarm", "break_free"])
        builder.left_out.append("Arm ST in a takedown or a lock, where a skill may be rolled.")
