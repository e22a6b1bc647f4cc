"""`check` and `sheet`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import JsonOption
from grapple_fsm.cli.output import OutputOption, write_to
from grapple_fsm.cli.terminal import answer, print_json
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import read_fight
from grapple_fsm.files.house_rules_alone import game_of_house_rules
from grapple_fsm.files.sheets import read_sheet
from grapple_fsm.render.files import checked_lines, house_rules_lines, sheet_lines
from grapple_fsm.render.lines import json_text, text
from grapple_fsm.review.checking import check_names


def check(
    file: Annotated[Path, Parameter(help="A fight file, or a file of house rules.")],
    /,
    *,
    json: JsonOption = False,
) -> None:
    try:
        if rules := game_of_house_rules(file):
            notes, lines = [], house_rules_lines(str(file), rules)
        else:
            check_names(fight := read_fight(file))
            notes, lines = fight.notes, checked_lines(fight)
    except BadInput as error:
        if json:
            print_json({"ok": False, "problems": error.problems})
        raise
    answer({"ok": True, "problems": [], "notes": notes}, lines, json)


def sheet(
    file: Annotated[Path, Parameter(help="A character sheet.")],
    /,
    *,
    output: OutputOption = None,
    json: JsonOption = False,
) -> None:
    rules, read = read_sheet(file)
    about = {"rules": rules.name, "assumed": read.assumed, "left_out": read.left_out}
    fields = read.fighter | {"name": read.name} | about
    lines = sheet_lines(rules, read)
    if output is None:
        answer(fields, lines, json)
    elif output.exists() and output.samefile(file):
        raise BadInput(f"{output} is the sheet itself. Give the fight file another name.")
    else:
        write_to([f"{json_text(fields) if json else text(lines)}\n".encode()], output)
