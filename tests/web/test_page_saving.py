"""Nothing is lost, on a plain-http address where there is no service worker to help."""

import functools
import re

import pytest
from designer import Server
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With the token that a phone would need."""
    with Server(tmp_path_factory.mktemp("workspace"), "--lan") as server:
        yield server


# The page looks for other devices' changes every three seconds, which tests need not wait.
_QUICKER = "{ const every = setInterval; window.setInterval = (act, ms) => every(act, ms / 6); }"


@pytest.fixture
def visit(visit):
    return functools.partial(visit, script=_QUICKER)


def open_sheet(server, visit, file, **options):
    if file not in server.files():
        server.put(file, ["....", "...."], id=file)
    tab = visit(f"{server.plain_address}#/sheet/{file}", **options)
    assert tab.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    return tab


def versions(server, file):
    return sorted(server.sheet(f)["squares"][0] for f in server.files() if f.startswith(file))


def test_strokes_made_while_the_server_is_down_survive_the_tab_and_sync(server, visit):
    closed = open_sheet(server, visit, "closed")
    left_open = open_sheet(server, visit, "open")
    server.kill()
    for tab in (closed, left_open):
        tab.press("Water")
        tab.tap(0, 0)
        tab.expect_state("device")
        tab.tap(2, 0)
    closed.new_sheet("Born offline")
    closed.drag((0, 0), (1, 0))
    closed.page.close()
    assert versions(server, "closed") == ["...."]

    server.start()
    assert left_open.saved(server)["squares"][0] == "~.~."
    bookmark = visit(server.plain_address, context=closed.page.context)
    assert bookmark.saved(server)["squares"] == [".."]
    assert (versions(server, "closed"), versions(server, "open")) == (["~.~."], ["~.~."])
    assert not [key for key in bookmark.page.evaluate("Object.values(localStorage)") if "~" in key]


def test_a_reload_straight_after_a_stroke_loses_nothing(server, visit):
    tab = open_sheet(server, visit, "reloaded")
    tab.press("Pit")
    tab.tap(1, 0)
    tab.page.reload()
    tab.expect_state("saved")
    assert versions(server, "reloaded") == ["._.."]


def test_a_save_whose_answer_is_lost_is_not_taken_for_another_devices(server, visit):
    tab = open_sheet(server, visit, "unanswered")
    # The request reaches the server, and the page is told that it failed.
    tab.page.evaluate(
        """() => {
            window.realFetch = fetch;
            window.fetch = (...asked) => realFetch(...asked).then(() => Promise.reject());
        }"""
    )
    tab.press("Water")
    tab.tap(0, 0)
    tab.expect_state("device")
    tab.tap(1, 0)
    tab.page.reload()
    tab.expect_state("saved")
    assert versions(server, "unanswered") == ["~~.."]


def test_two_devices_editing_one_sheet_keep_both_versions(server, visit):
    here, there = (open_sheet(server, visit, "shared") for _ in range(2))
    there.page.context.set_offline(True)
    for tab, tile in ((here, "Water"), (there, "Pit")):
        tab.press(tile)
        tab.tap(0, 0)
    here.expect_state("saved")
    there.page.context.set_offline(False)
    expect(there.page.locator(".toast")).to_contain_text("Both are kept")
    there.tap(1, 0)
    there.press("Undo", "Undo", "Redo", "Redo")
    assert there.saved(server)["id"] != here.saved(server)["id"]
    assert versions(server, "shared") == ["__..", "~..."]


def test_a_device_with_no_edits_follows_the_other(server, visit):
    tab = open_sheet(server, visit, "followed")
    server.put("followed", ["~...", "...."], name="Changed")
    expect(tab.page.locator(".title h1")).to_have_text("Changed")
    tab.press("Pit")
    tab.tap(3, 0)
    tab.expect_state("saved")
    assert versions(server, "followed") == ["~.._"]


def test_an_old_tab_lets_go_of_strokes_that_a_new_tab_has_carried_on(server, visit):
    old = open_sheet(server, visit, "handed")
    old.page.route("**/api/**", lambda route: route.abort())
    old.press("Water")
    old.tap(0, 0)
    old.expect_state("device")
    new = open_sheet(server, visit, "handed", context=old.page.context)
    new.press("Pit")
    new.tap(1, 0)
    new.expect_state("saved")
    old.page.unroute("**/api/**")
    old.expect_state("saved")
    assert versions(server, "handed") == ["~_.."]


def test_with_no_room_on_the_device_the_page_says_so_and_still_syncs(server, visit):
    tab = open_sheet(server, visit, "full")
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tab.page.context.set_offline(True)
    tab.press("Water")
    tab.tap(0, 0)
    expect(tab.page.locator(".state")).to_have_text(re.compile("^Not saved"))
    tab.page.context.set_offline(False)
    assert tab.saved(server)["squares"][0] == "~..."


def test_a_sheet_begun_offline_under_an_older_ones_name_reopens_as_itself(server, visit):
    server.put("taken", ["~~"], id="older")
    tab = open_sheet(server, visit, "elsewhere")
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.new_sheet("Taken")
    tab.drag((0, 0), (1, 0))
    tab.expect_state("device")
    address = tab.page.url
    tab.page.close()
    assert visit(address, context=tab.page.context).saved(server)["squares"] == [".."]
    assert server.sheet("taken")["squares"] == ["~~"]


def test_the_state_tells_of_a_file_deleted_or_broken_elsewhere(server, visit):
    tab = open_sheet(server, visit, "vanishing")
    path = server.folder / "sheets" / "vanishing.json"
    path.unlink()
    tab.expect_state("deleted")
    tab.hit(tab.page.locator(".title"))
    tab.press("Save this version")
    assert tab.saved(server)["squares"] == ["....", "...."]
    path.write_text("{")
    tab.expect_state("broken")


def test_a_sheet_that_is_refused_names_the_thing_spares_the_others_and_can_be_deleted(
    server, visit
):
    server.put("costly", ["..", ".."], things=[{"type": "monster", "x": 1, "y": 0}])
    server.put("sound", [".."])
    tab = open_sheet(server, visit, "costly")
    tab.press("Thing")
    tab.tap(1, 0)
    tab.hit(tab.dialog.get_by_text("More about it"))
    tab.dialog.get_by_label("Cost").fill("5000000")
    expect(tab.dialog).to_contain_text("From 0 to 1,000,000")
    tab.press("Done")
    assert "cost" not in tab.saved(server)["things"][0]
    # Release 1 took such a cost, and may have left it unsent on the device.
    tab.page.evaluate(
        """async () => {
            const { editor } = (await import("/static/app.js")).app;
            const things = [{ type: "monster", x: 1, y: 0, cost: 5e6 }];
            editor.edit((version) => ({ ...version, sheet: { ...version.sheet, things } }));
        }"""
    )
    tab.expect_state("device")
    tab.hit(tab.page.locator(".title"))
    expect(tab.dialog).to_contain_text("the cost of the monster at x 1, y 0")
    tab.page.goto(f"{server.plain_address}#/sheet/sound")
    tab.expect_state("saved")
    tab.press("Sheets and store", "More for costly", "Delete")
    expect(tab.button("More for costly")).to_have_count(0)
    assert "costly" not in server.files()
