"""What a description asks for, once it has been read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Room
from roomwright.sheet.tiles import PIT, WATER

MIDDLE = "middle"
_MOST_IN_ANY_ROOM = 4


@dataclass(frozen=True)
class ThingWish:
    """Things asked for together: "three skeletons", "an altar", "a trap"."""

    type: str
    """monster, item, trap or prop."""
    name: str | None = None
    """In the singular and as typed. None leaves it to the theme's table."""
    count: int = 1
    in_corridors: bool = False
    by_doors: bool = False
    """Whether they are on the squares of the corridors that lie before a door."""
    is_exact: bool = False
    """Whether furniture of its name that a room has anyway is to be held to the count."""


@dataclass(frozen=True)
class RoomWish:
    """Some rooms asked for together: "two tall labs", "a boss behind a locked door"."""

    count: int = 1
    kind: str | None = None
    role: str | None = None
    tall: bool = False
    size: tuple[int, int] | None = None
    scale: str | None = None
    """"small", "large", "huge" or "largest", where no exact size was given."""
    shape: str | None = None
    is_square: bool = False
    locked: bool = False
    flooded: bool = False
    pit: str | None = None
    """What the hole in the middle of its floor is: "pit" or "lava"."""
    hidden: bool = False
    """Behind a secret door, whatever its role: "a treasure vault behind a secret door"."""
    mine: str | None = None
    """The name, id or kind of the drawn room that is to serve: "the boss in my arena"."""
    drawings: tuple[str, ...] = ()
    """The prefabs and stored rooms that `mine` turned out to mean."""
    pinned_room: int | str | None = None
    """The room of the pinned sheet that `mine` turned out to mean."""
    monster: str | None = None
    """A creature that it holds, as typed. In the boss's room it is the boss."""
    item: str | None = None
    """Something to be found in it, as typed: "a stolen relic"."""
    key: str | None = None
    """In a key's room, the name of the lock that the key opens: "red". A boss with one holds
    a key too, and there "" is a key with no name."""
    has_switch: bool = False
    """In a key's room, whether it is a lever that opens the lock."""
    lock: str | None = None
    """In a locked room, the `key` that opens it, or the `name` of the room that holds that key."""
    is_optional: bool = False
    """Off the way to the exit, even if it is the boss's."""
    is_lit: bool | None = None
    is_at_the_feature: bool = False
    """Whether the lake, river or chasm runs through it."""
    safe: bool = False
    """No monster and no trap."""
    without: tuple[str, ...] = ()
    """Which of "trap", "item", "water" and "monster" it has none of. A boss is then alone."""
    at_end: bool = False
    """At the far end of the floor, just before the exit."""
    midway: bool = False
    """On the way to the exit, about half of the way along."""
    central: bool = False
    """Near the middle of the map."""
    side: str | None = None
    """Where on the map it lies: north, north-east, east and so on."""
    is_hub: bool = False
    """Whether it has a way in, its wings, and no other door."""
    ends_a_wing: bool = False
    """Whether nothing lies beyond it."""
    name: str | None = None
    """What `Join`s call it. Only a wish for one room has a name."""
    things: tuple[ThingWish, ...] = ()
    """What each of the rooms holds at the least, besides `monster` and `item`."""
    called: str | None = None
    """The words for it, where they say more than its kind does: "collapsed shaft". Its note."""
    floor: int | None = None
    """The one floor of a dungeon that has it: 1 is the first and -1 the last."""

    @property
    def place(self) -> str | None:
        """Its side of the map, or the middle."""
        return self.side or (MIDDLE if self.central else None)

    @property
    def takes_any_drawing(self) -> bool:
        """Whether it leaves the room's squares open, so that a drawn room may serve."""
        built = self.tall or self.size or self.scale or self.shape or self.flooded or self.pit
        stocked = self.things or self.safe or self.without or self.is_lit is not None
        stocked = stocked or (self.role == "boss" and self.holds_a_key)
        return not (built or stocked or self.mine or self.is_at_the_feature)

    @property
    def hollow(self) -> str:
        """The tile of the pit or the pool that it must have, if any."""
        return PIT if self.pit else WATER if self.flooded else ""

    @property
    def crowd(self) -> int:
        """How many things each of its rooms is to hold, if that is enough to decide its size."""
        count = sum(thing.count for thing in self.things)
        return count if count > _MOST_IN_ANY_ROOM else 0

    @property
    def holds_a_key(self) -> bool:
        return self.role == "key" or (self.role == "boss" and self.key is not None)

    @property
    def is_off_the_way(self) -> bool:
        """Whether the floor is to be finished without it."""
        return self.is_optional or self.hidden or self.role == "secret"

    @property
    def bars_the_way(self) -> bool:
        """Whether it belongs on the way to the exit, so that no loop may lead round it."""
        return (self.at_end or self.midway or self.role == "boss") and not self.is_off_the_way

    @property
    def is_a_climax(self) -> bool:
        """Whether the floor leads up to it, so that plain rooms belong before it and not beyond."""
        return self.bars_the_way and not (self.midway or self.central or self.is_hub)

    @property
    def is_large(self) -> bool:
        return self.scale == "large" or self.outdoes_the_rest

    @property
    def is_stately(self) -> bool:
        """Whether, in a built place, it belongs on an axis."""
        is_a_hall = self.count == 1 and self.kind in ("HALL", "THRONE ROOM")
        return self.is_large or (is_a_hall and self.scale != "small")

    @property
    def outdoes_the_rest(self) -> bool:
        return self.scale in ("huge", "largest")

    def may_hold(self, type: str) -> bool:
        return type not in self.without and not (self.safe and type in ("monster", "trap"))

    def holds(self, type: str) -> int:
        """How many things of a type are asked for in all its rooms."""
        has_one = type == "monster" and bool(self.monster or self.role == "boss")
        has_one |= type == "item" and bool(self.item or self.role in ("treasure", "secret"))
        return self.count * (has_one + sum(t.count for t in self.things if t.type == type))

    def is_on(self, floor: int, floors: int) -> bool:
        return self.floor in (None, floor, floor - floors - 1)

    def is_answered_by(self, drawn: DrawnRoom) -> bool:
        """Whether this is the drawn room that it names, once the name has been looked up."""
        return drawn.name in self.drawings

    def is_pinned_as(self, room: Room) -> bool:
        """Whether this is the pinned room that it names, once the name has been looked up."""
        return self.pinned_room is not None and self.pinned_room == room.id

    def is_meant_for(self, room: Room) -> bool:
        """The rooms of a pinned drawing share one wish, which is for just one of them."""
        return self.is_pinned_as(room) or bool(room.role and room.role == self.role)


