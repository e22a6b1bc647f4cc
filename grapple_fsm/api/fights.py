"""A fight file, as a caller gives one."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from grapple_fsm.files.fight import FightFile, fight_from, read_fight

# A fight file's path, or its fields.
Fight = str | PathLike[str] | Mapping[str, Any]


def fight_file(fight: Fight) -> FightFile:
    return (
        fight_from(fight, folder=Path()) if isinstance(fight, Mapping) else read_fight(Path(fight))
    )
