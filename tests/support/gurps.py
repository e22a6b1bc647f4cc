"""Short ways to set up GURPS fights between A, B and any others, who act in that order."""

from grapple_fsm.engine.events import Noted
from tests.support.bout import Bout

SWORD = {"hand": "right_hand", "skill": 14, "damage": "sw+1 cut", "reach": 1}
KNIFE = {"hand": "right_hand", "skill": 12, "damage": "thr imp", "reach": "C"}
BOW = {"hand": "left_hand", "skill": 12, "damage": "1d imp", "reach": "ranged"}
SHIELD = {"hand": "left_hand", "block": 11}
JUDOKA = {"skills": {"judo": 14}}
ARMED = {"items": {"knife": KNIFE}}
LYING = {"posture": "lying"}
KNEELING = {"posture": "kneeling"}
STUNNED = {"conditions": ["stunned"]}
UNCONSCIOUS = {"conditions": ["unconscious"]}
DEAD = {"conditions": ["dead"]}
CHOKE_HOLD = {"at": "neck", "state": "choked", "choke_hold": True}
BASIC = {"close_combat": "basic"}
# How the labels start of the terms that are a fighter's own figures, or caps.
NOT_NUMBERS = ("from ", "natural DR", "rigid DR", "flexible DR", "shield DB", "Lifting ST")
NOT_NUMBERS += ("at least", "shifted until")
MISS = {"A.attack": 17}
HIT = {"A.attack": 7}
CRITICAL_HIT = {"A.attack": 4}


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


def to_hit(bout, do="attack", by="A", **fields):
    """What A rolls against in this attack, which misses."""
    return bout.do(by, do, {f"{by}.attack": 17}, **fields).targets[f"{by}.attack"]


def to_defend(bout, with_="dodge", by="B", **fields):
    """What B rolls against in the defence that is owed, which succeeds."""
    roll = f"{by}.defense"
    return bout.do(by, "defend", {roll: 3}, with_=with_, **fields).targets[roll]


def to_contest(bout, do, **fields):
    """What A and B roll against in this contest, which B wins."""
    return contested(bout.do("A", do, contest(18, 3), **fields))


def injured(bout, damage, rolls=None, **fields):
    """B, after this much damage. Unless `rolls` says otherwise, B is not knocked down."""
    rolls = {"B.knockdown": 3} if rolls is None else rolls
    return bout.do("gm", "injure", rolls, target="B", damage=damage, **fields).fighter("B")


def clock(bout):
    return bout.state["turn"], bout.state["second"]


def notes(bout):
    return [event.text for event in bout.events if isinstance(event, Noted)]
