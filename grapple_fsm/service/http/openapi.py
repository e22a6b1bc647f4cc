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
from grapple_fsm.service.http.shapes import Number, ProblemDetails
from grapple_fsm.service.seats.access import Access
from grapple_fsm.version import __version__

Schema = dict[str, Any]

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
    wanted: list[tuple[Any, Schema]] = []

    def schema_of(kind: Any) -> Schema:
        """A schema that is filled in below, since shared components need all types at once."""
        if isinstance(kind, tuple | list):
            return {"anyOf": [schema_of(each) for each in kind]}
        wanted.append((kind, {}))
        return wanted[-1][1]

    paths: dict[str, Schema] = {}
    for route in routes:
        if route.documented:
            operations = paths.setdefault(_PARAMETER.sub(r"{\1}", route.path), {})
            operations[route.method.lower()] = _operation(route, schema_of)
    schemas, components = msgspec.json.schema_components(
        [kind for kind, _ in wanted], ref_template="#/components/schemas/{name}"
    )
    for (_, blank), schema in zip(wanted, schemas, strict=True):
        blank.update(schema)
    for component in components.values():
        if "do" in component.get("required", ()) and "by" in component["required"]:
            is_move = "enum" in component["properties"]["do"]
            component["required"] = [k for k in component["required"] if k != "by" or not is_move]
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


def _operation(route: Route, schema_of: Any) -> Schema:
    summary, _, details = (inspect.getdoc(route.handler) or "").partition("\n\n")
    module = route.handler.__module__.rpartition(".")[2]
    operation: Schema = {
        "operationId": f"{module}_{route.handler.__name__}",
        "summary": summary,
        "description": f"{details}\n\nWho may call it: {WHO[route.access]}".strip(),
        "security": _security(route),
        "parameters": list(_parameters(route, schema_of)),
        "responses": {
            str(status): _response(route, status, schema_of) for status in _statuses(route)
        },
    }
    if route.body is bytes:
        file = {"schema": {"type": "string", "format": "binary"}}
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": file}}
    elif route.body:
        kinds = route.body() if isinstance(route.body, FunctionType) else route.body
        content = {JSON: {"schema": schema_of(kinds)}}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _security(route: Route) -> list[Schema]:
    if route.access == "open":
        return []
    return [{"bearer": []}, {}] if route.access == "key" else [{"bearer": []}]


def _parameters(route: Route, schema_of: Any) -> Iterator[Schema]:
    for name in _PARAMETER.findall(route.path):
        schema = schema_of(_PATH_TYPES.get(name, str))
        yield {"name": name, "in": "path", "required": True, "schema": schema}
    for field in msgspec.structs.fields(route.query) if route.query else ():
        schema = schema_of(field.type)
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


def _response(route: Route, status: int, schema_of: Any) -> Schema:
    response: Schema = {"description": HTTPStatus(status).phrase}
    kind = route.reply[status] if isinstance(route.reply, dict) and status < 400 else route.reply
    if status >= 400:
        response["content"] = {PROBLEM_JSON: {"schema": schema_of(ProblemDetails)}}
    elif status != 204:
        response["content"] = {route.media_type: {"schema": schema_of(kind)} if kind else {}}
    return response
