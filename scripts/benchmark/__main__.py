"""Runs the parts of the benchmark one after another, and prints their results as Markdown."""

import argparse
from contextlib import closing
from pathlib import Path

from scripts.benchmark import audit, machinery, plot, solving
from scripts.benchmark.peer import Peer

PARTS = ("perft", *solving.WORKLOADS, "start", "jobs", "memory", "convert", "audit")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--shared", type=Path, default=Path(__file__).parents[3] / "shared")
    parser.add_argument("--plot", type=Path, help="an .svg or .png of puzzles solved against time")
    arguments = parser.parse_args()
    parts, shared = arguments.parts or PARTS, arguments.shared
    if unknown := set(parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)}")
    if not (shared / "suites").is_dir():
        parser.error(f"{shared} has no folder of suites: name another with --shared")

    if "start" in parts:
        _say(machinery.start_up())
    if {"perft", *solving.WORKLOADS} & set(parts):
        with closing(Peer()) as peer:
            _against(peer, parts, shared, arguments.plot)
    if "jobs" in parts:
        _say(machinery.two_jobs(shared))
    if "memory" in parts:
        _say(machinery.small_memory(shared))
    if "convert" in parts:
        _say(machinery.conversion(shared))
    if "audit" in parts:
        audit.run(shared)


def _against(peer: Peer, parts: tuple[str, ...], shared: Path, picture: Path | None) -> None:
    _say(f"The peer is {peer.name}.")
    if "perft" in parts:
        _say(machinery.perft(peer))
    results: list[solving.Measured] = []
    for workload in (w for part in parts for w in solving.WORKLOADS.get(part, ())):
        if not results:
            print(solving.HEADER)
        results.append(solving.measure(workload, shared, peer))
        print(results[-1].row(), flush=True)
    if results:
        _say("\n" + "\n".join(filter(None, (result.misses() for result in results))))
        if picture:
            plot.draw(results, picture)


def _say(text: str) -> None:
    print(text, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
