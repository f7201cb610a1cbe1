"""The static site in Chromium: no server, and then no host either.

Starting Python is dear, so the tests share one browser profile and its first tab, and run in order.
"""

import base64
import io
import json
import os
import re
import shutil
import threading
import zipfile
from urllib.parse import urlencode, urljoin

import pytest
import tiled_maps
import walking
from designer import PATIENCE, device, unhurried
from outside import ROOT
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from served import client_of
from static_site import Host, Kept, SiteTab

import roomwright as rw
from roomwright.formats.writing import FORMATS, render

_NOTE_PERSIST = "if (isSecureContext) navigator.storage.persist = () => localStorage.persist = 'y'"


@pytest.fixture(scope="module")
def host(site, tmp_path_factory):
    """It serves a copy, which a test may update."""
    with Host(shutil.copytree(site, tmp_path_factory.mktemp("host") / "site")) as host:
        yield host


@pytest.fixture(scope="module")
def kept(browser, host, tmp_path_factory):
    with unhurried(device(browser, device_scale_factor=1)) as context:
        addresses = []
        context.on("request", lambda request: addresses.append(request.url))
        context.add_init_script(_NOTE_PERSIST)
        yield Kept(context, host.address, tmp_path_factory.mktemp("kept"))
        elsewhere = [
            url for url in addresses if not url.startswith((host.address, "blob:", "data:"))
        ]
        assert elsewhere == []


@pytest.fixture(scope="module")
def first_visit(kept, host):
    """Draws a VAT while the host holds Python back. Gives the tab, and what it showed meanwhile."""
    released = threading.Event()
    host.on_request = lambda path: path.endswith(".wasm") and released.wait(PATIENCE / 1000)
    tab = SiteTab(kept.context, host.address, waits=False)
    tab.press("Sheets and store", "New sheet")
    tab.dialog.get_by_label("Name").fill("Vat")
    tab.press("Start drawing")
    expect(tab.page.locator(".title h1")).to_have_text("Vat")
    tab.drag((-3, -3), (2, 1))
    expect(tab.button("Undo")).to_be_enabled()
    expect(tab.progress).to_contain_text(re.compile(r"Loading the generator: [1-9]\d%"))
    meanwhile = kept.files()
    released.set()
    tab.wait_for_python()
    tab.press("Note")
    tab.tap(-1, -1)
    tab.press("VAT")
    expect(tab.banner).to_contain_text("1 room, 1 kept")
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    host.stop()
    assert tab.problems == []
    return tab, meanwhile


@pytest.fixture
def tab(first_visit):
    tab, _ = first_visit
    tab.problems.clear()
    yield tab
    assert tab.problems == []


def show(tab, kept, file, squares=(), **fields):
    kept.put(file, squares, **fields)
    tab.page.goto(f"{kept.plain_address}#/sheet/{file}")
    expect(tab.page.locator(".title h1")).to_have_text(file)


def downloaded(tab, control):
    with tab.page.expect_download() as started:
        tab.hit(control)
    return started.value.path().read_bytes()


def test_a_vat_is_drawn_at_once_and_met_with_no_host_and_kept(tab, kept, first_visit):
    assert first_visit[1] == []
    assert tab.page.evaluate("localStorage.persist") == "y"
    tab.new_sheet("Wish")
    tab.describe("3 rooms with a vat room, no locks, no secret rooms. Use my rooms.")
    file = tab.grow()
    floor = kept.load(file)
    [vat] = [room for room in floor.rooms if room.template == f"{kept.sheet('vat')['id']}.vat"]
    assert (vat.kind, vat.width, vat.height) == ("VAT", 6, 5)

    free, inside = floor.walkable, set(vat.squares())
    ways = [[floor.entrance]]
    for way in ways:
        if way[-1] in inside:
            break
        steps = [(way[-1][0] + dx, way[-1][1] + dy) for dx, dy in walking.SIDES]
        for x, y in steps:
            if free[y][x] and (x, y) not in floor.exits:
                free[y][x] = False
                ways.append([*way, (x, y)])
    tab.press("From the entrance")
    expect(tab.page.locator(".walk")).to_have_attribute("data-state", "walking")
    walking.walk_by_touch(tab, [(0, *square) for square in way])
    assert walking.place(tab.page)[1:] in inside
    tab.page.go_back()

    tab.reload()
    expect(tab.page.locator(".title h1")).to_have_text(floor.name)
    tab.press("Sheets and store")
    for title in ("Vat", "Wish", "The waterworks", floor.name):
        expect(tab.button(f"More for {title}")).to_be_visible()
    tab.press("Store")
    expect(tab.page.locator(".card").first).to_contain_text("VAT6 by 5")


