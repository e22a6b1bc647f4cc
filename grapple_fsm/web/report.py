"""The web table's review as one page that needs no server, with the exact archive inside."""

import gzip
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from hashlib import sha256
from html import escape
from itertools import islice

import msgspec

from grapple_fsm.log.archive import archive_lines
from grapple_fsm.referee.corrections import played
from grapple_fsm.referee.history import History, Progress
from grapple_fsm.review.audit import audit
from grapple_fsm.review.dispute import Dispute, dispute_step
from grapple_fsm.review.reference import describe_rules, setup_schema
from grapple_fsm.review.ruling import Ruling, opening_ruling, ruling
from grapple_fsm.review.search import ruling_at
from grapple_fsm.review.timeline import timeline
from grapple_fsm.version import __version__
from grapple_fsm.web.bundle import bundled
from grapple_fsm.web.pages import STATIC, policy
from grapple_fsm.web.plain import plain_page, plain_ruling

# A dispute judges its move many times over, so a long fight gets them for its last moves only.
DISPUTES = 500
# The page unpacks this many moves at a time.
CHUNK = 100
STYLES = ("theme", "base", "controls", "layout", "scene", "history", "ruling")


class _Move(msgspec.Struct, frozen=True):
    ruling: Ruling
    dispute: Dispute | None = None


def report(
    history: History,
    disputes: int = DISPUTES,
    progress: Progress | None = None,
    at: int | None = None,
) -> str:
    """The page. It opens on move `at`, and has a dispute for that and for the last `disputes`."""
    question = None if at is None else ruling_at(history, at)
    story, rules, audited = timeline(history), history.rules, audit(history.entries)
    first_disputed = max(1, story.n - disputes + 1)
    summary = {
        "written": datetime.now(UTC),
        "version": __version__,
        "rules": describe_rules(rules),
        "setup_schema": setup_schema(rules),
        "timeline": story,
        "audit": audited,
        "chunk": CHUNK,
        "first_disputed": first_disputed,
        "at": at,
    }
    parts = {
        "summary": _packed(msgspec.json.encode(summary)),
        "archive": _packed(b"".join(archive_lines(history.entries.read(0, story.n + 1)))),
    }
    rulings, chosen = [], None
    for index, chunk in enumerate(_chunks(_moves(history, story.n, first_disputed, at))):
        parts[f"moves-{index}"] = _packed(msgspec.json.encode(chunk))
        for move in chunk:
            rulings.append(plain_ruling(move.ruling))
            if question and move.ruling.n == at:
                answer = [move.dispute.answer.replace("`", "")] if move.dispute else []
                chosen = plain_ruling(question, *answer, anchored=False)
        if progress:
            progress(chunk[-1].ruling.n)
    about = (
        f"{rules.title}. The audit {'passed' if audited.ok else 'failed'} as of writing, "
        f"with head {story.head}. With scripts on, this page also has the timeline and disputes."
    )
    return _page(history.id, parts, plain_page(history.id, about, chosen, rulings))


def _moves(history: History, last: int, first_disputed: int, at: int | None) -> Iterator[_Move]:
    rules, before, struck = history.rules, history.start, history.struck()
    yield _Move(opening_ruling(rules, history.opening, before.head))
    for step in history.walk(to=last):
        n = step.record.n
        is_disputed = (n >= first_disputed or n == at) and played(step.record)
        dispute = dispute_step(rules, before, step) if is_disputed else None
        yield _Move(ruling(rules, step.record, step.entry.hash, struck), dispute)
        before = step.moment


def _chunks(moves: Iterable[_Move]) -> Iterator[list[_Move]]:
    rest = iter(moves)
    while chunk := list(islice(rest, CHUNK)):
        yield chunk


def _packed(data: bytes) -> str:
    """Base64 has no character that could end an element, whatever a fighter is called."""
    return b64encode(gzip.compress(data, 6)).decode()


def _allowed(kind: str, source: str) -> str:
    return f"{kind}-src 'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _page(encounter: str, parts: dict[str, str], plain: str) -> str:
    script = bundled(STATIC, "report/main.js")
    style = "".join((STATIC / "css" / f"{name}.css").read_text("utf-8") for name in STYLES)
    icon = b64encode((STATIC / "icon.svg").read_bytes()).decode()
    allowed = policy(_allowed("script", script), _allowed("style", style), "img-src data:")
    data = "\n".join(
        f'<script type="application/gzip" id="{name}">{text}</script>'
        for name, text in parts.items()
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{allowed}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(encounter)} · grapple report</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{style}</style>
</head>
<body>
<div id="app">{plain}</div>
{data}
<script type="module">{script}</script>
</body>
</html>
"""
