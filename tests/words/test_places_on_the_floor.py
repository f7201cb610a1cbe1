"""What the words say of buildings, sides, dead ends and corridors shows on the finished floor."""

import tomllib
from pathlib import Path
from statistics import mean

import pytest

import roomwright as rw
import roomwright.words
from roomwright.grid import ahead
from roomwright.themes.loading import load_theme
from roomwright.words.buildings import rooms_of

SEEDS = range(4)
FACINGS = ("north", "east", "south", "west")


def grown(words, seed, **options):
    floor = rw.grow(words, seed=seed, **options)
    assert floor.unmet == floor.generator["ignored"] == []
    return floor


def inside(floor, room, type):
    return [t for t in floor.things if t.type == type and floor.room_at(t.x, t.y) is room]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", ["bank", "museum", "galleon", "police station"])
def test_a_building_has_its_own_rooms_and_not_its_themes(place, seed):
    floor = grown(f"a {place}, 14 rooms, a boss", seed, algorithm="grow")
    boss, *others, entrance = rooms_of(place)
    kinds = {room.role: room.kind for room in floor.rooms}
    assert (kinds["boss"], kinds["entrance"]) == (boss, entrance)
    assert {room.kind for room in floor.rooms} == {boss, *others, entrance}


def test_a_building_adds_no_room_of_a_sort_that_was_counted():
    floor = grown("an old library with three reading rooms, 20 rooms", 1, algorithm="grow")
    assert "READING ROOM" not in {room.kind for room in floor.rooms}


def test_every_building_can_be_named():
    file = Path(roomwright.words.__file__).with_name("buildings.toml")
    listed = (building["places"] for building in tomllib.loads(file.read_text())["building"])
    for place in (name.strip() for names in listed for name in names.split(",")):
        text = f"a witch's {place}" if place == "home" else f"an abandoned {place}, 9 rooms"
        theme = load_theme(roomwright.words.theme_in(text))
        rooms = rooms_of(place, is_modern=theme.name == "facility")
        assert roomwright.words.read_words(text, theme).usual_kinds == rooms, place


@pytest.mark.parametrize("seed", SEEDS)
def test_every_dead_end_holds_what_was_asked(seed):
    floor = grown("a large crypt, a mimic in every dead end", seed)
    ends = [r for r in floor.rooms if len(r.doors) == 1 and r.role not in ("entrance", "exit")]
    assert len(ends) > 1
    assert all("mimic" in [t.name for t in inside(floor, room, "monster")] for room in ends)


@pytest.mark.parametrize("layout", ["grow", "bsp", "halls"])
def test_long_corridors_are_twice_as_long(layout):
    def length(floor):
        squares = ((x, y, c) for y, row in enumerate(floor.squares) for x, c in enumerate(row))
        corridor = sum(c == "." and not floor.room_at(x, y) for x, y, c in squares)
        return corridor / sum(len(room.doors) for room in floor.rooms)

    usual = mean(length(rw.grow("12 rooms", seed=seed, algorithm=layout)) for seed in SEEDS)
    long = [rw.grow("12 rooms, long corridors", seed=seed, algorithm=layout) for seed in SEEDS]
    assert mean(map(length, long)) > 2 * usual
    assert not [line for floor in long for line in floor.unmet if "corridors" in line]


def test_long_corridors_are_missed_where_there_are_none():
    assert any("are long" in line for line in rw.grow("long corridors", algorithm="snap").unmet)


@pytest.mark.parametrize("seed", SEEDS)
def test_factions_keep_to_their_sides(seed):
    floor = grown("a large cave, orcs in the east and goblins in the west", seed)
    orcs, goblins = ([t.x for t in floor.things if t.name == name] for name in ("orc", "goblin"))
    assert mean(orcs) > floor.width / 2 > mean(goblins)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lever_opens_the_room_that_it_is_said_to(seed):
    floor = grown("a fort: a lever in the kitchen opens the library, and a locked chapel", seed)
    kitchen, library = (next(r for r in floor.rooms if r.kind == k) for k in ("KITCHEN", "LIBRARY"))
    switches = (thing for thing in floor.things if thing.type == "switch")
    # A switch is set in the wall, so its room is the one that it faces.
    faced = {floor.room_at(*ahead((t.x, t.y), FACINGS.index(t.facing))).id: t for t in switches}
    lever = faced[kitchen.id]
    assert lever.opens in [link.lock for link in floor.links if library.id in (link.a, link.b)]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_only_monsters_are_those_of_the_fights(seed):
    floor = grown("a crypt of 9 rooms with two fights", seed)
    assert sum(bool(inside(floor, room, "monster")) for room in floor.rooms) == 2


