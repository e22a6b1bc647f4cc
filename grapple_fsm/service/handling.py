"""Running a handler, in a thread or another process, and turning whatever happens into a reply."""

import logging

from msgspec.json import encode

from grapple_fsm.errors import GrappleError, StoreUnreachable
from grapple_fsm.service.call import Call
from grapple_fsm.service.logs import log_outage
from grapple_fsm.service.problems import Denied, problem
from grapple_fsm.service.routing import Reply

logger = logging.getLogger(__name__)


def handled(call: Call, only_admit: bool = False) -> Reply:
    route = call.route
    try:
        # A move is guarded by its append, which saves asking the store first.
        is_admitted = route.access == "move" and call.admit_as_last_seen()
        if not is_admitted and route.access not in ("open", "key"):
            call.admit()
        value = Reply(b"") if only_admit else route.handler(call)
        if isinstance(value, Reply):
            return value
        return Reply(encode(value), status=route.statuses[0])
    except GrappleError as error:
        reply = problem(error)
        if isinstance(error, StoreUnreachable):
            log_outage(error)
        elif reply.status == 500:
            logger.error(str(error), extra={"encounter": call.params.get("id")})
        return reply
    except Exception:
        logger.exception("request failed", extra={"route": route.path})
        return problem(Denied(500, "The server failed. Its log says why."))
