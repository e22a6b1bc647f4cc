"""A fighter being copied from a sheet, with what had to be assumed or left out."""

from collections.abc import Iterable
from typing import Any

from grapple_fsm.engine import Sheet
from grapple_fsm.games.gurps.model.setup import FighterSpec
from grapple_fsm.games.gurps.sheets import values
from grapple_fsm.games.gurps.sheets.values import Figure

# The times Basic Lift at which each level of encumbrance ends.
_LIFTS = (1, 2, 3, 6)


def encumbrance(load: float, basic_lift: float) -> int:
    return sum(load - 1e-9 > lifts * basic_lift for lifts in _LIFTS)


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

    def omit(self, what: str, names: Iterable[str], separator: str = ", ") -> None:
        if listed := separator.join(filter(None, dict.fromkeys(names))):
            self.left_out.append(f"{what}: {listed}.")

    def has(self, trait: str) -> bool:
        return trait in self.fields.get("traits", ())

    def add_trait(self, trait: str) -> None:
        self.fields["traits"] = sorted({*self.fields.get("traits", ()), trait})

    def modify(self, roll: str, value: int, reason: str, **when: object) -> None:
        modifier = {"roll": roll, "value": value, "reason": reason, **when}
        self.fields.setdefault("modifiers", []).append(modifier)

    def levels(self, skills: Iterable[str]) -> dict[str, int]:
        """DX, and those of the skills that the fighter has."""
        known = self.fields["skills"]
        return {"dx": self.fields.get("dx", 10)} | {s: known[s] for s in skills if s in known}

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
            self.add_trait("tireless")
            self.assumed.append("The sheet has no FP, so this fighter never tires.")
        else:
            self.assumed.append(f"The sheet has no {label}, so it takes its default.")

    @property
    def reeling(self) -> bool:
        """Whether a sheet's own program has halved Move and Dodge, as the rules would again."""
        pools = [(self.fields.get(key), self.fields.get(f"{key}_lost")) for key in ("hp", "fp")]
        return any(full and lost and full - lost <= round(full / 3) for full, lost in pools)

    @property
    def basic_lift(self) -> float:
        return int(max(0, self.fields.get("st", 10) + self.fields.get("lifting_st", 0))) ** 2 / 5

    def load(self, pounds: float, level: int) -> None:
        """The nearest load that the rules put at the sheet's level of encumbrance."""
        lift = self.basic_lift
        load, found = pounds, encumbrance(pounds, lift)
        if found != level:
            load = _LIFTS[level] * lift if found > level else _LIFTS[level - 1] * lift + 0.1
            self.assumed.append(
                f"The `load` is {round(load, 2):g} lb and not {round(pounds, 2):g}, "
                f"to give the sheet's encumbrance of {level}."
            )
        if load:
            self.fields["load"] = round(load, 2)
        if level and "dodge" in self.fields:
            self.assumed.append(
                f"Load takes {level} off Dodge in play. It does not if close_combat is basic, "
                f"so there set `dodge: {max(1, self.fields['dodge'] - level)}`."
            )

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
