"""Taking moves, corrections and the close."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import msgspec

from grapple_fsm.engine.fields import GM
from grapple_fsm.errors import BadInput, Conflict, GrappleError, NotFound, Refused, StoreUnreachable
from grapple_fsm.files.seats import seat_move
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.referee.moves import Overrule
from grapple_fsm.review import overruling
from grapple_fsm.review.overruling.verdicts import fight_overruled
from grapple_fsm.service.feeds.updates import Update
from grapple_fsm.service.http.call import Call
from grapple_fsm.service.http.problems import details_of
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.shapes import Closing, Refusals, TurnedAway
from grapple_fsm.service.settings import KILOBYTE

MAX_NOTED = 4 * KILOBYTE


def put_move(call: Call) -> Reply:
    """Make move number `n`. Sending it again is safe.

    201 means that it is now stored, and 200 that this very move from this seat already was.
    409 means that another move is number `n`, or that `n` is not next. 422 is a refusal by the
    rules, with `needs` if rolls are missing. `by` defaults to the token's seat. Corrections are
    moves too: `rewind`, `overrule`, `play_again` and `house_rule`.
    """
    n = call.n
    if call.query.dry_run:
        call.admit()
        return Reply(msgspec.json.encode(call.history.dry_run(call.submission.read, n)))
    try:
        return _settled(call)
    except NotFound:
        # The id may have a new life, in which only a host's word for the seat still holds.
        call.admit()
        return _settled(call)


def accepted_reply(call: Call, accepted: Accepted) -> Reply:
    update = Update(call.history, accepted.entry, accepted.record, accepted.moment)
    status = 200 if accepted.repeated else 201
    return Reply(update.message(call.query.view), status=status, update=update)


def overrule(call: Call) -> Reply:
    """Overrule a roll, and optionally play the struck moves again with their dice.

    With `dry_run`, it shows what would change and stores nothing. Playing again stops at the first
    move that is refused, which `stopped_at` names.
    """
    history, query = call.history, call.query
    read = partial(seat_move, history.rules, GM)
    fields = {"do": "overrule", **call.fields()}
    unnamed = {key: value for key, value in fields.items() if key not in ("roll", "rolls")}
    move = read(unnamed, history.latest.fight)
    if isinstance(move, Overrule):
        move = read(fields, fight_overruled(history, move.move))
    if not isinstance(move, Overrule):
        raise BadInput("This route only overrules. Send any other move by its number.")
    if query.dry_run:
        return Reply(msgspec.json.encode(overruling.preview(history, move)))
    done = overruling.overrule(history, move, query.play_again, n=query.n, guard=call.guard)
    return Reply(msgspec.json.encode(done), status=201)


def close(call: Call) -> Reply:
    """End the encounter for good, and reveal the secret of its fair dice. Repeating it is safe."""
    history, fields = call.history, {"do": "close", "reason": call.parsed(Closing).reason}
    try:
        history.submit(partial(seat_move, history.rules, GM, fields), guard=call.guard)
    except Refused:
        if not history.latest.ledger.closed:
            raise
        call.backend.store.confirm(history.id, history.latest.n, history.latest.head)
    return Reply(Update(history, *history.step(history.head.n)[1]).message("full"))


def refusals(call: Call) -> Refusals:
    """List the latest 100 moves that were turned away. They are kept outside the log."""
    noted = call.backend.store.private.refusals(call.history.id)
    return Refusals([msgspec.json.decode(each, type=TurnedAway) for each in noted])


def _settled(call: Call) -> Reply:
    sent = call.submission
    try:
        return accepted_reply(call, call.history.settle(sent))
    except (Refused, Conflict, BadInput) as error:
        if not isinstance(error, NotFound):
            _note(call, call.n, error)
        raise


def _note(call: Call, n: int, error: GrappleError) -> None:
    history, said = call.history, details_of(error)
    body = call.body.decode() if len(call.body) <= MAX_NOTED else None
    detail = said.detail[:MAX_NOTED]
    attempt = TurnedAway(datetime.now(UTC), call.seat, n, body, said.status, said.rule, detail)
    with suppress(StoreUnreachable, NotFound):
        call.backend.store.private.note_refusal(
            history.id, history.head.life, msgspec.json.encode(attempt)
        )
