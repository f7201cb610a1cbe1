"""Putting drawn rooms into the plan: prefabs first, then rooms from the store."""

from collections.abc import Callable
from itertools import accumulate

from roomwright.errors import CannotGrow
from roomwright.generate.dice import Dice
from roomwright.generate.plan import NO_WISH, Plan, RoomPlan
from roomwright.generate.request import Request
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.preparing import prepare
from roomwright.rooms.shelf import Row, Shelf, Shelved
from roomwright.sheet.tiles import PIT, TILE_NAMES, WATER

STORE_CHANCE = 0.5
# On a floor of a fixed size, the most squares that a room which is free to stay away may take,
# as a multiple of its even share, at each degree of squeeze.
_MOST_SHARES = (1e9, 2, 1, 0.6, 0)
_DRAWS_BEFORE_SIFTING = 6


class Fit:
    """What the floor has room for."""

    def __init__(self, request: Request, rooms: int, squeeze: int) -> None:
        self.width, self.height = (request.width or 10**9) - 2, (request.height or 10**9) - 2
        self.most_squares = self.width * self.height / max(rooms, 1) * _MOST_SHARES[squeeze]
        # Lanes round a room cost space, so a crowded floor does without them.
        self.all_round = squeeze < (4 if request.algorithm == "bsp" else 2)

    def holds(self, width: int, height: int, may_turn: bool = False) -> bool:
        upright = width <= self.width and height <= self.height
        return upright or (may_turn and height <= self.width and width <= self.height)

    def welcomes(self, room: DrawnRoom | Shelved, may_turn: bool) -> bool:
        small = room.width * room.height <= self.most_squares
        return small and self.holds(room.width, room.height, may_turn)


def lay_prefabs(plan: Plan, request: Request, fit: Fit, dice: Dice) -> None:
    prefabs = _chosen(request, fit, dice)
    if not prefabs:
        return
    places = [room for room in plan.rooms if not room.role and room.wish is NO_WISH]
    if request.repeat:
        prefabs = [dice.pick(prefabs) for _ in places]
        if not places:
            plan.unmet.append("No prefab is laid: every room has a role or was asked for in words.")
    else:
        spread = sorted(dice.shuffled(range(len(places)))[: len(prefabs)])
        places = [places[index] for index in spread]
    for room, prefab in zip(places, prefabs, strict=True):
        room.kind, room.plain = prefab.kind, False
        _take_place(room, prefab, "prefab", request.turn, fit, dice)


def _chosen(request: Request, fit: Fit, dice: Dice) -> list[DrawnRoom]:
    prefabs = list(request.prefabs)
    fitting = [room for room in prefabs if fit.holds(room.width, room.height, request.turn)]
    wanted = request.pick or (1 if request.repeat else len(prefabs))
    if len(fitting) < wanted:
        big = next(room for room in prefabs if room not in fitting)
        raise CannotGrow(
            f"The prefab {big.name!r} is {big.width} by {big.height}, and with walls round it does "
            f"not fit the fixed size; {len(fitting)} of {len(prefabs)} prefabs do. Make the floor "
            f"at least {big.width + 2} by {big.height + 2}, or --pick no more than fit."
        )
    if not request.pick and not request.repeat:
        return prefabs
    welcome = [room for room in fitting if fit.welcomes(room, request.turn)]
    if len(welcome) < wanted:
        welcome = sorted(fitting, key=lambda room: room.width * room.height)[:wanted]
    if not request.pick:
        return welcome
    picked = set(dice.shuffled(welcome)[:wanted])
    return [room for room in prefabs if room in picked]


def _take_place(
    room: RoomPlan, drawn: DrawnRoom, source: str, may_turn: bool, fit: Fit, dice: Dice
) -> None:
    if may_turn:
        room.flip, room.turn = dice.roll() < 0.5, dice.between(0, 3)
        size = (drawn.height, drawn.width) if room.turn % 2 else (drawn.width, drawn.height)
        if not fit.holds(*size):
            room.turn = (room.turn + 1) % 4
    room.drawn, room.footprint = prepare(drawn, room.flip, room.turn, fit.all_round)
    room.source, room.shape, room.ceiling = source, None, None


