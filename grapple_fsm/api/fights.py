"""A fight file, as a caller gives one."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from grapple_fsm.files.fight import FightFile, fight_from, read_fight

# A fight file's path, or its fields.
FightSource = str | PathLike[str] | Mapping[str, Any]


def as_fight_file(fight: FightSource) -> FightFile:
    if isinstance(fight, Mapping):
        return fight_from(fight, folder=Path())
    return read_fight(Path(fight))
