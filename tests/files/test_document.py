import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.fight import MAX_FIGHT_BYTES, parse_fight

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
    with pytest.raises(BadInput, match="limit of 64 MB"):
        parse_fight(bytes(MAX_FIGHT_BYTES + 1), "f")
