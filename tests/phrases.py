"""Wishes in words, each with what it means for a floor and what `unmet` may say if it fails.

An excuse is a pattern for the start of a line of `unmet`. It is made from the floor, so a line that
is about another wish, or that gives a wrong count, excuses nothing.
"""

from collections.abc import Callable
from typing import NamedTuple

from floor_reader import groups

NO_EXCUSE = "(?!)"


class Phrase(NamedTuple):
    words: str
    holds: Callable
    excuse: Callable


def miscount(found, noun, wanted):
    return f"The floor has {found} {noun}s?, not {wanted}:"


def _count(words, noun, wanted, members):
    return Phrase(
        words,
        lambda f: len(members(f)) == wanted,
        lambda f: miscount(len(members(f)), noun, wanted),
    )


def _room(words, called, fault, is_right):
    """One room of a kind, or the boss's, must be a certain way. `fault` says how one is not."""

    def rooms(floor):
        return _lairs(floor) if called == "boss" else floor.having(kind=called)

    def excuse(floor):
        faults = [f"The {called} room {fault(room)}" for room in rooms(floor)]
        return "|".join(faults) or miscount(0, f"{called} room", 1)

    return Phrase(words, lambda f: any(is_right(f, room) for room in rooms(f)), excuse)


def _at_least(words, holds, excuse):
    """A wish that needs this much, and may fall short even so."""
    return Phrase(words, holds, lambda f: NO_EXCUSE if holds(f) else excuse)


def _lairs(floor):
    """Where a dungeon's last floor has no room to spare, its boss waits by the exit."""
    record = floor.files[0]["generator"]
    is_last = record["floor"] == record["floors"] > 1
    exits = floor.having(role="exit", source="rules") if is_last else []
    return floor.having(role="boss") or [room for room in exits if floor.inside(room, "monster")]


def _none(type, *alike, is_asked_for=lambda floor, thing: False):
    """Only things that were drawn, or that another wish needs, can be excused."""

    def excuse(floor):
        made = [thing for thing in floor.of(type, *alike) if thing.get("by") == "generator"]
        is_true = all(is_asked_for(floor, thing) for thing in made)
        return f"The floor has {type}s after all:" if is_true else NO_EXCUSE

    return Phrase(f"no {type}s", lambda f: not f.of(type, *alike), excuse)


def _feature(name, char):
    """A room's own pool or pit lies wholly in it."""
    return Phrase(
        f"with a {name}",
        lambda f: any(s not in f.owner for s in _squares_of(f, char)),
        lambda f: f"No {name} crosses the floor:",
    )


def _squares_of(floor, char):
    return [square for square, tile in floor.tiles.items() if tile == char]


def _is_behind(floor, room, gates):
    return floor.walk(shut=[gate["at"] for gate in gates]).keys().isdisjoint(room["own"])


def _is_tall(floor, room):
    rows = floor.files[min(room["own"])[0]].get("ceilings", [])
    return any(rows and rows[y][x] > "3" for _, x, y in room["own"])


def _is_locked_away(floor, room):
    return _is_behind(floor, room, [thing for thing in floor.things if thing.get("lock")])


def _is_with_the_boss(floor, monster):
    return any(monster["at"] in room["own"] for room in floor.having(role="boss"))


def _asks_for_a_boss(floor):
    """It comes besides a count of monsters, and gets past a "no"."""
    return "boss" in floor.files[0]["description"]


def _unasked_monsters(floor):
    monsters = floor.of("monster")
    return [] if len(monsters) == 1 and _asks_for_a_boss(floor) else monsters


def _why_monsters(floor):
    return _none("monster", is_asked_for=_is_with_the_boss).excuse(floor)


def _is_linear(floor):
    """A shortcut that was asked for is a way back, and no branch. The rooms that share a corridor
    on one side of its door are still joined."""
    is_asked = "way out" in floor.files[0]["description"]
    doors = {thing["at"] for thing in floor.things if thing.get("shortcut") and is_asked}
    back = [ends for ends, squares in floor.passages if doors.intersection(squares)]
    onward = [ends for ends, squares in floor.passages if doors.isdisjoint(squares)] + floor.rides
    onward += [
        ends & {floor.owner.get(near) for square in stretch for near in floor.steps(square)}
        for ends, squares in floor.passages
        for stretch in groups(squares - doors, floor.steps)
    ]

    def ways_on(room):
        near = floor.next_to(room)
        return [id for id in near if _joins(onward, room, id) or not _joins(back, room, id)]

    return all(len(ways_on(room)) < 3 for room in floor.rooms.values())


def _joins(passages, room, other):
    return any({room["id"], other} <= set(ends) for ends in passages)


def _are_joined(floor):
    canneries = {room["id"] for room in floor.having(kind="CANNERY")}
    return any(floor.next_to(room) & canneries for room in floor.having(kind="BINDERY"))


