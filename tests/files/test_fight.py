import json
from unicodedata import normalize

import pytest
import yaml

from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import fight_from, parse_fight, read_fight

CLEAN = """\
rules: gurps
house_rules: {lock_bonus: replaces, training_bonus: false}
fighters:
  Anna: {st: 12, sm: -1, thrust: 1d+2, skills: {sumo: 13}, traits: [combat_reflexes]}
  Zoë B. Ng: {posture: lying, hex: [1, 0], items: {Dirk: {damage: thr-1 imp, reach: "C,1"}}}
grapples: [{holder: Zoë B. Ng, held: Anna, at: left_arm}]
moves:
  - {by: Anna, do: break_free, rolls: {Anna.contest: [2, 3, 4], Zoë B. Ng.contest2: 9}}
  - {by: Zoë B. Ng, do: attack, with: Dirk, rolls: {Anna.defense: 10}}
  - {by: Anna, do: attack, with: kick}
  - {by: gm, do: adjust, target: Anna, set: {hp_lost: 3}, reason: a fall}
"""


def read(text, name="fight.yaml"):
    return parse_fight(text.encode(), name)


def meaning(fight):
    return fight.setup, [step.move for step in fight.moves]


def problems(text, name="fight.yaml"):
    with pytest.raises(BadInput) as bad:
        read(text, name)
    return [str(problem) for problem in bad.value.problems]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("break_free", "Break Free"),
        ("break_free", "break-free"),
        ("break_free", "BreakFree"),
        ("st: 12", "ST: 12"),
        ("st: 12", 'st: "12"'),
        ("st: 12", "st: +12.0"),
        ("sm: -1", "sm: −1"),
        ("left_arm", "Left Arm"),
        ("sumo", "Sumo Wrestling"),
        ("lying", "prone"),
        ("Anna.defense", "anna.Defence"),
        ("contest2", "Contest 2"),
        ("by: Anna", "BY: anna"),
        ("by: gm", "by: GM"),
        ("[2, 3, 4]", "2+3+4"),
        ("[2, 3, 4]", "2 3 4"),
        ("[2, 3, 4]", "2,3,4"),
        ("[2, 3, 4]", "[2 3 4]"),
        ("[2, 3, 4]", '"2, 3, 4"'),
        ("[1, 0]", "1 0"),
        (": 9", ": 09"),
        (": 10", ": 010"),
        ("1d+2", "1D6 + 2"),
        ("thr-1 imp", "Thr − 1 Imp"),
        ("thr-1 imp", "thrust-1 impaling"),
        ('"C,1"', '"c, 1"'),
        ("with: Dirk", "with: dirk"),
        ("with: kick", "with: Kick"),
        ("[combat_reflexes]", "Combat Reflexes"),
        ("rules: gurps", "Rules: GURPS"),
        ("house_rules", "House Rules"),
        ("false", "No"),
        ("hp_lost", "HP lost"),
        ("by: Zoë", normalize("NFD", "by: ZOË")),
        ("  Zoë", normalize("NFD", "  Zoë")),
        ("rules: gurps", "\ufeff---\n# Tuesday\n\nrules: gurps"),
        ("\n", "\r\n"),
        (": ", ":\xa0"),
        ("  - ", "\xa0 -\xa0"),
        ("gurps", "ｇｕｒｐｓ"),
        ("a fall}\n", "a fall}\n---\n"),
    ],
)
def test_a_file_as_people_type_it_means_the_same(clean, typed):
    assert clean in CLEAN
    assert meaning(read(CLEAN.replace(clean, typed))) == meaning(read(CLEAN))


def test_json_and_decoded_data_mean_the_same_as_yaml():
    data = yaml.safe_load(CLEAN.replace("Anna", "Anna 🐍"))
    as_json = read(json.dumps(data | {"$schema": "x"}, indent="\t"), "fight.json")
    assert "Anna 🐍" in as_json.setup.fighters
    assert meaning(as_json) == meaning(fight_from(data))
    assert meaning(as_json) == meaning(read(CLEAN.replace("Anna", "Anna 🐍")))


