"""Where a drawing may be entered."""

from collections.abc import Sequence
from typing import NamedTuple

from roomwright.grid import XY, ahead, beside
from roomwright.rooms.cutting import cut_out
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.doorways import doors_out, marked_ways, wall_before
from roomwright.rooms.edges import open_edges
from roomwright.rooms.ways import Rank, Way

# Trying each zone of a piece as its lobby costs a walk, so only the likeliest are tried.
_MOST_ZONES_TRIED = 8


class Lobby(NamedTuple):
    """The part of a piece that lies before its locks, and the ways into it."""

    squares: list[XY]
    ways: list[Way]


class Entries:
    """Finds a lobby for each piece. A laid room is entered by its doorways if it has any;
    a pinned drawing, which may hold many rooms, by its open edges as well unless it has marks."""

    def __init__(self, ground: DigMap, entrance: XY | None = None, *, pinned: bool) -> None:
        self.ground, self.entrance, self.pinned = ground, entrance, pinned
        self.thickest_wall = 0
        """How much wall an edge may lie behind. It is cut only if a corridor comes."""
        self.barriers = set(ground.locks)
        if pinned:
            self.barriers |= {square for square, type in ground.doors.items() if type == "cover"}

    def lobbies(self, pieces: list[list[XY]], needed: Sequence[list[XY]]) -> list[Lobby]:
        """A lobby for each piece that has a way in. The `needed` ones have one cut if they must."""
        ground = self.ground
        found = {piece[0]: self._lobby(piece) for piece in pieces}
        for piece, lobby in zip(pieces, found.values(), strict=True):
            if len(lobby.squares) < len(piece):
                ground.off_limits |= set(piece).difference(lobby.squares)
        for lobby in found.values() if ground.off_limits else ():
            lobby.ways[:] = [w for w in lobby.ways if ground.off_limits.isdisjoint(beside(w.mouth))]
        entered = {s for lobby in found.values() if lobby.ways for s in lobby.squares}
        for first, lobby in found.items():
            if (
                not lobby.ways
                and not self.pinned
                and (way := self._cut_before_a_door(lobby.squares))
            ):
                found[first] = Lobby([*lobby.squares, way.square], [way])
                entered.update(found[first].squares)
        for piece in needed:
            lobby = found[piece[0]]
            if not lobby.ways and piece[0] not in entered:
                squares, end = cut_out(ground, lobby.squares, entered)
                if end is not None:
                    found[piece[0]] = Lobby(lobby.squares + squares, [Way(*end, rank=Rank.DRAWN)])
                if squares:
                    entered.update(lobby.squares, squares)
        return [lobby for lobby in found.values() if lobby.ways]

    def _lobby(self, piece: list[XY]) -> Lobby:
        ground = self.ground
        locks = [square for square in piece if square in self.barriers] if self.barriers else []
        if not locks:
            return Lobby(piece, self.ways(piece))
        zones = [Lobby(zone, self.ways(zone)) for zone in ground.pieces(piece, self.barriers)]
        gates = [Lobby([way.square], [way]) for way in self.doorways(locks)]
        if self.entrance in piece:
            # The rest of the floor must be reached with the keys drawn here, and by no secret door.
            covers = self.barriers.difference(ground.locks)
            home = ground.walk([self.entrance], shut=covers)
            zones.sort(key=lambda zone: self.entrance not in zone.squares)
            lobbies = (f for f in (*zones, *gates) if f.ways and f.squares[0] in home)
            return next(lobbies, zones[0] if zones else Lobby(piece, []))
        elsewhere = ground.lock_names() - ground.keys_among(piece)
        if self.pinned and not any(way.drawn for zone in zones for way in zone.ways):
            for gate in (
                gate for gate in gates if ground.locks.get(gate.squares[0], set()) <= elsewhere
            ):
                return gate
        choices = [zone for zone in zones if zone.ways] or ([] if gates else zones)
        choices.sort(key=lambda zone: not ground.keys_among(zone.squares))

        def merit(zone: Lobby) -> tuple[int, bool, int]:
            reach = len(ground.walk(zone.squares[:1], elsewhere))
            return reach, any(way.drawn for way in zone.ways), len(zone.squares)

        fallback = gates[0] if gates else Lobby(piece, self.ways(piece))
        return max(choices[:_MOST_ZONES_TRIED], key=merit, default=fallback)

    def ways(self, squares: list[XY]) -> list[Way]:
        """The ways into some squares: their doorways first."""
        ground = self.ground
        doorways = self.doorways(squares)
        if doorways and (not self.pinned or any(w.square not in ground.doors for w in doorways)):
            return doorways
        edges = [
            way._replace(rank=Rank.DRAWN) if self.pinned and self._ends_a_corridor(way) else way
            for way in open_edges(ground, squares, self.thickest_wall)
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
        ways = doors_out(ground, squares, sideways) + marked_ways(ground, squares)
        # A secret door should not be the one that every walker must find.
        return [way for way in ways if ground.doors.get(way.square) != "cover"] or ways

    def _cut_before_a_door(self, squares: list[XY]) -> Way | None:
        """Cut for good the wall before a door, where that opens on something else as well."""
        ground = self.ground
        for door in (square for square in squares if square in ground.doors):
            for side in range(4):
                if wall_before(ground, door, side, 1):
                    ground.dig(ahead(door, side), ground.open[door])
                    return Way(ahead(door, side), side, rank=Rank.DRAWN)
        return None

    def _ends_a_corridor(self, way: Way) -> bool:
        """Whether it is the loose end of a passage, or a gap in a wall, pointing this way."""
        ground, square, side = self.ground, way.square, way.side
        behind = ahead(square, side + 2)
        if [n for n in beside(square) if n in ground.open] != [behind]:
            return False
        walled = ahead(square, side + 1) in ground.tiles
        return walled or sum(n in ground.open for n in beside(behind)) == 2
