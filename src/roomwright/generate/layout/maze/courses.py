"""New courses for the corridors: first the shortest along the lattice, and then winding ones.

One room or corridor changes at a time, and is put back if its new course cannot be dug.
"""

from collections import deque
from copy import copy
from itertools import product

from roomwright.generate.dice import Dice
from roomwright.generate.layout.maze.lattice import Approach, Course, Lattice, bends_in
from roomwright.generate.layout.passages import can_dig
from roomwright.generate.layout.site import Passage, Placed
from roomwright.generate.plan import OPEN
from roomwright.grid import XY, Box
from roomwright.rooms.ports import Port

Courses = dict[Passage, Course]

_PAIRS_TRIED = 12
_WALKS_COMPARED = 8
# These are counted in cells.
_MOST_DETOUR = 4
_LEAST_APART = 2
_REACH_IN_A_MAZE, _REACH = 5, 2
_SHARE_IN_A_MAZE = 0.6
"""How much of the rock within its reach a corridor should use. Branches get the rest."""
_CELLS_TO_A_BEND = 2.5
"""Outside a maze, how much longer a corridor may be made for the sake of one more bend."""


def lead_along(lattice: Lattice, moves_rooms: bool, dice: Dice) -> Courses:
    """Bring the corridors on to the lattice, and with them the junctions and perhaps the rooms."""
    site, courses = lattice.site, Courses()
    for room in site.rooms:
        if room.is_junction or (
            moves_rooms and room.choice.outline and not room.choice.node.square
        ):
            _line_up(lattice, room, courses, dice)
    # One that is hemmed in at first may have a way once its neighbours have moved.
    for passage in site.passages * 2:
        if passage not in courses:
            site.fill_in(passage)
            if course := _lead(lattice, passage, dice):
                courses[passage] = course
            site.take_squares(passage)
    return courses


def _line_up(lattice: Lattice, room: Placed, courses: Courses, dice: Dice) -> None:
    """Move a room into line with the cells, if all its corridors can follow."""
    site, pitch, home = lattice.site, lattice.pitch, (room.x, room.y)
    east = (lattice.columns.start - site.span[0] - room.x) % pitch
    south = (lattice.rows.start - site.span[0] - room.y) % pitch
    if not (east or south):
        return
    shifts = product({east, -(-east % pitch)}, {south, -(-south % pitch)})
    before = [copy(passage) for passage in room.passages]
    for passage in room.passages:
        site.fill_in(passage)
    for dx, dy in sorted(shifts, key=lambda shift: (abs(shift[0]) + abs(shift[1]), shift)):
        if site.can_move(room, home[0] + dx, home[1] + dy):
            site.move(room, home[0] + dx, home[1] + dy)
            if led := _lead_all(lattice, room.passages, dice):
                courses |= led
                return
            for passage, old in zip(room.passages, before, strict=True):
                passage.become(old)
    site.move(room, *home)
    for passage in room.passages:
        site.take_squares(passage)


def _lead_all(lattice: Lattice, passages: list[Passage], dice: Dice) -> Courses:
    """Dig them all, or else none."""
    led = Courses()
    for passage in dice.shuffled(passages):
        if (course := _lead(lattice, passage, dice)) is None:
            for dug in led:
                lattice.site.fill_in(dug)
            return {}
        led[passage] = course
        lattice.site.take_squares(passage)
    return led


def _lead(lattice: Lattice, passage: Passage, dice: Dice) -> Course | None:
    """Give a passage that has been filled in a short course along the lattice, if there is one."""
    pitch, has_a_gate = lattice.pitch, passage.gate != OPEN

    def cost(pair: tuple[Approach, Approach]) -> float:
        start, end = pair
        apart = (abs(start.cell[0] - end.cell[0]) + abs(start.cell[1] - end.cell[1])) / pitch
        # Ends that are too close leave nothing to wind, and a step aside spoils a cell.
        awkward = 3 * (apart < _LEAST_APART) + (not start.is_straight) + (not end.is_straight)
        return apart + 3 * awkward + 3 * dice.roll()

    starts = _approaches(lattice, passage.a, passage.port_a, has_a_gate)
    ends = _approaches(lattice, passage.b, passage.port_b, has_a_gate)
    for start, end in sorted(product(starts, ends), key=cost)[:_PAIRS_TRIED]:
        cells = [] if _would_touch(start, end) else _shortest(lattice, start, end, passage.corners)
        if cells and _follow(lattice, passage, course := Course(start, cells, end)):
            return course
    return None


