"""Every route, with who may call it."""

from grapple_fsm.referee.live import DryRun
from grapple_fsm.referee.moves import Overrule
from grapple_fsm.review.advice import Advice
from grapple_fsm.review.audit import Audit
from grapple_fsm.review.dispute import Dispute
from grapple_fsm.review.explain import Explanation
from grapple_fsm.review.odds import Odds
from grapple_fsm.review.odds.legal import LegalMoves
from grapple_fsm.review.overruling import Overruling, OverrulingPlan
from grapple_fsm.review.whatif import Changes, WhatIf
from grapple_fsm.service.feeds.updates import LeanMessage, Message
from grapple_fsm.service.http import shapes
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.routes import (
    about,
    encounters,
    moves,
    records,
    reviews,
    table,
    uploads,
)
from grapple_fsm.service.settings import MAX_ARCHIVE_BODY, MAX_FIGHT_BODY

ONE = "/encounters/{id}"
IN_ANY_VIEW = Message, LeanMessage

MOVE = Route(
    "PUT",
    ONE + "/moves/{n}",
    moves.put_move,
    "move",
    {201: IN_ANY_VIEW, 200: (*IN_ANY_VIEW, DryRun)},
    query=shapes.MoveQuery,
    body=about.move_bodies,
    statuses=(201, 200, 409, 422),
)
FEED = Route(
    "GET",
    ONE + "/feed",
    records.feed,
    "read",
    query=shapes.FeedQuery,
    statuses=(200, 409),
    media_type="text/event-stream",
    streams=True,
)
# The WebSocket is `FEED` and `MOVE` on one connection.
SOCKET = FEED._replace(method="WEBSOCKET", path=ONE + "/socket", documented=False)

ROUTES = [
    MOVE,
    FEED,
    SOCKET,
    Route(
        "POST",
        "/encounters",
        encounters.create,
        "key",
        shapes.Created,
        query=shapes.NewQuery,
        body=about.setup_bodies,
        max_body=MAX_FIGHT_BODY,
        statuses=(201, 409, 422),
    ),
    Route("GET", "/encounters", encounters.listing, "key", shapes.Listing, shapes.ListQuery),
    Route(
        "POST",
        "/encounters/import",
        encounters.import_archive,
        "key",
        shapes.Created,
        query=shapes.NewQuery,
        body=bytes,
        max_body=MAX_ARCHIVE_BODY,
        statuses=(201, 409),
        heavy=True,
    ),
    Route("GET", ONE, encounters.show, "read", shapes.Encounter, shapes.StateQuery),
    Route("DELETE", ONE, encounters.delete, "owner", statuses=(204,)),
    Route("POST", ONE + "/tokens/{seat:path}", encounters.replace_token, "owner", shapes.Token),
    Route("GET", ONE + "/records", records.page, "read", shapes.Page, shapes.PageQuery),
    Route(
        "GET", ONE + "/export", records.export, "read", media_type=records.JSON_LINES, streams=True
    ),
    Route("GET", ONE + "/refusals", moves.refusals, "gm", shapes.Refusals),
    Route("GET", ONE + "/legal-moves", reviews.legal_moves, "read", LegalMoves, shapes.LegalQuery),
    Route("GET", ONE + "/advice", reviews.advice, "read", Advice, shapes.LegalQuery, heavy=True),
    Route("GET", ONE + "/moves/{n}", records.one, "read", IN_ANY_VIEW, shapes.ViewQuery),
    Route("GET", ONE + "/moves/{n}/explain", reviews.explain, "read", Explanation),
    Route("GET", ONE + "/moves/{n}/odds", reviews.odds, "read", Odds),
    Route("GET", ONE + "/moves/{n}/dispute", reviews.dispute, "read", Dispute, heavy=True),
    Route("POST", ONE + "/whatif", reviews.whatif, "read", WhatIf, body=Changes, heavy=True),
    Route("GET", ONE + "/audit", reviews.audit, "read", Audit, shapes.AuditQuery, heavy=True),
    Route(
        "POST",
        ONE + "/overrule",
        moves.overrule,
        "gm",
        {201: Overruling, 200: OverrulingPlan},
        query=shapes.OverruleQuery,
        body=Overrule,
        statuses=(201, 200, 409, 422),
        heavy=True,
    ),
    Route(
        "POST",
        ONE + "/close",
        moves.close,
        "gm",
        Message,
        body=shapes.Closing,
        statuses=(200, 422),
    ),
    Route("GET", "/rules", about.registry, "open", shapes.RulesList),
    Route("GET", "/rules/{name}", about.rules, "open", about.RulesInFull, statuses=(200, 404)),
    Route("GET", "/healthz", about.health, "open", shapes.Health),
    Route("GET", "/metrics", about.metrics, "key", media_type="text/plain"),
    *table.ROUTES,
    *uploads.ROUTES,
]
ROUTES += about.describing([*ROUTES])

# These answer however the store is faring.
NEED_NO_STORE = {about.metrics, *(each.handler for each in ROUTES if each.access == "open")}
NEED_NO_STORE.remove(about.health)
