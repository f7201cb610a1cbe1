"""The roster: how many rooms a floor has, and what each is for."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from roomwright.errors import CannotGrow
from roomwright.generate.dice import Dice
from roomwright.generate.plan import NO_WISH, Plan, RoomPlan
from roomwright.generate.request import Request
from roomwright.generate.sizes import MOST_ON_A_SHEET, SIZES, USUAL_SIZE, size_in
from roomwright.generate.wishes import RoomWish
from roomwright.sheet.limits import MOST_ROOMS_ON_A_SHEET
from roomwright.sheet.parts import LockName

ROOMS_TO_A_LOOP = 5
# A floor gains a lock at each of these room counts.
_LOCKS_FROM = (6, 15, 28, 60, 150, 400)
# For each role that a floor may have unasked: the rooms it needs first, and to each one more.
_EXTRAS = {"treasure": (8, 25), "secret": (10, 20), "boss": (15, 1_000_000)}
_SQUARES_TO_A_ROOM = 115


def wanted_rooms(request: Request, seed: str) -> tuple[int, bool]:
    """The room count, and whether it was only guessed from the fixed size."""
    if request.rooms is not None:
        return request.rooms, False
    if request.width and request.height and not request.wishes.size:
        suited = request.width * request.height // _SQUARES_TO_A_ROOM
        return min(max(suited, 2), MOST_ROOMS_ON_A_SHEET), True
    return size_in(request.wishes.size or USUAL_SIZE, seed), False


def make_roster(request: Request, count: int, split: bool, dice: Dice) -> Plan:
    """Rooms with roles and wishes. Those left over for prefabs and the rules have neither."""
    roster = _Roster(request)
    count = roster.settle_count(count, split)
    parts = _parts(count) if split else 1
    roster.add_unasked(count, count - roster.needed - 2 * (parts - 1), dice)
    spare = count - len(roster.rooms) - roster.pinned - 2 * (parts - 1)
    rooms = roster.rooms + [RoomPlan() for _ in range(spare)]
    rooms += [RoomPlan("lift", link=f"lift {n // 2 + 1}") for n in range(2 * (parts - 1))]
    loops = request.loops
    if loops is None:
        loops = int(count / ROOMS_TO_A_LOOP * request.wishes.amounts.get("loop", 1) + 0.4)
    asked = request.loops is not None or request.wishes.amounts.get("loop") == 0
    return Plan(rooms, loops, asked, parts, roster.locks, roster.unmet)


def _parts(count: int) -> int:
    return -(-count // MOST_ON_A_SHEET)


class _Roster:
    def __init__(self, request: Request) -> None:
        self.request, self.anchor = request, request.anchor
        self.unmet: list[str] = []
        self.locks: list[LockName] = []
        self.names = self._lock_names()
        self.spare_keys = list(self.anchor.spare_keys) if self.anchor else []
        self.pinned = len(self.anchor.rooms) if self.anchor else 0
        self.prefabs = 0 if request.repeat else request.pick or len(request.prefabs)
        self.rooms = [RoomPlan(role) for role in ("entrance", "exit") if not self._is_drawn(role)]
        if self.anchor:
            self.rooms += [RoomPlan("key", key=name) for name in self.anchor.keyless_locks]
        self.asked: list[RoomPlan] = []
        self._add_wishes()

    @property
    def needed(self) -> int:
        return len(self.rooms) + self.pinned + self.prefabs

    def _is_drawn(self, role: str) -> bool:
        return self.anchor is not None and role in self.anchor.roles

    def _lock_names(self) -> Iterator[str]:
        request = self.request
        things = [thing for room in request.prefabs for thing in room.things]
        things += request.anchor.sheet.things if request.anchor else []
        used = {name for thing in things for name in (thing.lock, thing.opens)}
        for lap in itertools.count(1):
            names = (name if lap == 1 else f"{name} {lap}" for name in request.theme.locks)
            yield from (name for name in names if name not in used)

    def _new_lock(self) -> LockName:
        if self.spare_keys:
            return self.spare_keys.pop(0)
        name = next(self.names)
        self.rooms.append(RoomPlan("key", key=name))
        return name

    def _add_wishes(self) -> None:
        request = self.request
        wishes = [w for w in request.wishes.room_wishes for _ in range(w.count)]
        # The words that grew a floor are read again, and the rooms kept from it answer them.
        for kept in self.anchor.rooms if self.anchor and request.keep else ():
            for wish in wishes:
                if wish.role == kept.role and (wish.kind == kept.kind if wish.kind else wish.role):
                    wishes.remove(wish)
                    break
        drawn_locks = len(self.anchor.locks) if self.anchor else 0
        locked = [w for w in wishes if w.locked and w.role != "entrance"]
        if request.locks is not None:
            locks = request.locks - drawn_locks
        else:
            locks = max(len(locked), sum(wish.role == "key" for wish in wishes))
        if request.bare and locks > 0:
            self.unmet.append("A bare floor has no locks.")
        elif locks < 0:
            self.unmet.append(f"The drawing itself has more locks than were asked: {drawn_locks}.")
        names = [self._new_lock() for _ in range(0 if request.bare else locks)]
        for wish in wishes:
            room = self._room_for(replace(wish, count=1))
            if room and wish.locked and wish.role not in ("entrance", "exit", "key"):
                if names:
                    room.lock = names.pop()
                elif not request.bare:
                    self.unmet.append(f"The {_called(room)} is not locked: too few locks.")
        self.locks = names
        if names and self._is_drawn("exit"):
            self.rooms.append(RoomPlan("treasure", is_far=True))

    def _room_for(self, wish: RoomWish) -> RoomPlan | None:
        """The room that will carry a wish: one that has the role already, or a new one."""
        if wish.role in ("entrance", "exit", "key", "lift"):
            for room in self.rooms:
                if room.role == wish.role and room.wish is NO_WISH:
                    room.wish = wish
                    return room
            if self._is_drawn(wish.role) and wish == RoomWish(role=wish.role):
                return None
            if wish.role != "exit":
                self.unmet.append(f"The floor has no further {wish.role} room to build as asked.")
                return None
        room = RoomPlan(wish.role, wish)
        self.rooms.append(room)
        self.asked.append(room)
        return room

    def settle_count(self, count: int, split: bool) -> int:
        """Raise the count to hold what was asked or, where it was given, give up what must go."""
        request = self.request

        def short() -> int:
            return self.needed + (2 * (_parts(count) - 1) if split else 0) - count

        if request.rooms is None:
            count += max(short(), 0)
            while short() > 0:
                count += 1
            size = request.wishes.size
            if size and count > SIZES[size][1]:
                self.unmet.append(f"A {size} floor cannot hold all this, so it has {count} rooms.")
            return count
        left_out = []
        while short() > 0 and (room := next((r for r in self.asked[::-1] if not r.lock), None)):
            self.rooms.remove(room)
            self.asked.remove(room)
            left_out.append(_called(room))
        for name in dict.fromkeys(left_out):
            lost = left_out.count(name)
            self.unmet.append(f"{count} rooms are too few for {lost} more of: {name}.")
        if short() > 0:
            raise CannotGrow(
                f"{count} {'room is' if count == 1 else 'rooms are'} too few for {self._needs()}. "
                f"Ask for at least {count + short()}, or leave the count out."
            )
        return count

    def _needs(self) -> str:
        roles = [room.role or "asked" for room in self.rooms]
        needs = [f"{roles.count(role)} {role}" for role in dict.fromkeys(roles)]
        needs += [
            f"{n} {what}" for n, what in ((self.prefabs, "prefab"), (self.pinned, "pinned")) if n
        ]
        return f"the rooms that the floor needs ({', '.join(needs)})"

    def add_unasked(self, count: int, spare: int, dice: Dice) -> None:
        """The usual locks and special rooms, while plenty of ordinary rooms remain."""
        request = self.request
        most = len(self.rooms) + (spare + 1) // 2
        if request.locks is None and not self._is_drawn("exit"):
            usual = _scaled(sum(count >= n for n in _LOCKS_FROM), request.amount("lock"))
            have = len(self.locks) + sum(room.lock is not None for room in self.rooms)
            have += len(self.anchor.locks) if self.anchor else 0
            for _ in range(usual - have):
                if len(self.rooms) < most:
                    self.locks.append(self._new_lock())
        for role, (first, each) in _EXTRAS.items():
            if not any(room.role == role for room in self.rooms) and not self._is_drawn(role):
                usual = 0 if count < first else (count - first) // each + (dice.roll() < 0.75)
                for _ in range(_scaled(usual, request.amount(role))):
                    if len(self.rooms) < most:
                        self.rooms.append(RoomPlan(role))


def _scaled(usual: int, amount: float) -> int:
    return max(int(usual * amount), usual + 1) if amount > 1 else int(usual * amount)


def _called(room: RoomPlan) -> str:
    return f"{room.wish.kind or room.role or 'asked-for'} room"
