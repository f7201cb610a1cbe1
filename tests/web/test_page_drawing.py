"""The tools, by touch and by mouse. Each test reads the outcome from the sheet's file."""

import base64
import io

import pytest
from browser import DESKTOP, PHONE
from designer import TOO_SMALL, rows
from PIL import Image, ImageChops
from playwright.sync_api import expect


def test_rectangle_fill_brush_and_erase(server, draw):
    tab = draw()
    tab.press("Wall")
    tab.drag((-2, -2), (2, 1))
    tab.press("Fill", "Water")
    tab.tap(0, 0)
    assert rows(tab.saved(server)) == ["#####", "#~~~#", "#~~~#", "#####"]
    tab.tap(4, 0)
    expect(tab.page.locator(".toast")).to_contain_text("open to the outside")
    tab.press("Brush", "Floor")
    tab.drag((0, -1), (-4, -1))
    tab.press("Erase")
    tab.drag((1, 1), (3, 1))
    drawn = ["  #####", ".....~#", "  #~~~#", "  ###"]
    assert rows(tab.saved(server)) == drawn
    tab.press("Undo", "Undo")
    assert rows(tab.saved(server)) == ["#####", "#~~~#", "#~~~#", "#####"]
    tab.press("Redo", "Redo")
    assert rows(tab.saved(server)) == drawn


def test_drawing_past_the_corner_carries_all_else_along(server, draw):
    thing, note = {"type": "prop", "x": 1, "y": 0, "own": [1]}, {"x": 0, "y": 1, "text": "hm"}
    legend = {"🌿": {"name": "moss", "open": True}}
    tab = draw(["🌿.", ".."], heights=["12"], things=[thing], notes=[note], legend=legend, mine=7)
    tab.tap(-2, -1)
    tab.press("Pit")
    tab.tap(1, 0)
    sheet = tab.saved(server)
    assert (rows(sheet), rows(sheet, "heights")) == ([".", "  🌿_", "  .."], ["", "  12"])
    assert sheet["things"] == [thing | {"x": 3, "y": 1}]
    assert (sheet["notes"], sheet["mine"]) == ([note | {"x": 2, "y": 2}], 7)


def test_heights_fill_up_to_a_door_and_ceilings_stay_on_the_drawing(server, draw):
    tab = draw([".....", ".. .."], things=[{"type": "door", "x": 2, "y": 0}])
    tab.press("Height", "Higher", "Fill")
    tab.tap(0, 0)
    tab.press("Ceiling", "Rect")
    tab.drag((2, 1), (5, 2))
    sheet = tab.saved(server)
    assert (rows(sheet, "heights"), rows(sheet, "ceilings")) == (["22", "22"], ["", "   44"])


def test_two_fingers_zoom_and_pan_and_never_draw(server, draw):
    tab = draw(["....", "...."])
    before = tab.saved(server)
    for tool in ("Brush", "Rect", "Erase", "Fill", "Thing"):
        tab.press(tool, "Show it all")
        (x, y), side = tab.at(0, 0), tab.at(1, 0)[0] - tab.at(0, 0)[0]
        # The first finger lands, and slips, before the second arrives.
        tab.fingers.down((x, y + 60))
        tab.fingers.move((x, y))
        anchor = tab.at(0, 0)
        tab.fingers.down((x, y), (x + 60, y))
        tab.fingers.move((x, y + 30), (x + 120, y + 30))
        tab.fingers.up()
        assert tab.at(1, 0)[0] - tab.at(0, 0)[0] == pytest.approx(2 * side, rel=0.02)
        assert tab.at(0, 0)[0] == pytest.approx(anchor[0], abs=2)
        expect(tab.button("Undo")).to_be_disabled()
    assert tab.saved(server) == before


def test_things_are_placed_paired_changed_and_moved(server, draw):
    tab = draw([".....", "....."])
    tab.press("Thing", "Locked")
    tab.tap(2, 0)
    tab.press("Key")
    tab.tap(0, 0)
    tab.drag((0, 0), (0, 1))
    tab.press("Monster")
    tab.tap(4, 1)
    tab.tap(4, 1)
    tab.dialog.get_by_label("Name").fill("ooze")
    tab.hit(tab.dialog.get_by_text("More about it"))
    tab.dialog.get_by_label("Opens").fill("gate")
    tab.hit(tab.dialog.get_by_label("Solid"))
    tab.press("West", "Done")
    door, key, monster = tab.saved(server)["things"]
    assert (door["type"], key["x"], key["y"], key["opens"]) == ("door", 0, 1, door["lock"])
    changed = {"name": "ooze", "opens": "gate", "solid": True, "facing": "west"}
    assert monster == {"type": "monster", "x": 4, "y": 1} | changed
    tab.press("Undo")
    assert tab.saved(server)["things"][2] == {"type": "monster", "x": 4, "y": 1}


