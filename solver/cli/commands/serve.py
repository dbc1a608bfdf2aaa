"""`xq serve`: a board in the browser."""

import sys
import threading
from contextlib import suppress
from typing import Annotated

import typer

from solver.cli import options
from solver.cli.language import language_asked_for
from solver.cli.output import announce_backend
from solver.cli.sources import Reading
from solver.search import Budget
from solver.text import current_language, say


def command(
    *,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SRC...]", help="Files, folders or FENs for the page to open."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            "--port",
            min=0,
            max=65535,
            help="The port. By default the first free one from 8642; 0 takes any.",
        ),
    ] = None,
    browser: Annotated[
        bool,
        typer.Option("--browser/--no-browser", help="Open the page, if this is a terminal."),
    ] = True,
    characters: options.CharactersOrLetters = True,
    notation: options.MoveNotation = None,
    rules: options.RulesOnRepetition = None,
    engine: options.Engine = None,
    seconds: options.Seconds = 10.0,
    nodes: options.Nodes = None,
    memory: Annotated[
        int, typer.Option("--memory", metavar="MB", min=1, help="Memory, for all tabs together.")
    ] = 512,
    jobs: Annotated[
        int, typer.Option("--jobs", min=1, max=256, help="The cores for each search.")
    ] = 1,
    no_cache: options.NoCache = False,
    reading: Reading,
) -> None:
    """A board in the browser: set up a position, try moves, and see who wins.

    The page is served to this computer alone, and needs no network. Ctrl-C ends it.

    ```
    xq serve
    xq serve puzzles/ --port 8000
    ```
    """
    from solver.web.server import Server
    from solver.web.settings import MOST_SECONDS, Settings
    from solver.web.sources import Sources

    files = None
    if sources:
        files = Sources.named(sources, reading.inputs(sources), reading.options, reading.number)
    settings = Settings(
        budget=Budget(
            seconds=min(seconds, MOST_SECONDS),
            nodes=nodes,
            memory_mb=memory,
            threads=jobs,
            cache=not no_cache,
        ),
        language=current_language(),
        follows_browser=language_asked_for() is None,
        notation=notation,
        characters=characters,
        rules=rules,
        engine=engine,
        sources=files,
    )
    server = Server(settings, port)
    announce_backend()
    print(server.url, flush=True)
    print(say("Open that address in a browser. Ctrl-C stops the server."), file=sys.stderr)
    if browser and sys.stdout.isatty():
        threading.Thread(target=_open_browser, args=(server.url,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _open_browser(url: str) -> None:
    """Only a graphical one: a text browser would take over the terminal, and run no scripts."""
    import os
    import webbrowser

    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_screen:
        with suppress(webbrowser.Error):
            webbrowser.open(url)
