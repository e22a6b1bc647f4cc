"""The OpenAPI document as one page, with no script and nothing from elsewhere."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape

from grapple_fsm.service.http.schemas import Schema

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 60rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
section { border-top: 1px solid #8886; margin-top: 1.5rem }
table { border-collapse: collapse; width: 100%; margin: .5rem 0; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0 }
tr + tr { border-top: 1px solid #8883 }
code { font-size: .9em }
:target { background: #8882 }
"""
_STYLE_HASH = b64encode(sha256(_STYLE.encode()).digest()).decode()
POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"


def docs_page(document: Schema) -> str:
    info = document["info"]
    routes = [
        (f"<code>{method.upper()} {escape(path)}</code>", operation)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]
    index = [
        (f'<a href="#{each["operationId"]}">{name}</a>', _prose(each["summary"]))
        for name, each in routes
    ]
    shapes = sorted(document["components"]["schemas"].items())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{info['title']} HTTP API</title><style>{_STYLE}</style><main>"
        f"<h1>{info['title']} {info['version']} HTTP API</h1>"
        f'<p>{info["description"]} Programs can read <a href="openapi.json">openapi.json</a>.</p>'
        f"{_table(('Route', 'What it does'), index)}"
        f"<h2>Routes</h2>{''.join(_route(*each) for each in routes)}"
        f"<h2>Shapes</h2>{''.join(_shape(*each) for each in shapes)}</main></html>"
    )


def _route(name: str, operation: Schema) -> str:
    paragraphs = [operation["summary"], *operation["description"].split("\n\n")]
    inputs = [
        _field(each["name"], each["schema"], each["required"]) for each in operation["parameters"]
    ]
    if body := operation.get("requestBody"):
        inputs.append(("body", _content(body), ""))
    replies: dict[str, list[str]] = {}
    for status, response in operation["responses"].items():
        replies.setdefault(_content(response), []).append(status)
    statuses = [(", ".join(alike), content) for content, alike in replies.items()]
    return (
        f'<section id="{operation["operationId"]}"><h3>{name}</h3>'
        f"{''.join(f'<p>{_prose(each)}</p>' for each in paragraphs)}"
        f"{_table(('Input', 'Type', 'Meaning'), inputs)}"
        f"{_table(('Status', 'Reply'), statuses)}</section>"
    )


def _shape(name: str, schema: Schema) -> str:
    fields = [
        _field(key, value, key in schema.get("required", ()))
        for key, value in schema.get("properties", {}).items()
    ]
    return (
        f'<section id="{escape(name)}"><h3>{escape(schema.get("title", name))}</h3>'
        f"<p>{_prose(schema.get('description', ''))}</p>"
        f"{_table(('Field', 'Type', 'Meaning'), fields) or _type(schema)}</section>"
    )


def _field(name: str, schema: Schema, required: bool) -> tuple[str, str, str]:
    notes = [_prose(schema.get("description", ""))]
    if reserved := schema.get("x-gm-only"):
        what = "this" if reserved is True else escape(", ".join(reserved))
        notes.append(f"Only the game master may send {what}.")
    if schema.get("default") is not None:
        notes.append(f"Default: <code>{escape(json.dumps(schema['default']))}</code>.")
    label = f"<code>{escape(name)}</code>{'' if required else ' (optional)'}"
    return label, _type(schema), " ".join(notes)


def _content(holder: Schema) -> str:
    kinds = holder.get("content", {}).items()
    shown = [_type(each["schema"]) if "json" in kind and each else kind for kind, each in kinds]
    return ", ".join(shown) or "nothing"


def _type(schema: Schema) -> str:
    if target := schema.get("$ref", "").rpartition("/")[2]:
        return f'<a href="#{escape(target)}">{escape(target)}</a>'
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(_type, choices))
    if "enum" in schema:
        return " or ".join(f"<code>{escape(json.dumps(each))}</code>" for each in schema["enum"])
    if items := schema.get("prefixItems"):
        return f"[{', '.join(map(_type, items))}]"
    if items := schema.get("items"):
        return f"list of {_type(items)}"
    if values := schema.get("additionalProperties"):
        return f"map to {_type(values)}"
    return str(schema.get("type", "any"))


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    return f"<table><tr>{head}</tr>{body}</table>" if body else ""


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
