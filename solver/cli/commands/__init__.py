"""One module for each command, named in `solver.cli.main.COMMANDS`."""