class Join(NamedTuple):
    """Room `b` lies directly beyond room `a`, as one walks in from the entrance.

    Each is the `name` of a room wish. No room is the `b` of two joins, and none of an entrance.
    """

    a: str
    b: str
    is_the_only_way: bool = False
    """Whether no loop may lead to `b` from elsewhere: it is "behind" `a`, not just "next to" it."""


class SecondWay(NamedTuple):
    """A passage between two rooms that each have a way in besides, by their `name`s."""

    a: str
    b: str
    is_secret: bool = False
    is_shortcut: bool = False
    """Whether it opens only from `a`."""


@dataclass
class Wishes:
    """A description's meaning. None stands for "not said"."""

    size: str | None = None
    """A name in the size table."""
    rooms: int | None = None
    room_wishes: list[RoomWish] = field(default_factory=list)
    loops: int | None = None
    locks: int | None = None
    amounts: dict[str, float] = field(default_factory=dict)
    """Factors on the usual amount, 0 for "no". The keys are monster, item, trap, prop, light,
    water, pit, door, loop, lock, secret, treasure, boss, tall and step (changes of level)."""
    kind_amounts: dict[str, float] = field(default_factory=dict)
    """Factors on the weights of kinds: "more labs", "no vats"."""
    implied_kinds: list[str] = field(default_factory=list)
    """Those of `kind_amounts` that only the place suggests, so that nobody misses them."""
    usual_kinds: tuple[str, ...] = ()
    """The kinds of the rooms that nobody asks for, in place of the theme's: a bank has no kennel.
    The first is the boss's, and the last the entrance's."""
    joins: list[Join] = field(default_factory=list)
    apart: list[tuple[str, str]] = field(default_factory=list)
    """The `name`s of rooms that are to lie far from each other."""
    second_ways: list[SecondWay] = field(default_factory=list)
    room_range: tuple[int, int] | None = None
    """The fewest and the most rooms: "8 to 12 rooms", "6 rooms max"."""
    counts: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The fewest and the most things of a type on the floor: monster, item or trap."""
    creatures: list[str] = field(default_factory=list)
    """What fills the floor, in the singular and as typed: "goblin"."""
    territories: dict[str, str | int] = field(default_factory=dict)
    """Where some of the `creatures` keep to: a `side`, "start", "end", or a `floor`."""
    captives: list[str] = field(default_factory=list)
    """The names of the people who are there to be rescued. On the floor they are props."""
    banned: list[str] = field(default_factory=list)
    """The theme's monsters that the floor is to be without: "no skeletons"."""
    things: list[ThingWish] = field(default_factory=list)
    """Things to be spread over the floor. Of a named monster there are no more than these."""
    in_every_room: list[ThingWish] = field(default_factory=list)
    """Things for each room but the entrance and those that are safe."""
    not_in_corridors: tuple[str, ...] = ()
    """The types of things that are kept to the rooms."""
    in_dead_ends: list[ThingWish] = field(default_factory=list)
    """Things for each room with one door, but those of the stairs."""
    plain: RoomWish | None = None
    """The scale and shape of every generated room whose own wish gives none: "big rooms"."""
    feature: str | None = None
    """What crosses the floor: lake, river, chasm or channel."""
    is_feature_central: bool = False
    has_a_bridge: bool = False
    lava: bool = False
    """Whether the chasm is full of lava."""
    is_frozen: bool = False
    """Whether the lake or the river is ice."""
    ground: str | None = None
    """The name of a tile that lies in patches in most rooms, in place of the theme's: "ice"."""
    has_two_ways: bool = False
    """Whether a ring leads from the entrance to the far end, or to the locks before it."""
    dead_ends: float | None = None
    """A factor on the usual share of dead ends. 0 puts every room on a loop."""
    dead_end_count: int | None = None
    """How many rooms have one door, the entrance aside."""
    is_a_maze: bool = False
    """Whether the rooms lie in a tangle of passages that fork, turn and end blind."""
    is_winding: bool = False
    """Whether the corridors twist."""
    has_long_corridors: bool = False
    linear: bool = False
    """One room after another, with no branch."""
    secret_passages: int | None = None
    """Secret doors that lie on a loop."""
    secret_doors: int | None = None
    """Secret doors of any sort."""
    back_way: bool = False
    """A shortcut from the far end, back to the entrance."""
    is_back_way_secret: bool = False
    place: str | None = None
    """What the words call the whole floor, for its title: "goblin cave"."""
    algorithm: str | None = None
    width: int | None = None
    height: int | None = None
    corridor_width: int | None = None
    depth: int | None = None
    floors: int | None = None
    climbs: bool = False
    """Whether each of the `floors` lies above the one before."""
    totals: tuple[str, ...] = ()
    """Which of "rooms", "things" and "locks" are counted over all the `floors`, and not on each."""
    theme: str | None = None
    templates: str | None = None
    understood: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """A sentence for each stretch of words that meant nothing, with a near match if any."""
    unmet: list[str] = field(default_factory=list)
    """A sentence for each wish that was understood but that no floor can meet."""

    @property
    def things_in_rooms(self) -> list[ThingWish]:
        return [wish for wish in self.things if not wish.in_corridors]

    @property
    def names_every_monster(self) -> bool:
        """Whether the count of monsters leaves none over for a boss that nobody asked for."""
        return "monster" in self.counts and self.asked_of("monster") >= self.counts["monster"][1]

    def is_dry(self, room: RoomWish) -> bool:
        are_all_dry = self.plain is not None and "water" in self.plain.without
        return "water" in room.without or (are_all_dry and not room.flooded)

    def asked_of(self, type: str) -> int:
        """How many things of a type are asked for by name, or in some room."""
        loose = sum(thing.count for thing in self.things if thing.type == type)
        return loose + sum(room.holds(type) for room in self.room_wishes)

    @property
    def only_ways(self) -> list[Join]:
        """The joins that nothing may lead round. A ring or a second way that is asked for must."""
        has_rings = self.has_two_ways or self.dead_ends == 0
        hosts = {join.b: join.a for join in self.joins}
        entered = [way.b for way in self.second_ways]
        entered += [way.a for way in self.second_ways if not way.is_shortcut]
        for name in entered:
            entered += [hosts[name]] if hosts.get(name, name) not in entered else []
        joins = [join for join in self.joins if join.b not in entered]
        return [join for join in joins if join.is_the_only_way and not has_rings]

    @property
    def unplaced_passages(self) -> int:
        """How many of the secret passages may join any two rooms."""
        return max((self.secret_passages or 0) - sum(way.is_secret for way in self.second_ways), 0)

    @property
    def has_second_ways(self) -> bool:
        return bool(self.second_ways) or self.back_way

    @property
    def twists(self) -> bool:
        """Whether the corridors are dug again by longer ways."""
        return self.is_a_maze or self.is_winding

    @property
    def spaces_rooms(self) -> bool:
        """Whether the rooms must lie well apart."""
        return self.twists or self.has_long_corridors

    @property
    def blind_share(self) -> float:
        """How many of a maze's branches end blind. Where dead ends are counted, they are rooms."""
        if self.dead_end_count is not None:
            return 0
        return 1 if self.dead_ends is None else min(self.dead_ends, 1)

    @property
    def sets_joins(self) -> bool:
        """Whether they say anything of which rooms must join which."""
        sets_ends = self.dead_ends == 0 or self.dead_end_count is not None
        has_rings = self.has_two_ways or self.has_second_ways
        return bool(self.joins) or self.linear or has_rings or sets_ends

    @property
    def has_a_skeleton(self) -> bool:
        """Whether they join rooms, or put one in the middle."""
        return self.sets_joins or any(wish.central for wish in self.room_wishes)
