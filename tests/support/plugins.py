"""Rule sets that are installed for one test: d20 as it is, or with its source edited."""

import shutil
import sys
from pathlib import Path

import pytest

from grapple_fsm.engine import registry
from grapple_fsm.engine.entry_points import EntryPoint

D20 = Path(__file__).parents[2] / "examples/d20"
ENTRY_POINT = "d20 = grapple_d20:RULES"


def write_package(site, name, *entry_points):
    """What pip leaves in `site` to say that a package has these rule sets."""
    (info := site / f"{name}-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("\n".join(["[grapple_fsm.rule_sets]", *entry_points]))


def write_d20(site, *edits):
    """Each edit is a file, some text in it, and its replacement. Returns a process's variables."""
    write_package(site, "grapple_d20", ENTRY_POINT)
    ignored = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(D20 / "grapple_d20", site / "grapple_d20", ignore=ignored)
    for file, old, new in edits:
        source = (package / file).read_text("utf-8")
        assert old in source, f"{file} no longer has {old!r}"
        (package / file).write_text(source.replace(old, new, 1), "utf-8")
    return {"PYTHONPATH": str(site)}


@pytest.fixture
def install_d20(tmp_path, monkeypatch):
    """Installs it in this process, which has already read its entry points."""

    def install(*edits):
        write_d20(tmp_path / "site", *edits)
        monkeypatch.syspath_prepend(tmp_path / "site")
        found, names = EntryPoint(*ENTRY_POINT.split(" = ")), (*registry.NAMES, "d20")
        monkeypatch.setattr(registry, "_FOUND", [*registry._FOUND, found])
        for module in ("engine.registry", "files.fight"):
            monkeypatch.setattr(f"grapple_fsm.{module}.NAMES", names)
        return registry.rule_set("d20")

    __import__("grapple_fsm.files.fight")
    yield install
    registry.rule_set.cache_clear()
    for name in [name for name in sys.modules if name.startswith("grapple_d20")]:
        del sys.modules[name]
