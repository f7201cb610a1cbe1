"""Where a drawing is entered: by its ports, and on whole floors."""

from dataclasses import replace

import pytest
from laying import LAYOUTS, assert_sound, flood, near, random_room, steps_on, where_laid
from outside import SAMPLES, corpus
from sketches import rows_of, sketch

import roomwright as rw
from roomwright.examples.starting import starter_rooms
from roomwright.formats.reading import read_rooms
from roomwright.grid import Box, ahead
from roomwright.rooms.making import make_room, sheet_of
from roomwright.rooms.preparing import template_of
from roomwright.rooms.settings import ROOM_ROLES, Settings
from roomwright.rooms.ways import along
from roomwright.sheet import Note, Sheet, Thing

ARROWS = "v<^>"
THINGS = {"+": "door", "O": "prop", "!": "item", "@": "doorway", "%": "doorway"}


def sheet_in(picture):
    """`O` is solid and `!` an item. `@` is a mark on the floor and `%` a mark on a wall."""
    rows = rows_of(picture) if isinstance(picture, str) else picture
    things = [
        Thing(THINGS[char], x, y, solid=char == "O" or None)
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
        if char in THINGS
    ]
    tiles = str.maketrans("+O!@%" + ARROWS, "....#    ")
    return Sheet([row.translate(tiles) for row in rows], things=things)


def mouths(port):
    middle = ahead((port.x, port.y), port.side)
    return [along(middle, port.side, n) for n in range(-port.span[0], port.span[1] + 1)]


# Each room has an arrow before every square that a corridor of that width may meet.
ENTERED = {
    "plain stretches, not corners": (1, ["  vvv", " .....", ">.....<", " .....", "  ^^^"]),
    "niches": (1, ["", "  O#O#O", "  .#.#.", " .......", ">.......<", " .......", "  .#.#!", ""]),
    "nothing but niches": (1, ["  v", " #!#", " #.#", " ###"]),
    "an alcove": (
        1,
        ["   v   v", "     .", " .........", ">.........<", " .........", "  ^^^^^^^"],
    ),
    "a diamond": (1, ["   v", "   .", "  ...", ">.....<", "  ...", "   .", "   ^"]),
    "gaps in a wall": (1, ["  v v", " #.#.###", " #......<", " #######"]),
    "an arm": (1, ["   v", "   .", "   .", "   .", " .....", ">.....<", " .....", "  ^^^"]),
    "a double door": (1, ["  vv", " #++#", " #..#", " ####"]),
    "a narrow door": (3, ["   v", " ##+##", " #...#", " #####"]),
    "a mark on the floor": (1, ["", " ....", ">@...", " ...."]),
    "a mark on a wall": (1, ["  v", " #%###", " #...#", " #...#", " #####"]),
    "a mark behind a wall": (1, ["", " #####", " #...#", " #..@#<", " #...#", " #####"]),
    "a wide cut": (3, ["", " ######", ">#....#", ">#....#", ">#....#", " ######"]),
    "a wide way to a tip": (3, ["  vvv", "   .", "> ... <", ">.....<", "> ... <", "   .", "  ^^^"]),
}


@pytest.mark.parametrize("name", ENTERED)
def test_where_a_room_may_be_entered(name):
    width, rows = ENTERED[name]
    ports = template_of(make_room(sheet_in(rows), name), corridor_width=width).ports
    assert {(x + 1, y + 1, ARROWS[port.side]) for port in ports for x, y in mouths(port)} == {
        (x, y, char) for y, row in enumerate(rows) for x, char in enumerate(row) if char in ARROWS
    }
    doors = "".join(rows).count("+")
    assert {len(mouths(port)) for port in ports} == {doors or width}


def test_a_mark_with_no_way_out_is_reported():
    sheet = sheet_in([".....", "..@..", "....."])
    pinned = rw.grow(sheet=sheet, rooms=4, seed=1).generator["notices"]
    for notices in (make_room(sheet, "den").notices, pinned):
        assert notices[0].startswith("The doorway at x 2, y 1 has no way out.")


