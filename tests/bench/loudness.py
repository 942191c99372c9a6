"""How loud a match of bots is, by ffmpeg's meter."""

import re
import subprocess
import tempfile
from pathlib import Path

from .usage import Failure, Figures

FIGHTS = {
    **{f"{pack}, 8 players": [f"--pack={pack}", "--players=8"] for pack in ("arena", "ctf", "instagib", "infection")},
    **{f"{pack}, 4 players": [f"--pack={pack}", "--players=4"] for pack in ("witch", "invaders", "trail")},
    "arena, 2 players": ["--players=2"],
    "the Pit, 64 players": ["--map=pit", "--players=64"],
}
VOLUMES = {"default": [], "no_music": ["--music=0"], "full": ["--volume=100", "--music=100"]}


def report_of(command: list[str]) -> str:
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        raise Failure(finished.stderr.strip() or finished.stdout.strip())
    return finished.stderr


def measure_loudness(programs: Path, fight: str) -> Figures:
    """Half a minute of it, at each of the volumes."""
    figures: Figures = {}
    with tempfile.TemporaryDirectory(prefix="fracas-bench.") as folder:
        sound = f"{folder}/fight.raw"
        for volume, options in VOLUMES.items():
            report_of(["xvfb-run", "-a", str(programs / "fracas-view-bench"), "--frames=1800", f"--sound={sound}",
                       *FIGHTS[fight], *options])
            report = report_of(["ffmpeg", "-nostdin", "-f", "s16le", "-ar", "48000", "-ac", "2", "-i", sound,
                                "-af", "ebur128=peak=true", "-f", "null", "-"])
            for figure, label in (("lufs", "I"), ("true_peak_db", "Peak")):
                figures[f"{volume}_{figure}"] = float(re.findall(rf" {label}: +(\S+)", report)[-1])
    return figures
