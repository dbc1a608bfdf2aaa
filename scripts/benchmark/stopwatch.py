"""Runs a command, then adds a line to its output: its exit code, seconds and peak megabytes.

Linux counts a parent's peak memory as its child's too, so the parent must be as small as this.
"""

import os
import sys
import time


def main() -> None:
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
    seconds = time.perf_counter() - started
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    print(os.waitstatus_to_exitcode(status), seconds, kilobytes / 1024)


if __name__ == "__main__":
    main()
