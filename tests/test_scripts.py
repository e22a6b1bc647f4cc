"""The README's commands for a local Redis, run in a copy so that nobody's own Redis is touched."""

import re
import shutil
import subprocess

import pytest

from tests.support.docs import ROOT, blocks, pattern
from tests.support.server import GRAPPLE


@pytest.fixture
def shell(tmp_path):
    scripts = tmp_path / "a clone" / "scripts"
    scripts.mkdir(parents=True)
    for name in ("redis", "setup.sh"):
        shutil.copy(ROOT / "scripts" / name, scripts)
    (scripts / "grapple").symlink_to(GRAPPLE)

    def run(code):
        command = ["bash", "-ec", code]
        return subprocess.run(command, cwd=scripts.parent, capture_output=True, text=True)

    yield run
    run("scripts/redis stop")


def test_the_readmes_demo_on_redis_prints_what_it_shows_and_outlasts_a_restart(shell):
    readme = ROOT / "README.md"
    ran = shell(blocks(readme, "sh")[1])
    assert ran.returncode == 0, ran.stderr
    assert re.search(pattern(blocks(readme, "text")[0]), ran.stdout)
    stopped = shell("scripts/redis stop; scripts/redis cli PING")
    assert (stopped.returncode, stopped.stdout) == (1, "")
    assert "The audit passes" in shell("scripts/grapple audit duel --store $(scripts/redis)").stdout