def test_a_monster_that_gets_past_a_no_is_no_fault():
    floor = grown("no monsters except a ghost", 1)
    assert [thing.name for thing in floor.things if thing.type == "monster"] == ["ghost"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", ["halls", "grow", "cave"])
def test_the_room_at_the_end_comes_after_a_boss_that_nobody_asked_for(layout, seed):
    floor = grown("a keep of 17 rooms with an operating theatre at the end", seed, algorithm=layout)
    exit = next(room for room in floor.rooms if room.role == "exit")
    near = {to for door in exit.doors for to in door["to"]}
    assert "OPERATING THEATRE" in {room.kind for room in floor.rooms if room.id in near}


@pytest.mark.parametrize("seed", SEEDS)
def test_many_counted_creatures_are_all_that_live_there(seed):
    floor = grown("six kobolds and a basilisk in a large salt mine", seed)
    names = [thing.name for thing in floor.things if thing.type == "monster"]
    assert sorted(names) == ["basilisk", *["kobold"] * 6]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_entrance_with_four_wings_has_four_doors(seed):
    floor = grown("start in the middle, 4 wings, 20 rooms", seed)
    assert len(next(room for room in floor.rooms if room.role == "entrance").doors) == 4


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("type", "least"), [("trap", 11), ("item", 17), ("monster", 22)])
def test_lots_of_a_thing_are_many_at_any_depth(type, least, seed):
    floor = grown(f"a crypt of 16 rooms, depth 9, lots of {type}s", seed)
    assert sum(thing.type == type for thing in floor.things) >= least


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("words", ["nine rooms in a ring", "a ring of 16 rooms", "one big ring"])
def test_a_ring_of_rooms_is_one_ring(words, seed):
    assert {len(room.doors) for room in grown(words, seed).rooms} == {2}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("words", ["a small cave, a chasm", "a crypt, a river", "a fort, a moat"])
def test_a_bridge_is_there_or_is_missed(words, seed):
    floor = rw.grow(f"{words} with a bridge", seed=seed)
    is_there = any(tile.name == "bridge" for tile in floor.legend.values())
    assert is_there != any("bridge" in line or "crosses" in line for line in floor.unmet)


@pytest.mark.parametrize(
    ("words", "traps", "is_said"),
    [
        ("a fort, 5 traps. Actually, no traps", 0, True),
        ("a fort, no traps. Well, 5 traps", 5, True),
        ("a peaceful fort with 3 traps", 3, False),
    ],
)
def test_a_count_against_none(words, traps, is_said):
    floor = rw.grow(words, seed=1)
    assert sum(thing.type == "trap" for thing in floor.things) == traps
    assert ["disagree" in line for line in floor.unmet] == [True] * is_said


def of_kind(floor, kind):
    return [room for room in floor.rooms if room.kind == kind]


def ground_of(floor, room):
    tiles = (floor.tile_at(*square) for square in room.squares())
    return {floor.legend[tile].name if tile in floor.legend else tile for tile in tiles}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", ["temple", "cave", "bunker", "sewer"])
def test_a_room_that_is_called_a_pit_has_one(place, seed):
    floor = grown(f"a {place} with a snake pit and a lava pit", seed)
    assert "_" in ground_of(floor, *of_kind(floor, "SNAKE PIT"))
    assert "lava" in ground_of(floor, *of_kind(floor, "PIT"))


def test_a_pit_that_has_no_space_is_said():
    assert any("has no pit" in each for each in rw.grow("a 2 by 2 snake pit", seed=1).unmet)


@pytest.mark.parametrize("seed", SEEDS)
def test_only_the_room_that_is_singled_out_is_trapped(seed):
    floor = grown("a crypt with lots of traps and four libraries, one of them trapped", seed)
    assert sum(bool(inside(floor, room, "trap")) for room in of_kind(floor, "LIBRARY")) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_room_with_no_loot_may_have_monsters(seed):
    floor = grown(
        "a crypt with lots of loot, two ghouls in the chapel, no loot in the chapel", seed
    )
    [chapel] = of_kind(floor, "CHAPEL")
    assert inside(floor, chapel, "monster")
    assert not inside(floor, chapel, "item")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_one_huge_room_is_not_outdone_on_a_small_grid_too(seed):
    floor = grown("a cave, 48 by 36, with a huge library", seed)
    areas = {room.id: len(list(room.squares())) for room in floor.rooms}
    assert areas[of_kind(floor, "LIBRARY")[0].id] > 0.85 * max(areas.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_lies_beyond_the_end_of_a_wing(seed):
    floor = grown("a crypt, a hub with three wings, each ending in a library", seed)
    assert [len(room.doors) for room in of_kind(floor, "LIBRARY")] == [1, 1, 1]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "words",
    ["5 rooms, a library at the end", "6 rooms, a pen off a den, the boss in a library at the end"],
)
def test_the_end_of_a_small_floor_is_not_next_to_its_entrance(words, seed):
    floor = grown(f"a cave, {words}", seed)
    entrance = next(room for room in floor.rooms if room.role == "entrance")
    [last] = of_kind(floor, "LIBRARY")
    assert all(entrance.id not in door["to"] for door in last.doors)


