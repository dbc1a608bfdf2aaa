"""The entry point. It imports nothing until it is ready for Ctrl-C."""

import sys

_INTERRUPTED = 130


def main() -> None:
    try:
        from solver.cli import process

        process.prepare()
        code = run(process.arguments())
        process.finish()
    except KeyboardInterrupt:
        code = _INTERRUPTED
    sys.exit(code)


def engine() -> None:
    """`xq-engine`, for the board programs that can give an engine no arguments."""
    sys.argv.insert(1, "engine")
    main()


def run(arguments: list[str]) -> int:
    """Carry out one command line, and give its exit code."""
    from solver.cli.failures import report_failure

    try:
        from solver.cli.app import call

        return call(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        return report_failure(error)
