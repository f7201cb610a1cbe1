"""The ways that a line of text holds a row of squares, and telling which a file uses."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from roomwright.formats.legends.legend import GLYPHS, OTHER, Legend, Meaning
from roomwright.formats.read.cells import (
    Drawing,
    cell_meaning,
    glyph_meaning,
    number_in,
    unknown_cell,
    unknown_glyph,
)

_SEPARATORS = ";\t,|"
_SAMPLE = 200
_WORD = re.compile(r"[^\W\d_]{2,}")
_DIGITS = re.compile(r"[0-9]+")
_KIND = re.compile(r"[A-Z]{3,}(?: [A-Z]+){0,2}[.:](?: \w|$)")


@dataclass(frozen=True)
class Glyphs:
    """A character a square."""

    legend: Legend
    place = "column"

    def split(self, line: str) -> Sequence[str]:
        """The cells of a line."""
        return line.rstrip("\t")

    def meaning(self, cell: str) -> Meaning | None:
        """What a cell stands for."""
        return glyph_meaning(cell, self.legend)

    def unknown(self, cell: str, drawing: Drawing) -> str:
        """Why a cell has no meaning."""
        return unknown_glyph(cell, self.legend, drawing)

    def title(self, line: str) -> str | None:
        """The words of a line that is a title. A row with a typo in it is not one."""
        text = line.strip()
        letters = [char for char in text if char.isalpha()]
        strange = {char for char in letters if char not in self.legend.glyphs}
        drawn = sum(char in GLYPHS or char in self.legend.glyphs for char in text if char != " ")
        if OTHER in self.legend.glyphs:
            # Every line is a valid row here, so only what plainly reads as words is a title.
            prose = len(strange) > 1 and len(set(letters)) > 3 and len(letters) > len(text) / 2
            is_title = (prose or bool(_KIND.match(text))) and not re.search(r"([^ ])\1\1", text)
        else:
            drawn -= sum(char not in strange for char in letters)
            is_title = bool(strange) and len(set(letters)) > 1 and len(letters) > drawn
            is_title = is_title and not (text[0] == text[-1] == "#" and text[1] not in "# ")
        return text.lstrip("#;/ ") if is_title else None


@dataclass(frozen=True)
class Cells(Glyphs):
    """A cell a square, as in CSV."""

    separator: str = ","
    """Beyond those of CSV: a space for any run of spaces, or nothing for a digit a column."""
    stride: int = 1
    margin: int = 0
    """With no separator, cells are `stride` columns apart and start at `margin`."""
    place = "cell"

    def split(self, line: str) -> Sequence[str]:
        if not self.separator:
            return [char.strip() for char in line.rstrip()[self.margin :: self.stride]]
        if self.separator == " ":
            return line.split()
        cells = list(map(str.strip, _cells(line, self.separator)))
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def meaning(self, cell: str) -> Meaning | None:
        return cell_meaning(cell, self.legend)

    def unknown(self, cell: str, drawing: Drawing) -> str:
        return unknown_cell(cell, self.legend, drawing)

    def title(self, line: str) -> str | None:
        words = line.split() if self.separator in ("", " ") else self.split(line)
        filled = [word for word in words if word]
        squares = sum(self.meaning(word) is not None for word in filled)
        is_wordy = any(_WORD.search(word) and number_in(word) is None for word in filled)
        # "Level 2" is a title, but "NaN,1,1" is a row with a typo in it.
        if not is_wordy or squares > (len(filled) / 2 if self.separator in ("", " ") else 0):
            return None
        joint = ", " if self.separator == "," else " "
        return joint.join(filled).lstrip("#;/ ")


def _cells(line: str, separator: str) -> list[str]:
    if '"' in line:
        try:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            pass  # Split plainly, the cell at fault is then reported with its place.
    return line.split(separator)


def style_of(lines: list[str], legend: Legend) -> Glyphs:
    """The style that most lines are written in. Titles and typos are outvoted."""
    filled = [line for line in lines if line.strip()]
    votes = Counter(_vote(line, legend) for line in filled[:_SAMPLE])
    del votes[None]
    # A row of one cell shows no separator, so it sides with whichever the other rows use.
    lone = votes.pop("lone", 0)
    if not votes:
        is_bare = lone and not _digits_are_glyphs(legend)
        return _packed(filled, legend) if is_bare else Glyphs(legend)
    winner, count = votes.most_common(1)[0]
    if winner == "glyphs":
        is_bare = lone > count and not _digits_are_glyphs(legend)
        return _packed(filled, legend) if is_bare else Glyphs(legend)
    style = _spaced(filled, legend) if winner == " " else Cells(legend, str(winner))
    if isinstance(style, Cells):
        rows = (style.split(line) for line in filled[:_SAMPLE] if not _WORD.search(line))
        if not any(len(cell) == 1 and not cell.isdigit() for row in rows for cell in set(row)):
            # A table of nothing but numbers is that, even to a legend in which 1 is a monster.
            return replace(style, legend=replace(legend, glyphs={}))
    return style


def _vote(line: str, legend: Legend) -> str | None:
    line = line[:2000]
    for separator in _SEPARATORS:
        if separator in line:
            cells = [cell.strip() for cell in _cells(line, separator)]
            numeric = sum(number_in(cell) is not None for cell in cells)
            small = sum(len(cell) <= 1 and not cell.isdigit() for cell in cells)
            is_glyph = legend.glyphs.get(separator) or legend.glyphs.get(OTHER)
            if numeric > len(cells) / 2 or (numeric + small == len(cells) and not is_glyph):
                return separator
    words = line.split()
    # Digits side by side may be far longer than any one number.
    numeric = sum(bool(_DIGITS.fullmatch(word)) or number_in(word) is not None for word in words)
    if numeric > len(words) / 2:
        return " " if len(words) > 1 else "lone"
    return None if Glyphs(legend).title(line) else "glyphs"


def _digits_are_glyphs(legend: Legend) -> bool:
    return not legend.numbers and any(key.isdigit() or key == OTHER for key in legend.glyphs)


def _packed(lines: list[str], legend: Legend) -> Cells:
    """Digits side by side, unless a sign or a point shows them to be one column of numbers."""
    is_column = any(number_in(line.strip()) is not None and set(line) & set("-.") for line in lines)
    return Cells(legend, " " if is_column else "")


def _spaced(lines: list[str], legend: Legend) -> Glyphs:
    """Numbers with spaces between, where a wider gap may be either padding or blank squares."""
    rows = [line for line in lines if not _WORD.search(line)]
    if any(re.search(r"\S\S", row) for row in rows):
        # In "11 11" the gap is a blank square, unless the legend has numbers that long.
        is_long = any(len(key) > 1 for key in legend.numbers)
        if not is_long and all(re.fullmatch(r"[0-9 ]*", row) for row in rows):
            runs = [run for row in rows[:_SAMPLE] for run in row.split()]
            if sum(len(run) > 1 for run in runs) > len(runs) / 2:
                return Glyphs(legend) if _digits_are_glyphs(legend) else Cells(legend, "")
        return Cells(legend, " ")
    parities = {match.start() % 2 for row in rows for match in re.finditer(r"\S", row)}
    only_ones = all(set(row) <= {"1", " "} for row in rows)
    if len(parities) == 1 and only_ones and any("1 1" in row for row in rows):
        return Cells(legend, "", stride=2, margin=parities.pop())
    return Cells(legend, " ")
