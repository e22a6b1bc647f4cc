"""`check` and `sheet`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import JsonOption
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import read_fight
from grapple_fsm.files.sheets import read_sheet
from grapple_fsm.files.writing import dump_fighter
from grapple_fsm.review.values import counted


def check(
    file: Annotated[Path, Parameter(help="A fight file, in YAML or JSON.")],
    /,
    *,
    json: JsonOption = False,
) -> None:
    try:
        fight = read_fight(file)
    except BadInput as error:
        if json:
            print_json({"ok": False, "problems": error.problems})
        raise
    if json:
        print_json({"ok": True, "problems": [], "notes": fight.notes})
        return
    size = f"{counted(len(fight.setup.fighters), 'fighter')}, {counted(len(fight.moves), 'move')}"
    say(f"{fight.name} ", ("reads cleanly", "green"), f": {fight.rules.title}, {size}.")
    for note in fight.notes:
        say((f"  {note}", "dim"))


def sheet(
    file: Annotated[Path, Parameter(help="A character sheet.")], /, *, json: JsonOption = False
) -> None:
    rules, (name, fighter, assumed, left_out) = read_sheet(file)
    if json:
        about = {"name": name, "rules": rules.name, "assumed": assumed, "left_out": left_out}
        print_json(fighter | about)
        return
    # The whole output is a fight file, so that it can be saved and added to.
    for line in dump_fighter(rules.name, name, fighter).splitlines():
        say(line)
    for heading, notes in (("Assumed", assumed), ("Left out", left_out)):
        for note in notes:
            say((f"# {heading}: {note}", "yellow"))
