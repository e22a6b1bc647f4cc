"""Routes about the server itself, and about the rules that it knows."""

from functools import cache
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from grapple_fsm.engine.registry import DEFAULT, NAMES, installed, rule_set
from grapple_fsm.errors import NotFound, suggestion
from grapple_fsm.referee.schema import move_union
from grapple_fsm.review.reference import RulesReference, describe_rules, move_schema, setup_schema
from grapple_fsm.service.http.call import Call
from grapple_fsm.service.http.docs_page import POLICY, docs_page
from grapple_fsm.service.http.openapi import document
from grapple_fsm.service.http.reply import Reply
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.shapes import Health, RulesList, RulesListed
from grapple_fsm.service.runtime.metrics import exposition
from grapple_fsm.version import __version__


class RulesInFull(Struct, frozen=True):
    """A rule set's reference, with the JSON Schemas of its moves and of its opening."""

    reference: RulesReference
    move_schema: dict[str, Any]
    setup_schema: dict[str, Any]


def registry(call: Call) -> RulesList:
    """List the rule sets."""
    return RulesList([RulesListed(rules.name, rules.title) for rules in installed()], DEFAULT)


def rules(call: Call) -> RulesInFull:
    """Describe a rule set: its house rules, moves, states and schemas."""
    name = call.params["name"]
    if name not in NAMES:
        raise NotFound(f"There are no such rules. {suggestion(name, NAMES)}")
    return _in_full(name)


def health(call: Call) -> Health:
    """Answer 200 when the store answers."""
    call.backend.store.ping()
    return Health("ok", __version__)


def metrics(call: Call) -> Reply:
    """Prometheus metrics, summed over this server's workers."""
    return Reply(*exposition())


def describing(routes: list[Route]) -> list[Route]:
    """The routes that describe these, and themselves."""
    described = cache(lambda: document(routes + own))

    def openapi(call: Call) -> dict[str, Any]:
        """This API as an OpenAPI document."""
        return described() | {"servers": [{"url": quote(call.request.prefix) or "/"}]}

    def docs(call: Call) -> Reply:
        """This API as a page."""
        page = docs_page(described()).encode()
        return Reply(page, "text/html; charset=utf-8", headers={"content-security-policy": POLICY})

    own = [
        Route("GET", "/openapi.json", openapi, "open", dict),
        Route("GET", "/docs", docs, "open", media_type="text/html"),
    ]
    return own


def move_bodies() -> list[Any]:
    return [move_union(rules) for rules in installed()]


def setup_bodies() -> list[Any]:
    return [rules.setup_type for rules in installed()]


@cache
def _in_full(name: str) -> RulesInFull:
    known = rule_set(name)
    return RulesInFull(describe_rules(known), move_schema(known), setup_schema(known))
