"""Rivers, channels, lakes and floods. Water can be waded, so it must open no new way.

Where a river cuts through the rock to another room, bars or boulders stand across it. Where a lake
does, it is too deep to wade.
"""

from roomwright.generate.map import MapRoom
from roomwright.generate.terrain.land import Land
from roomwright.sheet import Tile
from roomwright.sheet.tiles import FACINGS, FLOOR, PIT, WATER

DEEP_WATER = {"w": Tile("deep water", False, {}, True)}
ICE = {"i": Tile("ice", True)}
THIN_ICE = {"t": Tile("thin ice", False, {}, True)}
"""Over the deeps of a frozen lake. If it bore weight, it would be a way round the locks."""
_FARTHEST_DIG = 60
_LEAST_DRY = 0.25
"""The share of a room's floor that a lake must leave, or else it leaves an island."""


def reach_of_river(land: Land, course: int) -> int:
    """How good a course is: by its longest stretch, and the more of that in rooms the better."""
    plane = land.plane
    body = plane.largest_piece(course & ~land.lasting)
    # Where it has to squeeze past something, or runs down a wall, it leaves scraps of wall.
    scraps = plane.grown(course) & land.lasting & plane.inner
    scraps |= course & land.rock & ~plane.broad(land.rock)
    # It should cross the passages, and not take their place.
    scraps |= course & land.tunnels & ~plane.broad(land.tunnels)
    return (body & land.rooms).bit_count() + body.bit_count() // 2 - 3 * scraps.bit_count()


def reach_of_lake(land: Land, course: int) -> int:
    """How good a place is: by what can be waded from end to end, and by its rooms' shores."""
    plane = land.plane
    body = plane.largest_piece(course & (land.rooms | land.tunnels) & ~land.lasting)
    shores = plane.spread(body) & land.open & ~body
    return body.bit_count() + 3 * shores.bit_count() - 2 * (course & land.lasting).bit_count()


class Shores:
    """Deep water cannot be waded, but a party may swim or bring a boat. So a lake keeps to one side
    of every lock, of the boss and of each secret door."""

    def __init__(self, land: Land, calls: list[MapRoom]) -> None:
        map, plane = land.map, land.plane
        self.plane, self.called = plane, plane.of(s for r in calls for s in r.listed.squares())
        locks = plane.of((thing.x, thing.y) for thing in map.things if thing.lock)
        lairs = (room.listed for room in map.rooms if room.listed.role == "boss")
        lair = plane.of(square for room in lairs for square in room.squares()) & land.open
        self.open, self.zones = land.open, [*plane.pieces(land.open & ~locks & ~lair)]
        # The boss's own room may have a shore on the side of any zone that opens into it.
        self.zones = [z | plane.reached(plane.spread(z) & lair, lair) for z in self.zones]
        self.parted: list[list[int]] = []
        """For each secret door, the rooms at its ends, with the mouths of their passages."""
        for cover in (plane.of([(t.x, t.y)]) for t in map.things if t.type == "cover"):
            ends = plane.spread(plane.reached(cover, land.tunnels) | cover) & land.rooms
            rooms = (plane.reached(end, land.inside) for end in plane.pieces(ends))
            mouths = (plane.spread(plane.spread(room)) & land.tunnels | room for room in rooms)
            self.parted.append([*mouths])

    def kept_to(self, course: int) -> int:
        """The course, less what lies by any room or passage on a far side."""

        def share(bits: int) -> tuple[int, int]:
            return (bits & self.called).bit_count(), (bits & course).bit_count()

        far = self.open & ~max(self.zones, key=share, default=self.open)
        for rooms in self.parted:
            for room in sorted(rooms, key=share)[:-1]:
                far |= room * (not room & self.called)
        plane = self.plane
        near = course & ~plane.grown(plane.grown(far))
        # What is cut off would be a pond in solid rock.
        return course if near == course else plane.largest_piece(plane.broad(near))