@pytest.mark.parametrize(
    "name", ["No", "Null", "null", "007", "1e3", "~", "Δρ. Χ", "</script><b onerror=x>", "'[bold]'"]
)
def test_a_name_is_never_reinterpreted(name):
    fight = read(f"""
        rules: gurps
        fighters:
          {name}:
          Bors: {{}}
        moves:
          - by: Bors
            do: grapple
            target: {name}
    """)
    assert fight.moves[0].move.target == next(iter(fight.setup.fighters)) == name.strip("'")


@pytest.mark.parametrize(
    ("typed", "meant"), [("2d6+0 small piercing", "2d pi-"), ("swing cutting", "sw cut")]
)
def test_damage_may_be_spelt_out(typed, meant):
    fighter = read(CLEAN.replace("thr-1 imp", typed)).setup.fighters["Zoë B. Ng"]
    assert fighter.items["Dirk"].damage == meant


def test_null_is_nothing_when_nobody_has_that_name():
    assert read(CLEAN.replace("with: kick", "target: null")).moves[2].move.target is None


def test_each_move_remembers_its_line():
    assert [step.line for step in read(CLEAN).moves] == [8, 9, 10, 11]
    moves = '"moves": [\n{"by": "A", "do": "pass"},\n\n{"by": "A",\n"do": "pass"}]'
    fight = read(f'{{"rules": "gurps", "fighters": {{"A": {{}}, "B": {{}}}},\n{moves}}}')
    assert [step.line for step in fight.moves] == [3, 5]


@pytest.mark.parametrize(
    ("line", "stated", "seed"),
    [("", False, None), ("seed: 42", True, "42"), ("dice: fair", True, None)],
)
def test_a_file_may_say_where_its_dice_come_from(line, stated, seed):
    fight = read(CLEAN + line)
    assert (fight.states_dice, fight.setup.seed) == (stated, seed)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "advice"),
    [
        ("posture", "postur", 5, "Did you mean posture?"),
        ("break_free", "brake_free", 8, "Did you mean break_free?"),
        ("left_arm", "lefft_arm", 6, "Did you mean left_arm?"),
        ("target: Anna", "target: Ana", 11, "Did you mean Anna?"),
        ("Anna.defense", "Ana.defense", 9, "Did you mean Anna?"),
        ("Anna.defense", "Anna.defnse", 9, "Did you mean defense?"),
        ("Anna.defense", "defense", 9, "such as Anna.defense"),
        ("sumo", "judoo", 4, "Did you mean judo?"),
        ("sumo", "wrestlnig", 4, "Did you mean wrestling?"),
        ("combat_reflexes", "combat_reflex", 4, "Did you mean combat_reflexes?"),
        ("hp_lost", "hp_lots", 11, "Did you mean hp_lost?"),
        ("lock_bonus", "lock", 2, "pin_contest"),
        ("replaces", "doubles", 2, "Choose from: "),
        ("rules: gurps", "rules: grups", 1, "Did you mean gurps?"),
        ("rules: gurps", "rule: gurps", 1, "Did you mean rules?"),
        ("rules: gurps", "rules:", 1, "`rules: gurps`"),
        ("rules: gurps", "```yaml\nrules: gurps", 1, "Take out the lines with ```"),
        ("rules: gurps\n", "", 1, "`rules: gurps`"),
        ("st: 12", "stamina: 3", 4, "field of Exalted"),
        ("break_free", "crush", 8, "move of Exalted"),
        ("st: 12", "st: 12, st: 13", 4, "given twice"),
        ("st: 12", "st: 12, ST: 13", 4, "given twice"),
        ("Anna.defense: 10", "Anna.defense: 10, anna.defence: 9", 9, "given twice"),
        ("grapples:", "  ANNA: {}\ngrapples:", 6, "given twice"),
        ("grapples:", "  GM: {}\ngrapples:", 6, "reserved"),
        ("grapples:", '  "A\\e[2J": {}\ngrapples:', 6, "'A\\x1b[2J' has a control character"),
        ("grapples:", "  A\u202eB: {}\ngrapples:", 6, "'A\\u202eB' has a control character"),
        ("a fall", "a\x07fall", 11, "control character '\\x07'"),
        ("st: 12", "st: -3", 4, "at least 0"),
        ("st: 12", "st: 12.5", 4, "a whole number"),
        ("st: 12", "st: true", 4, "a whole number"),
        ("st: 12", "st:12", 4, "space after the colon"),
        ("1d+2", "1d8", 4, "Such as `1d+2`"),
        ("[1, 0]", "[1]", 5, "a list of 2"),
        ("held: Anna", "held: zoë b. ng", 6, "both holder and held"),
        ("by: Anna, do: attack", "do: attack", 10, "`by` is missing"),
        ("defense: 10", "defense: made by 2", 9, "Only `grapple dispute`"),
        ("  - {by: gm", "\t- {by: gm", 11, "not tabs"),
    ],
)
def test_a_mistake_gets_its_file_its_line_and_advice(clean, typed, line, advice):
    (problem,) = problems(CLEAN.replace(clean, typed, 1))
    assert problem.startswith(f"fight.yaml:{line}: ")
    assert advice in problem
    assert problem.isprintable()


