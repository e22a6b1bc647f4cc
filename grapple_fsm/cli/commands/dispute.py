"""`dispute`."""

import shlex
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import MOVE_NUMBER, JsonOption, StoreOption, is_fight_file, opened
from grapple_fsm.cli.render.accounts import account_lines
from grapple_fsm.cli.render.differences import print_heading
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.files.fight import read_fight
from grapple_fsm.review import dispute as disputing
from grapple_fsm.review.dispute import Dispute
from grapple_fsm.review.dispute.closeness import Closeness
from grapple_fsm.review.dispute.readings import EFFECTS, Reading
from grapple_fsm.review.dispute.recalled import Recalled
from grapple_fsm.review.values import worded


def dispute(
    encounter: Annotated[str, Parameter(help="An id, an archive's path, or a fight file.")],
    move: Annotated[
        int, MOVE_NUMBER, Parameter(help="The move. In a fight file, refused moves count too.")
    ],
    /,
    *,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    path = Path(encounter)
    if is_file := is_fight_file(path):
        found = disputing.dispute_file(read_fight(path, half_remembered=True), move)
        place = encounter if found.line is None else f"{encounter}:{found.line}"
        heading = f"Move {move} of the file, counting refused moves too ({place})"
    else:
        with opened(encounter, store) as history:
            found = disputing.dispute(history, move)
        heading = f"Move {move} of {history.id}"
    if json:
        print_json(found)
    else:
        _print(heading, found)
        if not is_file:
            _suggest(encounter, found)


def _print(heading: str, found: Dispute) -> None:
    say((heading, "bold"))
    for n in found.skipped:
        say((f"  Warning: move {n} of the file was refused, and so changed nothing.", "yellow"))
    if found.ruling:
        if found.recalled:
            say(("  With one set of dice that fits:", "dim"))
        for line in account_lines(found.ruling):
            say(f"  {line}")
    else:
        say("  ", ("Refused: ", "bold red"), str(found.refusal))
    if found.recalled:
        _print_recalled(found.recalled)
    if found.closeness:
        print_heading("How close it was")
        _print_closeness(found.closeness, "  ")
    print_heading("Other readings")
    for reading in sorted(found.readings, key=lambda each: -EFFECTS.index(each.effect)):
        if reading.effect != "unchanged":
            _print_reading(reading)
    if same := [each for each in found.readings if each.effect == "unchanged"]:
        which = "any" if len(same) == len(found.readings) else len(same)
        say((f"  No change under {which} of the {len(found.readings)} other readings.", "dim"))
    say()
    say((found.answer, "bold green" if found.stands else "bold yellow"))


def _suggest(encounter: str, found: Dispute) -> None:
    if flip := next((each for each in found.readings if each.effect == "flips"), None):
        rule = f"{flip.house_rule}={worded(flip.value)}"
        command = shlex.join(["grapple", "whatif", encounter, "--house-rule", rule])
        say((f"For the whole fight under it: {command}", "dim"))


def _print_closeness(rolls: list[Closeness], indent: str) -> None:
    for each in rolls:
        say(indent, (each.text, "dim" if each.flips_at is None else ""))


def _print_reading(reading: Reading) -> None:
    colour = "cyan" if reading.effect == "numbers" else "yellow"
    say("  ", (reading.label, f"bold {colour}"), "  ", (reading.question, "dim"))
    say("    ", (reading.text, colour))
    for line in account_lines(reading.ruling)[1:] if reading.ruling else ():
        say(f"    {line}")
    for note in reading.dice:
        say("      ", (f"Dice: {note}", "yellow"))
    if reading.effect == "numbers":
        for contrast in reading.contrasts:
            say(f"      {contrast}")
    _print_closeness(reading.closeness, "      ")


def _print_recalled(recalled: Recalled) -> None:
    print_heading("Half-remembered dice")
    for roll in recalled.rolls:
        say(f"  {roll}")
    if recalled.narrowed_by:
        moves = ", ".join(map(str, recalled.narrowed_by))
        say((f"  Values with which the file could not go on are left out (move {moves}).", "dim"))
    for result in () if recalled.holds else recalled.results:
        say("  ", (f"{result.text}:", "yellow"))
        for line in result.pairs or [str(roll) for roll in result.rolls]:
            say(f"    {line}")
