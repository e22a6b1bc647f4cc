"""What a fighter from a GURPS sheet rolls, found by loading a fight and playing moves."""

from grapple_fsm.engine.dice.rollers import Given, Lowest
from grapple_fsm.engine.events import Rolled
from grapple_fsm.engine.judging import judge
from grapple_fsm.files.fight import fight_from
from grapple_fsm.files.sheets import parse_sheet
from grapple_fsm.files.writing import sparse
from tests.support.bout import Bout

# What 12 points of damage do to a torso, and to an arm. The two tell every type here apart.
_TYPES = {(12, 12): "cr", (18, 18): "cut", (24, 12): "imp", (6, 6): "pi-", (18, 12): "pi+"}
_DUMMY = {"hp": 10_000}


class Imported:
    """The fighter is A, and has these items in hand."""

    def __init__(self, text, *in_hand, close_combat="full"):
        self.sheet = parse_sheet(text.encode(), "sheet")[1]
        self.left_out = " ".join(self.sheet.left_out)
        self._house_rules = {"close_combat": close_combat}
        fighter = {"sheet": {"text": text}}
        if in_hand:
            hands = zip(in_hand, ("right_hand", "left_hand"), strict=False)
            fighter["items"] = {name: {"hand": hand} for name, hand in hands}
        fight = fight_from({"rules": "gurps", "fighters": {"A": fighter}})
        self._fighter = sparse(fight.setup.fighters["A"])

    def bout(self, *grapples, first="A", foe=_DUMMY):
        fighters, rules = {"A": self._fighter, "B": foe}, self._house_rules
        return Bout("gurps", fighters=fighters, grapples=grapples, turn=first, house_rules=rules)

    def attack(self, means):
        """The level, and the damage as `2d+1 cut`. Burning and `pi` show as `cr`."""
        bout = self.bout()
        move = bout.move("A", "attack", {"A.attack": 3}, with_=means)
        events, _ = judge(bout.rules, bout.fight, move, Given(move.rolls, Lowest()))
        rolls = {each.purpose: each for each in events if isinstance(each, Rolled)}
        dice = int(rolls["damage"].dice.partition("d")[0])
        adds = sum(term.value for term in rolls["damage"].external)
        damage = f"{dice}d{adds:+}" if adds else f"{dice}d"
        return rolls["attack"].target, f"{damage} {self._type(means, dice, adds)}"

    def grapple(self, means="hands"):
        """The level against a foe of the same size."""
        bout = self.bout(foe={"sm": self.sheet.fighter["sm"]})
        return bout.do("A", "grapple", {"A.attack": 3}, with_=means).targets["A.attack"]

    def defence(self, defence, item=None, **fields):
        bout = self.bout(first="B").do("B", "attack", {"B.attack": 9})
        bout.do("A", "defend", {"A.defense": 4}, with_=defence, item=item, **fields)
        return bout.targets["A.defense"]

    def _type(self, means, dice, adds):
        rolls = {"A.attack": 3, "A.damage": dice}
        up_to_12 = [{"roll": "A.damage", "value": 12 - dice - adds}]
        hits = (
            self.bout().do(
                "A", "attack", rolls, with_=means, at=at, modifiers=up_to_12, all_out="determined"
            )
            for at in ("torso", "left_arm")
        )
        return _TYPES[tuple(hit.fight.fighters["B"].hp_lost for hit in hits)]
