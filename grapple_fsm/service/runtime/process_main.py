"""A `Process` from within. It ends when its parent's end of the pipe does."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from functools import lru_cache

_NICENESS = 10


def main() -> None:
    # Ctrl-C reaches the whole group, and it is for the parent to stop this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    jobs, outcomes, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr

    from grapple_fsm.errors import GrappleError
    from grapple_fsm.service.runtime.backend import Backend

    backend = lru_cache(maxsize=1)(Backend)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            settings, job = pickle.load(jobs)
            try:
                outcome = job(backend(settings))
            except GrappleError as error:
                outcome = error
            except Exception:
                outcome = RuntimeError(traceback.format_exc())
            pickle.dump(outcome, outcomes)
            outcomes.flush()
            del job, outcome


if __name__ == "__main__":
    main()
