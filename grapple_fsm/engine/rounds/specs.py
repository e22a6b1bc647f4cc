"""A game's opening, derived from its state, so that each field is written once."""

from typing import Annotated, Any, Literal, cast

from msgspec import NODEFAULT, defstruct, field
from msgspec.structs import fields

from grapple_fsm.engine.fields import Data, FighterName, Hex, Time, hint
from grapple_fsm.engine.machine import GrappleMachine
from grapple_fsm.engine.state import FighterSpec, Setup

Fields = dict[str, tuple[Any, ...]]


def setup_type(fighter: type[Data], grapple: type[Data], machine: GrappleMachine) -> Any:
    module = fighter.__module__
    fighter_fields: Fields = {
        "hex": (Annotated[Hex, hint("Where they are.")], (0, 0)),
        **_with_defaults(fighter, but=("name", "hex", *FighterSpec.__struct_fields__)),
    }
    states = cast(Any, Literal)[machine.held_states]
    grapple_fields: Fields = {
        "holder": (Annotated[FighterName, hint("Who holds.")],),
        "held": (Annotated[FighterName, hint("Who is held.")],),
        **_with_defaults(grapple, but=("holder", "held")),
        "state": (Annotated[states, hint("How firmly.")], machine.held_states[0]),
    }
    specs = (
        derived("FighterSpec", FighterSpec, module, fighter_fields, doc=fighter.__doc__),
        derived("GrappleSpec", Data, module, grapple_fields, doc=grapple.__doc__),
    )
    clock: Fields = {
        "round": (Annotated[Time, hint("The round that is being played.")], 1),
        "turn": (Annotated[FighterName | None, hint("Who moves. By default the first.")], None),
    }
    return derived("Setup", cast(Any, Setup)[specs], module, clock, doc=Setup.__doc__)


def derived(
    name: str, base: Any, module: str, own: Fields, doc: str | None = None, **config: Any
) -> Any:
    """What a `class` statement in the game's own module would have made."""
    return defstruct(
        name,
        [cast(Any, (key, *rest)) for key, rest in own.items()],
        bases=(getattr(base, "__origin__", base),),
        module=module,
        namespace={"__orig_bases__": (base,), "__doc__": doc, "__parameters__": ()},
        frozen=True,
        kw_only=True,
        **config,
    )


def _with_defaults(struct: type[Data], but: tuple[str, ...]) -> Fields:
    own = [each for each in fields(struct) if each.name not in but]
    if lacking := [f"`{each.name}`" for each in own if each.required]:
        raise TypeError(f"{struct.__name__} needs a default for {', '.join(lacking)}.")
    return {
        each.name: (
            each.type,
            field(default_factory=each.default_factory)
            if each.default is NODEFAULT
            else each.default,
        )
        for each in own
    }
