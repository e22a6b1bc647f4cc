"""Errors as `application/problem+json`."""

import logging
from http import HTTPStatus

from msgspec.json import encode
from msgspec.structs import replace

from grapple_fsm import errors
from grapple_fsm.errors import BadInput, GrappleError, Problem, WrongSeat
from grapple_fsm.files.mistakes import escaped
from grapple_fsm.service.errors import Denied
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.shapes import ProblemDetails
from grapple_fsm.service.runtime.logs import log_outage

logger = logging.getLogger(__name__)

PROBLEM_JSON = "application/problem+json"


_STATUSES: dict[type, int] = {
    WrongSeat: 403,
    errors.NotFound: 404,
    errors.AlreadyExists: 409,
    errors.Conflict: 409,
    errors.Refused: 422,
    BadInput: 400,
    errors.StoreUnreachable: 503,
}
_HEADERS = {
    401: {"www-authenticate": "Bearer"},
    429: {"retry-after": "1"},
    503: {"retry-after": "1"},
}


def details_of(error: GrappleError) -> ProblemDetails:
    known = (_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)
    status = error.status if isinstance(error, Denied) else next(known, 500)
    details = ProblemDetails(HTTPStatus(status).phrase, status, _encodable(str(error)))
    match error:
        case errors.Refused():
            needs = error.needs or None
            return replace(details, detail=error.message, rule=error.rule, needs=needs)
        case errors.Conflict():
            return replace(details, n=error.n, head=error.head)
        case errors.StoreUnreachable():
            # The cause names the store's address, which is for the operator's log.
            return replace(details, detail="The store did not answer. Send the same request again.")
        case BadInput() if status in (400, 403):
            return replace(details, errors=[_shown(each) for each in error.problems])
    return details


def problem(error: Exception, **facts: object) -> Reply:
    """The reply to any failure. What is not the caller's fault is logged, with the facts."""
    if not isinstance(error, GrappleError):
        logger.error("request failed", exc_info=error, extra=facts)
        error = Denied(500, "The server failed. Its log says why.")
    details = details_of(error)
    if isinstance(error, errors.StoreUnreachable):
        log_outage(error)
    elif details.status == 500 and not isinstance(error, Denied):
        logger.error(str(error), extra=facts)
    headers = {
        **_HEADERS.get(details.status, {}),
        **(error.headers if isinstance(error, Denied) else {}),
    }
    return Reply(encode(details), PROBLEM_JSON, details.status, headers)


def _shown(each: Problem) -> Problem:
    return replace(each, message=_encodable(each.message), field=each.field and escaped(each.field))


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
