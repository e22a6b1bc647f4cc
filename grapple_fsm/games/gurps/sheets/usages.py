"""One line of a sheet's table of weapons, whatever program wrote it."""

import re
from typing import NamedTuple
from unicodedata import normalize

from grapple_fsm.engine import MAX_NAME_LENGTH
from grapple_fsm.games.gurps.sheets import values

MAX_WEAPONS = 100

_TYPES = {
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "burning": "burn",
    "piercing": "pi",
}
_DAMAGE = re.compile(
    r"(thr|sw|[1-9][0-9]{0,2}d)(?:6|ust|ing)? ?(?:([+-]) ?([0-9]{1,4}))? "
    rf"({'|'.join(_TYPES)}|cr|cut|imp|burn|pi(?:-|\+\+?)?+)"
    # An armour divisor or a multiplier changes the roll, where anything else only follows it.
    r"(?![a-z]| ?\([0-9.]+\)| ?[x×*] ?[0-9])\.?(.*)"
)
_REACH = re.compile(r"(?:C|[1-9][0-9]{0,2})(?:[,-][0-9]{1,3}){0,9}")
_YARDS = re.compile(r"\bC(?:LOSE)?\b|\b[0-9]{1,3}\b")
_BALANCES = {"f": "fencing", "u": "unbalanced"}


class Usage(NamedTuple):
    """`parry` and `block` are without any shield's bonus. A ranged usage has no reach."""

    name: str
    mode: str
    level: int | None
    damage: str
    reach: str
    parry: int | None = None
    block: int | None = None
    swung: bool = False
    notes: str = ""
    balance: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name

    @property
    def figures(self) -> str:
        """Enough to write it out by hand."""
        stated = filter(None, (f"at {self.level}" if self.level else "", self.damage.strip()))
        return f"{self.label} {', '.join(stated)}".strip()

    @property
    def follow_up(self) -> str:
        """What the sheet adds to the damage, such as poison."""
        found = _DAMAGE.match(values.plain(self.damage))
        said = self.notes if re.search("follow.?up|linked", self.notes, re.IGNORECASE) else ""
        more = (found[5].strip(" ,;+") if found else "") or said
        return more and f"{self.label}: {more}"

    @property
    def usable_reach(self) -> str:
        """`C,1` for `1, C*` or `C/1`, and 1 for a reach that is only words."""
        text = values.plain(self.reach).upper()
        if _REACH.fullmatch(bare := re.sub("[ *]", "", text)):
            return bare
        yards = sorted({int(each) if each.isdigit() else 0 for each in _YARDS.findall(text)})[:10]
        return ",".join(str(each or "C") for each in yards) or ("1" if self.reach else "ranged")

    def attack(self, swing: str = "") -> dict[str, int | str]:
        """Empty for what these rules cannot roll, such as an armour divisor or toxic damage."""
        found = _DAMAGE.match(values.plain(self.damage))
        if not (found and self.level):
            return {}
        base, adds = found[1], int(found[2] + found[3]) if found[2] else 0
        dice, swing_adds = values.dice(swing) or (0, 0)
        # A barehanded parry needs to know a swing, so say `sw` wherever that rolls the same.
        if self.swung and base == f"{dice}d" and abs(adds - swing_adds) < 1000:
            base, adds = "sw", adds - swing_adds
        return {
            "skill": self.level,
            "damage": f"{values.with_adds(base, adds)} {_TYPES.get(found[4], found[4])}",
            "reach": self.usable_reach,
        }


def balance(parry: values.Figure) -> str:
    """`fencing` for a Parry of `11F`."""
    found = re.fullmatch("[+-]?[0-9]+ ?([fu])+", values.plain(parry))
    return _BALANCES[found[1]] if found else ""


def tidy(name: str) -> str:
    return normalize("NFC", " ".join(name.split())[:MAX_NAME_LENGTH]).strip()


def spelling(name: str) -> str:
    """The same for names that a fight file would take for one."""
    return re.sub("[ _-]", "", tidy(name).casefold())
