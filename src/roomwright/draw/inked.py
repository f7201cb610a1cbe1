"""The one drawing of a sheet that lies behind every picture: PNG, SVG, PDF and the tabletop's."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from roomwright.draw import inks, symbols
from roomwright.draw.frame import KeyLine, framed
from roomwright.draw.furniture import furniture_of, furniture_symbol
from roomwright.draw.grounds import BRIDGE, ground_pattern
from roomwright.draw.labels import labels
from roomwright.draw.lettering import one_line
from roomwright.draw.looks import lock_colours, lock_of
from roomwright.draw.regions import drawn_box, hollow_of
from roomwright.draw.repainting import repainted_figure
from roomwright.draw.scene import Group, Mark, Picture, Shape, Stamp, box
from roomwright.draw.shaping import LIQUIDS
from roomwright.draw.symbols import SYMBOLS, symbol, symbol_name
from roomwright.draw.terrain import Terrain, swatch
from roomwright.draw.things import RANKS, thing_marks
from roomwright.sheet import Sheet, Thing
from roomwright.themes.nouns import capitalised, counted

# In pixels a square: below these, ink lines and then hatching would be only a blur.
_LEAST_INKED = 6
_LEAST_HATCHED = 12
# A larger or busier sheet is drawn in flat colour, which keeps the time and the file in bounds.
_MOST_INKED_SQUARES = 250_000
_MOST_STROKES = 60_000
_MOST_LISTED = 12
_MOST_FURNITURE_LISTED = 30
_LONGEST_NAMES = 28
_WITH_LOCKS = ("locked door", "shortcut", "key", "switch")
_SCENERY = ("door", "switch", "entrance", "exit", "lift", "prop", "light")


class InkedMap:
    """A sheet, drawn with as much detail as `pixels` a square can show."""

    def __init__(
        self,
        sheet: Sheet,
        pixels: float,
        colours: dict[str | int, str] | None = None,
        scenery: bool = False,
    ) -> None:
        """`colours` are those of the locks, for a sheet that is a part of a larger one.

        `scenery` is the place alone, with its secret doors painted as wall.
        """
        self.lock_colours = colours or lock_colours(sheet)
        hollow = hollow_of(sheet)
        if scenery:
            covers = {(thing.x, thing.y) for thing in sheet.things if thing.type == "cover"}
            for x, y in covers:
                hollow[y] &= ~(1 << x)
            kept = (t for t in sheet.things if _is_scenery(t) and (t.x, t.y) not in covers)
            # A ring of colour would point at the statue that opens a lock.
            things = [t if t.type in ("door", "switch") else _without_lock(t) for t in kept]
            sheet = replace(sheet, things=things)
        self.sheet, self.pixels = sheet, pixels
        self.terrain = Terrain(sheet, hollow, tinted=not scenery)
        self.detailed = (
            pixels >= _LEAST_INKED
            and sheet.width * sheet.height <= _MOST_INKED_SQUARES
            and len(sheet.things) + self.terrain.pen_strokes() <= _MOST_STROKES
        )
        if self.detailed:
            self.marks = self.terrain.inked(pixels >= _LEAST_HATCHED)
            self.marks += thing_marks(
                sheet.things, self.terrain.walls, self.lock_colours, self.terrain.theme
            )
        else:
            self.marks = [*self.terrain.flat(), *self._dots()]

    def bare(self) -> Picture:
        """The grid alone, edge to edge. A sheet with no squares gives one square of paper."""
        width, height = max(1, self.sheet.width), max(1, self.sheet.height)
        return Picture(width, height, self.marks, inks.PAPER, title_of(self.sheet))

    def cropped(self, labelled: bool = True, enlarged: float = 1) -> Picture:
        """The map without the blank rock round it, with its rooms' labels if they can be read."""
        marks = self.marks
        if labelled and self.pixels >= _LEAST_HATCHED:
            marks = marks + labels(self.terrain, enlarged)
        drawn = drawn_box(self.sheet)
        moved: list[Mark] = [Group(marks, -drawn.left, -drawn.top)]
        return Picture(drawn.width, drawn.height, moved, inks.PAPER, title_of(self.sheet))

    def whole(self, labelled: bool = True, enlarged: float = 1) -> Picture:
        """The cropped map with its title and its key."""
        return framed(self.cropped(labelled, enlarged), caption_of(self.sheet), self.key())

    def key(self, furniture: bool = True, named: bool = False) -> list[KeyLine]:
        """What the symbols on this map mean.

        If `named`, furniture goes by its own names, as in a book's key. Those are not for the
        players, who would learn that the chest is a "false chest".
        """
        entries = [*self._thing_entries(), *self._ground_entries()]
        if furniture and self.detailed:
            entries += self._furniture_entries(named)
        return entries

    def _dots(self) -> Iterator[Mark]:
        squares = defaultdict(set)
        for thing in self.sheet.things:
            name, lock = symbol_name(thing), lock_of(thing)
            colour = SYMBOLS[name][1] if lock is None else self.lock_colours[lock]
            squares[RANKS[name], colour].add((thing.x, thing.y))
        for (_, colour), places in sorted(squares.items(), reverse=True):
            yield Shape("".join(box(x, y, 1, 1) for x, y in sorted(places)), colour)

    def _thing_entries(self) -> Iterator[KeyLine]:
        locks: dict[str, dict[str | int | None, None]] = {name: {} for name in SYMBOLS}
        for thing in self.sheet.things:
            if not (self.detailed and furniture_of(thing)):
                name = symbol_name(thing)
                locks[name][lock_of(thing) if name in _WITH_LOCKS else None] = None
        stamped = {mark.figure for mark in self.marks if isinstance(mark, Stamp)}
        # Where every light hangs on a wall, the key has no need of the free-standing one.
        if symbols.SCONCE in stamped and symbol("light", None) not in stamped:
            locks["light"].clear()
        for name, (meaning, dot) in SYMBOLS.items():
            named = sorted(locks[name], key=str)
            # Shortcuts are all called alike, and one line does for them.
            lines = {_with_lock(meaning, lock): lock for lock in named}
            for text, lock in lines.items() if len(named) <= _MOST_LISTED else [(meaning, None)]:
                colour = None if lock is None else self.lock_colours[lock]
                figure = symbol(name, colour) if self.detailed else swatch(colour or dot)
                yield KeyLine(figure, text)
        if symbols.SCONCE in stamped:
            yield KeyLine(swatch(inks.FLOOR, symbols.SCONCE), "Wall light")

    def _furniture_entries(self, named: bool) -> list[KeyLine]:
        names: dict[str, Counter[str]] = defaultdict(Counter)
        for thing in self.sheet.things:
            if look := furniture_of(thing):
                names[look][one_line(thing.name or thing.type).replace("_", " ")] += 1
        entries = []
        for look in sorted(names, key=lambda look: -names[look].total())[:_MOST_FURNITURE_LISTED]:
            drawn, own = furniture_symbol(look), capitalised(", ".join(sorted(names[look])))
            called = own if named and len(own) <= _LONGEST_NAMES else drawn.called
            entries.append(KeyLine(repainted_figure(drawn.whole, self.terrain.theme), called))
        return sorted(entries, key=lambda entry: entry.meaning)

    def _ground_entries(self) -> Iterator[KeyLine]:
        terrain = self.terrain
        brinks = terrain.brinks if self.detailed else {}
        water = repainted_figure(swatch(inks.WATER, symbols.RIPPLE), terrain.theme)
        for present, figure, meaning in (
            ("steps" in brinks, swatch(inks.FLOOR, symbols.STEPS), "Steps"),
            ("ledge" in brinks, swatch(inks.FLOOR, symbols.LEDGE), "Low ledge"),
            ("drop" in brinks, swatch(inks.FLOOR, symbols.DROP), "Sheer drop"),
            (any(terrain.water), water, "Water"),
            (any(terrain.pits), swatch(inks.PIT if self.detailed else inks.PIT_RIM), "Pit"),
            (any(terrain.amber), swatch(inks.AMBER), "Drawn room"),
            (any(terrain.pinned), swatch(inks.PINNED, symbols.PIN), "Pinned"),
        ):
            if present:
                yield KeyLine(figure, meaning)
        for tile in terrain.own_tiles[:_MOST_LISTED]:
            pattern = BRIDGE if tile.look == "bridge" else ground_pattern(tile.look)
            name = tile.name[:1].upper() + tile.name[1:] if len(tile.name) > 1 else tile.name
            theme = terrain.theme if tile.look in LIQUIDS else None
            yield KeyLine(repainted_figure(swatch(tile.colour, pattern), theme), name)


def _with_lock(meaning: str, lock: str | int | None) -> str:
    if lock is None:
        return meaning
    # A shortcut's number means nothing to a reader, and "Shortcut: shortcut" would say it twice.
    name = "shortcut" if str(lock).rstrip("0123456789") == "shortcut " else str(lock)
    return name.capitalize() if name.startswith(meaning.lower()) else f"{meaning}: {name}"


def _is_scenery(thing: Thing) -> bool:
    return thing.type in _SCENERY or furniture_of(thing) is not None


def _without_lock(thing: Thing) -> Thing:
    return replace(thing, lock=None, opens=None)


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
        count and counted(count, "room"),
        seed is not None and f"seed {seed}",
        words and f"“{words}”",
    )
    return "  ·  ".join(part for part in parts if isinstance(part, str) and part)
