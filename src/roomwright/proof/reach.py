"""The squares that a walker never gets to."""

from collections.abc import Sequence

from roomwright.proof.ground import FREE_BIT, Ground
from roomwright.proof.packed import marked, pack, unpack
from roomwright.proof.verdict import Place
from roomwright.proof.walker import Walker
from roomwright.sheet import Sheet


def unreached(sheets: Sequence[Sheet], start: Place | None = None) -> list[Place]:
    """The free squares out of reach, sealed or not, in reading order.

    The walk begins at `start`, else at the first entrance, else on the first free square, so that
    a drawing with no entrance yet still shows which of its parts are not joined.

    >>> unreached([Sheet(squares=["..#."])])
    [(0, 3, 0)]
    """
    ground = Ground(sheets)
    walker = Walker(ground)
    if start is not None:
        walker.set_out(ground.spot(*start))
    elif ground.entrances:
        walker.set_out(ground.entrances[0])
    elif walker.pieces.count:
        walker.set_out(walker.pieces.first_spot(1))
    walker.find_covers()
    return list(map(ground.place, missed(ground, walker.footprints())))


def missed(ground: Ground, footprints: bytearray) -> list[int]:
    """The free spots with no footprint."""
    return marked(unpack(ground.having(FREE_BIT) ^ pack(footprints), ground.size))
