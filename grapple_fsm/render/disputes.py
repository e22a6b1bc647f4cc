"""A dispute: the ruling, how close it was, and each other reading."""

import shlex

from grapple_fsm.render.lines import INDENT, Lines, heading, indented
from grapple_fsm.review.dispute import Dispute
from grapple_fsm.review.dispute.closeness import Closeness
from grapple_fsm.review.dispute.readings import EFFECTS, Reading
from grapple_fsm.review.dispute.recalled import Recalled
from grapple_fsm.review.wording import worded


def dispute_lines(found: Dispute, encounter: str, named: str) -> Lines:
    """A command names the encounter as `named`: its id, or its archive's path."""
    yield f"Move {found.n} of {encounter}", "bold"
    yield from _findings(found)
    if flip := next((each for each in found.readings if each.effect == "flips"), None):
        rule = f"{flip.house_rule}={worded(flip.value)}"
        command = shlex.join(["grapple", "whatif", named, "--house-rule", rule])
        yield f"For the whole fight under it: {command}", "dim"


def file_dispute_lines(found: Dispute, file: str) -> Lines:
    place = file if found.line is None else f"{file}:{found.line}"
    yield f"Move {found.n} of the file, counting refused moves too ({place})", "bold"
    yield from _findings(found)


def suggestion_lines(found: Dispute, encounter: str, store: str | None) -> Lines:
    close = [each for each in found.closeness if each.distance]
    nearest = min(close, key=lambda each: each.distance or 0, default=None)
    why = nearest.text if found.stands and nearest else found.answer
    elsewhere = " (with the same --store)" if store else ""
    yield from ("", f"Move {found.n} is worth an argument. {why}")
    yield ["Next, try ", (f"grapple dispute {encounter} {found.n}", "bold"), f"{elsewhere}."]


def _findings(found: Dispute) -> Lines:
    for n in found.skipped:
        yield f"  Warning: move {n} of the file was refused, and so changed nothing.", "yellow"
    if found.ruling:
        if found.recalled:
            yield "  With one set of dice that fits:", "dim"
        yield f"  {found.ruling.text}"
        yield from (f"    {line.text}" for line in found.ruling.lines)
    else:
        yield ["  ", ("Refused: ", "bold red"), str(found.refusal)]
    if found.recalled:
        yield from _recalled(found.recalled)
    if found.closeness:
        yield from heading("How close it was")
        yield from _closeness(found.closeness, "  ")
    if found.numbers:
        yield from heading("Other numbers")
    for number in found.numbers:
        style = "dim" if number.flips_at is None else ""
        named = (f"{number.id}: {number.value}", f"bold {style}")
        yield ["  ", named, "  ", (number.meaning, "dim")]
        yield ["    ", (number.text, style)]
    yield from heading("Other readings")
    for reading in sorted(found.readings, key=lambda each: -EFFECTS.index(each.effect)):
        if reading.effect != "unchanged":
            yield from _reading(reading)
    if same := sum(each.effect == "unchanged" for each in found.readings):
        which = "any" if same == len(found.readings) else same
        yield f"  No change under {which} of the {len(found.readings)} other readings.", "dim"
    yield ""
    yield found.answer, "bold green" if found.stands else "bold yellow"


def _closeness(rolls: list[Closeness], indent: str) -> Lines:
    return ([indent, (each.text, "dim" if each.flips_at is None else "")] for each in rolls)


def _reading(reading: Reading) -> Lines:
    colour = "cyan" if reading.effect == "numbers" else "yellow"
    yield ["  ", (reading.label, f"bold {colour}"), "  ", (reading.question, "dim")]
    yield ["    ", (reading.text, colour)]
    if reading.ruling:
        yield from indented(line.text for line in reading.ruling.lines)
    yield from indented((f"Dice: {note}" for note in reading.dice), "yellow")
    if reading.effect == "numbers":
        yield from indented(reading.contrasts)
    yield from _closeness(reading.closeness, INDENT)


def _recalled(recalled: Recalled) -> Lines:
    yield from heading("Half-remembered dice")
    yield from (f"  {roll}" for roll in recalled.rolls)
    if moves := ", ".join(map(str, recalled.narrowed_by)):
        yield f"  Values with which the file could not go on are left out (move {moves}).", "dim"
    for result in () if recalled.holds else recalled.results:
        yield ["  ", (f"{result.text}:", "yellow")]
        yield from (f"    {each}" for each in result.pairs or result.rolls)
