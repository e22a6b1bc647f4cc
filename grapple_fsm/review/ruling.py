"""A record as a person reads it. Everything here comes from the record's own events."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.named import Faces, Source
from grapple_fsm.engine.events import Declared, Event, Opened, Reckoned, Rolled
from grapple_fsm.engine.fields import GM, recast
from grapple_fsm.engine.game_master import Correction
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.score import Term, itemised
from grapple_fsm.referee.moves import Salt
from grapple_fsm.referee.schema import AnyOpening, AnyRecord
from grapple_fsm.referee.struck import NOTHING_STRUCK, Struck

_MOST_FACES_SHOWN = 50


class RollShown(Struct, frozen=True):
    """One roll. `terms` add up to `target`; `external` terms change the result afterwards."""

    name: str
    dice: str
    terms: tuple[Term, ...]
    target: int | None
    faces: Faces | None
    result: int
    external: tuple[Term, ...]
    success: bool | None
    margin: int | None
    remark: str | None
    source: Source

    @property
    def rolled(self) -> str:
        """`9 (2 3 4)  −1 prone`"""
        few = self.faces and len(self.faces) <= _MOST_FACES_SHOWN
        faces = f" ({' '.join(map(str, self.faces or ()))})" if few else ""
        penalties = "".join(f"  {term}" for term in self.external)
        return f"{self.result}{faces}{penalties}"

    @property
    def reading(self) -> str:
        """`made by 5, critical`"""
        by = "" if self.margin is None else f" by {abs(self.margin)}"
        if self.success is False and self.margin == 0:
            by = " on a tie"
        verdict = None if self.success is None else f"{'made' if self.success else 'missed'}{by}"
        return ", ".join(part for part in (verdict, self.remark) if part)

    def __str__(self) -> str:
        score = self.dice if self.target is None else f"{itemised(self.terms)} = {self.target}"
        return f"{self.name}: {score}, rolled {self.rolled}, {self.reading}".removesuffix(", ")


class Line(Struct, frozen=True):
    """One step of a ruling. `event` is its event's type, and `roll` an index into `rolls`."""

    event: str
    text: str
    roll: int | None = None
    terms: tuple[Term, ...] = ()


class Ruling(Struct, frozen=True):
    """Why a move came out as it did. Number 0 is the opening."""

    n: int
    head: str
    text: str
    by: str
    do: str
    rule: str
    clock: str
    time: int
    rolls: list[RollShown]
    lines: list[Line]
    warnings: list[str]
    recorded: datetime
    seat: str = GM
    reason: str | None = None
    who: str | None = None
    ref: str | None = None
    line: int | None = None
    struck: bool = False


def ruling(
    rules: AnyRules, record: AnyRecord, head: str, struck: Struck = NOTHING_STRUCK
) -> Ruling:
    """`head` is the record's own hash, and `struck` comes from `History.struck`."""
    move, events = record.move, record.events
    declared = declaration(events) or Declared(f"{move.by}: {move.do}", move.rule, 0)
    rolls, lines = narrated(events)
    # A salt counts whatever is rewound.
    is_struck = not isinstance(move, Salt) and record.n in struck
    return Ruling(
        n=record.n,
        head=head,
        text=declared.text,
        by=move.by,
        do=move.do,
        rule=declared.rule,
        clock=rules.clock,
        time=declared.time,
        rolls=rolls,
        lines=lines,
        warnings=judging.warnings(move, events),
        recorded=record.time,
        seat=record.seat,
        reason=move.reason,
        who=move.who if isinstance(move, Correction) else None,
        ref=move.ref,
        line=record.line,
        struck=is_struck,
    )


def opening_ruling(rules: AnyRules, opening: AnyOpening, head: str) -> Ruling:
    rolls, lines = narrated(opening.events)
    if parent := opening.parent:
        lines.insert(0, Line("opened", f"A fork of {parent.encounter}."))
    fight = next(event.state for event in opening.events if isinstance(event, Opened))
    used = {roll.name for roll in rolls}
    return Ruling(
        n=0,
        head=head,
        text=f"{rules.title}: {', '.join(fight.fighters) or 'no fighters yet'}",
        by=GM,
        do="open",
        rule="fighter",
        clock=rules.clock,
        time=fight.time,
        rolls=rolls,
        lines=lines,
        warnings=[
            f"{name} was given but not needed." for name in opening.setup.rolls if name not in used
        ],
        recorded=opening.time,
    )


def declaration(events: Sequence[Event]) -> Declared | None:
    return next((event for event in events if isinstance(event, Declared)), None)


def narrated(events: Sequence[Event]) -> tuple[list[RollShown], list[Line]]:
    rolls: list[RollShown] = []
    lines: list[Line] = []
    for event in events:
        if isinstance(event, Rolled):
            roll = recast(event, RollShown, name=str(event.name))
            lines.append(Line(event.type, str(roll), roll=len(rolls)))
            rolls.append(roll)
        elif text := event.describe():
            terms = event.terms if isinstance(event, Reckoned) else ()
            lines.append(Line(event.type, text, terms=terms))
    return rolls, lines
