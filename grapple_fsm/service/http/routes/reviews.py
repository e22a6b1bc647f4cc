"""Questions about an encounter. None of them changes it."""

from grapple_fsm.review import audit as auditing
from grapple_fsm.review import dispute as disputing
from grapple_fsm.review import explain as explaining
from grapple_fsm.review import whatif as supposing
from grapple_fsm.review.advice import Advice, advice_now
from grapple_fsm.review.odds import Odds, odds_at
from grapple_fsm.review.odds.legal import LegalMoves, legal
from grapple_fsm.service.http.call import Call


def legal_moves(call: Call) -> LegalMoves:
    """List what may be done now, with odds, and why the rest may not."""
    now = call.history.latest
    found = legal(call.history.rules, now.fight, call.query.fighter)
    return LegalMoves(None, None, found.fighter, [], []) if now.ledger.closed else found


def advice(call: Call) -> Advice:
    """Rank a fighter's moves by where they lead. It knows nothing of the dice to come."""
    return advice_now(call.history, call.query.fighter)


def explain(call: Call) -> explaining.Explanation:
    """Explain a move: its rule, modifiers, dice and effects."""
    return explaining.explain(call.history, call.n)


def odds(call: Call) -> Odds:
    """Give the odds of a move as it stood before the dice."""
    return odds_at(call.history, call.n)


def dispute(call: Call) -> disputing.Dispute:
    """Judge a move under each other reading of the rules, with the same dice."""
    return disputing.dispute(call.history, call.n)


def whatif(call: Call) -> supposing.WhatIf:
    """Judge the history again with another house rule, fighter value, move or die."""
    limit = call.backend.settings.max_whatif_moves
    return supposing.whatif(call.history, call.parsed(supposing.Changes), limit)


def audit(call: Call) -> auditing.Audit:
    """Check the hash chain, the dice and every ruling."""
    return auditing.audit(call.history.entries, call.query.receipt)
