"""Legend files, in TOML or JSON."""

import os
import re
import string
from functools import cache
from typing import Any, NoReturn

from roomwright.errors import BadInput
from roomwright.formats.legends.legend import (
    CLEAR,
    IGNORE,
    OTHER,
    TILE_CHARS,
    Legend,
    Meaning,
    fold,
)
from roomwright.formats.source import Source
from roomwright.sheet import Tile
from roomwright.sheet.files import StrPath
from roomwright.sheet.parsing import parse_toml
from roomwright.sheet.tiles import HIGHEST, THING_TYPES, TILE_NAMES
from roomwright.sheet.validation import brief, thing_from_dict

BUILT_IN = ("crawl", "angband")
LegendLike = Legend | StrPath | None

_TABLES = ("glyphs", "numbers", "colours", "layers", "names")
_MOST_TILES = 200
_THINGS = (*THING_TYPES, "doorway", "stairs")
_THING_KEYS = ("name", "facing", "solid", "cost", "lock", "opens", "link", "chance", "one_of")
_KEYS = ("tile", "open", "transparent", "height", "ceiling", "thing", *_THING_KEYS)
_VARIATION = {
    "chance": "Use a share from 0 to 1, such as 0.25.",
    "one_of": 'Use a list of names, such as ["rat", "bat"].',
}


def load_legend(legend: LegendLike) -> Legend | None:
    """A built-in legend by its name, or a legend file by its path."""
    if legend is None or isinstance(legend, Legend):
        return legend
    if not isinstance(legend, str | os.PathLike):
        raise BadInput(f"The legend is {brief(legend)}. Give a legend's name or a file's path.")
    if isinstance(legend, str) and legend.lower() in BUILT_IN:
        return built_in(legend.lower())
    if not os.path.exists(legend):
        raise BadInput(
            f"{legend}: there is no such legend. Use {' or '.join(BUILT_IN)}, "
            "or the path of a legend file."
        )
    return read_legend(Source.open(legend))


@cache
def built_in(name: str) -> Legend:
    """One of `BUILT_IN`."""
    return read_legend(Source.open(os.path.join(os.path.dirname(__file__), f"{name}.toml")))


def read_legend(source: Source) -> Legend:
    """The legend that a file holds."""
    # No TOML starts so, and JSON under a comment or a fence is best reported as JSON.
    is_json = source.text.lstrip().startswith(("{", "//", "/*", "```json"))
    content = dict(source.json if is_json else parse_toml(source.text, source.name))
    base = content.pop("base", None)
    if base is not None and base not in BUILT_IN:
        source.refuse(f"base is {brief(base)}. Use {' or '.join(BUILT_IN)}, or leave it out.")
    if not content and not base:
        source.refuse('the legend is empty. Add a table, such as [glyphs] with "x" = "wall".')
    tiled = content.pop("tiled", {})
    if not isinstance(tiled, dict):
        source.refuse(f"tiled is {brief(tiled)}. It must be a table, [tiled].")
    tables = {name: dict(getattr(built_in(base), name)) if base else {} for name in _TABLES}
    tiles: dict[str, Tile] = {}
    for written, entries in content.items():
        table = "colours" if written == "colors" else written
        if table not in tables or not isinstance(entries, dict):
            source.refuse(
                f"{brief(written)} is not a table of a legend. "
                f"Put each entry under one of {', '.join(_TABLES)} or tiled."
            )
        seen = set()
        for mark, value in entries.items():
            entry = _Entry(source, f"{written}.{brief(mark)}", tiles)
            key = entry.key(table, mark)
            if key in seen:
                entry.refuse("is listed twice, spelled two ways. Remove one.")
            seen.add(key)
            tables[table][key] = entry.meaning(
                value, mark if table == "glyphs" and mark != OTHER else ""
            )
    return Legend(name=source.stem, tiled=tiled, tiles=tiles, **tables)


