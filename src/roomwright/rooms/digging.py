"""Finding a corridor's course through the rock round a drawing."""

import heapq
from collections.abc import Callable, Iterable
from typing import NamedTuple

from roomwright.grid import CORNERS, XY, Box, beside
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.ways import Rank, Way

_STEP = 4
_TURN = 3
_GRAZE_CORNER = 5
_ENTERING = dict(zip(Rank, (0, 10, 30, 30, 40, 110), strict=True))
_WITHIN_THE_BOX = 40
_GRAZE_ROOM = 120
_GRAZE_CORRIDOR = 400

Arrival = Callable[[XY, int, int], Way | None]
"""Given a square, the level set out from and the squares dug so far: the way met there, if any."""


class Course(NamedTuple):
    """The squares to dig between two ways."""

    start: Way
    squares: list[XY]
    end: Way


def find_course(
    ground: DigMap, starts: Iterable[Way], arrival: Arrival, bounds: Box, aim: Box
) -> Course | None:
    """The cheapest course from any of `starts` to an arrival, searching toward `aim` first.

    It keeps a wall between itself and all that is open, unless the drawing leaves no room for one.
    """
    came_from: dict[XY, XY] = {}
    heap: list[tuple[int, int, int, XY, XY, int, Way, Way | None]] = []
    pushed = 0

    def offer(square: XY, previous: XY, cost: int, length: int, start: Way) -> None:
        nonlocal pushed
        if square in came_from or not bounds.holds(square) or not ground.is_outside(square):
            return
        if _makes_a_hall(ground, square, previous, came_from.get(previous)):
            return
        met = arrival(square, ground.open[start.square], length)
        for end in (None, met) if met else (None,):
            toll = _toll(ground, square, previous, end)
            if toll is not None:
                # Overstating what is left keeps the search narrow across open rock.
                left = 0 if end else (_STEP + 1) * aim.steps_to(Box(*square, *square))
                pushed += 1
                total = cost + toll
                entry = total + left, pushed, total, square, previous, length, start, end
                heapq.heappush(heap, entry)

    for way in starts:
        if not any(square in ground.dug for square in way.cut):
            behind = way.cut[-1] if way.cut else way.square
            offer(way.mouth, behind, _ENTERING[way.rank], 1 + len(way.cut), way)
    while heap and ground.effort > 0:
        _, _, cost, square, previous, length, start, end = heapq.heappop(heap)
        if end:
            squares = [square]
            while previous in came_from:
                squares.append(previous)
                previous = came_from[previous]
            if _keeps_off_itself(squares):
                return Course(start, [*start.cut, *reversed(squares), *end.cut], end)
        elif square not in came_from:
            came_from[square] = previous
            ground.effort -= 1
            onward = 2 * square[0] - previous[0], 2 * square[1] - previous[1]
            for step in beside(square):
                offer(step, square, cost + _TURN * (step != onward), length + 1, start)
    return None


def _keeps_off_itself(squares: list[XY]) -> bool:
    own = set(squares)
    touches = sum(neighbour in own for square in own for neighbour in beside(square))
    return len(own) == len(squares) and touches == 2 * (len(own) - 1)


def _toll(ground: DigMap, square: XY, previous: XY, end: Way | None) -> int | None:
    toll = _STEP + (_ENTERING[end.rank] if end else 0)
    if ground.is_one_room and ground.box.holds(square):
        # Going round keeps the outline as it was drawn.
        toll += _WITHIN_THE_BOX
    for neighbour in beside(square):
        if neighbour in ground.open and neighbour != previous:
            if neighbour in ground.off_limits:
                return None
            if not end or neighbour != end.square:
                toll += _GRAZE_CORRIDOR if neighbour in ground.dug else _GRAZE_ROOM
    x, y = square
    return toll + _GRAZE_CORNER * sum((x + dx, y + dy) in ground.open for dx, dy in CORNERS)


def _makes_a_hall(ground: DigMap, square: XY, previous: XY, before: XY | None) -> bool:
    """Whether digging here would leave corridor two squares wide, away from any room."""
    x, y = square
    for dx, dy in CORNERS:
        others = (x + dx, y), (x, y + dy), (x + dx, y + dy)
        if all(
            other in ground.dug or (other in (previous, before) and other not in ground.open)
            for other in others
        ) and not (ground.is_one_room and any(map(ground.box.holds, (square, *others)))):
            return True
    return False


def branches(ground: DigMap, corridor: Iterable[XY]) -> list[Way]:
    """The places where another corridor could branch off this one."""
    return [
        Way(square, side)
        for square in corridor
        for side, neighbour in enumerate(beside(square))
        if ground.is_outside(neighbour)
    ]
