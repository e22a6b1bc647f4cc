"""The `grapple` command."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grapple_fsm.cli.terminal import complain
from grapple_fsm.errors import BadInput, GrappleError, StoreUnreachable

FINE, REFUSED, BAD_INPUT, UNREACHABLE = range(4)
# What a shell reports for a program that SIGPIPE ended.
BROKEN_PIPE = 141
# More than a short command makes. With Python's own 700, its imports are walked again and again.
_YOUNG_OBJECTS = 50_000


def main() -> None:
    gc.set_threshold(_YOUNG_OBJECTS)
    _prepare_streams()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        if _is_broken_pipe(error):
            # Python flushes once more as it exits, and the reader, such as `head`, is gone.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = BROKEN_PIPE
        else:
            complain(str(error))
            status = BAD_INPUT
    # Otherwise Python would spend longer collecting on its way out than a short command runs.
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    # Imported here, so that `main` has calmed the collector first.
    from cyclopts import CycloptsError

    from grapple_fsm.cli.app import app, usage_mistake

    try:
        _check_text(arguments)
        status: int | None = app(arguments)
    except CycloptsError as error:
        complain(*usage_mistake(error).splitlines())
        return BAD_INPUT
    except BadInput as error:
        complain(*map(str, error.problems))
        return BAD_INPUT
    except GrappleError as error:
        complain(str(error))
        return UNREACHABLE if isinstance(error, StoreUnreachable) else REFUSED
    return status or FINE


def _prepare_streams() -> None:
    """A pipe or a file is UTF-8, where Windows would use its old code page."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # The shell closed it.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            utf8 = "utf-8-sig" if name == "stdin" else "utf-8"
            stream.reconfigure(
                encoding=None if stream.isatty() else utf8, errors="backslashreplace"
            )


def _is_broken_pipe(error: OSError) -> bool:
    # Windows calls a write to a closed pipe an invalid argument.
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _check_text(arguments: Sequence[str]) -> None:
    for argument in arguments:
        try:
            argument.encode()
        except UnicodeEncodeError:
            raise BadInput(f"The argument {argument!a} is not UTF-8 text.") from None
