"""The one drawing of a sheet that lies behind every picture: PNG, SVG, PDF and the tabletop's."""

from collections import defaultdict
from collections.abc import Iterator

from roomwright.draw import inks, symbols
from roomwright.draw.frame import Entry, framed
from roomwright.draw.labels import labels
from roomwright.draw.lettering import one_line
from roomwright.draw.looks import lock_colours, lock_of
from roomwright.draw.regions import hollow_of, leaves
from roomwright.draw.scene import Figure, Mark, Picture, Shape, Stamp, box
from roomwright.draw.symbols import SYMBOLS, symbol, symbol_name
from roomwright.draw.terrain import Terrain, swatch
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import DOOR_TYPES, FACINGS

# In pixels a square: below these, ink lines and then hatching would be only a blur.
_LEAST_INKED = 6
_LEAST_HATCHED = 12
# A larger or busier sheet is drawn in flat colour, which keeps the time and the file in bounds.
_MOST_INKED_SQUARES = 250_000
_MOST_STROKES = 60_000
_MOST_LISTED = 12

_RANKS = {name: rank for rank, name in enumerate(SYMBOLS)}
_FACING = Figure((Shape("M0 -.52L.13 -.34L-.13 -.34Z", inks.INK),))


class InkedMap:
    """A sheet, drawn with as much detail as `pixels` a square can show."""

    def __init__(
        self, sheet: Sheet, pixels: float, colours: dict[str | int, str] | None = None
    ) -> None:
        """`colours` are those of the locks, for a sheet that is a part of a larger one."""
        self.sheet, self.pixels = sheet, pixels
        self.terrain = Terrain(sheet, hollow_of(sheet))
        self.detailed = (
            pixels >= _LEAST_INKED
            and sheet.width * sheet.height <= _MOST_INKED_SQUARES
            and len(sheet.things) + self.terrain.pen_strokes() <= _MOST_STROKES
        )
        self.lock_colours = colours or lock_colours(sheet)
        if self.detailed:
            self.marks = [*self.terrain.inked(pixels >= _LEAST_HATCHED), *self._stamps()]
        else:
            self.marks = [*self.terrain.flat(), *self._dots()]

    def bare(self) -> Picture:
        """The grid alone, edge to edge. A sheet with no squares gives one square of paper."""
        width, height = max(1, self.sheet.width), max(1, self.sheet.height)
        return Picture(width, height, self.marks, inks.PAPER, title_of(self.sheet))

    def whole(self, labelled: bool = True, enlarged: float = 1) -> Picture:
        """The map with its title and its key, and with its rooms' labels if they can be read."""
        sheet, marks = self.sheet, self.marks
        if labelled and self.pixels >= _LEAST_HATCHED:
            marks = marks + labels(self.terrain, enlarged)
        grid = Picture(sheet.width, sheet.height, marks, inks.PAPER, title_of(sheet))
        return framed(grid, caption_of(sheet), self.key())

    def key(self) -> list[Entry]:
        """What each symbol on the map means."""
        return [*self._thing_entries(), *self._ground_entries()]

    def _colour(self, thing: Thing) -> str | None:
        name = lock_of(thing)
        return None if name is None else self.lock_colours[name]

    def _stamps(self) -> Iterator[Mark]:
        for leaf in leaves(self.sheet, self.terrain.hollow):
            door = leaf.thing
            figure = symbol(symbol_name(door), self._colour(door))
            degrees = 90 * leaf.upright
            if door.type == "cover":
                yield Stamp(symbols.FALSE_WALL, leaf.x, leaf.y, degrees)
                degrees = 0
            yield Stamp(figure, leaf.x, leaf.y, degrees, hint=described(door))
        crowds = defaultdict(list)
        for thing in self.sheet.things:
            if thing.type not in DOOR_TYPES:
                crowds[thing.x, thing.y].append(thing)
        for (x, y), crowd in crowds.items():
            # Things that share a square shrink into its corners, the four that matter most.
            crowd.sort(key=lambda thing: _RANKS[symbol_name(thing)])
            corners = ((0.29, 0.29), (0.71, 0.71), (0.71, 0.29), (0.29, 0.71))
            spots, scale = (corners, 0.62) if len(crowd) > 1 else (((0.5, 0.5),), 1.0)
            for thing, (dx, dy) in zip(crowd, spots, strict=False):
                if thing.facing and thing.type == "monster":
                    yield Stamp(_FACING, x + dx, y + dy, 90 * FACINGS.index(thing.facing), scale)
                figure = symbol(symbol_name(thing), self._colour(thing))
                yield Stamp(figure, x + dx, y + dy, 0, scale, described(thing))

    def _dots(self) -> Iterator[Mark]:
        squares = defaultdict(set)
        for thing in self.sheet.things:
            name = symbol_name(thing)
            squares[_RANKS[name], self._colour(thing) or SYMBOLS[name][1]].add((thing.x, thing.y))
        for (_, colour), places in sorted(squares.items(), reverse=True):
            yield Shape("".join(box(x, y, 1, 1) for x, y in sorted(places)), colour)

    def _thing_entries(self) -> Iterator[Entry]:
        locks: dict[str, dict[str | int | None, None]] = {name: {} for name in SYMBOLS}
        for thing in self.sheet.things:
            name = symbol_name(thing)
            locks[name][lock_of(thing) if name in ("locked door", "key", "switch") else None] = None
        for name, (meaning, dot) in SYMBOLS.items():
            named = sorted(locks[name], key=str)
            for lock in named if len(named) <= _MOST_LISTED else [None]:
                colour = None if lock is None else self.lock_colours[lock]
                figure = symbol(name, colour) if self.detailed else swatch(colour or dot)
                yield Entry(figure, meaning if lock is None else f"{meaning}: {lock}")

    def _ground_entries(self) -> Iterator[Entry]:
        terrain = self.terrain
        rises = {min(rise, 2) for *_, rise in terrain.steps} if self.detailed else set()
        for present, figure, meaning in (
            (1 in rises, swatch(inks.FLOOR, symbols.STEPS), "Steps"),
            (2 in rises, swatch(inks.FLOOR, symbols.LEDGE), "Sheer drop"),
            (any(terrain.water), swatch(inks.WATER, symbols.RIPPLE), "Water"),
            (any(terrain.pits), swatch(inks.PIT if self.detailed else inks.PIT_RIM), "Pit"),
            (any(terrain.amber), swatch(inks.AMBER), "Drawn room"),
            (any(terrain.pinned), swatch(inks.PINNED, symbols.PIN), "Pinned"),
        ):
            if present:
                yield Entry(figure, meaning)
        for char, colour in list(terrain.own_colours.items())[:_MOST_LISTED]:
            tile = self.sheet.legend[char]
            figure = swatch(colour, symbols.SPECKS) if tile.open else swatch(colour)
            yield Entry(figure, tile.name or char)


