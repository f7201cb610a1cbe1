"""Turning rooms and corridors into caverns and tunnels, with pillars, pools and ledges."""

from roomwright.generate.dice import Dice
from roomwright.generate.map import LEVEL_BYTES, Map
from roomwright.generate.plan import OPEN
from roomwright.generate.request import Request
from roomwright.generate.terrain.chambers import list_chambers
from roomwright.generate.terrain.land import Land
from roomwright.sheet.tiles import FLOOR, HIGHEST, PIT, ROCK, WALL, WATER

SWELL = 3
"""The most squares that a chamber gains on any side, before its walls are roughened."""
_LONGEST_NECK = 2


def erode(map: Map, request: Request, dice: Dice) -> None:
    land = Land(map, [room for room in map.rooms if room.choice.is_chamber], dice)
    plane = land.plane
    if request.corridor_width > 1:
        land.held |= land.tunnels
    water = plane.read(map.squares, WATER.encode()) & land.rooms
    land.held |= water
    # Tunnels that twist would swell until their bends were lost.
    is_twisting = request.wishes.twists and request.corridor_width == 1
    _hollow_out(land, is_narrow=request.wishes.corridor_width == 1 or is_twisting)
    if request.wishes.corridor_width == 1:
        # Where its new course lies beside the straight one, a tunnel would be two squares wide.
        for spare in (land.was_open, plane.all):
            land.wear(plane.broad(land.tunnels) & spare, 1)
    land.lay(land.open & ~land.was_open, FLOOR)
    gone = land.was_open & ~land.open
    land.inside &= ~gone
    pillars = _pillars(land)
    land.close(pillars)
    land.lay((land.rock & ~land.fixed) | gone, ROCK)
    land.lay(pillars, WALL)
    ledges = _ledges(land, water) if request.amount("step") else 0
    if request.amount("water"):
        land.lay(_pools(land, water, ledges), WATER)
    land.save()
    for level, bits in land.levels.items():
        plane.write(map.heights, bits & ledges, LEVEL_BYTES[min(level + 1, HIGHEST)])
    for layer in (map.heights, map.ceilings):
        plane.write(layer, (gone | pillars) * (layer != map.blank), ord(" "))
    list_chambers(land, SWELL + 1)


def _hollow_out(land: Land, is_narrow: bool) -> None:
    """Picture the cave with no thought for what joins what, and then come as near as is safe."""
    plane, inside, tunnels = land.plane, land.inside, land.tunnels
    rim = inside & ~plane.shrunk(inside)
    bays = plane.spread(plane.grown(rim & plane.specks(3)))
    # The rock round a tunnel is spared, or its two chambers would swallow it.
    bays = (bays | plane.spread(inside)) & ~plane.spread(
        plane.grown(tunnels & ~plane.spread(inside))
    )
    if is_narrow:
        chambers, course = plane.smoothed(plane.warped(inside)), plane.warped(tunnels)
    else:
        chambers = plane.smoothed(plane.warped(inside | bays))
        course = tunnels | (plane.moved(tunnels, 1) | plane.moved(tunnels, 2)) & ~plane.blots()
        course = plane.warped(plane.warped(course))
        course |= plane.spread(course & plane.specks(5)) | plane.spread(plane.spread(_necks(land)))
    # Where the warp has torn a tunnel, it is mended by the corner.
    course |= plane.moved(course, 1) & (plane.moved(course, 0) | plane.moved(course, 2))
    cave = chambers | course | (0 if is_narrow else plane.smoothed(chambers | course))
    land.dig(course & ~chambers, 1, for_rooms=False)
    land.dig(chambers, SWELL, for_rooms=True)
    land.dig(cave, 2, for_rooms=False)
    land.wear(plane.all ^ cave, 2)
    bumps = _bumps(land)
    land.dig(bumps, 1, for_rooms=True)
    if not is_narrow:
        land.dig(bumps, 1, for_rooms=False)


def _necks(land: Land) -> int:
    """The passages so short that their chambers can flow into each other."""
    dx, dy = land.map.shift
    return land.plane.of(
        (x + dx, y + dy)
        for passage in land.map.site.passages
        if passage.length <= _LONGEST_NECK and passage.gate == OPEN
        for x, y in passage.corners
    )


def _bumps(land: Land) -> int:
    """A bite out of the middle of each wall that is still straight for five squares."""
    plane, bumps = land.plane, 0
    for side in range(4):
        along = plane.stride if side % 2 else 1
        wall = plane.moved(land.open, side) & land.rock
        long = wall & wall << along & wall >> along & wall << 2 * along & wall >> 2 * along
        first = long & ~(long << along)
        bites = first | long & first << 5 * along
        bumps |= bites | bites << along
    return bumps


def _pillars(land: Land) -> int:
    """Columns of rock, well clear of the walls and of all that the walk needs."""
    plane = land.plane
    space = plane.shrunk(land.rooms) & ~plane.grown(land.held) & ~land.fixed
    seeds = plane.shrunk(plane.shrunk(land.rooms)) & space & plane.specks(5)
    pillars = seeds | (plane.moved(seeds, 1) & plane.specks())
    pillars |= plane.moved(pillars, 2) & (plane.specks() | plane.specks())
    pillars &= space
    # What they shut in becomes rock too, so long as none of it is needed.
    rest = land.rooms & ~pillars
    pillars = land.rooms ^ plane.reached(rest & ~plane.shrunk(land.inside), rest)
    return 0 if pillars & ~space else pillars


def _ledges(land: Land, water: int) -> int:
    """Shelves one step up, along stretches of a chamber's wall."""
    plane, rooms = land.plane, land.rooms
    wall = plane.grown(land.rock)
    uneven = 0
    for bits in land.levels.values():
        uneven |= plane.grown(bits & land.open) & land.open & ~bits
    space = rooms & ~plane.grown(land.tunnels | land.held | uneven | water) & ~land.fixed
    patches = plane.spread(plane.grown(plane.grown(rooms & wall & plane.specks(6))))
    return plane.broad(space & patches & plane.spread(wall)) & ~land.levels.get(HIGHEST, 0)


def _pools(land: Land, water: int, ledges: int) -> int:
    """Each pool runs out to one side, and there are a few new ones against the walls."""
    plane = land.plane
    springs = land.rooms & plane.spread(land.rock) & plane.specks(8)
    pools = plane.spread(plane.grown(springs | water & plane.specks(3))) | water
    pits = plane.read(land.map.squares, PIT.encode())
    space = land.rooms & ~(land.held | land.fixed | ledges | plane.grown(pits))
    return plane.broad(plane.smoothed(pools) & (space | water))
