import base64
import json
import math
from collections import defaultdict
from itertools import pairwise

import pytest
from outside import corpus
from pictured import cavern, main_file, near, opened, rotunda, sample, typed

import roomwright as rw
from roomwright.draw import inks, looks
from roomwright.draw.regions import hollow_of, squares_in
from roomwright.grid import Box, beside
from roomwright.sheet import Room, Thing, Tile
from roomwright.themes.loading import BUILT_IN_NAMES


def vtt(sheet, pixels=8):
    return json.loads(main_file(sheet, "dd2vtt", pixels=pixels))


def segments(lines):
    return [((a["x"], a["y"]), (b["x"], b["y"])) for line in lines for a, b in pairwise(line)]


def lit_from(content, start):
    """The quarter squares that can be reached without crossing a wall or a door."""
    barriers = set()
    lines = content["line_of_sight"] + [portal["bounds"] for portal in content["portals"]]
    for (x, y), (end_x, end_y) in map(sorted, segments(lines)):
        for i in range(round(2 * (end_x - x + end_y - y))):
            at = (2 * x + i, 2 * y) if y == end_y else (2 * x, 2 * y + i)
            barriers.add(frozenset((at, (at[0], at[1] - 1) if y == end_y else (at[0] - 1, at[1]))))
    reached = [(2 * start[0], 2 * start[1])]
    for x, y in reached:
        assert len(reached) < 2000, "light leaks out of the map"
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if step not in reached and frozenset((step, (x, y))) not in barriers:
                reached.append(step)
    return {(x // 2, y // 2) for x, y in reached}


def test_it_has_the_fields_of_a_real_file():
    real = json.loads((corpus("uvtt") / "sampleMap.dd2vtt").read_text())
    ours = vtt(typed("|#####\n|#*+.#\n|#####"))
    assert ours.keys() == real.keys() and ours["resolution"].keys() == real["resolution"].keys()
    for name in ("portals", "lights"):
        assert ours[name][0].keys() == real[name][0].keys()


def test_walls_and_doors_lie_on_the_ink_of_the_picture():
    floor = sample()
    content = vtt(floor, 40)
    image = opened(base64.b64decode(content["image"]))
    assert content["resolution"]["map_size"] == {"x": 18, "y": 13} and image.size == (720, 520)
    length = 0
    for (x, y), (end_x, end_y) in segments(content["line_of_sight"]):
        span = abs(end_x - x) + abs(end_y - y)
        # The ink is on the left hand, just outside the floor.
        left_x, left_y = (end_y - y) / span * 3, (x - end_x) / span * 3
        assert near(
            image.getpixel(((x + end_x) * 20 + left_x, (y + end_y) * 20 + left_y)), inks.INK
        )
        length += span
    walkable = floor.walkable
    assert length == sum(
        a != b
        for rows in (walkable, zip(*walkable, strict=True))
        for row in rows
        for a, b in pairwise(row)
    )
    plain, locked = content["portals"]
    assert plain["bounds"] == [{"x": 7.5, "y": 3}, {"x": 7.5, "y": 4}]
    assert (plain["rotation"], locked["rotation"]) == (pytest.approx(math.pi / 2), 0)
    assert near(image.getpixel((300, 130)), inks.WHITE)
    assert near(image.getpixel((170, 220)), looks.colours_for(["red"])["red"])
    corners = [point for line in content["line_of_sight"] for point in line]
    for portal in content["portals"]:
        assert portal["closed"] and not portal["freestanding"]
        assert all(end in corners for end in portal["bounds"])


@pytest.mark.parametrize(
    "text",
    [
        "|#######\n|#<.+.>#\n|#######",
        "|<S>",
        "|<\n|+\n|>",
        "|<.+\n|##.\n|##>",
        "|>##\n|.##\n|+.<",
        "|<.+..\n|..+.>",
        "|<#\n|#>",
    ],
)
def test_a_shut_door_lets_no_light_by(text):
    sheet = typed(text)
    assert sheet.exits[0] not in lit_from(vtt(sheet), sheet.entrance)


def test_light_crosses_pits_and_water():
    sheet = typed("|<_~>")
    assert sheet.exits[0] in lit_from(vtt(sheet), sheet.entrance)


def test_a_lamp_on_a_wall_shines_from_the_room_side():
    sheet = typed("|###\n|#*#\n|###")
    sheet.things.append(Thing("light", 1, 0))
    places = [light["position"] for light in vtt(sheet)["lights"]]
    assert places == [{"x": 1.5, "y": 1.5}, {"x": 1.5, "y": 1.125}]


def crosses(content, start, end):
    """How many walls, and how many portals, the line between two points passes through."""

    def side(a, b, point):
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]) > 0

    return tuple(
        sum(
            side(a, b, start) != side(a, b, end) and side(start, end, a) != side(start, end, b)
            for a, b in segments(lines)
        )
        for lines in (content["line_of_sight"], [each["bounds"] for each in content["portals"]])
    )


