import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from outside import SAMPLES

from roomwright.errors import BadInput
from roomwright.formats.reading import read_sheet, read_upload, room_from_rows
from roomwright.formats.writing import render
from roomwright.sheet import Sheet

TEXT = " ### \n##.##\n#...#\n##+##\n"
SQUARES = (" ### ", "##.##", "#...#", "##.##")
CSV = "0,1,0\n1,1,1\n2,1,2\n"
NUMBERED = (" . ", "...", "#.#")


def things(room):
    return [(thing.type, thing.x, thing.y) for thing in room.things]


def test_the_shrine_has_its_doors_note_and_kind(rooms):
    [room] = rooms((SAMPLES / "shrine.txt").read_text(), name="old.shrine.txt")
    assert (room.name, room.kind, room.width, room.height) == ("old.shrine", "SHRINE", 11, 7)
    assert room.squares[3] == "#...#~#...."
    assert things(room) == [("door", 5, 0), ("door", 10, 3)]
    [note] = room.notes
    assert note.text == "SHRINE. The font is caged."
    assert room.squares[note.y][note.x] == "."


def test_a_kind_that_is_given_beats_the_note(rooms):
    assert rooms("LAB. Cold.\n" + TEXT, kind="VAT")[0].kind == "VAT"


@pytest.mark.parametrize(
    "content",
    [
        TEXT.rstrip(),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\r\n"),
        TEXT.replace("\n", "   \n"),
        TEXT.replace("\n", "\t\n"),
        TEXT.replace(" \n", "\n"),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace("+", "\x1b[33m+\x1b[0m"),
        f"\n\n{TEXT}\n  \n\x1a",
        f"```text\n{TEXT}```\n",
        f"# A small cell\n\n{TEXT}",
        f"Cell 12\ndrawn on a Tuesday\n{TEXT}",
        f"{TEXT}\nA small cell\n",
        *(
            TEXT.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        "\n".join(",".join(row) for row in TEXT.splitlines()),
        json.dumps(TEXT.splitlines()),
        json.dumps([list(row) for row in TEXT.splitlines()]),
    ],
)
def test_a_drawing_reads_the_same_however_it_was_saved(rooms, content):
    [room] = rooms(content)
    assert room.squares == SQUARES
    assert things(room) == [("door", 2, 3)]


@pytest.mark.parametrize(
    "content",
    [
        *(CSV.replace(",", between) for between in (",", ";", "\t", " ", "  ", ", ", "|", "")),
        CSV.replace("\n", ",\n"),
        CSV.replace("0", ""),
        CSV.replace("1", '"1"'),
        CSV.replace("1", "1.0"),
        CSV.replace("1", "1.000000000000000000e+00"),
        CSV.replace(",", ";").replace("1", "1,0"),
        CSV.replace("0\n", "\n", 1),
        CSV.replace("\n", "\n,,\n", 1),
        CSV.encode("utf-16"),
        f"sep=,\n{CSV}",
        f"Level 2,,\n,,\n{CSV},,\n",
        f"Level 2\n{CSV.replace(',', ' ')}",
        "[[0,1,0],[1,1,1],[2,1,2]]",
        "[\n [0,1,],\n [1,1,1,],\n [2,1,2],\n]",
        '[[null,true,false],[1.0,"1",1],[2,1,2]]',
        '["010","111","212"]',
        '{"width": 3, "board": [[0,1,0],[1,1,1],[2,1,2]], "rooms": []}',
    ],
)
def test_numbers_read_the_same_however_they_were_saved(rooms, content):
    assert [room.squares for room in rooms(content)] == [NUMBERED]


@given(
    st.lists(st.lists(st.integers(0, 2), min_size=2, max_size=6), min_size=1, max_size=6),
    st.sampled_from([",", ";", "\t", " ", "", " , "]),
    st.sampled_from(["", "My room\n"]),
)
def test_any_grid_of_numbers_comes_back(rows, between, title):
    text = title + "\n".join(between.join(map(str, row)) for row in rows)
    [sheet] = read_upload(text.encode(), "grid")
    assert [row.rstrip() for row in sheet.squares] == [
        "".join(" .#"[number] for number in row).rstrip() for row in rows
    ]


@pytest.mark.parametrize("format", ["txt", "csv", "board", "digits"])
def test_our_plain_exports_are_read_back(format):
    sheet = Sheet(squares=["#######", "#..#..#", "#.##..#", "#.....#", "#######"])
    [data] = render(sheet, format).values()
    [back] = read_upload(data, "floor")
    if format == "digits":
        assert back.squares == [" .. ..", " .  ..", " ....."]
    else:
        assert back.squares == sheet.squares


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("LAB.\n####\n#.x#\n####", "line 3, column 3: 'x' is not a known glyph"),
        ("#x##\n#..#\n####", "line 1, column 2: 'x'"),
        ("#orcs#\n#....#\n######", "line 1, column 2: 'o'"),
        ("xxxx\nx..x\nxxxx", "--legend crawl"),
        ("####\n\t..#", "line 2, column 1: a tab"),
        ("####\n#.\u2026#", "(horizontal ellipsis)"),
        ("1,1\n1,-1", "line 2, cell 2: -1 is not a known number"),
        ("NaN,1,1\n1,1,1\n1,1,1", 'line 1, cell 1: "NaN"'),
        ("about 2,1\n1,1\n1,1", 'line 1, cell 1: "about 2"'),
        ("1,1\n1,1.5", 'line 2, cell 2: "1.5" is not a whole number'),
        ("[[1,1],[1,7]]", "row 2, column 2: 7 is not a known number"),
        ("[[1,1],[1,[1]]]", "row 2, column 2: [1] is not"),
        ("[[1,1],\n[1,1", "line 2, column 5: not valid JSON"),
        ("[[1,1], 3]", "row 2 is 3, not a row"),
        ('```json\n{"levels": [], "defs": {}}\n```', "Remove the Markdown fence"),
        ('{"colour": "red"}', "holds no map"),
        ('{"squares": ["."]}', '"format": "roomwright-sheet"'),
        ("Only some words here", "no rows of squares"),
        ("###\n###", "nothing to walk on"),
        ("", "empty"),
        ("Caf\u00e9\n...".encode("cp1252"), "line 1 is not UTF-8"),
        (b"PK\x03\x04\0\0", "save the sheet as CSV"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"\x01\x02\0\0\0", "not text"),
        ("<svg></svg>", "a picture or a web page"),
        ('{"format": 0.3, "line_of_sight": []}', "Universal VTT"),
    ],
)
def test_what_cannot_be_read_is_named(refusal, content, expected):
    assert expected in refusal(content)


