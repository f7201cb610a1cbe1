import re

from playwright.sync_api import expect

import roomwright as rw

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


def test_sheets_are_renamed_duplicated_deleted_and_brought_back(server, visit):
    server.put("cellar", ["..", ".."], id="cellar", name="Cellar")
    tab = visit(f"{server.plain_address}#/sheets")
    tab.press("More for Cellar", "Rename")
    tab.dialog.get_by_label("Name").fill("Vault")
    tab.press("Rename", "More for Vault", "Duplicate")
    expect(tab.button("More for Vault copy")).to_be_visible()
    original, copy = server.sheet("cellar"), server.sheet("vault-copy")
    assert (original["name"], original["id"]) == ("Vault", "cellar")
    assert copy["squares"] == original["squares"]
    assert copy["id"] != "cellar"
    tab.press("More for Vault", "Delete")
    expect(tab.button("More for Vault")).to_have_count(0)
    assert "cellar" not in server.files()
    tab.press("Undo")
    expect(tab.button("More for Vault")).to_be_visible()
    assert server.sheet("cellar") == original


def test_an_upload_that_fails_can_be_tried_again_with_a_legend(server, visit):
    tab = visit(f"{server.plain_address}#/sheets")
    vault = {"name": "vault.txt", "mimeType": "text/plain", "buffer": b"xxxx\nx..x\nx..x\nxxxx\n"}
    tab.press("Upload")
    tab.dialog.locator("[type=file]").set_input_files(vault)
    expect(tab.dialog.locator(".warning")).to_contain_text("vault.txt")
    tab.press("crawl")
    tab.dialog.locator("[type=file]").set_input_files(vault)
    tab.press(re.compile("vault.txt: 1 sheet"))
    expect(tab.banner).to_contain_text("1 room")
    assert tab.saved(server)["squares"][1] == "#..#"


def test_stored_rooms_are_filtered_weighted_traced_and_removed(server, visit):
    server.put("den", ["...", "..."], id="den", notes=[{"x": 0, "y": 0, "text": "WOLF DEN."}])
    tab = visit(f"{server.plain_address}#/store")
    store = rw.Store(server.folder / "roomwright.db")
    tab.press("WOLF DEN 1")
    expect(tab.page.locator(".card")).to_have_count(1)
    tab.press(re.compile("WOLF DEN 3 by 2"), "More often", "Never")
    expect(tab.page.locator(".card")).to_contain_text("weight 2")
    tab.press("Go to its sheet")
    expect(tab.page.locator(".title h1")).to_have_text("den")
    assert [(room.weight, room.turn) for room in store.rooms("WOLF DEN")] == [(2, False)]
    tab.page.go_back()
    tab.press(re.compile("WOLF DEN 3 by 2"), "Remove")
    expect(tab.page.locator(".toast")).to_contain_text("Removed")
    assert store.rooms("WOLF DEN") == []


def test_names_notes_and_words_stay_text(server, visit):
    things = [{"type": MARKUP, "name": MARKUP, "lock": MARKUP, "x": 1, "y": 1}]
    notes = [{"x": 0, "y": 0, "text": f"SHRINE. {MARKUP}"}]
    server.put(
        "markup", ["...", "..."], name=MARKUP, description=MARKUP, things=things, notes=notes
    )
    tab = visit(f"{server.plain_address}#/sheet/markup")
    injected = tab.page.locator("img[src=x], b:text-is('bold')")

    def shows_as_text(selector):
        expect(tab.page.locator(selector).filter(has_text="<b>bold</b>").first).to_be_visible()
        expect(injected).to_have_count(0)

    shows_as_text(".title")
    shows_as_text(".describe")
    tab.press("Thing")
    tab.tap(1, 1)
    shows_as_text("dialog h2")
    tab.press("Remove")
    tab.grow()
    tab.hit(tab.page.locator(".summary"))
    shows_as_text("dialog blockquote")
    tab.press("Close", "Sheets and store")
    shows_as_text(".card")
    tab.press("Store", re.compile("SHRINE 3 by 2"))
    shows_as_text("dialog blockquote")


def test_the_page_follows_the_devices_scheme_until_told_otherwise(server, visit):
    tab = visit(f"{server.plain_address}#/sheet/waterworks", color_scheme="dark")
    body = tab.page.locator("body")
    expect(body).to_have_css("background-color", "rgb(27, 35, 44)")
    tab.press("More", "Switch to light")
    tab.page.reload()
    expect(body).to_have_css("background-color", "rgb(250, 246, 236)")
