"""Selecting, naming, furnishing and ruling rooms, by touch at 360 pixels."""

import contextlib
import re

import pytest
from designer import PATIENCE, TOO_SMALL, rows
from playwright.sync_api import expect

import roomwright as rw


@contextlib.contextmanager
def finder(tab, is_there):
    """Let saves through, and the questions to the finder only if it `is_there`."""
    tab.page.route("**/api/inspect", lambda route: route.continue_() if is_there else route.abort())
    yield
    tab.page.unroute("**/api/inspect")


def notes_become(tab, server, notes):
    """A second kind note is written at once, and settled when the finder has answered."""
    for _ in range(PATIENCE // 50):
        if (now := [note["text"] for note in tab.saved(server)["notes"]]) == notes:
            return
        tab.page.wait_for_timeout(50)
    assert now == notes


@pytest.mark.parametrize("is_there", [True, False], ids=["finder", "no finder"])
def test_a_tapped_room_moves_whole_and_alone(server, draw, phone, is_there):
    squares = [
        "####   ",
        "#..# ..",
        "#..# ..",
        "#..#   ",
        "#..####",
        "#.....#",
        "#......",
        "#######",
    ]
    with finder(phone, is_there):
        tab = draw(squares, things=[{"type": "door", "x": 6, "y": 6}])
        tab.press("Select", "Zoom out", "Zoom out")
        tab.tap(1, 1)
        expect(tab.button("Turn")).to_be_visible()
        tab.drag((1, 1), (-2, 1))
        sheet = tab.saved(server)
    moved = ["####", "#..#    ..", "#..#    ..", "#..#", *squares[4:]]
    assert (rows(sheet), sheet["things"]) == (moved, [{"type": "door", "x": 6, "y": 6}])


def test_a_turn_is_about_the_middle_and_waits_over_what_it_would_cover(server, draw):
    squares = ["  ~~", "", "......", "......"]
    tab = draw(squares)
    tab.press("Select")
    tab.tap(0, 2)
    tab.press("Turn")
    expect(tab.banner).to_contain_text("covers")
    assert rows(tab.saved(server)) == squares
    tab.press("Put back", "Turn", "Put down")
    assert rows(tab.saved(server)) == [".."] * 6
    tab.press("Undo that")
    assert rows(tab.saved(server)) == squares


@pytest.mark.parametrize("is_there", [True, False], ids=["finder", "no finder"])
def test_each_room_has_one_kind_and_its_own(server, draw, phone, is_there):
    squares = ["....  ....", "..........", "..........", "....  ...."]
    with finder(phone, is_there):
        tab = draw(squares, notes=[{"x": 0, "y": 0, "text": "LAB. Cold."}])
        tab.press("Note", "VAT")
        tab.tap(8, 2)
        notes_become(tab, server, ["LAB. Cold.", "VAT."])
        tab.press("STORAGE")
        tab.tap(1, 3)
        notes_become(tab, server, ["STORAGE. Cold.", "VAT."])
        tab.press("Write")
        tab.tap(7, 0)
        tab.dialog.get_by_role("textbox").fill("WOLF DEN. Warm.")
        tab.press("Done")
        notes_become(tab, server, ["STORAGE. Cold.", "WOLF DEN. Warm."])


def test_a_drafted_sheet_is_made_ones_own_by_a_tap(server, draw):
    things = [{"type": "prop", "x": 0, "y": 0, "by": "generator"}]
    tab = draw(["...", "..."], things=things, notes=[{"x": 1, "y": 1, "text": "LAB."}])
    expect(tab.banner).to_contain_text("A program drew")
    tab.hit(tab.page.locator(".summary"))
    tab.press("Make this sheet mine")
    expect(tab.banner).to_contain_text("1 kept")


def test_a_wall_says_what_it_took_and_erasing_shrinks_the_sheet(server, draw):
    tab = draw(["...   ."], things=[{"type": "monster", "name": "rat", "x": 1, "y": 0}])
    tab.press("Wall")
    tab.tap(1, 0)
    expect(tab.page.locator(".toast")).to_contain_text("took away the rat")
    tab.press("Erase")
    tab.tap(6, 0)
    sheet = tab.saved(server)
    assert (sheet["squares"], sheet.get("things")) == ([".#."], None)


def test_a_room_is_drawn_and_furnished_in_a_mirror(server, draw):
    tab = draw(choices={"theme": "crypt"})
    tab.press("Draw in a mirror", "Left and right")
    tab.drag((-3, -2), (0, 1))
    tab.press("Water", "Brush")
    tab.tap(-3, 1)
    tab.press("Thing", "Furniture", "Altar")
    tab.tap(-3, -1)
    tab.press("Doorway")
    tab.tap(-1, 0)
    expect(tab.page.locator(".toast")).to_contain_text("at its edge")
    tab.tap(0, -2)
    sheet = tab.saved(server)
    assert rows(sheet) == ["......."] * 3 + ["~.....~"]
    placed = [
        (t.get("name", t["type"]), t["x"], t.get("facing"), t.get("solid")) for t in sheet["things"]
    ]
    assert placed == [
        ("altar", 0, "east", True),
        ("altar", 6, "west", True),
        ("doorway", 3, None, None),
    ]


def test_variation_and_rules_are_set_where_the_room_is_drawn(server, draw):
    things = [{"type": "monster", "x": 0, "y": 0}]
    tab = draw(["...", "..."], things=things, notes=[{"x": 1, "y": 1, "text": "ARENA."}])
    tab.press("Thing")
    tab.tap(0, 0)
    tab.hit(tab.dialog.get_by_text("Vary it"))
    tab.dialog.get_by_label("Chance").fill("25")
    tab.dialog.get_by_label("One of").fill("rat, bat,")
    tab.press("Done")
    assert tab.saved(server)["things"] == [things[0] | {"chance": 0.25, "one_of": ["rat", "bat"]}]
    tab.press("Select")
    tab.tap(2, 1)
    tab.press("Rules")
    expect(tab.dialog).to_contain_text("ARENA, 3 by 2")
    assert tab.page.evaluate(TOO_SMALL) == []
    tab.press("Boss")
    tab.dialog.get_by_label("From floor").fill("3")
    tab.dialog.get_by_label("Chance").fill("10")
    tab.hit(tab.dialog.get_by_label("Only once"))
    tab.press("Close", "Sheets and store", "Store")
    expect(tab.button(re.compile("ARENA 3 by 2"))).to_contain_text("boss, floors 3+, 10%, once")
    (room,) = rw.Store(server.folder / "roomwright.db").rooms("ARENA")
    assert (room.role, room.depths[0], room.chance) == ("boss", 3, 0.1)


def test_an_edited_floor_drops_its_lost_rooms_and_shows_its_faults(server, draw):
    floor = rw.grow("5 rooms", seed=1, bare=True)
    tab = draw(**floor.to_dict() | {"name": None})
    expect(tab.banner).to_contain_text("5 rooms")
    tab.press("Select")
    tab.tap(*floor.exits[0])
    tab.press("Delete")
    expect(tab.banner).to_contain_text("4 rooms. It is no longer sound")
    expect(tab.banner).to_contain_text("no exit")


def test_a_dialog_stays_above_a_keyboard_that_lies_over_the_page(draw):
    tab = draw()
    tab.press("Describe a floor")
    keyboard = """(height) => {
        Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
        visualViewport.dispatchEvent(new Event("resize"));
    }"""
    tab.page.evaluate(keyboard, 400)
    box = tab.dialog.bounding_box()
    tab.page.evaluate(keyboard, 740)
    tab.press("Close")
    assert (box["y"] >= 0, round(box["y"] + box["height"])) == (True, 400)