@pytest.mark.parametrize("seed", range(8))
def test_no_other_room_of_the_words_lies_behind_the_locked_one_at_the_end(seed):
    floor = grown("a keep, a kitchen, a study, a chapel, a locked library at the end", seed)
    [last] = of_kind(floor, "LIBRARY")
    start = next(room for room in floor.rooms if room.role == "entrance")
    rooms = {room.id: room for room in floor.rooms}
    for room in (reached := [start]):
        beyond = (rooms[id] for door in room.doors for id in door["to"])
        reached += [other for other in beyond if other not in reached and other is not last]
    assert {"KITCHEN", "STUDY", "CHAPEL"} <= {room.kind for room in reached}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rooms_own_furniture_adds_none_to_what_is_counted(seed):
    floor = grown("a crypt, a large chapel with two pews, an ossuary with 3 urns", seed)
    for kind, name, count in (("CHAPEL", "pew", 2), ("OSSUARY", "urn", 3)):
        props = inside(floor, *of_kind(floor, kind), "prop")
        assert [prop.name for prop in props].count(name) == count


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("words", ["a small keep", "a keep with six cells and a well"])
def test_a_floor_with_few_loops_still_has_its_secret_doors(words, seed):
    floor = grown(f"{words}, three secret doors", seed)
    assert sum(thing.type == "cover" for thing in floor.things) == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lair_is_in_the_middle_of_a_maze_of_a_set_size(seed):
    floor = grown("a minotaur's labyrinth, 45x45, with his lair in the middle", seed)
    [lair] = [room for room in floor.rooms if room.role == "boss"]
    assert abs(lair.x + lair.width / 2 - 22.5) < 6 > abs(lair.y + lair.height / 2 - 22.5)


@pytest.mark.parametrize("seed", range(8))
def test_many_keys_find_doors_among_rooms_that_are_joined(seed):
    floor = grown("a mausoleum, four keys, an ossuary off the hall", seed)
    assert len({thing.lock for thing in floor.things if thing.lock and not thing.shortcut}) == 4


def neighbours(room):
    return {other for door in room.doors for other in door["to"]}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("count", [5, 8, 12])
def test_a_ring_of_rooms_lies_round_the_middle(count, seed):
    floor = grown(f"a ring of {count} rooms around a courtyard", seed)
    (middle,) = (room for room in floor.rooms if room.kind == "COURTYARD")
    ring = [room for room in floor.rooms if room is not middle]
    assert len(ring) == count
    assert all(len(neighbours(room) - {middle.id}) == 2 for room in ring)
    for centre in (lambda r: 2 * r.x + r.width, lambda r: 2 * r.y + r.height):
        assert min(map(centre, ring)) < centre(middle) < max(map(centre, ring))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_main_path_is_counted_apart_from_its_side_rooms(seed):
    floor = grown("a critical path of 6 rooms with 3 side rooms", seed)
    assert sorted(bool(room.main) for room in floor.rooms) == [False] * 3 + [True] * 6


@pytest.mark.parametrize("seed", SEEDS)
def test_one_key_opens_all_the_cells(seed):
    floor = grown("a castle where the key to the cells is in the guard room", seed)
    cells = [room for room in floor.rooms if room.kind == "CELL"]
    doors = {(door["x"], door["y"]) for room in floor.rooms for door in room.doors}
    (guardroom,) = (room for room in floor.rooms if room.kind == "GUARDROOM")
    (key,) = inside(floor, guardroom, "key")
    locked = [t for t in floor.things if t.lock == key.opens and (t.x, t.y) in doors]
    assert len(locked) >= len(cells) == 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_spare_room_lies_before_the_boss_and_not_beyond(seed):
    floor = grown("a temple of 4 rooms with a boss", seed)
    rooms = {room.role: room for room in floor.rooms}
    assert len(neighbours(rooms["boss"])) == 2 or rooms[None].id in neighbours(rooms["entrance"])


@pytest.mark.parametrize("seed", SEEDS)
def test_rooms_on_each_side_of_one_face_each_other(seed):
    floor = grown("a cross-shaped chapel with a library on either side", seed)
    (chapel,) = (room for room in floor.rooms if room.kind == "CHAPEL")
    one, other = (room for room in floor.rooms if room.kind == "LIBRARY")
    across = [(one.x - chapel.x) * (other.x - chapel.x), (one.y - chapel.y) * (other.y - chapel.y)]
    assert min(across) < 0


@pytest.mark.parametrize("seed", SEEDS)
def test_square_rooms_are_as_wide_as_they_are_long(seed):
    assert all(room.width == room.height for room in grown("all square rooms", seed).rooms)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_trapped_door_has_a_trap_before_it(seed):
    floor = grown("a large bunker with two trapped doors", seed)
    doors = [thing for thing in floor.things if thing.type == "door"]
    traps = [t for t in floor.things if t.type == "trap" and not floor.room_at(t.x, t.y)]
    assert [min(abs(t.x - d.x) + abs(t.y - d.y) for d in doors) for t in traps] == [1, 1]
