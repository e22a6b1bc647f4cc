"""Real Redis servers on free loopback ports, for the tests, the fault script and the benchmark."""

import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from functools import partial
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
        command = [
            program,
            *self.arguments(),
            "--bind",
            HOST,
            "--port",
            str(self.port),
            "--dir",
            str(self.folder),
        ]
        for name, value in self.options.items():
            command += [f"--{name.replace('_', '-')}", *str(value).split(" ")]
        with (self.folder / "redis.log").open("ab") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def arguments(self):
        return []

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

    def is_in_sync(self):
        return self.client.info("replication").get("master_link_status") == "up"

    def is_ready(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"Redis stopped:\n{(self.folder / 'redis.log').read_text()}")
        with suppress(redis.ConnectionError):
            return self.client.ping()
        return False


class _Sentinel(RedisServer):
    def __init__(self, folder, settings, **options):
        super().__init__(folder, **options)
        self.folder.mkdir(parents=True)
        (self.folder / "sentinel.conf").write_text("".join(f"sentinel {s}\n" for s in settings))

    def arguments(self):
        return [str(self.folder / "sentinel.conf"), "--sentinel"]


class RedisSentinels:
    """A primary and its replica, which Sentinels know as `fights`. A majority fails it over."""

    def __init__(self, folder, count=1, sentinel_password=None, **options):
        self._folder, self._count, self._password = Path(folder), count, sentinel_password
        self._options = {"repl_diskless_sync_delay": 0, **options}
        self._stack = ExitStack()

    def __enter__(self):
        with ExitStack() as stack:
            enter, folder, options = stack.enter_context, self._folder, self._options
            first = enter(RedisServer(folder / "a", **options))
            second = enter(RedisServer(folder / "b", replicaof=f"{HOST} {first.port}", **options))
            self.nodes = [first, second]
            wait_until(second.is_in_sync)
            settings = [
                f"monitor fights {HOST} {first.port} {self._count // 2 + 1}",
                "down-after-milliseconds fights 1000",
                "failover-timeout fights 5000",
            ]
            login = {"requirepass": self._password} if self._password else {}
            self.sentinels = [
                enter(_Sentinel(folder / f"sentinel{i}", settings, **login))
                for i in range(self._count)
            ]
            wait_until(self.is_whole)
            self._stack = stack.pop_all()
        hosts = ",".join(f"{HOST}:{each.port}" for each in self.sentinels)
        self.url = f"redis+sentinel://{hosts}/fights"
        return self

    def __exit__(self, *_):
        self._stack.close()

    def primary(self):
        port = self.sentinels[0].client.sentinel_master("fights")["port"]
        return next(node for node in self.nodes if node.port == port)

    def has_promoted(self, replica):
        ports = {each.client.sentinel_master("fights")["port"] for each in self.sentinels}
        return ports == {replica.port}

    def is_whole(self):
        """Every Sentinel knows the others, and a replica that it could promote."""
        return all(
            each.client.sentinel_master("fights")["num-other-sentinels"] == self._count - 1
            and any(
                replica["flags"] == "slave" and replica["master-link-status"] == "ok"
                for replica in each.client.sentinel_slaves("fights")
            )
            for each in self.sentinels
        )


class RedisCluster:
    """Three primaries that share the slots equally."""

    def __init__(self, folder, **options):
        self._folder = folder
        self._options = {"cluster_enabled": "yes", "repl_diskless_sync_delay": 0, **options}
        self.nodes = []
        for _ in range(3):
            self._add_node()
        self.url = self.nodes[0].url.replace("redis://", "redis+cluster://")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        try:
            for i, node in enumerate(self.nodes):
                ask = self._start(node).client.execute_command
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
        reports = (node.client.execute_command("CLUSTER", "INFO") for node in self.running())
        return all(b"cluster_state:ok" in report for report in reports)

    def running(self):
        return [node for node in self.nodes if node.process.poll() is None]

    def holder_of(self, key):
        """The primary that serves this key, as the first running node sees it."""
        return next(node for node in self.nodes if node.port == _port_of(key, self.running()[0]))

    def add_empty_node(self):
        """Returns it once it and the others know each other."""
        others, new = self.running(), self._start(self._add_node())
        for other in others:
            place = (HOST, other.port, other.options["cluster_port"])
            new.client.execute_command("CLUSTER", "MEET", *place)
        names = [node.client.execute_command("CLUSTER", "MYID") for node in self.running()]

        def knows_all(node):
            known = node.client.execute_command("CLUSTER", "NODES")
            return all(name in known for name in names)

        wait_until(lambda: all(map(knows_all, self.running())))
        return new

    def add_replica(self, primary):
        """Returns it once it has the primary's data, and every node knows of it."""
        replica, name = self.add_empty_node(), primary.client.execute_command("CLUSTER", "MYID")
        replica.client.execute_command("CLUSTER", "REPLICATE", name)
        for node in self.running():
            wait_until(partial(node.client.execute_command, "CLUSTER", "REPLICAS", name))
        wait_until(replica.is_in_sync)
        return replica

    def promote(self, replica):
        """A failover that does not wait for the nodes to find the primary dead."""
        replica.client.execute_command("CLUSTER", "FAILOVER", "TAKEOVER")
        wait_until(lambda: self.has_promoted(replica))
        wait_until(self.is_whole)

    def has_promoted(self, replica):
        return all(replica.port in _slots(node).values() for node in self.running())

    def flush(self):
        for node in self.nodes:
            node.client.flushall()

    def kill(self):
        for node in self.nodes:
            node.kill()

    def _add_node(self):
        self.nodes.append(
            RedisServer(Path(self._folder, f"node{len(self.nodes)}"), **self._options)
        )
        return self.nodes[-1]

    def _start(self, node):
        [node.options["cluster_port"]] = free_ports(1)
        return node.start()


def _slots(node):
    """The port of the primary that serves each range of slots."""
    ranges = node.client.execute_command("CLUSTER", "SLOTS")
    return {range(first, last + 1): primary[1] for first, last, primary, *_ in ranges}


def _port_of(key, node):
    slot = node.client.execute_command("CLUSTER", "KEYSLOT", key)
    return next(port for slots, port in _slots(node).items() if slot in slots)
