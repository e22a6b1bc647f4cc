"""The roll for control of a clinch."""

from collections.abc import Iterator

from grapple_fsm.engine.rule_set import Objection
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.score import Score
from grapple_fsm.errors import Refused
from grapple_fsm.games.exalted import dogpile, options, trials
from grapple_fsm.games.exalted.events import ControlRolled, OptionEarned
from grapple_fsm.games.exalted.moves import Struggle
from grapple_fsm.games.exalted.pools import NOTHING, combat_pool
from grapple_fsm.games.exalted.state import CLINCH_SPEED, Fight, Grapple
from grapple_fsm.games.exalted.turns import come_up


def check_struggle(fight: Fight, move: Struggle) -> Iterator[Objection]:
    clinch = fight.the_clinch(move.by)
    if move.target not in (None, clinch.holder):
        raise Refused("struggle", f"{move.by} is held by {clinch.holder}. Leave `target` out.")
    if move.intend and clinch.last_option not in ("cover", "slam", "jump"):
        opening = f"{clinch.holder} did not just take cover, slam or jump"
        yield Objection("struggle", f"{opening}. Struggle without `intend`.")


def struggle(scene: Scene[Fight], move: Struggle) -> None:
    fight = scene.fight
    clinch = fight.the_clinch(move.by)
    holder, held, _ = clinch.key
    scene.declare(f"{held} struggles to {'break from' if move.intend else 'overcome'} {holder}")
    if clinch.owed != "struggle":
        come_up(scene, clinch)
    dice, penalty = dogpile.side_pool(fight, clinch, held), _hold_penalty(fight, clinch)
    held_pool = combat_pool(scene, held, "control", dice, move.stunt, penalty)
    dice, penalty = dogpile.side_pool(fight, clinch, holder), _break_penalty(clinch, move)
    holder_pool = combat_pool(scene, holder, "control", dice, external=penalty)
    tie = fight.house_rules.control_tie
    outcome = trials.resisted(scene, "struggle", held_pool, holder_pool, tie)
    scene.emit(ControlRolled(clinch.key, fight.time + CLINCH_SPEED))
    if outcome.won:
        taken_over = _reverse(scene, scene.fight.the_clinch(held))
        scene.emit(OptionEarned(taken_over.key, outcome.margin, must_break=bool(move.intend)))
    elif outcome.lost:
        scene.emit(OptionEarned(clinch.key, -outcome.margin, must_break=False))
    else:
        scene.note(f"{holder} keeps control, but nobody takes an option.", "struggle")


def _hold_penalty(fight: Fight, clinch: Grapple) -> Score:
    if clinch.last_option != "hold":
        return NOTHING
    penalty, label = options.hold_penalty(fight, clinch)
    return NOTHING.plus(-penalty, label, "hold", (*clinch.key, "holds"))


def _break_penalty(clinch: Grapple, move: Struggle) -> Score:
    if not move.intend:
        return NOTHING
    return NOTHING.plus(
        -1, f"{clinch.held} means to break", "struggle", (*clinch.key, "last_option")
    )


def _reverse(scene: Scene[Fight], clinch: Grapple) -> Grapple:
    scene.trigger(clinch, "lose_control")
    taken_over = Grapple(
        holder=clinch.held,
        held=clinch.holder,
        attacker=clinch.attacker,
        tick=clinch.tick,
        dogpile=clinch.dogpile,
    )
    return scene.trigger(taken_over, "win_control")
