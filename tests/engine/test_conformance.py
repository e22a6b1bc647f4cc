"""Each check of the conformance suite fails on a rule set that has the fault it looks for."""

import pytest

from grapple_fsm.engine.testing import Conformance

CHECKS = [name for name in vars(Conformance) if name.startswith("test_")]
SHOVED = 'scene.emit(PostureChanged(self.foe, "prone"))'
GRABBED = 'scene.trigger(grip(scene.fight, self.by, self.foe), "grab")'
RULES = "RULES = D20()"
REPLACE = "__import__('msgspec').structs.replace"

# The fault: how the name of the check starts, what it says, and the edits that bring it about.
FAULTS = {
    "an example that expects what does not happen": (
        "there_is_a_demo",
        "demo.yaml:.*pinned",
        ("examples/demo.yaml", "Marta.contest: 13", "Marta.contest: 2"),
    ),
    "a meter that the view lacks": (
        "a_fighter_needs_no_fields",
        "lacks `hp_now`",
        ("__init__.py", '"hp_left", "hp"', '"hp_now", "hp"'),
    ),
    "a move with no docstring": (
        "each_move_says",
        "`shove` needs a docstring",
        ("moves.py", '"""Knock a foe prone."""', ""),
    ),
    "a move that is named like a correction": (
        "each_move_says",
        "Every game has `rewind`",
        ("moves.py", 'tag="shove"', 'tag="rewind"'),
    ),
    "an event that is not listed": (
        "records_read_back",
        "could not be read back",
        ("__init__.py", "own_events = (Hurt,)", "own_events = ()"),
    ),
    "a change of state with no event": (
        "records_read_back",
        "fold to another state",
        ("moves.py", SHOVED, 'scene.fight = scene.fight.with_fighter(self.foe, posture="prone")'),
    ),
    "an event that changes the old state in place": (
        "records_read_back",
        "a later move changed its state",
        (
            "model.py",
            "return fight.with_fighter(self.fighter, hp_lost=self.hp_lost)",
            "fight.fighters.update(fight.with_fighter(self.fighter, hp_lost=self.hp_lost).fighters)"
            "; return fight",
        ),
    ),
    "a guard that only the machine has": (
        "records_read_back",
        "passed its check, and was then refused",
        ("moves.py", '.state) != "free"', '.state) == "never"'),
    ),
    "a turn with no legal move": (
        "records_read_back",
        "no move on offer is legal",
        ("__init__.py", RULES, f"D20.candidates = lambda *_: iter(())\n{RULES}"),
    ),
    "a rule that remembers earlier moves": (
        "the_audit_passes",
        "demo.yaml, seed",
        ("moves.py", "SIZES =", "SHOVES = __import__('itertools').count()\nSIZES ="),
        ("moves.py", SHOVED, f'{SHOVED}; scene.note(f"Shove {{next(SHOVES)}}.", "shove")'),
    ),
    "an offer that is refused with other dice": (
        "what_legal_lists",
        "Before .* gets .*Not with these dice",
        (
            "moves.py",
            "        return fight.fighters[self.foe].out or",
            "        if getattr(scene._roller, 'key', '') == 'conformance':\n"
            "            raise self.refusal('Not with these dice.')\n"
            "        return fight.fighters[self.foe].out or",
        ),
    ),
    "a grapple that ends behind the machine's back": (
        "a_grapple_changes_state",
        "`hurt` changes a grapple without the machine",
        (
            "model.py",
            "return fight.with_fighter(",
            f"return {REPLACE}(fight, grapples=()).with_fighter(",
        ),
    ),
    "a move that declares itself again": (
        "a_ruling_is_declared_once",
        "is declared 2 times",
        ("moves.py", SHOVED, f"scene.declare(self); {SHOVED}"),
    ),
    "a total that is not its terms": (
        "a_ruling_is_declared_once",
        "do not add up to 13",
        ("moves.py", 'Score.of(dc, "DC", self.rule)', 'Score(Score.of(dc, "DC", "x").terms, 13)'),
    ),
    "a roll that no move lists": (
        "each_roll_has",
        "add `damage`",
        ("moves.py", '("attack", "contest", "damage")', '("attack", "contest")'),
        ("examples/demo.yaml", ", Finch.damage: 3", ""),
    ),
    "a modifier that is written into the rules": (
        "each_modifier_is_a_number",
        r"`\+2 flanking` has no id",
        (
            "checks.py",
            "score = score.plus_all(",
            'score = score.plus(2, "flanking", "x").plus_all(',
        ),
    ),
    "a roll that forgets the table's modifiers": (
        "a_standing_modifier_reaches",
        "leaves out `scene.modifiers`",
        ("checks.py", "scene.modifiers(name, purpose)", "()"),
    ),
    "a margin that decides a later trial unannounced": (
        "odds_equal",
        "has odds of",
        (
            "checks.py",
            "    return scene.decide(Trial(scene.move.rule, rolls, judge))",
            "    first = scene.decide(Trial(scene.move.rule, rolls, judge))\n"
            "    if first.margin > 5:\n"
            "        scene.decide(Trial('x', rolls[:1], lambda _: Decision('failure', 0)))\n"
            "    return first",
        ),
    ),
    "a rule that fails under another reading": (
        "each_kind_of_move_can_be_disputed",
        "ZeroDivisionError",
        ("moves.py", '> fight.number("grapple.larger")', '> 1 // fight.number("grapple.larger")'),
    ),
    "an opening that leaves out a part of the state": (
        "a_fight_can_open",
        "lose a part of the state",
        (
            "__init__.py",
            "    def lasts(",
            f"    def fields_of(self, fight):\n"
            f"        return {REPLACE}(super().fields_of(fight), grapples=())\n\n    def lasts(",
        ),
    ),
    "a rule that depends on where its dice come from": (
        "an_exported_fight",
        "expected",
        ("moves.py", GRABBED, f"self.rolls or {GRABBED}"),
    ),
}


def suite():
    class Suite(Conformance):
        rules = "d20"
        seeds, moves = 2, 40

    return Suite()


def check_named(start):
    (name,) = [name for name in CHECKS if name.startswith(f"test_{start}")]
    return name


def test_the_rule_set_with_no_fault_passes_every_check(install_d20):
    install_d20()
    sound = suite()
    for check in CHECKS:
        getattr(sound, check)()


@pytest.mark.parametrize("fault", FAULTS)
def test_the_suite_finds(fault, install_d20):
    check, said, *edits = FAULTS[fault]
    install_d20(*edits)
    with pytest.raises((AssertionError, ZeroDivisionError)) as failed:
        getattr(suite(), check_named(check))()
    assert (
        failed.match(f"(?is){said}") if failed.type is AssertionError else said in failed.typename
    )


def test_every_check_is_shown_to_fail():
    assert {check_named(check) for check, *_ in FAULTS.values()} == set(CHECKS)
