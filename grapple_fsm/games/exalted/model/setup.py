"""How a fight file describes the start of an Exalted fight."""

from typing import Annotated, Literal

from msgspec import Meta

from grapple_fsm import engine
from grapple_fsm.engine import MAX_FIGHTERS, Data, FighterName, hint
from grapple_fsm.games.exalted.model.fighter import Count, FighterSpec, Speed, Tick
from grapple_fsm.games.exalted.model.state import CharmDv, LastOption, Owed, PendingAttack


class GrappleSpec(Data, frozen=True, kw_only=True):
    """A clinch that is already under way, or a fighter who is already bound."""

    holder: Annotated[FighterName, hint("Who is in control.")]
    held: Annotated[FighterName, hint("Who is inactive.")]
    at: Annotated[Literal["torso"], hint("Every clinch is at the torso.")] = "torso"
    hands: Annotated[Literal[2], hint("Every clinch takes both hands.")] = 2
    state: Annotated[
        Literal["grappled", "pinned", "bound"] | None, hint("By default, what `holds` implies.")
    ] = None
    holds: Annotated[Count | None, hint("Holds taken in a row: by default 2 if pinned.")] = None
    last_option: Annotated[
        LastOption | None,
        hint("The holder's option since the last control roll: by default `hold` after any."),
    ] = None
    attacker: Annotated[
        FighterName | None, hint("Whose place in the order it takes: by default the holder's.")
    ] = None
    tick: Annotated[Tick | None, hint("When it next comes up: by default at once.")] = None
    dogpile: Annotated[
        tuple[FighterName, ...],
        Meta(max_length=MAX_FIGHTERS),
        hint("Everyone on the crowded side, its leader included, first in first."),
    ] = ()
    charm_dvs: Annotated[
        tuple[CharmDv, ...],
        Meta(max_length=2 * MAX_FIGHTERS),
        hint("DVs that charms allow until the next control roll."),
    ] = ()
    owed: Annotated[Owed | None, hint("The move that the clinch is waiting for.")] = None
    net_successes: Annotated[Count, hint("What the owed option was won by.")] = 0
    must_break: Annotated[bool, hint("The owed option was won with `intend: break`.")] = False
    speed: Annotated[
        Speed | None, hint("Ticks between control rolls: by default the attacker's clinch Speed.")
    ] = None
    holds_to_pin: Annotated[
        Annotated[int, Meta(ge=1, le=10**9)] | None,
        hint("What `hold.to_pin` was when these Holds were taken, if it has changed since."),
    ] = None


class Setup(engine.Setup[FighterSpec, GrappleSpec], frozen=True, kw_only=True):
    """An Exalted fight file without its moves."""

    join_battle: Annotated[bool, hint("Roll Wits + Awareness for everyone's first tick.")] = False
    tick: Annotated[Tick, hint("The tick on which the fight starts.")] = 0
    pending_attack: Annotated[PendingAttack | None, hint("One that awaits its `defend`.")] = None
