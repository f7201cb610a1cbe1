import pytest

from roomwright.errors import BadInput
from roomwright.formats.legends.loading import load_legend, read_legend
from roomwright.formats.reading import read_sheet, read_upload
from roomwright.formats.source import Source
from roomwright.sheet import Thing, Tile


def test_crawl(rooms):
    [room] = rooms("xcm@txx\nxWwl.q+\nxG{0$#x\nxxxxxxx", "crawl")
    assert room.squares == ("###.###", "#~__...", "#.....#", "#######")
    assert room.doorways == ((3, 0),)
    assert [(t.type, t.name, t.x, t.y, t.solid) for t in room.things] == [
        ("door", None, 6, 1, None),
        ("prop", "statue", 1, 2, True),
        ("prop", "stairs up", 2, 2, None),
        ("monster", None, 3, 2, None),
        ("item", "gold", 4, 2, None),
    ]
    assert "The stairs at x 2, y 2 becomes a prop" in room.notices[0]


@pytest.mark.parametrize(
    "top", ["xcvbx", "defgh", "ABC..", "{....", "[....", "<G...", "|.|.|", "xxxyz", "0.1.2"]
)
def test_a_vault_s_first_row_is_not_taken_for_a_title_or_another_format(top):
    [sheet] = read_upload(f"{top}\n.....\n.....".encode(), "vault", "crawl")
    assert (sheet.height, sheet.width, sheet.notes) == (3, 5, [])


@pytest.mark.parametrize("title", ["LAB.", "SHRINE. The font is caged.", "a quiet pool"])
def test_a_vault_may_have_a_title(title):
    [sheet] = read_upload(f"{title}\nx...x\nx...x".encode(), "vault", "crawl")
    assert (sheet.height, [note.text for note in sheet.notes]) == (2, [title])


def test_digits_are_glyphs_where_the_legend_says_so_but_csv_stays_numbers(rooms):
    assert len(rooms("010\n111", "crawl")[0].things) == 6
    for content in ("0,1,0\n1,1,2", "0 1 0\n1 1 2", "[[0,1,0],[1,1,2]]"):
        [room] = rooms(content, "crawl")
        assert (room.squares, room.things) == ((" . ", "..#"), ())
    assert [thing.type for thing in rooms("x,0,.\nx,.,.", "crawl")[0].things] == ["monster"]


def test_angband(rooms, refusal):
    [room] = rooms("%%%%%%%\n%1(+2x%\n%^89[)%\n%%%%%%%", "angband")
    assert room.squares == ("#######", "#...#.#", "#.....#", "#######")
    assert [thing.type for thing in room.things] == [
        *("cover", "cover", "trap", "item", "monster", "item", "cover")
    ]
    assert "line 2, column 2: 'q' is not in the legend 'angband'" in refusal("%%\n.q", "angband")


def test_a_user_s_legend_gives_tiles_things_and_heights(file):
    legend = file(
        "mine.toml",
        """
        [glyphs]
        " " = "floor"
        g = { thing = "monster", name = "goblin", facing = "east", cost = 2 }
        f = { tile = "water", thing = "fish" }
        "=" = { tile = "grate", open = true }
        d = { height = 1, ceiling = 12 }
        L = { tile = "lava", open = false }
        """,
    )
    sheet = read_sheet(file("room.txt", "# gf\n    \n=d+~"), legend)
    assert sheet.squares == ["#..~", "....", "=..~"]
    assert sheet.legend == {"=": Tile("grate", True)}
    assert (sheet.level_at(1, 2), sheet.ceiling_at(1, 2), sheet.level_at(0, 2)) == (1, 12, 0)
    assert sheet.things == [
        Thing("monster", 2, 0, name="goblin", facing="east", cost=2),
        Thing("fish", 3, 0),
        Thing("door", 2, 2),
    ]


def test_a_table_of_numbers_replaces_ours(rooms, refusal):
    legend = '[numbers]\n0 = "floor"\n1 = "wall"\n-1 = "pit"\n10 = "water"'
    for content in ("0,1,-1\n0,0,10", " 0  1 -1\n 0  0 10", "[[0,1,-1],[0,0,10]]"):
        assert rooms(content, legend)[0].squares == (".#_", "..~")
    assert "2 is not in the legend 'mine'" in refusal("0,2", legend)
    assert rooms("0,2", legend + '\nother = "wall"')[0].squares == (".#",)


def test_a_legend_may_build_on_another_and_leaves_it_as_it_was(rooms):
    assert rooms("xt..", 'base = "crawl"\n[glyphs]\nt = "water"')[0].squares == ("#~..",)
    assert rooms("xt..", "crawl")[0].squares == ("##..",)


def test_a_legend_may_be_json(file):
    legend = file("mine.json", '{"glyphs": {"x": "wall"}, "colors": {"F00": "pit"}}')
    assert read_sheet(file("room.txt", "x.."), legend).squares == ["#.."]
    assert load_legend(legend).colour("#ff0000").tile == "_"


@pytest.mark.parametrize(
    ("legend", "expected"),
    [
        ('x = "wall"', '"x" is not a table of a legend'),
        ('[glyphs]\nx = "wal"', 'glyphs."x" is "wal". Use a tile'),
        ('[glyphs]\nxy = "wall"', 'glyphs."xy" is not one character'),
        ('[glyphs]\nx = "wall"\nx = "pit"', "line 3"),
        ("[glyphs]\nx = wall", "line 2"),
        ('[glyphs]\nx = { tile = "lava" }', "open = true or open = false"),
        ('[glyphs]\nx = { tile = "wall", open = true }', "built in"),
        ('[glyphs]\nx = { thing = "key", opnes = 1 }', 'has the key "opnes"'),
        ('[glyphs]\nx = { thing = "key", facing = "up" }', 'glyphs."x".facing is "up"'),
        ('[glyphs]\nx = { thing = "key", cost = nan }', "cost is NaN"),
        ('[glyphs]\nx = { name = "orc" }', "has name but no thing"),
        ("[glyphs]\nx = { height = 36 }", "from 0 to 35"),
        ("[glyphs]\nx = 1979-05-27", "Use a tile"),
        ('[numbers]\none = "wall"', "not a whole number"),
        ('[numbers]\n1 = "wall"\n01 = "pit"', "listed twice"),
        ('[colours]\nred = "wall"', "not a colour"),
        ('base = "rogue"', "Use crawl or angband"),
        (
            "[glyphs]"
            + "".join(f'\n"{chr(0x4E00 + n)}" = {{tile = "{n}", open = true}}' for n in range(201)),
            "one tile too many, after 200",
        ),
        ("tiled = 1", "must be a table"),
        ("a" + ".a" * 50_000 + " = 1", "nests over 64"),
        ("a = " + "[" * 5_000, "nests over 64"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_a_legend_is_named_with_its_key(refusal, legend, expected):
    assert expected in refusal("..", legend, at_fault="mine.toml")


def test_a_legend_that_is_not_there_lists_those_that_are():
    with pytest.raises(BadInput, match=r"crawll: there is no such legend\. Use crawl or angband"):
        load_legend("crawll")


def test_a_json_legend_under_a_comment_is_refused_as_json():
    with pytest.raises(BadInput, match="JSON has no comments"):
        read_legend(Source(b'// ours\n{"glyphs": {"x": "wall"}}', "mine.json"))
