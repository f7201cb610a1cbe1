"""Giving each node a kind, a size and a shape by the theme's rules."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from math import floor

from roomwright.generate.choose.choice import Choice, junction
from roomwright.generate.choose.shapes import VARIANTS, Outline, generated_template
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import NO_WISH, Node, RoomGraph
from roomwright.generate.request import Request
from roomwright.generate.wishes import RoomWish
from roomwright.rooms.template import DAIS, Template
from roomwright.sheet.tiles import PIT, TALL_CEILING, WATER
from roomwright.themes.likeness import is_the_same_room
from roomwright.themes.theme import LEAST_SIDES, RARE_WEIGHT, Kind, Theme

# The longest side of a generated room at each degree of squeeze, for floors of a fixed size.
LONGEST_SIDE = (1_000, 7, 5, 4, 3)
_MOSTLY = 10
"""The factor of "mostly labs", from which a kind is to be two in three of the ordinary rooms."""
_SQUARES_TO_A_THING = 3
"""For each thing that is asked for in a room, with the furniture and the ways between."""
_LONGEST_FOR_A_CROWD = 25
_LEAST_SHAPED = max(LEAST_SIDES.values())
_LEAST_PILLARED = 6
"""In a narrower room, pillars would leave no space for furniture."""
_LEAST_OF_ALL = {"large": 8, "huge": 12}
"""The shortest side where all the rooms are to be so: even a cell is then no closet."""
_LEAST_PITTED = 7
_LEAST_CROSSED = 9
"""A room that a river or a chasm runs through needs a bank on each side."""
_DAIS_CHANCE = 0.12
_HOLLOW_SHARE = 0.15
_ON_THE_GROUND = ("CELLAR", "COURTYARD", "GATEHOUSE", "KENNEL", "GROTTO", "WELL", "YARD")
"""Kinds that no upper storey has unasked."""
_LEFT_LEVEL = ("entrance", "boss", "secret", "lift")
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
        self.shares = {
            tile: _HOLLOW_SHARE * n for tile, n in ((PIT, self.pit), (WATER, self.water)) if n > 1
        }
        """Where more are asked for, the share of rooms that are sure of a pit or a pool."""
        self.owed = dict.fromkeys(self.shares, 0.8)
        self.usual = request.wishes.plain or NO_WISH
        self.corridor = request.corridor_width
        self.least = self.corridor + 2 if self.corridor > 1 else 0
        self.longest = max(longest, self.least)
        self.ways, self.rides = graph.ways, graph.rides
        self.joined = {*self.ways, *self.rides}

    def build(self, node: Node) -> Choice:
        if node.pinned:
            return Choice(node, node.pinned, source="pinned")
        if node.is_junction:
            return junction(node, self.corridor)
        wish, role, roll = node.wish, node.role, self.dice.roll
        kind_name = wish.kind or (wish.things and self.kinds.built_round(wish.things[0].name))
        kind_name = kind_name or self.kinds.pick(wish.role or role, self.dice)
        if wish is NO_WISH and self.kinds.is_the_first_wanted(kind_name):
            # So that no layout rebuilds it as the twin of another room, or as one of a row.
            node = node._replace(wish=RoomWish(kind=kind_name))
        kind = self.request.theme.kinds.get(kind_name, _OWN_KIND)
        asked = wish.shape or self.usual.shape
        name = asked or kind.shapes[floor(roll() * len(kind.shapes))]
        # A maze's rooms are small to leave the floor to its passages, but not the boss's.
        is_spared = role == "boss" and self.request.wishes.is_a_maze
        scale = wish.scale or (None if is_spared else self.usual.scale)
        width, height = wish.size or self._size(role, scale, kind, name, asked is not None)
        if wish.is_at_the_feature and not (wish.size or wish.scale == "small"):
            least = min(_LEAST_CROSSED, self.longest)
            width, height = max(width, least), max(height, least)
        if wish.things and not wish.size:
            width, height = self._with_space_for(wish.crowd, width, height)
        hollow = wish.hollow or self._hollow_owed(node, scale)
        if (wish.pit or (hollow and not wish.hollow)) and not wish.size:
            name = asked or (name if name in ("round", "cave") else "rectangle")
            width, height = max(width, _LEAST_PITTED), max(height, _LEAST_PITTED)
        if wish.size and name in ("l", "cross") and not asked:
            name = "rectangle"  # Most of such a room's box would be rock.
        if name == "pillared" and not asked and min(width, height) < _LEAST_PILLARED:
            name = "rectangle"
        if node.number in self.joined:
            name, width, height = self._with_enough_wall(node, name, width, height)
        if (wish.is_square or (self.usual.is_square and not wish.shape)) and not wish.size:
            width = height = max(width, height) if scale else (width + height + 1) // 2
        ceiling = None
        # A room that the words name stays plain, for a stored one to take, unless they say tall.
        if roll() < kind.tall * self.tall * (not wish.kind) or wish.tall:
            ceiling = TALL_CEILING + (width * height >= 48) + (width * height >= 80)
        feature = hollow or self._feature(node, kind, width * height >= 72 and name != "pillared")
        variant = floor(roll() * VARIANTS) * (name not in _ONE_VARIANT or feature == PIT)
        outline, template = _built(name, variant, feature, width, height, self.corridor)
        is_plain = not (role or ceiling) and (wish is NO_WISH or wish.takes_any_drawing)
        return Choice(node, template, kind_name, outline, ceiling, is_plain)

    def _size(
        self, role: str | None, scale: str | None, kind: Kind, shape: str, is_shape_asked: bool
    ) -> tuple[int, int]:
        dice = self.dice
        (least_width, most_width), (least_height, most_height) = kind.width, kind.height
        width = dice.between(least_width, most_width)
        height = dice.between(least_height, most_height)
        if scale not in (None, "small"):
            width, height = most_width + dice.between(1, 2), most_height + dice.between(1, 2)
            if self.usual.scale == scale:
                least = _LEAST_OF_ALL[scale]
                width, height = (max(s, least + dice.between(0, 2)) for s in (width, height))
            if role == "boss" or not self.usual.scale:
                # A room that is singled out must be plainly larger than the rest.
                width, height = max(width, 13 if role == "boss" else 11), max(height, 11)
        elif scale == "small":
            width, height = min(least_width, 4), min(least_height, dice.between(3, 4))
        elif role == "boss":
            width, height = max(most_width, 8), max(most_height, 7)
        elif role == "secret":
            width, height = min(width, 5), min(height, 5)
        if shape != "rectangle" and (is_shape_asked or not scale):
            width, height = max(width, _LEAST_SHAPED), max(height, _LEAST_SHAPED)
        if shape == "round":
            width = height = _odd((width + height + 1) // 2, kind, dice)
        elif shape != "cave" and not scale:
            # Furniture, a dais and a door all sit best on a middle line.
            if width < height:
                width = _odd(width, kind, dice)
            else:
                height = _odd(height, kind, dice)
        if width > self.longest or height > self.longest:
            most = max(self.longest, _LEAST_SHAPED) if is_shape_asked else self.longest
            width, height = min(width, most), min(height, most)
        if self.least:
            width, height = max(width, self.least), max(height, self.least)
        return (height, width) if dice.roll() < 0.3 else (width, height)

    def _with_space_for(self, things: int, width: int, height: int) -> tuple[int, int]:
        most = min(self.longest, _LONGEST_FOR_A_CROWD)
        while width * height < _SQUARES_TO_A_THING * things and max(width, height) + 2 <= most:
            width, height = width + 2, height + 2
        return width, height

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

    def _hollow_owed(self, node: Node, scale: str | None) -> str:
        """Dealt in turn, since a small floor would often have none by chance."""
        if not self.shares:
            return ""
        self.owed = {tile: owed + self.shares[tile] for tile, owed in self.owed.items()}
        tile = max(self.owed, key=self.owed.__getitem__)
        is_set = node.wish.size or node.wish.is_at_the_feature or node.wish.safe or scale == "small"
        if (
            self.owed[tile] < 1
            or is_set
            or node.role in _LEFT_LEVEL
            or self.longest < _LEAST_PITTED
        ):
            return ""
        self.owed[tile] -= 1
        return tile

    def _feature(self, node: Node, kind: Kind, is_great: bool) -> str:
        roll = self.dice.roll
        luck = roll()
        if node.wish.is_at_the_feature:
            return ""
        if luck < kind.water * self.water:
            return WATER
        if luck > 1 - kind.pit * self.pit:
            return PIT
        # A dais belongs in the sort of room that is built tall: a hall, and not a storeroom.
        is_grand = node.role == "boss" or (is_great and kind.tall > 0)
        chance = 0.85 if is_grand else _DAIS_CHANCE * (0.3 + 2 * kind.tall)
        return DAIS if roll() < chance * self.dais else ""


@lru_cache(maxsize=8192)
def _built(
    name: str, variant: int, feature: str, width: int, height: int, corridor_width: int
) -> tuple[Outline, Template]:
    outline = Outline(name, variant, feature)
    return outline, generated_template(outline, width, height, corridor_width)


def _odd(side: int, kind: Kind, dice: Dice) -> int:
    """The side made odd, if the kind's sizes allow it."""
    odd = () if side % 2 else _odd_beside(side, kind)
    return dice.pick(odd) if odd else side


