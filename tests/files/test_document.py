import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import MAX_FIGHT_BYTES, parse_fight
from grapple_fsm.files.parse.document import Document, check_limits
from grapple_fsm.files.parse.limits import MAX_SCALAR, MAX_VALUES, PastLimit, abridged

_LAUGHS = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
_MERGES = "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60))


def test_anchors_and_merges_work_in_moderation():
    text = b"""
        rules: gurps
        fighters:
          A: &guard {st: 12, dx: 11}
          B: *guard
          C: {dx: 14, <<: *guard}
    """
    fighters = parse_fight(text, "f.yaml").setup.fighters
    assert [(each.st, each.dx) for each in fighters.values()] == [(12, 11), (12, 11), (12, 14)]


def test_a_mistake_behind_an_alias_has_the_line_of_the_alias():
    with pytest.raises(BadInput) as bad:
        parse_fight(b"rules: gurps\nfighters:\n  A: &a\n    st: x\n  B: *a", "f.yaml")
    assert [problem.line for problem in bad.value.problems] == [4, 5]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (f"a0: &a0 x\n{_LAUGHS}".encode(), "Aliases repeat more"),
        (f"a0: &a0 {{x: y}}\n{_MERGES}".encode(), "Aliases repeat more"),
        (f"a: &a {'x' * 10**6}\nb: [{'*a, ' * 100}]".encode(), "Aliases repeat more"),
        (b"a: &a [*a]", "No anchor 'a' ends before this"),
        (b"a: " + b"[" * 10**6, "nests more than 32"),
        (b"- " * 10**5, "nests more than 32"),
        (b'{"a":' * 10**5, "nests more than 32"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "nests more than 32"),
        (b"rules: !!python/name:os.system", "tag"),
        (b"rules: gurps\n---\nrules: exalted", "f:3: A second document"),
        (b"? [a]\n: b", "A key cannot be"),
        (b"<<: 3", "a mapping after"),
        (b"rules: gurps\nfighters: {Zo\xeb: {}}", "f:2: This is not UTF-8"),
        ("rules: gurps".encode("utf-16"), "not UTF-8"),
        (b'rules: "\\ud800"', "not valid YAML"),
        (b"", "`rules` is missing"),
        (b"- a", "Expected a fight"),
    ],
    ids=range(17),
)
def test_what_is_no_fight_file_is_refused_by_name(data, message):
    with pytest.raises(BadInput, match=message):
        parse_fight(data, "f")


def test_a_file_past_the_size_limit_is_refused_unread():
    with pytest.raises(BadInput, match="limit of 32 MB"):
        parse_fight(bytes(MAX_FIGHT_BYTES + 1), "f")


_OPENING = "rules: gurps\nfighters: {A: {}, B: {}}\nmoves:\n"
_LONG = {
    "one line": _OPENING + "  - {by: A, do: pass, rolls: {A.will: [1, 2, 3]}}\n" * 9000,
    "block": _OPENING + "  - by: A\n    do: pass\n" * 20_000,
}
_BREACHES = {
    "nests": "  - " + "[[], " * 40 + "]" * 40,
    "levels deep": "  - " + "- " * 40,
    "Aliases repeat": f"a0: &a0 x\n{_LAUGHS}",
    "values": f"  - {{by: A, ref: [{'1,' * MAX_VALUES}]}}",
    "longer than 8 MB": f"seed: '{'x, ' * (MAX_SCALAR // 2)}🎲'",
}


@pytest.mark.parametrize("style", _LONG)
@pytest.mark.parametrize("message", _BREACHES)
def test_a_breach_at_the_end_of_a_large_file_is_found_without_reading_its_moves(style, message):
    data = (_LONG[style] + _BREACHES[message]).encode()
    assert abridged(data).count("pass") < data.count(b"pass") / 10
    with pytest.raises(PastLimit) as past:
        check_limits(data)
    (mistake,) = past.value.mistakes
    assert message in mistake.message
    assert 0 < mistake.line - _LONG[style].count("\n") < 10


def test_a_breach_at_the_end_of_large_json_is_found_the_same_way():
    moves = '{"by":"A","do":"pass"},' * 20_000
    with pytest.raises(PastLimit):
        check_limits(f'{{"rules":"gurps","moves":[{moves}{"[" * 40}{"]" * 40}]}}'.encode())


@pytest.mark.parametrize("entry", ["1,", "{},", "[1],"])
def test_what_is_no_move_counts_toward_the_opening(entry):
    with pytest.raises(BadInput, match="more than 100,000 values"):
        parse_fight(f"{_OPENING} [{entry * MAX_VALUES}]".encode(), "f")


def test_a_long_fight_may_have_brackets_and_stars_in_its_text():
    move = "  - {by: A, do: other, note: '*sigh* :-[ " + "[" * 40 + "'}\n"
    fight = parse_fight((_LONG["block"] + move * 500).encode(), "f")
    assert (len(fight.moves), fight.moves[-1].line) == (20_500, 40_503)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("  - by:A\n    do: pass", "f:4: .*colon and a space"),
        ("  - by：A\n    do: pass", "f:4: .*plain colon"),
        ("  - by: A\n    note: she said: no", "f:5: .*quotes around text that has a colon"),
        ("  – by: A\n    do: pass", "f:4: .*plain `-`"),
        ("  - {by: A, do: other, note: ducks, then runs}", "f:4: .*text that has a comma"),
        ("  - {by: A, do: pass, time 3}", "f:4: .*colon and a space"),
        ("  - {by: A, do: pass, rolls: {A.will: 2+3+4=10}}", "f:4: .*add up to 9, not '10'"),
        (f"  - {{do: pass, by: {'A' * 30_000}}}", "f:4: .*far too long"),
    ],
    ids=range(8),
)
def test_a_slip_in_typing_gets_its_line_and_its_cure(line, advice):
    with pytest.raises(BadInput, match=advice):
        parse_fight((_OPENING + line).encode(), "f")


def test_faces_may_be_followed_by_their_sum():
    text = _OPENING + "  - {by: A, do: pass, rolls: {A.will: 2 + 3 + 4 = 9}}"
    assert parse_fight(text.encode(), "f").moves[0].move.rolls == {"A.will": (2, 3, 4)}


@pytest.mark.parametrize("typed", ["O’Neil", "Ｏ＇Ｎｅｉｌ", "o'neil\u200b"])
def test_a_name_is_found_whatever_a_phone_or_a_web_page_did_to_it(typed):
    text = f"rules: gurps\nfighters:\n  O'Neil:\nmoves: [{{by: {typed}, do: pass}}]"
    assert parse_fight(text.encode(), "f").moves[0].move.by == "O'Neil"


def test_numbers_after_a_comma_in_braces_belong_to_the_value_before_them():
    read = Document("{reach: C,1, to: 1, 0, Anna: , 007: , note: x}").value
    assert (read["reach"], read["to"], list(read)) == (
        "C,1",
        "1,0",
        ["reach", "to", "Anna", "007", "note"],
    )
