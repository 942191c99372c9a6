"""The loads, each with the targets that it is held to."""

import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from .hub import load_hub
from .loudness import FIGHTS, measure_loudness
from .replays import measure_replays
from .runs import Runs
from .soak import run_soak
from .tenfold import cost_of, jobs_at
from .usage import Figures

CPU = "cpu_us_per_player_s"
SNAPSHOTS = "snapshots_per_client_s"
BYTES = "bytes_down_per_client_s"
IN_VIEW = "others_visible_mean"


@dataclass(frozen=True)
class Target:
    what: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    def holds(self) -> bool:
        return ((self.at_least is None or self.value >= self.at_least)
                and (self.at_most is None or self.value <= self.at_most))


@dataclass
class Bench:
    runs: Runs
    repeats: int
    scale: float
    soak_minutes: float
    medians: dict[str, Figures] = field(default_factory=dict)
    # For the plot: each series' CPU by its number of players.
    curves: dict[str, dict[int, float]] = field(default_factory=dict)

    def scaled(self, count: int) -> int:
        return max(2, round(count * self.scale))

    def measure_in_turn(self, runs: dict[str, Callable[[], Figures]]) -> list[Figures]:
        """The runs alternate, so that a machine whose speed drifts treats all alike."""
        results: dict[str, list[Figures]] = {name: [] for name in runs if name not in self.medians}
        for number in range(1, self.repeats + 1):
            for name, figures in results.items():
                print(f"{name}: run {number} of {self.repeats}", file=sys.stderr)
                figures.append(runs[name]())
        for name, figures in results.items():
            self.medians[name] = {key: statistics.median(each[key] for each in figures) for key in figures[0]}
        return [self.medians[name] for name in runs]

    def measure(self, name: str, run: Callable[[], Figures]) -> Figures:
        return self.measure_in_turn({name: run})[0]

    def points(self, players: int, series: dict[str, Callable[[int], Figures]]) -> list[Figures]:
        count = self.scaled(players)
        medians = self.measure_in_turn({f"{name}, {count} players": partial(run, count) for name, run in series.items()})
        for name, figures in zip(series, medians):
            self.curves.setdefault(name, {})[count] = figures[CPU]
        return medians


def pit(bench: Bench) -> list[Target]:
    """64 players who all see each other, beside DDNet and the floor"""
    ours, theirs, _ = bench.points(64, {"Fracas in the pit": partial(bench.runs.play, "pit"),
                                        "DDNet": bench.runs.ddnet, "The floor": bench.runs.floor})
    return [Target("others in view", ours[IN_VIEW], at_least=55),
            Target("snapshots a second", ours[SNAPSHOTS], at_least=29),
            Target("CPU, as a share of DDNet's", ours[CPU] / theirs[CPU], at_most=1 / 5),
            Target("bytes down, as a share of DDNet's", ours[BYTES] / theirs[BYTES], at_most=1 / 4),
            Target("memory, as a share of DDNet's", ours["memory_mb"] / theirs["memory_mb"], at_most=1 / 3)]


def continent(bench: Bench) -> list[Target]:
    """1,000 players in one room, beside the floor"""
    ours, floor = bench.points(1000, {"Fracas on the continent": partial(bench.runs.play, "continent"),
                                      "The floor": bench.runs.floor})
    return [Target("others in view", ours[IN_VIEW], at_least=25),
            Target("CPU, in multiples of the floor's", ours[CPU] / floor[CPU], at_most=2.5),
            Target("snapshots a second", ours[SNAPSHOTS], at_least=29),
            Target("ticks within 16.7 ms, in percent", ours["quick_ticks_percent"], at_least=99),
            Target("peak memory in MB", ours["peak_memory_mb"], at_most=300)]


def scaling(bench: Bench) -> list[Target]:
    """100 to 1,000 players at equal density"""
    series = {"Fracas at equal density": bench.runs.play_at_continents_density, "The floor": bench.runs.floor}
    least, *larger = (bench.points(players, series)[0] for players in (100, 250, 500, 1000))
    return [Target("CPU per player, in multiples of that with 100", max(each[CPU] for each in larger) / least[CPU],
                   at_most=1.25),
            Target("memory with 1,000, in multiples of that with 100",
                   larger[-1]["peak_memory_mb"] / least["peak_memory_mb"], at_most=10)]


