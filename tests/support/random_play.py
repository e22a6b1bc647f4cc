"""Seeded legal play, chosen from what each rule set offers."""

import random
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from grapple_fsm.engine.dice.named import Thrown
from grapple_fsm.engine.judging import is_legal
from grapple_fsm.engine.registry import rule_set
from grapple_fsm.errors import Refused
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.judge import resolution
from grapple_fsm.referee.moves import Overrule, PlayAgain, Rewind
from grapple_fsm.referee.schema import move_types

FIGHTERS = {
    "gurps": {
        "Anna": {"st": 12, "dx": 13, "ht": 11, "hp": 16, "skills": {"judo": 15}},
        "Bors": {
            "st": 14,
            "dx": 11,
            "ht": 12,
            "skills": {"wrestling": 13},
            "items": {"knife": {"skill": 12, "damage": "thr-1 imp", "reach": "C"}},
        },
        "Cara": {"st": 11, "dx": 12, "dr": {"all": 1}, "skills": {"sumo": 13, "karate": 12}},
    },
    "exalted": {
        "Jade": {
            "strength": 3,
            "dexterity": 4,
            "martial_arts": 4,
            "charms": ["flow_like_blood"],
            "can_carry": True,
        },
        "Ox": {"strength": 5, "stamina": 4, "martial_arts": 2, "armor": {"bashing": 5}},
        "Thug": {"kind": "mortal", "strength": 3, "martial_arts": 3, "dodge": 2},
    },
}
HEALED = {
    "gurps": {"hp_lost": 0, "fp_lost": 0, "conditions": [], "posture": "standing"},
    "exalted": {"bashing": 0, "lethal": 0, "posture": "standing"},
}
# Left to chance, most turns would be spent on these, and few grapples would get far.
RARE = {"pass", "other", "aim", "feint", "concentrate", "wait", "move", "posture", "ready", "charm"}
RARE |= {"release", "ease", "regrip", "break", "throw", "withdraw", "attack"}


class TableDice:
    """Rolls whatever is asked, and remembers it as a player would write it down."""

    def __init__(self, rng):
        self.rng = rng
        self.rolls = {}

    def throw(self, name, dice):
        faces = tuple(self.rng.randint(1, dice.sides) for _ in range(dice.size))
        self.rolls[str(name)] = faces
        return Thrown(dice.result(faces), faces, "given")


def random_setup(name, rng, **fields):
    rules = rule_set(name)
    house_rules = {key: rng.choice(rule.values) for key, rule in rules.house_rules.items()}
    setup = {"rules": name, "fighters": FIGHTERS[name], "house_rules": house_rules, **fields}
    return msgspec.convert(setup, rules.setup_type)


def gm_move(rules, do, **fields):
    return msgspec.convert(
        {"by": "gm", "do": do, "reason": "why not", **fields}, move_types(rules)[do]
    )


def random_move(rules, fight, rng):
    """A legal move with no dice. The game master heals someone now and then, so play never ends."""
    if fight.turn is not None and rng.random() > 0.03:
        anyone = fight.turns == "free" and not fight.owed and rng.random() < 0.4
        for name in (rng.choice(fight.order) if anyone else fight.turn, fight.turn):
            kinds = {}
            for move in rules.candidates(fight, name):
                kinds.setdefault(move.do, []).append(move)
            for do in sorted(kinds, key=lambda do: rng.expovariate(1 if do in RARE else 12)):
                rng.shuffle(kinds[do])
                for move in kinds[do]:
                    if is_legal(rules, fight, move):
                        return move
        raise AssertionError(f"{fight.turn} is to move but has no legal move")
    healed = HEALED[rules.name] | {"hex": [0, 0]}
    return gm_move(rules, "adjust", target=rng.choice(fight.order), set=healed)


def random_correction(history, rng):
    n, common = history.latest.n, {"by": "gm", "reason": "second thoughts"}
    recent = rng.randint(max(n - 8, 0), n)
    key, rule = rng.choice(list(history.rules.house_rules.items()))
    return rng.choice(
        [
            Rewind(to=max(recent - 1, 0), **common),
            Overrule(move=max(recent, 1), verdict=rng.choice(["success", "failure"]), **common),
            PlayAgain(move=max(recent, 1), **common),
            gm_move(history.rules, "house_rule", set={key: rng.choice(rule.values)}),
        ]
    )


def with_table_dice(history, move, rng):
    """The move with the dice that it needs, unless the encounter has its own."""
    setup = history.opening.setup
    if setup.seed or setup.dice == "fair":
        return move
    dice = TableDice(rng)
    resolution(history, history.latest, move, dice)
    return replace(move, rolls=dice.rolls)


def play_randomly(draft, rng, moves, corrections=0.0):
    """Add this many moves to a draft, of which about this share are corrections."""
    goal = draft.latest.n + moves
    while draft.latest.n < goal:
        if draft.latest.n and rng.random() < corrections:
            try:
                draft.submit(with_table_dice(draft, random_correction(draft, rng), rng))
            except Refused:
                continue
        else:
            move = random_move(draft.rules, draft.latest.fight, rng)
            draft.submit(with_table_dice(draft, move, rng))
    return draft


def known_secret(seed):
    """While open, fair dice are the same on every run."""
    return patch("secrets.token_hex", return_value=random.Random(seed).randbytes(32).hex())


def random_history(name, seed, moves=60, *, corrections=0.0, encounter=None, **setup):
    """A `Draft` of random play. `setup` may hold `turns="free"`, `dice="fair"`, `fighters`, ...

    The dice are given as faces, unless they are fair or `setup` has `dice_seed`.
    """
    rng = random.Random(seed)
    if "dice_seed" in setup:
        setup["seed"] = setup.pop("dice_seed")
    with known_secret(seed):
        draft = Draft(rule_set(name), random_setup(name, rng, **setup), encounter)
    return play_randomly(draft, rng, moves, corrections)
