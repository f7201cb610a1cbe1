"""Caves, and the rivers, lakes, chasms and floods that cross a floor."""

from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest
from floor_reader import ReadFloor
from laying import LAYOUTS, assert_laid_as_drawn, assert_sound, cells, near, random_room

import roomwright as rw
from roomwright.api import grow_prepared
from roomwright.draw.shaping import shaping_of
from roomwright.generate import pipeline
from roomwright.grid import SIDES, ahead, clumps
from roomwright.preparation import prepare
from roomwright.proof.figures import figures
from roomwright.themes.loading import load_theme

FEATURES = ("river", "lake", "chasm", "channel")


def squares_of(floor, chars):
    return {square for square, char in cells(floor.squares).items() if char in chars}


def ground_of(floor):
    return squares_of(floor, {*floor.open_tiles, "_"})


def named(floor, name):
    return squares_of(floor, [char for char, tile in floor.legend.items() if tile.name == name])


def straight_share(floor):
    """Of the outline, what lies in straight runs of five squares or more."""
    ground, runs = ground_of(floor), []
    for side in range(4):
        edge = [square for square in ground if ahead(square, side) not in ground]
        runs += map(len, clumps(edge, (SIDES[side - 1], SIDES[side - 3])))
    return sum(run for run in runs if run >= 5) / sum(runs)


def ways_of(floor):
    """What joins what, and through which gates, as the squares have it."""
    read = ReadFloor(floor)
    gates = {t["at"]: t.get("lock", "secret") for t in read.things if t.get("lock")}
    gates |= {t["at"]: "secret" for t in read.of("cover")}
    passages = Counter(
        (frozenset(ends), frozenset(gates[s] for s in squares if s in gates))
        for ends, squares in read.passages
    )
    return passages, figures([floor])["loops"]


@pytest.mark.parametrize("algorithm", LAYOUTS)
@pytest.mark.parametrize("feature", FEATURES)
def test_terrain_changes_no_way_between_rooms(feature, algorithm, monkeypatch):
    options = {"seed": feature + algorithm, "algorithm": algorithm, "rooms": 14, "loops": 3}
    if algorithm != "snap":
        options["corridor_width"] = 1 + (FEATURES.index(feature) + LAYOUTS.index(algorithm)) % 2
    floor = rw.grow(f"with a {feature}", **options)
    monkeypatch.setattr(pipeline, "shape_terrain", lambda *given: None)
    plain = rw.grow(f"with a {feature}", **options)
    assert_sound(floor)
    assert ways_of(floor) == ways_of(plain)
    assert not [line for line in floor.unmet if feature in line]
    assert [line for line in plain.unmet if feature in line]


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_is_large_and_crosses_rooms(feature):
    floors = [rw.grow(f"large, with a {feature}", seed=seed) for seed in range(10)]
    shares, rooms = [], []
    for floor in floors:
        body = max(clumps(squares_of(floor, "_" if feature == "chasm" else "~")), key=len)
        shares.append(len(body) / len(ground_of(floor)))
        shore = {square for at in body for square in near(at)}
        rooms.append(sum(not shore.isdisjoint(room.squares()) for room in floor.rooms))
    assert mean(shares) >= 0.1
    assert mean(rooms) >= 3
    bridges = [(floor, span) for floor in floors for span in clumps(named(floor, "bridge"))]
    assert bridges or feature == "lake"
    for floor, span in bridges:
        assert any(floor.tile_at(*square) in "~_" for at in span for square in near(at))


@pytest.mark.parametrize("words", ["a cave", *(f"a lab with a {each}" for each in FEATURES)])
def test_terrain_leaves_drawn_rooms_as_drawn(words):
    prefabs = [random_room(seed) for seed in range(5)]
    for seed in range(3):
        floor = rw.grow(words, seed=seed, rooms=16, prefabs=prefabs)
        assert_sound(floor)
        laid = {room.template: room for room in floor.rooms}
        for prefab in prefabs:
            assert_laid_as_drawn(floor, laid[prefab.name], prefab)


@pytest.mark.parametrize(("words", "least", "most"), [("flooded", 0.34, 0.6), ("damp", 0.18, 0.34)])
def test_a_flood_is_as_deep_as_the_words_say(words, least, most):
    for seed, algorithm in enumerate(LAYOUTS):
        floor = rw.grow(f"a {words} floor", seed=seed, algorithm=algorithm)
        assert least <= len(squares_of(floor, "~")) / len(ground_of(floor)) <= most
        assert floor.tile_at(*floor.entrance) == "."


def test_a_theme_brings_a_feature_by_its_chances():
    def wet(theme, words="", **options):
        floors = (rw.grow(words, seed=s, theme=theme, rooms=8, **options) for s in range(8))
        return sum(any(not f.room_at(*at) for at in squares_of(f, "~")) for f in floors)

    sewer = load_theme("sewer")
    assert wet(replace(sewer, features={"channel": 1})) == 8
    assert wet(replace(sewer, features={})) == wet(sewer, "no water") == wet(sewer, bare=True) == 0


