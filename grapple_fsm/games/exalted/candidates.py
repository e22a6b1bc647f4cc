"""Concrete moves to offer a fighter. The rules say which of them are legal."""

from collections.abc import Iterator

from grapple_fsm.engine.hexes import along_q, distance
from grapple_fsm.engine.moves import Move, Other
from grapple_fsm.games.exalted import moves
from grapple_fsm.games.exalted.fighter import PUNCH, Fighter
from grapple_fsm.games.exalted.movement import reach
from grapple_fsm.games.exalted.state import Fight

MOST_FOES = 12

_WITHOUT_FIELDS = (
    moves.Struggle,
    moves.Hold,
    moves.Bind,
    moves.Break,
    moves.Crush,
    moves.Wrench,
    moves.Throw,
    moves.Cover,
    moves.FlowLikeBlood,
    moves.Withdraw,
    moves.Rise,
    moves.Pass,
)


def candidates(fight: Fight, fighter: str) -> Iterator[Move]:
    mover = fight.fighters[fighter]
    by = mover.name
    for defence in moves.DEFENCES:
        yield moves.Defend(by=by, defence=defence)
    for target in _nearest_foes(fight, mover) or [None]:
        yield from _aimed_at(fight, mover, target)
    for kind in _WITHOUT_FIELDS:
        yield kind(by=by)
    yield moves.Struggle(by=by, intend="break")
    yield moves.Throw(by=by, how="down")
    in_clinch = fight.clinch_of(by) is not None
    yield moves.Go(by=by, to=along_q(mover.hex, reach(mover, "walk", in_clinch)))
    if mover.can_carry:
        yield moves.Go(by=by, to=along_q(mover.hex, reach(mover, "jump", in_clinch)), how="jump")
    yield moves.Charm(by=by, name="a reflexive charm", type="reflexive")
    yield Other(by=by, note="something else")


def _nearest_foes(fight: Fight, mover: Fighter) -> list[str | None]:
    foes = [each for each in fight.fighters.values() if each is not mover and not each.dead]
    foes.sort(key=lambda foe: distance(mover.hex, foe.hex))
    return [foe.name for foe in foes[:MOST_FOES]]


def _aimed_at(fight: Fight, mover: Fighter, target: str | None) -> Iterator[Move]:
    by = mover.name
    yield moves.Clinch(by=by, target=target)
    clinch = fight.clinch_held_by(target) if target else None
    has_cover = clinch is not None and clinch.last_option in ("cover", "slam")
    for weapon in dict.fromkeys([PUNCH, *mover.weapons]):
        yield moves.Strike(by=by, target=target, weapon=weapon)
        if has_cover:
            yield moves.Strike(by=by, target=target, weapon=weapon, careless=True)
    yield moves.Slam(by=by, target=target)
    yield moves.Join(by=by, target=target)
    yield moves.Untie(by=by, target=target)
