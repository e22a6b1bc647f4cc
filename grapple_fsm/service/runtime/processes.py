"""Other processes, for long work. In a thread it would hold the interpreter and starve moves.

`multiprocessing` would run a host's main module again in each, so they are plain subprocesses.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

from grapple_fsm.service.errors import Denied
from grapple_fsm.service.runtime.metrics import SHARED_FOLDER
from grapple_fsm.service.settings import Settings


class Process:
    """It starts with its first job, and again after it has ended. It does one job at a time."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def do(self, settings: Settings, job: object) -> Any:
        if self._child is None or self._child.poll() is not None:
            self.close()
            self._child = _started()
        child = self._child
        assert child.stdin
        assert child.stdout
        try:
            pickle.dump((settings, job), child.stdin)
            child.stdin.flush()
            outcome = pickle.load(child.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.close()
            raise Denied(503, "The process that had this request ended. Send it again.") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def interrupt(self) -> None:
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


def _started() -> "subprocess.Popen[bytes]":
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    env.pop(SHARED_FOLDER, None)
    command = [sys.executable, "-P", "-m", f"{__package__}.process_main"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
