"""What lies within a room and has no kind of its own: a dais, a cage, whatever it surrounds."""

from collections import Counter
from collections.abc import Iterator

from roomwright.grid import Box
from roomwright.rooms.finder.areas import Area, Areas
from roomwright.sheet.tiles import ROCK


def take_bays(areas: Areas) -> None:
    """Give each area what stands against its walls, inside its box."""
    flat = areas.flat
    for area in sorted(areas, key=lambda area: -len(area.squares)):
        if not area.notes and areas.owner[min(area.squares)] is area:
            _take_bay(areas, area.squares, area)
    for squares in (flat.pits, flat.floor):
        for patch in flat.patches(areas.free(squares)):
            _take_bay(areas, patch, None)


def _take_bay(areas: Areas, squares: set[int], area: Area | None) -> None:
    flat = areas.flat
    box, rim = flat.box(squares), flat.rim(squares)
    touched = areas.owners(rim)
    taken = set(squares)
    if touched:
        host = max((host for host in touched if _encloses(host, box)), key=_rank, default=None)
        # A dais may lead on to another room, but a passage between two rooms belongs to neither.
        if host and not area and not _leads_only_to(areas, host, squares, rim):
            host = None
    elif (host := _keeper(areas, squares, rim, area is not None)) and _encloses(host, box):
        bars = flat.rim(squares, corners=True) - flat.floor
        taken |= {square for square in bars if flat.in_box(square, host.box)}
    else:
        host = None
    if host:
        areas.give(areas.merge([area, host]) if area else host, taken)


def _leads_only_to(areas: Areas, host: Area, squares: set[int], rim: set[int]) -> bool:
    """Whether they touch no room but the host, unless it is a dais that stands in the host."""
    levels = areas.flat.levels
    own_levels = {levels[square] for square in squares}
    return all(
        room is host or (_encloses(host, room.box) and levels[square] not in own_levels)
        for square in rim
        if (room := areas.owner.get(square))
    )


def _keeper(areas: Areas, cage: set[int], rim: set[int], is_room: bool) -> Area | None:
    """The room that a walled-off place stands in, if that room lies just beyond its walls."""
    flat = areas.flat
    if not rim.isdisjoint(flat.floor):
        return None
    beyond = {
        (step, areas.owner[square + step])
        for square in rim
        for step in flat.sides
        if square - step in cage and flat.tiles[square] != ROCK and square + step in areas.owner
    }
    sides = Counter(area for _, area in beyond if area.squares is not cage)
    if not sides:
        return None
    keeper = max(sides, key=lambda area: (sides[area], _rank(area)))
    doors = rim & flat.doors
    if not all(p in cage or p in keeper.squares for p in flat.rim(doors) & flat.floor):
        return None
    # A room in the crook of an L, behind a door, is the next room and not a cage.
    return keeper if sides[keeper] >= (3 if doors and is_room else 2) else None


def _encloses(host: Area, box: Box) -> bool:
    return all(map(host.box.holds, box.corners()))


def _rank(area: Area) -> tuple[int, ...]:
    return (len(area.squares), *area.box)


def take_holes(areas: Areas) -> None:
    """Give each area all that it surrounds, but for rooms with a kind and what they surround."""
    flat = areas.flat
    rooms = list(areas)
    # Rooms and gaps tile the sheet. Region 0 is the outside, whose squares need no list.
    gaps = [set(), *flat.patches(flat.enclosed(areas.owner))]
    regions = gaps + [area.squares for area in rooms]
    number = {square: index for index, region in enumerate(regions) for square in region}
    neighbours: list[set[int]] = [set() for _ in regions]
    for index in range(len(gaps), len(regions)):
        for near in {number.get(square, 0) for square in flat.rim(regions[index])}:
            neighbours[index].add(near)
            neighbours[near].add(index)
    anchors = [min(region, default=0) for region in regions]
    host: dict[int, int | None] = {0: None}
    for index, parent, is_cut_off in _search([sorted(near) for near in neighbours]):
        host[index] = parent if is_cut_off and parent >= len(gaps) else host[parent]
        if (around := host[index]) is not None:
            room = areas.owner[anchors[around]]
            if index < len(gaps):
                areas.give(room, regions[index])
            elif not (inner := areas.owner[anchors[index]]).notes and inner is not room:
                areas.merge([room, inner])


def _search(neighbours: list[list[int]]) -> Iterator[tuple[int, int, bool]]:
    """Each node after its parent in a depth-first search from node 0.

    The flag is true if every way from the node back to node 0 goes through the parent.
    """
    order, lowest, parents = {0: 0}, {0: 0}, {}
    stack = [(0, iter(neighbours[0]))]
    while stack:
        node, rest = stack[-1]
        for near in rest:
            if near not in order:
                order[near] = lowest[near] = len(order)
                parents[near] = node
                stack.append((near, iter(neighbours[near])))
                break
            lowest[node] = min(lowest[node], order[near])
        else:
            stack.pop()
            if stack:
                lowest[parents[node]] = min(lowest[parents[node]], lowest[node])
    for node, parent in parents.items():
        yield node, parent, lowest[node] >= order[parent]
