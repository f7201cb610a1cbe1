"""A sheet as text, a character a square, with ANSI colour if it is wanted."""

from itertools import groupby
from typing import NamedTuple

from roomwright.draw.looks import lock_colours, lock_of
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import FLOOR, PIT, ROCK, WALL, WATER


class _Symbol(NamedTuple):
    char: str
    meaning: str
    style: str
    """ANSI parameters, in tones that show on a dark and on a light terminal."""


_TILES = {
    WALL: _Symbol("#", "wall", "38;5;245"),
    FLOOR: _Symbol(".", "floor", "38;5;242"),
    WATER: _Symbol("~", "water", "38;5;33"),
    PIT: _Symbol("_", "pit", "38;5;97"),
}
# A sheet's own tiles could be any character, even one of ours or one two columns wide.
_OWN_OPEN = _Symbol(",", "other ground", "38;5;65")
_OWN_SHUT = _Symbol("%", "other wall", "38;5;65")
# Where things share a square, the one listed first is shown.
_THINGS = {
    "entrance": _Symbol("<", "entrance", "1;38;5;34"),
    "exit": _Symbol(">", "exit", "1;38;5;34"),
    "lift": _Symbol("L", "lift", "1;38;5;37"),
    "cover": _Symbol("S", "secret door", "1;38;5;135"),
    "locked door": _Symbol("=", "locked door", "1;38;5;162"),
    "door": _Symbol("+", "door", "1;38;5;130"),
    "key": _Symbol("k", "key", "1;38;5;162"),
    "switch": _Symbol("/", "switch", "1;38;5;162"),
    "monster": _Symbol("m", "monster", "1;38;5;160"),
    "trap": _Symbol("^", "trap", "38;5;166"),
    "item": _Symbol("!", "item", "1;38;5;37"),
    "prop": _Symbol("o", "prop", "38;5;101"),
    "light": _Symbol("*", "light", "38;5;178"),
    "other": _Symbol("?", "other thing", "1"),
}
_RANKS = {symbol: rank for rank, symbol in enumerate(_THINGS.values())}
_AMBER = "38;5;214"


def map_text(sheet: Sheet, colour: bool = False) -> str:
    """The map, with no line end after its last row.

    >>> print(map_text(Sheet(squares=["####", "#.~#", "####"], things=[Thing("exit", 1, 1)])))
    ####
    #>~#
    ####
    """
    tiles = _tiles(sheet)
    table = {ord(char): symbol.char for char, symbol in tiles.items()}
    width = sheet.width
    chars = [list(row.ljust(width).translate(table)) for row in sheet.squares]
    things = _shown_things(sheet)
    for (x, y), thing in things.items():
        chars[y][x] = _symbol(thing).char
    if not colour:
        return "\n".join("".join(row).rstrip() for row in chars)

    by_char = {char: symbol.style for char, symbol in tiles.items()}
    styles = [[by_char.get(char, "") for char in row.ljust(width)] for row in sheet.squares]
    for room in sheet.rooms:
        if room.source in ("store", "prefab"):
            for x, y in room.squares():
                if sheet.tile_at(x, y) not in (ROCK, WATER, PIT):
                    styles[y][x] = _AMBER
    locks = lock_colours(sheet)
    for (x, y), thing in things.items():
        lock = lock_of(thing)
        styles[y][x] = _symbol(thing).style if lock is None else f"1;38;5;{_tone(locks[lock])}"
    return "\n".join(map(_coloured_row, chars, styles))


def key_text(sheet: Sheet, colour: bool = False, columns: int = 80) -> str:
    """What the symbols on this sheet's map mean, in lines of at most `columns`."""
    used = set().union(*sheet.squares)
    symbols = list(dict.fromkeys(symbol for char, symbol in _tiles(sheet).items() if char in used))
    symbols += sorted(set(map(_symbol, _shown_things(sheet).values())), key=_RANKS.__getitem__)
    if colour and any(room.source in ("store", "prefab") for room in sheet.rooms):
        symbols.append(_Symbol(".", "drawn room", _AMBER))
    lines: list[list[str]] = []
    room_left = 0
    for char, meaning, style in symbols:
        if len(meaning) + 2 > room_left:
            lines.append([])
            room_left = columns
        lines[-1].append(f"{_styled(char, style if colour else '')} {meaning}")
        room_left -= len(meaning) + 5
    return "\n".join("   ".join(line) for line in lines)


def _tiles(sheet: Sheet) -> dict[str, _Symbol]:
    own = {char: _OWN_OPEN if tile.open else _OWN_SHUT for char, tile in sheet.legend.items()}
    return _TILES | own


def _symbol(thing: Thing) -> _Symbol:
    if thing.type == "door" and thing.lock is not None:
        return _THINGS["locked door"]
    return _THINGS.get(thing.type, _THINGS["other"])


def _shown_things(sheet: Sheet) -> dict[tuple[int, int], Thing]:
    last_wins = sorted(sheet.things, key=lambda thing: -_RANKS[_symbol(thing)])
    return {(thing.x, thing.y): thing for thing in last_wins}


def _tone(colour: str) -> int:
    """The nearest in a terminal's cube of colours, short of the white that a light one hides."""
    levels = (0, 95, 135, 175, 215)
    red, green, blue = (
        min(range(len(levels)), key=lambda step: abs(levels[step] - part))
        for part in bytes.fromhex(colour[1:])
    )
    return 16 + 36 * red + 6 * green + blue


def _coloured_row(chars: list[str], styles: list[str]) -> str:
    runs = groupby(zip(chars, styles, strict=True), key=lambda pair: pair[1])
    return "".join(_styled("".join(char for char, _ in run), style) for style, run in runs).rstrip()


def _styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style else text
