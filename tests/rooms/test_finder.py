import random
import sys
from pathlib import Path

import outside
import pytest
from sketches import THEME, seen, sketch

from roomwright.formats.reading import read_sheet
from roomwright.rooms.finder import find_rooms
from roomwright.sheet import Note, Sheet, Thing, Tile
from roomwright.sheet.codec import load_sheet


def drawings():
    for block in Path(__file__).with_name("drawings.txt").read_text().strip().split("\n\n")[1:]:
        title, *lines = block.split("\n")
        name, kinds = title.split(" =")
        drawn, found = zip(*(line.split(" |") for line in lines), strict=True)
        yield pytest.param(drawn, [row[1:] for row in found], kinds.split(), id=name)


def rooms_of(sheet, place=lambda x, y: (x, y)):
    return {
        (room.kind, frozenset(place(x, y) for x, y in room.squares))
        for room in find_rooms(sheet, THEME).rooms
    }


def turned(sheet, flip, turns):
    """The sheet in another orientation, and where each of its squares went."""

    def place(x, y):
        width, height = sheet.width, sheet.height
        x = width - 1 - x if flip else x
        for _ in range(turns):
            x, y, width, height = height - 1 - y, x, height, width
        return x, y

    def layer(rows):
        rows = [row.ljust(sheet.width)[:: -1 if flip else 1] for row in rows]
        for _ in range(turns):
            rows = ["".join(row) for row in zip(*rows[::-1], strict=True)]
        return rows

    things = [thing.moved(*place(thing.x, thing.y)) for thing in sheet.things]
    notes = [note.moved(*place(note.x, note.y)) for note in sheet.notes]
    return Sheet(layer(sheet.squares), layer(sheet.heights), [], things, notes), place


