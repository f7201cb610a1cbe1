"""Rooms that are wished on a side of the map, in its middle, or far from each other."""

from dataclasses import replace
from math import dist
from pathlib import Path

import pytest
from laying import LAYOUTS, assert_laid_as_drawn, assert_pinned, assert_sound, distances

import roomwright as rw
from roomwright.generate.wishes import Join, RoomWish
from roomwright.preparation import sources
from roomwright.sheet.codec import sheet_text

SAMPLES = Path(__file__).parent.parent / "samples"
GRIDS = pytest.mark.parametrize("grid", [{}, {"width": 48, "height": 48}], ids=["open", "fixed"])
EACH_LAYOUT = pytest.mark.parametrize("layout", LAYOUTS)
START, EXIT, BOSS = (RoomWish(role=role, name=role) for role in ("entrance", "exit", "boss"))


@pytest.fixture
def wish(monkeypatch):
    """Adds wishes to those that the words are read as."""
    read = sources.wishes_from

    def add(*rooms, **others):
        def with_these(*arguments):
            wishes = read(*arguments)
            return replace(wishes, room_wishes=[*wishes.room_wishes, *rooms], **others)

        monkeypatch.setattr(sources, "wishes_from", with_these)

    return add


def on(side, room):
    return replace(room, side=side)


def centre(room):
    return room.x + room.width / 2, room.y + room.height / 2


def shares(floor, room):
    """How far across and down the picture a room lies, from 0 to 1."""
    x, y = centre(room)
    return x / floor.width, y / floor.height


def is_in(side, floor, room):
    x, y = shares(floor, room)
    thirds = {"north": y < 0.36, "south": y > 0.64, "west": x < 0.36, "east": x > 0.64}
    return all(thirds[word] for word in side.split("-"))


def the(name, floor):
    return next(room for room in floor.rooms if name in (room.role, room.kind))


def misplaced(floor):
    return [line for line in floor.unmet if "of the map" in line or "not far from" in line]


@GRIDS
@EACH_LAYOUT
@pytest.mark.parametrize(
    "sides",
    [{START: "north", BOSS: "south"}, {START: "south-west", EXIT: "north-east"}],
    ids=["sides", "corners"],
)
def test_the_ends_of_the_way_lie_on_their_sides(wish, sides, layout, grid):
    wish(*(on(side, room) for room, side in sides.items()))
    for seed in range(2):
        floor = rw.grow("a crypt", seed=seed, algorithm=layout, **grid)
        assert all(is_in(side, floor, the(room.role, floor)) for room, side in sides.items())
        assert not misplaced(floor)
        assert_sound(floor)


@EACH_LAYOUT
def test_wings_lie_on_their_sides_and_keep_what_was_asked_of_them(wish, layout):
    wish(RoomWish(3, "CISTERN", flooded=True, side="east"), RoomWish(3, "NEST", side="west"))
    floor = rw.grow("a large crypt", seed=1, algorithm=layout)
    cisterns, nests = ([r for r in floor.rooms if r.kind == kind] for kind in ("CISTERN", "NEST"))
    assert [shares(floor, room)[0] > 0.58 for room in cisterns] == [True] * 3
    assert [shares(floor, room)[0] < 0.42 for room in nests] == [True] * 3
    assert all(any(floor.tile_at(*s) == "~" for s in room.squares()) for room in cisterns)
    assert_sound(floor)


def test_halls_turn_their_axis_to_the_wishes(wish):
    wish(on("south", START), on("north", BOSS), RoomWish(kind="FORGE", side="east"))
    floors = [
        rw.grow("a large crypt", seed=seed, algorithm="halls", width=60, height=56)
        for seed in range(6)
    ]
    in_line = [centre(the("entrance", f))[0] == centre(the("boss", f))[0] for f in floors]
    assert [floor.unmet for floor in floors] == [[]] * 6
    assert sum(in_line) >= 3


def test_keys_that_are_moved_stay_before_their_locks(wish):
    for seed, side in enumerate(["north", "east", "south", "west"] * 3):
        wish(RoomWish(role="key", side=side))
        floor = rw.grow("a large crypt, three locked doors", seed=seed, algorithm="bsp")
        assert not misplaced(floor)
        assert_sound(floor)


