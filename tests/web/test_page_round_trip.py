"""From drawing to walking, by touch, on a phone with no secure context.

Each test runs against a server, and against the static site, where a worker takes its place.
"""

import io
import re
import zipfile

import pytest
import walking
from browser import PLAIN_HOST
from designer import Server, device, unhurried
from PIL import Image
from playwright.sync_api import expect
from static_site import Host, Kept

import roomwright as rw
from roomwright.proof.walkthrough import walkthrough

AMBER = (0xFB, 0xD6, 0x83)


@pytest.fixture(scope="module", params=["server", "site"])
def server(request, browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    if request.param == "server":
        with Server(folder) as server:
            yield server
    else:
        site = request.getfixturevalue("site")
        with (
            Host(site, knows_wasm=False) as host,
            unhurried(device(browser, device_scale_factor=1)) as context,
        ):
            yield Kept(context, host.address.replace("127.0.0.1", PLAIN_HOST), folder)


@pytest.fixture
def visit(visit, server):
    """The site's workspace is in one browser, and Python is dear to start, so one tab serves."""
    if isinstance(server, Kept):
        yield server.visit
        assert server.tab.problems == []
    else:
        yield visit


def free_square(floor, room):
    free = floor.walkable
    return next(square for square in room.squares() if free[square.y][square.x])


def colours_on_screen(tab):
    picture = Image.open(io.BytesIO(tab.page.locator(".canvas").screenshot())).convert("RGB")
    return {colour for _, colour in picture.getcolors(2**24)}


def test_a_first_visit_opens_the_example_and_one_tap_grows_it(server, visit):
    tab = visit(server.plain_address)
    expect(tab.page.locator(".title h1")).to_have_text("The waterworks")
    drawing = server.sheet("waterworks")
    floor = server.load(tab.grow("Grow this one"))
    assert rw.check(floor)
    expect(tab.banner).to_contain_text(f"{len(floor.rooms)} rooms, 4 pinned")
    assert server.sheet("waterworks") == drawing
    tab.press("Source")
    expect(tab.banner).to_contain_text("4 rooms, 4 kept")
    tab.press("More", "Delete")
    expect(tab.page.locator(".toast")).to_contain_text("and its 4 stored rooms")


def test_rooms_drawn_by_touch_are_stored_laid_and_walked(server, visit):
    tab = visit(f"{server.plain_address}#/sheets")
    assert tab.page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    # The store must hold only what is drawn here, whether or not the test above has run.
    if "waterworks" in server.files():
        tab.press("More for The waterworks", "Delete")
        expect(tab.page.locator(".toast")).to_contain_text("Deleted")
    tab.new_sheet("Two rooms")
    tab.drag((-5, -4), (0, 0))
    tab.drag((2, -3), (4, 0))
    tab.press("Water")
    tab.drag((-4, -3), (-2, -2))
    expect(tab.banner).to_contain_text("2 rooms, 0 kept")
    expect(tab.banner).to_contain_text("no kind")
    tab.press("Note")
    tab.tap(-1, -1)
    tab.press("VAT", "STORAGE")
    tab.tap(3, -1)
    expect(tab.banner).to_contain_text("2 rooms, 2 kept")

    tab.press("Sheets and store", "Store")
    expect(tab.page.locator(".card")).to_have_text(
        [re.compile("STORAGE3 by 4"), re.compile("VAT6 by 5")]
    )

    tab.new_sheet("In words")
    tab.describe("6 rooms with a vat room, a storage room and 1 lock. Use my rooms.")
    tab.page.get_by_label("Seed").fill("1")
    expect(tab.page.locator(".meaning")).to_contain_text("STORAGE")
    floor = server.load(tab.grow())
    laid = {(room.kind, room.width, room.height) for room in floor.rooms if room.source == "store"}
    assert laid == {("VAT", 6, 5), ("STORAGE", 3, 4)}
    expect(tab.banner).to_contain_text("2 from the store")
    expect(tab.banner).to_contain_text("Taken to mean")
    assert AMBER in colours_on_screen(tab)

    route = walkthrough([floor]).squares
    (door,) = (thing for thing in floor.things if thing.lock)
    assert (0, door.x, door.y) in route
    tab.press("From the entrance")
    expect(tab.page.locator(".walk")).to_have_attribute("data-state", "walking")
    walking.walk_by_touch(tab, route)
    assert walking.state(tab.page)["state"] == "ended"
    tab.press("Done")
    expect(tab.page.locator(".walk")).to_have_count(0)

    vat = free_square(floor, next(room for room in floor.rooms if room.kind == "VAT"))
    expect(tab.page.locator(".editor.waiting")).to_have_count(0)
    tab.tap(*vat)
    expect(tab.page.locator(".walk")).to_have_attribute("data-state", "walking")
    assert walking.place(tab.page) == (0, *vat)
    tab.page.go_back()
    expect(tab.page.locator(".walk")).to_have_count(0)
    expect(tab.button("Another seed")).to_be_visible()


def test_seeds_replace_an_untouched_floor_and_kept_rooms_stay(server, visit):
    server.put("seeds", description="medium")
    tab = visit(f"{server.plain_address}#/sheet/seeds")
    first = tab.grow()
    second = tab.grow("Another seed")
    assert (first in server.files(), second in server.files()) == (False, True)
    third = tab.grow("Another seed")
    tab.page.reload()
    assert [tab.grow("The seed before") for _ in range(2)] == [second, first]
    assert [file in server.files() for file in (first, second, third)] == [True, False, False]

    floor = server.load(first)
    expect(tab.page.locator(".title h1")).to_have_text(floor.name)
    room = floor.rooms[1]
    tab.press("Keep")
    tab.tap(*free_square(floor, room))
    regrown = server.load(tab.grow("Regrow the rest"))
    assert [kept.id for kept in regrown.rooms if kept.source == "pinned"] == [room.id]

    edited = tab.file
    tab.press("Edit", "Pit")
    tab.tap(*free_square(regrown, regrown.rooms[0]))
    tab.grow("Regrow the rest")
    assert edited in server.files()


def test_a_split_floor_is_paged_through_and_is_one_thing(server, visit):
    server.put("vast", description="40 rooms", seed=1)
    tab = visit(f"{server.plain_address}#/sheet/vast")
    first = tab.grow()
    tab.press("Next part")
    expect(tab.page.locator(".pager")).to_have_text("2/2")
    assert tab.file == first.removesuffix("1") + "2"
    tab.press("Download", "Players'")
    with tab.page.expect_download() as started:
        tab.hit(tab.page.locator("[data-format=tmx]"))
    assert started.value.suggested_filename == "vast-players-tmx.zip"
    maps = [name for name in zipfile.ZipFile(started.value.path()).namelist() if ".tmx" in name]
    assert maps == ["vast-part-1-players.tmx", "vast-part-2-players.tmx"]

    tab.press("Close", "Keep")
    kinds = []
    for turn in ("Previous part", None):
        part = server.load(tab.file)
        kinds.append((room := next(room for room in part.rooms if not room.role)).kind)
        tab.tap(*free_square(part, room))
        if turn:
            tab.press(turn)
            expect(tab.page.locator(".pager")).to_have_text("1/2")
    expect(tab.page.locator(".options")).to_contain_text("2 rooms will be kept, 1 of them on other")
    stem = tab.grow("Regrow the rest").removesuffix("1")
    rooms = [room for file in server.files() if stem in file for room in server.load(file).rooms]
    assert sorted(room.kind for room in rooms if room.source in ("pinned", "prefab")) == sorted(
        kinds
    )

    tab.press("More", "Rename")
    tab.dialog.get_by_label("Name").fill("Vast")
    tab.press("Rename")
    expect(tab.page.locator(".title h1")).to_have_text("Vast")
    tab.press("Sheets and store", "More for Vast", "Delete", "Trash")
    expect(tab.page.locator(".face").first).to_have_text("Vast2 parts")
    tab.hit(tab.page.locator(".face").first)
    tab.press("Open")
    expect(tab.page.locator(".pager")).to_have_text("1/2")


def test_a_refusal_to_grow_is_shown(server, visit):
    server.put("endless", description="900 rooms")
    tab = visit(f"{server.plain_address}#/sheet/endless")
    tab.press("Grow")
    expect(tab.dialog).to_contain_text("at most 500")
