"""The walk view in a real browser."""

import io

import browser
import numpy as np
import pytest
import walking
from PIL import Image
from walking import open_walk, place, sheet, state

import roomwright as rw
from roomwright.draw.looks import shared_table
from roomwright.proof.walkthrough import walkthrough
from roomwright.themes.loading import BUILT_IN_NAMES

EAST = {"facing": "east"}
MARKUP = "<img src=x onerror=alert(1)>"


def vault():
    """The key lies one step south of the entrance, and the locked door one step east."""
    things = [("entrance", 0, 0, EAST), ("door", 1, 0, {"lock": "red"}), ("exit", 3, 0)]
    return sheet(["....", ".###"], *things, ("key", 0, 1, {"opens": "red"}))


@pytest.fixture(scope="module")
def phone():
    # One pixel a point, since without a graphics card every pixel is paid for.
    options = browser.PHONE | {"device_scale_factor": 1, "reduced_motion": "reduce"}
    with walking.served() as address, browser.chromium() as chromium:
        page = chromium.new_context(**options).new_page()
        page.goto(address)
        yield page, browser.watch(page)


@pytest.fixture
def page(phone):
    page, problems = phone
    yield page
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size(browser.PHONE["viewport"])
    found, problems[:] = list(problems), []
    assert found == []


@pytest.fixture
def no_webgl(page):
    page.evaluate(
        """() => {
            const real = (window.realGetContext = HTMLCanvasElement.prototype.getContext);
            HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
                return kind === "2d" ? real.call(this, kind, ...rest) : null;
            };
        }"""
    )
    yield
    page.evaluate("() => { HTMLCanvasElement.prototype.getContext = window.realGetContext; }")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def said(page):
    return page.get_by_role("status").inner_text()


def wait_frames(page, count):
    page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame); }", count)


def picture(page):
    """The middle of the 3D view, clear of all buttons and words."""
    wait_frames(page, 2)
    shot = page.screenshot(clip={"x": 0, "y": 110, "width": 360, "height": 300})
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), int)


def difference(one, other):
    return np.abs(one - other).mean()


def test_a_thumb_walks_through_a_locked_door_to_the_exit(page):
    open_walk(page, [vault()])
    button(page, "Forward").tap()
    assert (place(page), said(page)) == ((0, 0, 0), "Locked. Find what opens “red”.")
    button(page, "Step right").tap()
    assert (state(page)["held"], said(page)) == ('["red"]', "You take the red key.")
    for name in ("Turn right", "Step back", "Turn left", "Forward", "Forward", "Forward"):
        button(page, name).tap()
    assert (state(page)["state"], place(page)) == ("ended", (0, 3, 0))
    assert "5 steps" in page.locator(".walk-ending").inner_text()
    press(page, "s")
    assert place(page) == (0, 3, 0)

    button(page, "Keep walking").tap()
    press(page, "s", "w")
    button(page, "Walk again").tap()
    assert (place(page), state(page)["held"], state(page)["steps"]) == ((0, 0, 0), "[]", "0")
    button(page, "Leave the walk").tap()
    assert (page.locator(".walk").count(), page.evaluate("window.left")) == (0, 1)


def test_swipes_step_and_turn_and_a_held_button_walks_on(page):
    open_walk(page, [sheet(["......"], ("entrance", 0, 0, EAST), ("exit", 3, 0))])
    fingers = browser.Fingers(page)
    for end, fact in [
        ((180, 200), '[data-x="1"]'),
        ((180, 400), '[data-x="0"]'),
        ((80, 300), '[data-facing="south"]'),
        ((280, 300), '[data-facing="east"]'),
    ]:
        fingers.drag((180, 300), end, steps=2)
        page.wait_for_selector(f".walk{fact}")
    box = button(page, "Forward").bounding_box()
    fingers.down((box["x"] + 20, box["y"] + 20))
    page.wait_for_selector('.walk[data-state="ended"]')
    fingers.up()
    button(page, "Keep walking").tap()
    wait_frames(page, 30)
    assert place(page) == (0, 3, 0)


