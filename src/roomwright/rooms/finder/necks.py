"""Splitting a shape that has several kind notes.

The width of a place is the side of the largest square that fits there. A chamber is a peak of
width with the slopes that lead up to it, and a neck is the pass between two chambers.
"""

from roomwright.rooms.finder.ground import Ground
from roomwright.rooms.finder.shapes import KindNote, Shape, Shapes, deciding


def split_at_necks(shapes: Shapes) -> None:
    """Part the kind notes of each shape, where a neck lies between them."""
    for shape in shapes:
        notes = deciding(shape.notes)
        if len(notes) > 1 and len(parts := _parts(shapes.ground, shape, notes)) > 1:
            shapes.drop(shape)
            for part in parts:
                shapes.start(part)


def _parts(ground: Ground, shape: Shape, notes: list[KindNote]) -> list[set[int]]:
    sizes = _fitting_squares(ground, shape.squares)
    chambers, passes = _chambers(ground, sizes)
    cover = _cover(ground, sizes, chambers)
    noted = {p: max(cover[p], (sizes[p], chambers[p]))[1] for p in (note.square for note in notes)}
    if len(set(noted.values())) < 2:
        return [shape.squares]
    side_of, necks = _sides(set(chambers.values()), passes, set(noted.values()))
    wide = {
        p: size if size > necks.get(side_of[chambers[p]], 0) else 0 for p, size in sizes.items()
    }
    part_of = {
        square: side_of[chamber] for square, (_, chamber) in _cover(ground, wide, chambers).items()
    }
    # Narrow places go to the part that they open onto. One that joins two parts is a corridor.
    for narrows in ground.patches(shape.squares.difference(part_of)):
        sides = {side_of[noted[square]] for square in narrows if square in noted}
        sides = sides or {part_of[square] for square in ground.rim(narrows) if square in part_of}
        if len(sides) == 1:
            part_of.update(dict.fromkeys(narrows, sides.pop()))
    parts: dict[int, set[int]] = {}
    for square, side in part_of.items():
        parts.setdefault(side, set()).add(square)
    # Where two parts overlap, one may be left with crumbs that are no room.
    return [
        patch
        for part in parts.values()
        for patch in ground.patches(part)
        if max(_fitting_squares(ground, patch).values()) > 1
    ]


def _fitting_squares(ground: Ground, squares: set[int]) -> dict[int, int]:
    """In reading order, the side of the largest square whose last corner is on each square."""
    sizes: dict[int, int] = {}
    size, up = sizes.get, ground.stride
    for p in sorted(squares):
        sizes[p] = 1 + min(size(p - 1, 0), size(p - up, 0), size(p - up - 1, 0))
    return sizes


def _chambers(
    ground: Ground, sizes: dict[int, int]
) -> tuple[dict[int, int], dict[tuple[int, int], int]]:
    """Each square's chamber, known by its peak, and the width of the pass between neighbours."""
    by_size: dict[int, list[int]] = {}
    for square, size in sizes.items():
        by_size.setdefault(size, []).append(square)
    chambers: dict[int, int] = {}
    passes: dict[tuple[int, int], int] = {}
    slopes: dict[int, list[int]] = {}

    def spread(front: list[int], size: int) -> None:
        for square in front:
            chamber = chambers[square]
            for step in ground.around:
                near = square + step
                if (other := chambers.get(near)) is not None:
                    if other != chamber:
                        pair = (min(chamber, other), max(chamber, other))
                        passes[pair] = max(passes.get(pair, 0), min(size, sizes[near]))
                elif near in sizes:
                    chambers[near] = chamber
                    (front if sizes[near] == size else slopes.setdefault(sizes[near], [])).append(
                        near
                    )

    for size in sorted(by_size, reverse=True):
        spread(slopes.pop(size, []), size)
        for square in by_size[size]:
            if square not in chambers:
                chambers[square] = square
                spread([square], size)
    return chambers, passes


def _cover(
    ground: Ground, sizes: dict[int, int], chambers: dict[int, int]
) -> dict[int, tuple[int, int]]:
    """The size and chamber of a fitting square that lies over each square, if any does."""
    reach: dict[int, tuple[int, int, int]] = {}
    down, nothing = ground.stride, (0, 0, 0)
    for p, size in reversed(sizes.items()):
        left, width, chamber = max(
            reach.get(p + 1, nothing),
            reach.get(p + down, nothing),
            reach.get(p + down + 1, nothing),
        )
        reach[p] = max((left - 1, width, chamber), (size, size, chambers[p]))
    return {p: (width, chamber) for p, (left, width, chamber) in reach.items() if left > 0}


def _sides(
    chambers: set[int], passes: dict[tuple[int, int], int], named: set[int]
) -> tuple[dict[int, int], dict[int, int]]:
    """Join chambers, widest pass first, but never two named ones. Also each side's widest neck."""
    leader = {chamber: chamber for chamber in chambers}

    def side(chamber: int) -> int:
        while leader[chamber] != chamber:
            leader[chamber] = leader[leader[chamber]]
            chamber = leader[chamber]
        return chamber

    necks: dict[int, int] = {}
    for pair, width in sorted(passes.items(), key=lambda item: (-item[1], item[0])):
        one, other = sorted(map(side, pair), key=named.__contains__)
        if one not in named:
            leader[one] = other
        elif one != other:
            necks.setdefault(one, width)
            necks.setdefault(other, width)
    return {chamber: side(chamber) for chamber in chambers}, necks
