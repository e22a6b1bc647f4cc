import hashlib
import hmac
import json
import struct
from collections import Counter
from pathlib import Path

import pytest

from grapple_fsm.engine.dice import derive
from grapple_fsm.engine.dice.named import Dice, RollName, Thrown
from grapple_fsm.engine.dice.rollers import Derived, Given, Inherited
from grapple_fsm.errors import Refused

D6 = (1, 2, 3, 4, 5, 6)
THREE = Dice(3, D6)
ATTACK = RollName("Anna", "attack")
VECTORS = json.loads((Path(__file__).parents[2] / "events/dice-vectors.json").read_bytes())


def published_face(vector, index):
    """The derivation as the docs give it, sharing no code with the package."""
    sides = int(vector["dice"].split("d")[1])
    named = [vector[key] for key in ("n", "fighter", "purpose", "nth")]
    message = b""
    for part in [len(vector["salts"]), *vector["salts"], *named, index, 0]:
        data = str(part).encode()
        message += struct.pack(">I", len(data)) + data
    digest = hmac.new(vector["key"].encode(), message, hashlib.sha256).digest()
    return struct.unpack(">I", digest[:4])[0] % sides + 1


@pytest.mark.parametrize("vector", VECTORS)
def test_the_published_vectors_follow_from_the_published_method(vector):
    size = int(vector["dice"].split("d")[0])
    assert vector["faces"] == [published_face(vector, index) for index in range(size)]
    assert vector["commitment"] == hashlib.sha256(vector["key"].encode()).hexdigest()


def test_a_word_that_would_bias_a_die_is_drawn_again(monkeypatch):
    words = iter([2**32 - 4, 2**32 - 5])
    monkeypatch.setattr(derive.hmac, "digest", lambda *_: next(words).to_bytes(4))
    assert derive.derive_faces("key", [], 1, ATTACK, Dice(1, D6)) == (6,)


def test_derived_faces_are_evenly_spread():
    counts = Counter(derive.derive_faces("key", [], 1, ATTACK, Dice(12000, D6)))
    chi_squared = sum((count - 2000) ** 2 / 2000 for count in counts.values())
    assert set(counts) == set(D6)
    assert chi_squared < 20.5


def test_every_input_changes_the_dice():
    many = Dice(20, D6)
    inputs = [
        ("key", ["ab", "c"], 1, ATTACK),
        ("key2", ["ab", "c"], 1, ATTACK),
        ("key", ["a", "bc"], 1, ATTACK),
        ("key", ["ab", "c"], 2, ATTACK),
        ("key", ["ab", "c"], 1, RollName("Anna", "attack", 2)),
        ("key", ["ab", "c"], 1, RollName("Bors", "attack")),
        ("key", ["ab", "c"], 1, RollName("Anna", "damage")),
    ]
    assert len({derive.derive_faces(*each, many) for each in inputs}) == len(inputs)


def test_given_dice_come_first_and_the_seed_supplies_the_rest():
    roller = Given({"Anna.attack": (2, 3, 4)}, Derived("seed", (), 1, "seeded"))
    assert roller.throw(ATTACK, THREE) == Thrown(9, (2, 3, 4), "given")
    assert roller.throw(RollName("Anna", "attack", 2), THREE).source == "seeded"


@pytest.mark.parametrize("given", [2, 19, (1, 2), (1, 2, 3, 4), (0, 1, 2), (1, 2, 7)])
def test_an_impossible_roll_is_refused_by_name(given):
    with pytest.raises(Refused, match=r"Anna\.attack") as refused:
        Given({"Anna.attack": given}).throw(ATTACK, THREE)
    assert refused.value.rule == "dice"


def test_inherited_dice_shrink_but_never_grow():
    roller = Inherited({ATTACK: Thrown(9, (2, 3, 4), "fair")})
    assert roller.throw(ATTACK, Dice(2, D6)) == Thrown(5, (2, 3), "inherited")
    assert roller.throw(ATTACK, Dice(4, D6)) is None


def test_a_bare_result_is_inherited_only_by_dice_that_could_give_it():
    roller = Inherited({ATTACK: Thrown(9, None, "given")})
    assert roller.throw(ATTACK, Dice(2, D6)) == Thrown(9, None, "inherited")
    assert roller.throw(ATTACK, Dice(1, D6)) is None