def test_a_room_in_pieces_is_reported_and_no_starter_is_one():
    assert "in pieces" in make_room(sheet_in(["..#..", "..#.."]), "den").notices[0]
    assert [room.name for room in starter_rooms() if template_of(room).dug] == []


@pytest.mark.parametrize("width", [2, 3])
def test_a_wide_port_opens_onto_floor_all_the_way_across(width):
    wide = 0
    for seed in range(60):
        room = random_room(seed)
        template = template_of(room, corridor_width=width)
        floor = {
            (x, y) for y, row in enumerate(room.squares) for x, c in enumerate(row) if c in ".~"
        }
        floor -= {(thing.x, thing.y) for thing in room.things if thing.solid}
        floor = floor.difference(template.sealed).union(template.dug)
        for port in template.ports:
            wide += sum(port.span) > 0
            for mouth in mouths(port):
                assert not template.block.holds(mouth)
                assert ahead(mouth, port.side + 2) in floor.union(port.spur), seed
            assert not {n for square in port.spur for n in near(square)} & set(template.sealed)
    assert wide > 60


def test_a_lane_from_a_wide_door_narrows_after_a_landing():
    rows = ["      ###", "      #.#", "#++####.#", "#.......#", "#########"]
    [port] = template_of(make_room(sheet_in(rows), "hall")).ports
    assert (port.span, set(port.spur)) == ((0, 0), {(1, 1), (2, 1), (1, 0)})


@pytest.fixture(scope="module")
def vaults():
    return [room for _, rooms in read_rooms([corpus("crawl")], "crawl") for room in rooms]


