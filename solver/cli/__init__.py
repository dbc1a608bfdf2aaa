"""The `xq` command: parse, call, print, and choose the exit code."""
