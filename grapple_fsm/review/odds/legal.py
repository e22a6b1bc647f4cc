"""What a fighter may do now, with odds, and why each other move is refused."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.errors import BadInput, NeededRoll
from grapple_fsm.files.moves import fighter_named
from grapple_fsm.files.writing import sparse
from grapple_fsm.referee.history import History
from grapple_fsm.review.account import declared_text
from grapple_fsm.review.attempts import attempt
from grapple_fsm.review.odds import NO_ROLL, Odds, odds_of_checked
from grapple_fsm.review.odds.chances import PoolTooLarge
from grapple_fsm.review.wording import briefly


class LegalMove(Struct, frozen=True):
    """`move` is ready to send, and `needs` lists the rolls that it starts with.

    The forms of one move at one foe share a `group`, and come together with the usual one first.
    A move `presumes` if its odds rest on the mover's word, such as that they are behind the foe.
    `odds` is None for a move that no dice decide, or whose pools are too large to count.
    """

    move: dict[str, Any]
    text: str
    odds: Odds | None
    needs: tuple[NeededRoll, ...]
    group: str
    presumes: bool


class RefusedMove(Struct, frozen=True):
    """`waivable` is whether the game master's `allow` would let it through."""

    move: dict[str, Any]
    text: str
    rule: str
    message: str
    waivable: bool


class LegalMoves(Struct, frozen=True):
    """The moves of `fighter`, who by default is the one whose `turn` it is."""

    turn: str | None
    owed: str | None
    fighter: str | None
    legal: list[LegalMove]
    refused: list[RefusedMove]


def legal(rules: AnyRules, fight: AnyFight, fighter: str | None = None) -> LegalMoves:
    """The rule set's candidates for one fighter, each put through the real check."""
    mover = mover_named(fight, fighter)
    allowed, refused = [], []
    for move in rules.candidates(fight, mover) if mover else ():
        tried = attempt(rules, fight, move, Given({}))
        fields, refusal = sparse(move), tried.refusal
        if refusal and not refusal.needs:
            waivable = not attempt(rules, fight, replace(move, allow="?"), Given({})).illegal
            why = refusal.rule, refusal.message
            refused.append(RefusedMove(fields, _named(fields), *why, waivable))
        else:
            text = declared_text(move, tried.events)
            odds = _odds(rules, fight, move)
            allowed.append(
                LegalMove(fields, text, odds, tried.needs, _group(move), move.presumes(fight))
            )
    allowed.sort(key=lambda each: each.presumes)
    groups = dict.fromkeys(each.group for each in allowed)
    grouped = [each for group in groups for each in allowed if each.group == group]
    return LegalMoves(fight.turn, fight.owed, mover, grouped, refused)


def legal_now(history: History, fighter: str | None = None) -> LegalMoves:
    """In a closed encounter, nobody may do anything."""
    now = history.latest
    if now.ledger.closed:
        return LegalMoves(None, None, None, [], [])
    return legal(history.rules, now.fight, fighter)


def mover_named(fight: AnyFight, fighter: str | None) -> str | None:
    """By default, whoever is to move."""
    mover = fight.turn if fighter is None else fighter_named(fight.fighters, fighter)
    if mover == GM:
        raise BadInput("Only fighters' moves are listed. `grapple rules` has the game master's.")
    return mover


def _group(move: Move) -> str:
    return " ".join(filter(None, (move.kind, getattr(move, "target", None))))


def _named(fields: dict[str, Any]) -> str:
    """`grapple Bors, at: neck`. A refused move was never declared, so the rules gave it no text."""
    what = " ".join(fields[key] for key in ("do", "target") if key in fields)
    own = {key: value for key, value in fields.items() if key not in ("by", "do", "target")}
    return ", ".join([what, *(f"{key}: {briefly(value)}" for key, value in own.items())])


def _odds(rules: AnyRules, fight: AnyFight, move: Move) -> Odds | None:
    try:
        odds = odds_of_checked(rules, fight, move)
    except PoolTooLarge:
        return None
    return None if odds.question == NO_ROLL else odds