def test_a_tap_during_a_slow_frame_is_one_step(page, no_webgl):
    open_walk(page, [sheet(["......"], ("entrance", 0, 0, EAST))])
    button(page, "Forward").evaluate(
        """async (button) => {
            button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
            for (let frame = 0; frame < 3; frame++) {
                for (const end = performance.now() + 300; performance.now() < end; );
                await new Promise(requestAnimationFrame);
                await new Promise(setTimeout);
            }
            button.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
        }"""
    )
    assert place(page) == (0, 1, 0)


def test_keys_follow_the_proof_across_the_sheets_of_a_grown_floor(page, no_webgl):
    (sheets,) = rw.grow_dungeon(rooms=36, split=True, locks=1, seed=2)
    way = walkthrough(sheets)
    assert {square[0] for square in way.squares} == {0, 1}
    open_walk(page, sheets)
    walking.follow(page, way.squares)
    assert (state(page)["state"], int(state(page)["steps"])) == ("ended", way.length)


def test_the_camera_glides_to_where_a_still_one_jumps(page):
    lifts = [("lift", 2, 0, {"link": 1}), ("lift", 0, 0, {"link": 1})]
    sheets = [sheet(["..."], ("entrance", 0, 0, EAST), ("door", 1, 0), lifts[0])]
    sheets.append(sheet(["....", "...."], lifts[1], heights=["3333", "3321"]))
    pictures = []
    for motion in ("reduce", "no-preference"):
        page.emulate_media(reduced_motion=motion)
        open_walk(page, sheets)
        press(page, "w", "w", "w", "Space", "w", "e")
        page.wait_for_selector('.walk[data-moving="false"]')
        assert place(page) == (1, 1, 0)
        pictures.append(picture(page))
    assert difference(*pictures) < 2


def test_a_cover_looks_like_wall_until_it_is_pushed(page):
    start = ("entrance", 0, 1, EAST)
    open_walk(page, [sheet(["..##", "..#.", "..##"], start)])
    press(page, "w")
    wall, small_map = picture(page), page.locator(".walk-small-map").screenshot()
    assert wall.std() > 10
    open_walk(page, [sheet(["..##", "....", "..##"], start, ("cover", 2, 1))])
    press(page, "w")
    assert difference(picture(page), wall) < 0.5
    maps = [
        Image.open(io.BytesIO(m)) for m in (small_map, page.locator(".walk-small-map").screenshot())
    ]
    assert difference(*(np.asarray(one, int) for one in maps)) < 0.5
    assert "cover" not in page.locator(".walk").inner_text()
    press(page, "Space")
    assert "secret door" in said(page)
    assert difference(picture(page), wall) > 5


def test_themes_and_lights_change_the_picture(page):
    def view(theme, *things):
        room = sheet(["....."] * 3, ("entrance", 0, 1, EAST), *things, generator={"theme": theme})
        open_walk(page, [room])
        return picture(page).mean(axis=(0, 1))

    facility, crypt, lit = view("facility"), view("crypt"), view("crypt", ("light", 3, 1))
    assert facility[2] > facility[0]
    assert crypt[0] > crypt[2]
    assert lit.sum() > crypt.sum() * 1.2


def test_every_theme_has_a_look_of_its_own(page):
    names = page.evaluate(
        """async (themes) => {
            const { lookFor } = await import("/walk/looks.js");
            const looks = themes.map((theme) => lookFor({ generator: { theme } }));
            const drawn = (name) => lookFor({ things: [{ type: "light", name }] });
            return [...looks, drawn("torch"), drawn("strip light")].map(
                (look) => themes[looks.indexOf(look)],
            );
        }""",
        list(BUILT_IN_NAMES),
    )
    assert names == [*BUILT_IN_NAMES, "crypt", "facility"]


