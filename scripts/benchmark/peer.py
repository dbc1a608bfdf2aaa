"""Fairy-Stockfish, driven over UCI on one thread."""

import os
import re
import shutil
import subprocess
import time


class Peer:
    def __init__(self) -> None:
        program = shutil.which("fairy-stockfish", path=f"{os.environ['PATH']}:/usr/games")
        if program is None:
            raise SystemExit("the benchmark needs Debian's package fairy-stockfish")
        self._process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self._send("uci")
        self.name = self._until("id name").removeprefix("id name").strip()
        self._until("uciok")
        self._send("setoption name UCI_Variant value xiangqi", "setoption name Hash value 64")

    def close(self) -> None:
        self._process.communicate("quit\n")

    def perft(self, depth: int) -> tuple[int, float]:
        """The count from the starting position, and the seconds it took."""
        started = self._go("startpos", f"perft {depth}")
        return int(self._until("Nodes").split()[-1]), time.perf_counter() - started

    def seconds_to_announce(self, fen: str, mate: int, limit: float) -> float | None:
        """How long it takes to print a mate score of `mate` or less, if it does within `limit`."""
        started = self._go(f"fen {fen}", f"mate {mate} movetime {round(limit * 1000)}")
        announced = None
        while not (line := self._until("")).startswith("bestmove"):
            score = re.search(r"score mate (\d+)", line)
            if announced is None and score and int(score[1]) <= mate:
                announced = time.perf_counter() - started
                self._send("stop")
        return announced

    def _go(self, position: str, limits: str) -> float:
        self._send("ucinewgame", f"position {position}", "isready")
        self._until("readyok")
        self._send(f"go {limits}")
        return time.perf_counter()

    def _send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def _until(self, prefix: str) -> str:
        for line in self._process.stdout or ():
            if line.startswith(prefix):
                return str(line)
        raise SystemExit("Fairy-Stockfish ended unexpectedly")