def title_of(sheet: Sheet) -> str:
    """A sheet's name, or else what kind of sheet it is."""
    if name := one_line(sheet.name or ""):
        return name
    theme = (sheet.generator or {}).get("theme")
    if isinstance(theme, str) and theme.isalpha():
        return f"The {theme}".title()
    return "Untitled sheet" if sheet.generator is None else "Floor plan"


def caption_of(sheet: Sheet) -> str:
    """The words and the seed that a sheet asks for, or that a floor grew from."""
    record = sheet.generator or {}
    words, seed = record.get("words") or sheet.description, record.get("seed")
    count = len(sheet.rooms)
    parts = (
        record.get("floor", 1) != 1 and f"floor {record['floor']}",
        record.get("parts", 1) != 1 and f"part {record.get('part')} of {record['parts']}",
        count and f"{count:,} room{'s' * (count != 1)}",
        seed is not None and f"seed {seed}",
        words and f"“{words}”",
    )
    return "  ·  ".join(part for part in parts if isinstance(part, str) and part)


def described(thing: Thing) -> str:
    """A thing in a few words: `ooze (monster)`, `door (lock: red)`."""
    kind = "secret door" if thing.type == "cover" else thing.type
    labelled = (("lock", thing.lock), ("opens", thing.opens), ("link", thing.link))
    details = [kind] * bool(thing.name) + [f"{k}: {v}" for k, v in labelled if v is not None]
    return (thing.name or kind) + f" ({', '.join(details)})" * bool(details)