def test_every_look_in_the_table_has_a_model(page):
    table = shared_table("looks")
    things = [
        {"type": kind, "name": words.split()[0]}
        for kind in ("prop", "light", "monster", "item")
        for words in table[kind].values()
    ]
    things += [{"type": kind} for kind in ("constructor", "prop", "monster", "item")]
    counts = page.evaluate(
        """async (things) => {
            const { figureOf } = await import("/walk/figures.js");
            const { MODELS } = await import("/walk/renderer.js");
            const { Shape } = await import("/walk/shape.js");
            return [...things.map(figureOf), ...Object.keys(MODELS)].flatMap((model) =>
                [true, false].map((is) => {
                    const [shape, joins] = [new Shape(), { left: is, back: is }];
                    MODELS[model](shape, { headroom: 1.25, tint: null, isOld: is, joins });
                    return shape.vertices.every(Number.isFinite) ? shape.vertices.length : 0;
                }),
            );
        }""",
        things,
    )
    assert len(counts) > 300
    assert min(counts) > 0


def test_a_cave_is_of_rock_and_its_secret_doors_are_too(page):
    def view(row, algorithm, *things):
        rows, record = ["..##", row, "..##"], {"algorithm": algorithm, "theme": "crypt"}
        room = {"id": 0, "x": 3, "y": 1, "width": 1, "height": 1}
        start = ("entrance", 0, 1, EAST)
        open_walk(page, [sheet(rows, start, *things, generator=record, rooms=[room])])
        press(page, "w")
        return picture(page)

    built, rock = view("..#.", "grow"), view("..#.", "cave")
    assert difference(built, rock) > 5
    assert difference(view("....", "cave", ("cover", 2, 1)), rock) < 0.5
    press(page, "Space")
    assert difference(picture(page), rock) > 5


def test_a_bridge_has_rails_and_pews_in_a_row_are_one(page):
    pews = [("prop", x, 0, {"name": "pew", "facing": "south"}) for x in range(3)]
    drawn = sheet(["...", "~=_", "..."], *pews, legend={"=": {"name": "bridge", "open": True}})
    staged = page.evaluate(
        """async ([sheet, mesh]) => {
            const names = ["staging", "vicinity", "walker", "crypt"];
            const [{ stage }, { Vicinity }, { Walker }, { crypt }] = await Promise.all(
                names.map((name) => import(`/walk/${name}.js`)),
            );
            const walker = Walker.on([sheet]);
            const vicinity = new Vicinity(walker.page, mesh, crypt, 0, 0, () => undefined);
            return stage(vicinity, mesh, walker, crypt).actors;
        }""",
        [drawn.to_dict(), walking.build_mesh(drawn).to_dict()],
    )
    assert [actor["model"] for actor in staged] == ["pew"] * 3 + ["rail"] * 2
    joins = [(actor["joins"]["left"], actor["joins"]["right"]) for actor in staged[:3]]
    assert joins == [(False, True), (True, True), (True, False)]


def test_the_picture_keeps_up_on_a_long_sheet(page):
    drawn = sheet(["." * 3000], ("entrance", 2900, 0, EAST), ("prop", 2942, 0, {"name": "vat"}))
    open_walk(page, [drawn])
    picture(page)
    # All at once, so that only the last square is drawn.
    button(page, "Forward").evaluate("(button) => { for (let n = 40; n--; ) button.click(); }")
    walked = picture(page)
    open_walk(page, [drawn], (0, 2940, 0))
    assert state(page)["facing"] == "east"
    assert difference(walked, picture(page)) < 0.5


def test_names_and_notes_stay_text(page, no_webgl):
    room = {"id": 0, "kind": MARKUP, "x": 0, "y": 0, "width": 2, "height": 1}
    things = [("entrance", 0, 0, EAST), ("key", 0, 0, {"opens": MARKUP})]
    things.append(("monster", 1, 0, {"name": MARKUP * 20}))
    notes = [{"x": 0, "y": 0, "text": MARKUP * 50}]
    open_walk(page, [sheet([".."], *things, notes=notes, rooms=[room])])
    for part in ("place", "keys", "caption", "message"):
        shown = page.locator(f".walk-{part}")
        assert MARKUP in shown.text_content()
        box = shown.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
    assert page.locator(".walk img").count() == 0


