"""The rooms of one range, and which of them go on its axis, in pairs, or in rows of cells."""

from collections import Counter
from dataclasses import replace

from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.shapes import VARIANTS, Outline
from roomwright.generate.dice import Dice
from roomwright.generate.layout.halls.likeness import is_symmetrical, nearest_shape
from roomwright.generate.layout.site import Site
from roomwright.sheet.tiles import PIT
from roomwright.themes.theme import LEAST_SIDES

_LOPSIDED = ("l", "cave")
_STRAIGHT_WALLED = ("rectangle", "pillared")
_LARGEST_CELL, _LARGEST_IN_A_LONG_ROW = 35, 25
_LONGEST_IN_A_WING = 8
_LONGEST_TWIN = 15
_MOST_COMPARED = 48
_SAME_KIND_CHANCE = 0.5
_RUIN_CHANCE = 0.35


def area_of(room: Choice) -> int:
    return room.template.width * room.template.height


def shape_of(room: Choice) -> str | None:
    return room.outline.name if room.outline else None


def with_centre_lines(room: Choice, corridor_width: int, is_tight: bool) -> Choice:
    """A room whose doors can stand in the very middle of its walls."""
    if not room.is_pliable or room.outline is None:
        return room
    least = max(LEAST_SIDES[room.outline.name], corridor_width + 2)
    is_plain = room.node.is_filler or room.node.is_end
    sides = room.template.width, room.template.height

    def trimmed(side: int) -> int:
        spare = (side - corridor_width) % 2
        return side - spare if side > least and (is_tight or is_plain) else side + spare

    width, height = map(trimmed, sides)
    return room if (width, height) == sides else room.resized(width, height, corridor_width)


def as_built(room: Choice, corridor_width: int) -> Choice:
    """A cave has no mirror image, so one that nobody asked for gets straight walls."""
    if room.outline is None or room.outline.name != "cave" or room.node.wish.shape:
        return room
    size = room.template.width, room.template.height
    return room.resized(*size, corridor_width, Outline(feature=room.outline.feature))


def is_through(room: Choice, axis: int) -> bool:
    """Whether an axis can enter a room and leave it on the same line."""
    ahead, behind = room.template.sides[axis], room.template.sides[axis ^ 2]
    return bool(ahead and behind) and ahead[0].line == behind[0].line and room.most_ways > 1


def _is_free(room: Choice) -> bool:
    """Whether it may be rebuilt as any other room."""
    return room.node.is_filler and room.outline is not None


def _is_unasked(room: Choice) -> bool:
    """Whether it is a filler, or a stored room that has taken the place of one."""
    return room.source != "prefab" and room.node._replace(guest=None).is_filler


def number_in_order(site: Site, rooms: list[Choice]) -> None:
    """Let the fillers change nodes, so that their numbers run as they were built, axis by axis."""
    waiting: dict[int, list[Choice]] = {}
    for room in reversed(rooms):
        if _is_unasked(room) and room.node.number not in site.gates:
            waiting.setdefault(room.node.zone, []).append(room)
    numbers = {room.node.number for zone in waiting.values() for room in zone}
    for laid in site.rooms:
        if laid.choice.node.number in numbers:
            laid.choice = _in_place_of(laid.choice, waiting[laid.choice.node.zone].pop())


def _in_place_of(room: Choice, other: Choice) -> Choice:
    return replace(room, node=other.node._replace(guest=room.node.guest))


