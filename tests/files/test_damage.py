"""A damaged file ends in a result or a clear error, and so does playing that result."""

import json
import os
import random
import re
from contextlib import suppress

import pytest
import yaml

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Derived, Given
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.files.expect import unmet
from grapple_fsm.files.fight import fight_from, parse_fight
from grapple_fsm.files.sheets import parse_sheet
from tests.support import sheets

ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "300"))
FIGHTS = {
    "gurps": """
rules: gurps
house_rules: {pin_grip: any}
fighters:
  Anna: &a {st: 12, speed: 6.5, skills: {judo: 15}, dr: {arm: {rigid: 1}}, traits: [tireless]}
  Bors: {<<: *a, hex: [0, 0], thrust: 1d+2, items: {dirk: {hand: both, damage: sw cut, skill: 9}}}
order: [Anna, Bors]
grapples: [{holder: Anna, held: Bors, at: neck, hands: 2, state: grappled}]
moves:
  - {by: Anna, do: choke, rolls: {Anna.contest: [2, 3, 4]}, expect: {targets: {Anna.contest: 12}}}
  - by: Bors
    do: break_free
    modifiers: [{roll: Bors.contest, value: -1, reason: mud}]
    expect: {grapples: {Anna>Bors@neck: free}, fighters: {Bors: {hex: [0, 0], dr: {}}}, turn: Anna}
  - {by: gm, do: adjust, target: Bors, set: {hp_lost: 3, conditions: [stunned]}, reason: x}
  - {by: gm, do: enter, target: Cara, fighter: {dx: 9}, reason: x, expect: {refused: turn.gm}}
  - {by: gm, do: house_rule, set: {training_bonus: false}, reason: x}
""",
    "exalted": """
rules: exalted
join_battle: true
fighters:
  Jade: {strength: 3, health: [0, -1], charms: [flow_like_blood], armor: {lethal: 2}}
  Ox: {kind: mortal, weapons: {bow: {pool: 8, damage: 4, type: lethal}}}
rolls: {Jade.join_battle: 2, Ox.join_battle: 1}
moves:
  - {by: Jade, do: clinch, target: Ox, stunt: 1}
  - {by: Ox, do: defend, with: none, rolls: {Jade.attack: 2}, expect: {tick: 6, owed: struggle}}
  - {by: Ox, do: struggle, rolls: {Jade.control: 3, Ox.control: [1, 2]}}
  - {by: Jade, do: throw, to: [1, 0], expect: {fighters: {Ox: {conditions: []}}}}
""",
}
_HIDE = {"type": "dr_bonus", "amount": 1, "per_level": True, "locations": ["all"]}
SHEETS = {
    "gcs": sheets.armed_gcs(),
    "beast": sheets.gcs(traits=[sheets.row("Extra Arm", levels=2, features=[_HIDE])]),
    "foundry": sheets.foundry(hitlocations={"0": {"where": "Torso", "import": 2}}),
    "anathema": sheets.anathema(charms='<Charm name="Solar.OxBodyTechnique"/>'),
}
ODD_VALUES = [
    *(None, True, 0, -1, 1.5, 10**9, 10**30, 1e308, [], {}, [[]], [None], {"": None}, {"text": 1}),
    *(
        "",
        " ",
        "gm",
        "Anna",
        "ox",
        "nan",
        "٣",
        "²",
        "\x1b",
        "\ud800",
        "a" * 3000,
        "1 2",
        "A>B",
        ".",
    ),
]
ODD_TEXT = [*"{}[]:,-#&*!|>'\"<%\t\n\r\0\\?", "\x85", "<<", "*a", "!!null ", "---\n", "9" * 5000]


def damaged_text(text, rng):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        new = rng.choice([[], [rng.choice(ODD_TEXT)], [rng.choice(pieces)]])
        pieces[at : at + rng.choice([0, 1, 1, 5])] = new
    return "".join(pieces).encode()


def damaged_data(data, rng):
    data = json.loads(json.dumps(data))
    slots, waiting = [], [data]
    while waiting:
        node = waiting.pop()
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            slots.append((node, key))
            if isinstance(node[key], dict | list):
                waiting.append(node[key])
    node, key = rng.choice(slots)
    match rng.randrange(6):
        case 0:
            del node[key]
        case 1 if isinstance(node, dict):
            node[str(rng.choice(ODD_VALUES))] = node.pop(key)
        case _:
            node[key] = rng.choice(ODD_VALUES)
    return data


def play(file):
    roller = Derived("seed", (), 0, "seeded")
    with suppress(Refused):
        events = opening.opening_events(file.rules, file.setup, Given(file.setup.rolls, roller))
        fight = judging.fold(None, events)
        for step in file.moves:
            refusal = None
            try:
                events, fight = judging.judge(
                    file.rules, fight, step.move, Given(step.move.rolls, roller)
                )
            except Refused as refused:
                refusal = refused
            if step.expect:
                unmet(step.expect, file.rules, fight, events, refusal)


def ends_well(read, *arguments):
    """Whether it gave a result. An error must be fit for a terminal."""
    try:
        play(read(*arguments))
    except BadInput as bad:
        problems = [str(problem) for problem in bad.problems]
    else:
        return True
    assert problems
    assert all(not re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff]", each) for each in problems)
    return False


def fight_of_sheet(data):
    rules, sheet = parse_sheet(data, "sheet")
    return fight_from({"rules": rules.name, "fighters": {"A": sheet.fighter, "B": {}}})


@pytest.mark.parametrize("game", FIGHTS)
def test_a_damaged_fight_file_gives_a_result_or_a_clear_error(game):
    rng, text = random.Random(game), FIGHTS[game]
    data = yaml.safe_load(text)
    outcomes = set()
    for _ in range(ROUNDS):
        broken = damaged_data(data, rng)
        outcomes |= {
            ends_well(parse_fight, damaged_text(text, rng), "f.yaml"),
            ends_well(parse_fight, damaged_text(json.dumps(data, indent=1), rng), "f.json"),
            ends_well(parse_fight, json.dumps(broken).encode(), "f.json"),
            ends_well(fight_from, broken),
        }
    assert outcomes == {True, False}


@pytest.mark.parametrize("kind", SHEETS)
def test_a_damaged_sheet_gives_a_result_or_a_clear_error(kind):
    rng, text = random.Random(kind), SHEETS[kind]
    outcomes = set()
    for _ in range(ROUNDS):
        outcomes.add(ends_well(fight_of_sheet, damaged_text(text, rng)))
        if kind != "anathema":
            broken = json.dumps(damaged_data(json.loads(text), rng))
            outcomes.add(ends_well(fight_of_sheet, broken.encode()))
    assert outcomes == {True, False}