def test_a_field_that_the_rules_reject_is_found_however_it_was_spelt():
    text = "rules: gurps\nfighters: {A: {}, B: {}}\nGrapples:\n- {holder: A, held: B}\n"
    (problem,) = problems(text + "- {holder: b, held: B}")
    assert problem.startswith("fight.yaml:5: Grapples[1]: ")


def test_all_mistakes_are_reported_in_one_run_in_order():
    text = CLEAN.replace("st: 12", "st: x, st: y").replace("kick", "kick, at: nek")
    found = problems(text.replace("hp_lost: 3", "hp_lost: lots"))
    assert [problem.split(":")[1] for problem in found] == ["4", "4", "10", "11"]


def test_a_mistake_in_one_fighter_hides_none_in_the_rest_of_the_opening():
    found = problems("rules: gurps\nfighters:\n  A: {st: x}\n  gm: {}\norder: [A]")
    assert [problem.split(":")[1] for problem in found] == ["3", "4", "5"]


def test_the_list_of_mistakes_is_capped():
    found = problems(CLEAN + "  - {by: Anna, do: dance}\n" * 500)
    assert len(found) == 51
    assert found[-1] == "fight.yaml: Stopped after 50 mistakes."


@pytest.mark.parametrize("skill", ["Judo Sport", "Karate Art", "Drawing", "Leg Lock", "Stealth"])
def test_an_unrelated_skill_is_kept(skill):
    skills = read(CLEAN.replace("sumo", skill)).setup.fighters["Anna"].skills
    assert skills == {skill.lower().replace(" ", "_"): 13}


def test_impossible_dice_and_unknown_items_are_left_to_the_rules():
    move = read(CLEAN.replace("with: Dirk", "with: Mace").replace(": 10", ": 19")).moves[1].move
    assert (move.with_, move.rolls) == ("Mace", {"Anna.defense": 19})


def test_a_fighter_and_an_item_are_known_from_when_they_enter():
    enter = "  - {by: gm, do: enter, target: Cara, fighter: {items: {Net: {}}}, reason: late}\n"
    attack = "  - {by: cara, do: attack, with: NET}\n"
    move = read(CLEAN + enter + attack).moves[-1].move
    assert (move.by, move.with_) == ("Cara", "Net")
    assert "no fighter 'cara'" in problems(CLEAN + attack + enter)[0]


def test_two_fighters_items_of_one_name_are_spelt_alike():
    fight = read(CLEAN.replace("st: 12", "items: {dirk: {}}"))
    assert [list(each.items) for each in fight.setup.fighters.values()] == [["dirk"], ["dirk"]]
    assert fight.moves[1].move.with_ == "dirk"


def test_a_mistake_in_json_has_its_line():
    assert problems('{"rules": "gurps",\n"fighters": {"A":\n{"sts": 1}}}', "f.json")[0].startswith(
        "f.json:3: fighters.A.sts: "
    )
    assert problems('{"rules": "gurps",\n"fighters": {]}', "f.json")[0].startswith(
        "f.json:2: This is not valid JSON"
    )


def test_a_lone_surrogate_is_no_name():
    (problem,) = problems('{"rules": "gurps", "fighters": {"A\\ud800": {}}}', "f.json")
    assert "'A\\ud800' has a control character" in problem


def test_a_file_that_cannot_be_opened_says_so(tmp_path):
    with pytest.raises(BadInput, match=r"none\.yaml: This cannot be read: No such file"):
        read_fight(tmp_path / "none.yaml")
