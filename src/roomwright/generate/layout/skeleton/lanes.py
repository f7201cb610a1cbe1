"""Keeping a way out for every corridor that is still to be dug.

Each room has a lane for each link that it still lacks: a course for a corridor, from one of its
ports to the open rock round the floor. No two lanes touch. A room or a corridor may be laid over a
lane only if the lane can then find another course, so nothing that is still to come gets shut in.
"""

from itertools import pairwise
from typing import NamedTuple

from roomwright.generate.layout.routing import Window
from roomwright.generate.layout.site import Placed, row_across
from roomwright.grid import XY, Box, ahead
from roomwright.rooms.ports import Port


class Lane(NamedTuple):
    squares: int
    walls: int
    """Its squares and those round them, which must stay rock."""
    port: Port


Lanes = dict[Placed, list[Lane]]

_ORDERS_TRIED = 6


def squares_in(lanes: Lanes, but: tuple[Placed, ...] = ()) -> int:
    bits = 0
    for room, own in lanes.items():
        for lane in own if room not in but else ():
            bits |= lane.squares
    return bits


def mended(window: Window, lanes: Lanes, needs: dict[Placed, int], built: Box) -> Lanes | None:
    """Lanes for all the `needs`, with the old ones where they are still clear; None if
    there are none.

    `built` is the box round all that is laid.
    """
    taken = window.taken
    own = {room: lanes.get(room, []) for room, count in needs.items() if count}
    kept = {
        room: [lane for lane in own[room] if not lane.walls & taken][: needs[room]] for room in own
    }
    # Lanes side by side can bend round a new room together only if each keeps to its own port.
    broken = [
        (room, stub)
        for room in own
        for stub in _stubs(window, room, own[room])[: needs[room] - len(kept[room])]
    ]
    order = list(own)
    for _ in range(_ORDERS_TRIED):
        trial = {room: list(lanes) for room, lanes in kept.items()}
        if (first := _redirect(window, trial, broken, built)) is not None:
            broken = (
                [broken[first], *reversed(broken[:first]), *broken[first + 1 :]]
                if first
                else broken[1:]
            )
            continue
        stuck = _fill(window, trial, needs, order, built)
        if stuck is None:
            return trial
        if not _find(window, stuck, 0, built):
            return None
        # Other lanes have taken its only courses, so those near it begin again, after it.
        near = window.grid.of(stuck.block.grown(10))
        kept = {room: [lane for lane in kept[room] if not lane.squares & near] for room in kept}
        broken, order = [], [stuck, *(room for room in order if room is not stuck)]
    return None


def _stubs(window: Window, room: Placed, lanes: list[Lane]) -> list[Lane]:
    """The first squares of the lanes that have been built over, where those are still clear."""
    ports = [lane.port for lane in lanes if lane.walls & window.taken]
    stubs = (_lane(window, room, port, [window.mouth(room, port)]) for port in ports)
    return [stub for stub in stubs if not stub.walls & window.taken]


def _redirect(
    window: Window, lanes: Lanes, stubs: list[tuple[Placed, Lane]], built: Box
) -> int | None:
    """Lead each stub on into a lane, as far as the position of the first that finds no course."""
    held = squares_in(lanes) | sum(stub.squares for _, stub in stubs)
    for position, (room, stub) in enumerate(stubs):
        lane = _find(window, room, held & ~stub.squares, built, stub.port)
        if lane is None:
            return position
        lanes[room].append(lane)
        held |= lane.squares
    return None


def best_effort(window: Window, needs: dict[Placed, int], built: Box) -> Lanes:
    """As many of the lanes as can be had."""
    lanes: Lanes = {room: [] for room in needs}
    for room in needs:
        _fill(window, lanes, needs, [room], built)
    return lanes


def _fill(
    window: Window, lanes: Lanes, needs: dict[Placed, int], order: list[Placed], built: Box
) -> Placed | None:
    """Add the missing lanes, as far as the first room for which none is found."""
    held = squares_in(lanes)
    for room in order:
        while len(lanes[room]) < needs[room]:
            lane = _find(window, room, held, built)
            if lane is None:
                return room
            lanes[room].append(lane)
            held |= lane.squares
    return None


def _find(
    window: Window, room: Placed, held: int, built: Box, only: Port | None = None
) -> Lane | None:
    grid, site = window.grid, window.site
    obstacles = window.taken | held
    # A port must have some of the floor's own ground before it, or nothing could be dug there.
    inside = Box(2, 2, site.width - 3, site.height - 3)
    free = window.clear_of(obstacles)
    found, starts = window.mouths([room])
    starts &= free & (grid.bit(window.mouth(room, only)) if only else grid.of(inside))
    mouths = {square: found[square][1] for square in grid.squares(starts)}
    outward = sorted(mouths.items(), key=lambda each: built.steps_to_edge(each[0], each[1].side))
    for square, port in outward[:: 1 + len(outward) // 4]:
        lane = _lane(window, room, port, [square], port.side)
        if not lane.walls & obstacles:
            return lane
    beyond = grid.all ^ grid.of(built.grown(2))
    waves = []
    for wave in grid.waves(starts, free):
        waves.append(wave)
        for square in grid.squares(wave & beyond):
            side = min(range(4), key=lambda side: built.steps_to_edge(square, side))
            path = window.back(waves, square, side ^ 2)[::-1]
            lane = _lane(window, room, mouths[path[0]], path, side)
            if not lane.walls & obstacles:
                return lane
            break
    return None


def _lane(
    window: Window, room: Placed, port: Port, path: list[XY], side: int | None = None
) -> Lane:
    """Out of a port, along a path, and then straight on toward one side of the window."""
    grid, (before, after) = window.grid, window.site.span
    far = path[-1]
    if side is not None:
        far = ahead(far, side, max(grid.box.steps_to_edge(far, side), 0))
    turns = [
        path[0],
        *(
            q
            for p, q, r in zip(path, path[1:], path[2:], strict=False)
            if p[0] != r[0] and p[1] != r[1]
        ),
        path[-1],
        far,
    ]
    squares = walls = 0
    for p, q in pairwise(turns):
        left, right = (p[0], q[0]) if p[0] < q[0] else (q[0], p[0])
        top, bottom = (p[1], q[1]) if p[1] < q[1] else (q[1], p[1])
        box = Box(left - before, top - before, right + after, bottom + after)
        squares, walls = squares | grid.of(box), walls | grid.of(box.grown(1))
    door = ahead(room.square_of(port), port.side)
    wider = port.span[0] + 1, port.span[1] + 1
    squares |= grid.of(Box.round([*row_across(door, port.side, port.span).corners(), path[0]]))
    return Lane(squares, walls | grid.of(row_across(door, port.side, wider)), port)
