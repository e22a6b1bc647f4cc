"""A file that another names: by its path, by its name among those sent with it, or as its text."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from grapple_fsm.files.coerce import scalars
from grapple_fsm.files.coerce.words import squeeze
from grapple_fsm.files.mistakes import Wrong, expected, shown
from grapple_fsm.files.parse.sent import Folder, SentFiles
from grapple_fsm.files.parse.tokens import is_blank


def referred_to(
    value: Any, folder: Folder | None, key: str, decode: Callable[[bytes], str]
) -> Path | str:
    """The path of what follows `key`, or else its text. With no folder, no path is looked at."""
    if isinstance(value, Mapping):
        return _uploaded(value)
    if is_blank(value):
        raise Wrong(f"Name a file after `{key}`, or take it out.")
    if folder is None:
        raise Wrong(f"A path is not opened here. Send the contents, as `{key}: {{text: …}}`.")
    checked = scalars.name(value)
    # A file's name may have spaces at its ends, or accents in another form.
    typed = value if type(value) is str else checked
    if isinstance(folder, SentFiles):
        return decode(folder.read(typed))
    path = folder / typed.replace("\\", "/")
    try:
        if path.is_file():
            return path
    except OSError as error:
        raise Wrong(f"{shown(typed)} cannot be read: {error.strerror}.") from None
    raise Wrong(f"There is no file {shown(typed)}. A path starts at the fight file's folder.")


def _uploaded(value: Mapping[Any, Any]) -> str:
    if [squeeze(str(key)) for key in value] != ["text"]:
        raise Wrong("Give a path, or the file's contents as `{text: …}`.")
    (text,) = value.values()
    if not isinstance(text, str):
        raise expected("the file's contents as text", text)
    return text.removeprefix("\ufeff")