def test_it_can_be_installed(tab, site):
    session = tab.page.context.new_cdp_session(tab.page)
    found = session.send("Page.getAppManifest")
    assert found["errors"] == []
    # The headless shell does not say whether it would install, so these are what Chromium asks for.
    manifest = json.loads(found["data"])
    assert (manifest["name"], manifest["display"]) == ("Roomwright", "standalone")
    assert urljoin(found["url"], manifest["start_url"]) == tab.page.url.partition("#")[0]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    for icon in manifest["icons"]:
        assert "{}x{}".format(*Image.open(site / icon["src"]).size) == icon["sizes"]


def test_every_format_is_downloaded_as_a_computer_writes_it(tab, kept):
    show(tab, kept, "small", description="3 rooms", seed=1)
    floor = kept.load(tab.grow())
    tab.press("Download")
    tab.dialog.get_by_text("Picture size and paper").tap()
    tab.dialog.get_by_label("Pixels a square").fill("16")
    for name, line in FORMATS.items():
        if name == "pdf":
            continue
        data = downloaded(tab, tab.page.locator(f"[data-format={name}]"))
        stem = "small-seed-1"
        wanted = render(floor, name, stem, **{"pixels": 16} if "pixels" in line.options else {})
        main = next(iter(wanted.values()))
        if name == "png":
            assert_alike(data, main)
        elif name == "dd2vtt":
            ours, theirs = json.loads(data), json.loads(main)
            assert_alike(*(base64.b64decode(each.pop("image")) for each in (ours, theirs)))
            assert ours == theirs
        elif len(wanted) > 1:
            archive = zipfile.ZipFile(io.BytesIO(data))
            assert archive.namelist() == list(wanted)
            for file, content in wanted.items():
                if file.endswith(".png"):
                    assert pixels_of(archive.read(file)) == pixels_of(content)
                else:
                    assert archive.read(file) == content
            if name == "tmx":
                tiled = data
        else:
            assert data == main, name

    tab.hit(tab.page.locator("[data-format=pdf]"))
    expect(tab.dialog).to_contain_text("Save as PDF")
    expect(tab.page.frame_locator(".printed").locator("h1").first).to_contain_text("small")
    tab.dialog.get_by_label("Spread a PDF").check()
    tab.hit(tab.page.locator("[data-format=pdf]"))
    expect(tab.dialog).to_contain_text("does not run in a browser")
    tab.dialog.get_by_label("Pixels a square").fill("4")
    contact = downloaded(tab, tab.page.locator("[data-format=contact]"))
    assert len(set(pixels_of(contact))) > 50

    tab.press("Close", "Sheets and store", "Upload")
    upload = {"name": "map.zip", "mimeType": "application/zip", "buffer": tiled}
    tab.dialog.locator("input[type=file]").set_input_files(upload)
    tab.press(re.compile("1 sheet. Open"))
    expect(tab.page.locator(".editor")).to_be_visible()
    assert kept.load(tab.file).squares == floor.squares


def test_art_that_a_browser_cannot_read_is_said_to_be_left_out(tab):
    art = io.BytesIO()
    Image.new("RGB", (32, 32)).save(art, "JPEG")
    tmx = tiled_maps.tmx(tiled_maps.layer(tiled_maps.ROOM)).replace("caves.png", "caves.jpg")
    files = {"hall.tmx": tmx.encode(), "caves.jpg": art.getvalue()}
    tab.press("Sheets and store", "Upload")
    tab.dialog.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(tab.dialog.locator(".warning")).to_contain_text("caves.jpg cannot be read here")
    tab.press(re.compile("1 sheet. Open"))


