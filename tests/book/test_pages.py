"""The book as PDF and as a web page, and the commands that write it."""

import os
import random
import re
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest
from outside import ROOT, SAMPLES
from pictured import main_file, page_image, pages_of, poppler, sample

import roomwright as rw
from roomwright.errors import BadInput
from roomwright.formats.writing import PAPERS, render_book
from roomwright.sheet import Note, Room, Sheet, Thing, Tile
from roomwright.sheet.tiles import DOOR_TYPES, ROLES, THING_TYPES
from roomwright.themes.loading import BUILT_IN


def flat(page):
    return " ".join(page.split())


@pytest.mark.parametrize(("name", "paper"), list(zip(BUILT_IN, cycle(PAPERS))))
def test_a_small_floor_fits_one_page_with_its_scale_and_its_key(name, paper):
    floor = rw.grow("small", theme=name, seed=1)
    (page,) = pages_of(main_file(floor, "pdf", paper=paper))
    assert re.search(r"\bN\b", page) and "1 square = " in page
    for room in floor.rooms:
        assert f"{room.id} {room.kind}" in flat(page)


def test_no_words_overlap_or_leave_the_page():
    data = main_file(rw.grow(rooms=20, theme="crypt", seed=1), "pdf")
    pages = poppler("pdftotext", data, "-bbox", "-", "-").decode().split("<page ")[1:]
    assert len(pages) > 1
    for page in pages:
        width, height = map(float, re.findall(r'"([\d.]+)"', page)[:2])
        words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', page)
        # Each word's box is cut down to the height of its small letters.
        boxes = [
            (left, top + (low - top) * 0.35, right, low - (low - top) * 0.3)
            for left, top, right, low in (map(float, word) for word in words)
        ]
        boxes.sort(key=lambda box: box[1])
        for index, (left, top, right, low) in enumerate(boxes):
            assert 25 < left < right < width - 25 and 20 < top < low < height - 15
            for other in boxes[index + 1 : index + 60]:
                assert other[1] >= low or other[0] >= right - 0.5 or other[2] <= left + 0.5


def test_the_rock_round_a_map_is_cropped_away():
    padded = sample()
    padded.squares = [row.ljust(150) for row in padded.squares] + [" " * 150] * 90
    assert page_image(main_file(padded, "pdf"), 1, 40) == page_image(
        main_file(sample(), "pdf"), 1, 40
    )


def test_a_map_too_large_to_read_is_cut_into_sections_that_number_every_room():
    rooms = [Room(id, 1 + id % 4 * 45, 1 + id // 4 * 70, 30, 3) for id in range(12)]
    rows = [[" "] * 170 for _ in range(146)]
    for x, y in (at for room in rooms for at in room.squares()):
        rows[y][x] = "."
    sheet = Sheet(squares=list(map("".join, rows)), rooms=rooms)
    pages = pages_of(main_file(sheet, "pdf"))
    sections = {page.split()[1]: page.split("\nN")[0] for page in pages if page[:7] == "Section"}
    homes = dict(re.findall(r"(\d+) ROOM .*, section (\w+)", "".join(pages)))
    assert len(sections) > 1 and len(homes) == len(rooms)
    for number, name in homes.items():
        assert number in sections[name].split()


def test_one_command_binds_a_dungeon_whose_page_numbers_are_true(run):
    result = run("grow", "--rooms", 7, "--floors", 3, "-s", 1, "--book", "d.pdf", "-o", "d.json")
    assert result.exit_code == 0 and result.stdout == ""
    data = Path("d.pdf").read_bytes()
    pages = list(map(flat, pages_of(data)))
    starts = list(map(int, re.findall(r"\(page (\d+)\)", pages[0])))
    assert [pages[start - 1][:7] for start in starts] == ["Level 1", "Level 2", "Level 3"]
    stairs = re.findall(r"Stairs (\w+) to room \d+ of level (\d) \(page (\d+)\)", " ".join(pages))
    assert len(stairs) == 4
    for way, level, page in stairs:
        assert f"Level {level}" in pages[int(page) - 1]
        assert f"Stairs {'up' if way == 'down' else 'down'}" in pages[int(page) - 1]
    assert data.count(b"/Subtype /Link") >= 7
    # The files give the same book in any order.
    assert run("export", "d-3.json", "d-1.json", "d-2.json", "--book", "e.pdf").exit_code == 0
    assert Path("e.pdf").read_bytes() == data


def test_words_say_how_many_floors_a_book_has(run):
    run("grow", "a small crypt, three levels", "-s", 1, "--book", "d.md")
    assert re.findall(r"^## Level (\d)", Path("d.md").read_text(), re.MULTILINE) == list("123")


def test_unrelated_sheets_are_levels_in_the_order_given(run):
    files = SAMPLES / "floor.json", SAMPLES / "vat-hall.json"
    assert run("export", *files, "--book", "b.md", "--title", "Two jobs").exit_code == 0
    text = Path("b.md").read_text()
    assert text.startswith("# Two jobs\n") and text.index("## Level 1") < text.index("## Level 2")


def test_the_players_book_has_the_maps_and_nothing_more(tmp_path):
    dungeon = rw.grow_dungeon("a small crypt with a boss", floors=2, seed=1)
    rw.save_book(dungeon, tmp_path / "p.pdf", player=True)
    pages = pages_of((tmp_path / "p.pdf").read_bytes())
    assert [page.splitlines()[0] for page in pages] == ["Level 1", "Level 2"]
    assert not re.search("Monster|Trap|Secret|Boss|seed", "".join(pages))
    floor = rw.grow("small", seed="hush", title="Barrow, seed hush")
    assert render_book([floor], "md", player=True).startswith(b"# Barrow\n")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--book", "b.png"], "End its name in one of .pdf, .html, .md"),
        (["--book", "b.pdf", "-o", "b.pdf"], "two outputs"),
        (["--book", "b.pdf", "--format", "png"], "--format is for -o"),
        (["--book", "b.md", "--paper", "letter"], "--paper works only with pdf"),
    ],
)
def test_a_bad_request_for_a_book_is_refused(run, arguments, said):
    result = run("export", SAMPLES / "floor.json", *arguments)
    assert result.exit_code == 2 and said in result.stderr and os.listdir() == []