def test_a_kind_replaces_the_rooms_own_and_keeps_its_words(server, draw):
    tab = draw(["...", "..."], notes=[{"x": 0, "y": 0, "text": "lab: cold. Very."}])
    expect(tab.banner).to_contain_text("1 kept")
    tab.press("Note", "VAT")
    tab.tap(2, 1)
    assert tab.saved(server)["notes"] == [{"x": 0, "y": 0, "text": "VAT. cold. Very."}]


def test_a_selection_moves_over_other_squares_without_harming_them(server, draw):
    thing = {"type": "prop", "x": 0, "y": 0, "facing": "east"}
    tab = draw([".~ ##  ", ".. ##  "], things=[thing], heights=["1"])
    tab.press("Select", "Zoom out")
    tab.drag((0, 0), (1, 1))
    tab.drag((0, 0), (3, 0))
    expect(tab.button("Put down")).to_be_visible()
    assert rows(tab.saved(server)) == [".~ ##", ".. ##"]
    tab.drag((3, 0), (5, 0))
    tab.press("Turn")
    sheet = tab.saved(server)
    assert (rows(sheet), rows(sheet, "heights")[0]) == (["##..", "##.~"], "   1")
    assert sheet["things"] == [thing | {"x": 3, "facing": "south"}]


def test_a_room_is_copied_to_another_sheet_with_its_tiles(server, draw):
    server.put("other", ["g"], legend={"g": {"name": "glass"}})
    tab = draw(["g.", ".."], legend={"g": {"name": "grate", "open": True}})
    expect(tab.banner).to_contain_text("1 room")
    tab.press("Select")
    tab.tap(1, 1)
    tab.press("Copy")
    tab.page.reload()
    tab.page.goto(f"{server.plain_address}#/sheet/other")
    expect(tab.page.locator(".title h1")).to_have_text("other")
    tab.press("Select", "Paste", "Put down")
    sheet = tab.saved(server)
    (char,) = set("".join(sheet["squares"])) - set(" .g")
    assert (sheet["legend"][char]["name"], sheet["legend"]["g"]["name"]) == ("grate", "glass")


def test_mouse_and_keys(server, draw):
    tab = draw(sort=DESKTOP)
    keys = tab.page.keyboard
    tab.drag((0, 0), (2, 1))
    keys.press("b")
    keys.press("3")
    tab.tap(0, 0)
    for key in ("Control+a", "m", "Control+c", "Control+v", "ArrowRight"):
        keys.press(key)
    assert rows(tab.saved(server)) == ["..~", "...", "   ..~", "   ..."]
    keys.press("d")
    keys.type("best 1")
    assert tab.saved(server)["description"] == "best 1"
    keys.press("Escape")
    for _ in range(3):
        keys.press("Control+z")
    sheet = tab.saved(server)
    assert (rows(sheet), sheet.get("description")) == (["..~", "..."], None)


def test_repainting_only_what_changed_gives_the_same_picture(server, draw):
    tab = draw(["." * 9] * 7, things=[{"type": "door", "x": 4, "y": 3}])
    tab.press("Water")
    tab.drag((1, 1), (3, 2))
    tab.press("Height")
    tab.drag((-1, 4), (5, 5))
    tab.press("Erase")
    tab.drag((4, 2), (4, 3))
    tab.drag((6, 6), (8, 4))
    tab.press("Undo")

    def picture():
        tab.at(0, 0)
        data = tab.page.evaluate("document.querySelector('.canvas canvas').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(data.partition(",")[2]))).convert("RGB")

    patched = picture()
    tab.page.evaluate("dispatchEvent(new Event('schemechange'))")
    # Curves are smoothed a little differently under a clip. A stale square or edge differs by more.
    assert ImageChops.difference(patched, picture()).convert("L").getextrema()[1] < 24
    assert len(patched.getcolors(2**24)) > 5


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_every_control_is_44_pixels_and_the_tools_are_all_in_view(draw, width, height):
    things = [{"type": "key", "x": 0, "y": 0}]
    tab = draw(
        ["..", ".."], PHONE | {"viewport": {"width": width, "height": height}}, things=things
    )
    for control in tab.page.locator(".tools button, .actions button, .bar button:visible").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    steps = [
        "Height",
        "Erase",
        "Note",
        "Select",
        "Walk",
        "Thing",
        None,
        "Close",
        "Describe a floor",
    ]
    for step in [*steps, "Close", "More", "Download", "Close", "Sheets and store", "Upload"]:
        tab.press(step) if step else tab.tap(0, 0)
        assert tab.page.evaluate(TOO_SMALL) == [], step


def test_words_typed_between_two_moves_of_a_selection_stay(server, draw):
    tab = draw(["..", ".."])
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.press("ArrowRight")
    tab.describe("small")
    tab.press("Close")
    tab.drag((1, 0), (3, 0))
    assert tab.saved(server)["description"] == "small"
