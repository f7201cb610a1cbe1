"""Monsters: a boss, guards for what is worth guarding, and about half the rooms left quiet."""

from collections import Counter
from functools import cache, partial
from itertools import islice

from roomwright.generate.furnish.bestiary import Bestiary, bestiary_for
from roomwright.generate.furnish.budget import Budget
from roomwright.generate.furnish.contents import Contents, spread
from roomwright.generate.furnish.corridors import Place, asked_in_corridors, places_in_corridors
from roomwright.generate.furnish.fittings import SAFE_STEPS
from roomwright.generate.furnish.interior import any_of
from roomwright.generate.furnish.tables import Table
from roomwright.generate.map import Map
from roomwright.generate.territories import Territories
from roomwright.generate.wishes import ThingWish
from roomwright.sheet import Thing
from roomwright.themes.nouns import is_proper
from roomwright.themes.theme import Entry

_QUIET_SHARE = 0.54
_BOSS_SHARE = 0.4
# What a role adds to a room's claim to be guarded. Luck adds up to 1.
_CLAIMS: dict[str | None, float] = {
    "treasure": 2,
    "key": 2,
    "exit": 0.25,
    "lift": -0.3,
    "secret": -0.3,
}
# A boss and the first guard of a boss or a prize are paid for beforehand, on top of these shares.
_SHARES: dict[str | None, float] = {"treasure": 0.8, "key": 1.2, "boss": 1}
_SQUARES_TO_A_MONSTER = 8
_LARGEST_GROUP = 7


