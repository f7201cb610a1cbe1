"""The sentences and rows that the table and the HTML report share."""

from collections.abc import Sequence
from typing import NamedTuple

from roomwright.sheet.parts import Fields
from roomwright.themes.nouns import counted

SPREAD_COLUMNS = ("min", "p5", "median", "mean", "p95", "max")


class Table(NamedTuple):
    """Cells as text. `align` has a mark for each column: `>` for numbers, `<` for words."""

    title: str
    head: tuple[str, ...]
    align: str
    rows: Sequence[tuple[str, ...]]


def number(value: float) -> str:
    """A figure, with no more digits than are worth reading.

    >>> number(1200), number(12.3456), number(0.2), number(3.0)
    ('1,200', '12.3', '0.2', '3')
    """
    digits = 1 if value >= 10 else 2 if value >= 1 else 3
    return f"{value:,.{digits}f}".rstrip("0").rstrip(".")


def share(count: int, total: int) -> str:
    """A percentage that never rounds some to none, or most to all.

    >>> share(1, 3), share(1, 5000), share(4999, 5000), share(0, 0)
    ('33.3%', '<0.1%', '>99.9%', '0%')
    """
    if count in (0, total):
        return "100%" if count else "0%"
    text = f"{count / total:.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def seed_list(seeds: Sequence[object]) -> str:
    """Seeds, as `grow --seed` takes them."""
    return ", ".join(map(str, seeds))


def headline(report: Fields) -> list[str]:
    """What was surveyed, and what a reader must know before trusting the figures."""
    seeds, floors = report["seeds"], report["floors"]
    words = f' of "{report["words"]}"' if report["words"] else ""
    plural = "" if seeds == 1 else "s"
    grown = "" if floors == seeds else f", giving {counted(floors, 'floor')}"
    lines = [f"Surveyed {seeds:,} seed{plural}{words}{grown}."]
    if report["interrupted"]:
        lines.append(f"Interrupted: these are the first {seeds:,} of {report['asked']:,} seeds.")
    return [*lines, *report["ignored"]]


def matching(report: Fields, most: int) -> list[str]:
    """What `where` found, naming at most so many seeds."""
    where = report["where"]
    if where is None:
        return []
    count, seeds = where["count"], where["seeds"][:most]
    lines = [f"{where['text']}: {count:,} of {report['seeds']:,} seeds"]
    lines[0] += f" ({share(count, report['seeds'])})."
    if seeds:
        more = f", and {count - len(seeds):,} more" if count > len(seeds) else ""
        lines.append(f"Seeds: {seed_list(seeds)}{more}")
    return lines + [
        f"No floor has a room whose kind, role or id is {name!r}. Check its spelling."
        for name in where["never_had"]
    ]


def spread_table(report: Fields) -> Table:
    """Each figure's quantiles."""
    rows = [
        (name, *(number(spread[column]) for column in SPREAD_COLUMNS))
        for name, spread in report["figures"].items()
    ]
    return Table("Spread", ("figure", *SPREAD_COLUMNS), "<>>>>>>", rows)


def room_tables(report: Fields) -> list[Table]:
    """The drawn rooms that were laid, most often first, and those that never were."""
    rooms = sorted(report["drawn_rooms"], key=lambda room: -room["laid"])
    laid, never = [], []
    for room in rooms:
        what = (room["id"], room["kind"] or "-", f"{room['width']} by {room['height']}")
        if room["laid"]:
            part = share(room["laid"], report["floors"])
            laid.append((*what, f"{room['laid']:,}", part, seed_list(room["seeds"])))
        else:
            never.append((*what, room["why_never"]))
    head = ("room", "kind", "size")
    return [
        Table("Drawn rooms laid", (*head, "floors", "share", "seeds"), "<<<>><", laid),
        Table("Drawn rooms never laid", (*head, "why"), "<<<<", never),
    ]


def trouble_tables(report: Fields) -> list[Table]:
    """Unmet wishes, and seeds that gave no floor."""
    tables = []
    for title, field, unit in (
        ("Unmet wishes", "unmet", "floors"),
        ("Failures", "failures", "seeds"),
    ):
        rows = [
            (
                f"{sort['count']:,}",
                share(sort["count"], report[unit]),
                seed_list(sort["seeds"]),
                sort["text"] + (" (The numbers vary.)" if sort["varies"] else ""),
            )
            for sort in report[field]
        ]
        tables.append(Table(title, (unit, "share", "for example", "what"), ">><<", rows))
    return tables
