"""Running `grapple` commands in this process, against a store that the test owns."""

import io
import json
from typing import NamedTuple

import pytest

from grapple_fsm.cli import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def grapple(capsys, monkeypatch, tmp_path):
    """`grapple("play", path, "--json").json`. It runs in `tmp_path`, with a SQLite store there."""
    monkeypatch.setenv("GRAPPLE_STORE", f"sqlite:///{tmp_path}/store.db")
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return command