def test_a_chasm_is_drawn_with_rough_walls_and_a_channel_with_straight():
    def rough(feature):
        floors = [rw.grow(f"with a {feature}", seed=seed) for seed in range(6)]
        banks = [[s for s in squares_of(f, "~_") if not f.room_at(*s)] for f in floors]
        regions = [shaping_of(floor).rough for floor in floors]
        return sum(any(r[y] >> x & 1 for x, y in b) for r, b in zip(regions, banks, strict=True))

    assert rough("channel") <= 1 < 4 <= rough("chasm")


@pytest.mark.parametrize("theme", ["facility", "cave"])
def test_lava_lies_just_where_the_chasm_would(theme):
    request = prepare("large, with a chasm", theme=theme)
    for seed in "123":
        [[dry]] = grow_prepared(request, seed)
        [[hot]] = grow_prepared(replace(request, wishes=replace(request.wishes, lava=True)), seed)
        assert_sound(hot)
        assert hot.unmet == []
        lava = named(hot, "lava") - named(dry, "lava")
        assert lava == squares_of(dry, "_") - squares_of(hot, "_")
        assert lava >= max(map(set, clumps(squares_of(dry, "_"))), key=len)
        assert named(hot, "bridge") == named(dry, "bridge")
        assert lava.isdisjoint((thing.x, thing.y) for thing in hot.things)
        assert (hot.legend["!"].open, hot.legend["!"].transparent) == (False, True)


def test_a_feature_that_cannot_be_had_is_owned_up_to():
    floor = rw.grow("with a river", seed=1, bare=True)
    assert floor.unmet == ["No river crosses the floor: a bare floor has none."]


def test_on_a_tiny_floor_a_feature_is_there_or_is_owned_up_to():
    for seed in range(60):
        feature, algorithm = FEATURES[seed % 4], LAYOUTS[seed // 4 % len(LAYOUTS)]
        floor = rw.grow(f"with a {feature}", seed=seed, rooms=2, algorithm=algorithm)
        tiles = squares_of(floor, "_" if feature == "chasm" else "~")
        assert any(not floor.room_at(*at) for at in tiles) != (feature in " ".join(floor.unmet))
        assert rw.check(floor)


def test_a_cave_is_rough_and_has_pillars_pools_and_ledges():
    floors = [rw.grow("large", seed=seed, algorithm="cave") for seed in range(6)]
    assert max(map(straight_share, floors)) <= 0.18
    chambers = [(floor, list(room.squares())) for floor in floors for room in floor.rooms]
    tiles = Counter(tile for f, own in chambers for tile in {f.tile_at(*at) for at in own})
    levels = [{f.level_at(*at) for at in own if f.tile_at(*at) == "."} for f, own in chambers]
    assert min(tiles["#"], tiles["~"], sum(len(each) > 1 for each in levels)) >= len(floors)
    for floor in floors:
        assert all(thing.lock for thing in floor.things if thing.type == "door")
        read = ReadFloor(floor)
        for room in floor.rooms:
            assert len(room.doors) == sum(room.id in ends for ends, _ in read.passages)


def test_a_room_of_a_set_size_or_shape_stays_built_in_a_cave():
    floor = rw.grow("a cave, a 9 by 7 tannery room, a round pottery room", seed=1)
    rooms = {room.kind: room for room in floor.rooms}
    assert (rooms["TANNERY"].width, rooms["TANNERY"].height) == (9, 7)
    assert rooms["POTTERY"].mask == rooms["POTTERY"].mask[::-1]


def test_a_lake_leaves_an_island_in_a_room_that_it_would_drown():
    for seed in range(8):
        floor = rw.grow("a large floor with a lake", theme="stronghold", seed=seed)
        for room in (room for room in floor.rooms if min(room.width, room.height) > 5):
            assert any(floor.tile_at(*square) not in "~#" for square in room.squares())


@pytest.mark.parametrize("seed", range(3, 9))
def test_a_swimmer_passes_no_lock(seed):
    floor = rw.grow("a cave with an underground lake in the middle, and lizardfolk", seed=seed)
    locks = {(thing.x, thing.y) for thing in floor.things if thing.lock}
    ground = squares_of(floor, floor.open_tiles) - locks
    walked, swum = (
        next(set(each) for each in clumps(squares) if floor.entrance in each)
        for squares in (ground, ground | named(floor, "deep water"))
    )
    assert locks and swum & ground == walked


def test_a_lake_does_not_join_the_two_rooms_of_a_secret_door():
    wet_sides = []
    for seed in range(30):
        floor = rw.grow("a cave with a lake and two secret passages", seed=seed)
        lake = set(max(clumps(squares_of(floor, "~") | named(floor, "deep water")), key=len))
        wet = {room.id for room in floor.rooms if lake.intersection(room.squares())}
        for door in ((thing.x, thing.y) for thing in floor.things if thing.type == "cover"):
            ends = {room.id for side in range(4) if (room := floor.room_at(*ahead(door, side)))}
            wet_sides.append(len(ends & wet))
    assert max(wet_sides) == 1
