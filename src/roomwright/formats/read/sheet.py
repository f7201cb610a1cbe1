"""Roomwright's own sheet file."""

from roomwright.formats.legends import Legend
from roomwright.formats.source import Source
from roomwright.sheet import Sheet
from roomwright.sheet.validation import sheet_from_dict


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """The sheet. It carries its own legend, so one that is given has nothing to say."""
    return [sheet_from_dict(source.json, source.name)]
