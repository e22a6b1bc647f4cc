"""The `grapple` command."""

import gc
import io
import os
import shlex
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from cyclopts import CycloptsError, UnusedCliTokensError

from grapple_fsm.cli.app import app
from grapple_fsm.cli.terminal import complain
from grapple_fsm.errors import BadInput, GrappleError, StoreUnreachable

FINE, REFUSED, BAD_INPUT, UNREACHABLE = range(4)


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The shell closed it.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and the reader, such as `head`, is gone.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 128 + signal.SIGPIPE
    except OSError as error:
        complain(str(error))
        status = BAD_INPUT
    # Otherwise Python would spend longer collecting on its way out than a short command runs.
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    try:
        _check_text(arguments)
        status: int | None = app(arguments)
    except CycloptsError as error:
        complain(*_usage(error).splitlines())
        return BAD_INPUT
    except BadInput as error:
        complain(*map(str, error.problems))
        return BAD_INPUT
    except GrappleError as error:
        complain(str(error))
        return UNREACHABLE if isinstance(error, StoreUnreachable) else REFUSED
    return status or FINE


def _usage(error: CycloptsError) -> str:
    said = str(error)
    if isinstance(error, UnusedCliTokensError):
        said = f"There is no place for {shlex.join(error.unused_tokens or ())}."
    command = " ".join(["grapple", *(error.command_chain or ())])
    return f"{said} See `{command} --help`."


def _check_text(arguments: Sequence[str]) -> None:
    for argument in arguments:
        try:
            argument.encode()
        except UnicodeEncodeError:
            raise BadInput(f"The argument {argument!a} is not UTF-8 text.") from None
