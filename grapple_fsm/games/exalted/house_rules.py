"""The readings that the rules leave open."""

from typing import Annotated, Literal

from msgspec import Meta

from grapple_fsm import engine
from grapple_fsm.engine import hint
from grapple_fsm.games.exalted.numbers import NUMBERS

_WIDEST = 10**6


class HouseRules(engine.HouseRules, frozen=True, kw_only=True):
    declared = NUMBERS

    option_on_hit: Annotated[
        bool,
        Meta(
            description="Does a clinch that beats a DV earn an option at once?",
            examples=[False, True],
        ),
    ]
    control_tie: Annotated[
        Literal["no_option", "holder_wins", "reroll"], hint("What comes of a tied control roll?")
    ]
    throw_down: Annotated[
        Literal["ends_clinch", "keeps_clinch"],
        hint("Is the clinch over once the foe is thrown to the ground?"),
    ]
    minimum_damage: Annotated[
        Literal["essence", "one"], hint("How many dice of damage get past any soak?")
    ]
    piercing: Annotated[
        Literal["halves", "ignores_four"], hint("How much armour does piercing damage get past?")
    ]
    slam_accuracy: Annotated[
        int,
        Meta(
            description="How many dice does a foe add when swung as a weapon?",
            examples=[0, -2, 2],
            ge=-_WIDEST,
            le=_WIDEST,
        ),
    ]
    slam_damage: Annotated[
        int,
        Meta(
            description="How much damage does a foe add when swung as a weapon?",
            examples=[0, 2, 4],
            ge=-_WIDEST,
            le=_WIDEST,
        ),
    ]
    stunt_dv: Annotated[
        Literal["added", "rolled", "none"], hint("What does a stunt on a defence add to the DV?")
    ] = "none"
    dice_cap: Annotated[
        bool,
        Meta(
            description="Are a fighter's waiting charm dice limited to their clinch pool?",
            examples=[False, True],
        ),
    ] = False