@pytest.mark.parametrize("name", ["pdf", "html", "md"])
def test_sheets_with_next_to_nothing_on_them_make_a_book(name):
    walled = Sheet(squares=["##"], things=[Thing("lift", 0, 0), Thing("key", 1, 0)])
    assert render_book([Sheet(), Sheet(squares=["."]), walled], name)
    with pytest.raises(BadInput, match="one sheet or more"):
        render_book([], name)


def test_the_web_page_needs_only_the_standard_library():
    code = (
        "import roomwright as rw; from roomwright.formats.writing import PAPERS, render_book;"
        "print(render_book([rw.grow('small', seed=1)] * 2, 'html', title='\\u9f8d').decode())"
    )
    env = os.environ | {"PYTHONPATH": str(ROOT / "src"), "PYTHONUTF8": "1"}
    page = subprocess.check_output([sys.executable, "-S", "-c", code], env=env, encoding="utf-8")
    assert page.count("data:image/svg+xml") == 2
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))


def scribbled(dice):
    """Any sheet that the file format allows, however little sense it makes."""
    width, height = dice.randint(1, 14), dice.randint(1, 12)
    squares = ["".join(dice.choices(" #.~_g", (1, 3, 9, 1, 1, 1), k=width)) for _ in range(height)]
    heights = ["".join(dice.choices("013", (9, 2, 1), k=width)) for _ in range(height)]
    sheet = Sheet(squares, heights, legend={"g": Tile(dice.choice([None, "grate"]), True)})
    for _ in range(dice.randint(0, 25)):
        x, y, type = dice.randrange(width), dice.randrange(height), dice.choice((*THING_TYPES, "x"))
        name = dice.choice([None, "", " ", "the Ox", "bones", "a_b", "é" * 90])
        values = {key: dice.choice([None, None, "", 7, "red"]) for key in ("lock", "opens", "link")}
        if squares[y][x] in ".~g" or type not in DOOR_TYPES:
            sheet.things.append(Thing(type, x, y, name, cost=dice.choice([None, 0, 2.5]), **values))
        if dice.random() < 0.2:
            sheet.notes.append(Note(x, y, dice.choice(["", "LAB.", "so " * 90])))
    for id in dice.sample([0, 1, "0 b", 12], dice.randint(0, 3)):
        x, y = dice.randrange(width), dice.randrange(height)
        size = dice.randint(1, width - x), dice.randint(1, height - y)
        sheet.rooms.append(Room(id, x, y, *size, dice.choice([None, "LAB"]), dice.choice(ROLES)))
    odd = [None, 2, "x", [], {"title": 3, "floors": "x"}]
    record = {key: dice.choice(odd) for key in ("seed", "floor", "part", "theme", "dungeon")}
    sheet.generator, sheet.story = dice.choice([None, record]), dice.choice([None, "Long. " * 400])
    return sheet


@pytest.mark.parametrize("name", ["pdf", "html", "md"])
def test_any_sheets_make_a_book(name):
    dice = random.Random(name)
    for _ in range(8 if name == "pdf" else 30):
        assert render_book([scribbled(dice) for _ in range(dice.randint(1, 3))], name)


def test_the_masters_legend_calls_furniture_what_the_key_does():
    sheet = Sheet(squares=["....."] * 3, things=[Thing("prop", 1, 1, "cursed totem")])
    masters, players = (pages_of(main_file(sheet, "pdf", player=each))[0] for each in (False, True))
    assert "Cursed totem" in masters and "Statue" not in masters
    assert "Statue" in players and "totem" not in players
