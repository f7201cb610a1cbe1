import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from walking import SIDES, sheet

from roomwright.draw import mesh as meshing
from roomwright.draw.mesh import FACE_SIDES, Surface, build_mesh
from roomwright.errors import BadInput

LEGEND = {"g": {"name": "grate", "open": True}, "T": {"name": "tree"}}
LOOKING = {(0, -1): "south", (1, 0): "west", (0, 1): "north", (-1, 0): "east"}


def boxes(mesh, kind=None, side=None):
    return [
        (surface, name, tuple(run[at : at + 6]))
        for surface, faces in mesh.surfaces.items()
        for name, run in faces.items()
        for at in range(0, len(run), 6)
        if kind in (None, surface.kind) and side in (None, name)
    ]


def planes(mesh, side):
    """The surface and height on each square. No square may be covered twice."""
    found = {}
    for surface, _, (x0, y, z0, x1, _, z1) in boxes(mesh, side=side):
        if surface.kind != "step":
            for square in ((x, z) for x in range(x0, x1, 16) for z in range(z0, z1, 16)):
                assert square not in found
                found[square] = surface, y
    return {(x // 16, z // 16): value for (x, z), value in found.items()}


def layer(alphabet):
    return st.lists(st.text(alphabet, max_size=6), max_size=6)


sheets = st.builds(
    lambda squares, heights, ceilings: sheet(
        squares, heights=heights, ceilings=ceilings, legend=LEGEND
    ),
    layer("....~~__# gT"),
    layer("  0112z"),
    layer("   0135Z"),
)


@given(sheets)
def test_each_square_has_its_floor_and_ceiling(drawn):
    mesh = build_mesh(drawn)
    floors, ceilings = planes(mesh, "up"), planes(mesh, "down")
    tiles = {(x, y): c for y, row in enumerate(drawn.squares) for x, c in enumerate(row)}
    assert floors.keys() == ceilings.keys() == {s for s, c in tiles.items() if c in ".~_g"}
    for square, found in floors.items():
        level = drawn.level_at(*square) * 4
        expected = {
            ".": (Surface("floor"), level),
            "g": (Surface("floor", "g"), level),
            "~": (Surface("water"), level - 1),
        }
        if tiles[square] == "_":
            assert found[0] == Surface("pit")
            rim = [(square[0] + dx, square[1] + dy) for dx, dy in SIDES]
            assert all(found[1] < floors[s][1] - 16 for s in rim if tiles.get(s, " ") in ".~g")
        else:
            assert found == expected[tiles[square]]
            assert ceilings[square][1] == level + max(drawn.ceiling_at(*square) * 10, 8)


@given(sheets)
def test_upright_faces_stand_exactly_where_air_meets_rock(drawn):
    mesh = build_mesh(drawn)
    floors, ceilings = planes(mesh, "up"), planes(mesh, "down")
    air = {square: set(range(floors[square][1], ceilings[square][1])) for square in floors}
    for (x, y), heights in air.items():
        for (dx, dy), side in LOOKING.items():
            at_x, at_z = x * 16 + 8 + dx * 8, y * 16 + 8 + dy * 8
            seen = Counter(
                height
                for _, _, (x0, y0, z0, x1, y1, z1) in boxes(mesh, side=side)
                if x0 <= at_x <= x1 and z0 <= at_z <= z1
                for height in range(y0, y1)
            )
            assert seen == Counter(heights - air.get((x + dx, y + dy), set()))


@pytest.mark.parametrize("name", FACE_SIDES)
def test_corners_run_anticlockwise_round_the_normal(name):
    normal, corners = FACE_SIDES[name]
    box = [0, 0, 0, *(0 if part else 1 for part in normal)]
    a, b, c, d = ([box[i] for i in corners[at : at + 3]] for at in (0, 3, 6, 9))
    for p, q in ((b, c), (c, d)):
        u, v = ([end - start for start, end in zip(a, r, strict=True)] for r in (p, q))
        assert tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)) == normal


def test_a_drawing_with_no_walls_is_closed_in_like_one_with_them():
    bare = build_mesh(sheet(["", " ..", " . "]))
    walled = build_mesh(sheet(["####", "#..#", "#.##", "###"]))
    assert sorted(boxes(bare)) == sorted(boxes(walled))
    assert len(boxes(bare, "wall")) == 6


def test_only_a_rise_that_can_be_climbed_has_a_step():
    mesh = build_mesh(sheet(["..."], heights=["013"]))
    assert [box for *_, box in boxes(mesh, "step", "up")] == [(13, 2, 0, 16, 2, 16)]
    assert (Surface("wall"), "west", (32, 4, 0, 32, 12, 16)) in boxes(mesh)


def test_no_step_gives_a_cover_away():
    assert not boxes(build_mesh(sheet([".."], ("cover", 1, 0), heights=["01"])), "step")


def test_a_pit_with_no_height_drawn_opens_in_a_raised_floor():
    mesh = build_mesh(sheet([".__."], heights=["9  9"]))
    assert {height for _, height in planes(mesh, "down").values()} == {56}
    assert planes(mesh, "up")[1, 0] == (Surface("pit"), 4)


def test_a_closed_tile_of_the_legend_is_a_wall_of_its_own():
    found = boxes(build_mesh(sheet([".T"], legend=LEGEND)), side="west")
    assert found == [(Surface("wall", "T"), "west", (16, 0, 0, 16, 20, 16))]


def test_doors_lie_across_their_passage_and_other_things_face_away_from_the_wall():
    things = [("door", 1, 0, {"facing": "north"}), ("door", 2, 1), ("prop", 0, 0)]
    things += [("switch", 3, 2), ("monster", 2, 2, {"facing": "west"})]
    mesh = build_mesh(sheet(["...#", "##.#", "##.#"], *things))
    assert [stand.facing for stand in mesh.things] == ["east", "south", "east", "west", "west"]


def test_size_follows_the_drawing_and_not_the_area():
    def checkerboard(side):
        return build_mesh(sheet([(".#" * side)[y % 2 :][:side] for y in range(side)]))

    assert build_mesh(sheet(["." * 300] * 300)).face_count == 6
    assert checkerboard(40).face_count == 4 * checkerboard(20).face_count == 6 * 800


def test_too_many_faces_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(meshing, "MOST_FACES", 11)
    with pytest.raises(BadInput, match=r"Maze: in 3D it has over 11 faces\. Split"):
        build_mesh(sheet([".#."], name="Maze"))


@pytest.mark.parametrize("squares", [[], [""], ["##"], [".~_"]])
def test_the_browser_gets_plain_json(squares):
    content = build_mesh(sheet(squares)).to_dict()
    assert json.loads(json.dumps(content)) == content
