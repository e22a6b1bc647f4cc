"""What a fighter cannot do while `held`, or while `holding` someone else."""

from grapple_fsm.engine import Objection, Objections
from grapple_fsm.games.gurps.mechanics.actions import Action
from grapple_fsm.games.gurps.mechanics.grips import grips_by, grips_on, ropes_on
from grapple_fsm.games.gurps.mechanics.scores import strength
from grapple_fsm.games.gurps.model.body import spoken
from grapple_fsm.games.gurps.model.state import Fight, Fighter, Grapple


def check_helpless(fight: Fight, move: Action) -> Objections:
    if not move.works_while("bound") and ropes_on(fight, move.by):
        bound = f"{move.by} is bound, and can only `pass` until someone unties them."
        if second := fight.fighters[move.by].escape_at:
            bound += f" From second {second} they may also `slip_bonds`."
        elif fight.full:  # Older logs hold the shorter words, wherever this was waived.
            bound += " They may also `slip_bonds`."
        yield Objection("held", bound)
    elif not move.works_while("pinned"):
        for grip in grips_on(fight, move.by):
            if grip.state == "pinned":
                pinned = f"{move.by} is pinned by {grip.holder}"
                yield Objection("held", f"{pinned}. Try to `break_free`, or `pass`.")
                return


def check_held(fight: Fight, move: Action) -> Objections:
    grips = grips_on(fight, move.by)
    if not grips:
        return
    if doing := move.roomy_part(fight):
        yield held_so(grips[0], f"cannot {doing}")
    if doing := move.moving_part(fight) or ("rise" if move.rises(fight) else None):
        for grip in grips:
            if not _can_drag(fight, fight.fighters[move.by], fight.fighters[grip.holder]):
                over = "more than " if fight.house_rules.drag_holder_at == "over_double" else ""
                times = fight.number("held.drag") / 100
                share = "twice" if times == 2 else f"{times:g} times"
                yield held_so(grip, f"cannot {doing} without {over}{share} {grip.holder}'s ST")
                break
    yield from move.check_held(fight, grips[0])


def check_holding(fight: Fight, move: Action) -> Objections:
    grips = grips_by(fight, move.by)
    if grips and (doing := move.roomy_part(fight) or move.moving_part(fight)):
        pinned = [grip.held for grip in grips if grip.state == "pinned"]
        if foes := [grip.held for grip in grips if grip.held not in pinned]:
            cannot = f"{move.by} cannot {doing} while holding {foes[0]}"
            yield Objection("holding", f"{cannot}. Pin or release {foes[0]} first.")


def _can_drag(fight: Fight, held: Fighter, holder: Fighter) -> bool:
    surplus = (
        100 * strength(fight, held).total
        - fight.number("held.drag") * strength(fight, holder).total
    )
    return surplus > 0 if fight.house_rules.drag_holder_at == "over_double" else surplus >= 0


def held_so(grip: Grapple, so: str) -> Objection:
    holds = f"{grip.holder} has {grip.held} by the {spoken(grip.at)}"
    return Objection("held", f"{holds}, and {grip.held} {so}. Try to `break_free` first.")
