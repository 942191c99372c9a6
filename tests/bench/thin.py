"""One player in a full Pit, behind a token bucket. It needs a network namespace of its own."""

import json
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path

from .programs import Room, Server, Swarm
from .usage import Failure, Figures

# The bucket is on the way to these 256 ports, which only that player gets.
FIRST_THIN_PORT = 0xF000


def run(command: str) -> None:
    subprocess.run(command.split(), check=True)


def set_rate(kilobits: int, verb: str = "change") -> None:
    run(f"tc qdisc {verb} dev lo parent 1:1 handle 2: tbf rate {kilobits}kbit burst 1600 latency 1s")


def build_link() -> None:
    run("ip link set lo mtu 1500 up")
    run("tc qdisc add dev lo root handle 1: htb")
    run("tc class add dev lo parent 1: classid 1:1 htb rate 1gbit quantum 1600")
    set_rate(256, "add")
    run(f"tc filter add dev lo parent 1: protocol ip u32 match ip dport {FIRST_THIN_PORT} 0xff00 flowid 1:1")


def pings(server: Server, seconds: float) -> list[float]:
    seen = []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        players = json.loads(server.admin("--json", "players"))["players"]
        seen += [player["ping_ms"] for player in players if player["name"].startswith("thin")]
        time.sleep(0.2)
    return seen


def measure(programs: Path, seconds: int) -> Figures:
    build_link()
    with Server(programs, [Room("room", "pit", 64)]) as server, Swarm(server, 63):
        server.await_matches()
        Path("/proc/sys/net/ipv4/ip_local_port_range").write_text(f"{FIRST_THIN_PORT} {FIRST_THIN_PORT + 255}")
        with Swarm(server, 1, "thin") as player:
            time.sleep(2)
            figures = {"ping_at_256_ms": statistics.mean(pings(server, 2))}
            set_rate(32)
            time.sleep(2)
            set_rate(256)
            time.sleep(5)
            figures["worst_ping_5_s_after_a_choke_ms"] = max(pings(server, 3))
            figures["first_join_seconds"] = player.finish()["join_seconds"]
        with Swarm(server, 1, "thin") as player:
            set_rate(64)
            time.sleep(5)
            seen = pings(server, seconds)
            report = player.finish()
    return {**figures, "ping_at_64_ms": statistics.mean(seen), "worst_ping_at_64_ms": max(seen),
            "snapshots_per_s_at_64": report["snapshots_per_client_s"], "nearest_age_at_64_ms": report["nearest_age_ms"]}


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        print(json.dumps(measure(Path(sys.argv[1]), int(sys.argv[2]))))
    except (Failure, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
