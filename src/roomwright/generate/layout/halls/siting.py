"""Where an axis should start: with open rock before it, and so that the floor stays compact."""

from math import sqrt
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.site import Placed, Site
from roomwright.grid import Box, ahead

# The floor should be about this much longer along its first axis than across it.
_PROPORTION = 1.5
_SQUARES_TO_A_ROOM = 130
_NEWEST, _OLDER = 14, 6
_MOST_LOOKS = 40
_LARGE_ZONE = 50
_FAR_OFF = 0.15


class Start(NamedTuple):
    host: Placed
    side: int


def extent_of(rooms: int) -> tuple[int, int]:
    """About how long a range of so many rooms will be, and how far it reaches on either hand."""
    length = sqrt(rooms * _SQUARES_TO_A_ROOM * _PROPORTION)
    return int(length), max(int(length / _PROPORTION / 2), 4)


class Siting:
    def __init__(self, site: Site, dice: Dice) -> None:
        self.site, self.dice = site, dice
        is_wide = site.width >= site.height if any(site.fixed) else dice.roll() < 0.5
        self.axis = dice.pick((1, 1, 3)) if is_wide else dice.pick((0, 0, 2))
        """The direction of the first axis."""
        self.built: Box | None = None
        self._zones: dict[int, list[Placed]] = {}
        self._seen = 0
        self._reserved: list[tuple[int, int]] = []
        """Rows of the site, each with the squares that are taken only to keep them free."""

    def face(self, first: Choice) -> None:
        """Turn the first axis to lead from a room's aim toward the middle of all the aims."""
        aims = self.site.aims
        whole = Box.round((int(x), int(y)) for x, y in aims.values())
        x, y = aims[first.node.number]
        ends = (y - whole.top, whole.right - x, whole.bottom - y, x - whole.left)
        shares = [
            end / (whole.width if side % 2 else whole.height) for side, end in enumerate(ends)
        ]
        self.axis = max(range(4), key=lambda side: shares[side] + 0.2 * self.dice.roll())

    def reserve(self, *boxes: Box) -> None:
        """Keep the rock in some boxes for later."""
        rows = self.site.rows
        for left, top, right, bottom in boxes:
            mask = (2 << max(right, 0)) - (1 << max(left, 0))
            for y in range(max(top, 0), min(bottom + 1, len(rows))):
                self._reserved.append((y, mask & ~rows[y]))
                rows[y] |= mask

    def release(self) -> None:
        while self._reserved:
            y, squares = self._reserved.pop()
            self.site.rows[y] &= ~squares

    def first(self, room: Choice, rooms: int) -> Placed | None:
        """The first room, at one end of the site's middle line."""
        site, template = self.site, room.template
        sides = ((self.axis + turn) % 4 for turn in (0, 2, 1, 3))
        self.axis = next((side for side in sides if template.sides[side]), self.axis)
        back = site.width + site.height if site.fixed[1 - self.axis % 2] else 30 * (rooms < 60)
        x, y = ahead((site.width // 2, site.height // 2), self.axis ^ 2, back)
        left = max(min(x - template.width // 2, site.width - 1 - template.width), 1)
        top = max(min(y - template.height // 2, site.height - 1 - template.height), 1)
        placed = site.sketch(room, left - template.block.left, top - template.block.top)
        return site.add(placed) if site.is_clear(*placed.block.grown(1)) else None

    def _catch_up(self) -> None:
        """Take note of the rooms that have been laid since the last look."""
        for room in self.site.rooms[self._seen :]:
            box = self.built or room.block
            self.built = Box(
                min(box.left, room.left),
                min(box.top, room.top),
                max(box.right, room.right),
                max(box.bottom, room.bottom),
            )
            if room.can_host and not room.is_last:
                self._zones.setdefault(room.zone, []).append(room)
        self._seen = len(self.site.rooms)

    def hosts(self, zone: int) -> list[Placed]:
        """The rooms of a zone, or else of the last zone before it that has any."""
        self._catch_up()
        return next((self._zones[z] for z in range(zone, -1, -1) if z in self._zones), [])

    def sprawl(self, box: Box) -> float:
        """The longer side that the floor would have with this on it, allowing for proportion."""
        built = self.built or box
        width = max(built.right, box.right) - min(built.left, box.left)
        height = max(built.bottom, box.bottom) - min(built.top, box.top)
        along, across = (width, height) if self.axis % 2 else (height, width)
        return max(along, across * _PROPORTION) + (along + across) / 8

    def is_drawn_out(self, axis: int) -> bool:
        """Whether the floor is already too long in one direction for a page."""
        self._catch_up()
        width, height = (self.built.width, self.built.height) if self.built else (1, 1)
        return (width / height if axis % 2 else height / width) > _PROPORTION + 0.2

    def starts(
        self,
        zone: int,
        rooms: int,
        fronts: dict[Start, float],
        avoid: set[Placed],
        across: int | None,
    ) -> list[Start]:
        """The best few places for a range of so many rooms.

        `fronts` are the ends of earlier axes, each with how much it is to be preferred. Any
        other start must lie along the same line as the side `across`, if that is given.
        """
        hosts = self.hosts(zone)
        older = self._on_the_outside(hosts) if len(hosts) > _NEWEST else []
        starts = [Start(host, side) for host in [*hosts[-_NEWEST:], *older] for side in range(4)]
        starts = [start for start in starts if across is None or (start.side - across) % 2 == 0]
        length, reach = extent_of(rooms)
        found = {
            start: merit + fronts.get(start, 0)
            for start in dict.fromkeys([*starts, *fronts])
            if start.host not in avoid and (merit := self._merit(start, length, reach)) is not None
        }
        return sorted(found, key=lambda start: -found[start])[:6]

    def _on_the_outside(self, hosts: list[Placed]) -> list[Placed]:
        """A few that have open rock beside them. In a large zone, those with none are forgotten."""
        found: list[Placed] = []
        for _ in range(_MOST_LOOKS):
            index = int(self.dice.roll() * (len(hosts) - _NEWEST))
            host, sides = hosts[index], hosts[index].choice.template.sides
            if any(
                sides[s] and self.site.is_clear(*before(Start(host, s), 1, 30, 4)) for s in range(4)
            ):
                found.append(host)
            elif len(hosts) > _LARGE_ZONE:
                del hosts[index]
            if len(found) == _OLDER:
                break
        return found

    def _merit(self, start: Start, length: int, reach: int) -> float | None:
        is_clear, (host, side) = self.site.is_clear, start
        if not (host.choice.template.sides[side] and is_clear(*before(start, 1, 7, 2))):
            return None
        whole = before(start, 7, length, reach)
        space = 3
        if not is_clear(*whole):
            space = is_clear(*before(start, 7, length, 5))
            space += is_clear(*before(start, 7, max(length // 2, 14), reach))
        sprawl = 0 if all(self.site.fixed) else self.sprawl(whole)
        # Behind the entrance is the way that one came.
        space -= 2 * (host.choice.node.role == "entrance" and bool(host.passages))
        far_off = _FAR_OFF * host.depth * (len(self.site.rooms) < _LARGE_ZONE)
        return 14 * space - 0.5 * sprawl + far_off + 4 * self.dice.roll()


def before(start: Start, near: int, far: int, reach: int) -> Box:
    """The rock that lies from `near` to `far` before a start, and within `reach` of its line."""
    host, side = start
    if ports := host.choice.template.sides[side]:
        x, y = host.square_of(ports[0])
    else:
        # An axis may end in a drawn room that has no door on its far side.
        middle = (host.left + host.right) // 2, (host.top + host.bottom) // 2
        x, y = ahead(middle, side, host.block.steps_to_edge(middle, side))
    far = max(near, far)
    if side % 2:
        west, east = (x + near, x + far) if side == 1 else (x - far, x - near)
        return Box(west, y - reach, east, y + reach)
    north, south = (y + near, y + far) if side == 2 else (y - far, y - near)
    return Box(x - reach, north, x + reach, south)
