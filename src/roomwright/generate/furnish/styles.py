"""Which furniture a room gets: its role's, its kind's, a like kind's, or the theme's own."""

from functools import lru_cache

from roomwright.generate.furnish.furniture import Style
from roomwright.generate.furnish.tables import table_of
from roomwright.themes.likeness import kind_like
from roomwright.themes.theme import ROOM_LIGHT, Entry, Furniture, Piece, Theme

_LIGHT = Piece("light", ROOM_LIGHT)
# Where a prop from a plain table is best put, by the last word of its name.
_USUAL_PLACES = {
    word: arrangement
    for arrangement, words in {
        "head": "hearth fireplace furnace forge oven console winch",
        "dais": "altar throne lectern idol",
        "centre": "sarcophagus fountain well font slab anvil cauldron desk campfire turbine tree",
        "table": "table workbench",
        "around": "chair stool",
        "rows": "pew",
        "walls": "shelf shelves shelving bookcase bookshelf rack locker cabinet counter",
        "sides": "bed bunk cot coffin statue cage bench tank vat chest banner cannon",
        "corners": "urn vase planter",
        "heap": "crate barrel drum sack box rubble",
        "edges": "stalagmite boulder mushroom toadstools crystal cobweb",
    }.items()
    for word in words.split()
}
_ORDER = ("head", "dais", "flank", "table", "centre", "around", "rows", "walls", "sides", "corners")
_PLAIN_STYLES = 3


@lru_cache(maxsize=4096)
def styles_of(
    theme: Theme, kind: str | None, role: str | None, depth: int, props: float, lit: bool
) -> tuple[Style, ...]:
    """A room takes one of these. `props` is the factor that the words put on the usual amount."""
    lights = table_of(theme, "light", kind, role, depth).entries if lit else ()
    ways = _furniture(theme, kind, role, depth) or ((),)
    styles = []
    for index in range(max(len(ways), min(len(lights), _PLAIN_STYLES))):
        light = theme.pieces[lights[index % len(lights)].name] if lights else None
        way = _scaled(ways[index % len(ways)], props, theme, depth)
        steps = [(name, _usable(pieces, light, depth, props > 0, lit)) for name, pieces in way]
        styles.append(Style(tuple(step for step in steps if step[1])))
    return tuple(styles)


def piece_named(theme: Theme, name: str) -> Piece:
    """A prop that the words ask for. One that the theme lacks is solid if such things are."""
    place = _USUAL_PLACES.get(name.rpartition(" ")[2])
    return theme.pieces.get(name) or Piece("prop", name, solid=place not in (None, "around"))


def _usable(
    pieces: tuple[Piece, ...], light: Piece | None, depth: int, has_props: bool, lit: bool
) -> tuple[Piece, ...]:
    return tuple(
        piece
        for piece in (light if each == _LIGHT else each for each in pieces)
        if piece and piece.depth <= depth and (lit if piece.type == "light" else has_props)
    )


def _scaled(way: Furniture, props: float, theme: Theme, depth: int) -> Furniture:
    """With fewer props the later arrangements go, and with more, clutter is added."""
    if props > 1:
        entries = table_of(theme, "prop", None, None, depth).entries
        clutter = tuple(theme.pieces[entry.name] for entry in entries)
        return (*way, *[("scatter", clutter), ("edges", clutter), ("heap", clutter)][: int(props)])
    kept = max(round(len(way) * props), 1)
    return (*way[:kept], *(step for step in way[kept:] if step[1][0].type == "light"))


def _furniture(
    theme: Theme, kind: str | None, role: str | None, depth: int
) -> tuple[Furniture, ...]:
    own = kind_like(theme, kind or "")
    for ways, tables in (
        (theme.role_furniture.get(role or ""), theme.role_tables.get(role or "", {})),
        (own.furniture, own.tables),
        (theme.furniture, theme.tables),
    ):
        if ways:
            return ways
        entries = [entry for entry in tables.get("prop", ()) if entry.depth <= depth]
        if entries or tables.get("prop") == ():
            return tuple(_from_table(theme, entries, turn) for turn in range(_PLAIN_STYLES))
    return ((("foot", (_LIGHT,)),),)


def _from_table(theme: Theme, entries: list[Entry], turn: int) -> Furniture:
    """Furniture from a plain table of props. Each `turn` gives others the first choice of place."""
    entries = sorted(entries, key=lambda entry: -entry.weight)
    if turn and entries:
        entries.insert(0, entries.pop(-turn % len(entries)))
    places: dict[str, tuple[Piece, ...]] = {}
    loose = []
    for entry in entries:
        piece = theme.pieces[entry.name]
        usual = _USUAL_PLACES.get(entry.name.lower().rpartition(" ")[2])
        if usual == "around" and not any(other.solid for other in entries):
            usual = None
        choices = (usual, "corners") if usual else ("sides", "corners", "head")
        place = next((name for name in choices if name not in places), None)
        if not (usual or piece.solid):
            loose.append(piece)
        # A rare prop is left out of the commoner ways, or it would be in every room.
        elif place and (entry.weight >= 1 or turn == _PLAIN_STYLES - 1):
            places[place] = (piece._replace(alone=place in ("head", "dais", "centre")),)
    for place, rival in (("table", "centre"), ("dais", "head")):
        if place in places:
            places.pop(rival, None)
    if turn != 1:
        places["flank" if places.keys() & {"head", "dais"} else "foot"] = (_LIGHT,)
    if loose:
        places["scatter"] = tuple(loose)
    return tuple(sorted(places.items(), key=lambda step: (*_ORDER, step[0]).index(step[0])))
