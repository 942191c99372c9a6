"""How fast fracas-replay plays, counts and exports matches, on one core and by its time on the CPU."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from .usage import Failure, Figures, memory

TICKS_PER_SECOND = 60


def cost_of(command: list[str]) -> Figures:
    """The peak is read while it runs. The one that is told at its end counts Python's, which is larger."""
    child = subprocess.Popen(command, env={}, stdout=subprocess.DEVNULL)
    peak = 0.0
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        with suppress(IndexError):  # it has just ended
            peak = memory(child.pid)["peak_memory_mb"]
        time.sleep(0.002)
    _, status, usage = ended
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0 or not peak:
        raise Failure(f"{' '.join(command)} failed, or ended too soon to be measured")
    return {"cpu_ms": 1000 * (usage.ru_utime + usage.ru_stime), "peak_memory_mb": peak}


def measure_replays(programs: Path, matches: int) -> Figures:
    """Each command on that many matches of 8 normal bots in `arena`, and for its memory on a tenth of them."""
    replay = str(programs / "fracas-replay")
    with tempfile.TemporaryDirectory(prefix="fracas-bench.") as folder:
        def costs_at(count: int) -> dict[str, Figures]:
            logs = Path(folder, "logs")
            shutil.rmtree(logs, ignore_errors=True)
            return {"simulate": cost_of([replay, "simulate", "--pack=arena", "--bots=8", "--bot-level=normal",
                                         f"--matches={count}", "--jobs=1", f"--output={logs}"]),
                    "stats": cost_of([replay, "stats", str(logs), "--jobs=1"]),
                    "export": cost_of([replay, "export", str(logs), f"--output={folder}/{count}.sqlite"])}

        few, many = costs_at(max(1, matches // 10)), costs_at(matches)
        stats = json.loads(subprocess.run([replay, "stats", f"{folder}/logs", "--json"], capture_output=True,
                                          check=True).stdout)
    played_ms = 1000 * stats["matches"] * stats["mean_ticks"] / TICKS_PER_SECOND
    figures: Figures = {}
    for command, cost in many.items():
        figures[f"{command}_times_real_time"] = played_ms / cost["cpu_ms"]
        figures[f"{command}_peak_memory_mb"] = cost["peak_memory_mb"]
        figures[f"{command}_memory_growth"] = cost["peak_memory_mb"] / few[command]["peak_memory_mb"]
    return figures