class _Entry:
    """One line of a table being read."""

    def __init__(self, source: Source, place: str, tiles: dict[str, Tile]) -> None:
        self.source, self.place, self.tiles = source, place, tiles

    def refuse(self, problem: str) -> NoReturn:
        self.source.refuse(f"{self.place} {problem}")

    def key(self, table: str, mark: str) -> str:
        if table in ("layers", "names"):
            return fold(mark)
        if mark == OTHER:
            return mark
        if table == "glyphs":
            if len(mark) != 1:
                self.refuse(f'is not one character. List each glyph by itself, or use "{OTHER}".')
            return mark
        if table == "numbers":
            if not re.fullmatch(r"[-+]?[0-9]{1,18}", mark):
                self.refuse(f'is not a whole number. Write one, or "{OTHER}".')
            return str(int(mark))
        digits = mark.lower().removeprefix("#")
        if digits == CLEAR:
            return CLEAR
        if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
            self.refuse(f'is not a colour. Write it as "#rrggbb", "{CLEAR}" or "{OTHER}".')
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))

    def meaning(self, value: Any, glyph: str) -> Meaning:
        word = value.strip().lower() if isinstance(value, str) else None
        if word == "ignore":
            return IGNORE
        if word in TILE_CHARS or word in _THINGS:
            value = {"tile" if word in TILE_CHARS else "thing": word}
        if not isinstance(value, dict) or not value:
            self.refuse(
                f"is {brief(value)}. Use a tile ({', '.join(TILE_CHARS)}), a thing "
                f'({", ".join(_THINGS)}), ignore, or a table such as {{thing = "chest"}}.'
            )
        for key in value:
            if key not in _KEYS:
                self.refuse(f"has the key {brief(key)}. Use only {', '.join(_KEYS)}.")
        details = {key: value[key] for key in _THING_KEYS if key in value}
        thing = None
        if "thing" in value:
            if not isinstance(value["thing"], str) or not value["thing"]:
                self.refuse(f'has thing = {brief(value["thing"])}. Give a type, such as "prop".')
            fields = details | {"type": value["thing"]}
            thing = thing_from_dict(fields, self.source.name, self.place)
            for key, cure in _VARIATION.items():
                if key in thing.extra:
                    self.refuse(f"has {key} = {brief(value[key])}. {cure}")
        elif details:
            self.refuse(f'has {next(iter(details))} but no thing. Add one, as thing = "prop".')
        height, ceiling = (self._height(value, key) for key in ("height", "ceiling"))
        return Meaning(self._tile(value, glyph), thing, height, ceiling)

    def _height(self, value: dict[str, Any], key: str) -> int | None:
        height: int | None = value.get(key)
        if height is not None and (type(height) is not int or not 0 <= height <= HIGHEST):
            self.refuse(f"has {key} = {brief(height)}. Use a whole number from 0 to {HIGHEST}.")
        return height

    def _tile(self, value: dict[str, Any], glyph: str) -> str | None:
        name, is_open, is_clear = (value.get(key) for key in ("tile", "open", "transparent"))
        if is_open is None and name is None and is_clear is None:
            return None
        if not isinstance(name, str):
            self.refuse('needs the name of a tile. Write it as tile = "grate".')
        if name.lower() in TILE_CHARS:
            if is_open is not None or is_clear is not None:
                key = "transparent" if is_open is None else "open"
                self.refuse(f"sets {key} on {name}, which is built in. Remove it, or rename it.")
            return TILE_CHARS[name.lower()]
        if not isinstance(is_clear, bool | None):
            self.refuse(f"has transparent = {brief(is_clear)}. Use true or false.")
        if is_clear and is_open is None:
            is_open = False
        if not isinstance(is_open, bool):
            self.refuse(
                f"has the tile {brief(name)}. Use one of {', '.join(TILE_CHARS)}, or add "
                "open = true or open = false to make it a tile of your own."
            )
        return self._character_for(Tile(name, is_open, transparent=is_clear), glyph)

    def _character_for(self, tile: Tile, glyph: str) -> str:
        """The sheet's character for an own tile: its glyph or its initial, if they are free."""
        for char, known in self.tiles.items():
            if known == tile:
                return char
        wished = (glyph, (tile.name or "")[:1], *string.ascii_letters, *string.digits)
        taken = ("", "+", *TILE_NAMES, *self.tiles)
        free = [char for char in wished if char.isprintable() and char not in taken]
        if not free or len(self.tiles) >= _MOST_TILES:
            self.refuse(f"is one tile too many, after {len(self.tiles)} of your own. Merge some.")
        self.tiles[free[0]] = tile
        return free[0]
