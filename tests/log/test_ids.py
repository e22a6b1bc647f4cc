import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.log.ids import checked_id, new_id


@pytest.mark.parametrize("text", ["a", "7", "Friday-night_2.b", "x" * 64])
def test_a_plain_id_is_kept_as_it_is(text):
    assert checked_id(text) == text


@pytest.mark.parametrize(
    "text", ["", "..", "-x", "a b", "a/b", "a{b}", "a*", "a:b", "å", "a\n", "\x1b[2J", "x" * 65]
)
def test_an_unsafe_id_is_refused_in_printable_words(text):
    with pytest.raises(BadInput, match="not an encounter id") as raised:
        checked_id(text)
    assert str(raised.value).isprintable()


def test_new_ids_are_valid_and_differ():
    assert len({checked_id(new_id()) for _ in range(1000)}) == 1000
