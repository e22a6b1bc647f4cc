"""The grapple of the System Reference Document 5.1. The README has its attribution."""

from grapple_d20.model import MACHINE, Fight, Fighter, Grapple, HouseRules, Hurt, conditions
from grapple_fsm.engine import FighterView, Meter, Rounds, declared_in


class Shown(FighterView):
    hp_left: int


class D20(Rounds[Fighter, Grapple, HouseRules]):
    name = "d20"
    title = "d20 (SRD 5.1)"
    machine = MACHINE
    meters = (Meter("HP", "hp_left", "hp"),)
    own_moves = declared_in("grapple_d20.moves")
    own_events = (Hurt,)

    def lasts(self, fight: Fight, grapple: Grapple) -> bool:
        holder, held = fight.fighters[grapple.holder], fight.fighters[grapple.held]
        able = not {"manacled", "unconscious"} & {*conditions(fight, holder.name)}
        return able and fight.within(1, holder.hex, held.hex)

    def fighter_view(self, fight: Fight, name: str) -> Shown:
        left = max(0, fight.fighters[name].hp - fight.fighters[name].hp_lost)
        return {"conditions": conditions(fight, name), "holding": [], "hp_left": left}


RULES = D20()
