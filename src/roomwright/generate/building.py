"""Giving each room of the roster a kind, a size and a shape."""

from itertools import accumulate

from roomwright.generate.dice import Dice
from roomwright.generate.plan import Plan, RoomPlan
from roomwright.generate.request import Request
from roomwright.generate.shapes import DAIS, VARIANTS
from roomwright.sheet.tiles import PIT, TALL_CEILING, WATER
from roomwright.themes.theme import LEAST_SIDES, Kind

# The longest side of a generated room at each degree of squeeze, for floors of a fixed size.
LONGEST_SIDE = (1_000, 7, 5, 4, 3)
_LEAST_SHAPED = max(LEAST_SIDES.values())
_DAIS_CHANCE = 0.12
_OWN_KIND = Kind("")
_ONE_VARIANT = ("rectangle", "cross", "round", "octagon", "pillared")


def build_rooms(plan: Plan, request: Request, dice: Dice, squeeze: int) -> None:
    kinds = _Kinds(request)
    tall, water, pit, dais = map(request.amount, ("tall", "water", "pit", "step"))
    longest, roll = LONGEST_SIDE[squeeze], dice.roll
    for room in plan.rooms:
        wish = room.wish
        room.kind = wish.kind or kinds.pick(room.role, dice)
        kind = request.theme.kinds.get(room.kind, _OWN_KIND)
        name = wish.shape or dice.pick(kind.shapes)
        width, height = wish.size or _size(room, kind, name, dice)
        if not wish.size and longest < max(width, height):
            cap = max(longest, _LEAST_SHAPED) if wish.shape else longest
            width, height = min(width, cap), min(height, cap)
            if wish.scale == "large":
                plan.unmet.append(f"The large {room.kind} was made smaller, to fit the fixed size.")
        if wish.shape not in (None, "rectangle") and min(width, height) < _LEAST_SHAPED:
            plan.unmet.append(
                f"The {width} by {height} {room.kind} is a rectangle: "
                f"other shapes need {_LEAST_SHAPED} squares a side."
            )
        # A room that the words name stays plain, for a stored one to take, unless they say tall.
        if roll() < kind.tall * tall * (not wish.kind) or wish.tall:
            room.ceiling = TALL_CEILING + (width * height >= 48) + (width * height >= 80)
        luck = roll()
        if wish.flooded or luck < kind.water * water:
            feature = WATER
        elif luck > 1 - kind.pit * pit:
            feature = PIT
        else:
            # A great floor with nothing on it is dull, so the larger the room the likelier a dais.
            is_grand = room.role == "boss" or (width * height >= 72 and name != "pillared")
            feature = DAIS if roll() < (0.85 if is_grand else _DAIS_CHANCE) * dais else ""
        variant = int(roll() * VARIANTS)
        room.outline = name, 0 if name in _ONE_VARIANT and feature != PIT else variant, feature
        room.resize(width, height)
        is_bespoke = wish.size or wish.scale or wish.shape or wish.flooded
        room.plain = not (room.role or room.ceiling or is_bespoke)


def _size(room: RoomPlan, kind: Kind, shape: str, dice: Dice) -> tuple[int, int]:
    width, height = dice.between(*kind.width), dice.between(*kind.height)
    if room.wish.scale == "large":
        width, height = kind.width[1] + dice.between(1, 2), kind.height[1] + dice.between(1, 2)
    elif room.wish.scale == "small":
        width, height = min(kind.width[0], 4), min(kind.height[0], dice.between(3, 4))
    elif room.role == "boss":
        width, height = max(kind.width[1], 8), max(kind.height[1], 7)
    elif room.role == "secret":
        width, height = min(width, 5), min(height, 5)
    if shape != "rectangle" and (room.wish.shape or not room.wish.scale):
        width, height = max(width, _LEAST_SHAPED), max(height, _LEAST_SHAPED)
    if shape == "round":
        width = height = (width + height + 1) // 2
    return (height, width) if dice.roll() < 0.3 else (width, height)


class _Kinds:
    """Picks kinds for the rooms that the words leave open."""

    def __init__(self, request: Request) -> None:
        wishes, kinds = request.wishes, list(request.theme.kinds.values())
        # "Two labs" means two, so a kind that was counted is never picked besides.
        counted = {wish.kind for wish in wishes.room_wishes}
        self.factors = wishes.kind_amounts
        allowed = [kind for kind in kinds if self.factors.get(kind.name) != 0] or kinds
        self.kinds = [kind for kind in allowed if kind.name not in counted] or allowed
        self.tables: dict[str | None, tuple[list[str], list[float]]] = {}
        self.recent = ["", ""]

    def pick(self, role: str | None, dice: Dice) -> str:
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