@lru_cache(maxsize=1024)
def _odd_beside(side: int, kind: Kind) -> tuple[int, ...]:
    least, most = min(kind.width[0], kind.height[0]), min(kind.width[1], kind.height[1])
    beside = (side - 1, side + 1) if least <= side <= most else ()
    return tuple(each for each in beside if max(least, _LEAST_SHAPED) <= each <= most)


class _Kinds:
    """Picks kinds for the rooms that the words leave open."""

    def __init__(self, request: Request, graph: RoomGraph) -> None:
        self.factors = request.wishes.kind_amounts
        kinds = _kinds_of(request.theme, request.wishes.usual_kinds)
        already_counted = closed_kinds(graph, request)
        self.odds = _odds(kinds, tuple(self.factors.items()), already_counted)
        self.owed, self.awaited = list(self.odds.wanted), set(self.odds.wanted)
        self.deck = [k.name for k in self.odds.kinds if request.wishes.usual_kinds and not k.roles]
        """A building has one of each of its rooms before it has two of any."""
        stairs = (
            kind for kind in request.theme.kinds.values() if {"exit", "lift"} <= {*kind.roles}
        )
        self.landings = [
            kind.name
            for kind in (stairs if request.floor > 1 else ())
            if kind.name not in already_counted and self.factors.get(kind.name) != 0
        ]
        """Only a dungeon's first floor starts at a gate. The others start at the stairs."""
        self.recent = "", ""
        self.usual = [name for name in self.odds.wanted if self.factors[name] >= _MOSTLY]
        self.lead = 0
        """By how many the usual kinds are ahead of their share."""

    def is_the_first_wanted(self, name: str) -> bool:
        is_first = name in self.awaited
        self.awaited.discard(name)
        return is_first

    def built_round(self, prop: str | None) -> str | None:
        """A kind whose furniture always starts from this piece, as a chapel's from its altar."""
        for kind in self.odds.kinds:
            firsts = [[piece.name for piece in way[0][1]] for way in kind.furniture if way]
            if firsts and all(prop in names for names in firsts):
                return kind.name
        return None

    def pick(self, role: str | None, dice: Dice) -> str:
        if role == "entrance" and self.landings:
            return dice.pick(self.landings)
        if self.deck and role not in ("boss", "entrance"):
            self.owed = self.owed or dice.shuffled(self.deck)
            return self.owed.pop()
        if self.owed and role in (None, "key"):
            return self.owed.pop()
        names, totals = self.odds[role]
        name = names[dice.weighted(totals)]
        if name in self.recent and name not in self.factors:
            name = names[dice.weighted(totals)]
        if self.usual and role in (None, "key"):
            name = name if self.lead > 2 or name in self.usual else dice.pick(self.usual)
            self.lead += 1 if name in self.usual else -2
        self.recent = self.recent[1], name
        return name


