"""What the rows share: sizes, fights, stores and peers, all gone when the run ends."""

import multiprocessing
import platform
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from importlib import invalidate_caches
from importlib.metadata import version
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NamedTuple

import msgspec

from bench.fights import Fight, Wanted, generated
from bench.processes import output_of
from grapple_fsm import Referee, __version__
from grapple_fsm.engine.registry import NAMES
from tests.support.redis_servers import RedisServer

PYTHON_PEERS = ("eventsourcing==9.5.*",)
NODE_PEERS = {"boardgame.io": "0.50", "ws": "8"}
OPENING_MOVES = 150


class Sizes(NamedTuple):
    """Lengths are in moves. Rows that take long have `few_rounds`."""

    rounds: int = 5
    few_rounds: int = 3
    appended: int = 1_000
    short: int = 1_000
    medium: int = 10_000
    long: int = 100_000
    openings: int = 10
    match: int = 180
    watched_encounters: int = 500
    take_backs: int = 7_000


FULL = Sizes()
QUICK = Sizes(
    rounds=3,
    appended=400,
    short=300,
    medium=600,
    long=6_000,
    openings=3,
    match=60,
    watched_encounters=50,
    take_backs=2_000,
)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Lab(ExitStack):
    def __init__(self, sizes: Sizes, other: Path | None = None) -> None:
        super().__init__()
        self.sizes = sizes
        # Another checkout to compare with.
        self.other = other
        self.folder = Path(self.enter_context(TemporaryDirectory(prefix="grapple-benchmark-")))
        self.versions = {
            "grapple-fsm": __version__,
            "Python": platform.python_version(),
            "SQLite": sqlite3.sqlite_version,
            **{name: version(name) for name in ("msgspec", "hiredis", "uvicorn", "cyclopts")},
            "redis-py": version("redis"),
        }
        self._serial = count()

    def prepare_all(self) -> None:
        """The longest fight takes one core, so the rest is done beside it, before any clock runs.

        What fails here is tried again by the row that needs it.
        """
        parts = "long_fights", "node_env", "eventsourcing", "medium_fights", "duels", "openings"
        with ThreadPoolExecutor(2) as pool:
            for part in parts:
                pool.submit(getattr, self, part)

    def new_name(self) -> str:
        return f"bench-{next(self._serial)}"

    def new_redis(self, appendfsync: str | None = None) -> RedisServer:
        """It runs inside `with`, and never rewrites its file while a clock is running."""
        durable = {"appendfsync": appendfsync, "auto_aof_rewrite_percentage": 0}
        self.versions["Redis"] = output_of("redis-server", "--version").split()[2][2:]
        return RedisServer(self.folder / self.new_name(), **(durable if appendfsync else {}))

    def new_sqlite(self) -> str:
        return f"sqlite:///{self.folder / self.new_name()}.db"

    @cached_property
    def stores(self) -> dict[str, str]:
        """URLs by name. This Redis keeps nothing on disk, so that no wait hides our own cost."""
        return {"Redis": self.enter_context(self.new_redis()).url, "SQLite": self.new_sqlite()}

    def stored(self, url: str, fight: Fight, length: int) -> str:
        """Store a new copy of a fight's first moves, and return its id."""
        with Referee(url) as referee:
            return referee.import_archive(fight.wanted.archive(length), id=self.new_name()).id

    def fights(self, wanted: list[Wanted]) -> list[Fight]:
        say(f"        Choosing {sum(each.moves for each in wanted):,} moves")
        with multiprocessing.get_context("spawn").Pool() as pool:
            return pool.map(generated, wanted, chunksize=1)

    @cached_property
    def medium_fights(self) -> dict[str, Fight]:
        sizes = self.sizes
        lengths = (OPENING_MOVES, sizes.short, 2 * sizes.short, sizes.medium)
        return self._one_of_each(sizes.medium, lengths)

    @cached_property
    def long_fights(self) -> dict[str, Fight]:
        """They have the seed of the medium fights, and so begin with the same moves."""
        sizes = self.sizes
        to_play_on = sizes.few_rounds * sizes.openings * OPENING_MOVES
        return self._one_of_each(sizes.long + to_play_on, (sizes.long,))

    @cached_property
    def openings(self) -> dict[str, list[Fight]]:
        return self._several_of_each(self.sizes.openings, OPENING_MOVES, fighters=3)

    @cached_property
    def duels(self) -> dict[str, list[Fight]]:
        return self._several_of_each(20, self.sizes.match, fighters=2)

    @cached_property
    def eventsourcing(self) -> ModuleType:
        """The module `bench.sourced`, which cannot be imported until its peer is installed."""
        say("        Installing eventsourcing")
        target = self.folder / "python"
        output_of("uv", "pip", "install", "-p", sys.executable, "--target", target, *PYTHON_PEERS)
        sys.path.append(str(target))
        invalidate_caches()
        self.versions["eventsourcing"] = version("eventsourcing")
        from bench import sourced

        return sourced

    @cached_property
    def node_env(self) -> dict[str, str]:
        say("        Installing boardgame.io")
        prefix = self.folder / "node"
        packages = [f"{name}@{wanted}" for name, wanted in NODE_PEERS.items()]
        options = "--ignore-scripts", "--no-audit", "--prefer-offline"
        output_of("npm", "install", "--prefix", prefix, *options, *packages)
        self.versions["Node.js"] = output_of("node", "--version").removeprefix("v")
        for name in NODE_PEERS:
            package = (prefix / "node_modules" / name / "package.json").read_bytes()
            self.versions[name] = msgspec.json.decode(package)["version"]
        return {"NODE_PATH": str(prefix / "node_modules"), "NODE_ENV": "production"}

    def _one_of_each(self, moves: int, archives: tuple[int, ...]) -> dict[str, Fight]:
        wanted = [Wanted(game, 0, moves, archives=archives, folder=self.folder) for game in NAMES]
        return dict(zip(NAMES, self.fights(wanted), strict=True))

    def _several_of_each(self, many: int, moves: int, fighters: int) -> dict[str, list[Fight]]:
        seeds = range(1, many + 1)
        found = self.fights([Wanted(game, s, moves, fighters) for game in NAMES for s in seeds])
        return {game: [each for each in found if each.wanted.game == game] for game in NAMES}
