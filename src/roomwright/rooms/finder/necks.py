"""Splitting an area that has several kind notes.

The width of a place is the side of the largest square that fits there. A chamber is a peak of
width with the slopes that lead up to it, and a neck is the pass between two chambers.
"""

from roomwright.rooms.finder.areas import Area, Areas, KindNote, deciding
from roomwright.rooms.finder.flat import FlatSheet


def split_at_necks(areas: Areas) -> None:
    """Part the kind notes of each area, where a neck lies between them."""
    for area in areas:
        notes = deciding(area.notes)
        if len(notes) > 1 and len(parts := _parts(areas.flat, area, notes)) > 1:
            areas.drop(area)
            for part in parts:
                areas.start(part)


def _parts(flat: FlatSheet, area: Area, notes: list[KindNote]) -> list[set[int]]:
    sizes = _fitting_squares(flat, area.squares)
    chambers, passes = _chambers(flat, sizes)
    cover = _cover(flat, sizes, chambers)
    noted = {p: max(cover[p], (sizes[p], chambers[p]))[1] for p in (note.square for note in notes)}
    if len(set(noted.values())) < 2:
        return [area.squares]
    side_of, necks = _sides(set(chambers.values()), passes, set(noted.values()))
    wide = {
        p: size if size > necks.get(side_of[chambers[p]], 0) else 0 for p, size in sizes.items()
    }
    part_of = {
        square: side_of[chamber] for square, (_, chamber) in _cover(flat, wide, chambers).items()
    }
    # Narrow places go to the part that they open onto. One that joins two parts is a corridor.
    for narrows in flat.patches(area.squares.difference(part_of)):
        sides = {side_of[noted[square]] for square in narrows if square in noted}
        sides = sides or {part_of[square] for square in flat.rim(narrows) if square in part_of}
        if len(sides) == 1:
            part_of.update(dict.fromkeys(narrows, sides.pop()))
    parts: dict[int, set[int]] = {}
    for square, side in part_of.items():
        parts.setdefault(side, set()).add(square)
    # Where two parts overlap, one may be left with crumbs that are no room.
    return [
        patch
        for part in parts.values()
        for patch in flat.patches(part)
        if max(_fitting_squares(flat, patch).values()) > 1
    ]


def _fitting_squares(flat: FlatSheet, squares: set[int]) -> dict[int, int]:
    """In reading order, the side of the largest square whose last corner is on each square."""
    sizes: dict[int, int] = {}
    size, up = sizes.get, flat.stride
    for p in sorted(squares):
        sizes[p] = 1 + min(size(p - 1, 0), size(p - up, 0), size(p - up - 1, 0))
    return sizes


def _chambers(
    flat: FlatSheet, sizes: dict[int, int]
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
            for step in flat.around:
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
    flat: FlatSheet, sizes: dict[int, int], chambers: dict[int, int]
) -> dict[int, tuple[int, int]]:
    """The size and chamber of a fitting square that lies over each square, if any does."""
    reach: dict[int, tuple[int, int, int]] = {}
    down, nothing = flat.stride, (0, 0, 0)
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
