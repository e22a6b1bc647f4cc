"""Charms in and around a clinch, and Flow Like Blood."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import signed
from grapple_fsm.errors import Refused
from grapple_fsm.games.exalted import options
from grapple_fsm.games.exalted.events import BonusesChanged, CharmActivated, DvAllowed
from grapple_fsm.games.exalted.fighter import FLOW_LIKE_BLOOD, MAX_BONUSES, Bonus
from grapple_fsm.games.exalted.moves import Charm, FlowLikeBlood
from grapple_fsm.games.exalted.state import CharmDv, Dv, Fight
from grapple_fsm.games.exalted.turns import act, is_option

FLOW_SPEED = 6


def check_charm(fight: Fight, move: Charm) -> Iterator[Objection]:
    user = fight.fighters[move.by]
    if user.incapacitated:
        refusal = f"{move.by} is {'dead' if user.dead else 'incapacitated'} and uses no charms."
        yield Objection("charm", f"{refusal} The game master can `adjust` their wounds.")
    if is_option(fight, move):
        if not fight.is_owed(move.by, "option"):
            refusal = "A simple charm made for clinches is an option. Win a control roll first."
            yield Objection("charm", refusal)
    elif fight.clinch_of(move.by) and not _works_in_a_clinch(move):
        usable = "a reflexive one, a supplemental one that applies to control, or a clinch charm"
        yield Objection("charm", f"{move.name} does not work in a clinch. Use {usable}.")
    if (move.dice or move.successes) and len(user.bonuses) >= MAX_BONUSES:
        raise Refused("charm", f"{move.by} has {MAX_BONUSES} bonuses waiting. Spend them first.")


def _works_in_a_clinch(move: Charm) -> bool:
    helps_control = move.type == "supplemental" and move.applies == "control"
    return move.type == "reflexive" or helps_control or move.clinch


def charm(scene: Scene[Fight], move: Charm) -> None:
    scene.declare(f"{move.by} uses {move.name}")
    if is_option(scene.fight, move) and (clinch := scene.fight.clinch_held_by(move.by)):
        options.take(scene, clinch)
    if move.dice or move.successes:
        _add_bonus(scene, move)
    if move.dv:
        _allow_dv(scene, move.by, move.dv)
    if move.name.casefold().replace(" ", "_") == FLOW_LIKE_BLOOD:
        scene.note("This does not activate it. That takes `do: flow_like_blood`.", FLOW_LIKE_BLOOD)


def _add_bonus(scene: Scene[Fight], move: Charm) -> None:
    bonus = Bonus(move.name, move.dice, move.successes, move.applies)
    scene.emit(BonusesChanged(move.by, (*scene.fight.fighters[move.by].bonuses, bonus)))
    gains = ((move.dice, "dice"), (move.successes, "successes"))
    gain = " and ".join(f"{signed(value)} to its {what}" for value, what in gains if value)
    scene.note(f"{move.by}'s next {move.applies or 'attack or control'} roll has {gain}.", "charm")


def _allow_dv(scene: Scene[Fight], name: str, dv: Dv) -> None:
    clinch = scene.fight.clinch_of(name)
    if clinch is None:
        scene.note(f"{name} is in no clinch, so there is no DV to give back.", "charm")
    elif (allowed := CharmDv(name, dv)) not in clinch.charm_dvs:
        scene.emit(DvAllowed(clinch.key, allowed))


def check_flow(fight: Fight, move: FlowLikeBlood) -> Iterator[Objection]:
    user = fight.fighters[move.by]
    if user.flows_like_blood:
        raise Refused(
            move.rule, f"{move.by}'s Flow Like Blood is already active. Do something else."
        )
    if FLOW_LIKE_BLOOD not in user.charms:
        refusal = f"{move.by} does not know Flow Like Blood. It must be among their `charms`."
        yield Objection(move.rule, refusal)


def flow(scene: Scene[Fight], move: FlowLikeBlood) -> None:
    scene.declare(f"{move.by} activates Flow Like Blood")
    if clinch := scene.fight.clinch_of(move.by):
        options.take(scene, clinch)
    else:
        act(scene, FLOW_SPEED)
    scene.emit(CharmActivated(move.by, FLOW_LIKE_BLOOD))
    scene.note(f"{move.by} can dodge in a clinch, and is never hit as cover.", move.rule)
