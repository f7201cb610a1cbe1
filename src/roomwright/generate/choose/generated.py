"""Giving each node a kind, a size and a shape by the theme's rules."""

from itertools import accumulate

from roomwright.generate.choose.choice import Choice, junction
from roomwright.generate.choose.shapes import VARIANTS, Outline, generated_template
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import NO_WISH, Node, RoomGraph
from roomwright.generate.request import Request
from roomwright.rooms.template import DAIS
from roomwright.sheet.tiles import PIT, TALL_CEILING, WATER
from roomwright.themes.theme import LEAST_SIDES, Kind

# The longest side of a generated room at each degree of squeeze, for floors of a fixed size.
LONGEST_SIDE = (1_000, 7, 5, 4, 3)
_LEAST_SHAPED = max(LEAST_SIDES.values())
_LEAST_PILLARED = 6
"""In a narrower room, pillars would leave no space for furniture."""
_DAIS_CHANCE = 0.12
_WET_CHANCE = 0.15
_OWN_KIND = Kind("")
_ONE_VARIANT = ("rectangle", "cross", "round", "octagon", "pillared")
_STRAIGHT_WALLED = ("rectangle", "pillared")


def generate_rooms(
    graph: RoomGraph, request: Request, dice: Dice, squeeze: int
) -> dict[int, Choice]:
    """Every node is built, even one that a drawn room will take, so that no drawing moves
    the dice."""
    maker = _RoomMaker(graph, request, dice, LONGEST_SIDE[squeeze])
    return {node.number: maker.build(node) for node in graph.nodes}