def pixels_of(png):
    return Image.open(io.BytesIO(png)).convert("RGBA").tobytes()


def assert_alike(png, wanted):
    """But for the lettering and the edges of lines."""
    pictures = [Image.open(io.BytesIO(each)).convert("RGB") for each in (png, wanted)]
    assert pictures[0].size == pictures[1].size
    difference = ImageStat.Stat(ImageChops.difference(*(p.reduce(4) for p in pictures)))
    assert max(difference.mean) < min(ImageStat.Stat(pictures[1].reduce(4)).stddev) / 6


def test_a_link_regrows_its_floor_and_carries_only_text(tab, kept):
    words, plan = "<img src=x onerror=alert(1)>, #1/2 & 100%", "start --> a[<b>x</b>] --> exit"
    link = f"{kept.plain_address}#/floor/" + urlencode({"words": words, "plan": plan, "seed": 5})
    floors = {}
    for mangle in (str, lambda link: link.replace("/floor/", "%2Ffloor%2F") + ")."):
        tab.page.goto(mangle(link))
        expect(tab.page).to_have_url(re.compile("#/sheet/shared"))
        expect(tab.page.locator(".title h1")).to_have_text("Shared, seed 5")
        floors[tab.file] = kept.load(tab.file)
        tab.press("More", "Share a link")
        expect(tab.dialog).to_contain_text("grows this very floor")
        link = tab.dialog.get_by_label("Link").input_value()
    sent, regrown = floors.values()
    assert (sent.squares, sent.things) == (regrown.squares, regrown.things)
    assert (regrown.generator["words"], regrown.plan) == (words, plan)
    assert tab.page.locator("img[src=x], b:text-is('x')").count() == 0

    show(tab, kept, "mine", description="a vat room. Use my rooms.")
    tab.grow()
    tab.press("More", "Share a link")
    expect(tab.dialog).to_contain_text("depends on rooms in your store")
    tab.page.goto(tab.dialog.get_by_label("Link").input_value())
    expect(tab.dialog).to_contain_text("rooms in the sender's store")
    tab.press("Close")


def test_the_workspace_goes_to_a_computer_and_comes_back(tab, kept, tmp_path):
    tab.press("Sheets and store", "Workspace")
    expect(tab.dialog).to_contain_text("in this browser alone")
    zipfile.ZipFile(io.BytesIO(downloaded(tab, tab.button("Download")))).extractall(tmp_path)
    assert sorted(path.stem for path in tmp_path.glob("sheets/*")) == kept.files()
    with client_of(tmp_path) as computer:
        assert computer.kinds().count("VAT") == 2
        computer.studio.store.add(rw.room([[1, 1, 1]] * 3, name="den"), "DEN")
        (tmp_path / "themes").mkdir()
        (tmp_path / "themes" / "mine.toml").write_text('extends = "crypt"')
        back = computer.get("/api/workspace").content
    upload = {"name": "back.zip", "mimeType": "application/zip", "buffer": back}
    tab.dialog.locator("input[type=file]").set_input_files(upload)
    expect(tab.dialog).to_contain_text("Added 0 sheets, 1 room and 1 theme.")
    assert (kept.folder / "themes" / "mine.toml").read_text() == 'extends = "crypt"'
    tab.press("Close")
    show(tab, kept, "themed")
    tab.press("Describe a floor", "Mine", "Close")
    assert tab.saved(kept)["choices"] == {"theme": "mine.toml"}


def test_a_game_can_grow_in_a_page(kept):
    with kept.context.new_page() as page:
        page.goto(f"{kept.plain_address}LICENSE.txt")
        floor = page.evaluate("""async () => {
            const { grow } = await import(new URL("roomwright.js", location));
            return grow({ words: "a small cave", seed: 2 });
        }""")
    assert floor["squares"] == rw.grow("a small cave", seed=2).squares


