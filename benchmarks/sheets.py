"""Large drawn sheets to measure on, each hard in its own way."""

import random

from roomwright.sheet import Note, Sheet, Thing
from roomwright.themes.loading import load_theme

PITCH = 10


def rooms(side):
    """Rooms of many sizes, one to each 10 by 10 block, with a note, a prop and passages."""
    rng = random.Random(1)
    kinds = [name for name, kind in load_theme(None).kinds.items() if kind.weight]
    grid = [["#"] * side for _ in range(side)]
    sheet = Sheet()
    corners = range(1, side - PITCH + 2, PITCH)
    for top in corners:
        for left in corners:
            width, height = rng.randint(4, 7), rng.randint(4, 7)
            for y in range(top, top + height):
                grid[y][left : left + width] = "." * width
            if left != corners[-1]:
                grid[top + 1][left : left + PITCH] = "." * PITCH
            if left == 1 and top != corners[-1]:
                for y in range(top, top + PITCH):
                    grid[y][2] = "."
            sheet.notes.append(Note(left, top, f"{rng.choice(kinds)}. Room {len(sheet.notes)}."))
            x, y = left + rng.randrange(width), top + rng.randrange(height)
            sheet.things.append(Thing("prop", x, y, name="crate"))
    return _finished(sheet, grid, corners[-1] + 1)


def maze(side):
    """One winding passage with no loop: the longest way that a sheet can hold."""
    rng = random.Random(1)
    grid = [["#"] * side for _ in range(side)]
    grid[1][1] = "."
    trail = [(1, 1)]
    while trail:
        x, y = trail[-1]
        onward = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        fresh = [
            (a, b) for a, b in onward if 0 < a < side - 1 and 0 < b < side - 1 and grid[b][a] == "#"
        ]
        if fresh:
            a, b = rng.choice(fresh)
            grid[b][a] = grid[(y + b) // 2][(x + a) // 2] = "."
            trail.append((a, b))
        else:
            trail.pop()
    return _finished(Sheet(), grid, side - 3 + side % 2)


def checkerboard(side):
    """Every open square a piece by itself: the most pieces, edges and faults."""
    grid = [[".#"[(x + y) % 2] for x in range(side)] for y in range(side)]
    return _finished(Sheet(), grid, side - 2)


def locks(side):
    """The maze's opposite for the proof: one long passage, with a lock every 40 squares."""
    grid = [["#"] * side for _ in range(side)]
    sheet = Sheet()
    lanes = range(1, side - 1, 2)
    for turn, y in enumerate(lanes):
        grid[y][1:-1] = "." * (side - 2)
        if y != lanes[-1]:
            grid[y + 1][1 if turn % 2 else -2] = "."
        for x in range(20, side - 20, 40):
            key = Thing("key", x + (9 if turn % 2 else -9), y, opens=f"{x} {y}")
            sheet.things += [key, Thing("door", x, y, lock=key.opens)]
    return _finished(sheet, grid, lanes[-1])


def _finished(sheet, grid, far):
    sheet.id = sheet.name = f"benchmark-{len(grid)}"
    sheet.squares = ["".join(row) for row in grid]
    sheet.things += [Thing("entrance", 1, 1), Thing("exit", far, far)]
    return sheet
