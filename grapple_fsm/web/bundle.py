"""Joining the web table's modules into one script, which a policy can then allow by its hash.

It reads the two forms that those modules use: `import { a, b } from "./c.js";`, and `export`
before a declaration. It refuses the rest, which would otherwise fail only in a reader's browser.
"""

import posixpath
import re
from pathlib import Path

_IMPORT = re.compile(r'^import \{([\w\s,]*)\} from "(\.\.?/[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)
# Other module syntax, an await outside a function, and what would end the script's element.
_UNKNOWN = re.compile(
    r"(?:^|[;}])[ \t]*(?:import|export)\b(?!:).*|\bimport\s*\(.*|\bimport\.meta.*"
    r"|^(?:for |(?:const|let) [^=]+= \(?)?await\b.*|(?i:</script).*|<!--.*",
    re.MULTILINE,
)


def bundled(folder: Path, entry: str) -> str:
    """A module and all that it imports, each in its own scope and after its own imports."""
    scopes = ["const modules = {};"]
    exports: dict[str, list[str]] = {}

    def add(name: str, *importers: str) -> None:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            if other in (name, *importers):
                raise ValueError(f"{name} cannot be bundled: it imports {other} in a circle.")
            if other not in exports:
                add(other, name, *importers)
            if not {each.strip() for each in found[1].split(",")} <= {"", *exports[other]}:
                raise ValueError(f"{name} cannot be bundled: {found[0]}")
            return f'const {{{found[1]}}} = modules["{other}"];'

        source = _IMPORT.sub(imported, (folder / name).read_text("utf-8"))
        exports[name] = [found[2] for found in _EXPORT.finditer(source)]
        body = _EXPORT.sub(r"\1", source)
        if unknown := _UNKNOWN.search(body):
            raise ValueError(f"{name} cannot be bundled: {unknown[0]}")
        given = ", ".join(exports[name])
        scopes.append(f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {given} }};\n}})();\n')

    add(entry)
    return "\n".join(scopes)
