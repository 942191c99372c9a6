"""Plays DDNet 16.4 with PLAYERS for SECONDS, and prints what its server used as one JSON line."""

import gc
import json
import signal
import sys
import tempfile
from pathlib import Path

from ..runs import WARM_UP_SECONDS
from ..usage import CpuWindow, Failure, Figures, stop
from .encoding import Huffman
from .players import Crowd, Player
from .server import PROGRAM, start_server
from .worlds import what_was_seen

SNAPSHOTS_PER_SECOND = 25
CHECKED_PLAYERS = 4


def measure(server_id: int, count: int, seconds: int) -> Figures:
    huffman = Huffman(PROGRAM)
    players = [Player(index, huffman) for index in range(count)]
    for player in players[::max(1, count // CHECKED_PLAYERS)]:
        player.captured = []
    crowd = Crowd(players)
    crowd.join()
    crowd.run(WARM_UP_SECONDS)

    for player in players:
        player.counts.clear()
    first_tick, window = players[0].snapshot_tick + 1, CpuWindow(server_id)
    crowd.run(seconds)
    usage, elapsed = window.figures(count), window.seconds()

    def per_client_second(name: str) -> float:
        return sum(player.counts[name] for player in players) / count / elapsed

    seen = what_was_seen(huffman, players, first_tick)
    if min(player.counts["snapshots"] for player in players) < 0.95 * SNAPSHOTS_PER_SECOND * elapsed:
        raise Failure("DDNet didn't keep up its snapshot rate; is the machine busy?")
    if per_client_second("deltas") < 0.99 * per_client_second("snapshots"):
        raise Failure("DDNet sent whole snapshots, which makes it look worse than it is")
    if min(seen["players_seen_moving"], seen["players_seen_firing"]) < 0.9 * count:
        raise Failure("too few of DDNet's players were seen to move and fire")
    return {**usage, **seen, "snapshots_per_client_s": per_client_second("snapshots"),
            "bytes_down_per_client_s": per_client_second("bytes_down")}


def main() -> None:
    count, seconds = map(int, sys.argv[1:])
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    gc.disable()  # a collection would stall every player at once
    with tempfile.TemporaryDirectory(prefix="fracas-bench.") as home:
        server = start_server(Path(home))
        try:
            print(json.dumps(measure(server.pid, count, seconds)))
        finally:
            stop(server)


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(str(error))
