"""Bridges over water, where somebody would have built one."""

from roomwright.generate.terrain.land import Land
from roomwright.sheet import Tile
from roomwright.sheet.tiles import FLOOR, WATER

BRIDGE = {"=": Tile("bridge", True)}
_LONGEST = 7
_ROOMS_TO_A_BRIDGE = 7
_TRIES_A_BRIDGE = 4
_OPEN_STRETCH = 0.13
"""The share of the ground that one stretch of water keeps with no bridge on it."""
_LONG_STRETCH = 320


def bridges_in(land: Land, course: int, rooms: list[int]) -> int:
    """One in each of these rooms that has a bank on both sides."""
    plane, bridges = land.plane, 0
    for own in rooms:
        water, banks = _water_and_banks(land, course)
        # Here a ledge will do for a bank, if there is nothing better.
        ledges = plane.read(land.map.squares, FLOOR.encode())
        spans = _spans(land, water, banks, own, 2) or _spans(land, water, ledges, own, 2)
        off_the_walls = [span for span in spans if span & plane.shrunk(plane.shrunk(own))]
        bridges |= next(iter(off_the_walls or spans), 0)
    return bridges


def _water_and_banks(land: Land, course: int) -> tuple[int, int]:
    plane, squares = land.plane, land.map.squares
    water = plane.read(squares, WATER.encode()) & plane.grown(course)
    banks = plane.read(squares, FLOOR.encode())
    # A bank leads somewhere: it is a passage, or more than a ledge.
    return water, banks & (land.tunnels | plane.broad(banks))


def bridges_over(land: Land, course: int, built: int) -> int:
    """Short and straight, from dry bank to dry bank, and far from any other bridge."""
    plane, (water, banks) = land.plane, _water_and_banks(land, course)
    stretch = plane.largest_piece(water).bit_count()
    least = min(_OPEN_STRETCH * land.open.bit_count(), _LONG_STRETCH, 0.85 * stretch)
    bridges, wanted = 0, 1 + len(land.changing) // _ROOMS_TO_A_BRIDGE
    spans, near = _spans(land, water, banks, land.was_open, 3), _within(land, built, 10)
    for span in spans[: 40 * wanted]:
        if wanted and not span & near:
            if plane.largest_piece(water & ~(bridges | span)).bit_count() >= least:
                bridges, wanted = bridges | span, wanted - 1
                near |= plane.reached(span, water & _within(land, span, 10))
            else:
                near |= _within(land, span, 2)
    return bridges


def _within(land: Land, bits: int, steps: int) -> int:
    for _ in range(steps):
        bits = land.plane.grown(bits)
    return bits


def _spans(land: Land, water: int, banks: int, within: int, shortest: int) -> list[int]:
    """Those in line with a doorway or a corridor come first."""
    plane, spans = land.plane, []
    deck = water & within & ~land.fixed
    on_the_way = plane.text(
        plane.spread(land.tunnels & land.was_open & ~plane.broad(land.was_open))
    )
    for side, step in ((1, 1), (2, plane.stride)):
        flanked = plane.moved(water, side - 1) & plane.moved(water, side + 1)
        heads, shape, crosses = deck & plane.moved(banks, side), 1, flanked
        for length in range(2, _LONGEST + 1):
            last = (length - 1) * step
            heads &= deck >> last
            shape, crosses = shape | 1 << last, crosses | flanked >> last
            for x, y in plane.squares(heads & crosses & banks >> last + step):
                at = land.map.at(x, y)
                is_on_the_way = b"1" in on_the_way[at : at + last + 1 : step]
                is_square = all(flanked >> at + n * step & 1 for n in range(1, length - 1))
                rank = length + 3 * plane.dice.roll() - 5 * is_on_the_way
                spans += [(rank, at, shape)] * (is_square and length >= shortest)
    return [shape << at for _, at, shape in sorted(spans)[:200]]