@pytest.mark.parametrize(("width", "height"), [(360, 740), (740, 360), (1280, 800)])
def test_buttons_are_large_apart_and_on_the_screen(page, no_webgl, width, height):
    page.set_viewport_size({"width": width, "height": height})
    open_walk(page, [vault()])
    for count in (11, 9):
        boxes = [one.bounding_box() for one in page.locator(".walk button:visible").all()]
        assert len(boxes) == count
        covered = np.zeros((height, width), int)
        for box in boxes:
            x, y, wide, high = (round(box[name]) for name in ("x", "y", "width", "height"))
            assert min(wide, high) >= 44
            assert 0 <= x <= width - wide and 0 <= y <= height - high
            covered[y : y + high, x : x + wide] += 1
        assert covered.max() == 1
        press(page, "m")


def test_without_webgl_it_says_so_and_walks_by_the_map(page, no_webgl):
    open_walk(page, [vault()])
    assert "needs WebGL 2" in page.get_by_role("alert").inner_text()
    assert page.locator(".walk-large-map").is_visible()
    press(page, "d", "a", "w", "w", "w")
    assert (state(page)["picture"], state(page)["state"]) == ("none", "ended")


def test_a_lost_context_is_explained_and_the_picture_comes_back(page):
    open_walk(page, [vault()])
    before = picture(page)
    page.evaluate(
        """window.losing = document.querySelector(".walk-picture").getContext("webgl2")
            .getExtension("WEBGL_lose_context"); losing.loseContext()"""
    )
    page.wait_for_selector('.walk[data-picture="lost"]')
    assert "Walk on by the map" in page.get_by_role("alert").inner_text()
    page.evaluate("losing.restoreContext()")
    page.wait_for_selector('.walk[data-picture="on"]')
    assert difference(picture(page), before) < 0.5


def test_a_sheet_with_no_floor_says_so(page):
    open_walk(page, [sheet([], description="a small floor")])
    assert "Nothing to walk on" in page.locator(".walk").inner_text()
    press(page, "Escape")
    assert page.evaluate("window.left") == 1


def test_the_page_beneath_gets_keys_only_once_the_walk_is_closed(page, no_webgl):
    page.evaluate("window.heard = []; document.onkeydown = (event) => heard.push(event.key); 0")
    open_walk(page, [vault()])
    press(page, "z", "w")
    page.evaluate("walk.close()")
    press(page, "q")
    assert page.evaluate("[heard, left]") == [["q"], 0]


def ground_on_the_large_map(page):
    """The left, the right and the width of the canvas, for all that is painted on it."""
    return page.locator(".walk-large-map").evaluate(
        """(canvas) => {
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
            const columns = [];
            for (let at = 0; at < width * height; at++) {
                if (data[at * 4 + 3]) columns[at % width] = 1;
            }
            return [columns.indexOf(1), columns.length, width];
        }"""
    )


def test_the_large_map_is_dragged_and_pinched_and_never_walked(page, no_webgl):
    open_walk(page, [sheet(["...."] * 4, ("entrance", 1, 1, EAST), ("door", 2, 1))])
    before, (left, right, _) = state(page), ground_on_the_large_map(page)
    fingers = browser.Fingers(page)
    fingers.tap((180, 300))
    assert button(page, "Open").is_visible()
    fingers.drag((180, 300), (240, 300), steps=2)
    wait_frames(page, 2)
    assert ground_on_the_large_map(page)[:2] == pytest.approx([left + 60, right + 60], abs=2)
    fingers.down((220, 300), (260, 300))
    fingers.move((230, 300), (250, 300))
    fingers.up()
    wait_frames(page, 2)
    first, last, _ = ground_on_the_large_map(page)
    assert last - first == pytest.approx((right - left) / 2, abs=4)
    assert state(page) == before


