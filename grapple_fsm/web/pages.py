"""The web table's own files, and what a browser may do with them."""

from functools import cache
from pathlib import Path

STATIC = Path(__file__).with_name("static")

MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


def policy(*allowed: str) -> str:
    """A content security policy that forbids all but `allowed`, and markup made from text."""
    closed = ("base-uri 'none'", "form-action 'none'", "require-trusted-types-for 'script'")
    return "; ".join(("default-src 'none'", *allowed, *closed))


@cache
def web_files() -> dict[str, Path]:
    """By their paths in a URL. Only these are ever opened, whatever a client asks for."""
    found = (path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path for path in found}
