"""Printing results as Markdown, ready for the manual."""

import os
import platform
import re
from pathlib import Path


def print_table(head, rows):
    """A table with its columns lined up."""
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    for row in (head, ["-" * width for width in widths], *rows):
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print(f"| {' | '.join(cells)} |")


def milliseconds(seconds):
    """A time to three figures."""
    value = seconds * 1000
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def machine():
    """What the figures were measured on, and how busy it was."""
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.is_file() else None
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores{load}, "
        f"{platform.system()}, {platform.python_implementation()} {platform.python_version()}"
    )
