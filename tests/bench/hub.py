"""fracas-hub on loopback, under the load of fracas-hub-bench."""

import json
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from .usage import CpuWindow, Failure, Figures, stop


def load_hub(programs: Path, kind: str, count: int, seconds: int) -> Figures:
    """`kind` is "hosts" or "players"; the CPU is for each of them."""
    with tempfile.TemporaryDirectory(prefix="fracas-bench.") as folder, ExitStack() as stack:
        def start(program: str, *words: str) -> tuple[subprocess.Popen[str], str]:
            process = subprocess.Popen([str(programs / program), *words], env={"HOME": folder}, text=True,
                                       stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            stack.callback(stop, process)
            assert process.stdout and process.stderr
            if not (line := process.stdout.readline()):
                raise Failure(f"{program}: {process.stderr.read().strip()}")
            return process, line

        hub, ready = start("fracas-hub", "--bind=127.0.0.1", "--port=0")
        port = ready.removeprefix("listening on port ").split()[0]
        load, _ = start("fracas-hub-bench", kind, str(count), port, str(seconds + 1))
        window = CpuWindow(hub.pid)
        time.sleep(seconds)
        usage = window.figures(count)
        output, errors = load.communicate(timeout=60)
        if load.returncode != 0:
            raise Failure(errors.strip())
        return {**json.loads(output), **usage}
