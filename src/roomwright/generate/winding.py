"""Finding a corridor that winds round whatever is in the way."""

from collections.abc import Iterable

from roomwright.generate.site import Passage, Placed, Site
from roomwright.grid import XY, ahead
from roomwright.rooms.ports import Port


def winding_passages(
    site: Site, room: Placed, others: Iterable[Placed], longest: int
) -> Iterable[Passage]:
    """The shortest passage to each of `others`, nearest first. The search runs on whole rows."""
    top, bottom = max(room.top - longest, 1), min(room.bottom + longest, site.height - 2)
    inside = (1 << site.width - 1) - 2
    lanes = {}
    for y in range(top, bottom + 1):
        near = site.rows[y - 1] | site.rows[y] | site.rows[y + 1]
        lanes[y] = inside & ~(near | near << 1 | near >> 1)
    starts = _mouths(room, lanes)
    goals = [
        (mouth, other, port) for other in others for mouth, port in _mouths(other, lanes).items()
    ]
    wave: dict[int, int] = {}
    for x, y in starts:
        wave[y] = wave.get(y, 0) | 1 << x
    waves: list[dict[int, int]] = []
    while wave and goals and len(waves) + 3 <= longest:
        waves.append(wave)
        met = set()
        for (x, y), other, port in goals:
            if wave.get(y, 0) >> x & 1 and other not in met:
                met.add(other)
                path = _back(waves, (x, y), port.side)
                first = starts[path[-1]]
                ends = ahead(room.square_of(first), first.side), ahead((x, y), port.side + 2)
                squares = [ends[0], *reversed(path), ends[1]]
                passage = Passage(room, first, other, port, _corners(squares), len(squares))
                if abs(passage.climb) <= passage.length + 1:
                    yield passage
        goals = [goal for goal in goals if goal[1] not in met] if met else goals
        spread: dict[int, int] = {}
        for y, bits in wave.items():
            lanes[y] &= ~bits
            for row, reach in ((y - 1, bits), (y, bits << 1 | bits >> 1), (y + 1, bits)):
                spread[row] = spread.get(row, 0) | reach
        wave = {y: fresh for y, bits in spread.items() if (fresh := bits & lanes.get(y, 0))}


def _mouths(room: Placed, lanes: dict[int, int]) -> dict[XY, Port]:
    """The square beyond each port's door, where there is a lane."""
    mouths = ((ahead(room.square_of(p), p.side, 2), p) for p in room.plan.footprint.ports)
    return {(x, y): port for (x, y), port in mouths if x > 0 and lanes.get(y, 0) >> x & 1}


def _back(waves: list[dict[int, int]], square: XY, side: int) -> list[XY]:
    """Back through the waves to the start, going straight on wherever it can."""
    path = [square]
    for wave in reversed(waves[:-1]):
        for turn in (0, 1, 3, 2):
            x, y = ahead(square, side + turn)
            if wave.get(y, 0) >> x & 1:
                square, side = (x, y), side + turn
                break
        path.append(square)
    return path


def _corners(squares: list[XY]) -> list[XY]:
    bends = [
        here
        for before, here, after in zip(squares, squares[1:], squares[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    return [squares[0], *bends, squares[-1]]
