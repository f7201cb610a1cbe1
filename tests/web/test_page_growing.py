"""Places, seeds, plans and dungeons, by touch at 360 pixels."""

import itertools
import re

import pytest
import walking
from browser import PHONE
from designer import TOO_SMALL
from playwright.sync_api import expect

from roomwright.proof.walkthrough import walkthrough


def test_a_place_is_chosen_by_picture_for_one_sheet_alone_and_a_size_replaces_the_last(
    server, draw
):
    tab = draw(description="a tiny crypt")
    tab.press(re.compile("Describe a floor"))
    expect(tab.button("Sewer").locator("canvas")).to_have_count(1)
    tab.press("Sewer", re.compile("^Medium"))
    expect(tab.page.locator(".meaning .warning")).to_contain_text("the sewer is chosen")
    expect(tab.page.get_by_label("Description")).to_have_value("a medium crypt")
    assert server.load(tab.grow()).generator["theme"] == "sewer"
    tab = draw(description="a tiny crypt")
    assert server.load(tab.grow()).generator["theme"] == "crypt"


def test_a_floor_is_picked_from_several_seeds(server, draw):
    tab = draw(description="small")
    before = server.files()
    tab.press(re.compile("Describe a floor"), "Compare")
    cards = tab.page.locator(".seeds .face:enabled")
    expect(cards).to_have_count(6)
    count, seed = re.fullmatch(r"(\d+) rooms · (\w+)", cards.nth(4).inner_text()).groups()
    assert server.files() == before
    floor = server.load(tab.grow(re.compile(f"· {seed}")))
    assert (floor.seed, len(floor.rooms)) == (seed, int(count))


def test_a_plan_is_made_by_touch_grown_and_shown_again(server, draw):
    tab = draw()
    tab.press("Describe a floor", "Plan")
    expect(tab.dialog).to_contain_text("Tap an empty place")
    board = tab.page.locator(".cells").bounding_box()

    def cell(x, y):
        return board["x"] + 108 * (x + 0.5), board["y"] + 92 * (y + 0.5)

    rooms = tab.page.locator(".node")
    tab.fingers.tap(cell(1, 0))
    expect(rooms).to_have_text(["the entrance"])
    tab.fingers.drag(cell(1, 0), cell(1, 1))
    tab.fingers.drag(cell(1, 1), cell(1, 2))
    tab.press("the exit")
    tab.fingers.tap(cell(0, 1))
    tab.dialog.get_by_label("This room is").fill("a lab")
    expect(tab.page.locator(".verdict.warning")).to_contain_text("Nothing joins “a lab” to")
    tab.fingers.drag(cell(0, 1), cell(1, 1))
    tab.press("Secret", "Room 2 to the exit: open", "Locked")
    tab.dialog.get_by_label("The lock's name").fill("red")
    assert tab.page.evaluate(TOO_SMALL) == []
    tab.fingers.tap(cell(2, 0))
    expect(rooms).to_have_count(5)
    tab.press("Undo")
    expect(tab.page.locator(".verdict")).to_contain_text("It grows a floor of 4 rooms")
    links = ["r1 --> r2", "r2 -->|locked red| r3", "r4 -.- r2"]
    assert tab.saved(server)["plan"].splitlines()[4:] == links

    floor = server.load(tab.grow())
    assert {room.node: room.kind for room in floor.rooms}["r4"] == "LAB"
    tab.press("Plan")
    expect(rooms).to_have_count(4)
    expect(tab.button(re.compile("locked red"))).to_be_visible()
    tab.press("Start a sheet with this plan")
    expect(tab.page.locator(".describe")).to_have_text("A plan")


def test_a_plan_that_cannot_be_read_is_shown_as_text_with_its_line(draw):
    tab = draw(plan="start --> exit\nhall[")
    tab.press(re.compile("Describe a floor"), "Plan")
    expect(tab.page.locator(".verdict")).to_contain_text("Line 2 of the plan")
    tab.dialog.get_by_role("textbox").fill("start --> hall --> exit")
    expect(tab.page.locator(".node")).to_have_text(["start", "hall", "exit"])
    tab.press("Close")


def test_a_dungeon_is_walked_down_its_stairs_and_downloaded_as_a_book(server, visit):
    server.put("deep", description="3 rooms", name="Deep", seed=1)
    tab = visit(f"{server.plain_address}#/sheet/deep")
    tab.press(re.compile("Describe a floor"))
    tab.page.get_by_role("combobox", name="Floors").select_option("2")
    upper = tab.grow()
    lower = upper.removesuffix("1") + "2"
    route = walkthrough([server.load(upper)]).squares
    tab.tap(*route[-2][1:])
    expect(tab.page.locator(".walk")).to_have_attribute("data-state", "walking")
    walking.follow(tab.page, route[-2:])
    tab.press("Go down")
    expect(tab.page.locator(".walk")).to_have_attribute("data-state", "walking")
    assert walking.place(tab.page) == (0, *server.load(lower).entrance)
    tab.page.go_back()
    expect(tab.page.locator(".pager")).to_contain_text("Floor 2")
    expect(tab.button("Walk")).to_be_focused()
    tab.press("Download")
    with tab.page.expect_download() as started:
        tab.hit(tab.page.locator("[data-format=md]"))
    book = started.value.path().read_text("utf-8")
    assert book.startswith("# Deep\n")
    assert ("Level 2" in book, "Deep, seed" in book) == (True, False)


@pytest.mark.parametrize("way", ["Cancel", "Back"])
def test_a_walk_that_is_loading_can_be_given_up(draw, way):
    tab = draw(["...", "..."])
    held = []
    tab.page.route("**/mesh", lambda route: held.append(route))
    tab.press("Walk")
    tab.tap(0, 0)
    expect(tab.dialog).to_contain_text("Getting the walk ready")
    tab.press("Cancel") if way == "Cancel" else tab.page.go_back()
    expect(tab.page.locator(".waiting")).to_have_count(0)
    with tab.page.expect_request_finished():
        held[0].continue_()
    tab.page.unroute("**/mesh")
    # A walk that had gone ahead would be on the page by the time that this is answered.
    tab.page.evaluate(
        "Promise.all([import('/static/walk/walk.js'), fetch('api/sheets')]).then(() => 0)"
    )
    expect(tab.page.locator(".walk")).to_have_count(0)


def test_no_buttons_overlap_on_a_small_phone_held_sideways(draw):
    tab = draw(["..", ".."], PHONE | {"viewport": {"width": 568, "height": 320}})
    for step in (None, "Grow", "Another seed", "Edit"):
        if step:
            tab.press(step) if step == "Edit" else tab.grow(step)
        for width, height in ((640, 360), (568, 320)):
            tab.page.set_viewport_size({"width": width, "height": height})
            boxes = tab.page.locator(".editor :not(.options) > button:visible").evaluate_all(
                "(all) => all.map((button) => button.getBoundingClientRect().toJSON())"
            )
            for a, b in itertools.combinations(boxes, 2):
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                assert min(across, down) < 1, (step, a, b)
            assert all(box["right"] <= width and box["bottom"] <= height for box in boxes), step