def test_a_full_browser_says_so_and_loses_nothing(tab, kept):
    show(tab, kept, "full", ["...."] * 3)
    with kept.full():
        tab.drag((5, 0), (6, 2))
        tab.expect_state("device")
        tab.hit(tab.page.locator(".title"))
        expect(tab.dialog).to_contain_text("no room left")
        assert kept.sheet("full")["squares"] == ["...."] * 3
        tab.press("Close", "Sheets and store", "Workspace")
        rescued = zipfile.ZipFile(io.BytesIO(downloaded(tab, tab.button("Download"))))
        assert json.loads(rescued.read("sheets/full.json"))["squares"] == ["...."] * 3
        expect(tab.dialog).to_contain_text("lacks the last edits to “full”")
    tab.page.goto(f"{kept.plain_address}#/sheet/full")
    expect(tab.page.locator(".editor")).to_be_visible()
    assert "".join(tab.saved(kept)["squares"]).count(".") == 18


def test_a_long_grow_leaves_the_page_free_and_can_be_cancelled(tab, kept):
    show(tab, kept, "vast", description="500 rooms", choices={"floors": 20})
    before = kept.files()
    tab.press("Grow")
    expect(tab.progress).to_contain_text("Growing")
    tab.drag((-2, -2), (1, 1))
    expect(tab.button("Undo")).to_be_enabled()
    tab.press("Cancel")
    expect(tab.dialog).to_contain_text("You cancelled it")
    tab.press("Close")
    expect(tab.progress).to_have_count(0)
    assert "".join(tab.saved(kept)["squares"]).count(".") == 16
    assert kept.files() == before


def test_two_tabs_and_a_killed_one_lose_nothing(tab, kept):
    show(tab, kept, "both", ["...."] * 3)
    # Its Python is still starting when it is drawn on and killed.
    killed = SiteTab(kept.context, f"{kept.plain_address}#/sheets", waits=False)
    killed.page.goto(tab.page.url)
    expect(killed.page.locator(".title h1")).to_have_text("both")
    killed.drag((0, 4), (3, 4))
    expect(killed.button("Undo")).to_be_enabled()
    killed.page.close(run_before_unload=False)
    tab.drag((0, -2), (1, -2))
    tab.expect_state("saved")
    tab.reload()
    tab.expect_state("saved")
    versions = [kept.sheet(file) for file in kept.files() if file.startswith("both")]
    assert sorted("".join(each["squares"]).count(".") for each in versions) in ([14, 16], [18])


def test_of_two_tabs_that_change_one_file_at_once_the_later_starts_again(tab):
    outcome = tab.page.evaluate("""async () => {
        const { Storage } = await import(new URL("site/storage.js", location));
        const [one, two] = [new Storage(), new Storage()];
        const file = (byte) => ({ data: Uint8Array.of(byte), changed: 0 });
        await Promise.all([one.news(), two.news()]);
        const kept = [await one.keep({ a: file(1) }), await two.keep({ a: file(2), b: file(2) })];
        const news = Object.entries(await two.news()).map(([name, now]) => [name, now?.data[0]]);
        const apart = [await one.keep({ a: undefined }), await two.keep({ b: undefined })];
        return [kept, news, apart];
    }""")
    assert outcome == [[True, False], [["a", 1], ["b", None]], [True, True]]


def test_an_update_comes_whole_or_not_at_all_and_keeps_the_work(tab, kept, host, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from build_site import list_files

    show(tab, kept, "updated", ["...."] * 3)
    style = host.site / "site" / "site.css"
    old = style.read_text()
    style.write_text(new := old + "body { order: 2 }")
    list_files(host.site)
    style.write_text(old)
    host.start()
    assert tab.page.evaluate(_UPDATE) == "redundant"
    # With its date unchanged, the host tells the browser that the old copy will do.
    date = style.stat().st_mtime
    style.write_text(new)
    os.utime(style, (date, date))
    host.asked.clear()
    assert tab.page.evaluate(_UPDATE) == "installed"
    assert set(host.asked) == {"offline.js", "site/site.css"}
    host.stop()

    tab.drag((5, 0), (6, 2))
    expect(tab.page.locator("body")).to_have_css("order", "0")
    with tab.page.expect_navigation():
        tab.press("Use it")
    expect(tab.page.locator("body")).to_have_css("order", "2")
    expect(tab.page.locator(".title h1")).to_have_text("updated")
    assert "".join(kept.sheet("updated")["squares"]).count(".") == 18


_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((done) => installing.onstatechange = () => done(installing.state));
}"""