def rooms(bench: Bench) -> list[Target]:
    """60 rooms of 16"""
    count = bench.scaled(60)
    ours = bench.measure(f"{count} rooms of 16", lambda: bench.runs.play("meadow", 16, count))
    return [Target("ticks a second in each room", ours["ticks_per_room_s"], at_least=59.5),
            Target("snapshots a second", ours[SNAPSHOTS], at_least=29)]


def cores(bench: Bench) -> list[Target]:
    """60 rooms of 4 players, and of more and more bots until one core is too few"""
    count = bench.scaled(60)
    for bots in (16, 32, 48, 64, 96, 128, 192, 256):
        run = partial(bench.runs.play, "meadow", 4, count, bots)
        tried = run()
        if tried["cores"] > 1.1 or tried["ticks_per_room_s"] < 59.5:
            break
    ours = bench.measure(f"{count} rooms of {bots}, most of them bots", run)
    return [Target("cores in use", ours["cores"], at_least=1.05),
            Target("ticks a second in each room", ours["ticks_per_room_s"], at_least=59.5)]


def rush(bench: Bench) -> list[Target]:
    """1,000 players who join at once, while 64 play"""
    count = bench.scaled(1000)
    ours = bench.measure(f"{count} joining", lambda: bench.runs.rush(count, bench.scaled(64)))
    return [Target("seconds until all are in", ours["join_seconds"], at_most=15),
            Target("snapshots a second of those who play", ours["residents_snapshots_per_s"], at_least=29)]


def restart(bench: Bench) -> list[Target]:
    """1,000 players who return after a restart"""
    count = bench.scaled(1000)
    ours = bench.measure(f"{count} returning", lambda: bench.runs.restart(count))
    return [Target("seconds until all are back", ours["return_seconds"], at_most=15),
            Target("players with the same character", ours["resumed"], at_least=count)]


def crowd(bench: Bench) -> list[Target]:
    """1,000 players on one screen"""
    count = bench.scaled(1000)
    # Here it costs more to read a snapshot than to write it, so one swarm would fall behind.
    ours = bench.measure(f"{count} in the pit", lambda: bench.runs.play("pit", count, swarms=2))
    mean_wait_ms = 1000 / ours[SNAPSHOTS] / 2
    return [Target("bytes of the largest datagram", ours["largest_datagram_bytes"], at_most=1200),
            Target("mean age of news of the nearest 8, in ms", ours["nearest_age_ms"] + mean_wait_ms,
                   at_most=100),
            Target("age of the oldest news of anybody, in ms", ours["oldest_age_ms"], at_most=2000),
            Target("ticks a second", ours["ticks_per_room_s"], at_least=59.5),
            Target("others in view, as a share of all", ours[IN_VIEW] / (count - 1), at_least=55 / 63)]


def hub(bench: Bench) -> list[Target]:
    """a hub that relays 1,000 players, beside the floor, and one with 5,000 idle hosts"""
    players, hosts = bench.scaled(1000), bench.scaled(5000)
    load = partial(load_hub, bench.runs.programs)
    relaying, floor = bench.measure_in_turn({
        f"A hub, {players} players": lambda: load("players", players, bench.runs.seconds),
        f"The floor beside it, {players} players": lambda: bench.runs.floor(players)})
    waiting = bench.measure(f"A hub, {hosts} hosts", lambda: load("hosts", hosts, 3))
    return [Target("CPU, in multiples of the floor's", relaying[CPU] / floor[CPU], at_most=3),
            Target("median delay of a datagram, in ms", relaying["delay_median_ms"], at_most=1),
            Target("datagrams delivered, in percent", relaying["delivered_percent"], at_least=99.9),
            Target("idle hosts that stay registered", waiting["registered"], at_least=hosts),
            Target("peak memory with those, in MB", waiting["peak_memory_mb"], at_most=300)]


def idle(bench: Bench) -> list[Target]:
    """a server with nobody on it"""
    return [Target("percent of a core", bench.measure("idle", bench.runs.idle)["core_percent"], at_most=0.5)]


def log(bench: Bench) -> list[Target]:
    """an hour's event log of 16 players, and how the pit's grows"""
    minutes = bench.scaled(60)
    long = bench.measure(f"A log of {minutes} minutes", lambda: bench.runs.long_log(minutes))
    [crowded] = bench.points(64, {"Fracas in the pit": partial(bench.runs.play, "pit")})
    return [Target("verifying, in multiples of real time", long["verify_times_real_time"], at_least=500),
            Target("first scene of a day's log, against a minute's", long["first_scene_day_to_minute"], at_most=1.25),
            Target("longest seek, in ms", long["seek_longest_ms"], at_most=100),
            Target("kB of log for each player-minute", crowded["log_kb_per_player_minute"], at_most=28)]


