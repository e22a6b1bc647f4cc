"""Making, listing, showing and deleting encounters, and handing out their seats."""

import hmac
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from grapple_fsm.engine.fields import GM, RESERVED_NAMES, SPECTATOR
from grapple_fsm.errors import AlreadyExists, BadInput, DamagedLog, Problem
from grapple_fsm.files.fight import fight_from
from grapple_fsm.files.labels import labels_in
from grapple_fsm.files.moves import fighter_named
from grapple_fsm.log.archive import Archive
from grapple_fsm.log.ids import new_id
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.history import History
from grapple_fsm.referee.live import seats_of
from grapple_fsm.referee.saving import import_log
from grapple_fsm.service.http.call import Call, converted
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.shapes import Created, Encounter, Listing, Token
from grapple_fsm.service.seats.tokens import as_private, hashed, new_tokens, seat_of

SHORTEST_KEY = 32


def create(call: Call) -> Created:
    """Open an encounter.

    The body is a fight file without moves. Its dice are fair unless it has `dice` or a `seed`.
    An `id` may be given in the body or the query. With an `Idempotency-Key` header, sending it
    again gives the same encounter and tokens.
    """
    fields = call.fields()
    in_body = converted(fields.pop("id", None), str | None, "id")
    fight = fight_from(fields)
    if fight.moves:
        raise BadInput(Problem("Leave these out, and send each move by its number.", "moves"))
    setup = fight.setup if fight.states_dice else replace(fight.setup, dice="fair")
    return saved(call, Draft(fight.rules, setup, call.query.id or in_body or new_id_for(call)))


def saved(call: Call, draft: Draft) -> Created:
    """Store a new encounter together with its seats."""
    created = _with_seats(call, draft, draft.id)
    return _once(call, created, partial(draft.save, call.backend.store))


def new_id_for(call: Call) -> str:
    return new_id(Random(secret).choice) if (secret := _secret(call)) else new_id()


def import_archive(call: Call) -> Created:
    """Store an archive as an encounter with new tokens.

    Its whole chain must hold. A fair encounter that was not closed arrives read-only.
    """
    archive = Archive.from_bytes(call.body)
    try:
        history = History(archive)
        created = _with_seats(call, history, call.query.id or history.id)
    except DamagedLog as damage:
        raise BadInput(Problem(str(damage), "body")) from None
    return _once(call, created, partial(import_log, call.backend.store, archive, created.id))


def listing(call: Call) -> Listing:
    """List the ids of the encounters, in order."""
    query = call.query
    ids = call.backend.store.ids(labels_in(query.label))
    start = bisect_right(ids, query.after)
    page = ids[start : start + query.limit]
    return Listing(page, page[-1] if start + len(page) < len(ids) else None)


def show(call: Call) -> Encounter:
    """Show the state of an encounter, now or after an earlier record."""
    history, at = call.history, call.query.at
    now = history.latest
    moment = now if at is None else history.moment_at(at)
    return Encounter(
        id=history.id,
        n=moment.n,
        head=moment.head,
        last=max(now.n, moment.n),
        rules=history.rules.name,
        dice=history.opening.setup.dice,
        commitment=history.opening.commitment,
        closed=now.ledger.closed is not None,
        seat=call.seat,
        state=history.rules.view(moment.fight),
    )


def delete(call: Call) -> Reply:
    """Delete an encounter for good, and end its feeds."""
    call.backend.store.delete(call.history.id, call.history.head.life)
    return Reply(b"", status=204)


def replace_token(call: Call) -> Token:
    """Give a seat a new token. The old one stops working, and its feeds end.

    The seat is `gm`, `spectator` or any fighter, including one who entered later or has left.
    """
    history = call.history
    seats = {*history.latest.fight.fighters, *seats_of(history.head), SPECTATOR} - {GM}
    seat = fighter_named(sorted(seats), call.params["seat"])
    tokens = new_tokens([seat])
    [(key, value)] = as_private(tokens).items()
    call.backend.store.private.set(history.id, history.head.life, key, value)
    return Token(seat, tokens[seat])


def _secret(call: Call) -> bytes | None:
    """What a repeat of this request shares with it, and with no other."""
    key = call.request.idempotency_key
    if key and len(key) < SHORTEST_KEY:
        advice = f"Send {SHORTEST_KEY} random characters or more, since the tokens follow from it."
        raise BadInput(Problem(advice, "Idempotency-Key"))
    return (
        hmac.digest(key.encode(), call.request.query + b"\n" + call.body, "sha256") if key else None
    )


def _once(call: Call, created: Created, save: Callable[[dict[str, str]], object]) -> Created:
    """If this very request has already made the encounter, the answer is that one."""
    try:
        save(as_private(created.tokens))
    except AlreadyExists:
        made = call.backend.current(created.id)
        if seat_of(made.head, hashed(created.tokens[GM])) != GM:
            raise
        call.backend.store.confirm(made.id, made.head.n, made.head.hash)
        return replace(_with_seats(call, made, made.id), tokens=created.tokens)
    return created


def _with_seats(call: Call, history: History, encounter: str) -> Created:
    now, opening = history.latest, history.opening
    return Created(
        id=encounter,
        n=now.n,
        head=now.head,
        tokens=new_tokens([*RESERVED_NAMES, *now.fight.fighters], _secret(call)),
        rules=history.rules.name,
        dice=opening.setup.dice,
        commitment=opening.commitment,
        state=history.rules.view(now.fight),
    )
