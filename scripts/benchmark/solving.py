"""The suites, solved by `xq` and by the peer."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from scripts.benchmark.peer import Peer
from scripts.benchmark.plot import Curves
from scripts.benchmark.process import Row, Run, check_answers, read_suite, xq

_PEER_SECONDS = 2.0
HEADER = (
    "| Suite and flags | Puzzles | Found | Shortest | Certified | Nodes | Peak MB | Seconds "
    "| Peer found | Peer seconds | Ratio |\n| --- |" + " ---: |" * 10
)


class Workload(NamedTuple):
    suite: str
    flags: str = ""
    with_peer: bool = True

    @property
    def label(self) -> str:
        return f"{self.suite} {self.flags}".strip()


WORKLOADS = {
    "short": [Workload("short")],
    "checks": [Workload("checks", "--checks")],
    "long": [
        Workload("long", "--checks --first --time 1"),
        Workload("long", "--checks --time 5", with_peer=False),
    ],
}


class Measured(NamedTuple):
    workload: Workload
    puzzles: list[Row]
    run: Run
    certified: int
    #: For each puzzle, or `None` for a miss.
    peer_seconds: list[float | None]

    def row(self) -> str:
        answers = self.run.answers
        cells = [
            f"`{self.workload.label}`",
            len(answers),
            sum(answer["mate"] is not None for answer in answers),
            sum(answer["shortest"] for answer in answers),
            self.certified,
            f"{sum(answer['nodes'] for answer in answers) / 1e6:.1f} M",
            f"{self.run.megabytes:.0f}",
            f"{self.run.seconds:.2f}",
        ]
        if self.peer_seconds:
            limit = _peer_limit(self.workload)
            total = sum(limit if seconds is None else seconds for seconds in self.peer_seconds)
            found = sum(seconds is not None for seconds in self.peer_seconds)
            cells += [found, f"{total:.1f}", f"{total / self.run.seconds:.1f}"]
        else:
            cells += ["", "", ""]
        return f"| {' | '.join(map(str, cells))} |"

    def misses(self) -> str:
        """Which puzzles got no mate, and why."""
        names: dict[str, list[str]] = {}
        for puzzle, answer in zip(self.puzzles, self.run.answers, strict=True):
            if answer["mate"] is None:
                known = " though the suite has a mate" * bool({"mate", "mate_exists"} & {*puzzle})
                names.setdefault(answer["result"] + known, []).append(puzzle["id"].split("-")[-1])
        listed = "; ".join(f"{result}: {', '.join(ids)}" for result, ids in names.items())
        return f"- `{self.workload.label}`: {listed}." if names else ""

    def curves(self, peer: str) -> Curves:
        ours = [answer["seconds"] for answer in self.run.answers if answer["mate"]]
        theirs = [seconds for seconds in self.peer_seconds if seconds is not None]
        seconds = {"xq proves": sorted(ours), f"{peer} announces": sorted(theirs)}
        return Curves(self.workload.suite, len(self.puzzles), seconds)


def measure(workload: Workload, shared: Path, peer: Peer) -> Measured:
    """A search under a time limit is timed with its certificates; others write them in a rerun."""
    path = shared / "suites" / f"{workload.suite}.jsonl"
    puzzles, command = read_suite(path), ["solve", path, *workload.flags.split()]
    with tempfile.TemporaryDirectory() as folder:
        proofs = Path(folder, "proofs.jsonl")
        run = xq(*command, "--proof", proofs)
        check_answers(puzzles, run.answers)
        verdicts = xq("verify", proofs).answers
    if not all(verdict["valid"] for verdict in verdicts):
        raise SystemExit(f"{workload.label}: the checker rejects a certificate")
    if "--time" not in workload.flags:
        run = xq(*command)
        check_answers(puzzles, run.answers)
    peer_seconds = [
        peer.seconds_to_announce(puzzle["fen"], _peer_mate(workload, puzzle), _peer_limit(workload))
        for puzzle in puzzles
        if workload.with_peer
    ]
    return Measured(workload, puzzles, run, len(verdicts), peer_seconds)


def _peer_limit(workload: Workload) -> float:
    return 1.0 if workload.suite == "long" else _PEER_SECONDS


def _peer_mate(workload: Workload, puzzle: Row) -> int:
    """The length that the peer is told. Where `xq` may stop at any mate, so may the peer."""
    return 200 if workload.suite == "long" else int(puzzle["mate"])
