"""A sheet's hit locations, whatever the body, as DR on the locations that these rules have."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grapple_fsm.games.gurps.model.body import SIDES
from grapple_fsm.games.gurps.sheets.builder import FighterBuilder
from grapple_fsm.games.gurps.sheets.values import plain, words

_CORE = ("torso", "neck", "face", "skull")
_IN_THE_TORSO = ("vitals", "groin")
_LIMBS = ("arm", "hand", "leg", "foot")
# The injury rules add this themselves.
_SKULL_BONE = 2
_KINDS = {kind: kind for kind in (*_CORE, *_IN_THE_TORSO, *_LIMBS)} | {
    f"{limb}s": limb for limb in _LIMBS
}
_KINDS |= {"feet": "foot", "chest": "torso", "body": "torso", "head": "face", "brain": "skull"}
_KINDS |= {"tentacle": "arm", "tentacles": "arm", "foreleg": "leg", "hindleg": "leg"}
_SOFT = re.compile(
    r"\b(mail|chainmail|hauberk|haubergeon|coif|cloth|clothing|padded|quilted|gambeson|aketon|silk"
    r"|furs?|buff coat|ballistic|kevlar|shoes|light leather|leather (jacket|pants|gloves|cap))\b"
    r"|^boots$"
)
_HARD = re.compile(r"plate|scale|banded|splint|brigandine|steel|bronze|\bhelm(et)?\b")
_SOFT_HELMET = re.compile(r"(mail|cloth) helm")
_SAYS_RIGID = re.compile(r"\b(rigid|inflexible|no[nt].flexible)")
_SAYS_FLEXIBLE = re.compile(r"tough skin|\bflexible")
_ELEMENTS = "fire|heat|burn|flame|cold|ice|frost|acid|corrosion|electric|lightning|energy|toxic"
_LIMITATION = re.compile(
    r"limited( defen[sc]es?)?($| ?[(,:;-]| to )|maledictions only"
    rf"|(limited(?! use)|only (vs|versus|against)).{{0,40}}\b({_ELEMENTS}|cut|imp|pierc|magic)"
)
# `Fire Resistance` and `Damage Resistance (Cold)` are limited, and `Ice Armor` is not.
_NAMED_LIMIT = re.compile(
    rf"([(,;] ?|resistance )(limited\W+|(only )?(vs\.?|versus|against) )?({_ELEMENTS})"
    rf"|^({_ELEMENTS})\S{{0,20}} (resistance|dr)\b"
)
_STILL_CRUSHING = re.compile(r"crush|\bcr\b|physical|blunt|\b(not|except|all but)\b")


class Part(NamedTuple):
    """A hit location. What is neither `natural` nor `flexible` in its `dr` is rigid."""

    name: str
    dr: int
    natural: int = 0
    flexible: int = 0

    @property
    def kind(self) -> str | None:
        return next(filter(None, map(_KINDS.get, words(self.name).split())), None)

    def layers(self) -> int | dict[str, int]:
        total = max(0, self.dr - _SKULL_BONE if self.kind == "skull" else self.dr)
        natural = min(total, max(0, self.natural))
        flexible = min(total - natural, max(0, self.flexible))
        layers = {"natural": natural, "rigid": total - natural - flexible, "flexible": flexible}
        return {key: dr for key, dr in layers.items() if dr} if natural or flexible else total


def is_flexible(name: str, notes: str = "") -> bool:
    """What the text says, or else what the tables say of armour by that name."""
    name, text = plain(name), plain(f"{name}; {notes}")
    if _SAYS_RIGID.search(text):
        return False
    soft = _SOFT_HELMET.search(name) or (_SOFT.search(name) and not _HARD.search(name))
    return bool(soft or _SAYS_FLEXIBLE.search(text))


def is_soft_hide(text: str) -> bool:
    return bool(_SAYS_FLEXIBLE.search(plain(text)))


def limitation(modifiers: Iterable[str], name: str = "") -> str:
    """What keeps a trait's DR from counting against crushing, such as `Limited (Fire)`."""
    limits = [each for each in modifiers if _LIMITATION.match(plain(each))]
    limits += [name] if _NAMED_LIMIT.search(plain(name)) else []
    return next((each for each in limits if not _STILL_CRUSHING.search(plain(each))), "")


def has_arms(parts: Sequence[Part]) -> bool:
    """A sheet that lists no locations is taken for a human's."""
    return not parts or any(part.kind in ("arm", "hand") for part in parts)


def copy_dr(builder: FighterBuilder, parts: Sequence[Part]) -> None:
    by_kind: dict[str | None, list[Part]] = {}
    for part in parts:
        by_kind.setdefault(part.kind, []).append(part)
    dr: dict[str, int | dict[str, int]] = {}
    for kind in (*_CORE, *_LIMBS):
        if kind in by_kind:
            dr |= _entries(builder, kind, by_kind[kind])
    if parts and (missing := [kind for kind in _CORE if kind not in by_kind]):
        trunk = by_kind["torso"][0] if "torso" in by_kind else _typical(parts)
        dr |= dict.fromkeys(missing, trunk.layers())
        builder.assumed.append(
            f"This body has no {' or '.join(missing)}. A grip there is up to the game master, "
            f"and meets the DR of the {words(trunk.name).split(' ')[0] or 'body'}."
        )
    builder.fields["dr"] = {where: layers for where, layers in dr.items() if layers}
    if any(part.dr < _SKULL_BONE for part in by_kind.get("skull", ())):
        builder.left_out.append(f"A skull's DR of less than the {_SKULL_BONE} that the rules give.")
    for kind in _IN_THE_TORSO:
        if kind in by_kind and (layers := by_kind[kind][0].layers()) != dr["torso"]:
            builder.fields["dr"][kind] = layers
    if "vitals" in by_kind and "groin" not in by_kind:
        builder.add_trait("no_groin")


def _entries(
    builder: FighterBuilder, kind: str, parts: list[Part]
) -> dict[str, int | dict[str, int]]:
    first = parts[0].layers()
    if all(part.layers() == first for part in parts):
        return {kind: first}
    sided = {
        f"{side}_{kind}": part.layers()
        for part in parts
        for side in SIDES
        if kind in _LIMBS and side in words(part.name).split()
    }
    if len(sided) == len(SIDES):
        return sided
    builder.assumed.append(f"The sheet has several DRs for the {kind}. The first is used.")
    return {kind: first}


def _typical(parts: Sequence[Part]) -> Part:
    """Neither an eye's DR nor a shell's."""
    return sorted(parts, key=lambda part: part.dr)[len(parts) // 2]
