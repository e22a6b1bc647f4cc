"""A run's figures and the machine that made them, as a table or as JSON."""

import os
import platform
import textwrap
from typing import Any

import msgspec
from msgspec import Struct

from bench.processes import proc_field
from bench.rows import Row, Section

WIDTH = 110
HARDWARE = "{cpu}, {cores} cores, {memory_gb} GB, {system}, load {load_at_start} at the start"
_HEADINGS = ("", "ours", "peer", "", "ratio", "by round", "goal", "")
_ALIGNMENTS = "<>><>>><"


class Run(Struct, frozen=True):
    quick: bool
    seconds: int
    machine: dict[str, Any]
    versions: dict[str, str]
    sections: dict[str, Section]


def machine() -> dict[str, Any]:
    return {
        "cpu": proc_field("cpuinfo", "model name") or platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory_gb": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        "system": f"{platform.system()} {platform.release()}",
        "load_at_start": round(os.getloadavg()[0], 1),
    }


def as_json(run: Run) -> str:
    return msgspec.json.format(msgspec.json.encode(run)).decode()


def as_text(run: Run) -> str:
    lines = [
        HARDWARE.format(**run.machine),
        _wrapped(", ".join(f"{name} {version}" for name, version in run.versions.items())),
        "Figures are medians of interleaved rounds. A ratio is ours over the peer's.",
    ]
    for name, section in run.sections.items():
        beside = f", beside {section.beside}" if section.beside else ""
        lines += ["", f"{name}: {section.work}{beside}", _wrapped(section.method, "  "), ""]
        lines += _table(section.rows)
    verdicts = [row.met for each in run.sections.values() for row in each.rows if row.goal]
    sizes = " These are quick sizes, and the goals are set for full ones." if run.quick else ""
    lines += [
        "",
        f"{verdicts.count(True)} of {len(verdicts)} goals met, in {run.seconds} s.{sizes}",
    ]
    return "\n".join(lines)


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent)


def _table(rows: list[Row]) -> list[str]:
    cells = [_HEADINGS, *map(_cells, rows)]
    columns = [
        [f"{cell:{alignment}{max(map(len, column))}}" for cell in column]
        for alignment, column in zip(_ALIGNMENTS, zip(*cells, strict=True), strict=True)
        if any(column[1:])
    ]
    return ["  " + "  ".join(line).rstrip() for line in zip(*columns, strict=True)]


def _cells(row: Row) -> tuple[str, ...]:
    peer = ratio = spread = goal = verdict = ""
    if row.peer is not None:
        ratios = [a / b for a, b in zip(row.our_rounds, row.peer_rounds, strict=True)]
        peer, ratio = figure(row.peer), f"{row.ratio:.2f}×"
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    if row.goal:
        goal = f"{row.goal.bound} {row.goal.value:g}{'×' if ratio else ''}"
        verdict = "met" if row.met else "MISSED"
    return row.case, figure(row.ours), peer, row.unit, ratio, spread, goal, verdict


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
