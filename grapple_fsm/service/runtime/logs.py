"""The server's log: one JSON object to a line, on standard error."""

import json
import logging
from datetime import UTC, datetime
from time import monotonic

from grapple_fsm.errors import StoreUnreachable

logger = logging.getLogger(__name__)

_OUTAGE_SECONDS = 10
_NOT_EXTRA = {*vars(logging.makeLogRecord({})), "message", "color_message"}
# This is how a stream is cut off on purpose.
_CUT_OFF = "ASGI callable returned without completing response."
_WORKER_DIED = " died"


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "pid": record.process,
            **{key: value for key, value in vars(record).items() if key not in _NOT_EXTRA},
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def _is_news(record: logging.LogRecord) -> bool:
    if record.name == "uvicorn.error" and record.levelno < logging.WARNING:
        return str(record.msg).endswith(_WORKER_DIED)
    return record.msg != _CUT_OFF


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonLines}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": [_is_news]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"grapple_fsm": {"level": "INFO"}, "uvicorn.error": {"level": "INFO"}},
}

_quiet_until = 0.0


def log_outage(error: StoreUnreachable) -> None:
    """An outage fails every request, so it is logged only now and then."""
    global _quiet_until
    if monotonic() >= _quiet_until:
        _quiet_until = monotonic() + _OUTAGE_SECONDS
        logger.error("store unreachable", extra={"cause": str(error)})
