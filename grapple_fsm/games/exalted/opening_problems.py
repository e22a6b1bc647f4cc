"""What cannot be right in an opening."""

from collections.abc import Iterable, Iterator

from msgspec import ValidationError

from grapple_fsm.engine import Problem, suggestion
from grapple_fsm.games.exalted.mechanics.attack import attack_types, move_of
from grapple_fsm.games.exalted.mechanics.consequences import obstacle_to
from grapple_fsm.games.exalted.mechanics.wording import so_many_holds
from grapple_fsm.games.exalted.model.setup import GrappleSpec, Setup
from grapple_fsm.games.exalted.model.state import Fight, Grapple, PendingAttack

# A field of one grapple or of the pending attack, and what is wrong with it.
Flaws = Iterator[tuple[str, str]]

_OF_A_CLINCH = ("last_option", "dogpile", "charm_dvs", "owed", "net_successes", "must_break")


def problems(setup: Setup, fight: Fight) -> Iterator[Problem]:
    """The problems of a setup, given the state that was built from it."""
    taken: set[str] = set()
    for index, (spec, grapple) in enumerate(zip(setup.grapples, fight.grapples, strict=True)):
        bound = grapple.state == "bound"
        flaws = [*(_bonds_flaws(spec) if bound else _clinch_flaws(fight, grapple, spec))]
        if fight.fighters[grapple.held].dead:
            flaws.append(("held", f"{grapple.held} is dead, which frees any grapple."))
        for name in dict.fromkeys([grapple.held] if bound else grapple.members):
            if name in taken:
                side = {grapple.holder: "holder", grapple.held: "held"}.get(name, "dogpile")
                again = f"{name} is already in a clinch or bound."
                flaws.append((side, f"{again} For several against one, use `dogpile`."))
            taken.add(name)
        yield from (Problem(message, f"grapples[{index}].{field}") for field, message in flaws)
    if fight.pending_attack:
        for field, message in _attack_flaws(fight, fight.pending_attack):
            yield Problem(message, f"pending_attack.{field}")


def holds_to_pin(fight: Fight, spec: GrappleSpec) -> int:
    return spec.holds_to_pin or fight.number("hold.to_pin")


def _unknown(fight: Fight, field: str, names: Iterable[str]) -> Flaws:
    for name in names:
        if name not in fight.fighters:
            yield field, f"There is no fighter {name!r}. {suggestion(name, fight.fighters)}"


def _bonds_flaws(spec: GrappleSpec) -> Flaws:
    for field in _OF_A_CLINCH:
        if getattr(spec, field):
            yield field, "The clinch ended when the foe was bound. Leave this out."


def _clinch_flaws(fight: Fight, clinch: Grapple, spec: GrappleSpec) -> Flaws:
    yield from _unknown(fight, "attacker", [clinch.attacker])
    yield from _unknown(fight, "dogpile", clinch.dogpile)
    yield from _option_flaws(clinch, holds_to_pin(fight, spec))
    pile = clinch.dogpile
    one_leader = (clinch.holder in pile) != (clinch.held in pile)
    if pile and not (one_leader and len(set(pile)) == len(pile)):
        yield "dogpile", f"List one side, each once: {clinch.holder} or {clinch.held}, and helpers."
    holders = [fight.fighters.get(name) for name in clinch.side_of(clinch.holder)]
    if all(holder and holder.incapacitated for holder in holders):
        yield "holder", f"{clinch.holder} is incapacitated, which ends a clinch."
    for allowed in clinch.charm_dvs:
        if allowed.fighter not in clinch.members:
            yield "charm_dvs", f"{allowed.fighter} is not in this clinch."


def _option_flaws(clinch: Grapple, to_pin: int) -> Flaws:
    if (clinch.state == "pinned") != (clinch.holds >= to_pin):
        pin = f"A pin takes {so_many_holds(to_pin)} in a row"
        yield "holds", f"{pin}, so {clinch.holds} cannot be {clinch.state}."
    if clinch.last_option == "hold" and not clinch.holds:
        yield "holds", "The last option was a Hold, so there is at least 1."
    if clinch.last_option not in ("hold", "none") and clinch.holds:
        yield "last_option", f"A {clinch.last_option} ends the run of Holds, and any pin."
    for field in ("net_successes", "must_break"):
        if getattr(clinch, field) and clinch.owed != "option":
            yield field, "This describes an option that is owed. Add `owed: option`."


def _attack_flaws(fight: Fight, attack: PendingAttack) -> Flaws:
    unknown = [
        *_unknown(fight, "attacker", [attack.attacker]),
        *_unknown(fight, "target", [attack.target]),
    ]
    if unknown:
        yield from unknown
    elif attack.attacker == attack.target:
        yield "target", f"{attack.attacker} cannot be their own target."
    elif attack.kind not in (kinds := dict(attack_types())):
        yield "kind", f"`{attack.kind}` is no attack. {suggestion('', kinds)}"
    elif attack.weapon and "weapon" not in kinds[attack.kind].__struct_fields__:
        yield "with", f"A {attack.kind} uses no weapon. Leave this out."
    else:
        try:
            move_of(attack)
        except ValidationError as error:
            yield "details", f"A {attack.kind} cannot have these: {error}."
            return
        if obstacle := obstacle_to(fight, attack):
            yield "attacker", f"This {attack.kind} cannot be made: {obstacle}."