class Monsters:
    """Spends the monster budget."""

    def __init__(self, budget: Budget, territories: Territories, rooms: list[Contents]) -> None:
        self.budget, self.roll, self.bestiary = budget, budget.roll, bestiary_for(budget.request)
        self.rooms, self.unsafe = rooms, _near_entrances(territories.maps, rooms)
        self.territories = territories
        self.local: dict[Contents, Bestiary] = {}
        """Where there are territories, each room's own bestiary."""
        if territories.places:
            of_part = cache(partial(bestiary_for, budget.request))
            self.local = {room: of_part(territories.barred_from(room.laid)) for room in rooms}
        self.unasked: list[tuple[Contents, Thing]] = []
        """The monsters that only fill the floor, and so may give way to others."""
        self.bosses_had = set(budget.request.met)
        self.leaders: dict[Contents, Entry] = {}
        self.groups: dict[Contents, int] = {}
        """The squares of each room's monsters."""

    def stock(self) -> None:
        budget, rooms, count = self.budget, self.rooms, len(self.rooms)
        lairs = [room for room in rooms if room.role == "boss" and not room.wish.safe]
        for index, room in enumerate(lairs):
            self._put_boss(room, budget.left * min(_BOSS_SHARE, 1 / (len(lairs) - index)))
        drawn = [room for room in rooms if room.is_drawn]
        guarded = sum("monster" in room.has and room not in self.groups for room in drawn)
        rooms = [room for room in rooms if not room.is_drawn]
        for room in rooms:
            if room.wish.monster or room.wish.things:
                self._put_asked(room)
        rooms = [r for r in rooms if r.role != "entrance" and r.wish.may_hold("monster")]
        roll = self.roll
        rooms.sort(key=lambda room: -(_CLAIMS.get(_post(room), 0) + 0.3 * room.progress + roll()))
        for wish in asked_in_corridors(budget.request.wishes, "monster"):
            self._put_in_corridors(wish)
        everywhere = rooms
        if any(room.wish.is_a_climax or room.wish.role != "boss" for room in lairs):
            # The boss is the last fight, unless the words put it aside or halfway.
            rooms = [r for r in rooms if _post(r) != "exit" or r in self.groups] or rooms
        for wish in (w for w in budget.request.wishes.things_in_rooms if w.type == "monster"):
            entry = self.bestiary.named(wish.name) if wish.name else None
            hosts = sorted(self._open_to(wish.name, rooms), key=self.groups.__contains__)
            spread(wish.count, hosts, partial(self._add, entry=entry))
        for wish in (w for w in budget.request.wishes.in_every_room if w.type == "monster"):
            entry = self.bestiary.named(wish.name) if wish.name else None
            for room in everywhere:
                spread(wish.count, [room], partial(self._add, entry=entry, anywhere=True))
        self.unasked.clear()
        wanted = round(count * (1 - _QUIET_SHARE**budget.amount)) - guarded - len(self.groups)
        # A boss has no followers but those that the words give it, if they give it any.
        lairs = [room for room in lairs if not room.is_drawn and room.wish.may_hold("monster")]
        lairs = [room for room in lairs if all(t.type != "monster" for t in room.wish.things)]
        self._share_out(self._to_guard(rooms, wanted) + lairs)
        if budget.count < budget.fewest:
            spread(budget.fewest - budget.count, self._occupied_first(rooms), self._add)
        for name in budget.request.wishes.creatures:
            self._settle(name, self._open_to(name, rooms))

    def _settle(self, name: str, rooms: list[Contents]) -> None:
        """The budget may have gone on others, but the floor is named for this creature. It is in
        some room, and in its share of a territory's."""
        budget, entry = self.budget, self.bestiary.named(name)
        things = (thing for map in self.territories.maps for thing in map.things)
        is_there = any(t.name == name and t.type == "monster" and t.by for t in things)
        lacking, is_counted = 0, any(wish.name == name for wish in budget.request.wishes.things)
        if isinstance(self.territories.places.get(name), str) and not is_counted:
            share = sum(1 / len(self._here(room).creatures) for room in rooms)
            lacking = int(share * (1 - _QUIET_SHARE**budget.amount))
            lacking -= sum(name in room.has for room in rooms)
        for room in self._occupied_first([room for room in rooms if name not in room.has])[::-1]:
            if (lacking > 0 or not is_there) and not budget.is_barred and self._add(room, entry):
                lacking, is_there = lacking - 1, True
        if not is_there:
            self._put_in_place_of_another(entry, rooms)

    def _put_in_place_of_another(self, entry: Entry, rooms: list[Contents]) -> None:
        """For a floor that has all the monsters it may. The last of another creature is spared."""
        budget, counts = self.budget, Counter(thing.name for _, thing in self.unasked)
        spare = [
            (room, thing)
            for room, thing in self.unasked
            if counts[thing.name] > 1 or thing.name not in budget.request.wishes.creatures
        ]
        if spare and any(self._add(room, entry) for room in rooms):
            room, thing = spare[-1]
            budget.refund(thing.cost or 0)
            room.map.things.remove(thing)
            self.unasked.remove((room, thing))
            self.groups[room] ^= room.interior.bit((thing.x - room.x, thing.y - room.y))
            if not self.groups[room]:
                del self.groups[room]
                room.has -= {"monster", thing.name}

    def _here(self, room: Contents) -> Bestiary:
        return self.local.get(room, self.bestiary)

    def _open_to(self, name: str | None, rooms: list[Contents]) -> list[Contents]:
        return [room for room in rooms if not (name and self._here(room).bars(name))]

    def _put_in_corridors(self, wish: ThingWish) -> None:
        budget, maps = self.budget, self.territories.maps
        entrances = [(map, t) for map in maps for t in map.things if t.type == "entrance"]

        def monster_for(place: Place) -> Entry | None:
            map, (x, y) = place
            if any(m is map and abs(t.x - x) + abs(t.y - y) <= SAFE_STEPS for m, t in entrances):
                return None
            here = bestiary_for(budget.request, self.territories.barred_at(*place))
            if wish.name:
                return None if here.bars(wish.name) else here.named(wish.name)
            return here.table(None, None, False).pick_anyway(1 + budget.depth, self.roll())

        found = (
            (place, entry) for place in places_in_corridors(maps) if (entry := monster_for(place))
        )
        for (map, square), entry in list(islice(found, wish.count)):
            budget.insist(entry.name, entry.cost)
            map.put("monster", square, entry.name, cost=entry.cost)

    def _occupied_first(self, rooms: list[Contents]) -> list[Contents]:
        return sorted(rooms, key=lambda room: room not in self.groups)

    def _put_boss(self, room: Contents, most: float) -> None:
        budget, typed = self.budget, room.wish.monster
        if typed in room.has or not (typed or budget.is_owed(room)):
            return
        bosses = self._here(room).bosses(room.kind, bool(room.interior.water))
        fresh = [boss for boss in bosses.entries if boss.name not in self.bosses_had]
        choices = fresh or [boss for boss in bosses.entries if not is_proper(boss.name)]
        choices = choices or list(self._table(room).entries or bosses.entries)
        within = [boss for boss in choices if boss.cost <= most] or choices[:1]
        # The last floor of a dungeon has the dearest, and the floors above leave it that one.
        request = budget.request
        if request.floors > 1 and len(within) > 1:
            within = within[-1:] if request.floor == request.floors else within[:-1]
        boss = within[-3:][int(self.roll() * len(within[-3:]))] if within else None
        if typed:
            # Whoever reads the floor takes the dearest monster in the room to be its boss.
            others = [w.name for w in room.wish.things if w.type == "monster" and w.name]
            costs = [self.bestiary.named(name).cost + 1 for name in others]
            boss = Entry(
                typed, max(self.bestiary.named(typed).cost, boss.cost if boss else 3, *costs)
            )
        if boss and (squares := self._squares(room, boss) or room.vacant):
            self.bosses_had.add(boss.name)
            bit = any_of(room.interior.nearest(room.focus, squares), 0)
            budget.buy(room, boss, bit)
            self.leaders[room], self.groups[room] = boss, bit

    def _put_asked(self, room: Contents) -> None:
        asked = [(w.name, w.count) for w in room.wish.things if w.type == "monster"]
        if room.wish.monster and room.role != "boss" and room.wish.monster not in dict(asked):
            asked.insert(0, (room.wish.monster, 1))
        for name, count in asked:
            add = partial(
                self._add, entry=self.bestiary.named(name) if name else None, anywhere=True
            )
            spread(count, [room], add)

    def _to_guard(self, rooms: list[Contents], wanted: int) -> list[Contents]:
        """The rooms with the best claims. A key or a treasure is guarded even past the share."""
        budget, chosen = self.budget, list[Contents]()
        most = min(budget.left, budget.most - budget.count)
        for room in rooms:
            is_enough = len(chosen) >= wanted
            if len(chosen) >= most or (
                is_enough and not (budget.amount >= 1 and _CLAIMS.get(_post(room), 0) > 1)
            ):
                break
            is_open = room.role != "boss" and room not in self.groups
            if is_open and room.free & ~self.unsafe.get(room, 0) and self._table(room).entries:
                chosen.append(room)
        return chosen

    def _share_out(self, rooms: list[Contents]) -> None:
        """From the entrance outward. What a room leaves passes to the next."""
        budget = self.budget
        for room in rooms:
            # The guard of a prize or a boss is paid for first, lest there is too little by then.
            guard = self._guard(room)
            if boss := room.role == "boss" and self.leaders.get(room):
                guard = self._followers(room, boss).pick(boss.cost - 1, self.roll())
            if guard and guard.cost <= budget.left:
                self._add(room, guard)
        rooms.sort(key=lambda room: room.progress)
        weights = [_SHARES.get(_post(room), 1) * (0.5 + room.progress) for room in rooms]
        rest = sum(weights)
        for index, (room, weight) in enumerate(zip(rooms, weights, strict=True)):
            later, left = len(rooms) - index - 1, budget.left
            allowance = min(max(left * weight / rest + 0.5, 1), max(left - later, 1), left)
            rest = max(rest - weight, 1e-9)
            size = min(room.free.bit_count() // _SQUARES_TO_A_MONSTER + 2, _LARGEST_GROUP)
            self._put_group(room, allowance, min(size, (budget.most - budget.count) / (later + 1)))

    def _put_group(self, room: Contents, allowance: float, size: float) -> None:
        roll, leader = self.roll, self.leaders.get(room)
        if leader is None:
            dearest = min(allowance, 1 + self.budget.depth + 3 * room.progress)
            table = self._table(room)
            fresh = table.freshest(self.budget.had, dearest)
            leader = fresh.pick(dearest, roll(), allowance / max(size, 1) - 0.5)
            if not (leader := leader or table.pick(allowance, 0)) or not self._add(room, leader):
                return
            allowance, size = allowance - leader.cost, size - 1
        # One sort of follower reads as a group, where a different one each time reads as a zoo.
        followers, dearest = self._followers(room, leader), leader.cost - (room.role == "boss")
        while size >= 1 and allowance >= 1:
            follower = followers.pick(min(allowance, dearest), roll(), allowance / size - 1)
            count = int(min(size, allowance // follower.cost)) if follower else 0
            if not (follower and self._add(room, follower, count=count)):
                return
            allowance, size = allowance - count * follower.cost, size - count

    def _table(self, room: Contents) -> Table:
        role = None if room.role == "boss" else _post(room)
        return self._here(room).table(room.kind, role, room.interior.water != 0)

    def _guard(self, room: Contents) -> Entry | None:
        """One that is fit to be left with the room's prize, if it has one and no guard yet."""
        if _post(room) != "treasure" or room in self.groups:
            return None
        return self._table(room).dearer_half().pick_anyway(self.budget.left / 4, self.roll())

    def _followers(self, room: Contents, leader: Entry) -> Table:
        return self._here(room).followers(
            leader.name, room.kind, _post(room), room.interior.water != 0
        )

    def _add(
        self, room: Contents, entry: Entry | None = None, anywhere: bool = False, count: int = 1
    ) -> bool:
        """So many more, near the others. With no entry, they are ones that belong there."""
        if (entry := entry or self._guard(room)) is None:
            leader = self.leaders.get(room)
            tables = [self._followers(room, leader)] if leader else []
            tables += [self._table(room), *[self._here(room).table(None, None, False)] * anywhere]
            table = next((table for table in tables if table.entries), tables[0])
            if (entry := table.pick_anyway(1, self.roll())) is None:
                return False
        inside, group = room.interior, self.groups.get(room, 0)
        for _ in range(count):
            squares = self._squares(room, entry)
            squares = squares & ~room.focus or squares or (room.vacant if anywhere else 0)
            if not squares:
                return False
            near = squares & inside.within_two(
                group or (room.focus if room.role else inside.middle)
            )
            bit = any_of(near & ~inside.by_a_wall or near or squares, self.roll())
            self.unasked.append((room, self.budget.buy(room, entry, bit)))
            if not group:
                self.leaders[room] = entry
            self.groups[room] = group = group | bit
        return True

    def _squares(self, room: Contents, entry: Entry) -> int:
        squares, water = room.free, room.interior.water
        if water and (not squares or entry.name in self.budget.theme.swimmers):
            squares = water & ~(room.taken | room.clear)
        return squares & ~self.unsafe[room] if room in self.unsafe else squares


def _post(room: Contents) -> str | None:
    """The role that its monsters are chosen for. A vault, or any room with a prize, is guarded."""
    return "treasure" if room.wish.item and room.role in (None, "exit") else room.role


def _near_entrances(maps: list[Map], rooms: list[Contents]) -> dict[Contents, int]:
    """The squares on which no monster may start, for each room that has any."""
    unsafe: dict[Contents, int] = {}
    entrances = [(map, t) for map in maps for t in map.things if t.type == "entrance"]
    for map, entrance in entrances:
        for room in rooms:
            x, y, inside = entrance.x - room.x, entrance.y - room.y, room.interior
            is_near = -SAFE_STEPS <= x < inside.width + SAFE_STEPS
            if not (is_near and -SAFE_STEPS <= y < inside.height + SAFE_STEPS and room.map is map):
                continue
            near_x, near_y = min(max(x, 0), inside.width - 1), min(max(y, 0), inside.height - 1)
            reach = SAFE_STEPS - abs(x - near_x) - abs(y - near_y)
            if reach >= 0:
                near = inside.bit((near_x, near_y))
                for _ in range(reach):
                    near |= inside.beside(near) & inside.all
                unsafe[room] = unsafe.get(room, 0) | near
    return unsafe
