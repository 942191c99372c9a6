"""fracas-server and fracas-swarm, started on loopback with default settings."""

import http.client
import json
import signal
import socket
import subprocess
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from .usage import Failure, Figures, stop

LONGEST_RUN_SECONDS = 3600


@dataclass(frozen=True)
class Room:
    name: str
    map: str | None  # none for the pack's own rotation
    players: int
    pack: str = "arena"
    bots: int = 0

    def as_toml(self) -> str:
        table = (f'[[room]]\nname = "{self.name}"\npack = "{self.pack}"\n'
                 f"max_players = {self.players + self.bots}\nbots = {self.bots}\n")
        return table + (f"map = [{json.dumps(self.map)}]\n" if self.map else "")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, programs: Path, rooms: list[Room]) -> None:
        self.programs, self.rooms = programs, rooms
        self.port, self.metrics_port = 0, free_port()

    def __enter__(self) -> "Server":
        self.folder = tempfile.TemporaryDirectory(prefix="fracas-bench.")
        self.home = Path(self.folder.name)
        self.write_config()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        stop(self.process)
        self.folder.cleanup()

    def write_config(self) -> None:
        (self.home / "server.toml").write_text("".join(room.as_toml() for room in self.rooms))

    def start(self) -> None:
        command = [str(self.programs / "fracas-server"), f"--config={self.home}/server.toml",
                   f"--data={self.home}/data", "--bind=127.0.0.1", f"--port={self.port}",
                   f"--metrics-port={self.metrics_port}"]
        with (self.home / "errors").open("a") as errors:
            self.process = subprocess.Popen(command, env={"HOME": str(self.home)}, text=True,
                                            stdout=subprocess.PIPE, stderr=errors)
        assert self.process.stdout
        ready = self.process.stdout.readline()
        if not ready:
            raise Failure("fracas-server didn't start: " + (self.home / "errors").read_text())
        self.port = int(ready.removeprefix("listening on port ").split()[0])

    def admin(self, *words: str) -> str:
        finished = subprocess.run([str(self.programs / "fracas-server"), "admin", f"--data={self.home}/data", *words],
                                  env={"HOME": str(self.home)}, capture_output=True, text=True, check=False)
        if finished.returncode != 0:
            raise Failure(f"admin {' '.join(words)}: {finished.stderr.strip()}")
        return finished.stdout

    def metrics(self) -> Figures:
        """Each metric summed over its labels, and `quick_ticks`: those that took at most 1/60 s."""
        connection = http.client.HTTPConnection("127.0.0.1", self.metrics_port, timeout=30)
        connection.request("GET", "/metrics")
        totals: Figures = defaultdict(float)
        for line in connection.getresponse().read().decode().splitlines():
            if line.startswith("fracas_"):
                series, value = line.rsplit(" ", 1)
                totals["quick_ticks" if 'le="0.0166' in series else series.partition("{")[0]] += float(value)
        connection.close()
        return totals

    def await_matches(self) -> None:
        """Until every room has counted down, so that only play is measured."""
        deadline = time.monotonic() + 60
        while any(room["players"] and not room["tick"] for room in json.loads(self.admin("--json", "status"))["rooms"]):
            if time.monotonic() > deadline:
                raise Failure("a room began no match in 60 s")
            time.sleep(0.1)

    def await_connections(self, count: int, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.metrics()["fracas_connections"] < count:
            if time.monotonic() > deadline:
                raise Failure(f"not all {count} players were in after {seconds} s")
            time.sleep(0.1)


class Swarm:
    """Plays from when all have joined until `finish`."""

    def __init__(self, server: Server, players: int, name: str = "swarm", room: str | None = None) -> None:
        rooms = [room] if room else [each.name for each in server.rooms]
        addresses = [f"127.0.0.1:{server.port}/{each}" for each in rooms]
        self.command = [str(server.programs / "fracas-swarm"), *addresses, f"--players={players}",
                        f"--seconds={LONGEST_RUN_SECONDS}", f"--name={name}", "--json"]

    def __enter__(self) -> "Swarm":
        self.process = subprocess.Popen(self.command, env={}, text=True, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE)
        assert self.process.stderr
        if " joined in " not in (line := self.process.stderr.readline()):
            stop(self.process)
            raise Failure(line.strip())
        return self

    def __exit__(self, *_: object) -> None:
        stop(self.process)

    def finish(self) -> Figures:
        self.process.send_signal(signal.SIGINT)
        output, errors = self.process.communicate(timeout=60)
        if self.process.returncode != 0:
            raise Failure(errors.strip())
        report: Figures = json.loads(output)
        if report["decode_errors"]:
            raise Failure(f"the swarm had {report['decode_errors']} decode errors")
        return report
