"""The orderly arrangements: where each would stand its pieces, and which way they would face.

Each is a function of a `Setting`. None minds doorways or ways through; `furniture.py` does.
"""

from collections.abc import Callable
from dataclasses import dataclass

from roomwright.generate.furnish.interior import Interior, Lines

Places = list[tuple[int, int]]
"""Sets of squares, each with the side that the pieces on them face."""


@dataclass(slots=True, eq=False, repr=False)
class Setting:
    """A room part way through being furnished."""

    room: Interior
    lines: Lines
    head: int
    """The side that the room is turned to."""
    free: int = 0
    """The squares that the next pieces may stand on."""
    alone: bool = False
    """Whether the next piece may not be doubled to sit on the middle of an even width."""
    last: int = 0
    """The squares of the latest piece of the `MAIN` arrangements."""

    @property
    def middle_files(self) -> int:
        files = self.lines.files
        return files[(len(files) - 1) // 2] if self.alone else self.lines.axis

    @property
    def rank_of_last(self) -> int:
        for index, rank in enumerate(self.lines.ranks):
            if rank & self.last:
                return index
        return 0

    def pair_of_files(self, out: int) -> int:
        """The two files that lie this far out from the axis."""
        files = self.lines.files
        index = (len(files) - 1) // 2 - out
        return files[index] | files[~index] if index >= 0 else 0

    def pair_in(self, bits: int, outs: tuple[int, ...]) -> int:
        """Two free squares of a set, as far from the axis as the first of `outs` that has both."""
        for out in outs:
            if (pair := bits & self.free & self.pair_of_files(out)) & pair - 1:
                return pair
        return 0

    def off_the_sides(self, bits: int) -> Places:
        """Those of these squares that are by a side wall, facing away from it."""
        left, backed = self.head ^ 1, self.room.backed
        return [(bits & backed[left], left ^ 2), (bits & backed[left ^ 2], left)]


def _spaced(lines: tuple[int, ...], margin: int = 1) -> int:
    """Every other line, the same from either end."""
    count = len(lines)
    if count % 2:
        return sum(lines[margin : count - margin : 2])
    half = range(count // 2 - 2, margin - 1, -2) or range(1)
    return sum(lines[index] | lines[~index] for index in half)


def _margin(lines: tuple[int, ...]) -> int:
    """How wide a walk to leave by the walls."""
    return 2 if len(lines) >= 9 else 1


def _in_runs(bits: int, room: Interior, side: int) -> int:
    """The squares that have another beside them: a shelf does not follow a curve."""
    return bits & (room.moved(bits, side) | room.moved(bits, side ^ 2))


def _on_the_axis(s: Setting, within: int) -> Places:
    """The free place among these squares that is nearest to the head."""
    ranks, files = s.lines.ranks, s.middle_files & within & s.free
    for rank in ranks[: len(ranks) // 2 + 1]:
        if rank & files:
            return [(rank & files, s.head ^ 2)]
    return []


def _head(s: Setting) -> Places:
    return _on_the_axis(s, s.room.backed[s.head])


def _dais(s: Setting) -> Places:
    return _on_the_axis(s, s.room.raised if s.room.raised & s.middle_files & s.free else -1)


def _flank(s: Setting) -> Places:
    rank = s.lines.ranks[s.rank_of_last]
    outs = (2, 1, 3) if len(s.lines.files) >= 7 else (1, 2)
    return [(s.pair_in(rank, outs), s.head ^ 2)]


def _back(s: Setting) -> Places:
    wall = s.room.backed[s.head] & s.lines.ranks[0]
    if len(s.lines.files) >= 5:
        wall &= ~(s.lines.files[0] | s.lines.files[-1])
    return [(wall, s.head ^ 2)]


def _foot(s: Setting) -> Places:
    ranks = s.lines.ranks
    wall = s.room.backed[s.head ^ 2] & ~sum(ranks[: len(ranks) // 2])
    return [(s.pair_in(wall, (2, 1, 3)), s.head)]


def _sides(s: Setting) -> Places:
    room, side = s.room, s.head ^ 1
    # Between pillars that stand close to the wall, pieces would shut off the squares behind them.
    behind = s.off_the_sides(room.moved(room.pillars, side) | room.moved(room.pillars, side ^ 2))
    return behind if behind[0][0] else s.off_the_sides(_spaced(s.lines.ranks))


def _walls(s: Setting) -> Places:
    ranks = s.lines.ranks
    places = s.off_the_sides(~(ranks[0] | ranks[-1]) if len(ranks) >= 4 else -1)
    return [(_in_runs(bits, s.room, s.head), facing) for bits, facing in places]


def _corners(s: Setting) -> Places:
    ranks, files, room = s.lines.ranks, s.lines.files, s.room
    inside = room.walk | room.pit
    for index in range(min(len(ranks), len(files)) // 2):
        pair = (files[index] | files[~index]) & (room.by_a_wall if index == 0 else inside)
        if pair & (ranks[index] | ranks[~index]):
            return [(pair & ranks[index], s.head ^ 2), (pair & ranks[~index], s.head)]
    return []


def _centre(s: Setting) -> Places:
    ranks = s.lines.ranks
    return [(ranks[(len(ranks) - 1) // 2] & s.middle_files, s.head ^ 2)]


def _ring(s: Setting) -> Places:
    ranks = s.lines.ranks
    middle = (len(ranks) - 1) // 2
    outs = (2, 3, 1, 4) if min(len(ranks), len(s.lines.files)) >= 7 else (1, 2)
    for out in outs:
        pair = s.pair_of_files(out) & s.free if out <= middle else 0
        if pair and (pair & (ranks[middle - out] | ranks[middle + out])).bit_count() == 4:
            return [(pair & ranks[middle - out], s.head ^ 2), (pair & ranks[middle + out], s.head)]
    return []


def _table(s: Setting) -> Places:
    along, across = s.lines.ranks, s.lines.files
    is_crosswise = len(across) > len(along) + 1
    if is_crosswise:
        along, across = across, along
    margin = 2 if len(along) >= 7 else 1 + (len(along) == 6)
    length, middle = sum(along[margin:-margin]), (len(across) - 1) // 2
    if s.last and not is_crosswise:
        length &= ~sum(along[: s.rank_of_last + 2])
    choices = [length & (across[middle] | across[~middle])]
    if len(across) >= 7:
        two = length & (across[middle - 2] | across[~middle + 2])
        choices.insert(0 if len(across) >= 9 else 1, two)
    # Half a table, with a pillar or a pool where the rest should be, is worse than none.
    table = next((bits for bits in choices if bits & s.free == bits), 0)
    if not table and not choices[0] & s.room.pillars:
        # But a long one may stop short of the water.
        whole = sum(part for line in along if (part := choices[0] & line) & s.free == part)
        table = _in_runs(whole, s.room, s.head ^ is_crosswise)
    return [(table, s.head ^ (2 if is_crosswise else 1))]


def _around(s: Setting) -> Places:
    places = [(s.room.moved(s.last, side) & ~s.last & s.free, side ^ 2) for side in range(4)]
    longest = max(bits.bit_count() for bits, _ in places)
    return [place for place in places if longest < 3 or place[0].bit_count() > longest // 2]


def _seat(s: Setting) -> Places:
    choices = ((s.room.moved(s.last, side) & s.free, side ^ 2) for side in (s.head, s.head ^ 2))
    return [next((place for place in choices if place[0]), (0, 0))]


def _rows(s: Setting) -> Places:
    ranks, files = s.lines.ranks, s.lines.files
    rows = sum(ranks[s.rank_of_last + 2 : -1 if len(ranks) > 5 else None : 2]) & ~s.lines.axis
    return [(rows & ~s.room.by_a_wall if len(files) >= 7 else rows, s.head)]


def _stacks(s: Setting) -> Places:
    ranks = s.lines.ranks
    length = sum(ranks[2 if len(ranks) >= 6 else 1 : -1]) & ~s.room.by_a_wall
    if len(ranks) >= 9:
        length &= ~ranks[len(ranks) // 2]
    return [(_in_runs(length & _spaced(s.lines.files) & s.free, s.room, s.head), s.head ^ 1)]


def _grid(s: Setting) -> Places:
    ranks, files = s.lines.ranks, s.lines.files
    grid = _spaced(ranks, _margin(ranks)) & _spaced(files, _margin(files))
    return [(grid & ~s.room.by_a_wall if min(len(ranks), len(files)) > 4 else grid, s.head ^ 2)]


def _aisle(s: Setting) -> Places:
    files, margin = s.lines.files, _margin(s.lines.files)
    pair = files[margin] | files[~margin] if len(files) >= 5 else 0
    return [(pair & _spaced(s.lines.ranks), s.head ^ 2)]


def _runner(s: Setting) -> Places:
    runner = sum(s.lines.ranks[s.rank_of_last + 2 if s.last else 1 : -1]) & s.lines.axis
    return [(runner if runner & s.free == runner else 0, s.head ^ 2)]


ORDERLY: dict[str, Callable[[Setting], Places]] = {
    "head": _head,
    "dais": _dais,
    "flank": _flank,
    "back": _back,
    "foot": _foot,
    "sides": _sides,
    "walls": _walls,
    "corners": _corners,
    "centre": _centre,
    "ring": _ring,
    "table": _table,
    "around": _around,
    "seat": _seat,
    "rows": _rows,
    "stacks": _stacks,
    "grid": _grid,
    "aisle": _aisle,
    "runner": _runner,
}
MAIN = ("head", "dais", "centre", "table", "back")
"""The arrangements that `flank`, `around` and `seat` go by."""