def replays(bench: Bench) -> list[Target]:
    """60 matches of 8 bots, simulated, counted and exported on one core"""
    count = bench.scaled(60)
    ours = bench.measure(f"{count} matches of bots", lambda: measure_replays(bench.runs.programs, count))
    targets = []
    for command, speed in (("simulate", 300), ("stats", 3000), ("export", 500)):
        targets += [Target(f"{command}, in multiples of real time", ours[f"{command}_times_real_time"], at_least=speed),
                    Target(f"{command}: memory, against a tenth as many", ours[f"{command}_memory_growth"],
                           at_most=1.25)]
    return targets


def view(bench: Bench) -> list[Target]:
    """the client's frame with 64 players in view"""
    count = bench.scaled(64)
    ours = bench.measure(f"Drawing {count} players", lambda: bench.runs.drawing(count))
    return [Target("own time for a frame, 95th percentile in ms", ours["own_ms_p95"], at_most=2),
            Target("draw calls", ours["draw_calls_max"], at_most=49)]


def sound(bench: Bench) -> list[Target]:
    """the loudness of fights, from 2 players to 64"""
    targets = []
    for fight in FIGHTS:
        # Every run gives the same, so one is enough.
        ours = bench.medians[f"The sound of {fight}"] = measure_loudness(bench.runs.programs, fight)
        targets += [Target(f"{fight}: LU from -18 LUFS", abs(ours["default_lufs"] + 18), at_most=2),
                    Target(f"{fight}: true peak in dB", ours["full_true_peak_db"], at_most=-1)]
    return targets


def micro(bench: Bench) -> list[Target]:
    """the step and the snapshot codec by themselves, with Google Benchmark"""
    cases = bench.measure("The step and the codec", bench.runs.micro_cases)
    return [Target(f"a heap of 10,000 {things}, against 1,000",
                   10 * cases[f"time_heap/{things}/10000, ns each"] / cases[f"time_heap/{things}/1000, ns each"],
                   at_most=12) for things in ("items", "monsters")]


def thin(bench: Bench) -> list[Target]:
    """one player of 64 on a thin link with a buffer of 1 s"""
    seen = bench.measure("A thin link", bench.runs.thin_link)
    return [Target("seconds for a first join at 256 kbit/s", seen["first_join_seconds"], at_most=2),
            Target("ms above the old ping, 5 s after a choke",
                   seen["worst_ping_5_s_after_a_choke_ms"] - seen["ping_at_256_ms"], at_most=100),
            Target("the worst ping at 64 kbit/s", seen["worst_ping_at_64_ms"], at_most=150),
            Target("ms of age of the nearest, at 64 kbit/s", seen["nearest_age_at_64_ms"], at_most=100)]


def tenfold(bench: Bench) -> list[Target]:
    """a map and a log of ten times the usual size"""
    targets = []
    with tempfile.TemporaryDirectory(prefix="fracas-bench.") as folder:
        usual, large = (jobs_at(times, bench.runs.programs, Path(folder)) for times in (1, 10))
        for job in usual:
            less = bench.measure(f"The {job}", partial(cost_of, usual[job]))
            more = bench.measure(f"The {job}, ten times as large", partial(cost_of, large[job]))
            targets += [Target(f"{job}: {what}, in multiples", more[key] / less[key], at_most=11)
                        for what, key in (("CPU", "cpu_ms"), ("memory", "peak_memory_mb"))]
    return targets


def soak(bench: Bench) -> list[Target]:
    """every pack for half an hour, with comings, goings, reloads and restarts; only if named"""
    count = bench.scaled(200)
    ours = run_soak(bench.runs.programs, count, bench.soak_minutes)
    bench.medians[f"One soak of {bench.soak_minutes:g} minutes with {count} players"] = ours
    return [Target("memory late, in multiples of that early", ours["late_memory_mb"] / ours["early_memory_mb"],
                   at_most=1.05),
            Target("descriptors gained", ours["late_descriptors"] - ours["early_descriptors"], at_most=0),
            Target("errors in the server's diagnostics", ours["errors"], at_most=0),
            Target("logs that verify, in percent", 100 * ours["verified_logs"] / ours["logs"], at_least=100)]


USUAL_LOADS = {load.__name__: load
               for load in (pit, continent, scaling, rooms, cores, rush, restart, crowd, thin, hub, idle, log, replays,
                            view, sound, micro, tenfold)}
LOADS = {**USUAL_LOADS, "soak": soak}
