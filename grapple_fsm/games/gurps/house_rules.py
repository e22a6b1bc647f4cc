"""The house rules: where the text can be read two ways. The first value is the default."""

from typing import Annotated, Literal

from msgspec import Meta

from grapple_fsm import engine
from grapple_fsm.engine import hint
from grapple_fsm.games.gurps.numbers import NUMBERS


class HouseRules(engine.HouseRules, frozen=True, kw_only=True):
    declared = NUMBERS

    takedown_loser: Annotated[
        Literal["slips", "falls"],
        hint("Does a lost takedown only cost the grip, or does either loser go down?"),
    ]
    drag_holder_at: Annotated[
        Literal["double", "over_double"],
        hint("Is exactly twice a holder's ST enough to walk off with them?"),
    ]
    location_rounding: Annotated[
        Literal["against_attacker", "for_attacker"],
        hint("Which way does a grapple round half of an odd location penalty?"),
    ]
    lock_bonus: Annotated[
        Literal["stacks", "replaces"],
        hint("Does an arm lock's +4 against escape add to the +5 for two hands?"),
    ]
    choke_hold_bonus: Annotated[
        Literal["included", "stacks"],
        hint("Does a choke hold's +5 against escape add to the +5 for two hands?"),
    ]
    pin_contest: Annotated[
        Literal["one_exchange", "until_decided"],
        hint("Does a tied pin or disarm end the turn, or go on until someone wins?"),
    ]
    pin_grip: Annotated[Literal["any", "torso"], hint("Which grips can be turned into a pin?")]
    held_defense: Annotated[
        Literal["unchanged", "reduced"],
        hint("Does being held by the torso, or in a choke hold, weaken defences?"),
    ]
    crippling: Annotated[
        Literal["single_injury", "accumulated"],
        hint("Must one blow cripple a limb, or can several do it together?"),
    ]
    training_bonus: Annotated[
        bool,
        Meta(description="Do Wrestling and Sumo add to ST in contests?", examples=[True, False]),
    ]
    close_combat: Annotated[
        Literal["full", "basic"],
        hint("Do the finer rules for defences, unarmed skills and mortal wounds apply?"),
    ] = "basic"
    facing: Annotated[
        Literal["declared", "earned"],
        hint(
            "May a fighter say that they attack from behind, or must they have got there?",
            with_fair_dice="earned",
        ),
    ] = "declared"
    pin_posture: Annotated[
        Literal["grounded", "lying"], hint("Can a kneeling, sitting or crawling foe be pinned?")
    ] = "grounded"
    all_out_resists: Annotated[
        bool,
        Meta(
            description="Does an all-out attacker still resist a takedown, pin, throw or cuffing?",
            examples=[True, False],
        ),
    ] = True
