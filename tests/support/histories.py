"""A short arm lock whose every move is known, and random histories of every kind."""

import pytest

from grapple_fsm.files.fight import parse_fight
from grapple_fsm.files.moves import move_from
from grapple_fsm.review.play import play
from tests.support.random_play import FIGHTERS, known_secret, random_history

ARM_LOCK = """\
rules: gurps
fighters:
  Anna: {st: 12, dx: 13, skills: {judo: 15}}
  Bors: {st: 13, dx: 11}
moves:
  - {by: Anna, do: grapple, target: Bors, at: right_arm, rolls: {Anna.attack: [2, 3, 4]}}
  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 12}}
  - {by: Bors, do: pass, ref: chat-3}
  - {by: Anna, do: arm_lock, rolls: {Anna.attack: 10}}
  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 13}}
  - {by: Bors, do: break_free, rolls: {Bors.contest: 10, Anna.contest: 11}}
  - {by: Anna, do: lock_damage, rolls: {Anna.contest: 11, Bors.contest: 11}}
  - {by: Anna, do: pass}
  - {by: Bors, do: break_free, rolls: {Bors.contest: 8, Anna.contest: 15}}
  - {by: Anna, do: pass}
  - {by: Bors, do: break_free, rolls: {Bors.contest: 12, Anna.contest: 9}}
"""

ODD_NAMES = ("Dr. Ö>x@y: #1", "null", "No")

_KINDS = {
    "given dice": lambda game: {},
    "fair dice": lambda game: {"dice": "fair"},
    "seeded dice and free turns": lambda game: {"dice_seed": "pips", "turns": "free"},
    "odd names": lambda game: {
        "fighters": dict(zip(ODD_NAMES, FIGHTERS[game].values(), strict=True))
    },
}
CASES = [(game, kind) for game in FIGHTERS for kind in _KINDS]
every_kind = pytest.mark.parametrize(("game", "kind"), CASES)


def corrected_history(game, kind, moves=60, corrections=0.15):
    seed, setup = CASES.index((game, kind)), _KINDS[kind](game)
    return random_history(game, seed, moves, corrections=corrections, encounter="random", **setup)


def played(text, encounter="lock", secret=0):
    with known_secret(secret):
        result = play(parse_fight(text.encode(), "fight.yaml"), encounter)
    assert list(result.problems("fight.yaml")) == []
    return result.draft


def submit(draft, by, do, **fields):
    """Write `with_` for `with`. The game master's reason is filled in."""
    fields = {key.rstrip("_"): value for key, value in fields.items()}
    if by == "gm":
        fields.setdefault("reason", "a test")
    return draft.submit(move_from(draft.rules, draft.latest.fight, {"by": by, "do": do, **fields}))
