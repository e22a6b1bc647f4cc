from pathlib import Path

import pytest

from tests.cli.fights import DODGE, GRAB, OPENING
from tests.support.histories import ARM_LOCK


@pytest.fixture
def fight(tmp_path):
    def written(*moves):
        (tmp_path / "fight.yaml").write_text(OPENING + "".join(moves))
        return "fight.yaml"

    return written


@pytest.fixture
def bout(grapple, fight):
    assert grapple("play", fight(GRAB, DODGE), "--id", "bout").status == 0
    return "bout"


@pytest.fixture
def lock(grapple):
    """`grapple`, with the arm lock in its store as `lock`."""
    Path("lock.yaml").write_text(ARM_LOCK)
    assert grapple("play", "lock.yaml", "--id", "lock").status == 0
    return grapple
