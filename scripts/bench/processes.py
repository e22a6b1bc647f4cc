"""Running programs, and reading what Linux says of a process."""

import os
import subprocess
from pathlib import Path

PATIENCE_SECONDS = 300


def output_of(*command: object, env: dict[str, str] | None = None, given: str = "") -> str:
    done = subprocess.run(
        list(map(str, command)),
        input=given,
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout.strip()


def proc_field(file: str, name: str) -> str:
    for line in Path("/proc", file).read_text().splitlines():
        key, _, value = line.partition(":")
        if key.strip() == name:
            return value.strip()
    return ""


def peak_megabytes(pid: int) -> float:
    # `ru_maxrss` would not do, since a process inherits its parent's.
    return int(proc_field(f"{pid}/status", "VmHWM").split()[0]) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    user, system = _stat(pid)[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def family(pid: int) -> list[int]:
    """A process and its descendants."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return [pid, *(each for child in children for each in family(child))]


def _stat(pid: int) -> list[str]:
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
