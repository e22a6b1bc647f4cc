"""Jobs for the server's other processes, which must be able to import them."""

import os
import time


def spin(seconds, _):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass
    return os.getpid()


def mark(path, seconds, _):
    path.write_text("begun")
    time.sleep(seconds)
    path.write_text("finished")


def fail(_):
    raise ValueError


def die(_):
    os._exit(1)
