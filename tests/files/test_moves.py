import pytest

from grapple_fsm.engine.registry import rule_set
from grapple_fsm.errors import BadInput
from grapple_fsm.files import moves
from tests.support.bout import Bout
from tests.support.sheets import gcs

GURPS, EXALTED = rule_set("gurps"), rule_set("exalted")


def move_from(**fields):
    bout = Bout("gurps", fighters={"Anna": {"items": {"Dirk": {}, "Kick": {}}}, "7": {}})
    return moves.move_from(GURPS, bout.fight, fields)


def test_every_scalar_may_be_text():
    typed = move_from(By="anna", Do="Grapple", hands="1", rapid_strike="True", target="7")
    assert typed == move_from(by="Anna", do="grapple", hands=1, rapid_strike=True, target=7)
    assert (typed.hands, typed.rapid_strike, typed.target) == (1, True, "7")


@pytest.mark.parametrize("hex", ["1,-2", "1 -2", "(1, −2)", "+1,-2", [1, "-2"], (1, -2)])
def test_a_hex_may_be_text(hex):
    assert move_from(by="Anna", do="move", to=hex).to == (1, -2)


@pytest.mark.parametrize(("typed", "meant"), [("DIRK", "Dirk"), ("kick", "kick"), ("Kick", "Kick")])
def test_an_item_takes_its_declared_spelling(typed, meant):
    assert move_from(by="Anna", do="attack", **{"with": typed}).with_ == meant


def test_the_logs_own_moves_are_read_too():
    assert move_from(by="GM", do="Rewind", to="3", reason="misheard").to == 3


def test_a_fighter_may_enter_with_an_uploaded_sheet_but_not_a_path():
    def enter(sheet):
        return move_from(by="gm", do="enter", target="Hild", fighter={"sheet": sheet})

    assert enter({"text": gcs()}).fighter.st == 13
    with pytest.raises(BadInput, match="A path is not opened here"):
        enter(__file__)


@pytest.mark.parametrize(
    "hands", [True, 1.5, float("nan"), 10**5000, [], {}, None, "two"], ids=range(8)
)
def test_a_value_of_the_wrong_kind_names_its_field(hands):
    with pytest.raises(BadInput, match=r"^hands: Expected a whole number"):
        move_from(by="Anna", do="regrip", hands=hands)


def test_house_rules_are_typed():
    typed = {"Slam Damage": "−2", "option-on-hit": "yes", "piercing": "Ignores Four"}
    assert moves.house_rules_from(EXALTED, typed) == {
        "slam_damage": -2,
        "option_on_hit": True,
        "piercing": "ignores_four",
    }


def test_an_unknown_house_rule_or_value_lists_the_known_ones():
    with pytest.raises(BadInput) as bad:
        moves.house_rules_from(GURPS, {"lock_bonsu": "stacks", "pin_grip": "torsoo"})
    unknown, wrong = (problem.message for problem in bad.value.problems)
    assert all(key in unknown for key in GURPS.house_rules)
    assert wrong.endswith("Choose from: any, torso.")


def test_some_of_a_fighters_fields_stay_just_those():
    typed = {"ST": "14", "skills": {"Judo": "12"}}
    assert moves.fighter_fields_from(GURPS, typed) == {"st": 14, "skills": {"judo": 12}}


def test_names_take_their_declared_spelling():
    assert moves.fighter_named(["Dr. No"], "dr.  no") == "Dr. No"
    assert moves.roll_named(GURPS, ["Dr. No"], "dr. no.Contest1") == "Dr. No.contest"


@pytest.mark.parametrize(
    ("typed", "roll"), [("09", 9), (9, 9), ("2+3+4", (2, 3, 4)), (["10"], (10,)), ("[10]", (10,))]
)
def test_a_given_roll_is_a_result_or_faces(typed, roll):
    assert moves.given_roll(typed) == roll


@pytest.mark.parametrize("typed", ["", "9+", "2d6", "10-12", True, None, [[1]], 10**7])
def test_anything_else_is_no_roll(typed):
    with pytest.raises(BadInput):
        moves.given_roll(typed)


def test_a_json_body_keeps_its_types():
    assert moves.decode_json(b'\xef\xbb\xbf{"a": [1, true, null]}') == {"a": [1, True, None]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"a": 1, "b": 2, "a": 3}', "'a' is given twice"),
        (b"[" * 33 + b"]" * 33, "nests"),
        (b"[" * 10**5, "nests"),
        (b"[NaN]", "no number"),
        (b"9" * 5000, "too many digits"),
        (b"{", "not valid JSON"),
        (b"\xff", "not UTF-8"),
        (b" " * (moves.MAX_JSON_BYTES + 1), "limit of 8 MB"),
        (b"[" + b"{}," * 500_000, "more than 400,000 values"),
    ],
    ids=range(9),
)
def test_a_bad_json_body_is_refused(data, message):
    with pytest.raises(BadInput, match=message):
        moves.decode_json(data)


@pytest.mark.parametrize(
    ("rules", "typed", "do", "field"),
    [
        ("gurps", "Dodge", "defend", "with: dodge"),
        ("gurps", "kick", "attack", "with: kick"),
        ("gurps", "stand", "posture", "to: standing"),
        ("exalted", "parry", "defend", "with: parry"),
        ("exalted", "punch", "attack", "with: punch"),
        ("exalted", "jump", "move", "how: jump"),
    ],
)
def test_a_manner_typed_as_a_move_is_answered_with_its_move(rules, typed, do, field):
    bout = Bout(rules, fighters={"A": {}})
    with pytest.raises(BadInput, match=f"The move is `{do}`, and it takes `{field}`"):
        moves.move_from(bout.rules, bout.fight, {"by": "A", "do": typed})


def test_a_choice_of_two_is_listed_and_not_guessed():
    with pytest.raises(BadInput, match="Choose from: exalt, mortal"):
        moves.fighter_fields_from(EXALTED, {"kind": "extra"})
