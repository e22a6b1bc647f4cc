"""Running a command on a real terminal."""

import os
import pty
import subprocess
from contextlib import suppress


def on_terminal(*command, streams=("stdin", "stdout", "stderr"), **variables):
    """What the command wrote to a terminal that has these of its streams. It must succeed."""
    screen, terminal = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "NO_COLOR": ""} | variables
    ends = {"stdout": subprocess.DEVNULL} | dict.fromkeys(streams, terminal)
    printed = b""
    with subprocess.Popen(list(map(str, command)), env=env, **ends) as process:
        os.close(terminal)
        # Linux ends a terminal with an error, where a pipe would give an empty read.
        with suppress(OSError):
            while chunk := os.read(screen, 2**16):
                printed += chunk
    os.close(screen)
    assert process.returncode == 0, printed.decode()
    return printed.decode().replace("\r\n", "\n")
