"""`rewind`, `house-rule` and `overrule`."""

import os
import pty
import subprocess

import pytest

from tests.cli.fights import last_move
from tests.support.server import GRAPPLE


def test_a_correction_records_who_and_why(lock, monkeypatch):
    monkeypatch.setenv("LOGNAME", "maud")
    rewound = lock("rewind", "lock", 8, "--reason", "misheard", "--json").json
    assert (rewound["n"], rewound["who"], rewound["reason"]) == (12, "maud", "misheard")
    assert rewound["state"] == lock("show", "lock", "--at", 8, "--json").json["state"]
    lock("house-rule", "lock", "Lock Bonus=Replaces", "--reason", "agreed", "--who", "Ida")
    out = lock("log", "lock", "--from", 11).out
    assert "[struck] Bors tries" in out
    assert "sets lock_bonus to replaces" in out
    assert "Ida: agreed" in out


def test_overruling_shows_the_plan_and_then_what_was_stored(lock):
    ran = lock("overrule", "lock", 9, "tie", "--reason", "mud", "--play-again")
    assert ran.out.index("still legal") < ran.out.index("played again as move 13")
    assert (ran.status, last_move(lock)) == (0, 14)


@pytest.mark.parametrize(
    ("flags", "answer", "status", "n"),
    [([], b"n\n", 1, 11), ([], b"y\n", 0, 12), (["-y"], b"n\n", 0, 12)],
)
def test_overruling_asks_first_on_a_terminal(lock, flags, answer, status, n):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    command = [GRAPPLE, "overrule", "lock", "9", "tie", "--reason", "mud", *flags]
    ran = subprocess.run(command, stdin=terminal, capture_output=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (ran.returncode, last_move(lock)) == (status, n)


def test_a_missing_roll_says_how_to_give_it(lock):
    lock("move", "lock", "Anna", "release")
    lock("move", "lock", "Anna", "attack", "Bors", "--with", "punch", "--roll", "Anna.attack=15")
    command = ("overrule", "lock", 13, "critical", "--reason", "mud", "--json")
    refused = lock(*command)
    assert (refused.status, "--roll Anna.damage=N" in refused.err) == (1, True)
    assert refused.json["refused"]["needs"][0]["name"] == "Anna.damage"
    assert lock(*command, "--roll", "Anna.damage=3").json["n"] == 14
