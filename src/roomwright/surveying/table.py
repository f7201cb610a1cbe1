"""A survey as plain text."""

import textwrap

from roomwright.sheet.parts import Fields
from roomwright.surveying import wording
from roomwright.surveying.wording import Table

_MOST_ROWS = 60
_LEAST_WRAP = 40


def survey_text(report: Fields, most_seeds: int, columns: int = 100) -> str:
    """The whole report, with the answer to `where` last, where a terminal leaves it in view."""
    tables = [
        wording.spread_table(report),
        *wording.room_tables(report),
        *wording.trouble_tables(report),
    ]
    blocks = [wording.headline(report), *(_lines(t, columns) for t in tables if t.rows)]
    if report["floors"] and not report["unmet"]:
        blocks.append(["No wish went unmet."])
    found = wording.matching(report, most_seeds)
    blocks.append([part for line in found for part in textwrap.wrap(line, columns)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _lines(table: Table, columns: int) -> list[str]:
    rows = [table.head, *table.rows[:_MOST_ROWS]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [table.title]
    for row in rows:
        cells = [f"{c:{side}{w}}" for c, side, w in zip(row, table.align, widths, strict=True)]
        start = "  ".join(["", *cells[:-1], ""])
        room = max(columns - len(start), _LEAST_WRAP)
        first, *rest = textwrap.wrap(cells[-1], room, break_on_hyphens=False) or [""]
        lines += [start + first, *(" " * len(start) + line for line in rest)]
    if len(table.rows) > _MOST_ROWS:
        lines.append(f"  And {len(table.rows) - _MOST_ROWS:,} more, in the JSON or HTML report.")
    return lines
