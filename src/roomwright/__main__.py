"""Lets `python -m roomwright` stand for the `roomwright` command."""

from roomwright.cli import main

if __name__ == "__main__":
    main()
