"""Measures fracas-server under swarms on loopback, beside DDNet and the bare cost of its sockets."""

import argparse
import json
import os
import signal
import sys
from dataclasses import asdict
from pathlib import Path

from .loads import LOADS, USUAL_LOADS, Bench, Target
from .plot import plot
from .runs import Runs
from .usage import Failure


def read_arguments() -> argparse.Namespace:
    loads = "".join(f"\n  {name:10} {load.__doc__}" for name, load in LOADS.items())
    parser = argparse.ArgumentParser(
        prog="./run bench", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog=f"loads:{loads}\n\nexamples:\n  ./run bench\n  ./run bench pit continent --repeats 5\n"
               "  ./run bench scaling --plot cost.svg\n\nIt exits with 1 if a target is missed.")
    option = parser.add_argument
    option("loads", nargs="*", metavar="LOAD", help="which to run; all but the soak by default")
    option("--repeats", type=int, default=3, help="runs of which the median counts (3)")
    option("--seconds", type=int, default=15, help="measured in each run (15)")
    option("--scale", type=float, default=1, help="share of the players, for a quick try (1)")
    option("--minutes", type=float, default=30, help="that the soak lasts (30)")
    option("--json", action="store_true", help="print every figure as JSON")
    option("--plot", type=Path, metavar="FILE.svg", help="draw CPU against players")
    option("--programs", type=Path, default=Path("build/bin"), metavar="DIR", help="(build/bin)")
    arguments = parser.parse_args()
    if unknown := set(arguments.loads) - set(LOADS):
        parser.error(f"there is no load {min(unknown)}; choose from {', '.join(LOADS)}")
    if not (arguments.repeats >= 1 and 1 <= arguments.seconds <= 600 and 0 < arguments.scale <= 1):
        parser.error("--repeats is at least 1, --seconds from 1 to 600, and --scale above 0 and at most 1")
    if not 1 <= arguments.minutes <= 600:
        parser.error("--minutes is from 1 to 600")
    return arguments


def machine() -> str:
    model = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0].strip("\t: ")
    return f"{len(os.sched_getaffinity(0))} cores of {model or os.uname().machine}, Linux {os.uname().release}"


def print_tables(bench: Bench, targets: dict[str, list[Target]]) -> None:
    print(f"Medians of {bench.repeats} runs of {bench.runs.seconds} s on {machine()}")
    for name, figures in bench.medians.items():
        print(f"\n{name}")
        for key, value in figures.items():
            print(f"  {key:48}{value:12,.2f}")
    for load, held_to in targets.items():
        if held_to:
            print(f"\nTargets of {load}")
        for target in held_to:
            bound = f"at most {target.at_most:.4g}" if target.at_least is None else f"at least {target.at_least:.4g}"
            print(f"  {target.what:48}{target.value:12,.2f}  {bound:16}{'met' if target.holds() else 'MISSED'}")


def main() -> int:
    arguments = read_arguments()
    # Leaves through the `with` blocks, which stop the servers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    bench = Bench(Runs(arguments.programs.resolve(), arguments.seconds), arguments.repeats, arguments.scale,
                  arguments.minutes)
    targets: dict[str, list[Target]] = {}
    failures: dict[str, str] = {}
    for load in arguments.loads or USUAL_LOADS:
        try:
            targets[load] = LOADS[load](bench)
        except (Failure, OSError) as error:
            failures[load] = str(error)
            print(f"{load} failed: {error}", file=sys.stderr)
    if arguments.json:
        listed = {load: [{**asdict(each), "holds": each.holds()} for each in held_to]
                  for load, held_to in targets.items()}
        print(json.dumps({"machine": machine(), "medians": bench.medians, "targets": listed,
                          "failures": failures}, indent=2))
    else:
        print_tables(bench, targets)
    if arguments.plot and bench.curves:
        arguments.plot.write_text(plot(bench.curves), encoding="utf-8")
    return 0 if not failures and all(each.holds() for held_to in targets.values() for each in held_to) else 1


if __name__ == "__main__":
    sys.exit(main())
