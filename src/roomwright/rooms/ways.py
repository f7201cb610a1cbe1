"""Where a drawing may be entered."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from roomwright.grid import XY, ahead, beside
from roomwright.rooms.cutting import cut_out
from roomwright.rooms.ground import Ground

# Trying each zone of a piece as its front costs a walk, so only the likeliest are tried.
_MOST_ZONES_TRIED = 8


class Way(NamedTuple):
    """An open square that a corridor may meet, on one of its sides."""

    square: XY
    side: int
    cut: tuple[XY, ...] = ()
    """The wall square between a drawn door and the outside."""
    drawn: bool = False
    """Whether the drawing asks for a way here, by a door, a mark or half a corridor."""

    @property
    def mouth(self) -> XY:
        """The first square outside."""
        return ahead(self.square, self.side, len(self.cut) + 1)


class Front(NamedTuple):
    """The part of a piece that lies before its locks, and the ways into it."""

    squares: list[XY]
    ways: list[Way]


class Entries:
    """Finds a front for each piece. A laid room is entered by its doorways if it has any;
    a pinned drawing, which may hold many rooms, by its open edges as well."""

    def __init__(
        self, ground: Ground, marks: Container[XY] = (), entrance: XY | None = None, *, pinned: bool
    ) -> None:
        self.ground, self.marks, self.entrance, self.pinned = ground, marks, entrance, pinned
        self.barriers = set(ground.locks)
        if pinned:
            self.barriers |= {square for square, type in ground.doors.items() if type == "cover"}

    def fronts(self, pieces: list[list[XY]], needed: Sequence[list[XY]]) -> list[Front]:
        """A front for each piece that has a way in. The `needed` ones have one cut if they must."""
        ground = self.ground
        found = {piece[0]: self._front(piece) for piece in pieces}
        for piece, front in zip(pieces, found.values(), strict=True):
            if len(front.squares) < len(piece):
                ground.shunned |= set(piece).difference(front.squares)
        for front in found.values() if ground.shunned else ():
            front.ways[:] = [w for w in front.ways if ground.shunned.isdisjoint(beside(w.mouth))]
        entered = {s for front in found.values() if front.ways for s in front.squares}
        for first, front in found.items():
            if (
                not front.ways
                and not self.pinned
                and (way := self._cut_before_a_door(front.squares))
            ):
                found[first] = Front([*front.squares, way.square], [way])
                entered.update(found[first].squares)
        for piece in needed:
            front = found[piece[0]]
            if not front.ways and piece[0] not in entered:
                squares, end = cut_out(ground, front.squares, entered)
                if end is not None:
                    found[piece[0]] = Front(front.squares + squares, [Way(*end, drawn=True)])
                if squares:
                    entered.update(front.squares, squares)
        return [front for front in found.values() if front.ways]

    def _front(self, piece: list[XY]) -> Front:
        ground = self.ground
        locks = [square for square in piece if square in self.barriers] if self.barriers else []
        if not locks:
            return Front(piece, self.ways(piece))
        zones = [Front(zone, self.ways(zone)) for zone in ground.pieces(piece, self.barriers)]
        gates = [Front([way.square], [way]) for way in self.doorways(locks)]
        if self.entrance in piece:
            # The rest of the floor must be reached with the keys drawn here, and by no secret door.
            covers = self.barriers.difference(ground.locks)
            home = ground.walk([self.entrance], shut=covers)
            zones.sort(key=lambda zone: self.entrance not in zone.squares)
            fronts = (f for f in (*zones, *gates) if f.ways and f.squares[0] in home)
            return next(fronts, zones[0] if zones else Front(piece, []))
        elsewhere = ground.lock_names() - ground.keys_among(piece)
        if self.pinned and not any(way.drawn for zone in zones for way in zone.ways):
            for gate in (
                gate for gate in gates if ground.locks.get(gate.squares[0], set()) <= elsewhere
            ):
                return gate
        choices = [zone for zone in zones if zone.ways] or ([] if gates else zones)
        choices.sort(key=lambda zone: not ground.keys_among(zone.squares))

        def merit(zone: Front) -> tuple[int, bool, int]:
            reach = len(ground.walk(zone.squares[:1], elsewhere))
            return reach, any(way.drawn for way in zone.ways), len(zone.squares)

        fallback = gates[0] if gates else Front(piece, self.ways(piece))
        return max(choices[:_MOST_ZONES_TRIED], key=merit, default=fallback)

    def ways(self, squares: list[XY]) -> list[Way]:
        """The ways into some squares: their doorways first."""
        ground = self.ground
        doorways = self.doorways(squares)
        if doorways and not self.pinned:
            return doorways
        edges = [
            Way(square, side, drawn=self.pinned and self._ends_a_corridor(square, side))
            for square in squares
            for side, neighbour in enumerate(beside(square))
            if ground.is_outside(neighbour)
        ]
        ends = {way.square for way in edges if way.drawn}
        ways = doorways + [
            way
            for way in edges
            if way.square not in ground.doors and (way.drawn or way.square not in ends)
        ]
        return ways or edges or ([] if self.pinned else self.doorways(squares, sideways=True))

    def doorways(self, squares: list[XY], sideways: bool = False) -> list[Way]:
        """The drawn doors and marks that face the outside, or do across one square of wall."""
        ground = self.ground
        ways = []
        for square in squares:
            is_door = square in ground.doors
            if not is_door and square not in self.marks:
                continue
            sides = [side for side in range(4) if ahead(square, side + 2) in ground.open]
            if sideways or not is_door:
                sides = [0, 1, 2, 3]
            found = [way for side in sides if (way := self._through(square, side, is_door))]
            # A door with floor on one side only may be met round the corner.
            ways += (
                self.doorways([square], sideways=True) if len(sides) == 1 and not found else found
            )
        # A secret door should not be the one that every walker must find.
        return [way for way in ways if ground.doors.get(way.square) != "cover"] or ways

    def _through(self, square: XY, side: int, is_door: bool) -> Way | None:
        if self.ground.is_outside(ahead(square, side)):
            return Way(square, side, drawn=True)
        if is_door and self._is_thin(square, side) and self._snug(square, side):
            return Way(square, side, (ahead(square, side),), drawn=True)
        return None

    def _is_thin(self, door: XY, side: int) -> bool:
        ground, wall = self.ground, ahead(door, side)
        is_wall = ground.tiles.get(wall, "_") != "_" and wall not in ground.open
        return is_wall and wall not in ground.furnished and ground.is_outside(ahead(wall, side))

    def _snug(self, door: XY, side: int) -> bool:
        """Whether cutting the wall before a door would open nothing else."""
        wall = ahead(door, side)
        return not any(ahead(wall, side + turn) in self.ground.open for turn in (1, 3))

    def _cut_before_a_door(self, squares: list[XY]) -> Way | None:
        """Cut for good the wall before a door, where that opens on something else as well."""
        ground = self.ground
        for door in (square for square in squares if square in ground.doors):
            for side in range(4):
                if self._is_thin(door, side):
                    ground.dig(ahead(door, side), ground.open[door])
                    return Way(ahead(door, side), side, drawn=True)
        return None

    def _ends_a_corridor(self, square: XY, side: int) -> bool:
        """Whether it is the loose end of a passage, or a gap in a wall, pointing this way."""
        ground = self.ground
        behind = ahead(square, side + 2)
        if [n for n in beside(square) if n in ground.open] != [behind]:
            return False
        walled = ahead(square, side + 1) in ground.tiles
        return walled or sum(n in ground.open for n in beside(behind)) == 2