def _why_not_joined(floor):
    lacking = [kind for kind in ("BINDERY", "CANNERY") if not floor.having(kind=kind)]
    apart = "The (BINDERY is not next to the CANNERY|CANNERY is not next to the BINDERY)"
    return miscount(0, f"{lacking[0]} room", 1) if lacking else apart


def _has_two_secrets(floor):
    rooms = floor.having(role="secret")
    return len(rooms) == 2 and all(_is_behind(floor, room, floor.of("cover")) for room in rooms)


def _why_not_two_secrets(floor):
    found = len(floor.having(role="secret"))
    unhidden = "A secret room is not behind a secret door"
    # A kept room that could not be hidden loses its role, and so is not among those found.
    record = floor.files[0]["generator"]
    too_few = miscount(found, "secret room", 2)
    if any(" is an ordinary room now: " in line for line in record["unmet"]):
        return f"{unhidden}|{too_few}"
    return unhidden if found == 2 else too_few


def _secret_passages(floor):
    """The squares of each secret door whose two sides can be got to without passing any."""
    covers = {cover["at"] for cover in floor.of("cover")}
    seen = covers.union(floor.walk(shut=covers))
    doors = groups(covers, floor.steps)
    return [door for door in doors if all(seen.issuperset(floor.steps(leaf)) for leaf in door)]


def _back_ways(floor):
    """The doors of the shortcuts that end at the entrance, or at the drawing that holds it."""
    first = floor.rooms[floor.owner[floor.of("entrance")[0]["at"]]]
    home = floor.having(source="pinned") if first["source"] == "pinned" else [first]
    ids = {room["id"] for room in home}
    squares = {square for ends, way in floor.passages if ends & ids for square in way}
    squares.update(*(room["own"] for room in home))
    shafts = [stops for stops in floor.shafts if squares.intersection(stops)]
    squares.update(*shafts)
    return [thing for thing in floor.things if thing.get("shortcut") and thing["at"] in squares]


def _why_no_secret_way_out(floor):
    has_one = _back_ways(floor)
    return "The back way is not behind a secret door" if has_one else "The floor has no back way:"


def _untrapped(floor):
    rooms = [room for room in floor.rooms.values() if room["role"] != "entrance"]
    return sum(not floor.inside(room, "trap") for room in rooms)


def _has_lava_across(floor):
    return any(
        square[0] == page and square not in floor.owner
        for page, file in enumerate(floor.files)
        for char, tile in file.get("legend", {}).items()
        if tile["name"] == "lava"
        for square in _squares_of(floor, char)
    )


def _locks_before(floor, room):
    shortcuts = [thing for thing in floor.things if thing.get("shortcut")]
    doors = ([thing for thing in floor.things if thing.get("lock") == n] for n in floor.locks)
    return sum(_is_behind(floor, room, own + shortcuts) for own in doors)


def passages_of(floor):
    return floor.free - floor.owner.keys()


def _has_a_ring(floor):
    """One that a lift closes leaves no hole in the floor."""
    return floor.loops or (floor.rides and len(floor.pairs) >= len(floor.rooms))


def _has_long_corridors(floor):
    return len(passages_of(floor)) >= 3 * (len(floor.rooms) - 1)


def bends(floor):
    """The squares at which a passage turns: it goes on just one way across, and one way down."""

    def turns(page, x, y):
        across, down = (
            ((page, x + dx, y + dy) in floor.free) != ((page, x - dx, y - dy) in floor.free)
            for dx, dy in ((1, 0), (0, 1))
        )
        return across and down

    return sum(turns(*square) for square in passages_of(floor))


def _winds(floor):
    """The rooms of a drawing are joined already, and so get no corridors to wind."""
    rooms = len(floor.rooms) - max(len(floor.having(source="pinned")) - 1, 0)
    return 3 * bends(floor) >= 2 * rooms


def _is_a_maze(floor):
    return _winds(floor) and len(passages_of(floor)) > 0.3 * len(floor.free)


def rooms_with_one_door(floor):
    rooms = floor.rooms.values()
    return [room for room in rooms if len(room["doors"]) == 1 and room["role"] != "entrance"]


def _dead_ends(floor):
    return sum(len(floor.next_to(room)) < 2 for room in floor.rooms.values())


def _why_wet(floor):
    words = floor.files[0]["description"]
    homes = [floor.rooms.get(floor.owner.get(square), {}) for square in _squares_of(floor, "~")]
    is_drawn = all(home.get("source") in ("pinned", "prefab") for home in homes)
    is_asked_for = any(word in words for word in ("flooded", "river", "lake"))
    return "The floor has water after all:" if is_drawn or is_asked_for else NO_EXCUSE


