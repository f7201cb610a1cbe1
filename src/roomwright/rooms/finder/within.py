"""What lies within a room and has no kind of its own: a dais, a cage, whatever it surrounds."""

from collections import Counter
from collections.abc import Iterator

from roomwright.rooms.finder.shapes import Shape, Shapes
from roomwright.sheet.tiles import ROCK


def take_bays(shapes: Shapes) -> None:
    """Give each shape what stands against its walls, inside its box."""
    ground = shapes.ground
    for shape in sorted(shapes, key=lambda shape: -len(shape.squares)):
        if not shape.notes and shapes.owner[min(shape.squares)] is shape:
            _take_bay(shapes, shape.squares, shape)
    for squares in (ground.pits, ground.floor):
        for patch in ground.patches(shapes.free(squares)):
            _take_bay(shapes, patch, None)


def _take_bay(shapes: Shapes, squares: set[int], shape: Shape | None) -> None:
    ground = shapes.ground
    box, rim = ground.box(squares), ground.rim(squares)
    touched = shapes.owners(rim)
    taken = set(squares)
    if touched:
        host = max((host for host in touched if host.box.holds(box)), key=_rank, default=None)
        # A dais may lead on to another room, but a passage between two rooms belongs to neither.
        if host and not shape and not _leads_only_to(shapes, host, squares, rim):
            host = None
    elif (host := _keeper(shapes, squares, rim, shape is not None)) and host.box.holds(box):
        bars = ground.rim(squares, corners=True) - ground.floor
        taken |= {square for square in bars if ground.in_box(square, host.box)}
    else:
        host = None
    if host:
        shapes.give(shapes.merge([shape, host]) if shape else host, taken)


def _leads_only_to(shapes: Shapes, host: Shape, squares: set[int], rim: set[int]) -> bool:
    """Whether they touch no room but the host, unless it is a dais that stands in the host."""
    levels = shapes.ground.levels
    own_levels = {levels[square] for square in squares}
    return all(
        room is host or (host.box.holds(room.box) and levels[square] not in own_levels)
        for square in rim
        if (room := shapes.owner.get(square))
    )


def _keeper(shapes: Shapes, cage: set[int], rim: set[int], is_room: bool) -> Shape | None:
    """The room that a walled-off place stands in, if that room lies just beyond its walls."""
    ground = shapes.ground
    if not rim.isdisjoint(ground.floor):
        return None
    beyond = {
        (step, shapes.owner[square + step])
        for square in rim
        for step in ground.sides
        if square - step in cage and ground.tiles[square] != ROCK and square + step in shapes.owner
    }
    sides = Counter(shape for _, shape in beyond if shape.squares is not cage)
    if not sides:
        return None
    keeper = max(sides, key=lambda shape: (sides[shape], _rank(shape)))
    doors = rim & ground.doors
    if not all(p in cage or p in keeper.squares for p in ground.rim(doors) & ground.floor):
        return None
    # A room in the crook of an L, behind a door, is the next room and not a cage.
    return keeper if sides[keeper] >= (3 if doors and is_room else 2) else None


def _rank(shape: Shape) -> tuple[int, ...]:
    return (len(shape.squares), *shape.box)


def take_holes(shapes: Shapes) -> None:
    """Give each shape all that it surrounds, but for rooms with a kind and what they surround."""
    ground = shapes.ground
    rooms = list(shapes)
    # Rooms and gaps tile the sheet. Region 0 is the outside, whose squares need no list.
    gaps = [set(), *ground.patches(ground.enclosed(shapes.owner))]
    regions = gaps + [shape.squares for shape in rooms]
    number = {square: index for index, region in enumerate(regions) for square in region}
    neighbours: list[set[int]] = [set() for _ in regions]
    for index in range(len(gaps), len(regions)):
        for near in {number.get(square, 0) for square in ground.rim(regions[index])}:
            neighbours[index].add(near)
            neighbours[near].add(index)
    anchors = [min(region, default=0) for region in regions]
    host: dict[int, int | None] = {0: None}
    for index, parent, is_cut_off in _search([sorted(near) for near in neighbours]):
        host[index] = parent if is_cut_off and parent >= len(gaps) else host[parent]
        if (around := host[index]) is not None:
            room = shapes.owner[anchors[around]]
            if index < len(gaps):
                shapes.give(room, regions[index])
            elif not (inner := shapes.owner[anchors[index]]).notes and inner is not room:
                shapes.merge([room, inner])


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
