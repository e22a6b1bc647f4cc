from pathlib import Path

import pytest

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.files.expect import unmet
from grapple_fsm.files.fight import parse_fight
from grapple_fsm.files.writing import sparse
from tests.support.bout import Bout

# The names test the keys of `grapples`.
FIGHT = """
rules: gurps
fighters:
  A>: {st: 12, items: {Dirk: {hand: left_hand}}, arms: 3}
  B@x: {conditions: ["crippled:right_hand", stunned], hex: [0, 0]}
order: [A>, B@x]
grapples:
  - {holder: A>, held: B@x, at: torso, hands: 1}
  - {holder: A>, held: B@x, at: neck, hands: 1, state: choked}
moves:
  - {by: A>, do: takedown, rolls: {A>.contest: 5, B@x.contest: 15}, expect: {%s}}
"""


def check(expect, refusal=None):
    file = parse_fight((FIGHT % expect).encode(), "f.yaml")
    fight = judging.fold(None, opening.opening_events(file.rules, file.setup, Given({})))
    (step,) = file.moves
    events = []
    if refusal is None:
        events, fight = judging.judge(file.rules, fight, step.move, Given(step.move.rolls))
    return unmet(step.expect, file.rules, fight, events, refusal)


@pytest.mark.parametrize(
    ("met", "changed"),
    [
        ("targets: {a>.Contest: 12}", "targets: {A>.contest: 13}"),
        ("targets: {A>.contest: '12'}", "targets: {A>.contest: null}"),
        ("targets: {}", "targets: {A>.damage: null}"),
        ("grapples: {A>>B@x: grappled}", "grapples: {A>>B@x: free}"),
        ("grapples: {A>>B@x: Choked}", "grapples: {A>>B@x: hugged}"),
        ("grapples: {a> -> b@x @ Neck: choked}", "grapples: {A>>B@x@neck: grappled}"),
        ("grapples: {B@x>A>: free}", "grapples: {B@x>A>: grappled}"),
        ("grapples: {A>>B@x@left arm: free}", "grapples: {A>>B@x@left_arm: null}"),
        ("fighters: {B@x: {posture: prone}}", "fighters: {B@x: {posture: standing}}"),
        ("fighters: {B@x: {HP: 10}}", "fighters: {B@x: {hp: ten}}"),
        ("fighters: {B@x: {fp_lost: 1}}", "fighters: {B@x: {fp_lost: true}}"),
        ("fighters: {B@x: {all_out: no}}", "fighters: {B@x: {all_out: 0}}"),
        ("fighters: {B@x: {hex: 0 0}}", "fighters: {B@x: {hex: [0, 1]}}"),
        ("fighters: {A>: {holding: dirk}}", "fighters: {A>: {holding: []}}"),
        ("fighters: {A>: {conditions: }}", "fighters: {A>: {conditions: [dizzy]}}"),
        ("fighters: {A>: {skills: {}}}", "fighters: {A>: {skills: {judo: 12}}}"),
        (
            "fighters: {B@x: {conditions: [Suffocating, stunned, 'crippled: hand']}}",
            "fighters: {B@x: {conditions: [stunned, stunned, suffocating]}}",
        ),
        ("turn: b@X", "turn: Nobody"),
        ("turn: B@x", "turn: null"),
        ("owed: null", "owed: defend"),
        ("time: 1", "time: 2"),
        ("second: 1", "second: true"),
        ("refused: null", "refused: held"),
    ],
)
def test_changing_an_expected_value_leaves_it_unmet(met, changed):
    assert check(met) == []
    assert len(check(changed)) == 1


def test_an_unmet_expectation_gives_both_values():
    assert check("fighters: {A>: {hp: 9}}") == ["Expected A>.hp to be 9, but it is 12."]


@pytest.mark.parametrize(
    ("expect", "lines"),
    [
        ("refused: break_free", 0),
        ("refused: Break Free.too soon, turn: A>", 0),
        ("refused: break", 1),
        ("refused: break_free.other", 1),
        ("refused: break_free, turn: B@x", 1),
        ("turn: A>", 1),
    ],
)
def test_a_heading_matches_its_finer_rules_and_the_state_is_still_checked(expect, lines):
    assert len(check(expect, Refused("break_free.too_soon", "Wait."))) == lines


@pytest.mark.parametrize(
    ("expect", "advice"),
    [
        ("targts: {}", "Did you mean targets"),
        ("fighters: {A>: {postur: lying}}", "Did you mean posture"),
        ("fighters: {B@y: {}}", "Did you mean B@x"),
        ("grapples: {A>>B@x@nekc: free}", "Did you mean neck"),
        ("grapples: {B@x: free}", "Holder>Held"),
        ("tick: 3", "field of Exalted"),
    ],
)
def test_a_misspelt_key_is_a_mistake_in_the_file(expect, advice):
    with pytest.raises(BadInput, match=advice):
        check(expect)


def test_the_manuals_example_meets_its_expectations():
    page = (Path(__file__).parents[2] / "docs" / "fight-files.md").read_text(encoding="utf-8")
    file = parse_fight(page.split("```yaml")[1].split("```")[0].encode(), "manual")
    bout = Bout(**sparse(file.setup))
    pin, attack = file.moves
    bout.do(**sparse(pin.move))
    assert unmet(pin.expect, file.rules, bout.fight, bout.events, None) == []
    assert unmet(attack.expect, file.rules, bout.fight, [], bout.refusal("Tam", "attack")) == []
