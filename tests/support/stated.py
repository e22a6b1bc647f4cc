"""Plays every attack and defence that a GURPS sheet states. It reads the sheet for itself."""

import json
import re
from collections import Counter
from typing import NamedTuple

from tests.support.imported import Imported

_DEFENCES = ("parry", "block")


class Line(NamedTuple):
    name: str
    mode: str
    level: int | None
    damage: str
    parry: int | None
    block: int | None

    @property
    def label(self):
        return f"{self.name} ({self.mode})" if self.mode else self.name


class Stated(NamedTuple):
    dodge: int | None
    lines: list[Line]
    # The shields whose bonus is in the figures, and the bonus of each one that is not.
    counted: list[str]
    apart: dict[str, int]


def play_all(text, close_combat="full"):
    """Counts the figures that are `rolled` and `listed` as left out. Any other fails."""
    sheet = json.loads(text)
    system = sheet.get("system") or sheet.get("data")
    stated = _foundry(system) if system else _gcs(sheet)
    bare = Imported(text, *stated.counted, close_combat=close_combat)
    tally = Counter()
    if close_combat == "basic" and "`dodge: " in " ".join(bare.sheet.assumed):
        assert f"`dodge: {stated.dodge - _db(bare, stated.counted)}`" in str(bare.sheet.assumed)
        tally["listed"] += 1
    elif stated.dodge:
        assert bare.defence("dodge") == stated.dodge
        tally["rolled"] += 1
    natural = set(map(bare.attack, _made_with(bare, None)))
    for line in stated.lines:
        if line.name in bare.sheet.fighter.get("items", ()):
            in_hand = dict.fromkeys([line.name, *stated.counted])
            armed = Imported(text, *in_hand, close_combat=close_combat)
            tally += _item(armed, line, stated.apart.get(line.name, 0))
        else:
            tally += _natural(bare, line, natural)
    return tally


def _db(fighter, shields):
    return sum(fighter.sheet.fighter["items"][name]["db"] for name in shields)


def _made_with(fighter, item):
    attacks = fighter.sheet.fighter.get("attacks", {})
    return [name for name, each in attacks.items() if each.get("item") == item]


def _item(armed, line, db):
    own = [line.name] if "damage" in armed.sheet.fighter["items"][line.name] else []
    tally = _attack(armed, line, set(map(armed.attack, own + _made_with(armed, line.name))))
    for defence in _DEFENCES:
        if figure := getattr(line, defence):
            rolls = armed.defence(defence, line.name) == figure + db
            assert rolls or f"{line.label} {defence.title()} " in armed.left_out, line
            tally["rolled" if rolls else "listed"] += 1
    return tally


def _natural(bare, line, attacks):
    if (line.mode or line.name) == "Grapple":
        assert bare.grapple() == line.level
        assert line.damage in bare.left_out
        return Counter(rolled=1, listed=1)
    tally = _attack(bare, line, attacks)
    if line.parry and re.search(rf"Parry, since .*{re.escape(line.label)} \d", bare.left_out):
        tally["listed"] += 1
    elif line.parry:
        named = re.search(r"sheet's \d+ is `skill: (\w+)`", " ".join(bare.sheet.assumed))
        assert bare.defence("parry", skill=named and named[1]) == line.parry, line
        tally["rolled"] += 1
    return tally


def _attack(fighter, line, attacks):
    """The level and the damage are a figure each."""
    figures = bool(line.level) + bool(line.damage)
    shown = re.sub(" (burn|pi)$", " cr", line.damage.replace("–", "-"))
    if (line.level, shown) in attacks:
        return Counter(rolled=figures)
    assert f"{line.label} {f'at {line.level}, ' * bool(line.level)}{line.damage}" in (
        fighter.left_out
    ), line
    return Counter(listed=figures)


def _number(figure):
    return int(found[0]) if (found := re.match(r"\d+", str(figure))) else None


def _line(name, mode, level, figures):
    damage = figures["damage"] if isinstance(figures["damage"], str) else figures["damage"][0]
    return Line(name, mode, _number(level), damage, *(_number(figures.get(d)) for d in _DEFENCES))


def _foundry(system):
    rows = [row for table in ("melee", "ranged") for row in system.get(table, {}).values()]
    lines = [_line(e["name"], e["mode"], e["import"] or e.get("level"), e) for e in rows]
    return Stated(_number(system["currentdodge"]), lines, [], {})


def _inside(rows):
    for row in rows or ():
        if not row.get("disabled"):
            yield row
            yield from _inside(row.get("children"))


def _gcs(sheet):
    tables = ("traits", "advantages", "skills", "equipment")
    lines = [
        _line(
            row.get("description") or row["name"], e.get("usage"), e["calc"].get("level"), e["calc"]
        )
        for table in tables
        for row in _inside(sheet.get(table))
        for e in row.get("weapons", ())
    ]
    gear = [row for row in _inside(sheet.get("equipment")) if row["equipped"]]
    features = [(row["description"], each) for row in gear for each in row.get("features", ())]
    counted = [name for name, each in features if each.get("attribute") == "dodge"]
    apart = {name: e["amount"] for name, e in features if "Dodge" in e.get("situation", "")}
    weights = (row["calc"]["extended_weight"] for row in sheet.get("equipment", ()))
    load = sum(float(each.split()[0]) for each in weights)
    lift = _number(sheet["calc"].get("basic_lift")) or 1000
    dodge = sheet["calc"]["dodge"][sum(load > n * lift for n in (1, 2, 3, 6))]
    return Stated(dodge, lines, counted, apart)
