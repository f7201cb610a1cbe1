"""What lies on a map's floor: water, pits, the sheet's own tiles, and the bridges over them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from roomwright.draw import inks, symbols
from roomwright.draw.contours import Line, Traced, Walls, closed_path, inset, spaced
from roomwright.draw.furniture import shapes_of
from roomwright.draw.looks import shared_table
from roomwright.draw.regions import Region, both, holds, squares_in
from roomwright.draw.scene import Figure, Mark, Shape, Stamp, box, line, pill, scatter
from roomwright.draw.shaping import LIQUIDS
from roomwright.grid import AROUND, SIDES, XY, ahead

# These are laid square. Any other ground that the table knows has grown or spilled.
_LAID = (None, "bridge", "boards", "carpet", "paving", "grating", "glass", "bars")
# How far a bridge's deck reaches from the middle of its square: to a rail, to more deck, and onto
# a bank, whose brink may have bent away.
_RAILED, _JOINED, _ASHORE = 0.4, 0.51, 0.72


class TileArea(NamedTuple):
    """One of a sheet's own tiles, and where it lies."""

    name: str
    look: str | None
    colour: str
    region: Region


@cache
def ground_pattern(look: str | None) -> Figure:
    """What is drawn on each square of a kind of ground."""
    listed = shared_table("symbols")["ground"].get(look)
    return Figure(shapes_of(listed)) if listed else symbols.SPECKS


def tile_outline(tile: TileArea, walls: Walls) -> Traced:
    """The edge of a tile's patches: square if it was laid, and else rounded."""
    # A liquid lies in basins, unless some of it has spilled.
    is_held = tile.look != "deep" and not any(both(tile.region, walls.shaping.winding))
    if tile.look in LIQUIDS and is_held:
        return walls.traced(tile.region, walls.natural)
    return walls.traced(tile.region, [] if tile.look in _LAID else tile.region)


def tile_marks(tile: TileArea, outline: Traced, walls: Walls) -> Iterator[Mark]:
    """The patches of one of the sheet's own tiles."""
    pattern = ground_pattern(tile.look)
    if tile.look in LIQUIDS:
        yield from liquid_marks(
            tile.region, outline, walls, tile.colour, LIQUIDS[tile.look], pattern
        )
        return
    is_laid = tile.look in _LAID
    yield Shape(closed_path(outline.loops), tile.colour)
    if tile.look and is_laid:
        yield Shape("".join(map(line, outline.shores)), None, inks.FADED, 0.03, sharp=True)
    for x, y in squares_in(tile.region):
        dx, dy = walls.nudge(x, y)
        if not is_laid:
            dx, dy = dx + scatter(x, y, 20) * 0.2 - 0.1, dy + scatter(x, y, 21) * 0.2 - 0.1
        degrees = 0 if is_laid or tile.look in ("grass", "mud") else int(scatter(x, y, 22) * 360)
        yield Stamp(pattern, x + 0.5 + dx, y + 0.5 + dy, degrees)


def liquid_marks(
    region: Region, outline: Traced, walls: Walls, colour: str, shore_colour: str, ripple: Figure
) -> Iterator[Mark]:
    """Water or the like, with a line along its shore and a fainter one just off it."""
    yield Shape(closed_path(outline.loops), colour)
    lapping = "".join(line(inset(shore, 0.15)) for shore in outline.shores)
    yield Shape(lapping, None, inks.WHITE, 0.03, opacity=0.6, sharp=True)
    yield Shape("".join(map(line, outline.shores)), None, shore_colour, 0.05)
    for x, y in squares_in(region):
        inside = sum(holds(region, x + dx, y + dy) for dx, dy in AROUND)
        if (x + y) % 2 == 0 and scatter(x, y, 23) < 0.6 and inside > 1:
            dx, dy = walls.nudge(x, y)
            yield Stamp(ripple, x + 0.5 + dx, y + 0.5 + dy, scale=0.9 if inside > 6 else 0.6)


