"""The OpenAPI document, generated from the route table and its msgspec types."""

import inspect
import re
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from types import FunctionType
from typing import Annotated, Any

import msgspec

from grapple_fsm.engine.fields import hint
from grapple_fsm.service.http.problems import PROBLEM_JSON
from grapple_fsm.service.http.reply import JSON
from grapple_fsm.service.http.route import Route
from grapple_fsm.service.http.schemas import Schema, schemas_of
from grapple_fsm.service.http.shapes import Number, ProblemDetails
from grapple_fsm.service.seats.access import Access
from grapple_fsm.version import __version__

Blanks = list[tuple[Any, Schema]]

WHO: dict[Access, str] = {
    "open": "Anyone.",
    "key": "The server's key, if it has one.",
    "read": "Any of the encounter's tokens.",
    "move": "A fighter's token, or the game master's.",
    "gm": "The game master's token.",
    "owner": "The game master's token, or the server's key.",
}
_PATH_TYPES = {
    "id": Annotated[str, hint("The encounter's id.")],
    "n": Annotated[Number, hint("The move's number.")],
}
_PARAMETER = re.compile(r"\{(\w+)(?::\w+)?\}")


def document(routes: Sequence[Route]) -> Schema:
    # Shared components need all types at once, so each schema is filled in afterwards.
    replies: Blanks = []
    inputs: Blanks = []
    paths: dict[str, Schema] = {}
    for route in routes:
        if route.documented:
            operations = paths.setdefault(_PARAMETER.sub(r"{\1}", route.path), {})
            operations[route.method.lower()] = _operation(route, replies, inputs)
    schemas, components = schemas_of([kind for kind, _ in replies], [kind for kind, _ in inputs])
    for (_, blank), schema in zip(replies + inputs, schemas, strict=True):
        blank.update(schema)
    about = "A referee for tabletop grapples. Every error is application/problem+json."
    return {
        "openapi": "3.1.0",
        "info": {"title": "grapple-fsm", "version": __version__, "description": about},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _blank(blanks: Blanks, kind: Any) -> Schema:
    if isinstance(kind, tuple | list):
        return {"anyOf": [_blank(blanks, each) for each in kind]}
    blanks.append((kind, {}))
    return blanks[-1][1]


def _operation(route: Route, replies: Blanks, inputs: Blanks) -> Schema:
    summary, _, details = (inspect.getdoc(route.handler) or "").partition("\n\n")
    module = route.handler.__module__.rpartition(".")[2]
    operation: Schema = {
        "operationId": f"{module}_{route.handler.__name__}",
        "summary": summary,
        "description": f"{details}\n\nWho may call it: {WHO[route.access]}".strip(),
        "security": _security(route),
        "parameters": list(_parameters(route, inputs)),
        "responses": {
            str(status): _response(route, status, replies) for status in _statuses(route)
        },
    }
    if route.body is bytes:
        file = {"schema": {"type": "string", "format": "binary"}}
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": file}}
    elif route.body:
        kinds = route.body() if isinstance(route.body, FunctionType) else route.body
        content = {JSON: {"schema": _blank(inputs, kinds)}}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _security(route: Route) -> list[Schema]:
    if route.access == "open":
        return []
    return [{"bearer": []}, {}] if route.access == "key" else [{"bearer": []}]


def _parameters(route: Route, inputs: Blanks) -> Iterator[Schema]:
    for name in _PARAMETER.findall(route.path):
        schema = _blank(inputs, _PATH_TYPES.get(name, str))
        yield {"name": name, "in": "path", "required": True, "schema": schema}
    for field in msgspec.structs.fields(route.query) if route.query else ():
        schema = _blank(inputs, field.type)
        if not field.required and field.default not in (None, msgspec.NODEFAULT):
            schema["default"] = field.default
        yield {
            "name": field.encode_name,
            "in": "query",
            "required": field.required,
            "schema": schema,
        }


def _statuses(route: Route) -> list[int]:
    errors = {403, 429, 503}
    if route.access != "open":
        errors.add(401)
    if "{" in route.path:
        errors |= {400, 404}
    if route.query:
        errors.add(400)
    if route.body:
        errors |= {400, 408, 413}
    return sorted({*route.statuses, *errors})


def _response(route: Route, status: int, replies: Blanks) -> Schema:
    response: Schema = {"description": HTTPStatus(status).phrase}
    kind = route.reply[status] if isinstance(route.reply, dict) and status < 400 else route.reply
    if status >= 400:
        response["content"] = {PROBLEM_JSON: {"schema": _blank(replies, ProblemDetails)}}
    elif status != 204:
        response["content"] = {route.media_type: {"schema": _blank(replies, kind)} if kind else {}}
    return response
