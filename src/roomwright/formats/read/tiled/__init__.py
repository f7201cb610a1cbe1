"""Reading maps made in Tiled, as TMX or as JSON."""

from roomwright.formats.legends import PLAIN, Legend
from roomwright.formats.read.tiled.loading import load_map
from roomwright.formats.read.tiled.meanings import Meanings
from roomwright.formats.read.tiled.sheets import sheet_of_map
from roomwright.formats.source import Source
from roomwright.sheet import Sheet


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """The one sheet that a map is."""
    sheet = sheet_of_map(load_map(source), Meanings(legend or PLAIN))
    sheet.name = source.stem if sheet.name is None else sheet.name
    return [sheet]
