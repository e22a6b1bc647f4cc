"""Files that were sent together, so that one of them can name another with no path opened."""

from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from msgspec import Struct

from grapple_fsm.files.mistakes import Wrong, shown


class SentFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    data: bytes


class SentFiles:
    """A browser sends no folders, so a path is known by its last part. `used` are those named."""

    def __init__(self, files: Iterable[SentFile]) -> None:
        self._files: dict[str, list[SentFile]] = {}
        self._paths: dict[str, PureWindowsPath] = {}
        self.used: set[SentFile] = set()
        for file in files:
            self._files.setdefault(_key(file.name), []).append(file)

    def read(self, typed: str) -> bytes:
        key, path = _key(typed), PureWindowsPath(typed)
        found = self._files.get(key, [])
        if not found:
            raise Wrong(f"{shown(typed)} did not come with it. Choose or drop them all together.")
        if len(found) > 1 or self._paths.setdefault(key, path) != path:
            raise Wrong(f"Two files are called {shown(path.name)}. Rename one of them.")
        self.used.add(found[0])
        return found[0].data


Folder = Path | SentFiles


def _key(path: str) -> str:
    return normalize("NFC", PureWindowsPath(path).name).casefold()
