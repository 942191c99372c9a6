"""Single measurements. Each starts what it needs, and leaves nothing running."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from .maps import write_part_of_continent
from .programs import Room, Server, Swarm
from .usage import CpuWindow, Failure, Figures, memory, stop

WARM_UP_SECONDS = 3


def figures_printed_by(command: list[str]) -> Figures:
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        raise Failure(finished.stderr.strip())
    figures: Figures = json.loads(finished.stdout)
    return figures


@dataclass(frozen=True)
class Runs:
    programs: Path
    seconds: int

    def floor(self, players: int) -> Figures:
        return figures_printed_by([str(self.programs / "fracas-udp-floor"), str(players), str(self.seconds)])

    def long_log(self, minutes: int) -> Figures:
        return figures_printed_by([str(self.programs / "fracas-log-bench"), str(minutes)])

    def micro_cases(self) -> Figures:
        finished = subprocess.run([str(self.programs / "fracas-micro-bench"), "--benchmark_format=json"],
                                  capture_output=True, text=True, check=True)
        return {f"{case['name'].rpartition('/')[0]}, ns each": 1e9 / case["items_per_second"]
                for case in json.loads(finished.stdout)["benchmarks"]}

    def drawing(self, players: int) -> Figures:
        return figures_printed_by(["xvfb-run", "-a", str(self.programs / "fracas-view-bench"),
                                   "--map=pit", f"--players={players}", "--json"])

    def ddnet(self, players: int) -> Figures:
        # DDNet looks up names and calls out by itself, so it gets a network with nothing in it.
        return figures_printed_by(["unshare", "--net", "--map-root-user", sys.executable, "-m",
                                   "tests.bench.ddnet", str(players), str(self.seconds)])

    def thin_link(self) -> Figures:
        return figures_printed_by(["unshare", "--net", "--map-root-user", sys.executable, "-m",
                                   "tests.bench.thin", str(self.programs), str(self.seconds)])

    def play(self, map_name: str, players: int, rooms: int = 1, bots: int = 0, swarms: int = 1) -> Figures:
        everyone = players * rooms
        listed = [Room(f"room{n}", map_name, players, bots=bots) for n in range(rooms)]
        with Server(self.programs, listed) as server, ExitStack() as stack:
            parts = [stack.enter_context(Swarm(server, (everyone + n) // swarms, f"swarm{n}-"))
                     for n in range(swarms)]
            server.await_matches()
            time.sleep(WARM_UP_SECONDS)
            before = server.metrics()
            window, swarm_windows = CpuWindow(server.process.pid), [CpuWindow(part.process.pid) for part in parts]
            time.sleep(self.seconds)
            usage = {**window.figures(everyone), "swarm_cores": sum(each.cores() for each in swarm_windows)}
            grown = {name: value - before[name] for name, value in server.metrics().items()}
            ticks = grown["fracas_tick_seconds_count"]
            pace = {"ticks_per_room_s": ticks / rooms / window.seconds(),
                    "quick_ticks_percent": 100 * grown["quick_ticks"] / ticks,
                    "snapshots_sent_per_client_s": grown["fracas_snapshots_total"] / everyone / window.seconds(),
                    "shed_snapshots": grown["fracas_shed_snapshots_total"],
                    "kernel_drops": grown["fracas_kernel_drops_total"]}
            logged = grown["fracas_log_written_bytes_total"] / 1000 / everyone / (window.seconds() / 60)
            # The last has measured only with everybody there.
            report = [part.finish() for part in reversed(parts)][0]
            return {**report, **usage, **pace, "log_kb_per_player_minute": logged}

    def play_at_continents_density(self, players: int) -> Figures:
        with tempfile.TemporaryDirectory(prefix="fracas-bench.") as folder:
            part = Path(folder, "part.tmx")
            write_part_of_continent(players / 1000, part)
            return self.play(str(part), players)

    def rush(self, players: int, residents: int) -> Figures:
        """A crowd joins while others play."""
        with (Server(self.programs, [Room("room", "continent", players + residents)]) as server,
              Swarm(server, residents, "resident") as playing):
            server.await_matches()
            with Swarm(server, players) as crowd:
                theirs = playing.finish()
                return {"join_seconds": crowd.finish()["join_seconds"],
                        "residents_snapshots_per_s": theirs["snapshots_per_client_s"],
                        "residents_longest_gap_ms": theirs["longest_gap_ms"]}

    def restart(self, players: int) -> Figures:
        """The time runs from the order to stop until all are back in."""
        with (Server(self.programs, [Room("room", "continent", players)]) as server,
              Swarm(server, players) as swarm):
            server.await_matches()
            time.sleep(WARM_UP_SECONDS)
            began = time.monotonic()
            stop(server.process)
            server.start()
            server.await_connections(players, 60)
            seconds = time.monotonic() - began
            time.sleep(WARM_UP_SECONDS)
            return {"return_seconds": seconds, "resumed": swarm.finish()["resumed"]}

    def idle(self) -> Figures:
        with Server(self.programs, [Room("room", "meadow", 16)]) as server:
            time.sleep(WARM_UP_SECONDS)
            window = CpuWindow(server.process.pid)
            time.sleep(self.seconds)
            return {"core_percent": 100 * window.cores(), **memory(server.process.pid)}