def assert_whole(sheet):
    """Each open square is accounted for once, and each box is the box of its room."""
    reading = find_rooms(sheet, THEME)
    parts = [room.squares for room in reading.rooms] + reading.corridors
    claimed = frozenset().union(*parts)
    assert sum(map(len, parts)) == len(claimed)
    doors = {(door.x, door.y) for door in reading.doors}
    opens = sheet.open_tiles
    squares = [(x, y) for y in range(sheet.height) for x in range(sheet.width)]
    assert {s for s in squares if sheet.tile_at(*s) in opens} <= claimed | doors
    assert claimed <= set(squares)
    for room in reading.rooms:
        xs, ys = zip(*room.squares, strict=True)
        assert (room.x, room.y) == (min(xs), min(ys))
        assert (room.x + room.width - 1, room.y + room.height - 1) == (max(xs), max(ys))
        assert any(
            {(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= room.squares for x, y in room.squares
        )
        assert room.note is None or (room.note.x, room.note.y) in room.squares
    return reading


@pytest.mark.parametrize(("drawn", "found", "kinds"), list(drawings()))
def test_a_drawing_is_read_as_its_author_meant(drawn, found, kinds):
    sheet = sketch(drawn)
    assert seen(sheet) == found
    assert [room.kind or "-" for room in assert_whole(sheet).rooms] == kinds


@pytest.mark.parametrize(("drawn", "found", "kinds"), list(drawings()))
def test_a_drawing_is_read_the_same_any_way_up(drawn, found, kinds, request):
    sheet = sketch(drawn)
    # The square that two rooms share has to go to one of them.
    slack = 1 if "overlap at a corner" in request.node.name else 0
    for flip in (False, True):
        for turns in range(4):
            other, place = turned(sheet, flip, turns)
            expected, rooms = rooms_of(sheet, place), rooms_of(other)
            assert len(rooms) == len(expected)
            for kind, squares in expected:
                assert any(kind == k and len(squares ^ s) <= slack for k, s in rooms)


def test_the_vat_hall():
    reading = assert_whole(load_sheet(outside.SAMPLES / "vat-hall.json"))
    assert [(r.kind, r.x, r.y, r.width, r.height) for r in reading.rooms] == [
        ("VAT", 1, 1, 6, 6),
        ("STORAGE", 11, 2, 5, 4),
        (None, 11, 8, 4, 3),
    ]
    assert reading.corridors == [{(8, 3), (9, 3), (10, 3)}, {(13, 7)}]
    assert [(door.x, door.y) for door in reading.doors] == [(7, 3), (13, 6)]
    assert reading.problems == []


@pytest.mark.parametrize("squares", [[], [""], ["   "], ["###"], ["."], ["....."], ["__", "__"]])
def test_a_sheet_with_no_room(squares):
    assert assert_whole(Sheet(squares)).rooms == []


def test_two_kinds_in_one_room_are_reported_and_not_guessed():
    reading = find_rooms(sketch(["L....", "....V"]), THEME)
    [room] = reading.rooms
    assert room.kind is None
    assert reading.problems == [room.problem]
    assert "LAB at x 0, y 0" in room.problem
    assert "VAT at x 4, y 1" in room.problem


@pytest.mark.parametrize("text", ["LAB: a second note", "Storage crates line the wall", "Wet."])
def test_other_notes_leave_the_kind_alone(text):
    sheet = sketch(["L....", "....."])
    sheet.notes.insert(0, Note(4, 1, text))
    reading = find_rooms(sheet, THEME)
    assert [(room.kind, room.note.text) for room in reading.rooms] == [("LAB", "LAB. Cold.")]
    assert reading.problems == []


def test_a_note_on_a_pit_names_the_room_only_if_the_floor_does_not():
    sheet = Sheet([".....", ".._..", "....."], notes=[Note(2, 1, "DEEP.")])
    assert [room.kind for room in find_rooms(sheet, THEME).rooms] == ["DEEP"]
    sheet.notes.append(Note(0, 0, "lab"))
    assert [room.kind for room in find_rooms(sheet, THEME).rooms] == ["LAB"]


def test_a_kind_note_outside_every_room_is_reported():
    [problem] = find_rooms(sketch(["..", ".....L"]), THEME).problems
    assert "LAB at x 5, y 1 lies in no room" in problem


def test_own_tiles_covers_and_solid_things():
    legend = {"g": Tile("grate", True), "b": Tile("bars", False)}
    things = [Thing("prop", 0, 0, solid=True), Thing("cover", 3, 1)]
    sheet = Sheet(["gg~b..", "gg~..."], legend=legend, things=things)
    assert seen(sheet)[1] == "aaa+bb"


def test_heights_may_be_ragged_blank_or_in_capitals():
    sheet = Sheet(["......", "......"], heights=["0 aA", " 0Aa0000000", "zzz"])
    assert seen(sheet) == ["aabbcc", "aabbcc"]


def scribble(seed):
    chance = random.Random(seed)
    rows = [[" "] * 18 for _ in range(14)]
    for _ in range(chance.randint(1, 14)):
        x, y, brush = chance.randrange(16), chance.randrange(12), chance.choice("......#_ 12")
        width, height = chance.randint(1, 9), chance.randint(1, 8)
        for row in rows[y : y + height]:
            row[x : x + width] = brush * len(row[x : x + width])
    for _ in range(chance.randint(0, 25)):
        rows[chance.randrange(14)][chance.randrange(18)] = chance.choice("##.+_1LVS")
    return sketch(map("".join, rows))


def test_any_scribble_is_read_whole_and_no_kind_note_is_dropped_in_silence():
    for seed in range(400):
        sheet = scribble(seed)
        reading = assert_whole(sheet)
        for note in sheet.notes:
            room = next((r for r in reading.rooms if (note.x, note.y) in r.squares), None)
            if room is None:
                assert any(f"x {note.x}, y {note.y} lies" in line for line in reading.problems)
            else:
                assert room.problem in reading.problems or note.text.startswith(room.kind)


@pytest.mark.parametrize("folder", ["crawl", "angband/rooms"])
def test_real_rooms_are_read_whole(folder):
    files = [path for path in outside.corpus(folder).glob("*.txt") if path.stem != "SOURCE"]
    readings = [assert_whole(read_sheet(path, folder.split("/")[0])) for path in files]
    assert sum(bool(reading.rooms) for reading in readings) > len(files) / 2


def ring(side, x, y):
    return min(x, y, side - 1 - x, side - 1 - y)


PATTERNS = {
    "open": lambda side, x, y: "LV"[x > 0] if (x, y) in ((0, 0), (side - 1, side - 1)) else ".",
    "maze": lambda side, x, y: "#" if y % 2 and x != (side - 1) * (y // 2 % 2) else ".",
    "checkerboard": lambda side, x, y: ".#"[(x + y) % 2],
    "pillars": lambda side, x, y: "L" if x + y == 0 else ".#"[x % 2 and y % 2],
    "nested rooms": lambda side, x, y: ".#"[ring(side, x, y) % 3 == 2],
    "terraces": lambda side, x, y: "01"[ring(side, x, y) // 2 % 2],
    "chasms": lambda side, x, y: "._"[y % 3 == 2],
    "necks": lambda side, x, y: (
        "L"
        if x % 5 == y % 5 == 1
        else ".#"[x % 5 in (0, 3, 4) and y % 5 in (0, 3, 4) and 4 in (x % 5, y % 5)]
    ),
}


@pytest.mark.parametrize("pattern", PATTERNS.values(), ids=PATTERNS)
def test_the_work_is_in_step_with_the_area(pattern):
    def lines_run(side):
        sheet = sketch(["".join(pattern(side, x, y) for x in range(side)) for y in range(side)])
        count, before = 0, sys.gettrace()

        def trace(*_):
            nonlocal count
            count += 1
            return trace

        sys.settrace(trace)
        try:
            find_rooms(sheet, THEME)
        finally:
            sys.settrace(before)
        return count

    assert lines_run(75) < 9 * 1.35 * lines_run(25)
