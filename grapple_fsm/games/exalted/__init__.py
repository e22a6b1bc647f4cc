"""Exalted second edition: clinches under the Stryck house rules."""

from collections.abc import Iterable

from grapple_fsm.engine import FighterView, Meter, RuleSet, Sheet, declared_in
from grapple_fsm.games.exalted import opening
from grapple_fsm.games.exalted.mechanics import play
from grapple_fsm.games.exalted.model.fighter import PUNCH
from grapple_fsm.games.exalted.model.machine import MACHINE
from grapple_fsm.games.exalted.model.setup import Setup
from grapple_fsm.games.exalted.model.state import Fight


class Shown(FighterView):
    health_left: int
    max_health: int
    tick: int


class Exalted(RuleSet[Fight, Setup]):
    name = "exalted"
    title = "Exalted 2e"
    format = 2
    clock = "tick"
    has_pools = True
    machine = MACHINE
    meters = (Meter("Health", "health_left", "max_health"),)
    conditions = ("inactive", "incapacitated", "dead")
    common_purposes = ("join_battle",)
    synonyms = {
        "armour": "armor",
        "bind": "bound",
        "dex": "dexterity",
        "exalted": "exalt",
        "grapple": "clinch",
        "held": "target",
        "lying": "prone",
        "ma": "martial_arts",
        "name": "target",
        "set": "fighter",
        "sta": "stamina",
        "stand": "rise",
        "str": "strength",
        "weapon": "with",
        "wp": "willpower",
    }

    fight_type = Fight
    setup_type = Setup
    own_moves = declared_in(f"{__name__}.moves")
    own_events = declared_in(f"{__name__}.model.events")

    starting_state = staticmethod(opening.starting_state)
    begin = staticmethod(opening.begin)
    fields_of = staticmethod(opening.fields_of)
    check = staticmethod(play.check)
    resolve = staticmethod(play.resolve)

    def fighter_view(self, fight: Fight, name: str) -> Shown:
        fighter, clinch = fight.fighters[name], fight.clinch_of(name)
        conditions = ["inactive"] if fight.grips(held=name) else []
        if fighter.incapacitated:
            conditions.append("incapacitated")
        return {
            "conditions": ["dead"] if fighter.dead else conditions,
            "holding": [],
            "health_left": max(0, fighter.max_health - fighter.bashing - fighter.lethal),
            "max_health": fighter.max_health,
            "tick": clinch.tick if clinch else fighter.tick,
        }

    def item_names(self, fight: Fight) -> Iterable[str]:
        carried = (name for fighter in fight.fighters.values() for name in fighter.weapons)
        return dict.fromkeys([PUNCH, *carried])

    def read_sheet(self, text: str) -> Sheet | None:
        from grapple_fsm.games.exalted.sheets import read_sheet  # Only sheets need XML.

        return read_sheet(text)


RULES = Exalted()
