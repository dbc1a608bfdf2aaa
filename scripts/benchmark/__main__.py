"""Runs the parts of the benchmark one after another, and prints their results as Markdown."""

import argparse
from collections.abc import Callable
from contextlib import closing
from functools import cached_property
from pathlib import Path

from scripts.benchmark import (
    audit,
    bitbases,
    census,
    certificates,
    lasting,
    machinery,
    mutations,
    outcomes,
    pictures,
    plot,
    quiet,
    serving,
    solving,
    suspicions,
    tables,
    teaching,
    variations,
)
from scripts.benchmark.peer import Peer


class Session:
    """The options, the peer, and the curves so far."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.shared: Path = options.shared
        self.every: int = options.every
        self.panels: list[plot.Curves] = []
        self._options = options
        self.hard = lasting.HardRecords(self.shared, self.every, options.longest, options.baseline)

    @cached_property
    def peer(self) -> Peer:
        peer = Peer(self._options.peer, self._options.option)
        print(f"The peer is {peer.name}.\n", flush=True)
        return peer

    def close(self) -> None:
        if "peer" in vars(self):
            self.peer.close()

    def suite(self, name: str) -> str:
        results = [solving.measure(w, self.shared, self.peer) for w in solving.WORKLOADS[name]]
        self.panels += [result.curves(self.peer.name) for result in results if result.peer_seconds]
        rows, misses = [r.row() for r in results], [r.misses() for r in results]
        return "\n".join([solving.HEADER, *rows, "", *filter(None, misses)])

    def plotted(self, measured: tuple[str, plot.Curves]) -> str:
        text, curves = measured
        self.panels.append(curves)
        return text


#: A part returns its report, or prints it as it goes.
PARTS: dict[str, Callable[[Session], str | None]] = {
    "start": lambda _: machinery.start_up(),
    "perft": lambda s: machinery.perft(s.peer),
    "short": lambda s: s.suite("short"),
    "checks": lambda s: s.suite("checks"),
    "long": lambda s: s.suite("long"),
    "quiet": lambda s: s.plotted(quiet.held_out_mates(s.shared, s.every, s.peer)),
    "quiet-alone": lambda s: s.plotted(quiet.held_out_mates(s.shared, s.every, None)),
    "deep": lambda s: s.plotted(quiet.deep_mates(s.shared, s.every, s.peer)),
    "quiet-check": lambda s: quiet.with_printed_line(s.shared, s.every, "quiet"),
    "open-check": lambda s: quiet.with_printed_line(s.shared, s.every, "open"),
    "quiet-jobs": lambda s: quiet.two_cores(s.shared, s.every),
    "jobs": lambda s: machinery.two_jobs(s.shared),
    "memory": lambda s: machinery.small_memory(s.shared),
    "convert": lambda s: machinery.conversion(s.shared),
    "audit": lambda s: audit.run(s.shared),
    "full-proofs": lambda s: certificates.full_proofs(s.shared),
    "large-proof": lambda _: certificates.large(),
    "mutations": lambda _: mutations.agreement(),
    "census": lambda s: census.census(s.shared),
    "tree": lambda s: variations.large_tree(s.shared),
    "tree-memory": lambda s: variations.memory(s.shared),
    "planted": lambda s: variations.planted(s.shared),
    "suspicions": lambda s: suspicions.precision(s.shared, s.every, s.peer.program),
    "hard": lambda s: s.plotted(s.hard.against_time()),
    "hard-jobs": lambda s: s.hard.two_cores(),
    "hard-killed": lambda s: s.hard.killed(),
    "outcomes": lambda s: outcomes.settled(s.shared),
    "values": lambda s: outcomes.exact_values(s.shared),
    "tables": lambda s: tables.small_and_large(s.shared),
    "tables-largest": lambda s: tables.largest(s.shared),
    "bitbases": lambda _: bitbases.speed(),
    "bitbases-largest": lambda _: bitbases.largest(),
    "bitbases-agree": lambda _: bitbases.agreement(),
    "compose": lambda s: teaching.composing(s.shared),
    "mend": lambda s: teaching.mending(s.shared),
    "worksheets": lambda s: teaching.worksheets(s.shared),
    "drills": lambda s: teaching.drills(s.shared),
    "pictures": lambda s: pictures.accuracy(s.shared),
    "picture-books": lambda s: pictures.costs(s.shared),
    "serve": lambda s: serving.measure(s.shared),
}


def main() -> None:
    options = _options()
    with closing(Session(options)) as session:
        for part in options.parts or [name for name in PARTS if name != "quiet-alone"]:
            print(PARTS[part](session) or "", end="\n\n", flush=True)
    if options.plot and session.panels:
        plot.draw(session.panels, options.plot)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    add("--shared", type=Path, default=Path(__file__).parents[3] / "shared")
    add("--plot", type=Path, help="an .svg or .png of puzzles solved against time")
    add("--peer", default="fairy-stockfish", metavar="COMMAND", help="any UCI xiangqi engine")
    add("--option", action="append", default=[], metavar="NAME=VALUE", help="for the peer")
    add("--every", type=int, default=1, metavar="N", help="take every Nth held-out puzzle")
    add("--longest", type=float, default=600, metavar="SECONDS", help="for a hard record")
    add("--baseline", metavar="COMMAND", help="the xq that says which records are hard")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)}")
    if not (options.shared / "suites").is_dir():
        parser.error(f"{options.shared} has no folder of suites: name another with --shared")
    if options.every < 1:
        parser.error("--every must be 1 or more")
    if not all("=" in option for option in options.option):
        parser.error("--option takes NAME=VALUE")
    return options


if __name__ == "__main__":
    main()
