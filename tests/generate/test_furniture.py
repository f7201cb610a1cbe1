"""Furnishing one room, apart from any floor."""

import random
from itertools import product

import pytest

import roomwright as rw
from roomwright.generate.choose.shapes import Outline, generated_template
from roomwright.generate.furnish.arrangements import ORDERLY
from roomwright.generate.furnish.furniture import Style, doorways_of, furnish
from roomwright.generate.furnish.interior import Interior
from roomwright.generate.furnish.styles import styles_of
from roomwright.generate.furnish.tiles import squares_for
from roomwright.grid import SIDES, Box, beside, clumps
from roomwright.rooms.ports import Port
from roomwright.sheet.tiles import FACINGS
from roomwright.themes.likeness import kind_like
from roomwright.themes.loading import load_theme
from roomwright.themes.theme import ARRANGEMENTS, SPREADS, OwnTile, Piece
from roomwright.words.buildings import _buildings

ARROWS = dict(zip(FACINGS, "^>v<", strict=True))


def interior(rows):
    return Interior(tuple(row.encode() for row in rows))


def furnished(room, steps, doorways, clear, dice):
    """Each piece with its square and its facing."""
    ways = doorways_of(room, [Port(*square, side) for square, side in doorways])
    groups, _, solid, _ = furnish(
        room, Style(tuple(steps)), ways, sum(map(room.bit, clear)), dice.random
    )
    pieces = [(s, name, facing) for bits, _, name, _, facing in groups for s in room.squares(bits)]
    assert set(room.squares(solid)) == {square for square, name, _ in pieces if name.isupper()}
    return pieces


def drawn(rows, doorways, /, show=lambda name, facing: name[0], **furniture):
    """Names in capitals are solid."""
    steps = [(key, (Piece("prop", name, name.isupper()),)) for key, name in furniture.items()]
    grid = [list(row) for row in rows]
    for (x, y), name, facing in furnished(interior(rows), steps, doorways, (), random.Random(1)):
        grid[y][x] = show(name, facing)
    return ["".join(row) for row in grid]


def arrows(name, facing):
    return ARROWS[facing]


def test_a_chapel_faces_its_altar_which_faces_the_way_in():
    room, chapel = ["......."] * 7, {"head": "ALTAR", "flank": "candle", "rows": "PEW"}
    assert drawn(room, [((3, 6), 2)], **chapel) == [
        ".c.A.c.",
        ".......",
        ".PP.PP.",
        ".......",
        ".PP.PP.",
        ".......",
        ".......",
    ]
    turned = drawn(room, [((0, 3), 3)], arrows, **chapel)
    assert turned[1:4] == ["..>.>.<", "..>.>..", "......<"]


def test_the_head_is_a_wall_with_no_doorway():
    doorways = [((2, 4), 2), ((2, 0), 0), ((0, 2), 3)]
    assert drawn(["....."] * 5, doorways, head="ALTAR")[2] == "....A"


def test_with_a_doorway_in_every_wall_the_altar_stands_free():
    doorways = [((3, 6), 2), ((3, 0), 0), ((0, 3), 3), ((6, 3), 1)]
    assert drawn(["......."] * 7, doorways, dais="ALTAR")[2] == "...A..."
    assert drawn(["......."] * 7, doorways, head="HEARTH") == ["......."] * 7


def test_a_carpet_runs_from_door_to_door_down_a_long_hall():
    doorways = [((0, 2), 3), ((10, 2), 1)]
    assert drawn(["." * 11] * 5, doorways, runner="carpet")[2] == ".ccccccccc."


def test_chairs_face_their_table_and_shelves_part_for_a_doorway():
    study = {"table": "TABLE", "around": "chair", "walls": "SHELF"}
    doorways = [((2, 6), 2), ((0, 3), 3)]
    assert drawn(["....."] * 7, doorways, **study)[1:4] == ["S...S", "ScTcS", ".cTcS"]
    assert drawn(["....."] * 7, doorways, arrows, **study)[2] in (">>><<", ">><<<")


