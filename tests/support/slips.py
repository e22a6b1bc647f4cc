"""Random fights as people type them up, each with one planted slip that makes a move fail.

Slips are planted in the file's plain fields and checked with `play`, and owe nothing to `blame`.
"""

import random
from typing import Any, NamedTuple

import msgspec

from grapple_fsm.errors import GrappleError
from grapple_fsm.files.fight import FightFile, fight_from
from grapple_fsm.files.writing import sparse
from grapple_fsm.review.blame import blame
from grapple_fsm.review.exports.as_fight import expectation
from grapple_fsm.review.play import play
from grapple_fsm.review.unstruck import unstruck_moves
from tests.support.random_play import FIGHTERS, random_history

DICE = ("totals", "faces", "totals", "faces", "seeded")
# What a file expects: nothing, something of one move in ten and the last, or all of every move.
EXPECTS = ("none", "few", "all")
LOCATIONS = ("torso", "neck", "face", "left_arm", "right_arm", "left_leg", "right_hand")
_PLANTINGS = 30
# To fail late, a slip is planted at most so many moves earlier.
_REACH = 30


class Planted(NamedTuple):
    """`fields` are those of `file`, and `clean` are the same without the slip."""

    file: FightFile
    fields: dict[str, Any]
    clean: dict[str, Any]
    move: int
    fails_at: int


def typed_up(game, rng, moves, dice, expects):
    """The fields of a file that plays. Half are duels, and a fifth have free turns."""
    names = rng.sample(list(FIGHTERS[game]), rng.choice([2, 3]))
    setup = {
        "fighters": {name: FIGHTERS[game][name] for name in names},
        "turns": "free" if rng.random() < 0.2 else "ordered",
        **({"dice_seed": str(rng.random())} if dice == "seeded" else {}),
    }
    log = random_history(game, rng.random(), moves, **setup)
    rules, unstruck = log.rules, {move.n: move for move in unstruck_moves(log)}
    fields = {**sparse(log.opening.setup), "moves": []}
    for _, record, _ in log.walk():
        typed, move = sparse(record.move), unstruck.get(record.n)
        if dice == "totals" and "rolls" in typed:
            results = {str(it.name): it.result for it in record.events if it.type == "rolled"}
            typed["rolls"] = {name: results[name] for name in typed["rolls"]}
        few = expects == "few" and (rng.random() < 0.1 or record.n == moves)
        if move and (few or expects == "all"):
            views = rules.view(move.before.fight), rules.view(move.after.fight)
            typed["expect"] = expectation(rules, move, *views)
        fields["moves"].append(typed)
    return msgspec.json.decode(msgspec.json.encode(fields))


def _one(rng, fields, fits):
    """A move that fits, and its number."""
    return rng.choice([(n, move) for n, move in enumerate(fields["moves"], 1) if fits(move)])


def die(rng, fields):
    """Any other total, or one face or all of them thrown again."""
    n, move = _one(rng, fields, lambda move: move.get("rolls"))
    name, d6 = rng.choice(list(move["rolls"])), fields["rules"] == "gurps"
    if isinstance(roll := move["rolls"][name], int):
        move["rolls"][name] = rng.randint(3, 18) if d6 else rng.randint(0, 8)
    else:
        for at in rng.choice([range(len(roll)), [rng.randrange(len(roll))]]):
            roll[at] = rng.randint(1, 6 if d6 else 10)
    return n


def swap(rng, fields):
    n, move = _one(rng, fields, lambda move: len(move.get("rolls", ())) > 1)
    rolls = move["rolls"]
    one, other = rng.sample(list(rolls), 2)
    rolls[one], rolls[other] = rolls[other], rolls[one]
    return n


def target(rng, fields):
    n, move = _one(rng, fields, lambda move: "target" in move)
    move["target"] = rng.choice([name for name in fields["fighters"] if name != move["by"]])
    return n


def location(rng, fields):
    n, move = _one(rng, fields, lambda move: "at" in move or move["do"] in ("grapple", "attack"))
    move["at"] = rng.choice(LOCATIONS)
    return n


def left_out(rng, fields):
    n, _ = _one(rng, fields, bool)
    del fields["moves"][n - 1]
    return n


def twice(rng, fields):
    n, move = _one(rng, fields, bool)
    fields["moves"].insert(n, move)
    return n + 1


def score(rng, fields):
    fighter = rng.choice(list(fields["fighters"].values()))
    parts = [fighter, *(each for each in fighter.values() if isinstance(each, dict))]
    part, key = rng.choice([(it, key) for it in parts for key in it if type(it[key]) is int])
    part[key] += rng.choice([-3, -2, -1, -1, 1, 1, 2, 3])
    return 0


def house_rule(rng, fields):
    rules = fight_from(fields | {"moves": []}).rules
    key, rule = rng.choice(list(rules.house_rules.items()))
    fields["house_rules"][key] = rng.choice(rule.values)
    return 0


SLIPS: dict[str, Any] = {
    each.__name__: each
    for each in (die, swap, target, location, left_out, twice, score, house_rule)
}


def slips_of(game):
    """Only GURPS has locations."""
    return [kind for kind in SLIPS if kind != "location" or game == "gurps"]


def fails_at(file):
    moves = play(file).moves
    return next((n for n, each in enumerate(moves, 1) if each.surprise or each.unmet), None)


def planted(game, seed, kind, expects, moves=60, fails_after=0):
    """The failure is in a move that was typed after the slip, and not in its own."""
    rng = random.Random(f"{game} {seed}")
    # A gap, or a second copy, has the number of a move that comes after the slip.
    shifts = kind in ("left_out", "twice")
    while True:
        dice = rng.choice(DICE[:-1] if kind in ("die", "swap") else DICE)
        clean = typed_up(game, rng, moves, dice, expects)
        for _ in range(_PLANTINGS):
            fields = msgspec.json.decode(msgspec.json.encode(clean))
            try:
                n = SLIPS[kind](rng, fields)
                if n < fails_after - _REACH:
                    continue
                if n and not shifts:
                    fields["moves"][n - 1].pop("expect", None)
                failure = fails_at(file := fight_from(fields))
            except (IndexError, GrappleError):
                continue
            if failure and failure > max(n - shifts, fails_after):
                return Planted(file, fields, clean, n, failure)


def nth_planted(game, n, moves=60):
    """The kinds of slip take turns, and then how much the file expects."""
    kinds = slips_of(game)
    turn, kind = divmod(n, len(kinds))
    return planted(game, n, kinds[kind], EXPECTS[turn % len(EXPECTS)], moves)


def place_of_slip(game, n):
    """Among the suspects, from 1. It is 0 if the slip is not there."""
    slip = nth_planted(game, n)
    suspects = [each.move for each in blame(slip.file).suspects]
    return suspects.index(slip.move) + 1 if slip.move in suspects else 0
