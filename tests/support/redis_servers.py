"""Real Redis servers on free loopback ports, for the tests, the fault script and the benchmark."""

import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

HOST = "127.0.0.1"


def free_ports(count):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not so after {seconds} seconds.")
        time.sleep(0.01)
    return result


class RedisServer:
    """The redis-server on PATH. Options are its settings: `appendfsync="always"`.

    It keeps its folder and port, so `start` after `kill` is a restart after a crash.
    """

    def __init__(self, folder, **options):
        self.folder = Path(folder)
        [self.port] = free_ports(1)
        self.options = {"save": "", **options}
        if "appendfsync" in options:
            self.options.setdefault("appendonly", "yes")
        self.process = None
        self.url = f"redis://{HOST}:{self.port}"
        self.client = redis.Redis(
            HOST,
            self.port,
            password=options.get("requirepass"),
            protocol=2,
            retry=Retry(NoBackoff(), 1),
        )

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Returns once it has loaded its data and answers."""
        self.launch()
        try:
            wait_until(self.is_ready)
        except BaseException:
            self.kill()
            raise
        return self

    def launch(self):
        if not (program := shutil.which("redis-server")):
            raise RuntimeError("There is no redis-server on PATH. scripts/test gets one.")
        self.folder.mkdir(parents=True, exist_ok=True)
        command = [program, "--bind", HOST, "--port", str(self.port), "--dir", str(self.folder)]
        for name, value in self.options.items():
            command += [f"--{name.replace('_', '-')}", *str(value).split(" ")]
        with (self.folder / "redis.log").open("ab") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def kill(self):
        """With SIGKILL, so it saves nothing on the way out."""
        self.client.connection_pool.disconnect()
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def pause(self):
        """It still takes connections, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def is_ready(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"Redis stopped:\n{(self.folder / 'redis.log').read_text()}")
        with suppress(redis.ConnectionError):
            return self.client.ping()
        return False


class RedisCluster:
    """Three primaries that share the slots equally."""

    def __init__(self, folder, **options):
        self.nodes = [
            RedisServer(Path(folder, f"node{i}"), cluster_enabled="yes", **options)
            for i in range(3)
        ]
        self.url = self.nodes[0].url.replace("redis://", "redis+cluster://")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        try:
            for i, node in enumerate(self.nodes):
                [node.options["cluster_port"]] = free_ports(1)
                ask = node.start().client.execute_command
                ask("CLUSTER", "ADDSLOTSRANGE", 16384 * i // 3, 16384 * (i + 1) // 3 - 1)
                ask("CLUSTER", "SET-CONFIG-EPOCH", i + 1)
                for other in self.nodes[:i]:
                    ask("CLUSTER", "MEET", HOST, other.port, other.options["cluster_port"])
            wait_until(self.is_whole)
        except BaseException:
            self.kill()
            raise
        return self

    def is_whole(self):
        reports = (node.client.execute_command("CLUSTER", "INFO") for node in self.nodes)
        return all(b"cluster_state:ok" in report for report in reports)

    def flush(self):
        for node in self.nodes:
            node.client.flushall()

    def kill(self):
        for node in self.nodes:
            node.kill()
