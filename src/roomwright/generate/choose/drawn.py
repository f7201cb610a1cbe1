"""Which drawn rooms a floor has: those that it must have, and then the store's by their luck."""

from dataclasses import replace
from itertools import accumulate

from roomwright.errors import CannotGrow
from roomwright.generate.choose.choice import Choice, places_over
from roomwright.generate.choose.generated import closed_kinds
from roomwright.generate.choose.rules import can_serve, holds_the_unwanted, ruled_out
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import NO_WISH, Guest, Node, RoomGraph
from roomwright.generate.request import Request
from roomwright.grid import Box
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.shelf import Row, Shelved

STORE_CHANCE = 0.5
# On a floor of a fixed size, the most squares that a room which is free to stay away may take,
# as a multiple of its even share, at each degree of squeeze.
_MOST_SHARES = (1e9, 2, 1, 0.6, 0)
_DRAWS_BEFORE_SIFTING = 6
_TRIES_TRUSTING_DRAWN_DOORS = 3
_STAIRS = ("entrance", "exit")
_ANY = 10**9
_TOO_LARGE = "It does not fit the fixed size."


class Casting:
    """The drawn rooms of one try at a floor."""

    def __init__(self, request: Request, seed: str, count: int, squeeze: int, attempt: int) -> None:
        self.request, self.seed, self.squeeze, self.attempt = request, seed, squeeze, attempt
        self.inside = Box(1, 1, (request.width or _ANY) - 2, (request.height or _ANY) - 2)
        self.most_squares = self.inside.width * self.inside.height / count * _MOST_SHARES[squeeze]
        self.shelf = request.shelf() if request.shelf else None
        self.used = {room.template for room in request.pinned.rooms} if request.pinned else set()
        self.passed_over: dict[str, str] = {}
        """Why each drawn room that was thought of is not laid."""
        self.unmet: list[str] = []
        self._repeated: list[DrawnRoom] = []
        self._sifted: dict[int, list[Shelved]] = {}

    def guests(self) -> list[Guest]:
        """The rooms that the graph must make a place for: named ones, prefabs, and lucky ones."""
        request, shelf = self.request, self.shelf
        wishes = [wish for wish in request.wishes.room_wishes if wish.drawings]
        wishes += [room.wish for room in request.plan.rooms] if request.plan else []
        if not (wishes or request.prefabs or (shelf and shelf.by_chance)):
            return []
        dice = Dice(self.seed, "guests")
        guests = [
            guest
            for wish in wishes
            for _ in range(wish.count if wish.drawings else 0)
            if (guest := self._named(wish.drawings, wish.role, dice))
        ]
        guests += self._prefabs({guest.drawn for guest in guests}, dice)
        for stored in shelf.by_chance if shelf and request.templates != "rules" else ():
            if dice.roll() >= (stored.settings.chance or 0):
                self.passed_over[stored.id] = "Its chance did not come up."
            elif self._is_free(stored):
                self.used.add(stored.id)
                guest = self._guest(stored)
                if can_serve(guest.drawn, guest.role):
                    guests.append(guest)
                else:
                    self.unmet.append(_no_square(guest.drawn, guest.role))
        return guests

    def _guest(self, stored: Shelved) -> Guest:
        assert self.shelf is not None
        may_turn = self.request.turn if stored.turn is None else stored.turn
        drawn = self.shelf.fetch(stored.id)
        return Guest(drawn, "store", may_turn, stored.settings.role, stored.settings.dead_end)

    def _prefab(self, drawn: DrawnRoom) -> Guest:
        role, _, _, _, dead_end = drawn.settings
        return Guest(drawn, "prefab", self.request.turn, role, dead_end)

    def _named(self, names: tuple[str, ...], role: str | None, dice: Dice) -> Guest | None:
        """One of the rooms that "my arena" may mean.

        To name a room beats its rules, on one floor.
        """
        request, rooms = self.request, self.shelf.rooms if self.shelf else {}
        found = [(self._prefab(r), r.settings) for r in request.prefabs if r.name in names]
        found = found or [
            (self._guest(rooms[id]), rooms[id].settings) for id in names if id in rooms
        ]
        guests = [
            guest
            for guest, settings in found
            if not (request.floors > 1 and ruled_out(guest.drawn.name, settings, request))
            if guest.drawn.name not in request.exclude
        ]
        fit = [guest for guest in guests if can_serve(guest.drawn, role)]
        if guests and not fit:
            self.unmet.append(_no_square(guests[0].drawn, role))
        fresh = [guest for guest in fit if guest.drawn.name not in self.used]
        if not (choices := fresh or (fit if request.plan else [])):
            return None
        guest = dice.pick(choices)
        self.used.add(guest.drawn.name)
        return guest._replace(role=role)

    def _prefabs(self, named: set[DrawnRoom], dice: Dice) -> list[Guest]:
        request, prefabs = self.request, []
        for prefab in request.prefabs:
            why = ruled_out(prefab.name, prefab.settings, request)
            if prefab.settings.chance is not None and dice.roll() >= prefab.settings.chance:
                why = why or "Its chance did not come up."
            if why and prefab not in named:
                self.passed_over[prefab.name] = why
            elif prefab not in named:
                prefabs.append(prefab)
        prefabs = self._that_fit(prefabs, dice) if prefabs else []
        if request.repeat:
            ruled = [r for r in prefabs if r.settings.once == "dungeon" or r.settings.chance]
            self._repeated = [room for room in prefabs if room not in ruled]
            prefabs = [room for room in prefabs if room in ruled or room.settings.role]
        guests = list(map(self._prefab, prefabs))
        for index, guest in enumerate(guests):
            if not can_serve(guest.drawn, guest.role):
                self.unmet.append(_no_square(guest.drawn, guest.role))
                guests[index] = guest._replace(role=None)
        # Of several that want the one entrance, the seed picks.
        with_roles = dice.shuffled([guest for guest in guests if guest.role])
        return with_roles + [guest for guest in guests if not guest.role]

    def _that_fit(self, prefabs: list[DrawnRoom], dice: Dice) -> list[DrawnRoom]:
        request = self.request
        fitting = [room for room in prefabs if self._holds(room, request.turn)]
        wanted = min(request.pick or (1 if request.repeat else len(prefabs)), len(prefabs))
        if len(fitting) < wanted:
            big = next(room for room in prefabs if room not in fitting)
            raise TooLarge(
                f"The prefab {big.name!r} is {big.width} by {big.height}, and with walls round it "
                "finds no place"
            )
        if not request.pick and not request.repeat:
            return prefabs
        welcome = [room for room in fitting if room.width * room.height <= self.most_squares]
        if len(welcome) < wanted:
            welcome = sorted(fitting, key=lambda room: room.width * room.height)[:wanted]
        picked = set(dice.shuffled(welcome)[: request.pick or len(welcome)])
        return [room for room in prefabs if room in picked]

    def _holds(self, room: DrawnRoom | Shelved, may_turn: bool) -> bool:
        width, height = self.inside.width, self.inside.height
        upright = room.width <= width and room.height <= height
        return upright or (may_turn and room.height <= width and room.width <= height)

    def put_in(self, graph: RoomGraph, choices: dict[int, Choice]) -> dict[int, Choice]:
        """The choices, with drawn rooms in the place of some generated ones."""
        request = self.request
        self._graph, self._choices = graph, dict(choices)
        booked = [node for node in graph.nodes if node.guest]
        if booked or self._repeated:
            self._dice = Dice(self.seed, "prefabs")
        for node in booked:
            if node.guest and not self._take(node, node.guest):
                why = "has no free square for all that it would have to hold"
                why = f"cannot be the {node.role} on the square set for it" if node.square else why
                self.unmet.append(f"The drawn room {node.guest.drawn.name!r} {why}.")
        for node in graph.nodes if self._repeated else ():
            self._repeat_in(node)
        if self.shelf and self.shelf.size and request.templates != "rules":
            self._dice = Dice(self.seed, "store")
            self._hand_out(request.templates == "always")
        return self._choices

    def _take(self, node: Node, guest: Guest, ways: int = 0) -> bool:
        """Put a drawn room in a node, if it can lie so as to suit and has `ways` ways in."""
        from roomwright.rooms.preparing import template_of

        request, dice, graph = self.request, self._dice, self._graph
        flip, turn = (dice.roll() < 0.5, dice.between(0, 3)) if guest.may_turn else (False, 0)
        stairs = node.square
        may_cut = graph.is_planned and graph.ways[node.number] > 1
        for quarters in range(4 if guest.may_turn else 1):
            lying = flip, (turn + quarters) % 4
            template = template_of(guest.drawn, *lying, request.corridor_width, may_cut)
            assert isinstance(template.drawing, DrawnRoom)
            if guest.may_turn and not self._holds(template.drawing, False):
                continue
            if stairs and not any(places_over(template, node.role or "", stairs, self.inside)):
                continue
            doors = 1 if guest.is_dead_end else template.most_ways
            # In a plan, each link that it has no door for takes a square for a lift.
            lifts = max(graph.ways[node.number] - doors, 0) * graph.is_planned
            lifts += graph.rides[node.number]
            held = (
                len(node.keys) + lifts + (node.role in _STAIRS and node.role not in template.stairs)
            )
            # Its doors may be why no way has been found to the square set for its stairs.
            must_give_way = stairs and (
                self.squeeze > 2 or self.attempt > _TRIES_TRUSTING_DRAWN_DOORS
            )
            if must_give_way or doors < ways or held > len(template.spots):
                return False
            old = self._choices[node.number]
            kind = guest.drawn.kind or (old.kind if guest.source == "store" else node.wish.kind)
            self._choices[node.number] = Choice(
                *(node._replace(guest=guest), template, kind),
                is_plain=old.is_plain and guest.source == "store",
                source=guest.source,
                flip=flip,
                turn=(turn + quarters) % 4,
            )
            return True
        return False

    def _is_open(self, node: Node) -> bool:
        """Whether the node is still a generated room that a drawn one might replace."""
        return self._choices[node.number].outline is not None and not node.opens_a_shortcut

    def _repeat_in(self, node: Node) -> None:
        if self._is_open(node) and replace(node.wish, role=None) == NO_WISH:
            prefabs = [room for room in self._repeated if room.settings.role == node.role]
            # Junctions can serve a room with too few doors, but a plan allows none, and they
            # may be why the earlier tries found no way.
            needs_doors = self._graph.is_planned or self.attempt >= _TRIES_TRUSTING_DRAWN_DOORS
            ways = self._graph.ways[node.number] * needs_doors
            for _ in range(_DRAWS_BEFORE_SIFTING if prefabs else 0):
                drawn = self._dice.pick(prefabs)
                guest = self._prefab(drawn)._replace(is_repeated=True)
                if can_serve(drawn, node.role) and self._take(node, guest, ways):
                    return

    def _hand_out(self, always: bool) -> None:
        assert self.shelf is not None
        rows, roll, choices = self.shelf.rows, self._dice.roll, self._choices
        self._counted = closed_kinds(self._graph, self.request)
        nodes = [node for node in self._graph.nodes if self._is_open(node)]
        plain = [
            n for n in nodes if choices[n.number].is_plain and (always or roll() < STORE_CHANCE)
        ]
        for node in plain:
            self._fill(node, rows.get((False, None, choices[node.number].kind)))
        for node in plain if always else ():
            self._fill(node, rows.get((False, None, None)) if node.wish.kind else None)
        for node in plain if always else ():
            self._fill(node, None if node.wish.kind else self.shelf.own)
        for node in plain:
            self._fill(node, rows.get((False, None, None)))
        # Starter rooms give way to the user's own.
        for node in plain:
            self._fill(node, rows.get((True, None, choices[node.number].kind)))
        for node in nodes:
            own, starters = (rows.get((starter, node.role, None)) for starter in (False, True))
            is_wanted = node.role and (own or starters) and node.wish.takes_any_drawing
            if is_wanted and (always or roll() < STORE_CHANCE):
                self._fill(node, own)
                self._fill(node, starters)

    def _fill(self, node: Node, row: Row | None) -> None:
        if not row or not row.rooms or self._choices[node.number].outline is None:
            return
        stored = self._draw(row)
        if stored is None or (stored.kind != node.wish.kind and stored.kind in self._counted):
            return
        if node.wish.kind and stored.kind not in (None, node.wish.kind):
            return
        guest = self._guest(stored)
        if node.role and not can_serve(guest.drawn, node.role):
            self.passed_over[stored.id] = _no_square(guest.drawn, node.role)
        elif self._take(node, guest, self._graph.ways[node.number]):
            self.used.add(stored.id)
        else:
            self.passed_over[stored.id] = "Its doors do not suit the place that it was drawn for."

    def _draw(self, row: Row) -> Shelved | None:
        """In a large store a draw from the whole row is nearly always free; else it is sifted."""
        dice = self._dice
        if id(row) not in self._sifted:
            for _ in range(_DRAWS_BEFORE_SIFTING):
                stored = row.rooms[dice.weighted(row.totals)]
                if self._is_free(stored):
                    return stored
        left = self._sifted.get(id(row), row.rooms)
        free = self._sifted[id(row)] = list(filter(self._is_free, left))
        totals = list(accumulate(stored.weight for stored in free))
        return free[dice.weighted(totals)] if free else None

    def _is_free(self, stored: Shelved) -> bool:
        request = self.request
        assert self.shelf is not None
        if stored.id in self.used or (stored.sheet and stored.sheet == request.sheet_id):
            return False
        if stored.kind and request.wishes.kind_amounts.get(stored.kind) == 0:
            return False
        starters = request.theme.starters
        is_foreign = starters is not None and stored.id.removeprefix("starter-") not in starters
        if stored.starter and not stored.sheet and is_foreign:
            return False
        if stored.starter and holds_the_unwanted(self.shelf.fetch(stored.id), request):
            return False
        why = ruled_out(stored.id, stored.settings, request)
        may_turn = request.turn if stored.turn is None else stored.turn
        is_small = stored.width * stored.height <= self.most_squares
        if stored.settings.chance is not None:
            # A room that comes by its chance gives way only as the very last resort.
            is_small = self.most_squares > 0
        if not why and not (is_small and self._holds(stored, may_turn)):
            why = _TOO_LARGE
        if why:
            self.passed_over[stored.id] = why
        return not why


class TooLarge(CannotGrow):
    """A prefab is larger than the whole floor."""


def _no_square(drawn: DrawnRoom, role: str | None) -> str:
    return (
        f"The drawn room {drawn.name!r} cannot be the {role} room: it has no free square for what "
        "that needs. Clear one."
    )
