"""Between a fight file's opening and the state. Any state can be written as an opening."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from grapple_fsm.engine import BadInput, Problem, recast, suggestion
from grapple_fsm.games.gurps.house_rules import HouseRules
from grapple_fsm.games.gurps.mechanics.attack import (
    attack_types,
    can_land,
    move_of,
    why_defenceless,
)
from grapple_fsm.games.gurps.mechanics.fighters import (
    fighter_from,
    fighter_problems,
    quickness,
    spec_of,
)
from grapple_fsm.games.gurps.mechanics.turns import first_able
from grapple_fsm.games.gurps.model.setup import FighterSpec, GrappleSpec, Setup
from grapple_fsm.games.gurps.model.state import Fight, PendingAttack
from grapple_fsm.games.gurps.opening_grapples import grapple_problems, stated_grapples


def starting_state(setup: Setup, house_rules: HouseRules) -> Fight:
    cuffed = {each.held for each in setup.grapples if each.bond == "cuffs"}
    down = [each for each in setup.grapples if each.state in ("pinned", "bound")]
    pinned = {each.held for each in down if each.bond == "ropes"}
    everyone = {
        name: fighter_from(
            name, _in_cuffs(spec) if name in cuffed else spec, house_rules, pinned=name in pinned
        )
        for name, spec in setup.fighters.items()
    }
    by_speed = sorted(everyone, key=lambda name: quickness(everyone[name]), reverse=True)
    order = setup.order or tuple(by_speed)
    attack = setup.attack
    free = setup.turns == "free"
    first_turn = not setup.acted if setup.first_turn is None else setup.first_turn
    present = tuple(name for name in order if name not in setup.left)
    fight = recast(
        setup,
        Fight,
        house_rules=house_rules,
        turn=attack.target if attack else setup.turn or first_able(everyone, present),
        owed="defend" if attack else None,
        order=order,
        fighters=everyone,
        grapples=(),
        first_turn=free and first_turn and not (attack or setup.open_turn),
    )
    fight = replace(fight, grapples=tuple(stated_grapples(setup, fight)))
    problems = [
        *_fighter_problems(setup, fight),
        *grapple_problems(fight),
        *_turn_problems(setup, fight),
    ]
    if problems:
        raise BadInput(*problems)
    return fight


def fields_of(fight: Fight) -> Setup:
    usual_first_turn = fight.turns != "free" or fight.first_turn == (not fight.acted)
    return recast(
        fight,
        Setup,
        rules="gurps",
        house_rules={},
        fighters={name: spec_of(each) for name, each in fight.fighters.items()},
        grapples=tuple(recast(each, GrappleSpec) for each in fight.grapples),
        first_turn=None if usual_first_turn else fight.first_turn,
    )


def _in_cuffs(spec: FighterSpec) -> FighterSpec:
    return replace(spec, items={name: item for name, item in spec.items.items() if not item.hand})


def _fighter_problems(setup: Setup, fight: Fight) -> Iterator[Problem]:
    choked = {grip.held for grip in fight.grapples if grip.state == "choked"}
    for name, spec in setup.fighters.items():
        others = [other for other in setup.fighters if other not in (name, *setup.left)]
        for problem in fighter_problems(spec, others, name in choked):
            yield replace(problem, field=f"fighters.{name}.{problem.field}")


def _turn_problems(setup: Setup, fight: Fight) -> Iterator[Problem]:
    attack, mentions = fight.attack, {"turn": setup.turn}
    if attack:
        mentions |= {
            f"attack.{key}": getattr(attack, key) for key in ("by", "target", "interrupts")
        }
    present = [name for name in fight.fighters if name not in setup.left]
    unknown = {field: name for field, name in mentions.items() if name and name not in present}
    for field, name in unknown.items():
        yield Problem(f"There is no fighter {name!r}. {suggestion(name, present)}", field)
    if unknown:
        return
    if attack:
        if flaw := _attack_flaw(fight, attack):
            yield Problem(flaw, "attack")
        if setup.turn not in (None, attack.target, fight.whose_turn):
            yield Problem(f"{attack.target} owes a defence, and so moves first.", "turn")
    elif fight.turn and fight.fighters[fight.turn].out:
        yield Problem(f"{fight.turn} is unconscious or dead. Name someone who can act.", "turn")
    elif fight.open_turn and not fight.turn:
        yield Problem("Nobody can act, so no turn is open.", "open_turn")


def _attack_flaw(fight: Fight, attack: PendingAttack) -> str | None:
    if attack.by in (attack.target, attack.interrupts):
        return f"{attack.by} cannot attack or interrupt {attack.by}."
    if attack.do not in attack_types():
        return f"`{attack.do}` is no attack, so no defence can be owed."
    try:
        move = move_of(attack)
        msgspec.convert(msgspec.to_builtins(move), type(move))
    except (TypeError, msgspec.ValidationError) as error:
        return f"This does not fit the move `{attack.do}`: {error}."
    if flaw := move.flaw(attack):
        return flaw
    if why := why_defenceless(fight, attack):
        return f"{why}, so no defence can be owed."
    if not can_land(fight, attack):
        return f"{attack.by} lacks the hands or the weapon for this, or has that grip already."
    return None