def run_river(land: Land, course: int, barrier: str | None) -> None:
    """With no `barrier` to stand across it, the river passes under the walls."""
    land.take_down_doors(course)
    course &= ~land.fixed
    land.sink(course)
    land.clear_pillars_and_pits(course & land.plane.read(land.map.squares, PIT.encode()))
    _dig_out(land, course)
    water = course & (land.rooms | land.tunnels)
    culverts = _culverts(land, water, course & land.rock) if barrier else 0
    land.level_with_neighbours(culverts)
    land.lay(water | culverts, WATER)
    plane = land.plane
    upright = plane.text(plane.moved(water, 1) & plane.moved(water, 3))
    for square in plane.squares(culverts):
        facing = FACINGS[upright[land.map.at(*square)] == ord("1")]
        land.map.put("prop", square, barrier, solid=True).facing = facing


def _dig_out(land: Land, rock: int) -> None:
    land.dig(rock, _FARTHEST_DIG, for_rooms=False)
    while land.breach(rock):
        land.dig(rock, _FARTHEST_DIG, for_rooms=False)


def _culverts(land: Land, water: int, walls: int) -> int:
    """The fewest gaps in the walls that make one body of the water, each up to three wide."""
    plane, gaps = land.plane, 0
    body = plane.reached(water & -water, water)
    while rest := water & ~body:
        ours, theirs = plane.spread(body) & walls, plane.spread(rest) & walls
        through = ours & theirs
        if through:
            middle = through & plane.shrunk(water | walls) or through
            gap = plane.spread(middle & -middle) & through
        elif two_thick := ours & plane.spread(theirs):
            gap = two_thick & -two_thick
            gap |= plane.spread(gap) & theirs
        else:
            gap, body = 0, body | rest & -rest
        gaps |= gap
        body = plane.reached(body, water | gaps)
    return gaps


def fill_lake(land: Land, course: int, is_frozen: bool) -> None:
    plane = land.plane
    land.take_down_doors(course)
    course = plane.broad(course & ~plane.spread(land.fixed))
    course &= ~_islands(land, course)
    land.sink(course)
    land.clear_pillars_and_pits(plane.shrunk(course))
    shallows = plane.spread(plane.spread(land.rooms | land.tunnels)) | ~plane.shrunk(course)
    _dig_out(land, course & shallows)
    land.lay(course & (land.rooms | land.tunnels), WATER)
    deeps = course & land.rock
    land.level_with_neighbours(deeps)
    land.lay_tile(deeps, THIN_ICE if is_frozen else DEEP_WATER)
    land.wall_round(deeps)


def _islands(land: Land, course: int) -> int:
    """The middles of the rooms that a lake would drown, which stay dry for their furniture."""
    plane, islands = land.plane, 0
    for room in land.changing:
        if course >> land.map.at(*room.middle) & 1:
            own = land.squares_of(room)
            if (own & ~course).bit_count() < _LEAST_DRY * own.bit_count():
                islands |= plane.broad(plane.smoothed(plane.shrunk(own)))
    return islands


def freeze(land: Land) -> None:
    water = land.plane.read(land.map.squares, WATER.encode())
    land.lay_tile(water & (land.rooms | land.tunnels), ICE)


def flood(land: Land, share: float) -> None:
    """Let water rise from the lowest rooms until it covers this share of all the ground."""
    plane, squares = land.plane, land.map.squares
    dry = plane.read(squares, FLOOR.encode()) & (land.rooms | land.tunnels)
    dry &= ~(land.fittings | land.raised())
    water = plane.read(squares, WATER.encode())
    wanted, low = share * land.open.bit_count(), 0
    # Patches of each room stay dry for as long as they can, or it would have no furniture.
    shoals = plane.smoothed(plane.blots()) & land.rooms
    for level in land.levels.values():
        low |= level & dry & ~shoals
        water |= plane.spread(low & land.rooms & plane.specks(6)) & low
        while water.bit_count() < wanted and (shore := plane.spread(water) & low & ~water):
            water |= shore & plane.blots() or shore
            water |= plane.smoothed(water) & low
    # If that is not enough, it covers those too, and seeps under the doors.
    while water.bit_count() < wanted and (shore := dry & ~water):
        water |= plane.spread(water) & shore or shore & -shore
    land.lay(water & dry, WATER)