def test_show_all_shows_all_of_a_wide_sheet(page, no_webgl):
    rows = ["." * 600 + " " * 300] * 30
    open_walk(page, [sheet(rows, ("entrance", 0, 0, EAST))])
    button(page, "Show all").tap()
    _, right, width = ground_on_the_large_map(page)
    assert right == pytest.approx(width * 2 / 3, abs=3)


@pytest.mark.parametrize(("width", "height"), [(360, 740), (640, 360)])
def test_a_long_note_keeps_its_lines_and_can_be_read_to_its_end(page, no_webgl, width, height):
    page.set_viewport_size({"width": width, "height": height})
    text = "First line.\nSecond line.\n" + "More words. " * 150 + "The end."
    notes = [{"x": 0, "y": 0, "text": "Short."}, {"x": 1, "y": 0, "text": text}]
    open_walk(page, [sheet(["..."], ("entrance", 0, 0, EAST), notes=notes)])
    assert not button(page, "Read it all").is_visible()
    press(page, "w")
    assert "line.\nSecond" in said(page)
    assert page.get_by_role("status").bounding_box()["width"] > width / 2
    button(page, "Read it all").tap()
    assert page.locator(".walk-text").inner_text() == f"“{text}”"
    box = button(page, "Close").bounding_box()
    assert box["y"] + box["height"] <= height
    press(page, "Escape", "w")
    assert (place(page), page.evaluate("window.left")) == ((0, 2, 0), 0)


def test_a_double_tap_on_the_cross_does_not_reach_the_page_beneath(page, no_webgl):
    open_walk(page, [vault()])
    beneath = button(page, "Leave the walk").evaluate(
        """(cross) => {
            const { x, y } = cross.getBoundingClientRect();
            const back = document.body.appendChild(document.createElement("button"));
            back.style.cssText = "position: fixed; inset: 0; width: 80px; height: 80px";
            cross.dispatchEvent(new MouseEvent("click", { detail: 1 }));
            const isReached = () => document.elementFromPoint(x + 20, y + 20) === back;
            const atOnce = isReached();
            return new Promise((done) => setTimeout(() => {
                done([atOnce, isReached()]);
                back.remove();
            }, 700));
        }"""
    )
    assert beneath == [False, True]


def test_a_double_tap_on_a_lift_is_one_ride(page, no_webgl):
    lifts = [("lift", x, 0, {"link": 1}) for x in (1, 4)]
    open_walk(page, [sheet([".. .."], ("entrance", 0, 0, EAST), *lifts)])
    press(page, "w")
    page.evaluate("for (const _ of 'ab') document.querySelector('.walk-actions button').click()")
    assert place(page) == (0, 4, 0)
    page.wait_for_timeout(600)
    button(page, "Ride the lift").tap()
    assert place(page) == (0, 1, 0)


def test_a_restart_can_be_undone_until_the_next_step(page, no_webgl):
    open_walk(page, [vault()])
    press(page, "d", "a", "w")
    before = state(page)
    for name in ("Restart at entrance", "Restart at entrance", "Undo restart"):
        button(page, name).tap()
    assert state(page) == before
    button(page, "Restart at entrance").tap()
    press(page, "d")
    assert not button(page, "Undo restart").is_visible()


@pytest.mark.parametrize("has_floor_below", [False, True])
def test_an_exit_leads_down_if_there_is_a_floor_below(page, no_webgl, has_floor_below):
    floor = sheet([".."], ("entrance", 0, 0, EAST), ("exit", 1, 0))
    open_walk(page, [floor], has_floor_below=has_floor_below)
    press(page, "w", "Enter")
    assert page.evaluate("[down, left]") == [has_floor_below, not has_floor_below]
