"""A skeleton in symmetry: its main way is the axis, and its branches are wings to either hand."""

from itertools import zip_longest

from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.shapes import Outline
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge
from roomwright.generate.layout.halls.building import Building
from roomwright.generate.layout.halls.suite import Patterns, Suite, is_through
from roomwright.generate.layout.halls.wings import BACK, FORWARD, OUT, Pair, length_of
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import NoRoom, Placed, Site
from roomwright.generate.plan import OPEN
from roomwright.grid import ahead
from roomwright.themes.theme import LEAST_SIDES

_GAPS = (1, 3, 5, 7, 10)
_REACHES = range(3, 18, 2)
_TO_THE_FAR_THIRD = 2.5
"""How many times as far the axis runs before such a room as beyond it, with some to spare."""

Twins = tuple[Choice | None, Choice | None]
"""Two rooms to face each other across the axis. One may have no partner."""


class TreeBuilding(Building):
    """Its methods raise NoRoom if a room of the skeleton finds no place."""

    def __init__(self, site: Site, rooms: list[Choice], edges: list[Edge], dice: Dice) -> None:
        super().__init__(site, rooms, dice)
        self.patterns = Patterns(rooms)
        self.patterns.has_ruins = False
        self.suite = Suite(rooms, self.patterns, site, dice)
        self.edges = {edge.b: edge for edge in edges}
        self.loose = [r for r in rooms[1:] if r.node.number not in self.edges]
        """The rooms outside the skeleton that are still to be laid."""

    def lay_the_skeleton(self, first: Choice) -> None:
        rooms = self.suite.left
        last = next((n for n in self.edges if "exit" in rooms[n].node.roles), None)
        way = []
        while last is not None:
            way.append(rooms[last])
            last = self.edges[last].a if last in self.edges else None
        for room in self._lay_the_axis(way[::-1] or [first]):
            self.mirrors[room] = room
            self._lay_wings(Pair(room, room, self.siting.axis))

    def lay_pairs(self) -> None:
        """Add what loose rooms will make pairs. Keys go first, behind no lock that they open."""
        pairs = list(self.pairs)
        for zone in sorted({room.node.zone for room in self.loose if room.node.keys}):
            keys = [room for room in self.loose if room.node.keys and room.node.zone == zone]
            keys += [room for room in self.loose if room.node.is_filler][: len(keys) % 2]
            self._add_pairs(keys, [pair for pair in pairs if pair.left.zone <= zone])
        self._add_pairs([room for room in self.loose if not room.node.keys], pairs)

    def _add_pairs(self, rooms: list[Choice], hosts: list[Pair]) -> None:
        if rooms := [room for room in rooms if not room.node.is_annex]:
            suite = Suite(rooms, self.patterns, self.site, self.dice)
            self.pairs = [pair for pair in hosts if pair.left.zone == pair.right.zone]
            self.fill_in(suite)
            laid = {room.node.number for room in rooms} - suite.left.keys()
            self.loose = [room for room in self.loose if room.node.number not in laid]

    def _lay_the_axis(self, way: list[Choice]) -> list[Placed]:
        """With the room that is wished in the middle at the very middle of the site."""
        site, axis = self.site, self.siting.axis
        way = [self._squared(room) for room in way]
        middle = next((at for at, room in enumerate(way) if room.node.wish.central), None)
        is_bounded = site.fixed[1 - axis % 2]
        space = (site.width if axis % 2 else site.height) - 2
        while is_bounded and 2 * max(self._reaches(way, middle)) > space:
            way = self._shortened(way)
        back, forth = self._reaches(way, middle)
        gaps = [1] * len(way)
        if middle is not None and not all(site.fixed) and 0 < middle < len(way) - 1:
            # The map is the box round what is built, so the shorter half is drawn out.
            half = range(1, middle + 1) if back < forth else range(middle + 1, len(way))
            for turn in range(int(abs(back - forth))):
                gaps[half[turn % len(half)]] += 1
            back = max(back, forth)
        elif (last := _on_a_side(way)) and not all(site.fixed):
            # Likewise the way to a room that is to lie in the farthest third.
            before, beyond = self._reaches(way, last)
            for turn in range(int(_TO_THE_FAR_THIRD * beyond - before)):
                gaps[1 + turn % last] += 1
        template = way[0].template
        steps = int(back - length_of(way[0], axis) / 2)
        x, y = ahead((site.width // 2, site.height // 2), axis ^ 2, steps)
        left = max(min(x - template.width // 2, site.width - 1 - template.width), 1)
        top = max(min(y - template.height // 2, site.height - 1 - template.height), 1)
        laid = [site.sketch(way[0], left - template.block.left, top - template.block.top)]
        if not site.is_clear(*laid[0].block.grown(1)):
            raise NoRoom(way[0])
        self.suite.spend(site.add(laid[0]).choice)
        for room, gap in zip(way[1:], gaps[1:], strict=True):
            if (placed := self._join(laid[-1], axis, room, gap)) is None:
                raise NoRoom(room)
            self.suite.spend(room)
            laid.append(placed)
        return laid

    def _squared(self, room: Choice) -> Choice:
        """A room that the axis can pass straight through."""
        outline, axis = room.outline, self.siting.axis
        if outline and outline.name in ("l", "cave") and not room.node.wish.shape:
            size = room.template.width | 1, room.template.height | 1
            size = room.node.wish.size or size
            room = room.resized(*size, self.site.corridor_width, Outline(feature=outline.feature))
        elif outline and not room.node.wish.size:
            # A large room has kept its own size so far, which may have no middle line.
            width, template = self.site.corridor_width, room.template
            sides = (side + (side - width) % 2 for side in (template.width, template.height))
            room = room.resized(next(sides), next(sides), width)
        if not (is_through(room, axis) or room.node.role in ("entrance", "exit")):
            raise NoRoom(room)
        return room

    def _reaches(self, way: list[Choice], middle: int | None) -> tuple[float, float]:
        """How far the axis runs back from its middle, and on from there."""
        lengths = [length_of(room, self.siting.axis) + 1 for room in way]
        back = sum(lengths) / 2 if middle is None else sum(lengths[:middle]) + lengths[middle] / 2
        return back - 0.5, sum(lengths) - back - 0.5

    def _shortened(self, way: list[Choice]) -> list[Choice]:
        axis, width = self.siting.axis, self.site.corridor_width
        rooms = [
            room
            for room in way
            if room.is_pliable and room.outline
            if length_of(room, axis) - 2 * room.template.margin - 2
            >= max(LEAST_SIDES[room.outline.name], width + 2)
        ]
        if not rooms:
            raise NoRoom(None)
        longest = max(rooms, key=lambda room: length_of(room, axis))
        size = longest.template.width - 2 * (axis % 2), longest.template.height - 2 + 2 * (axis % 2)
        return [longest.resized(*size, width) if room is longest else room for room in way]

    def _join(self, host: Placed, side: int, room: Choice, gap: int) -> Placed | None:
        """As `hang`, but through the room's own gate, and from a hub or a locked room too."""
        ports, entries = host.choice.template.sides[side], room.template.sides[side ^ 2]
        if not (ports and entries and len(host.passages) < host.choice.most_ways):
            return None
        gate = self.edges[room.node.number].gate if room.node.number in self.edges else OPEN
        passage = across(self.site, host, ports[0], room, entries[0], gap, gate)
        return self.site.hang(passage) if passage else None

    def _beyond(self, host: Placed) -> list[Choice]:
        """The rooms of the skeleton that hang from one and are not laid yet, like with like."""
        number = host.choice.node.number
        rooms = [r for n, r in self.suite.left.items() if n in self.edges]
        rooms = [room for room in rooms if self.edges[room.node.number].a == number]
        return sorted(rooms, key=lambda room: (room.node.is_annex, room.node.wish.kind or ""))

    def _lay_wings(self, hosts: Pair) -> None:
        self.pairs.append(hosts)
        lefts, rights = self._beyond(hosts.left), self._beyond(hosts.right)
        if hosts.left is hosts.right:
            lefts, rights = lefts[::2], lefts[1::2]
        rooms = [self._paired(hosts, *twins) for twins in zip_longest(lefts, rights)]
        for pair in self._round(hosts, rooms):
            self._lay_wings(pair)

    def _paired(self, hosts: Pair, left: Choice | None, right: Choice | None) -> Twins:
        """An odd room takes a loose one for its twin, if its host may have another door."""
        free = [r for r in self.loose if r.is_pliable and not (r.node.keys or r.node.is_annex)]
        if not (left and right) and free and (hosts.right if left else hosts.left).can_host:
            self.loose.remove(twin := max(free, key=lambda room: room.node.is_filler))
            left, right = left or twin, right or twin
        if left and right:
            left, right = self.suite.matched(left, right, hosts.axis)
        return left, right

    def _round(self, hosts: Pair, rooms: list[Twins]) -> list[Pair]:
        """One pair lies straight out from its hosts. More lie along a corridor from each."""
        if len(rooms) < 2:
            headings = (OUT,) if hosts.left is hosts.right else (OUT, FORWARD, BACK)
            tries = ([(hosts, heading, twins) for twins in rooms] for heading in headings)
            found = next((laid for t in tries if (laid := self._place(t)) is not None), None)
        else:
            found = next((laid for r in _REACHES if (laid := self._along(hosts, rooms, r))), None)
        if found is None:
            raise NoRoom(None)
        for room in (room for twins in rooms for room in twins if room):
            self.suite.spend(room)
        return found

    def _along(self, hosts: Pair, rooms: list[Twins], reach: int) -> list[Pair] | None:
        mark, fork = self.mark(), self.fork(hosts.left.zone)
        pitch = max(length_of(r, hosts.axis + 1) for twins in rooms for r in twins if r) + 1
        places = []
        for number, twins in enumerate(rooms):
            is_last_and_odd = number == len(rooms) - 1 and number % 2 == 0
            if number % 2 == 0 and not is_last_and_odd:
                one, other = hosts.sides(OUT)
                left = self._join(hosts.left, one, fork, pitch if number else reach)
                right = self._join(hosts.right, other, fork, pitch if number else reach)
                if not (left and right):
                    self.site.take_back(*mark)
                    return None
                hosts = Pair(left, right, hosts.axis)
            places.append((hosts, OUT if is_last_and_odd else (FORWARD, BACK)[number % 2], twins))
        if (laid := self._place(places)) is None:
            self.site.take_back(*mark)
        return laid

    def _place(self, places: list[tuple[Pair, int, Twins]]) -> list[Pair] | None:
        """Lay all the rooms, or none. A room with no twin is given back as its own image."""
        start, pairs = self.mark(), []
        for hosts, heading, twins in places:
            mark = self.mark()
            for gap in _GAPS:
                hands = zip((hosts.left, hosts.right), hosts.sides(heading), twins, strict=True)
                tried = [self._join(host, side, room, gap) for host, side, room in hands if room]
                if len(laid := [room for room in tried if room]) == len(tried):
                    break
                self.site.take_back(*mark)
            else:
                self.site.take_back(*start)
                return None
            axis = hosts.axis if len(laid) == 2 else laid[0].passages[0].port_a.side
            pairs.append(Pair(laid[0], laid[-1], axis))
        for left, right, _ in (pair for pair in pairs if pair.left is not pair.right):
            self.mirrors[left], self.mirrors[right], right.twin = right, left, left
        return pairs


def _on_a_side(way: list[Choice]) -> int:
    """The position of a room at the end of the way that is wished on a side, or else 0."""
    return next(
        (at for at, room in enumerate(way) if room.node.wish.side and room.node.wish.at_end), 0
    )
