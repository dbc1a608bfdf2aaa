"""The conversation with a board program. Searches run one after another on a second thread."""

import math
import sys
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import dropwhile

from solver import __version__
from solver.rules import InputError, Move, Position, Rules
from solver.rules.game import Game
from solver.text import say
from solver.text.safe import one_line
from solver.uci import requests
from solver.uci.commentary import Commentary
from solver.uci.dialects import Dialect, Ucci, Uci
from solver.uci.requests import DEFAULT_SECONDS, EngineOptions, GoCommand
from solver.uci.thinking import think

#: Scripts send `quit` right after `go`, so a search gets this long to end by itself.
_PARTING_SECONDS = 0.5
_SETTING_UP = ("uci", "ucci", "isready", "setoption", "position", "fen", "startpos", "banmoves")
_SEARCHING = ("go", "ponderhit", "stop", "quit")
#: These are known, so that their arguments are not taken for commands.
_IGNORED = ("debug", "register", "ucinewgame", "probe")


def _is_unknown(word: str) -> bool:
    """The protocol says to skip such words, and to obey the rest of the line."""
    return word not in _SETTING_UP + _SEARCHING + _IGNORED and not requests.is_board(word)


@dataclass(slots=True)
class _Job:
    """One `go`. `request` is `None` if there is no position to search."""

    request: GoCommand | None
    infinite: bool
    #: `go infinite` and `go ponder` may not answer until this is set.
    released: threading.Event = field(default_factory=threading.Event)
    deadline: float = math.inf
    #: Seconds that it may run once its turn has come.
    patience: float = math.inf

    def is_pondering(self) -> bool:
        return not self.infinite and not self.released.is_set()

    def end_within(self, seconds: float) -> None:
        self.deadline = min(self.deadline, time.monotonic() + seconds)
        self.released.set()


class Session:
    def __init__(self, *, cache: bool = True, rules: Rules = Rules.WXF) -> None:
        self._dialect: Dialect = Uci()
        self._options = EngineOptions(cache=cache, rules=rules)
        self._game: Game | None = Game.of(Position.start())
        self._banned: list[Move] = []
        self._jobs: list[tuple[_Job, Future[None]]] = []
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._speaking = threading.Lock()

    def run(self, lines: Iterable[str]) -> None:
        """Obey `lines` up to `quit` or their end, and return when every `go` has its answer."""
        try:
            for line in lines:
                name, *words = list(dropwhile(_is_unknown, line.split())) or [""]
                if name == "quit":
                    self._quit()
                    return
                try:
                    self._obey(name, words)
                except InputError as error:
                    self._complain(name, error)
            self._finish_unattended()
        finally:
            self._end_searches(0)
            self._worker.shutdown()

    def _obey(self, name: str, words: list[str]) -> None:
        match name:
            case "uci" | "ucci":
                self._greet(Ucci() if name == "ucci" else Uci())
            case "isready":
                self._send("readyok")
            case "setoption":
                self._options.set(words)
            case "position":
                self._set_up(words)
            case _ if name in ("fen", "startpos") or requests.is_board(name):
                self._set_up([name, *words])
            case "banmoves":
                self._banned = requests.read_moves(words)
            case "go":
                self._go(words)
            case "ponderhit":
                for job, _ in self._jobs:
                    job.released.set()
            case "stop":
                self._end_searches(0)
                self._wait()

    def _greet(self, dialect: Dialect) -> None:
        self._dialect = dialect
        if sys.platform == "win32" and isinstance(dialect, Ucci):
            # UCCI's board programs are older than UTF-8 on Windows.
            sys.stdout.reconfigure(encoding="mbcs", errors="replace")
        identity = [f"id name xq {__version__}", "id author the xq project"]
        self._send("\n".join([*identity, *dialect.greeting(self._options.rules)]))

    def _set_up(self, words: list[str]) -> None:
        # A refused position must not leave the one before it to be answered for.
        self._game, self._banned = None, []
        self._game = requests.read_position(words)

    def _go(self, words: list[str]) -> None:
        for earlier, _ in self._jobs:
            if not earlier.released.is_set():
                earlier.end_within(0)
        job = _Job(self._request(words), infinite="infinite" in words)
        if not (job.infinite or "ponder" in words):
            job.released.set()
        while self._jobs and self._jobs[0][1].done():
            self._jobs.pop(0)[1].result()
        self._jobs.append((job, self._worker.submit(self._answer, job)))

    def _request(self, words: list[str]) -> GoCommand | None:
        if self._game is None:
            self._complain("go", say("there is no valid position"))
            return None
        try:
            return requests.read_go(words, self._game, self._banned, self._options)
        except InputError as error:
            self._complain("go", error)
            return requests.read_go(["depth", "1"], self._game, self._banned, self._options)

    def _answer(self, job: _Job) -> None:
        line = self._think(job, job.request) if job.request else ()
        job.released.wait()
        if line:
            self._send(f"bestmove {line[0]}" + (f" ponder {line[1]}" if line[1:] else ""))
        else:
            self._send(self._dialect.no_move)

    def _think(self, job: _Job, request: GoCommand) -> tuple[Move, ...]:
        started = time.monotonic()

        def stopped() -> bool:
            return time.monotonic() >= min(job.deadline, started + job.patience)

        commentary = Commentary(self._dialect, self._send, numbered=request.lines > 1)
        try:
            return think(request, commentary, stopped, job.is_pondering)
        except Exception as error:  # The board program waits for an answer whatever went wrong.
            self._complain("go", say("the search failed: {error}", error=repr(error)))
            return request.allowed[:1]

    def _quit(self) -> None:
        self._end_searches(_PARTING_SECONDS)
        self._wait()
        if self._dialect.farewell:
            self._send(self._dialect.farewell)

    def _finish_unattended(self) -> None:
        """No `stop` can come now, so searches that have no limit of their own are given one."""
        for job, _ in self._jobs:
            budget = job.request and job.request.budget
            if budget and budget.seconds is None and budget.nodes is None:
                job.patience = _PARTING_SECONDS if job.infinite else DEFAULT_SECONDS
            job.released.set()
        self._wait()

    def _end_searches(self, seconds: float) -> None:
        for job, _ in self._jobs:
            job.end_within(seconds)

    def _wait(self) -> None:
        for _, future in self._jobs:
            future.result()
        self._jobs.clear()

    def _complain(self, command: str, cause: object) -> None:
        complaint = say("error: {command}: {cause}", command=command, cause=cause)
        self._send(self._dialect.remark(one_line(complaint)))

    def _send(self, text: str) -> None:
        with self._speaking:
            sys.stdout.write(f"{text}\n")
            sys.stdout.flush()