@lru_cache(maxsize=32)
def _kinds_of(theme: Theme, usual: tuple[str, ...]) -> tuple[Kind, ...]:
    """The theme's kinds, or those of a building that it is not about."""
    if not usual:
        return tuple(theme.kinds.values())
    roles = {usual[0]: ("boss",), usual[-1]: ("entrance",)}
    kinds = (theme.kinds.get(name) or Kind(name) for name in usual)
    return tuple(replace(kind, weight=1, roles=roles.get(kind.name, ())) for kind in kinds)


class _Odds(dict[str | None, tuple[list[str], list[float]]]):
    """For each role, the kinds that may have it and the running totals of their weights."""

    def __init__(
        self,
        kinds: tuple[Kind, ...],
        factors: tuple[tuple[str, float], ...],
        counted: frozenset[str],
    ) -> None:
        self.factors = dict(factors)
        allowed = [kind for kind in kinds if self.factors.get(kind.name) != 0] or list(kinds)
        # "Two labs" means two, so a kind that was counted is never picked besides.
        self.kinds = [kind for kind in allowed if kind.name not in counted] or allowed
        # A temple with no chapel is no temple, so each kind that is wanted more of comes first.
        self.wanted = [k.name for k in self.kinds[::-1] if self.factors.get(k.name, 1) > 1]

    def __missing__(self, role: str | None) -> tuple[list[str], list[float]]:
        weights = {kind.name: 1.0 for kind in self.kinds if role in kind.roles}
        if not weights:
            weights = {kind.name: kind.weight for kind in self.kinds}
            for name, factor in self.factors.items():
                if factor:
                    weights[name] = (weights.get(name) or 1) * factor
        weights = {name: w for name, w in weights.items() if w} or dict.fromkeys(weights, 1)
        self[role] = list(weights), list(accumulate(weights.values()))
        return self[role]


_odds = lru_cache(maxsize=32)(_Odds)


def closed_kinds(graph: RoomGraph, request: Request) -> frozenset[str]:
    """The kinds that no room takes unasked: those of which the words or the plan ask for a certain
    number, on any floor, and the treasuries of a floor that is to have no treasure rooms."""
    closed = [node.wish.kind for node in graph.nodes if node.wish.kind]
    usual = request.wishes.usual_kinds
    closed += [kind for kind in usual if any(is_the_same_room(kind, each) for each in set(closed))]
    elsewhere = request.kinds_elsewhere.union(_ON_THE_GROUND * request.is_upstairs)
    closed += elsewhere - request.wishes.kind_amounts.keys()
    if request.wishes.amounts.get("treasure") == 0:
        kinds = request.theme.kinds.values()
        closed += (k.name for k in kinds if "treasure" in k.roles and k.weight < RARE_WEIGHT)
    return frozenset(closed)
