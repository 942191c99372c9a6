"""What the kernel has counted for a process, and the end of one."""

import ctypes
import subprocess
import time
from pathlib import Path

Figures = dict[str, float]


class Failure(Exception):
    """The run can't give a meaningful measurement."""


def cpu_seconds(pid: int) -> float:
    """Time on a CPU over all threads, those that have ended too."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) != 0:
        raise Failure(f"process {pid} has ended")
    return time.clock_gettime(clock.value)


def memory(pid: int) -> Figures:
    status = Path(f"/proc/{pid}/status").read_text()
    fields = {"memory_mb": "VmRSS:", "peak_memory_mb": "VmHWM:"}
    return {name: int(status.partition(key)[2].split()[0]) * 1024 / 1e6 for name, key in fields.items()}


def descriptors(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


class CpuWindow:
    """A process's use of the CPU from now until `figures`."""

    def __init__(self, pid: int) -> None:
        self.pid, self.began, self.cpu_before = pid, time.monotonic(), cpu_seconds(pid)

    def seconds(self) -> float:
        return time.monotonic() - self.began

    def cores(self) -> float:
        return (cpu_seconds(self.pid) - self.cpu_before) / self.seconds()

    def figures(self, players: int) -> Figures:
        cores = self.cores()
        return {"cores": cores, "cpu_us_per_player_s": cores * 1e6 / players, **memory(self.pid)}


def stop(process: subprocess.Popen[str]) -> None:
    process.terminate()
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
