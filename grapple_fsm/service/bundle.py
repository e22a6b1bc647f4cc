"""Joining the web table's modules into one script, which a policy can then allow by its hash.

It reads the two forms that those modules use: `import { a, b } from "./c.js";`, and `export`
before a declaration.
"""

import posixpath
import re

from grapple_fsm.service.pages import WEB

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


def bundled(entry: str) -> str:
    """A module and all that it imports, each in its own scope and after its own imports."""
    scopes: dict[str, str] = {}

    def add(name: str) -> None:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            if other not in scopes:
                add(other)
            return f'const {found[1]} = modules["{other}"];'

        source = _IMPORT.sub(imported, (WEB / name).read_text("utf-8"))
        exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        scopes[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    add(entry)
    return "\n".join(["const modules = {};", *scopes.values()])