@pytest.mark.parametrize("sheet", [rotunda(9), rotunda(6), cavern(1), cavern(2)], ids=range(4))
def test_bent_walls_lie_on_the_ink_and_leave_each_square_on_its_own_side(sheet):
    content = vtt(sheet, 40)
    image = opened(base64.b64decode(content["image"]))
    walls = segments(content["line_of_sight"])
    assert sum(a[0] != b[0] and a[1] != b[1] for a, b in walls) > len(walls) / 2
    for (x, y), (end_x, end_y) in walls:
        span = math.dist((x, y), (end_x, end_y))
        left_x, left_y = (end_y - y) / span * 3, (x - end_x) / span * 3
        on_left = image.getpixel(((x + end_x) * 20 + left_x, (y + end_y) * 20 + left_y))
        on_right = image.getpixel(((x + end_x) * 20 - 2 * left_x, (y + end_y) * 20 - 2 * left_y))
        assert near(on_left, inks.INK, 60) and not near(on_right, inks.INK, 40)
    for y, row in enumerate(sheet.walkable):
        for x, is_open in enumerate(row):
            assert crosses(content, (-1, y + 0.501), (x + 0.5, y + 0.501))[0] % 2 == is_open


@pytest.mark.parametrize("algorithm", ["grow", "cave"])
def test_a_secret_door_is_painted_as_wall_and_opens_in_the_walls_face(algorithm):
    text = "|#########\n|#...#...#\n|#...S.<.#\n|#...#...#\n|#########"
    sheet, walled = (typed(each) for each in (text, text.replace("S", "#")))
    for each in (sheet, walled):
        each.generator, each.rooms = {"algorithm": algorithm}, [Room(0, 1, 1, 3, 3)]
    content = vtt(sheet, 20)
    assert content["image"] == vtt(walled, 20)["image"]
    (portal,) = content["portals"]
    assert portal["position"]["x"] == pytest.approx(5, abs=0.25)
    assert crosses(content, (2.5, 2.5), (6.5, 2.5)) == (0, 1)
    assert (
        crosses(content, (4.5, 2.5), (4.5, 0.5))
        == crosses(content, (4.5, 2.5), (4.5, 4.5))
        == (1, 0)
    )
    points = [point for line in content["line_of_sight"] for point in (line[0], line[-1])]
    assert all(end in points for end in portal["bounds"])


def test_the_picture_is_the_scenery_unless_it_is_the_players():
    def image(**options):
        content = json.loads(main_file(sample(), "dd2vtt", pixels=12, **options))
        return opened(base64.b64decode(content["image"]))

    def png(**options):
        return opened(main_file(sample(), "png", pixels=12, **options))

    assert image() == png(scenery=True) != png(map_only=True)
    assert image(player=True) == png(player=True, map_only=True)


def test_light_crosses_what_is_seen_across():
    sheet = typed("|<vv>", legend={"v": Tile("lava", False, transparent=True)})
    assert sheet.exits[0] in lit_from(vtt(sheet), sheet.entrance)


def faults_of_walls(floor):
    """Steps that a wall bars, ways into the rock that none does, and doors that bar nothing."""
    content = vtt(floor, 6)
    nearby = defaultdict(lambda: {"line_of_sight": [], "portals": []})
    pieces = [
        ("line_of_sight", [*pair]) for line in content["line_of_sight"] for pair in pairwise(line)
    ]
    for name, piece in [*pieces, *(("portals", each) for each in content["portals"])]:
        ends = piece if name == "line_of_sight" else piece["bounds"]
        for at in Box.round((int(end["x"]), int(end["y"])) for end in ends).grown(1).squares():
            nearby[at][name].append(piece)
    hollow = set(squares_in(hollow_of(floor)))
    doors = {(thing.x, thing.y) for thing in floor.things if thing.type in ("door", "cover")}
    shut, faults = set(), []
    for at in hollow:
        for to in beside(at):
            ends = [(x + 0.501, y + 0.502) for x, y in (at, to)]
            walls, portals = crosses(nearby[at], *ends)
            faults += [(at, to)] * ((walls > 0) == (to in hollow))
            shut |= {at} if portals else set()
    return faults + sorted(doors - shut)


@pytest.mark.parametrize("theme", BUILT_IN_NAMES)
def test_a_grown_floor_is_walled_in_and_can_be_walked_between_its_walls(theme):
    assert faults_of_walls(rw.grow("a floor with a secret room", theme=theme, seed=1)) == []


@pytest.mark.parametrize("words", ["a small maze with a river", "an ice cave with a frozen lake"])
def test_thin_walls_stop_light_and_thin_ice_does_not(words):
    assert faults_of_walls(rw.grow(words, seed=1)) == []
