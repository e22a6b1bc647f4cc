"""A fight file, house rules or a character sheet, read but not played."""

from grapple_fsm.engine.rule_set import AnyRules, Sheet
from grapple_fsm.files.fight import FightFile
from grapple_fsm.files.writing import dump_fighter
from grapple_fsm.render.lines import Lines
from grapple_fsm.review.wording import counted


def checked_lines(fight: FightFile) -> Lines:
    size = f"{counted(len(fight.setup.fighters), 'fighter')}, {counted(len(fight.moves), 'move')}"
    yield [f"{fight.name} ", ("reads cleanly", "green"), f": {fight.rules.title}, {size}."]
    yield from ((f"  {note}", "dim") for note in fight.notes)


def house_rules_lines(file: str, rules: AnyRules) -> Lines:
    yield [f"{file} ", ("reads cleanly", "green"), f": house rules for {rules.title}."]


def sheet_lines(rules: AnyRules, sheet: Sheet) -> Lines:
    """They are a fight file, so that they can be saved and added to."""
    yield from dump_fighter(rules.name, sheet.name, sheet.fighter).splitlines()
    yield from ((f"# Assumed: {note}", "yellow") for note in sheet.assumed)
    yield from ((f"# Left out: {note}", "yellow") for note in sheet.left_out)
