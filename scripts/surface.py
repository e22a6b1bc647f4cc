"""Prints what the installed version promises to programs, given the URL of its server.

    python scripts/surface.py http://127.0.0.1:8000 > tests/released/VERSION.json

Each function, command, route and move has what it `offers`, which may only grow, and what it
`needs`, which may only shrink. It imports nothing that the first release lacked.
"""

import dis
import inspect
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple, get_args, get_type_hints
from urllib.request import urlopen

from grapple_fsm.cli.app import app

_MODULES = ("grapple_fsm", "grapple_fsm.client", "grapple_fsm.server", "grapple_fsm.engine")
_DUNDERS = ("__init__", "__enter__", "__exit__", "__aenter__", "__aexit__", "__iter__")
# Callers are given these, and never make them.
_HANDED_OUT = ("Encounter", "AsyncEncounter", "Judged", "Seat", "AsyncSeat")
_MOST_DEPTH = 2


class Promise(NamedTuple):
    offers: list[str]
    needs: list[str]


Promises = Iterator[tuple[str, Promise]]


def surface(url: str) -> dict[str, Promise]:
    with urlopen(f"{url}/openapi.json") as reply:
        return dict([*_python(), *_commands(), *_routes(json.load(reply)), *_games(url)])


def _python() -> Promises:
    for name in _MODULES:
        with suppress(ModuleNotFoundError):
            module = import_module(name)
            yield name, Promise(list(module.__all__), [])
            for each in module.__all__:
                yield from _object(f"{name}.{each}", getattr(module, each))


def _object(name: str, thing: Any) -> Promises:
    if inspect.isfunction(thing):
        yield name, _function(thing)
    elif inspect.isclass(thing):
        own = [base for base in thing.__mro__ if base.__module__.startswith("grapple_fsm")]
        keys = {key for base in own for key in (*vars(base), *_attributes(base))}
        members = {key for key in keys if key[0] != "_" or key in _DUNDERS}
        if thing.__name__ in _HANDED_OUT:
            members.discard("__init__")
        kinds = [f"is {base.__name__}" for base in own if issubclass(base, Exception)]
        yield name, Promise([*sorted(members), *kinds], [])
        for key in sorted(members):
            if hasattr(member := getattr(thing, key, None), "__code__"):
                yield f"{name}.{key}", _function(member)


def _attributes(kind: type) -> list[str]:
    made = vars(kind).get("__init__")
    steps = dis.get_instructions(made) if inspect.isfunction(made) else ()
    return [step.argval for step in steps if step.opname == "STORE_ATTR"]


def _function(function: Callable[..., Any]) -> Promise:
    promise = Promise([], [])
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            promise.offers.append("**" if each.kind is each.VAR_KEYWORD else "*")
            continue
        promise.offers.append(each.name)
        if each.kind is not each.KEYWORD_ONLY:
            promise.offers.append(f"{each.name} at {place}")
        if each.default is each.empty:
            promise.needs.append(each.name)
        else:
            promise.offers.append(f"{each.name}={each.default!r}")
    promise.offers.extend(dict.fromkeys(_fields(_hints(function).get("return"), "->")))
    return promise


def _hints(thing: Any) -> dict[str, Any]:
    try:
        return get_type_hints(thing)
    except NameError:  # It is imported only for the type checker.
        return {}


def _fields(kind: Any, path: str) -> Iterator[str]:
    """Those of a result, by path, since the names of its classes are private."""
    for each in get_args(kind):
        yield from _fields(each, path)
    if path.count(".") < _MOST_DEPTH:
        for name in getattr(kind, "__struct_fields__", getattr(kind, "_fields", ())):
            yield f"{path}.{name}"
            yield from _fields(_hints(kind).get(name), f"{path}.{name}")


def _commands() -> Promises:
    for name in (each for each in app if not each.startswith("-")):
        promise = Promise([], [])
        for each in app[name].assemble_argument_collection(default_parameter=app.default_parameter):
            flags = [flag for flag in each.names if flag.startswith("-")]
            names = flags + ([] if each.index is None else [f"argument {each.index}"])
            promise.offers.extend(names)
            promise.offers.extend(f"{names[0]} {choice}" for choice in each.get_choices() or ())
            promise.offers.extend(f"${variable}" for variable in each.parameter.env_var or ())
            if each.required:
                promise.needs.append(names[0])
            elif each.field_info.default not in (None, False, (), each.field_info.empty):
                promise.offers.append(f"{names[0]}={each.field_info.default}")
        yield f"grapple {name}", promise


def _routes(document: dict[str, Any]) -> Promises:
    def keys(schema: dict[str, Any], path: str) -> Iterator[str]:
        if "$ref" in schema:
            schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        options = [each for key in ("anyOf", "oneOf", "allOf") for each in schema.get(key, ())]
        for each in (*options, schema.get("items"), schema.get("additionalProperties")):
            if isinstance(each, dict):
                yield from keys(each, path)
        for name, each in schema.get("properties", {}).items():
            yield f"{path}.{name}"
            if path.count(".") + 1 < _MOST_DEPTH:
                yield from keys(each, f"{path}.{name}")

    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            parameters = operation.get("parameters", ())
            offers = [f"{each['in']} {each['name']}" for each in parameters]
            bodies = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for status, body in bodies.items():
                for media, content in body.get("content", {}).items() if status[0] in "b2" else ():
                    offers += [f"{status} {media}", *keys(content.get("schema", {}), status)]
            needs = [each["name"] for each in parameters if each.get("required")]
            yield f"{method.upper()} {path}", Promise(list(dict.fromkeys(offers)), needs)


def _games(url: str) -> Promises:
    for game in ("gurps", "exalted"):
        with urlopen(f"{url}/rules/{game}") as reply:
            described = json.load(reply)["reference"]
        for move in described["moves"]:
            fields = move["fields"]
            offers = [each["name"] for each in fields]
            offers += [f"{each['name']} {word}" for each in fields for word in each["choices"]]
            offers += [f"{each['name']}={each['default']}" for each in fields if each["default"]]
            needs = [each["name"] for each in fields if each["required"]]
            yield f"{game} move {move['do']}", Promise(offers, needs)
        for rule in described["house_rules"]:
            offers = [*map(str, rule["values"]), f"default {rule['default']}"]
            yield f"{game} house rule {rule['key']}", Promise(offers, [])


if __name__ == "__main__":
    lines = [f"{json.dumps(k)}: {json.dumps(v._asdict())}" for k, v in surface(sys.argv[1]).items()]
    print("{", ",\n".join(lines), "}", sep="\n")
