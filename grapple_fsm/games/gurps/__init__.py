"""GURPS Fourth Edition close combat."""

from collections.abc import Iterable

from grapple_fsm.engine import FighterView, Meter, RuleSet, Sheet, declared_in
from grapple_fsm.games.gurps import opening
from grapple_fsm.games.gurps.mechanics import play
from grapple_fsm.games.gurps.mechanics.grips import suffocating
from grapple_fsm.games.gurps.mechanics.strikes import STRIKES
from grapple_fsm.games.gurps.model.machine import MACHINE
from grapple_fsm.games.gurps.model.setup import Setup
from grapple_fsm.games.gurps.model.state import Fight
from grapple_fsm.games.gurps.synonyms import SYNONYMS


class Shown(FighterView):
    hp: int
    fp: int
    max_hp: int
    max_fp: int


class Gurps(RuleSet[Fight, Setup]):
    name = "gurps"
    title = "GURPS Fourth Edition"
    format = 2
    clock = "second"
    machine = MACHINE
    meters = (Meter("HP", "hp", "max_hp"), Meter("FP", "fp", "max_fp"))
    common_purposes = ("knockdown", "death", "will", "consciousness")
    defence_purposes = ("defense",)
    synonyms = SYNONYMS

    fight_type = Fight
    setup_type = Setup
    own_moves = declared_in(f"{__name__}.moves")
    own_events = declared_in(f"{__name__}.model")

    starting_state = staticmethod(opening.starting_state)
    fields_of = staticmethod(opening.fields_of)
    check = staticmethod(play.check)
    resolve = staticmethod(play.resolve)

    def fighter_view(self, fight: Fight, name: str) -> Shown:
        fighter = fight.fighters[name]
        choking = ["suffocating"] if suffocating(fight, fighter) else []
        return {
            "hp": fighter.hp_left,
            "fp": fighter.fp_left,
            "max_hp": fighter.hp,
            "max_fp": fighter.fp,
            "conditions": sorted([*fighter.conditions, *choking]),
            "holding": sorted(fighter.in_hand),
        }

    def item_names(self, fight: Fight) -> Iterable[str]:
        carried = [name for it in fight.fighters.values() for name in (*it.items, *it.attacks)]
        return list(dict.fromkeys([*STRIKES, *carried]))

    def read_sheet(self, text: str) -> Sheet | None:
        from grapple_fsm.games.gurps.sheets import read_sheet

        return read_sheet(text)


RULES = Gurps()
