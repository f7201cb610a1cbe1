"""Wishes about where things are: territories, corridors, ice, light, and rooms on the water."""

from collections import Counter
from dataclasses import replace

import pytest
from laying import LAYOUTS, assert_sound, distances

from roomwright.api import grow_prepared
from roomwright.generate.wishes import RoomWish, ThingWish, Wishes
from roomwright.preparation import prepare
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet, Thing

THEMES = ("crypt", "cave", "facility", "stronghold", "sewer")
WITH_CORRIDORS = [layout for layout in LAYOUTS if layout != "snap"]


def request_for(seed, options, wishes):
    request = prepare("a floor", **{"rooms": 12, "theme": THEMES[seed % 5]} | options)
    return replace(request, wishes=Wishes(**wishes))


def grown(seed, options=None, **wishes):
    [[floor]] = grow_prepared(request_for(seed, options or {}, wishes), seed)
    return floor


def met(seed, options=None, **wishes):
    floor = grown(seed, options, **wishes)
    assert floor.unmet == []
    assert all(each["spent"] <= each["budget"] for each in floor.generator["budgets"].values())
    assert_sound(floor)
    return floor


def monsters(floor, name=""):
    return [t for t in floor.things if t.type == "monster" and name in t.name]


def rooms_of(floor, things):
    return list({room.id: room for t in things if (room := floor.room_at(t.x, t.y))}.values())


def of_kind(floor, kind):
    return next(room for room in floor.rooms if room.kind == kind)


def ground(floor, squares):
    chars = (floor.tile_at(*square) for square in squares)
    return Counter(floor.legend[c].name if c in floor.legend else c for c in chars)


def steps_in(floor):
    return distances(floor, floor.entrance)


def prefab(*things, size=5):
    return make_room(Sheet(["." * size] * size, things=list(things)), "mine")


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_creatures_keep_to_their_sides(algorithm):
    sides = {"hobgoblin": "east", "goblin": "west"}
    for seed in range(4):
        floor = met(seed, {"algorithm": algorithm}, creatures=[*sides], territories=sides)
        east = rooms_of(floor, monsters(floor, "hobgoblin"))
        west = rooms_of(floor, [t for t in monsters(floor) if "hobgoblin" not in t.name])
        assert max(2 * r.x + r.width for r in west) <= min(2 * r.x + r.width for r in east)


def test_a_dear_creature_fills_its_half_of_the_walk():
    parts = {"dragon": "start", "rat": "end"}
    for seed in range(4):
        floor = met(seed, {"rooms": 20, "loops": 0}, creatures=[*parts], territories=parts)
        steps = steps_in(floor)
        near, far = ([steps[t.x, t.y] for t in monsters(floor, name)] for name in parts)
        assert sum(near) / len(near) < sum(far) / len(far)
        assert len(rooms_of(floor, monsters(floor, "dragon"))) >= 4


def test_the_rest_has_the_themes_monsters_but_not_that_one():
    for seed in range(5):
        north = {"skeleton": "north"}
        floor = met(seed, {"theme": "crypt", "rooms": 20}, creatures=[*north], territories=north)
        theirs = rooms_of(floor, monsters(floor, "skeleton"))
        others = [room for room in rooms_of(floor, monsters(floor)) if room not in theirs]
        assert all(2 * room.y + room.height <= floor.height + 2 for room in theirs)
        assert any(2 * room.y > floor.height for room in others)


def test_creatures_keep_to_their_floors():
    floors = {"goblin": 1, "zombie": -1}
    wishes = {"creatures": [*floors, "bat"], "territories": floors}
    dungeon = grow_prepared(request_for(2, {}, wishes), 1, floors=3)
    found = [{thing.name for thing in monsters(floor)} for [floor] in dungeon]
    assert found == [
        {"goblin", "goblin leader", "bat"},
        {"bat"},
        {"zombie", "monstrous zombie", "bat"},
    ]
    assert [floor.unmet for [floor] in dungeon] == [[], [], []]
    [said] = grown(1, creatures=["imp"], territories={"imp": 2}).unmet
    assert "keeps to floor 2" in said


def test_a_creature_drawn_outside_its_territory_is_said():
    options = {"prefabs": [prefab(Thing("monster", 2, 2, "imp"))]}
    floor = grown(1, options, creatures=["imp"], territories={"imp": 2})
    assert any("1 imp out of its territory" in sentence for sentence in floor.unmet)


@pytest.mark.parametrize("width", [1, 3])
@pytest.mark.parametrize("algorithm", WITH_CORRIDORS)
def test_things_in_corridors(algorithm, width):
    asked = [("monster", "gelatinous cube", 1), ("prop", "statue", 3), ("trap", "dart trap", 2)]
    things = [ThingWish(*each, in_corridors=True) for each in (*asked, ("item", None, 1))]
    for seed in range(2):
        floor = met(seed, {"algorithm": algorithm, "corridor_width": width}, things=things)
        found = [thing for thing in floor.things if not floor.room_at(thing.x, thing.y)]
        assert [sum(t.name == name for t in found) for _, name, _ in asked] == [1, 3, 2]
        assert [thing.type for thing in found].count("item") == 1
        [cube] = monsters(floor, "gelatinous cube")
        assert steps_in(floor)[cube.x, cube.y] > 5
        assert len({(t.x, t.y) for t in found}) == len(found)