@GRIDS
def test_joined_rooms_go_to_their_side_together(wish, grid):
    chapel, vault = RoomWish(kind="CHAPEL", name="a"), RoomWish(kind="VAULT", name="b")
    wish(on("south", START), on("north-east", chapel), vault, joins=[Join("a", "b", True)])
    for seed in range(3):
        floor = rw.grow("a crypt", seed=seed, **grid)
        assert floor.unmet == []
        assert is_in("north-east", floor, the("CHAPEL", floor))


@GRIDS
@EACH_LAYOUT
def test_the_middle_is_the_middle(layout, grid):
    for seed in range(3):
        floor = rw.grow(
            "a crypt, a minotaur boss at the centre", seed=seed, algorithm=layout, **grid
        )
        assert shares(floor, the("boss", floor)) == pytest.approx((0.5, 0.5), abs=0.125)


@EACH_LAYOUT
def test_rooms_apart_are_so_on_the_map_and_on_foot(wish, layout):
    wish(BOSS, RoomWish(kind="FORGE", name="forge"), apart=[("forge", "boss")])
    for seed in range(3):
        floor = rw.grow("a large crypt", seed=seed, algorithm=layout)
        forge, boss = the("FORGE", floor), the("boss", floor)
        farthest = max(dist(centre(boss), centre(room)) for room in floor.rooms)
        assert dist(centre(boss), centre(forge)) >= 0.7 * farthest
        lair = next(
            (t.x, t.y) for t in floor.things if floor.room_at(t.x, t.y) is boss and not t.solid
        )
        steps = distances(floor, lair)
        assert max(steps.get(square, 0) for square in forge.squares()) > 0.6 * max(steps.values())


def test_set_stairs_stay_and_the_wishes_that_they_defeat_are_told(wish):
    wish(
        on("south", START), EXIT, RoomWish(kind="FORGE", side="east"), apart=[("entrance", "exit")]
    )
    floor = rw.grow("a crypt", seed=1, width=48, height=40, entrance=(5, 5), exit=(18, 5))
    assert (floor.entrance, floor.exits) == ((5, 5), [(18, 5)])
    south, far = misplaced(floor)
    assert south == "The entrance room is not in the south of the map."
    assert "entrance room is not far from the" in far
    assert is_in("east", floor, the("FORGE", floor))


def test_a_drawn_room_goes_to_its_side_as_drawn(wish):
    drawn = rw.room("##.##\n#...#\n....#\n#..~#\n#####", name="nook")
    for seed, side in enumerate(("north-west", "east", "south")):
        wish(RoomWish(mine="nook", side=side))
        floor = rw.grow("a crypt", seed=seed, prefabs=[drawn])
        room = next(room for room in floor.rooms if room.template)
        assert is_in(side, floor, room)
        assert (room.turn or 0, bool(room.flip)) == (0, False)
        assert_laid_as_drawn(floor, room, drawn)


def test_a_floor_grows_round_a_pinned_drawing_toward_the_sides(wish):
    wish(RoomWish(kind="FORGE", size=(7, 5), side="south-east"))
    sheet = rw.load(SAMPLES / "vat-hall.json")
    floor = rw.grow("a large floor", seed=2, sheet=sheet)
    assert is_in("south-east", floor, the("FORGE", floor))
    assert_pinned(floor, sheet)


def test_a_dungeon_is_entered_and_left_on_the_sides_and_its_stairs_line_up(wish):
    wish(on("west", START), on("north", EXIT), RoomWish(kind="FORGE", side="south"))
    floors = [f for [f] in rw.grow_dungeon("a crypt", floors=3, seed=1, width=48, height=40)]
    assert [floor.unmet for floor in floors] == [[]] * 3
    assert is_in("west", floors[0], the("entrance", floors[0]))
    assert is_in("north", floors[-1], the("exit", floors[-1]))
    assert all(is_in("south", floor, the("FORGE", floor)) for floor in floors)
    assert [floor.entrance for floor in floors[1:]] == [floor.exits[0] for floor in floors[:-1]]


def test_equal_inputs_give_one_sheet(wish):
    wish(on("west", START), on("north", BOSS), RoomWish(2, "FORGE", side="south-east"))
    assert len({sheet_text(rw.grow("a crypt", seed=5)) for _ in range(3)}) == 1