def test_blank_lines_part_the_rooms_of_a_file(rooms):
    found = rooms(f"LAB. One.\n{TEXT}\n\nGUARD ROOM\n\n...\n...\n\n{TEXT}", name="set.txt")
    assert [(room.name, room.kind, room.squares) for room in found] == [
        ("set-1", "LAB", SQUARES),
        ("set-2", "GUARD ROOM", ("...", "...")),
        ("set-3", None, SQUARES),
    ]


def test_as_a_sheet_a_file_keeps_its_blank_lines_as_rock(file):
    sheet = read_sheet(file("plan.txt", "LAB.\n..\n..\n\nVAT.\n...\n..."))
    assert sheet.squares == [".. ", ".. ", "   ", "   ", "...", "..."]
    assert [(note.text, note.y) for note in sheet.notes] == [("LAB.", 0), ("VAT.", 4)]


def test_a_row_of_spaces_as_wide_as_the_room_belongs_to_it(rooms):
    assert [room.height for room in rooms("...\n...\n   \n...\n...")] == [5]


def test_a_doubtful_blank_line_is_never_settled_in_silence(rooms, refusal):
    assert "line 3 is blank" in refusal("####\n#..#\n\n#..#\n####")
    [joined] = rooms("1,1\n\n1,1\n1,1")
    assert (joined.height, joined.notices) == (3, ("Line 2 is blank, and was passed over.",))
    _, second = rooms("1,1\n1,1\n\n1,1\n1,1\n1,1")
    assert second.notices == ("Line 3 is blank, so this is read as a room of its own.",)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ([[[1, 1]], [[1], [1]]], ["set-1", "set-2"]),
        ([[".."], ["..", ".."]], ["set-1", "set-2"]),
        ({"hall": [[1, 1]], "cell": ["."]}, ["set-hall", "set-cell"]),
        ({"rooms": [{"id": "a", "tiles": [[1]]}, {"layout": [[1]]}]}, ["set-a", "set-2"]),
    ],
)
def test_json_may_hold_several_rooms(rooms, content, names):
    assert [room.name for room in rooms(json.dumps(content), name="set.json")] == names


def test_further_grids_of_a_json_room_are_things_or_are_reported(rooms):
    layers = {"tiles": [[1, 1], [1, 1]], "monsters": [[0, 4], [0, 0]], "decals": [[1, 0], [0, 0]]}
    [room] = rooms(json.dumps({"layers": layers}))
    assert [(t.type, t.name, t.x, t.y) for t in room.things] == [("monster", "monster 4", 1, 0)]
    assert "'decals' was left out" in room.notices[0]


GRID = [[0, 1, 0], [1, 1, 1], [2, 1, 2]]


@pytest.mark.parametrize(
    "rows",
    [
        GRID,
        tuple(map(tuple, GRID)),
        np.array(GRID, dtype=np.uint8),
        np.array(GRID, dtype=float),
        list(np.array(GRID)),
        [list(row) for row in np.array(GRID)],
        list(NUMBERED),
        """
             .
            ...
            #.#
        """,
        "\n\t\t .\n\t\t...\n\t\t#.#\n\t",
        """
            0 1 0
            1 1 1
            2 1 2
        """,
    ],
)
def test_a_room_in_code(rows):
    room = room_from_rows(rows, "nook")
    assert (room.name, room.squares) == ("nook", NUMBERED)


def test_a_room_in_code_is_one_room_whatever_its_blank_lines():
    assert room_from_rows("..\n..\n\n..\n..", "twin").squares == ("..", "..", "  ", "..", "..")


def test_a_room_in_code_may_start_on_the_line_of_its_quotes():
    room = room_from_rows(
        """LAB. Cold.
        ###
        #.+
        ###""",
        "cell",
    )
    assert (room.kind, room.squares) == ("LAB", ("###", "#..", "###"))
    room = room_from_rows(
        """###
           #.+
           ###""",
        "cell",
    )
    assert room.squares == ("###", "#..", "###")
    assert room_from_rows(".........\n    .", "tee").squares == (".........", "    .    ")


@pytest.mark.parametrize(
    "rows",
    [
        None,
        7,
        [],
        [[]],
        [1, 1],
        [[1, 3]],
        [[0.5]],
        [[10**5000]],
        [[{1}]],
        np.ones((2, 2, 2)),
        b"..",
    ],
    ids=lambda rows: type(rows).__name__,
)
def test_bad_rows_in_code_are_refused_by_name(rows):
    with pytest.raises(BadInput, match=r"^nook: "):
        room_from_rows(rows, "nook")
