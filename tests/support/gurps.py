"""Short ways to set up GURPS fights between A, B and any others, who act in that order."""

from tests.support.bout import Bout

SWORD = {"hand": "right_hand", "skill": 14, "damage": "sw+1 cut", "reach": 1}
KNIFE = {"hand": "right_hand", "skill": 12, "damage": "thr imp", "reach": "C"}
BOW = {"hand": "left_hand", "skill": 12, "damage": "1d imp", "reach": "ranged"}
JUDOKA = {"skills": {"judo": 14}}
# How the labels start of the terms that are a fighter's own figures, or caps.
NOT_NUMBERS = ("from ", "natural DR", "rigid DR", "flexible DR", "shield DB", "Lifting ST")
NOT_NUMBERS += ("at least", "shifted until")
MISS = {"A.attack": 17}
HIT = {"A.attack": 7}


def duel(a=None, b=None, *grapples, c=None, **setup):
    fighters = {"A": a or {}, "B": b or {}} | ({} if c is None else {"C": c})
    return Bout("gurps", fighters=fighters, grapples=grapples, **{"order": [*fighters], **setup})


def grip(at="torso", state="grappled", holder="A", held="B", **fields):
    """A holds B."""
    return {"holder": holder, "held": held, "at": at, "state": state, **fields}


def held(at="torso", state="grappled", **fields):
    """B holds A."""
    return grip(at, state, "B", "A", **fields)


def contest(a=10, b=10, **others):
    return {"A.contest": a, "B.contest": b, **{k.replace("_", "."): v for k, v in others.items()}}


def contested(bout):
    return bout.targets["A.contest"], bout.targets["B.contest"]
