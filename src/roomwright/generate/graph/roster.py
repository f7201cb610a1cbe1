"""The roster: how many rooms a floor has, and what each is for."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from roomwright.generate.dice import Dice
from roomwright.generate.failures import TooFewRooms
from roomwright.generate.graph.model import NO_WISH, Guest, Node
from roomwright.generate.graph.pairing import lock_for, locks_needed, may_be_locked, named_locks
from roomwright.generate.request import Request
from roomwright.generate.sizes import MOST_IN_A_SKELETON, MOST_ON_A_SHEET
from roomwright.generate.wishes import RoomWish
from roomwright.rooms.template import Template
from roomwright.sheet.parts import LockName
from roomwright.themes.likeness import is_the_same_room, kind_like
from roomwright.themes.theme import RARE_WEIGHT

ROOMS_TO_A_LOOP = 5
# A floor gains a lock at each of these room counts.
_LOCKS_FROM = (6, 15, 28, 60, 150, 400)
# For each role that a floor may have unasked: the rooms it needs first, and to each one more.
_EXTRAS = {"treasure": (8, 25), "secret": (10, 20), "boss": (15, 1_000_000)}
_LEAVES = 0.5
"""The share of the plain rooms that are kept as dead ends, where there are to be twice as many."""
_SWITCH_CHANCE = 0.25
_ONE_OF_A_KIND = ("entrance", "exit", "key", "lift")


def lock_names(request: Request, guests: list[Guest]) -> Iterator[str]:
    """The theme's names for locks, less those that a drawing or a wish has taken."""
    things = [thing for guest in guests for thing in guest.drawn.things]
    things += request.pinned.sheet.things if request.pinned else []
    used = {name for thing in things for name in (thing.lock, thing.opens)}
    used |= {name for wish in request.wishes.room_wishes for name in (wish.key, wish.lock)}
    if request.plan:
        used |= {link.gate.lock for link in request.plan.links}
        used |= {key for room in request.plan.rooms for key in room.keys}
    # A party would try the silver key of one floor in the silver lock of the next.
    locks = sorted(request.theme.locks, key=lambda name: name in request.met)
    for lap in itertools.count(1):
        names = (name if lap == 1 else f"{name} {lap}" for name in locks)
        yield from (name for name in names if name not in used)


