"""Fittings: the doors, locks, keys, lifts, entrance and exit that the walk depends on."""

from dataclasses import dataclass, field

from roomwright.generate.dice import Dice
from roomwright.generate.request import Request
from roomwright.generate.site import Passage, Placed, Site
from roomwright.grid import XY, Box
from roomwright.sheet import Floor, Thing
from roomwright.sheet.tiles import FACINGS

GENERATOR = "generator"
SAFE_STEPS = 5
"""No monster starts this close to the entrance."""
_DOOR_CHANCE = 0.5


@dataclass(eq=False)
class Part:
    """One sheet of a floor, with the site that it was stamped from."""

    site: Site
    frame: Box
    floor: Floor
    taken: set[XY] = field(default_factory=set)
    """Squares of the floor that hold something, or that must be left clear."""

    def put(
        self,
        type: str,
        square: XY,
        name: str | None = None,
        solid: bool = False,
        cost: int | None = None,
    ) -> Thing:
        x, y = square
        thing = Thing(type, x, y, name, None, solid or None, cost, None, None, None, GENERATOR, {})
        self.floor.things.append(thing)
        self.taken.add(square)
        return thing

    def corner_of(self, room: Placed) -> XY:
        return room.x - self.frame.left, room.y - self.frame.top

    def spots(self, room: Placed) -> list[XY]:
        """The free squares of a generated room, the most central first."""
        assert room.plan.shape is not None
        x, y = self.corner_of(room)
        spots = [(x + dx, y + dy) for dx, dy in room.plan.shape.spots]
        return [spot for spot in spots if spot not in self.taken] or spots


def fit_out(part: Part, request: Request, start: XY | None, dice: Dice) -> None:
    """`start` is the entrance's square on the site, if it has a set one."""
    left, top = part.frame.left, part.frame.top
    chance = _DOOR_CHANCE * request.amount("door")
    for passage in part.site.passages:
        for room, port in ((passage.a, passage.port_a), (passage.b, passage.port_b)):
            part.taken.add((room.x + port.x - left, room.y + port.y - top))
        _hang_doors(part, passage, chance, dice)
    for room in part.site.rooms:
        plan = room.plan
        if plan.role == "entrance":
            square = (start[0] - left, start[1] - top) if start else _quiet_spot(part, room)
            side = room.passages[0].port_at(room).side if room.passages else 0
            part.put("entrance", square).facing = FACINGS[side]
        elif plan.role in ("exit", "lift"):
            part.put(plan.role, _far_spot(part, room)).link = plan.link
        elif plan.role == "key":
            name = f"{plan.key} {request.theme.key}"
            part.put("key", _far_spot(part, room), name).opens = plan.key


def _hang_doors(part: Part, passage: Passage, chance: float, dice: Dice) -> None:
    left, top = part.frame.left, part.frame.top
    (x0, y0), (x1, y1) = passage.corners[0], passage.corners[-1]
    near, far = (x0 - left, y0 - top), (x1 - left, y1 - top)
    plan = passage.b.plan
    is_way_in = passage is passage.b.way_in
    luck = dice.roll()
    if is_way_in and plan.role == "secret":
        # The cover is in the wall of the room outside, or the corridor would give it away.
        part.put("cover", near).lock = plan.lock if near == far else None
        if plan.lock and near != far:
            part.put("door", far).lock = plan.lock
    elif is_way_in and plan.lock:
        part.put("door", near if passage.port_b.has_door else far).lock = plan.lock
    elif luck < chance:
        ends = [(far, passage.b, passage.port_b), (near, passage.a, passage.port_a)]
        if passage.length < 3 and (passage.port_a.has_door or passage.port_b.has_door):
            return
        for square, room, port in ends[: 2 if passage.length > 4 else 1]:
            if not port.has_door and len(port.lane) < 2 and room.plan.outline[0] != "cave":
                part.put("door", square)


def _quiet_spot(part: Part, room: Placed) -> XY:
    """The most central square that no drawn monster stands near, or else the farthest from them."""
    monsters = [(thing.x, thing.y) for thing in part.floor.things if thing.type == "monster"]

    def peace(spot: XY) -> int:
        steps = (abs(spot[0] - x) + abs(spot[1] - y) for x, y in monsters)
        return min(min(steps, default=SAFE_STEPS + 1), SAFE_STEPS + 1)

    spots = part.spots(room)
    return max(spots, key=peace) if monsters else spots[0]


def _far_spot(part: Part, room: Placed) -> XY:
    """A square across the room from its first door, and off the wall where there is space."""
    spots = part.spots(room)
    if not room.passages:
        return spots[0]
    port, (x, y) = room.passages[0].port_at(room), part.corner_of(room)
    x, y = x + port.x, y + port.y
    return max(spots[: len(spots) // 3 + 1], key=lambda s: abs(s[0] - x) + abs(s[1] - y))