def pit_marks(outline: Traced) -> Iterator[Mark]:
    """Pits and chasms: cliffs that fall away into the dark."""
    loops, brinks = outline
    yield Shape(closed_path(loops), inks.PIT_RIM)
    # The cliffs are narrow, so that a pit of one square still has a dark middle.
    for depth, colour in ((0.08, inks.PIT_WALL), (0.18, inks.PIT)):
        yield Shape(
            closed_path(inset(_thinned(loop), depth, closed=True) for loop in loops), colour
        )
    yield Shape("".join(hachures(brink, 0.22, 0.025) for brink in brinks), inks.INK)
    yield Shape("".join(map(line, brinks)), None, inks.INK, 0.06)


def hachures(brink: Line, length: float, half_width: float) -> str:
    """The tapering strokes that run down from a brink, to its right hand."""
    strokes = []
    for (x, y), (dx, dy) in spaced(brink, 0.2):
        reach = length * (0.6 + 0.5 * scatter(round(x * 5), round(y * 5), 24))
        aside_x, aside_y = dy * half_width, -dx * half_width
        tip = x + dx * reach, y + dy * reach
        strokes.append(line([(x - aside_x, y - aside_y), tip, (x + aside_x, y + aside_y)]) + "Z")
    return "".join(strokes)


def bridge_marks(bridges: Region, land: Region) -> Iterator[Mark]:
    """Planks from bank to bank, with a rail on each side that has no bank and no more bridge."""
    for at in squares_in(bridges):
        upright = _span(at, 0, bridges, land) >= _span(at, 1, bridges, land)
        near = (ahead(at, side + (not upright)) for side in range(4))
        reaches = tuple(
            _JOINED
            if holds(bridges, *each)
            else _RAILED
            if not holds(land, *each)
            else _JOINED
            if side % 2
            else _ASHORE
            for side, each in enumerate(near)
        )
        yield Stamp(_deck(reaches), at[0] + 0.5, at[1] + 0.5, 0 if upright else 90)


def _span(at: XY, side: int, bridges: Region, land: Region) -> tuple[int, int]:
    """How many banks a bridge reaches along one axis through a square, and how long it is."""
    banks = length = 0
    for way in (side, side + 2):
        steps = next((n for n in range(1, 40) if not holds(bridges, *ahead(at, way, n))), 40)
        banks, length = banks + holds(land, *ahead(at, way, steps)), length + steps
    return banks, length


@cache
def _deck(reaches: tuple[float, ...]) -> Figure:
    """A square of a bridge that runs from north to south, by how far it reaches on each side."""
    top, right, bottom, left = (
        (dx + dy) * reach for (dx, dy), reach in zip(SIDES, reaches, strict=True)
    )
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    sides = [(corners[n], corners[(n + 1) % 4]) for n in range(4) if reaches[n] == _RAILED]
    planks = "".join(
        line([(left, y), (right, y)]) for y in (-0.5, -0.25, 0, 0.25, 0.5) if top <= y <= bottom
    )
    colour = shared_table("looks")["tileColours"]["bridge"]
    posts = [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in sides]
    return Figure(
        (
            Shape(box(left, top, right - left, bottom - top), colour),
            Shape(planks, None, inks.MASONRY, 0.022, sharp=True),
            Shape("".join(map(line, sides)), None, inks.INK, 0.07, sharp=True),
            Shape("".join(pill(x, y, 0.07) for x, y in posts), colour, inks.INK, 0.035),
        )
    )


def _thinned(loop: Line) -> Line:
    """A loop without its finest crags, which would cross each other when it is moved in."""
    kept = loop[:1]
    for x, y in loop[1:]:
        if abs(x - kept[-1][0]) + abs(y - kept[-1][1]) > 0.6:
            kept.append((x, y))
    return kept


BRIDGE = _deck((_JOINED, _RAILED, _JOINED, _RAILED))
