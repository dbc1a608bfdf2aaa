"""`python -m solver` is `xq`."""

from solver.cli.main import main

if __name__ == "__main__":
    main()