def lay_stored_rooms(plan: Plan, request: Request, fit: Fit, dice: Dice) -> None:
    if request.templates == "rules":
        return
    always = request.templates == "always"
    shelf = request.shelf() if request.shelf else None
    if shelf and shelf.size:
        _Stock(plan, request, shelf, fit, dice).hand_out(always)
    if always and not any(room.source == "store" for room in plan.rooms):
        why = "none of them found a plain room that it could take the place of"
        if shelf is None:
            why = "no store was given. Pass store=roomwright.Store(...)"
        elif not shelf.size:
            why = "the store is empty. Harvest a sheet, or add rooms to it"
        plan.unmet.append(f"No stored room is laid: {why}.")


class _Stock:
    """The stored rooms still free for this floor."""

    def __init__(self, plan: Plan, request: Request, shelf: Shelf, fit: Fit, dice: Dice) -> None:
        self.plan, self.request, self.shelf, self.fit, self.dice = plan, request, shelf, fit, dice
        self.used = set(request.anchor.templates) if request.anchor else set()
        self.sifted: dict[int, list[Shelved]] = {}

    def hand_out(self, always: bool) -> None:
        plain = [room for room in self.plan.rooms if room.plain]
        held = [room for room in plain if always or self.dice.roll() < STORE_CHANCE]
        rows = self.shelf.rows
        self._fill(held, lambda room: rows.get((False, room.kind)))
        if always:
            unasked = [room for room in held if not room.wish.kind]
            self._fill([room for room in held if room.wish.kind], lambda _: rows.get((False, None)))
            self._fill(unasked, lambda _: self.shelf.own)
        self._fill(held, lambda _: rows.get((False, None)))
        # Starter rooms give way to the user's own.
        self._fill(held, lambda room: rows.get((True, room.kind)))

    def _fill(self, rooms: list[RoomPlan], row_for: Callable[[RoomPlan], Row | None]) -> None:
        for room in rooms:
            row = None if room.drawn else row_for(room)
            stored = self._draw(row) if row and row.rooms else None
            if stored:
                self.used.add(stored.id)
                room.kind = stored.kind or room.kind
                drawn, may_turn = self.shelf.fetch(stored.id), self._may_turn(stored)
                _take_place(room, drawn, "store", may_turn, self.fit, self.dice)

    def _draw(self, row: Row) -> Shelved | None:
        """In a large store a draw from the whole row is nearly always free; else it is sifted."""
        if id(row) not in self.sifted:
            for _ in range(_DRAWS_BEFORE_SIFTING):
                stored = row.rooms[self.dice.weighted(row.totals)]
                if self._is_free(stored):
                    return stored
        free = self.sifted[id(row)] = list(
            filter(self._is_free, self.sifted.get(id(row), row.rooms))
        )
        totals = list(accumulate(stored.weight for stored in free))
        return free[self.dice.weighted(totals)] if free else None

    def _may_turn(self, stored: Shelved) -> bool:
        return self.request.turn if stored.turn is None else stored.turn

    def _has_unwanted_tiles(self, stored: Shelved) -> bool:
        amounts = self.request.wishes.amounts
        unwanted = [tile for tile in (WATER, PIT) if amounts.get(TILE_NAMES[tile]) == 0]
        return any(tile in "".join(self.shelf.fetch(stored.id).squares) for tile in unwanted)

    def _is_free(self, stored: Shelved) -> bool:
        request = self.request
        if stored.id in self.used or (stored.sheet and stored.sheet == request.sheet_id):
            return False
        if stored.kind and request.wishes.kind_amounts.get(stored.kind) == 0:
            return False
        if stored.starter and self._has_unwanted_tiles(stored):
            return False
        if not self.fit.welcomes(stored, self._may_turn(stored)):
            self.plan.passed_over[stored.id] = "It does not fit the fixed size."
            return False
        return True