def test_a_throne_goes_on_the_dais_and_a_hearth_stays_by_the_wall():
    room = [".....", ".....", ".^^^.", ".^^^.", ".....", ".....", "....."]
    assert drawn(room, [((2, 6), 2)], dais="THRONE")[2] == ".^T^."
    assert drawn(room, [((2, 6), 2)], head="HEARTH")[0] == "..H.."


def test_coffins_line_an_aisle_behind_its_pillars_as_far_as_the_way_allows():
    room = [".......", ".#.#.#.", ".......", ".#.#.#.", "......."]
    crypt = drawn(room, [((0, 2), 3)], centre="TOMB", sides="COFFIN")
    assert crypt == [".C...C.", ".#.#.#.", "...T...", ".#.#.#.", ".C...C."]


@pytest.mark.parametrize("name", ARRANGEMENTS)
def test_every_arrangement_puts_something_down_and_the_orderly_ones_mirror(name):
    main = {"centre": "X"} if name in ("around", "seat") else {}
    rows = drawn(["........."] * 11, [((4, 10), 2)], **main, **{name: "O"})
    assert "O" in "".join(rows)
    assert ([row[::-1] for row in rows] == rows) == (name in ORDERLY)


def random_room(dice):
    """Any shape at all, even in several pieces, with doorways on its edge."""
    width, height, flaws = dice.randint(2, 11), dice.randint(2, 11), dice.choice((0, 0, 0.05, 0.3))
    rows = [
        "".join(dice.choice("#~_^=") if dice.random() < flaws else "." for _ in range(width))
        for _ in range(height)
    ]
    walk = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in ".~^="}
    edges = [(s, side) for s in sorted(walk) for side in range(4) if beside(s)[side] not in walk]
    return rows, walk, dice.sample(edges, min(dice.randint(0, 4), len(edges)))


def is_as_joined(before, after):
    return all(len(clumps(after.intersection(piece), SIDES)) == 1 for piece in clumps(before))


def test_solid_furniture_never_cuts_a_way_whatever_is_asked():
    dice, solids = random.Random(7), 0
    for _ in range(1500):
        rows, walk, doorways = random_room(dice)
        room = interior(rows)
        clear = set(dice.sample(sorted(walk), min(dice.randint(0, 2), len(walk))))
        steps = [
            (name, (Piece("prop", "A", True, dice.random() < 0.3, dice.random() < 0.3),))
            for name in dice.sample(ARRANGEMENTS, dice.randint(1, 7))
        ]
        squares = [square for square, _, _ in furnished(room, steps, doorways, clear, dice)]
        solids += len(squares)
        assert len(set(squares)) == len(squares)
        assert set(squares) <= walk - clear - {square for square, _ in doorways}
        assert all(rows[y][x] != "=" for x, y in squares)
        assert is_as_joined(walk, walk - set(squares)), (rows, steps, doorways)
    assert solids > 9_000


def test_a_tile_that_is_not_open_never_cuts_a_way():
    dice, laid = random.Random(3), 0
    for _ in range(600):
        rows, walk, doorways = random_room(dice)
        room, doors = interior(rows), {square for square, _ in doorways}
        lava = OwnTile("lava", "!", open=False, lies=dice.choice(SPREADS))
        squares = set(room.squares(squares_for(lava, room, sum(map(room.bit, doors)), dice.random)))
        laid += len(squares)
        assert squares <= walk - doors
        assert is_as_joined(walk, walk - squares)
    assert laid > 1000


def names_in(theme, kind):
    styles = styles_of(theme, kind, None, 1, 1, True)
    return {
        (arrangement, piece.name)
        for style in styles
        for arrangement, pieces in style.steps
        for piece in pieces
    }


@pytest.mark.parametrize(
    ("kind", "piece"),
    [("FORGE", "anvil"), ("OLD LIBRARY", "bookcase"), ("STABLES", "trough"), ("ZORB", "locker")],
)
def test_a_kind_that_the_theme_lacks_borrows_the_nearest_furniture(kind, piece):
    assert piece in {name for _, name in names_in(load_theme("facility"), kind)}


