"""The long run: one server with every pack, through all that happens to a server in weeks.

It is cut into equal rounds. In each, every group of players leaves and a new one comes, and the operator
does the chores. The restarts come first, so that the last process lives for most of the run.
"""

import signal
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from .programs import Room, Server, Swarm
from .usage import Failure, Figures, descriptors, memory

PACKS = ("arena", "descent", "invaders", "orchard", "trail", "witch")
GROUPS = 4
ROUNDS = 30
RESTART_IN_ROUND = {1: signal.SIGTERM, 3: signal.SIGKILL, 5: signal.SIGTERM, 7: signal.SIGKILL}
# The last process has warmed up by the first of these. The same is done in both, and then compared.
EARLY_ROUNDS = range(14, 19)
LATE_ROUNDS = range(25, 30)
# Longer than a room keeps the place of somebody who is away.
PATIENCE_SECONDS = 120


class Soak:
    def __init__(self, server: Server, players: int) -> None:
        self.server, self.group_size = server, -(-players // GROUPS)
        self.groups: list[Swarm] = []
        self.groups_ever = 0

    def __enter__(self) -> "Soak":
        return self

    def __exit__(self, *_: object) -> None:
        with ExitStack() as leaving:
            for group in self.groups:
                leaving.push(group)

    def fill(self) -> None:
        while len(self.groups) < GROUPS:
            self.groups_ever += 1
            self.groups.append(Swarm(self.server, self.group_size, f"group{self.groups_ever}-").__enter__())

    def dismiss_oldest_group(self) -> None:
        self.groups[0].finish()
        del self.groups[0]

    def play_round(self, number: int, seconds: float) -> float:
        """Returns the memory in use, in MB."""
        began, samples = time.monotonic(), []
        self.fill()
        self.do_chores(number)
        for part in range(1, GROUPS + 1):
            time.sleep(max(0, began + seconds * part / GROUPS - time.monotonic()))
            samples.append(memory(self.server.process.pid)["memory_mb"])
            self.dismiss_oldest_group()
            self.fill()
        return statistics.median(samples)

    def do_chores(self, number: int) -> None:
        server, admin = self.server, self.server.admin
        server.rooms = [replace(room, players=room.players + (-1) ** number) for room in server.rooms]
        server.write_config()
        admin("reload")
        admin("say", f"This is round {number}.")
        admin("map", ("keep", "meadow")[number % 2], "--room=arena")
        admin("open", "side", "--pack=arena-teams", "--bots=4")
        with Swarm(server, 3, "visitor", room="side"):
            admin("mute", "visitor1")
            admin("kick", "visitor1")
            admin("ban", "visitor2")
            admin("unban", "visitor2")
            admin("close", "side")
        for report in ("status", "players", "bans", "matches"):
            admin(report)

    def end_server(self, how: signal.Signals) -> None:
        self.server.process.send_signal(how)
        status = self.server.process.wait(PATIENCE_SECONDS)
        if status != (-how if how == signal.SIGKILL else 0):
            raise Failure(f"the server ended with {status} on {how.name}")

    def restart(self, how: signal.Signals) -> None:
        self.end_server(how)
        self.server.start()
        self.server.await_connections(GROUPS * self.group_size, PATIENCE_SECONDS)

    def descriptors_at_rest(self) -> int:
        """With everybody gone the count is exact, while in play it swings with joins and logs."""
        while self.groups:
            self.dismiss_oldest_group()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (metrics := self.server.metrics())["fracas_awake_rooms"] + metrics["fracas_connections"] > 0:
            if time.monotonic() > deadline:
                raise Failure("the server didn't come to rest when everybody had left")
            time.sleep(0.1)
        counts = []
        for _ in range(20):  # the last logs are still being synced and closed
            time.sleep(0.1)
            counts.append(descriptors(self.server.process.pid))
        return min(counts)


def verifies(programs: Path, log: Path) -> bool:
    finished = subprocess.run([str(programs / "fracas-replay"), "verify", str(log)],
                              capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        print(f"{log.name}: {finished.stdout}{finished.stderr}", file=sys.stderr)
    return finished.returncode == 0


def judge_remains(server: Server) -> Figures:
    """What a server that has stopped has left behind."""
    errors = [line for line in (server.home / "errors").read_text().splitlines() if line.split()[1:2] == ["error"]]
    for line in errors:
        print(line, file=sys.stderr)
    logs = sorted((server.home / "data/logs").glob("*.fracaslog"))
    if not logs:
        raise Failure("the server wrote no log")
    return {"errors": len(errors), "logs": len(logs),
            "verified_logs": sum(verifies(server.programs, log) for log in logs)}


def run_soak(programs: Path, players: int, minutes: float) -> Figures:
    rooms = [Room(pack, None, players + GROUPS, pack) for pack in PACKS]
    with Server(programs, rooms) as server, Soak(server, players) as soak:
        megabytes, at_rest = [], []
        for number in range(ROUNDS):
            megabytes.append(soak.play_round(number, 60 * minutes / ROUNDS))
            print(f"soak: round {number + 1} of {ROUNDS}, {megabytes[-1]:.1f} MB, "
                  f"{descriptors(server.process.pid)} descriptors", file=sys.stderr)
            if number in RESTART_IN_ROUND:
                soak.restart(RESTART_IN_ROUND[number])
            if number + 1 in (EARLY_ROUNDS.stop, LATE_ROUNDS.stop):
                at_rest.append(soak.descriptors_at_rest())
        soak.end_server(signal.SIGTERM)
        return {"early_memory_mb": statistics.median(megabytes[number] for number in EARLY_ROUNDS),
                "late_memory_mb": statistics.median(megabytes[number] for number in LATE_ROUNDS),
                "early_descriptors": at_rest[0], "late_descriptors": at_rest[1],
                "joins": soak.groups_ever * soak.group_size, **judge_remains(server)}