@pytest.mark.parametrize("role", ROOM_ROLES)
def test_other_peoples_vaults_are_laid_as_drawn_in_each_role(vaults, role):
    for seed in range(ROOM_ROLES.index(role), len(vaults), 24):
        vault = replace(vaults[seed], settings=Settings(role))
        algorithm, locks = LAYOUTS[seed // 24 % len(LAYOUTS)], int(role == "key")
        floor = rw.grow(prefabs=vault, rooms=6, locks=locks, seed=seed, algorithm=algorithm)
        assert_sound(floor)
        [laid] = [room for room in floor.rooms if room.source == "prefab"]
        assert laid.role == role
        place, walkable = where_laid(laid, vault), floor.walkable
        doors = {(thing.x, thing.y) for thing in vault.things if thing.type in ("door", "cover")}
        for y, row in enumerate(sheet_of(vault).walkable):
            for x in (x for x, is_open in enumerate(row) if is_open and (x, y) not in doors):
                assert walkable[place(x, y)[1]][place(x, y)[0]], (vault.name, x, y)


def doors_of(floor):
    return {(thing.x, thing.y) for thing in floor.things if thing.type in ("door", "cover")}


WIDE_DOORS = [
    ["##++##", "#....#", "#....#", "######"],
    ["###+++###", "#.......#", "+.......+", "+.......+", "#.......#", "#########"],
    ["#++###++#", "#...#...#", "#...#...#", "#########"],
]


@pytest.mark.parametrize("algorithm", LAYOUTS)
@pytest.mark.parametrize("rows", WIDE_DOORS)
def test_a_wide_door_leads_on_whole_or_is_wall_and_no_door_stands_against_it(rows, algorithm):
    room = make_room(sheet_in(rows), "hall")
    for seed in range(4):
        floor = rw.grow(
            "one secret room", prefabs=room, rooms=6, seed=seed, algorithm=algorithm, turn=True
        )
        assert_sound(floor)
        [laid] = [each for each in floor.rooms if each.source == "prefab"]
        drawn = doors_of(floor) & {where_laid(laid, room)(t.x, t.y) for t in room.things}
        assert drawn
        for door in drawn:
            north, east, south, west = (
                floor.tile_at(*square) == "." and square not in doors_of(floor)
                for square in near(door)
            )
            assert (north and south) or (east and west), (seed, door)


@pytest.mark.parametrize("width", [1, 2])
def test_a_harvested_room_is_entered_first_where_it_was(tmp_path, width):
    rows = ["   .", "   +", " L........", *[" ........."] * 4]
    with rw.Store(tmp_path / "rooms.db") as store:
        [stored] = store.harvest(sketch(rows, id="s")).kept
    used = 0
    for seed in range(20):
        floor = rw.grow(prefabs=stored.drawn, rooms=7, seed=seed, turn=True, corridor_width=width)
        [laid] = [room for room in floor.rooms if room.source == "prefab"]
        used += floor.tile_at(*where_laid(laid, stored.drawn)(2, -1)) == "."
    # Another place serves where there is no space before that one.
    assert used >= 16


@pytest.mark.parametrize("algorithm", LAYOUTS)
@pytest.mark.parametrize(
    ("rows", "way"),
    [
        ([".......", "@......", ".......", "......."], (-1, 1)),
        (["#######", "#.....#", "#.....#", "##%####"], (2, 3)),
    ],
)
def test_a_pinned_drawing_is_entered_only_by_its_mark(rows, way, algorithm):
    sheet = sheet_in(rows)
    floor = rw.grow(sheet=sheet, rooms=8, seed=1, algorithm=algorithm)
    assert_sound(floor)
    dx, dy = floor.generator["offset"]
    drawn = {(x, y) for y, row in enumerate(sheet.squares) for x, c in enumerate(row) if c == "."}
    rim = {square for each in drawn for square in near(each)} - drawn
    assert {(x, y) for x, y in rim if floor.tile_at(x + dx, y + dy) == "."} == {way}
    assert not any(thing.type == "doorway" for thing in floor.things)


def test_a_walled_room_is_cut_on_each_side_that_a_plan_needs():
    room = rw.room(["#######", *["#.....#"] * 4, "#######"], name="cell")
    plan = "start > hub[my cell] > exit; hub > a"
    floor = rw.grow(plan=plan, prefabs=room, seed=1)
    assert_sound(floor)
    [laid] = [each for each in floor.rooms if each.source == "prefab"]
    assert (len(laid.doors), floor.unmet) == (3, [])


@pytest.mark.parametrize("width", [2, 3])
def test_a_wide_figure_can_walk_between_the_parts_of_a_drawing(width):
    sheet = Sheet([".......     ......"] * 5)
    floor = rw.grow(sheet=sheet, rooms=5, seed=1, corridor_width=width, bare=True)
    assert_sound(floor)
    free, (dx, dy) = steps_on(floor).free, floor.generator["offset"]

    def steps(corner):
        figure = Box(0, 0, width - 1, width - 1).squares()
        return [(x, y) for x, y in near(corner) if all((x + a, y + b) in free for a, b in figure)]

    reached = flood([(dx, dy)], steps)
    assert all(reached.intersection(room.squares()) for room in floor.rooms)
    assert floor.unmet == []


def test_a_cut_that_cannot_be_wide_is_reported():
    room = rw.room(["###", "#.#", "###"])
    assert "narrower than 2" in rw.grow(prefabs=room, rooms=4, seed=1, corridor_width=2).unmet[0]


def test_a_raised_drawing_is_cut_where_a_corridor_can_get_away():
    sheet = rw.load(SAMPLES / "raised-drawing.json")
    floor = rw.grow(sheet=sheet, seed=1)
    assert_sound(floor)
    assert sum(room.source == "pinned" for room in floor.rooms) == 3


def test_each_copy_of_a_room_has_lifts_that_work():
    lifts = [Thing("lift", 1, y, link="a") for y in (1, 2)]
    rows = ["######", "#....#", "#....#", "#....#", "##.###"]
    sheet = Sheet(rows, ["", " 6666"], things=lifts, notes=[Note(2, 3, "HALL.")])
    floor = rw.grow(prefabs=make_room(sheet, "hall"), repeat=True, rooms=7, seed=1)
    assert_sound(floor)
    links = [thing.link for thing in floor.things if thing.type == "lift"]
    assert len(links) == 2 * len(set(links)) > 2
    assert not floor.sealed