def test_corridors_that_cannot_hold_them_are_said():
    floor = grown(1, {"algorithm": "snap"}, things=[ThingWish("prop", "statue", 4, True)])
    assert floor.unmet[0].startswith("The corridors have 0 statues, not 4")


def test_the_book_tells_of_corridors_and_ice(tmp_path):
    things = [ThingWish("prop", "gargoyle", 3, True), ThingWish("monster", "ooze", 1, True)]
    met(0, things=things, feature="lake", is_frozen=True).save(tmp_path / "book.md")
    before, passages = (tmp_path / "book.md").read_text("utf-8").lower().split("in the passages")
    assert (passages.count("a gargoyle"), "an ooze" in passages) == (3, True)
    assert "it bears weight" in before + passages
    assert "standing water" not in before


@pytest.mark.parametrize("feature", ["lake", "river"])
@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_frozen_water_is_ice(algorithm, feature):
    floor = met(1, {"algorithm": algorithm}, feature=feature, is_frozen=True)
    tiles = ground(floor, ((x, y) for x in range(floor.width) for y in range(floor.height)))
    assert (tiles["~"], tiles["deep water"]) == (0, 0)
    assert ground(floor, steps_in(floor))["ice"] > 30


def test_a_room_that_was_asked_for_flooded_stays_wet():
    rooms = [RoomWish(kind="SPRING", flooded=True), RoomWish(kind="LAKE", flooded=True)]
    floor = met(0, feature="lake", is_frozen=True, room_wishes=rooms)
    assert "~" in ground(floor, of_kind(floor, "SPRING").squares())
    assert "~" not in ground(floor, of_kind(floor, "LAKE").squares())


@pytest.mark.parametrize("feature", ["river", "channel", "chasm", "lake"])
@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_the_feature_runs_through_a_room(algorithm, feature):
    dock = RoomWish(kind="DOCK", monster="troll", is_at_the_feature=True)
    for seed in range(2):
        floor = met(seed, {"algorithm": algorithm}, feature=feature, room_wishes=[dock])
        tiles = ground(floor, of_kind(floor, "DOCK").squares())
        assert tiles["_" if feature == "chasm" else "~"] >= 6
        assert tiles["bridge"] or feature == "lake"


@pytest.mark.parametrize("feature", ["river", "chasm", "lake"])
def test_the_feature_finds_two_rooms_among_many(feature):
    rooms = [RoomWish(kind=kind, is_at_the_feature=True) for kind in ("DOCK", "SHRINE")]
    for seed in range(4):
        met(seed, {"rooms": 40, "algorithm": "rooms"}, feature=feature, room_wishes=rooms)


def test_a_pool_of_its_own_is_not_the_chasm():
    dock = RoomWish(kind="DOCK", flooded=True, is_at_the_feature=True)
    assert "is not on the chasm" in grown(0, feature="chasm", room_wishes=[dock]).unmet[0]


@pytest.mark.parametrize("is_lit", [True, False])
def test_one_room_is_lit_or_dark(is_lit):
    for seed in range(10):
        wish = RoomWish(kind=("CHAPEL", "CELLAR")[seed // 5], is_lit=is_lit)
        floor = met(seed, amounts={"light": 0 if is_lit else 2}, room_wishes=[wish])
        lit = rooms_of(floor, [thing for thing in floor.things if thing.type == "light"])
        assert (of_kind(floor, wish.kind) in lit, len(lit) == 1) == (is_lit, is_lit)


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_the_largest_room(algorithm):
    for seed in range(4):
        options = {"algorithm": algorithm, "prefabs": [prefab(size=14)] * (seed % 2)}
        floor = met(seed, options, room_wishes=[RoomWish(kind="CELL", scale="largest")])
        *_, second, first = sorted((len(list(r.squares())), r.kind or "") for r in floor.rooms)
        assert (first[1], first[0] > 1.15 * second[0]) == ("CELL", True)


def test_a_room_that_cannot_be_the_largest_is_said():
    rooms = [RoomWish(kind="CELL", scale="largest", size=(7, 7)), RoomWish(size=(12, 12))]
    assert "is not plainly the largest" in grown(0, room_wishes=rooms).unmet[0]


@pytest.mark.parametrize("counts", [{}, {"monster": (6, 6)}])
def test_each_creature_is_there_by_its_own_name(counts):
    creatures, lord = ["mummy", "rat", "orc", "troll"], RoomWish(monster="mummy lord")
    for seed in range(10):
        floor = met(seed, {"rooms": 6}, creatures=creatures, room_wishes=[lord], counts=counts)
        assert {thing.name for thing in monsters(floor)} >= {*creatures, "mummy lord"}


def test_a_mummy_lord_does_not_pass_for_the_mummies():
    lord = RoomWish(monster="mummy lord")
    floor = grown(0, creatures=["mummy"], room_wishes=[lord], counts={"monster": (1, 1)})
    assert floor.unmet[0].startswith("The floor has 0 mummies")


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_statue_in_a_corridor_is_solid_where_it_can_be_walked_round(width, tmp_path):
    options = {"algorithm": "rooms", "corridor_width": width}
    floor = met(1, options, things=[ThingWish("prop", "statue", 5, True)])
    found = [t for t in floor.things if t.name == "statue" and not floor.room_at(t.x, t.y)]
    assert [bool(statue.solid) for statue in found] == [width > 1] * 5
    floor.save(tmp_path / "book.md")
    assert "statue" in (tmp_path / "book.md").read_text("utf-8").split("In the passages")[1]