def sheets_for(count: int) -> int:
    return -(-count // MOST_ON_A_SHEET)


class Roster:
    """A node for every room, each at the position of its number, and the locks between them."""

    def __init__(
        self,
        request: Request,
        count: int,
        guests: list[Guest],
        parts: tuple[Template, ...],
        split: bool,
        dice: Dice,
    ) -> None:
        self.request, self.pinned = request, request.pinned
        self.nodes: list[Node] = []
        self.main_locks: list[LockName] = []
        """Those on the way to the exit, in order."""
        self.side_locks: dict[int, LockName] = {}
        """Those on the doors of certain rooms."""
        self.names = lock_names(request, guests)
        self._spare_keys: list[LockName] = []
        self._optional: list[int] = []
        self._add_pinned(parts)
        self._add_wishes(guests)
        count = self._settle_count(count, split)
        self.sheets = sheets_for(count) if split else 1
        lifts = 2 * (self.sheets - 1)
        self._add_unasked(count, count - self._needed - lifts, dice)
        first = len(self.nodes)
        self.nodes += map(Node, range(first, first + count - self._needed - lifts))
        self._make_dead_ends(first)
        for _ in range(lifts):
            self._add("lift")
        self.switches = self._switches(dice)
        wishes = request.wishes
        factor = wishes.amounts.get("loop", 1)
        self.are_loops_asked = request.loops is not None or factor == 0
        if factor > 1 and wishes.dead_ends != 0 and not wishes.only_ways:
            # Few loops fall into place by luck, so more than usual are sought as a count is.
            self.are_loops_asked |= count <= MOST_IN_A_SKELETON
            factor = 1 + (factor - 1) / 2 if self.are_loops_asked else factor
        usual = count / ROOMS_TO_A_LOOP * factor * (not wishes.linear)
        usual = int(usual / max(wishes.dead_ends or 1, 0.5) + 0.4)
        usual = max(usual, (count // ROOMS_TO_A_LOOP + 1) * (factor > 1 and not wishes.linear))
        usual = max(usual, len(wishes.second_ways) + wishes.back_way + wishes.unplaced_passages)
        self.loops = usual if request.loops is None else request.loops

    @property
    def _needed(self) -> int:
        return sum(node.room_count for node in self.nodes)

    def _make_dead_ends(self, first: int) -> None:
        share = ((self.request.wishes.dead_ends or 1) - 1) * _LEAVES
        for number in range(first, first + int((len(self.nodes) - first) * share + 0.5)):
            self._change(number, is_leaf=True)

    def _has(self, role: str) -> bool:
        return any(role in node.roles for node in self.nodes)

    def _add(self, role: str | None, wish: RoomWish = NO_WISH) -> int:
        self.nodes.append(Node(len(self.nodes), role, wish))
        return len(self.nodes) - 1

    def _change(self, number: int, **fields: object) -> None:
        self.nodes[number] = self.nodes[number]._replace(**fields)  # type: ignore[arg-type]

    def _add_pinned(self, parts: tuple[Template, ...]) -> None:
        for part in parts:
            assert self.pinned is not None
            keys = self.pinned.spare_keys(part)
            self.nodes.append(Node(len(self.nodes), keys=tuple(keys), pinned=part))
            self._spare_keys += keys
        for role in ("entrance", "exit"):
            if not self._has(role):
                self._add(role)
        for lock in self.pinned.keyless_locks if self.pinned else ():
            self._change(self._add("key"), keys=(lock,))

    def _new_lock(self, name: str | None = None) -> LockName:
        if self._spare_keys and not name:
            return self._spare_keys.pop(0)
        name = name or next(self.names)
        self._change(self._add("key"), keys=(name,))
        return name

    def _add_wishes(self, guests: list[Guest]) -> None:
        request = self.request
        wishes = [
            replace(wish, count=1) for wish in request.wishes.room_wishes for _ in range(wish.count)
        ]
        answered = self._answered_by_the_drawing(wishes)
        self._add_locks([*wishes, *answered.values()], guests)
        for number, wish in answered.items():
            self._change(number, wish=wish)
        named = named_locks(wishes)
        places = [*answered, *(self._room_for(wish, named) for wish in wishes)]
        rooms = [self.nodes[number] for number in places if number is not None]
        for node in sorted(filter(may_be_locked, rooms), key=lambda node: not node.wish.lock):
            self._lock_in(node, len(guests))
        for guest in guests:
            self._seat(guest)
        has_no_far_end = any({"entrance", "exit"} <= node.roles for node in self.nodes)
        if self.main_locks and has_no_far_end:
            # The drawing holds the whole way to the exit, so the locks must guard something else.
            prizes = (n.number for n in self.nodes if n.role == "treasure")
            prize = next((number for number in prizes if number not in self.side_locks), None)
            self._change(self._add("treasure") if prize is None else prize, is_far=True)

    def _answered_by_the_drawing(self, wishes: list[RoomWish]) -> dict[int, RoomWish]:
        """Take out the wishes that pinned rooms already meet, and say which node has each."""
        answered = {}
        for thing in self.pinned.sheet.things if self.pinned else ():
            if RoomWish(role=thing.type) in wishes and thing.type in ("entrance", "exit"):
                wishes.remove(RoomWish(role=thing.type))
        for node in self.nodes:
            for room in node.pinned.pin.rooms if node.pinned and node.pinned.pin else ():
                for wish in wishes:
                    is_kind = wish.kind == room.kind if wish.kind else bool(wish.role)
                    is_meant = self.request.keep and wish != RoomWish(role="exit")
                    if wish.is_pinned_as(room) or (is_meant and is_kind and wish.role == room.role):
                        wishes.remove(wish)
                        answered[node.number] = wish
                        break
        return answered

    def _add_locks(self, wishes: list[RoomWish], guests: list[Guest]) -> None:
        request = self.request
        drawn = len(self.pinned.locks) if self.pinned else 0
        locked = sum(wish.locked and wish.role != "entrance" for wish in wishes)
        if request.locks is not None:
            count = request.locks - drawn
        else:
            count = max(locks_needed(wishes), sum(guest.role == "key" for guest in guests))
        if request.rooms is not None and request.locks == request.wishes.locks:
            # Locks that only the words ask for give way to the count. Each needs its key's room.
            spare = request.rooms - self._needed - len(guests)
            count = min(count, max(spare - locked, spare // 2))
        named = named_locks(wishes)
        for _ in range(0 if request.bare else count):
            self.main_locks.append(self._new_lock(named.pop(0) if named else None))

    def _lock_in(self, node: Node, guests: int) -> None:
        request = self.request
        lock = lock_for(node, self.nodes, self.main_locks, self.side_locks, request.wishes.joins)
        has_space = request.rooms is None or self._needed + guests < request.rooms
        is_free_to_add = has_space and request.locks is None and not request.bare
        if lock is None and (self.main_locks or node.keys) and is_free_to_add:
            # Every key that is left would lie behind this door.
            lock = self._new_lock()
        if lock is not None:
            self.side_locks[node.number] = lock
            self.main_locks = [other for other in self.main_locks if other != lock]

    def _room_for(self, wish: RoomWish, named: list[str]) -> int | None:
        """The room that will carry a wish: one that has the role already, or a new one.

        A boss who holds a key takes over the key's room. `named` keys wait for their wishes.
        """
        role = "key" if wish.holds_a_key else wish.role
        if role in _ONE_OF_A_KIND:
            free = [n for n in self.nodes if n.role == role and n.wish is NO_WISH]
            free = [n for n in free if role == wish.role or n.keys[0] in self.main_locks]
            free.sort(key=lambda n: (wish.key not in n.keys, any(k in named for k in n.keys)))
            for node in free[:1]:
                self._change(node.number, role=wish.role, wish=wish)
                return node.number
            if wish.role not in ("exit", "boss"):
                return None
        self._optional.append(self._add(wish.role, wish))
        return self._optional[-1]

    def _seat(self, guest: Guest) -> None:
        """Give a drawn room a node: the one that asks for it, one of its role, or a new one."""
        for node in self.nodes:
            if not node.guest and not node.pinned and node.wish.is_answered_by(guest.drawn):
                return self._change(node.number, guest=guest._replace(role=node.role))
        for node in self.nodes if guest.role else ():
            if node.role == guest.role and not node.guest and node.wish.takes_any_drawing:
                return self._change(node.number, guest=guest)
        if guest.role not in _ONE_OF_A_KIND:
            self._change(self._add(guest.role), guest=guest)
            self._optional += [len(self.nodes) - 1] * (guest.source == "store")
        return None

    def _settle_count(self, count: int, split: bool) -> int:
        """Raise the count to hold what was asked or, where it was given, give up what must go."""
        request = self.request

        def short(needed: int) -> int:
            return needed + (2 * (sheets_for(count) - 1) if split else 0) - count

        most = request.rooms or (request.wishes.room_range or (0, None))[1]
        if most:
            self._share_the_stairs(short(self._needed) + count - most)
        needed = self._needed
        if request.rooms is None:
            # Secret and locked side rooms need ordinary ones to hang from.
            hidden = sum(node.wish.is_off_the_way or node.role == "secret" for node in self.nodes)
            needed += max(hidden + len(self.side_locks) - 3, 0) // 2
            needed += 2 * request.wishes.has_two_ways
            # A skeleton's locks need rooms on the way to stand between.
            needed += max(len(self.main_locks) - 1, 0) * request.wishes.has_a_skeleton
            needed += max((request.wishes.secret_doors or 0) - hidden, 0)
            needed += (request.wishes.dead_ends == 0) * (1 + bool(self.main_locks))
            needed += len(request.wishes.second_ways) + 2 * request.wishes.back_way
            if 0 < (ends := request.wishes.dead_end_count or 0) <= MOST_IN_A_SKELETON:
                needed = max(needed, ends + ends // 2 + 2)
            # All those are only for comfort, so they give way to a range of counts.
            needed = max(min(needed, most or needed), self._needed)
            count += max(short(needed), 0)
            while short(needed) > 0:
                count += 1
            return count
        spared = [n for n in self._optional if n not in self.side_locks and not self._is_sure(n)]
        left_out = set(spared[::-1][: max(short(needed), 0)])
        self._renumber([node for node in self.nodes if node.number not in left_out])
        given, needed = count, self._needed
        while short(needed) > 0:
            count += 1
        if count > given and not request.is_count_inherited:
            raise TooFewRooms(given, self._needs(), count)
        return count

    def _share_the_stairs(self, lacking: int) -> None:
        """Where rooms are lacking, put the exit and the entrance in rooms that were asked for."""
        for role in ("exit", "entrance"):
            stairs = [n for n in self.nodes if n.role == role and n.wish is NO_WISH and not n.guest]
            rooms = [self.nodes[n] for n in self._optional if n not in self.side_locks]
            rooms = [node for node in rooms if _may_hold_stairs(node, role)]
            # Such a room loses its own role, which would spoil a count of those.
            roles = [role for node in self.nodes for role in node.roles]
            rooms = [node for node in rooms if not node.role or roles.count(node.role) == 1]
            if lacking > 0 and stairs and rooms:
                room = max(rooms, key=lambda node: (node.wish.at_end, node.role == "boss"))
                self._change(stairs[0].number, wish=room.wish)
                self._renumber([node for node in self.nodes if node is not room])
                lacking -= 1

    def _is_sure(self, number: int) -> bool:
        guest = self.nodes[number].guest
        return guest is not None and guest.source == "prefab"

    def _renumber(self, nodes: list[Node]) -> None:
        numbers = {node.number: new for new, node in enumerate(nodes)}
        self.nodes = [node._replace(number=numbers[node.number]) for node in nodes]
        self.side_locks = {numbers[number]: lock for number, lock in self.side_locks.items()}
        self._optional = [numbers[number] for number in self._optional if number in numbers]

    def _needs(self) -> str:
        roles = [
            "pinned" if node.pinned else node.role or ("prefab" if node.guest else "asked")
            for node in self.nodes
            for _ in range(node.room_count)
        ]
        needs = [f"{roles.count(role)} {role}" for role in dict.fromkeys(roles)]
        return f"the rooms that the floor needs ({', '.join(needs)})"

    def _add_unasked(self, count: int, spare: int, dice: Dice) -> None:
        """The usual locks and special rooms, while plenty of ordinary rooms remain."""
        request, wishes = self.request, self.request.wishes
        if _needs_a_boss(request) and not self._has("boss"):
            spare -= self._crown(spare)
        secrets = (wishes.secret_doors or 0) - wishes.unplaced_passages
        secrets -= sum(way.is_secret for way in wishes.second_ways) + wishes.is_back_way_secret
        secrets -= sum(node.role == "secret" or node.wish.hidden for node in self.nodes)
        # A secret room is a dead end, so where there are to be none the doors all go on loops.
        on_loops = min(secrets // 2, (spare - secrets) // ROOMS_TO_A_LOOP)
        for _ in range(min(secrets - max(on_loops, 0), spare) * (wishes.dead_ends != 0)):
            self._add("secret")
            spare -= 1
        most = len(self.nodes) + (spare + 1) // 2
        has_branches = not wishes.linear and wishes.dead_ends != 0
        is_drawn_through = any({"entrance", "exit"} <= node.roles for node in self.nodes)
        may_lock = has_branches and not (is_drawn_through or wishes.has_two_ways)
        if request.locks is None and may_lock:
            usual = _scaled(sum(count >= n for n in _LOCKS_FROM), request.amount("lock"))
            usual -= len(self.main_locks) + len(self.side_locks)
            usual -= len(self.pinned.locks) if self.pinned else 0
            for _ in range(usual if request.amount("door") else 0):
                if len(self.nodes) < most:
                    self.main_locks.append(self._new_lock())
        for role, (first, each) in _EXTRAS.items():
            are_counted = wishes.secret_doors is not None or bool(wishes.secret_passages)
            is_settled = role == "secret" and (are_counted or not has_branches)
            is_settled |= role == "boss" and (
                request.is_boss_elsewhere or wishes.names_every_monster
            )
            if not self._has(role) and not is_settled:
                usual = 0 if count < first else (count - first) // each + (dice.roll() < 0.75)
                amount = request.amount(role) * (role != "secret" or bool(request.amount("door")))
                wanted = _scaled(usual, amount)
                if role == "secret" and wishes.dead_end_count is not None:
                    # Each is a dead end, as are the exit and the locked side rooms.
                    wanted = min(wanted, wishes.dead_end_count - 2 - len(self.side_locks))
                for _ in range(wanted):
                    if len(self.nodes) < most and not (role == "boss" and self._enthrone()):
                        self._add(role)

    def _crown(self, spare: int) -> int:
        """Seat a boss: in a throne room or the like, else in a room of its own, or else by the
        exit. Returns how many rooms that adds."""
        if self._enthrone():
            return 0
        if spare > 0:
            self._add("boss")
            return 1
        for node in self.nodes:
            if node.role == "exit" and not node.guest and node.wish.may_hold("monster"):
                self._change(node.number, wish=replace(node.wish, role="boss"))
        return 0

    def _enthrone(self) -> bool:
        """Give the boss a room that was asked for and suits one, if there is such."""
        free = [n for n in self.nodes if n.wish.kind and not (n.role or n.guest or n.pinned)]
        seats = [node for node in free if _is_a_seat(self.request, node.wish)]
        for node in seats[:1]:
            self._change(node.number, role="boss")
        return bool(seats)

    def _switches(self, dice: Dice) -> frozenset[LockName]:
        """Somebody who asks for keys gets keys, and levers only where they ask for those."""
        request = self.request
        asked = frozenset(lock for node in self.nodes if node.wish.has_switch for lock in node.keys)
        if "key" in request.words.lower() or request.locks is not None:
            return asked
        rooms = [node for node in self.nodes if node.role == "key" and node.wish is NO_WISH]
        kept = [
            *(self.pinned.locks if self.pinned else ()),
            *named_locks(request.wishes.room_wishes),
        ]
        locks = [lock for node in rooms if not node.guest for lock in node.keys if lock not in kept]
        return asked.union(lock for lock in locks if dice.roll() < _SWITCH_CHANCE)


def _needs_a_boss(request: Request) -> bool:
    """The last floor of a dungeon has one, and so has the last floor of each of its peoples."""
    wishes, floor, floors = request.wishes, request.floor, request.floors
    if not (request.amount("boss") and request.amount("monster")) or wishes.names_every_monster:
        return False
    # A leader would be one more than the count of "six goblins".
    peoples = set(wishes.creatures).difference(thing.name for thing in wishes.things)
    homes = [wishes.territories.get(name) for name in peoples]
    lasts = {home if isinstance(home, int) else floors for home in homes}
    is_theirs = lasts & {floor, floor - floors - 1} and not request.is_boss_elsewhere
    return floor == floors > 1 or bool(is_theirs)


def _is_a_seat(request: Request, wish: RoomWish) -> bool:
    """A throne room is there for its ruler wherever it lies. A hall has other uses, so it is the
    boss's only if no more is asked of it."""
    kind, usual = kind_like(request.theme, wish.kind or ""), request.wishes.usual_kinds
    if "boss" in kind.roles and kind.weight >= RARE_WEIGHT:
        return wish == RoomWish(kind=wish.kind)
    is_the_chief = bool(usual) and is_the_same_room(usual[0], wish.kind or "")
    is_taken = wish.holds("monster") or not wish.may_hold("monster") or wish.is_off_the_way
    # The boss bars the way to the exit, which a room with nothing beyond it cannot do.
    is_aside = wish.is_hub or wish.ends_a_wing
    return ("boss" in kind.roles or is_the_chief) and not (is_taken or is_aside)


def _may_hold_stairs(node: Node, role: str) -> bool:
    """Whether nothing is asked of its place in the floor, but for being last."""
    wish = node.wish
    is_placed = wish.name or wish.place or wish.midway or wish.is_off_the_way or wish.locked
    if is_placed or wish.mine or node.guest or node.keys:
        return False
    if role == "exit":
        return node.role in (None, "boss", "treasure")
    has_foes = wish.monster or any(thing.type in ("monster", "trap") for thing in wish.things)
    return not (node.role or wish.at_end or wish.item or has_foes)


def _scaled(usual: int, amount: float) -> int:
    return max(int(usual * amount), usual + 1) if amount > 1 else int(usual * amount)