PHRASES = [
    _count("two dovecote rooms", "DOVECOTE room", 2, lambda f: f.having(kind="DOVECOTE")),
    _room("a tall pottery room", "POTTERY", lambda room: "is not tall", _is_tall),
    _room(
        "a 9 by 7 tannery room",
        "TANNERY",
        lambda room: f"is {room['width']} by {room['height']}, not 9 by 7",
        lambda f, room: (room["width"], room["height"]) == (9, 7),
    ),
    _room(
        "a flooded creamery room",
        "CREAMERY",
        lambda room: "is dry",
        lambda f, room: any(f.tiles.get(square) == "~" for square in room["own"]),
    ),
    Phrase("a bindery room off the cannery room", _are_joined, _why_not_joined),
    _room(
        "boss behind a locked door", "boss", lambda room: "is not behind a lock", _is_locked_away
    ),
    Phrase("two secret rooms", _has_two_secrets, _why_not_two_secrets),
    _count("two treasure rooms", "treasure room", 2, lambda f: f.having(role="treasure")),
    _count("two exits", "exit room", 2, lambda f: f.of("exit")),
    _none("trap"),
    Phrase("no monsters", lambda f: not _unasked_monsters(f), _why_monsters),
    _none("light"),
    _none(
        "door", "cover", is_asked_for=lambda f, door: door.get("lock") or door["type"] == "cover"
    ),
    Phrase("no water", lambda f: not _squares_of(f, "~"), _why_wet),
    _feature("river", "~"),
    _feature("lake", "~"),
    _feature("chasm", "_"),
    Phrase("lots of pits", lambda f: _squares_of(f, "_"), lambda f: "The floor has no pits:"),
    Phrase(
        "linear",
        _is_linear,
        lambda f: "The floor has a branch after all",
    ),
    Phrase(
        "no dead ends",
        lambda f: not _dead_ends(f),
        lambda f: f"The floor has {_dead_ends(f)} dead ends?:",
    ),
    Phrase("a secret passage", _secret_passages, lambda f: miscount(0, "secret passage", 1)),
    Phrase(
        "a back way out",
        _back_ways,
        lambda f: "The floor has no back way:",
    ),
    Phrase(
        "5 monsters",
        lambda f: len(f.of("monster")) == 5 + _asks_for_a_boss(f),
        lambda f: miscount(len(f.of("monster")), "monster", 5 + _asks_for_a_boss(f)),
    ),
]
LATER_PHRASES = [
    _room(
        "a shop halfway",
        "SHOP",
        lambda room: "is not on the way to the exit",
        lambda f, room: room["main"],
    ),
    Phrase(
        "a trap in every room",
        lambda f: not _untrapped(f),
        lambda f: f"There is no trap in {_untrapped(f)} rooms?:",
    ),
    Phrase(
        "a secret way out",
        lambda f: any(door["type"] == "cover" for door in _back_ways(f)),
        _why_no_secret_way_out,
    ),
    Phrase("a river of lava", _has_lava_across, lambda f: "No chasm crosses the floor:"),
    _at_least("long corridors", _has_long_corridors, "Few of the corridors are long:"),
    _room(
        "a spinnery room behind two locked doors",
        "SPINNERY",
        lambda room: "is (not behind a lock|behind 1 lock, not 2)",
        lambda f, room: _locks_before(f, room) >= 2,
    ),
    _at_least("two ways to the exit", _has_a_ring, "There is only one way to the "),
    _at_least(
        "a hub with three wings",
        lambda f: any(len(f.next_to(room)) > 2 for room in f.rooms.values()),
        "The floor has too few rooms for these:|The .* is not next to the",
    ),
    Phrase(
        "an icy floor with lots of dead ends",
        lambda f: any(t["name"] == "ice" for p in f.files for t in p.get("legend", {}).values()),
        lambda f: "The floor has no ice:",
    ),
    _at_least("maze-like", _is_a_maze, "The floor is not much of a maze:"),
    _at_least(
        "twisting corridors",
        _winds,
        "(Few|None) of the corridors wind:|The floor is not much of a maze:",
    ),
    _count("exactly 3 dead ends", "dead end", 3, rooms_with_one_door),
]
"""Drawn apart from the rest, so that a seed which once showed a fault still has its mix."""
AT_ODDS = [
    {"no traps", "a trap in every room"},
    *({"a river of lava", f"with a {other}"} for other in ("river", "lake", "chasm")),
    {"no monsters", "5 monsters"},
    {"linear", "no dead ends"},
    *({"linear", other} for other in ("two ways to the exit", "a hub with three wings")),
    *({"an icy floor with lots of dead ends", other} for other in ("linear", "no dead ends")),
    *({"exactly 3 dead ends", other} for other in ("linear", "no dead ends")),
    *({"long corridors", other} for other in ("maze-like", "twisting corridors")),
    {"with a river", "with a lake"},
    *({"with a chasm", water} for water in ("with a river", "with a lake")),
]
