"""Maps and logs of the usual size and of ten times it, and what the real programs spend on each."""

import os
import random
import subprocess
from pathlib import Path

from .maps import CONTINENT
from .usage import Failure, Figures

# A large map: three layers of cells, and an object for every 80 cells.
COLUMNS, ROWS, CELL, CELLS_PER_OBJECT = 640, 400, 32, 80
LOG_MINUTES = 5
TILESET = CONTINENT.parents[1] / "art/meadow.tsx"


def cost_of(command: list[str]) -> Figures:
    child = subprocess.Popen(command, env={}, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert child.stderr
    errors = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise Failure(f"{' '.join(command)}: {errors.strip()}")
    return {"cpu_ms": 1000 * (usage.ru_utime + usage.ru_stime), "peak_memory_mb": usage.ru_maxrss * 1024 / 1e6}


def write_pack(folder: Path, times: int) -> None:
    """Nothing but one map, which it writes a row at a time: a child starts at this process's peak memory."""
    folder.mkdir()
    (folder / "pack.toml").write_text(
        'name = "tenfold"\nview = [640, 360]\nmaps.field.file = "field.tmx"\n'
        'kinds.player = { role = "player", hitbox = { circle = 8 } }\n'
        'kinds.coin = { role = "item", hitbox = { circle = 8 } }\n')
    columns, chance = COLUMNS * times, random.Random(times)
    size = f'width="{columns}" height="{ROWS}"'
    with (folder / "field.tmx").open("w") as tmx:
        tmx.write(f'<map orientation="orthogonal" {size} tilewidth="{CELL}" tileheight="{CELL}">\n'
                  f'<tileset firstgid="1" source="{TILESET}"/>\n')
        for name in ("far", "platform", "near"):
            tmx.write(f'<layer name="{name}" {size}><data encoding="csv">\n0')
            tmx.write(",0" * (columns - 1))
            for _ in range(ROWS - 1):
                tmx.write(",\n" + ",".join(chance.choices("00000123", k=columns)))
            tmx.write("</data></layer>\n")
        tmx.write(f'<objectgroup><object type="spawn" x="{CELL // 2}" y="{CELL // 2}"/>\n')
        for _ in range(columns * ROWS // CELLS_PER_OBJECT):
            tmx.write(f'<object type="coin" x="{chance.randrange(columns * CELL)}" '
                      f'y="{chance.randrange(ROWS * CELL)}"/>\n')
        tmx.write("</objectgroup></map>\n")


def jobs_at(times: int, programs: Path, folder: Path) -> dict[str, list[str]]:
    """Writes a map and a log of that many times the usual size, and gives the commands that read them."""
    pack, log = folder / f"pack-{times}", str(folder / f"{times}.fracaslog")
    server, replay = str(programs / "fracas-server"), str(programs / "fracas-replay")
    write_pack(pack, times)
    cost_of([str(programs / "fracas-log-bench"), str(LOG_MINUTES * times), log])
    return {"check of a map": [server, "check", "--pack", str(pack)],
            "info of a log": [replay, "info", log],
            "events of a log": [replay, "events", log],
            "verify of a log": [replay, "verify", log],
            "diff of a log": [replay, "diff", log, log],
            "cut of a log": [replay, "cut", log, "-o", str(folder / "cut.fracaslog")],
            "report of a log": [replay, "report", log, "-o", str(folder / "report.html")]}
