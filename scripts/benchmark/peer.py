"""The peer: any xiangqi engine that speaks UCI, on one thread."""

import os
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Sequence

#: Each is set if the engine has it.
_OPTIONS = {"UCI_Variant": "xiangqi", "Hash": "64", "Threads": "1"}


class Peer:
    def __init__(self, command: str, options: Sequence[str] = ()) -> None:
        """Each of the `options` is NAME=VALUE."""
        name, *arguments = shlex.split(command) or [""]
        program = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
        if program is None:
            raise SystemExit(f"the peer {name!r} is not installed: name another with --peer")
        self._process = subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )
        self.program, self.name = program, name
        self._send("uci")
        chosen = {}
        while not (line := self._until("")).startswith("uciok"):
            if line.startswith("id name"):
                self.name = line.removeprefix("id name").strip()
            elif (offered := re.match(r"option name (.+?) type", line)) and offered[1] in _OPTIONS:
                chosen[offered[1]] = _OPTIONS[offered[1]]
        for given in options:
            option, _, value = given.partition("=")
            chosen[option] = value
        for option, value in chosen.items():
            self._send(f"setoption name {option} value {value}")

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
            if announced is None and score and 0 < int(score[1]) <= mate:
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
        raise SystemExit(f"{self.name} ended unexpectedly")