class Patterns:
    """What the floor's own rooms show to be welcome, so that "all rooms round" still holds."""

    def __init__(self, rooms: list[Choice]) -> None:
        free = [room for room in rooms if _is_free(room)]
        small = [room for room in free if area_of(room) <= _LARGEST_CELL]
        small = [room for room in small if shape_of(room) not in (*_LOPSIDED, "pillared")]
        plain = [room for room in small if shape_of(room) == "rectangle"]
        self.cells = sorted(plain or small, key=area_of)[: 1 + len(rooms) // 25]
        """Rooms that a row of cells might copy."""
        self.kinds = Counter(room.kind for room in rooms)
        """About how many rooms each kind has, so that twins do not make a floor of chapels."""
        self.most_of_a_kind = 3 + len(rooms) // 12
        entrances = (r for r in rooms if r.node.role == "entrance" and r.outline)
        self.antechamber = next((r.kind for r in entrances if not r.node.wish.kind), None)
        """A kind for a small room on an axis."""
        self.usual = [kind for kind, count in self.kinds.items() if count > max(len(rooms) / 3, 3)]
        """The kinds that the floor is mostly made of."""
        self.is_varied = len({shape_of(room) for room in free}) > 1
        self.has_ruins = self.is_varied


class Suite:
    """Nothing is taken out of `left` until it is spent, so a try that fails costs nothing."""

    def __init__(self, rooms: list[Choice], patterns: Patterns, site: Site, dice: Dice) -> None:
        self.site, self.dice, self.patterns = site, dice, patterns
        self.cell = dice.early(patterns.cells) if patterns.cells else None
        self._may_ruin = patterns.has_ruins and all(shape_of(room) != "cave" for room in rooms)
        self.left = {room.node.number: room for room in rooms}
        first = rooms[0]
        self.zone = first.node.zone
        self.head = first if not site.rooms or first.node.number in site.gates else None
        """The room that must be laid before the others."""
        if self.head and _is_unasked(first) and (best := self._for_the_axis()):
            # The lock belongs to the node, but any plain room may be built behind it.
            self.head = self.left[first.node.number] = _in_place_of(best, first)
            if best.node is not first.node:
                self.left[best.node.number] = _in_place_of(first, best)

    def spend(self, room: Choice) -> Choice:
        self.left.pop(room.node.number, None)
        return room

    @property
    def finale(self) -> list[Choice]:
        return [room for room in self.left.values() if room.node.is_far]

    @property
    def spare(self) -> list[Choice]:
        """The rooms for the wings. A cave was never built, so it has no twin."""
        rooms = [room for room in self.left.values() if not room.node.is_far]
        caves = [room for room in rooms if shape_of(room) == "cave"][:1]
        return [room for room in rooms if room not in caves]

    def _for_the_axis(self) -> Choice | None:
        rooms = [r for r in self.left.values() if _is_free(r) and shape_of(r) not in _LOPSIDED]
        room = max(rooms, key=area_of, default=None)
        if not room or room.kind in self.patterns.usual:
            return room
        if area_of(room) <= _LARGEST_IN_A_LONG_ROW and self.patterns.kinds[room.kind] > 1:
            # Everyone passes through it, as nobody would through a cell.
            return replace(room, kind=self.patterns.antechamber or room.kind)
        return room

    def for_the_axis(self, axis: int, is_great: bool) -> Choice | None:
        """The largest regular room. Drawn rooms are show pieces, so they come before the rest."""
        drawn = [r for r in self.spare if r.drawn and not r.node.is_end and is_through(r, axis)]
        drawn = [room for room in drawn if is_symmetrical(room.template, axis)]
        asked = [r for r in self.spare if r.outline and r.node.wish.is_stately]
        asked = [room for room in asked if not room.node.is_end]
        built = self._for_the_axis()
        rooms = asked or (drawn if not (is_great and built) else [])
        return max(rooms, key=area_of, default=built)

    def _sized(self, room: Choice, axis: int, along: int, across: int) -> Choice:
        size = (along, across) if axis % 2 else (across, along)
        if size == (room.template.width, room.template.height):
            return room
        return room.resized(*size, self.site.corridor_width)

    def lengthwise(self, room: Choice, axis: int) -> Choice:
        sides = room.template.width, room.template.height
        return self._sized(room, axis, max(sides), min(sides)) if room.is_pliable else room

    def great_hall(self, room: Choice, axis: int) -> Choice:
        """A large room made larger. Where all are small, somebody has asked for that."""
        short, long = sorted((room.template.width, room.template.height))
        if not _is_free(room) or long < 7:
            return self.lengthwise(room, axis)
        if room.outline and room.outline.name in _STRAIGHT_WALLED:
            # A pit down its length would stand in the way of every procession.
            name = "pillared" if self.patterns.is_varied else room.outline.name
            room = replace(room, outline=Outline(name, 0, room.outline.feature.replace(PIT, "")))
            wider = 2 * (short < 9) * self.dice.between(short < 7, 1)
            return self._sized(room, axis, long + 2 * self.dice.between(2, 3), short + wider)
        return self._sized(room, axis, long + 2 + 2 * (long < 9), long + 2 * (long < 9) + 2)

    def twins(self, sides: tuple[int, int], axis: int, is_tip: bool) -> list[Choice] | None:
        """Two rooms to face each other across an axis, entered on these sides.

        Rooms that are better with nothing beyond them are kept for the tip of a wing.
        """
        rooms = self.spare
        ends = [room for room in rooms if room.node.is_end or room.most_ways < 2]
        others = [room for room in rooms if room not in ends]
        # A key should take some finding, so it waits for the last of the wings.
        is_tip &= len(others) <= len(ends) + 4
        rooms = ends + others if is_tip else others + ends
        first = self.dice.between(0, 1)
        for lead in rooms[:4]:
            for hand in (first, 1 - first):
                side = sides[1 - hand]
                partners = [r for r in rooms if r is not lead and r.template.sides[side]]
                if partners and lead.template.sides[sides[hand]]:
                    del partners[_MOST_COMPARED:]
                    partner = min(partners, key=lambda room: _unlikeness(lead, room, is_tip))
                    pair = self.matched(lead, partner, axis)
                    return pair[::-1] if hand else pair
        return None

    def _modest(self, room: Choice) -> Choice:
        """A wing should not vie with the rooms on the axis."""
        if not (room.is_pliable and self.patterns.cells) or room.node.wish.things:
            return room
        sides = room.template.width, room.template.height
        width, height = (side - 2 * (side > _LONGEST_IN_A_WING) for side in sides)
        return room.resized(width, height, self.site.corridor_width)

    def matched(self, lead: Choice, partner: Choice, axis: int) -> list[Choice]:
        """Two rooms made as alike as they may be."""
        lead, partner = self._modest(lead), self._modest(partner)
        if lead.is_pliable and (not partner.is_pliable or _is_free(lead) > _is_free(partner)):
            return [self._like(partner, lead, axis), partner]
        return [lead, self._like(lead, partner, axis) if partner.is_pliable else partner]

    def _like(self, model: Choice, room: Choice, axis: int) -> Choice:
        """A room rebuilt as the mirror image of another, as far as what was asked of it allows."""
        width, height, own = model.template.width, model.template.height, room.outline
        assert own is not None
        corridor = self.site.corridor_width
        least = max(corridor + 2, LEAST_SIDES[room.node.wish.shape or "rectangle"])
        if min(width, height) < least or max(width, height) > _LONGEST_TWIN:
            return room
        if model.outline is None or room.node.wish.shape:
            if self.patterns.is_varied and not room.node.wish.shape:
                own = own._replace(name=nearest_shape(model.template))
            return room.resized(width, height, corridor, own)
        outline = model.outline
        if outline.name == "l":
            outline = outline._replace(variant=outline.variant ^ (2 if axis % 2 else 1))
        is_copy = outline.name != own.name or self.dice.roll() < _SAME_KIND_CHANCE
        kinds = self.patterns.kinds
        is_copy &= kinds[model.kind] < self.patterns.most_of_a_kind
        if is_copy and _is_free(room) and _is_free(model):
            kinds[model.kind] += room.kind != model.kind
            room = replace(model, node=room.node)
        elif room.kind != model.kind or room.node.wish.hollow or model.node.wish.hollow:
            outline = outline._replace(feature=own.feature)
        return room.resized(width, height, corridor, outline)

    def ruined(self, room: Choice) -> Choice:
        """Now and then, once in a range, a room whose walls have fallen in."""
        size = room.template.width, room.template.height
        is_fit = self._may_ruin and _is_free(room) and min(size) >= LEAST_SIDES["cave"]
        if not (is_fit and room.outline and self.dice.roll() < _RUIN_CHANCE):
            return room
        self._may_ruin = False
        outline = Outline("cave", self.dice.between(0, VARIANTS - 1), room.outline.feature)
        return room.resized(size[0] + 1, size[1] + 1, self.site.corridor_width, outline)

    def cells(self, count: int, side: int) -> list[Choice] | None:
        """So many of the smallest room, all alike, each running back from a door on that side."""
        rooms = [room for room in self.spare if _is_free(room)]
        model = self.cell
        if model is None or model.outline is None:
            return None
        if count > 4 and area_of(model) > _LARGEST_IN_A_LONG_ROW:
            return None
        front, depth = sorted((model.template.width, model.template.height))
        if model.outline.name == "rectangle" and depth < 7:
            front = min(front, self.site.corridor_width + 2)
        model = replace(model, outline=model.outline._replace(feature=""))
        size = (depth, front) if side % 2 else (front, depth)
        model = model.resized(*size, self.site.corridor_width)
        nodes = [room.node for room in sorted(rooms, key=area_of)[:count]]
        return [replace(model, node=node) for node in nodes] if len(nodes) == count else None


def _unlikeness(lead: Choice, room: Choice, is_tip: bool) -> float:
    """How much is lost in making twins of two rooms."""
    cost = abs(area_of(lead) - area_of(room)) + 12 * (shape_of(lead) != shape_of(room))
    if not (lead.is_pliable or room.is_pliable) and area_of(lead) != area_of(room):
        cost += 100
    return cost - 10 * (lead.kind == room.kind) + room.node.is_end * (-15 if is_tip else 200)
