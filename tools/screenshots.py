"""Remake the designer's pictures in docs/pictures/.

python tools/screenshots.py                 the few that the README and the manual show
python tools/screenshots.py --all FOLDER    every screen, at four sizes, light and dark
"""

import argparse
import io
import itertools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import expect

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browser import DESKTOP, PHONE, chromium  # noqa: E402
from designer import Server, Tab, device  # noqa: E402

SIZES = {
    "phone": PHONE,
    "sideways": PHONE | {"viewport": {"width": 740, "height": 360}},
    "small": PHONE | {"viewport": {"width": 568, "height": 320}},
    "desktop": DESKTOP,
}
SCHEMES = ("light", "dark")
PLAN = """start --> hub[a tall hall] -->|locked red| boss[the boss] --> exit
hub --- study[the red key in a lab]
hub -.- cache[treasure]
boss -->|shortcut| study"""
WORDS = "A medium floor with a vat hall, a lab and a boss behind a locked door. Use my rooms."


def tour(tab, server):
    """Visit every screen, and yield its name while it shows."""
    yield "welcome"
    tab.press("Dismiss")
    expect(tab.banner).to_contain_text("kept")
    yield "drawing"
    tab.press("Height")
    yield "heights"
    tab.press("Thing")
    door = next(thing for thing in server.sheet("waterworks")["things"] if "lock" in thing)
    tab.tap(door["x"], door["y"])
    yield "thing"
    tab.press("Done", "Select")
    tab.tap(18, 11)
    tab.button("Rules").wait_for()
    yield "selection"
    tab.press("Rules")
    tab.dialog.wait_for()
    yield "rules"
    tab.press("Close")
    tab.drag((18, 11), (10, 9))
    yield "floating"
    tab.press("Put back")
    tab.press("More")
    yield "menu"
    tab.press("Gestures and keys")
    yield "help"
    tab.press("Close", "More", "New sheet")
    yield "name"
    tab.press("Close")
    tab.new_sheet("The cistern")
    yield "blank"
    tab.press("Rect")
    tab.drag((-4, -3), (0, 1))
    tab.drag((2, -1), (4, 2))
    tab.press("Water")
    tab.drag((-3, -2), (-1, -1))
    tab.press("Thing", "Furniture")
    yield "furniture"
    tab.press("Console", "Draw in a mirror")
    yield "mirrors"
    tab.press("Left and right", "Draw in a mirror", "Move the mirror")
    tab.tap(-2, 1)
    tab.tap(-4, 0)
    tab.press("Doorway")
    tab.tap(-2, -3)
    yield "mirror"
    tab.press("Note")
    tab.tap(-2, 1)
    yield "note"
    tab.press("VAT")
    expect(tab.banner).to_contain_text("2 rooms, 1 kept")
    yield "hints"
    tab.hit(tab.page.locator(".summary"))
    yield "findings"
    tab.page.keyboard.press("Escape")
    tab.new_sheet("Tonight")
    tab.describe(WORDS)
    tab.page.get_by_label("Seed").fill("7")
    expect(tab.page.locator(".meaning")).to_contain_text("VAT")
    tab.page.locator(".places").scroll_into_view_if_needed()
    tab.page.locator(".places canvas").first.wait_for()
    yield "describe"
    floor = server.sheet(tab.grow())
    yield "floor"
    tab.hit(tab.page.locator(".summary"))
    yield "report"
    tab.page.keyboard.press("Escape")
    tab.press("Keep")
    stored = [room for room in floor["rooms"] if room["source"] == "store"]
    vat = next(room for room in stored if room["kind"] == "VAT")
    tab.tap(vat["x"] + vat["width"] // 2, vat["y"] + vat["height"] // 2)
    yield "keep"
    tab.press("Keep none", "Compare")
    expect(tab.button("More seeds")).to_be_enabled()
    yield "seeds"
    tab.press("Close", "Plan")
    tab.page.locator(".node").first.wait_for()
    yield "floor-plan"
    tab.press("Close")
    tab.new_sheet("The heist")
    tab.describe("")
    tab.press("Plan", "As text")
    tab.dialog.get_by_role("textbox").fill(PLAN)
    expect(tab.page.locator(".verdict")).to_contain_text("It grows")
    yield "plan-text"
    tab.press("As text", re.compile("locked red"))
    yield "plan"
    tab.press("the boss")
    yield "plan-room"
    tab.press("Close", "Sheets and store", re.compile(r"Tonight No drawing"))
    expect(tab.page.locator(".title h1")).to_have_text("Tonight")
    tab.describe("A small goblin cave")
    tab.page.get_by_role("combobox", name="Floors").select_option("3")
    tab.grow()
    tab.grow("Another seed")
    yield "dungeon"
    tab.press("Download")
    yield "download"
    tab.press("Close", "More", "Share a link")
    tab.dialog.wait_for()
    yield "share"
    tab.press("Close", "Sheets and store", "Trash")
    tab.page.locator(".card").first.wait_for()
    yield "trash"
    tab.press("Sheets")
    tab.page.locator(".card").first.wait_for()
    yield "sheets"
    tab.press("Upload")
    yield "upload"
    tab.press("Close", "Workspace")
    tab.dialog.wait_for()
    yield "workspace"
    tab.press("Close", "Store")
    tab.button("All").wait_for()
    yield "store"
    tab.hit(tab.page.locator(".face").first)
    yield "room"
    tab.press("Close", "Sheets", re.compile(r"^The waterworks \d"), "Walk")
    tab.tap(5, 9)
    expect(tab.page.locator(".walk")).to_have_attribute("data-state", "walking")
    tab.page.evaluate(
        "async () => { for (const _ of 'ab') await new Promise(requestAnimationFrame) }"
    )
    yield "walk"
    tab.press("Map")
    yield "walk-map"


def shoot(browser, size, scheme):
    """Each screen's picture, by name, from a fresh workspace."""
    with tempfile.TemporaryDirectory() as folder:
        init = [sys.executable, "-m", "roomwright", "init"]
        subprocess.run(init, cwd=folder, check=True, capture_output=True)
        with Server(folder) as server, device(browser, SIZES[size], color_scheme=scheme) as context:
            tab, pictures = Tab(context, server.address), {}
            for name in tour(tab, server):
                tab.expect_state("saved")
                pictures[name] = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
            if tab.problems:
                sys.exit("\n".join(tab.problems))
            return pictures


def side_by_side(pictures, width=400, gap=20):
    """Phone screens in a row, with round corners and nothing between them."""
    height = pictures[0].height * width // pictures[0].width
    row = Image.new("RGBA", (len(pictures) * (width + gap) - gap, height))
    shape = Image.new("1", (width, height))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), 18, fill=1)
    for index, picture in enumerate(pictures):
        small = picture.resize((width, height), Image.Resampling.LANCZOS)
        ImageDraw.Draw(small).rounded_rectangle((0, 0, width - 1, height - 1), 18, outline="#999")
        row.paste(small, (index * (width + gap), 0), shape)
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--all", metavar="FOLDER", type=Path, help="write every screen there")
    parser.add_argument("--size", choices=SIZES, action="append", help="with --all: only this one")
    parser.add_argument("--scheme", choices=SCHEMES, action="append", help="likewise")
    asked = parser.parse_args()
    folder = asked.all
    with chromium() as browser:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            for size, scheme in itertools.product(asked.size or SIZES, asked.scheme or SCHEMES):
                for name, picture in shoot(browser, size, scheme).items():
                    picture.save(folder / f"{size}-{scheme}-{name}.png")
            return
        phone, desktop = shoot(browser, "phone", "light"), shoot(browser, "desktop", "dark")
    folder = ROOT / "docs" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    row = side_by_side([phone[name] for name in ("drawing", "plan", "floor", "walk")])
    row.save(folder / "designer-phone.webp", quality=88)
    desktop["floor"].save(folder / "designer-desktop.webp", quality=88)


if __name__ == "__main__":
    main()