def _approaches(lattice: Lattice, room: Placed, port: Port, has_a_gate: bool) -> list[Approach]:
    """The best few on each side. A drawn room keeps its port, since each may lead elsewhere."""
    found = []
    for ports in [[port]] if room.choice.template.drawing else room.choice.template.sides:
        own = [way for each in ports[:7] for way in lattice.approaches(room, each, has_a_gate)]
        found += sorted(own, key=lambda approach: not approach.is_straight)[:2]
    return found


def _would_touch(start: Approach, end: Approach) -> bool:
    if start.cell == end.cell and start.is_straight and end.is_straight:
        return False
    return any(ours.grown(1).steps_to(theirs) <= 0 for ours in start.boxes for theirs in end.boxes)


def _shortest(lattice: Lattice, start: Approach, end: Approach, near: list[XY]) -> list[XY]:
    """The cells from one to the other, not far from some squares. None if there is no way."""
    window = Box.round([*near, start.cell, end.cell]).grown(_MOST_DETOUR * lattice.pitch)
    barred = lattice.cells_by(start) | lattice.cells_by(end)
    onward = {end.cell: end.cell}
    for cell in (todo := [end.cell]):
        if cell == start.cell:
            cells = [cell]
            while cells[-1] != end.cell:
                cells.append(onward[cells[-1]])
            return cells
        for other in lattice.beside(cell):
            is_new = other not in onward and other not in barred
            if is_new and window.holds(other) and lattice.is_free(other):
                onward[other] = cell
                todo.append(other)
    return []


def _follow(lattice: Lattice, passage: Passage, course: Course) -> bool:
    """Make it the passage's own, if it has space for the passage's steps and gate."""
    new = lattice.passage_by(course, passage)
    if is_fit := can_dig(lattice.site, new):
        passage.become(new)
    return is_fit


def wind(lattice: Lattice, courses: Courses, is_a_maze: bool, dice: Dice) -> None:
    """Send each corridor on a random walk through its own share of the rock."""
    site = lattice.site
    reach = _REACH_IN_A_MAZE if is_a_maze else _REACH
    # The players' copy leaves out the way to a secret room, and a large blank would give it away.
    plain = {way: own for way, own in courses.items() if not (is_a_maze and way.gate.is_secret)}
    for passage, ground in _share_out(lattice, plain, reach).items():
        course = courses[passage]
        walks = [_walk(lattice, course, ground, dice) for _ in range(_WALKS_COMPARED)]
        if is_a_maze:
            walks.sort(key=lambda cells: abs(len(cells) - _SHARE_IN_A_MAZE * len(ground)))
        else:
            walks.sort(key=lambda cells: len(cells) - _CELLS_TO_A_BEND * len(bends_in(cells)))
        site.fill_in(passage)
        for cells in walks:
            if _follow(lattice, passage, winding := course._replace(cells=cells)):
                courses[passage] = winding
                break
        site.take_squares(passage)


def _share_out(lattice: Lattice, courses: Courses, reach: int) -> dict[Passage, set[XY]]:
    """The corridors claim free cells by turns, so that a short one gets as many as a long one."""
    free = lattice.free_cells()
    grounds = {passage: set(course.cells) for passage, course in courses.items()}
    claims = deque(
        (grounds[way], deque((cell, reach) for cell in course.cells))
        for way, course in courses.items()
    )
    while claims:
        ground, edge = claim = claims.popleft()
        while edge and (not edge[0][1] or free.isdisjoint(lattice.beside(edge[0][0]))):
            edge.popleft()
        if edge:
            cell = next(cell for cell in lattice.beside(edge[0][0]) if cell in free)
            free.remove(cell)
            ground.add(cell)
            edge.append((cell, edge[0][1] - 1))
            claims.append(claim)
    return grounds


def _walk(lattice: Lattice, course: Course, ground: set[XY], dice: Dice) -> list[XY]:
    """From end to end, never crossing itself, and backing out of wherever it gets stuck."""
    cells, left = [course.start.cell], ground - {course.start.cell}
    while cells[-1] != course.end.cell:
        if onward := [cell for cell in lattice.beside(cells[-1]) if cell in left]:
            cells.append(dice.pick(onward))
            left.remove(cells[-1])
        else:
            cells.pop()
    return cells