@pytest.mark.parametrize(
    ("theme", "room", "like"),
    [
        ("cave", "kitchen", "CAMP"),
        ("stronghold", "ballroom", "GALLERY"),
        ("sewer", "well", "CISTERN"),
    ],
)
def test_a_room_that_a_kind_serves_as_keeps_its_name_and_takes_that_furniture(theme, room, like):
    floor = rw.grow(f"five rooms, with one {room}", theme=theme, seed=1)
    assert room.upper() in [each.kind for each in floor.rooms]
    loaded = load_theme(theme)
    assert kind_like(loaded, room.upper()).furniture == loaded.kinds[like].furniture


def test_a_plain_table_of_props_is_arranged_by_its_names(tmp_path):
    (tmp_path / "old.toml").write_text("""
        [things.prop]
        "high altar" = { solid = true }
        pew = { solid = true }
        cannon = { solid = true, depth = 2 }
        gizmo = { solid = true }
        [kinds.KIRK]
        prop = ["pew", "high altar", "cannon", "gizmo", "dust"]
        light = ["lamp"]
    """)
    assert names_in(load_theme(tmp_path / "old.toml"), "KIRK") == {
        *(("dais", "high altar"), ("flank", "lamp"), ("rows", "pew")),
        *(("sides", "gizmo"), ("scatter", "dust")),
    }


def test_a_throne_is_never_put_behind_a_pillar():
    rows = [".......", ".#.#.#.", ".......", ".#.#.#.", "......."]
    hall = drawn(rows, [((0, 2), 3), ((6, 2), 1)], dais="THRONE")
    assert "T" in hall[2]


def test_a_long_table_stops_short_of_the_water():
    rows = ["." * 11, "." * 11, "." * 7 + "~~..", "." * 11, "." * 11]
    assert drawn(rows, [((0, 2), 3)], table="TABLE")[2] == "..TTTTT~~.."


@pytest.mark.parametrize("name", ["cross", "octagon", "round", "cave", "l"])
def test_a_pool_is_broad_or_straight_and_never_a_scatter_of_puddles(name):
    for width, height, variant in product(range(5, 12), range(5, 12), range(4)):
        rows = generated_template(Outline(name, variant, "~"), width, height).shape.rows
        pool = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == ord("~")}
        blocks = [set(Box(x, y, x + 1, y + 1).squares()) for x, y in pool]
        is_broad = pool == set().union(*(block for block in blocks if block <= pool))
        box = Box.round(pool)
        assert is_broad or len(pool) == max(box.width, box.height) == box.width * box.height


@pytest.mark.parametrize("theme", ["stronghold", "cave", "crypt"])
def test_every_room_of_a_building_has_furniture_and_only_a_ruler_s_has_a_throne(theme):
    for kind in {kind for rooms in _buildings(False).values() for kind in rooms}:
        ways = kind_like(load_theme(theme), kind).furniture
        pieces = {piece.name for way in ways for _, each in way for piece in each}
        is_a_seat = kind in ("THRONE ROOM", "ARENA")
        assert pieces and (is_a_seat or not any("throne" in name for name in pieces)), kind


@pytest.mark.parametrize(
    ("words", "kind", "piece"),
    [
        ("a library", "BOOK STORE", "bookcase"),
        ("a mine", "ORE STORE", "ore"),
        ("a mine", "TOOL STORE", "tool rack"),
        ("a cove with a captain's cabin", "CABIN", "desk"),
    ],
)
def test_a_room_that_no_theme_has_is_furnished_for_its_use(words, kind, piece):
    floor = rw.grow(words, seed=3)
    rooms = [floor.room_at(thing.x, thing.y) for thing in floor.things if thing.name == piece]
    assert kind in [room.kind for room in rooms if room]


def test_a_building_does_not_add_by_another_name_a_room_that_was_asked_for():
    for seed in range(3, 6):
        floor = rw.grow("a large lighthouse with a lamp room and a boss", seed=seed)
        assert "LANTERN ROOM" not in [room.kind for room in floor.rooms]
