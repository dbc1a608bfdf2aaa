"""Running the user's own playing engine, which speaks UCCI or UCI. What it says proves nothing."""

import atexit
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from solver.rules import InputError, Move, Position
from solver.rules.errors import quoted
from solver.text import Message
from solver.text.safe import one_line
from solver.text.system import cause_of

#: A mate scores this, less its plies, and nothing scores more.
MATE_SCORE = 10_000
#: How long an engine may take to tell its protocol, to start, and to obey `stop`.
SECONDS_TO_ANSWER, SECONDS_TO_START, SECONDS_TO_STOP = 2.0, 8.0, 3.0
_MOST_FAILURES, _MOST_PLIES = 3, 500
_LONGEST_LINE, _LONGEST_NAME = 4096, 60
_SCORE = re.compile(r"\bscore (?:(cp|mate) )?([-+]?[0-9]{1,9})\b")
_OTHER_LINE = re.compile(r"\bmultipv (?!1\b)|^info (?:string|message)\b")
_MOVE = re.compile(r"([a-i])(10|[0-9])([a-i])(10|[0-9])")


class EngineError(Exception):
    """Its argument is a `Message` that names the engine and the cause."""


class Estimate(NamedTuple):
    #: In hundredths of a soldier, for the side to move.
    score: int
    move: Move


def engine_at(path: str) -> "Engine":
    """One for each process, started when it is first asked."""
    return _engine_of(path, os.getpid())


@cache
def _engine_of(path: str, process: int) -> "Engine":
    engine = Engine(path)
    atexit.register(engine.close)
    return engine


class Engine:
    """After a failure it is started again, a few times. Threads may share it."""

    def __init__(self, path: str) -> None:
        self._path, self.name = path, Path(path).name
        self._process: subprocess.Popen[str] | None = None
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._first_rank, self._is_ready = 0, False
        self._failures: list[EngineError] = []
        self._lock = threading.Lock()

    def estimate(self, position: Position, nodes: int, seconds: float) -> Estimate | None:
        """None if it gives no move or no score. Raises `EngineError`."""
        with self._lock:
            if len(self._failures) >= _MOST_FAILURES:
                raise EngineError(*self._failures[-1].args)
            try:
                if self._process is None:
                    self._start()
                return self._search(position, nodes, seconds)
            except BaseException as error:
                # One that has never answered would only be waited for again.
                if isinstance(error, EngineError):
                    self._failures += [error] * (1 if self._is_ready else _MOST_FAILURES)
                self.close()
                raise

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            with suppress(OSError):
                process.stdin.close()
            process.kill()
            process.wait()

    def _start(self) -> None:
        self._is_ready = False
        greeting = self._greeting()
        names = [line.removeprefix("id name") for line in greeting if line.startswith("id name ")]
        self.name = one_line(names[0].strip())[:_LONGEST_NAME] if names else self.name
        if greeting[-1].startswith("ucciok"):
            self._send("setoption usebook false")
        elif any("UCI_Variant" in line for line in greeting):
            # An engine for many games counts the ranks from 1, as in chess.
            self._send("setoption name UCI_Variant value xiangqi")
            self._first_rank = 1
        self._send("isready")
        list(self._until(("readyok",), SECONDS_TO_START))
        self._is_ready = True

    def _greeting(self) -> list[str]:
        """UCCI is tried first, since its engines may end at any other first word."""
        self._launch()
        lines: list[str] = []
        with suppress(EngineError):
            self._send("ucci", "isready")
            lines += self._until(("ucciok", "readyok"), SECONDS_TO_ANSWER)
        if lines and lines[-1].startswith("ucciok"):
            return lines
        if self._process and self._process.poll() is not None:
            self.close()
            self._launch()
        self._send("uci")
        return [*lines, *self._until(("uciok", "ucciok"), SECONDS_TO_START)]

    def _launch(self) -> None:
        program = shutil.which(str(Path(self._path).expanduser())) or self._path
        try:
            # Engines look for their networks and books in the current folder.
            self._process = subprocess.Popen(
                [Path(program).absolute()],
                cwd=Path(program).parent,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            cause = Message("it cannot be started: {cause}", cause=cause_of(error))
            raise self._error(cause) from None
        self._lines = SimpleQueue()
        threading.Thread(target=_read, args=(self._process, self._lines), daemon=True).start()

    def _search(self, position: Position, nodes: int, seconds: float) -> Estimate | None:
        self._send(f"position fen {position.fen()} - - 0 1", f"go nodes {nodes}")
        score = None
        for line in self._until(("bestmove", "nobestmove"), SECONDS_TO_STOP, stop_after=seconds):
            if line.startswith("info") and not _OTHER_LINE.search(line):
                found = _SCORE.search(line)
                score = _score(found[1], int(found[2])) if found else score
        text = [*line.split(), ""][1]
        if line.startswith("nobestmove") or text in ("", "(none)", "0000", "null", "NULL"):
            return None
        move = self._legal_move(position, text)
        return None if score is None else Estimate(score, move)

    def _legal_move(self, position: Position, text: str) -> Move:
        if found := _MOVE.fullmatch(text.lower()):
            origin, target = (int(rank) - self._first_rank for rank in found.group(2, 4))
            with suppress(InputError):
                if position.is_legal(move := Move.of(f"{found[1]}{origin}{found[3]}{target}")):
                    return move
        raise self._error(
            Message(
                "it played {move}, which is illegal in {fen}",
                move=quoted(text),
                fen=position.fen(),
            )
        )

    def _send(self, *lines: str) -> None:
        assert self._process is not None and self._process.stdin is not None
        # If it has ended, the wait for its answer says so.
        with suppress(OSError):
            self._process.stdin.writelines(f"{line}\n" for line in lines)
            self._process.stdin.flush()

    def _until(
        self, last: tuple[str, ...], seconds: float, stop_after: float | None = None
    ) -> Iterator[str]:
        """Its lines, up to one that begins so. `seconds` count from the `stop`, if one is due."""
        deadline = time.monotonic() + (seconds if stop_after is None else stop_after)
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=left)
            except Empty:
                break
            if line is None:
                raise self._error(Message("it ended unexpectedly"))
            yield line
            if line.startswith(last):
                return
        if stop_after is None:
            raise self._error(Message("it did not answer within {seconds:g} s", seconds=seconds))
        self._send("stop")
        yield from self._until(last, seconds)

    def _error(self, cause: Message) -> EngineError:
        return EngineError(
            Message(
                "no advice from the engine {path}, since {cause}",
                code="engine-failed",
                path=self._path,
                cause=cause,
            )
        )


def _read(process: "subprocess.Popen[str]", lines: "SimpleQueue[str | None]") -> None:
    assert process.stdout is not None
    with process.stdout as output:
        while line := output.readline(_LONGEST_LINE):
            lines.put(line.strip())
    process.wait()
    lines.put(None)


def _score(kind: str | None, number: int) -> int:
    if kind == "mate":
        plies = min(2 * abs(number) - (number > 0), _MOST_PLIES)
        return MATE_SCORE - plies if number > 0 else plies - MATE_SCORE
    return max(-MATE_SCORE, min(number, MATE_SCORE))
