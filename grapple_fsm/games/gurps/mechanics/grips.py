"""Who grips whom. A bond is a grapple but not a grip: nobody is holding on to it."""

from collections.abc import Iterable

from msgspec.structs import replace

from grapple_fsm.engine import Refused
from grapple_fsm.games.gurps.model.body import spoken
from grapple_fsm.games.gurps.model.events import GripAdjusted
from grapple_fsm.games.gurps.model.machine import MACHINE
from grapple_fsm.games.gurps.model.passing_events import Expired
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple, Scene


def grips_by(fight: Fight, holder: str, held: str | None = None) -> list[Grapple]:
    return [
        grip
        for grip in fight.grapples
        if grip.holder == holder and grip.state != "bound" and held in (None, grip.held)
    ]


def grips_on(fight: Fight, held: str) -> list[Grapple]:
    return [grip for grip in fight.grapples if grip.held == held and grip.state != "bound"]


def bonds_on(fight: Fight, held: str) -> list[Grapple]:
    return [bond for bond in fight.grapples if bond.held == held and bond.state == "bound"]


def ropes_on(fight: Fight, held: str) -> bool:
    """Ropes leave a fighter helpless, which cuffs do not."""
    for each in fight.grapples:
        if each.state == "bound" and each.bond == "ropes" and each.held == held:
            return True
    return False


def cuffs_on(fight: Fight, held: str) -> Grapple | None:
    for each in fight.grapples:
        if each.bond == "cuffs" and each.held == held:
            return each
    return None


def hand_grips(fight: Fight, holder: str, held: str | None = None) -> list[Grapple]:
    grips = grips_by(fight, holder, held)
    return grips and [grip for grip in grips if grip.with_ == "hands"]


def grip_with(fight: Fight, holder: str, means: str) -> Grapple | None:
    """The one grip that a holder has by legs, mouth or body."""
    return next((grip for grip in grips_by(fight, holder) if grip.with_ == means), None)


def hands_counted(means: str, holder: Fighter, held: Fighter) -> int:
    """How many hands a grip by legs, mouth or body is worth."""
    return 1 if means == "mouth" and holder.sm <= held.sm else 2


def grip_on_part(fight: Fight, held: str, parts: Iterable[str]) -> Grapple | None:
    for grip in fight.grapples:
        if grip.held == held and grip.at in parts and grip.state != "bound":
            return grip
    return None


def body_grip(fight: Fight, held: str) -> Grapple | None:
    """A torso grip or choke hold, which hampers the whole body."""
    for grip in grips_on(fight, held):
        if grip.at == "torso" or grip.choke_hold:
            return grip
    return None


def is_held_in(fight: Fight, held: str, state: str) -> bool:
    return any(grip.held == held and grip.state == state for grip in fight.grapples)


def suffocating(fight: Fight, fighter: Fighter) -> bool:
    breathes = not fighter.dead and "doesnt_breathe" not in fighter.traits
    return breathes and is_held_in(fight, fighter.name, "choked")


def grapple_at(fight: Fight, holder: str, held: str, at: str) -> Grapple:
    """The grapple at this place, which is free if there is none."""
    return fight.grapple((holder, held, at)) or Grapple(holder=holder, held=held, at=at, hands=0)


def described(grip: Grapple) -> str:
    """`Bors's left arm`"""
    return f"{grip.held}'s {spoken(grip.at)}"


def require_transition(grip: Grapple, trigger: str, rule: str, advice: str) -> None:
    if not MACHINE.allows(grip.state, trigger):
        has = f"{grip.holder} already has {described(grip)} {grip.state}"
        raise Refused(rule, f"{has}. {'Untie it first.' if grip.state == 'bound' else advice}")


def require_hands(grip: Grapple, rule: str, to: str) -> None:
    if grip.with_ != "hands":
        by_means = f"{grip.holder} has {described(grip)} by the {grip.with_}"
        raise Refused(rule, f"{by_means}, and only hands can {to}. `release` it first.")


def shift(scene: Scene, grip: Grapple, trigger: str, **changes: object) -> None:
    """Change a grapple's state, which ends any choke or lock that it was."""
    scene.trigger(
        grip, trigger, choke_hold=trigger == "choke_hold", lost_attempts=0, pain=0, **changes
    )
    victim = scene.fight.fighters[grip.held]
    if victim.airless and not is_held_in(scene.fight, grip.held, "choked"):
        scene.emit(Expired(grip.held, ("airless",)))


def end(scene: Scene, grapples: Iterable[Grapple], trigger: str) -> None:
    for grapple in grapples:
        shift(scene, grapple, "untie" if grapple.state == "bound" else trigger)


def adjust_grip(scene: Scene, grip: Grapple, field: str, value: int | None) -> None:
    if getattr(grip, field) != value:
        scene.emit(GripAdjusted(field, replace(grip, **{field: value})))
