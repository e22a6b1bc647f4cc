"""More short ways, for tests that take several moves. A attacks and B defends by default."""

from tests.support.gurps import grip

SITTING, CRAWLING = {"posture": "sitting"}, {"posture": "crawling"}
# Too many HP for a light blow to be a major wound, and too few to soften shock.
STURDY = {"hp": 18}
FANGS = {"skill": 14, "damage": "1d+1 cut", "part": "mouth"}


def skilled(dx=10, **skills):
    return {"dx": dx, "skills": skills}


def cuffs(holder="A", held="B", at="right_arm"):
    return grip(at, "bound", holder, held, bond="cuffs")


def dice(**rolls):
    """`dice(A_attack=7)` is `{"A.attack": 7}`."""
    return {name.replace("_", ".", 1): roll for name, roll in rolls.items()}


def miss(bout, do="attack", by="A", **fields):
    return bout.do(by, do, {f"{by}.attack": 17}, **fields)


def hit(bout, do="attack", by="A", **fields):
    """A hit that is not critical, so that a defence is owed."""
    return bout.do(by, do, {f"{by}.attack": 7}, **fields)


def land(bout, do="attack", rolls=None, **fields):
    """A critical hit, which allows no defence."""
    return bout.do("A", do, {"A.attack": 3, **(rolls or {})}, **fields)


def harm(bout, roll, **fields):
    """The HP that B has lost after a strike whose damage dice show `roll`."""
    return land(bout, "attack", {"A.damage": roll}, **fields).fighter("B")["hp_lost"]


def refused(bout, do, by="A", **fields):
    """The rule cited. A move that the rules allow lacks only its dice, and cites `dice`."""
    return bout.refusal(by, do, **fields).rule


def passes(bout, names):
    for name in names:
        bout.do(name, "pass")
    return bout


def postures(bout):
    return tuple(each["posture"] for each in bout.state["fighters"].values())


def hexes(bout):
    return tuple(tuple(each["hex"]) for each in bout.state["fighters"].values())


def hp_lost(bout):
    return tuple(each["hp_lost"] for each in bout.state["fighters"].values())