class _RoomMaker:
    def __init__(self, graph: RoomGraph, request: Request, dice: Dice, longest: int) -> None:
        self.request, self.dice, self.kinds = request, dice, _Kinds(request, graph)
        self.tall, self.water, self.pit, self.dais = map(
            request.amount, ("tall", "water", "pit", "step")
        )
        self.usual = request.wishes.plain or NO_WISH
        self.corridor = request.corridor_width
        self.least = self.corridor + 2 if self.corridor > 1 else 0
        self.longest = max(longest, self.least)
        self.ways, self.rides = graph.ways, graph.rides

    def build(self, node: Node) -> Choice:
        if node.pinned:
            return Choice(node, node.pinned, source="pinned")
        if node.is_junction:
            return junction(node, self.corridor)
        wish, roll = node.wish, self.dice.roll
        kind_name = wish.kind or self.kinds.pick(wish.role or node.role, self.dice)
        kind = self.request.theme.kinds.get(kind_name, _OWN_KIND)
        asked = wish.shape or self.usual.shape
        name = asked or self.dice.pick(kind.shapes)
        width, height = wish.size or self._size(node, kind, name, asked is not None)
        if name == "pillared" and not asked and min(width, height) < _LEAST_PILLARED:
            name = "rectangle"
        if node.number in self.ways or node.number in self.rides:
            name, width, height = self._with_enough_wall(node, name, width, height)
        ceiling = None
        # A room that the words name stays plain, for a stored one to take, unless they say tall.
        if roll() < kind.tall * self.tall * (not wish.kind) or wish.tall:
            ceiling = TALL_CEILING + (width * height >= 48) + (width * height >= 80)
        feature = self._feature(node, kind, width * height >= 72 and name != "pillared")
        variant = int(roll() * VARIANTS)
        outline = Outline(name, 0 if name in _ONE_VARIANT and feature != PIT else variant, feature)
        template = generated_template(outline, width, height, self.corridor)
        is_plain = not (node.role or ceiling) and (wish is NO_WISH or wish.takes_any_drawing)
        return Choice(node, template, kind_name, outline, ceiling, is_plain)

    def _size(self, node: Node, kind: Kind, shape: str, is_shape_asked: bool) -> tuple[int, int]:
        dice, scale = self.dice, node.wish.scale or self.usual.scale
        width, height = dice.between(*kind.width), dice.between(*kind.height)
        if scale == "large":
            width, height = kind.width[1] + dice.between(1, 2), kind.height[1] + dice.between(1, 2)
            if node.role == "boss":
                width, height = max(width, 11), max(height, 10)
        elif scale == "small":
            width, height = min(kind.width[0], 4), min(kind.height[0], dice.between(3, 4))
        elif node.role == "boss":
            width, height = max(kind.width[1], 8), max(kind.height[1], 7)
        elif node.role == "secret":
            width, height = min(width, 5), min(height, 5)
        if shape != "rectangle" and (is_shape_asked or not scale):
            width, height = max(width, _LEAST_SHAPED), max(height, _LEAST_SHAPED)
        if shape == "round":
            width = height = _odd((width + height + 1) // 2, kind, dice)
        elif shape != "cave" and not scale:
            # Furniture, a dais and a door all sit best on a middle line.
            across = _odd(min(width, height), kind, dice)
            width, height = (across, height) if width < height else (width, across)
        if width > self.longest or height > self.longest:
            most = max(self.longest, _LEAST_SHAPED) if is_shape_asked else self.longest
            width, height = min(width, most), min(height, most)
        if self.least:
            width, height = max(width, self.least), max(height, self.least)
        return (height, width) if dice.roll() < 0.3 else (width, height)

    def _with_enough_wall(
        self, node: Node, name: str, width: int, height: int
    ) -> tuple[str, int, int]:
        """A room of the skeleton is enlarged until all its doors and lifts have space."""
        ways = self.ways[node.number]
        if ways > 4 and name not in _STRAIGHT_WALLED and not node.wish.shape:
            name = "rectangle"
        pitch = self.corridor + (1 if self.longest <= 7 else 2 if ways < 5 else 3)
        least = (ways * pitch + 3) // 4 + 2 + (ways > 4) if ways > 2 else 0
        if rides := self.rides[node.number]:
            least = max(least, int((3 * rides + 6) ** 0.5) + 1)
        if node.wish.size:
            return name, width, height
        return name, max(width, least), max(height, least)

    def _feature(self, node: Node, kind: Kind, is_great: bool) -> str:
        roll = self.dice.roll
        luck, wet = roll(), max(kind.water, _WET_CHANCE * (self.water > 1))
        if node.wish.flooded or luck < wet * self.water:
            return WATER
        if luck > 1 - max(kind.pit, _WET_CHANCE * (self.pit > 1)) * self.pit:
            return PIT
        # A dais belongs in the sort of room that is built tall: a hall, and not a storeroom.
        is_grand = node.role == "boss" or (is_great and kind.tall > 0)
        chance = 0.85 if is_grand else _DAIS_CHANCE * (0.3 + 2 * kind.tall)
        return DAIS if roll() < chance * self.dais else ""


def _odd(side: int, kind: Kind, dice: Dice) -> int:
    """The side made odd, if the kind's sizes allow it."""
    least, most = min(kind.width[0], kind.height[0]), min(kind.width[1], kind.height[1])
    if side % 2 or not least <= side <= most:
        return side
    odd = [each for each in (side - 1, side + 1) if max(least, _LEAST_SHAPED) <= each <= most]
    return dice.pick(odd) if odd else side


class _Kinds:
    """Picks kinds for the rooms that the words leave open."""

    def __init__(self, request: Request, graph: RoomGraph) -> None:
        kinds = list(request.theme.kinds.values())
        # "Two labs" means two, so a kind that was counted is never picked besides.
        counted = counted_kinds(graph)
        self.factors = request.wishes.kind_amounts
        allowed = [kind for kind in kinds if self.factors.get(kind.name) != 0] or kinds
        self.kinds = [kind for kind in allowed if kind.name not in counted] or allowed
        self.tables: dict[str | None, tuple[list[str], list[float]]] = {}
        self.recent = ["", ""]
        # A temple with no chapel is no temple, so each kind that is wanted more of comes first.
        self.owed = [k.name for k in self.kinds[::-1] if self.factors.get(k.name, 1) > 1]

    def pick(self, role: str | None, dice: Dice) -> str:
        if self.owed and role is None:
            return self.owed.pop()
        if role not in self.tables:
            self.tables[role] = self._table(role)
        names, totals = self.tables[role]
        name = names[dice.weighted(totals)]
        if name in self.recent and name not in self.factors:
            name = names[dice.weighted(totals)]
        self.recent = [self.recent[1], name]
        return name

    def _table(self, role: str | None) -> tuple[list[str], list[float]]:
        weights = {kind.name: 1.0 for kind in self.kinds if role in kind.roles}
        if not weights:
            weights = {kind.name: kind.weight for kind in self.kinds}
            for name, factor in self.factors.items():
                if factor:
                    weights[name] = (weights.get(name) or 1) * factor
        weights = {name: w for name, w in weights.items() if w} or dict.fromkeys(weights, 1)
        return list(weights), list(accumulate(weights.values()))


def counted_kinds(graph: RoomGraph) -> set[str]:
    """The kinds of which the words or the plan ask for a certain number."""
    return {node.wish.kind for node in graph.nodes if node.wish.kind}
