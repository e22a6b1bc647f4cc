"""Writing a run's figures into docs/performance.md, each table under its `<!-- name -->`."""

import re
import textwrap
from pathlib import Path

from bench.report import HARDWARE, Run, figure
from bench.rows import Row, Section

_GAMES = {"gurps": "GURPS", "exalted": "Exalted"}
_BOUNDS = {"at least": "≥", "at most": "≤"}
_PARAGRAPH = r"\A(?:.+\n)*"


def markers_lacking(page: Path, rows: list[str]) -> list[str]:
    lines = page.read_text("utf-8").splitlines() if page.is_file() else []
    return [marker for marker in map(_marker, ["machine", *rows]) if marker not in lines]


def write(page: Path, run: Run) -> None:
    """Each replaces the paragraph under its marker. What the run did not measure stays."""
    versions = ", ".join(f"{name} {version}" for name, version in run.versions.items())
    sizes = " These are `--quick` sizes." if run.quick else ""
    blocks = {name: _table(section) for name, section in run.sections.items()}
    blocks["machine"] = textwrap.fill(f"{HARDWARE.format(**run.machine)}. {versions}.{sizes}", 100)
    text = page.read_text("utf-8")
    for name, block in blocks.items():
        before, marker, after = text.partition(_marker(name) + "\n")
        text = f"{before}{marker}{block}\n{re.sub(_PARAGRAPH, '', after)}"
    page.write_text(text, "utf-8")


def _marker(name: str) -> str:
    return f"<!-- {name} -->"


def _table(section: Section) -> str:
    """A line to each case, and a column to each game."""
    cases: dict[str, dict[str, Row]] = {}
    for row in section.rows:
        game, _, rest = row.case.partition(", ")
        column, case = (_GAMES[game], rest) if game in _GAMES else ("measured", row.case)
        cases.setdefault(f"{case} ({row.unit})" if case else row.unit, {})[column] = row
    columns = list(dict.fromkeys(column for each in cases.values() for column in each))
    beside = f", beside {section.beside}" if section.beside else ""
    lines = [[section.work + beside, *columns, "goal"], ["---"] * (len(columns) + 2)]
    for case, rows in cases.items():
        lines.append([case, *(_cell(rows[each]) for each in columns), _goal(rows[columns[0]])])
    stop = None if any(row.goal for row in section.rows) else -1
    return "\n".join(f"| {' | '.join(line[:stop])} |" for line in lines)


def _cell(row: Row) -> str:
    said = figure(row.ours) if row.ratio is None else f"{row.ratio:.2f}× ({figure(row.ours)})"
    return f"**{said}**" if row.met is False else said


def _goal(row: Row) -> str:
    times = "" if row.ratio is None else "×"
    return f"{_BOUNDS[row.goal.bound]} {row.goal.value:g}{times}" if row.goal else ""
