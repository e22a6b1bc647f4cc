"""A fighter being copied from a sheet, with what had to be assumed or left out."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from grapple_fsm.engine import Sheet
from grapple_fsm.games.gurps.model.setup import SKILLS, FighterSpec
from grapple_fsm.games.gurps.sheets import values
from grapple_fsm.games.gurps.sheets.values import Figure, words

_SKILLS = {words(skill): skill for skill in SKILLS} | {"sumo wrestling": "sumo"}
_TRAITS = {
    "combat reflexes": "combat_reflexes",
    "enhanced time sense": "combat_reflexes",
    "high pain threshold": "high_pain_threshold",
    "doesnt breathe": "doesnt_breathe",
    "constriction attack": "constriction",
}
# These forms of Doesn't Breathe still need air, or water, to pass the throat.
_STILL_BREATHES = re.compile("gills|oxygen (storage|combustion)", re.IGNORECASE)
_EXTRA_ARMS = ("extra arm", "extra arms")
# Their effect is in the figures that are copied.
_COUNTED_ELSEWHERE = re.compile(
    "damage resistance|lifting st|striking st|no manipulators|one arm|extra arms?|(in|de)creased "
    "(strength|dexterity|intelligence|health|will|basic speed|basic move|size modifier)"
    "|(extra|fewer) (hit|fatigue) points"
)


class Trait(NamedTuple):
    name: str
    levels: int
    # Its enabled modifiers, as text.
    notes: str


class FighterBuilder:
    def __init__(self, name: str) -> None:
        self.name = " ".join(name.split()) or "Unnamed"
        self.fields: dict[str, Any] = {}
        self.assumed: list[str] = []
        self.left_out: list[str] = []

    def sheet(self) -> Sheet:
        order = [key for key in FighterSpec.__struct_fields__ if key in self.fields]
        fighter = {key: self.fields[key] for key in order if self.fields[key] not in ({}, [])}
        return Sheet(self.name, fighter, self.assumed, self.left_out)

    def omit(self, what: str, names: Iterable[str]) -> None:
        if listed := ", ".join(filter(None, dict.fromkeys(names))):
            self.left_out.append(f"{what}: {listed}.")

    def figure(self, key: str, label: str, value: float | None) -> None:
        if value is None:
            self.assumed.append(f"The sheet has no {label}, so it takes its default.")
        else:
            self.fields[key] = max(0, value if key == "speed" and value % 1 else int(value))

    def pool(self, key: str, full: float | None, left: float | None) -> None:
        label = key.upper()
        if full is not None and full >= 1:
            self.fields[key] = int(full)
            if left is not None and left < full:
                self.fields[f"{key}_lost"] = lost = int(full - left)
                self.assumed.append(f"Starts {lost} {label} down, as the sheet was saved.")
        elif key == "fp":
            self.fields.setdefault("traits", []).append("tireless")
            self.assumed.append("The sheet has no FP, so this fighter never tires.")
        else:
            self.assumed.append(f"The sheet has no {label}, so it takes its default.")

    def mobility(self, move: float | None, dodge: float | None) -> None:
        """A sheet halves these at a third of HP or FP, and the rules would halve them again."""
        pools = [(self.fields.get(key), self.fields.get(f"{key}_lost")) for key in ("hp", "fp")]
        if any(full and lost and full - lost <= round(full / 3) for full, lost in pools):
            self.assumed.append(
                "The sheet was saved at low HP or FP, so speed gives Move and Dodge."
            )
        else:
            self.figure("move", "Move", move)
            self.figure("dodge", "Dodge", dodge)

    def weight(self, figure: Figure, unit: str = "lb") -> None:
        if weight := values.pounds(figure, unit):
            self.fields["weight"] = weight
        else:
            self.assumed.append(
                f"The sheet has no readable weight, so it is {FighterSpec().weight:g} lb. "
                "Set `weight` if anyone drags this fighter."
            )

    def damage(self, key: str, text: str) -> None:
        if rolled := values.dice(text):
            self.fields[key] = values.with_adds(f"{rolled[0]}d", rolled[1])
        else:
            self.assumed.append(f"The sheet's {key} is not plain dice, so it comes from ST.")

    def skills(self, levels: Iterable[tuple[str, int]]) -> None:
        known: dict[str, int] = {}
        others = []
        for name, level in levels:
            if level <= 0:
                continue
            if skill := _SKILLS.get(words(name)):
                known[skill] = max(level, known.get(skill, 0))
            else:
                others.append(name)
        self.fields["skills"] = known
        self.omit("Skills without rules here", others)

    def traits(self, traits: Sequence[Trait]) -> None:
        known, others = set(self.fields.get("traits", ())), []
        for trait in traits:
            key = _TRAITS.get(words(trait.name))
            if key == "doesnt_breathe" and _STILL_BREATHES.search(trait.name + trait.notes):
                key = None
            if key:
                known.add(key)
            elif not _COUNTED_ELSEWHERE.fullmatch(words(trait.name)):
                others.append(trait.name)
        self.fields["traits"] = sorted(known)
        self.omit("Traits without rules here", others)

    def arms(self, traits: Sequence[Trait], *, body_has_arms: bool) -> None:
        names = {words(trait.name) for trait in traits}
        extra = sum(max(1, each.levels) for each in traits if words(each.name) in _EXTRA_ARMS)
        own = 1 if "one arm" in names else 2
        if "no manipulators" in names or not body_has_arms:
            own = 0
        self.fields["arms"] = own + extra
        if not own + extra:
            self.assumed.append(
                "This body has no arms. To let it grip with coils or jaws, set `arms: 2` or 1."
            )
        elif extra:
            self.assumed.append(f"All {own + extra} arms can grip.")
