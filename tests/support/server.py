"""A real `grapple serve` process on a free loopback port."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import NamedTemporaryFile

GRAPPLE = Path(sys.executable).with_name("grapple")


class Server:
    """`with Server(store_url, "--workers", "2") as server:` then call `server.url`.

    `kill` and `stop` end it, and `start` brings it back on the same port.
    """

    def __init__(self, store, *options, env=None, program=GRAPPLE):
        self._program = program
        self.port = 0
        self._options = ["--store", store, *options]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("GRAPPLE_")}
        self._env = inherited | (env or {})
        self._log = NamedTemporaryFile("ab", prefix="grapple-serve-")  # noqa: SIM115
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._log.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed and logged, over every start."""
        return Path(self._log.name).read_text()

    @property
    def logs(self):
        return [json.loads(line) for line in self.output.splitlines() if line.startswith("{")]

    def start(self):
        earlier = len(self.output)
        self.process = subprocess.Popen(
            [self._program, "serve", "--port", str(self.port), *self._options],
            env=self._env,
            stdout=self._log,
            stderr=self._log,
            start_new_session=True,
        )
        options = self._options
        workers = int(options[options.index("--workers") + 1]) if "--workers" in options else 1
        deadline = time.monotonic() + 60
        while (said := self.output[earlier:]).count('"worker started"') < workers:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"grapple serve did not start:\n{said}")
            time.sleep(0.02)
        self.port = int(re.search(r"http://\S+:(\d+)", said)[1])
        return self

    def kill(self):
        """SIGKILL, for the server and every process of its own."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def restart(self):
        self.kill()
        return self.start()
