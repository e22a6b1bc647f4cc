"""A move that attacks and then starts a contest takes one new source file, and nothing else."""

import json
import os
import shutil
import subprocess
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import grapple_fsm
from tests.support.docs import ROOT, blocks
from tests.support.server import GRAPPLE

FIGHT = """\
rules: gurps
fighters: {Anna: {st: 13, dx: 12}, Bors: {st: 11, dodge: 8}}
moves:
  - {by: Anna, do: topple, rolls: {Anna.attack: 10}}
  - by: Bors
    do: defend
    with: dodge
    rolls: {Bors.defense: 12, Anna.contest: 10, Bors.contest: 9}
    expect: {fighters: {Bors: {posture: lying}}}
"""
THROWS = [sum(faces) for faces in product(range(1, 7), repeat=3)]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Runs commands on a copy of the package that also has the move of `architecture.md`."""
    folder = tmp_path_factory.mktemp("copy")
    package = shutil.copytree(Path(grapple_fsm.__file__).parent, folder / "grapple_fsm")
    (source,) = blocks(ROOT / "docs/architecture.md", "python")
    (package / "games/gurps/moves/topple.py").write_text(source, "utf-8")
    (folder / "fight.yaml").write_text(FIGHT)
    env = os.environ | {"PYTHONPATH": str(folder), "GRAPPLE_STORE": f"sqlite:///{folder}/store.db"}

    def command(*arguments):
        ran = subprocess.run(
            [GRAPPLE, *arguments, "--json"], cwd=folder, env=env, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return json.loads(ran.stdout)

    command("play", "fight.yaml", "--id", "bout")
    return command


def test_its_log_reads_back_and_audits_clean(ask):
    assert ask("show", "bout", "--at", "1")["state"]["attack"]["do"] == "topple"
    assert ask("audit", "bout")["rules"]["status"] == "pass"


def test_it_is_offered_and_is_in_the_reference(ask):
    ask("new", "--fighter", "Anna", "--fighter", "Bors", "--id", "fresh")
    assert "topple" in [each["move"]["do"] for each in ask("legal", "fresh")["legal"]]
    assert "topple" in [each["do"] for each in ask("rules", "gurps")["moves"]]


def test_its_odds_follow_the_attack_the_dodge_and_the_contest(ask):
    def chance(holds):
        return Fraction(sum(map(holds, THROWS)), 216)

    critical, hit = chance(lambda roll: roll <= 4), chance(lambda roll: 4 < roll <= 12)
    lands = critical + hit * chance(lambda roll: roll > 8)
    wins = Fraction(sum(13 - ours > 11 - theirs for ours in THROWS for theirs in THROWS), 216**2)
    odds = ask("odds", "bout", "1")
    assert (Fraction(odds["exact"]), Fraction(odds["overall_exact"])) == (lands, lands * wins)
