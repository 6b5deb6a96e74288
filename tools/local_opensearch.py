"""Runs a throwaway OpenSearch cluster on loopback, for tests, benchmarks and trying clir out.

    micromamba create -y -p DIR -c conda-forge opensearch=3.5
    python tools/local_opensearch.py DIR [--nodes 2] [--port 9200]

DIR may also be an unpacked OpenSearch archive. There is no authentication, and the data is
deleted when the cluster stops.
"""

import argparse
import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

MODULES = ("analysis-common", "lang-painless", "transport-netty4")  # all that clir needs
START_SECONDS = 300


class Node:
    """One server, with a home folder of its own that links to the installed programs."""

    def __init__(self, install: Path, home: Path, settings: dict[str, object], java_options: str):
        self.url = f"http://127.0.0.1:{settings['http.port']}"
        self._home = home
        self._process: subprocess.Popen | None = None
        programs = install / "libexec/opensearch" if (install / "libexec").exists() else install
        for folder in ("plugins", "modules", "data", "logs", "tmp"):
            (home / folder).mkdir(parents=True)
        for name in ("bin", "lib", "agent", *(f"modules/{module}" for module in MODULES)):
            (home / name).symlink_to(programs / name)
        shutil.copytree(programs / "config", home / "config")
        (home / "config/opensearch.yml").write_text(json.dumps(settings))
        self._environment = {
            "PATH": os.environ["PATH"],
            "OPENSEARCH_HOME": str(home),
            "OPENSEARCH_TMPDIR": str(home / "tmp"),
            "OPENSEARCH_JAVA_OPTS": java_options,
        }
        if (install / "lib/jvm").exists():
            self._environment["OPENSEARCH_JAVA_HOME"] = str(install / "lib/jvm")
        self._user = "nobody" if os.geteuid() == 0 else None  # OpenSearch refuses to run as root
        if self._user:
            for path in (home, *home.iterdir(), *(home / "config").iterdir()):
                if not path.is_symlink():
                    shutil.chown(path, self._user)

    def start(self) -> None:
        with (self._home / "output.log").open("w") as log:
            self._process = subprocess.Popen(
                [self._home / "bin/opensearch"],
                cwd=self._home,
                env=self._environment,
                user=self._user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait(self, nodes: int = 1) -> None:
        """Until the cluster has this many nodes, and every shard is in place."""
        health = f"{self.url}/_cluster/health?wait_for_status=green&wait_for_nodes={nodes}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + START_SECONDS
        while self._process and self._process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), direct.open(health, timeout=40):
                return
            time.sleep(0.2)
        log = (self._home / "output.log").read_text()
        raise RuntimeError(f"OpenSearch did not start:\n{log[-3000:]}")

    def stop(self) -> None:
        """At once, as in a crash."""
        if self._process and self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()


@contextlib.contextmanager
def cluster(
    install: Path, size: int = 1, port: int = 0, java_options: str = "-Xms512m -Xmx512m"
) -> Iterator[list[Node]]:
    """Running nodes, of which the first is the cluster's manager."""
    ports = _free_ports(2 * size)
    with tempfile.TemporaryDirectory(prefix="opensearch-") as folder:
        Path(folder).chmod(0o755)
        nodes = []
        for n in range(size):
            settings = {
                "cluster.name": Path(folder).name,
                "node.name": f"node-{n}",
                "node.roles": ["data"] if n else ["data", "cluster_manager"],
                "network.host": "127.0.0.1",
                "http.port": port + n if port else ports[size + n],
                "transport.port": ports[n],
                "discovery.seed_hosts": [f"127.0.0.1:{ports[0]}"],
                "cluster.initial_cluster_manager_nodes": ["node-0"],
                "cluster.routing.allocation.disk.threshold_enabled": False,
            }
            nodes.append(Node(install.resolve(), Path(folder, str(n)), settings, java_options))
        try:
            for node in nodes:
                node.start()
            for node in nodes:
                node.wait(size)
            yield nodes
        finally:
            for node in nodes:
                node.stop()


def _free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in sockets]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("install", type=Path, help="where OpenSearch is installed")
    parser.add_argument("--nodes", type=int, default=1)
    parser.add_argument("--port", type=int, default=9200, help="of the first node")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with (
        contextlib.suppress(KeyboardInterrupt),
        cluster(arguments.install, arguments.nodes, arguments.port) as nodes,
    ):
        print(*(node.url for node in nodes), "(Ctrl-C stops it)", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
