import re
import warnings

import pytest
from pictured import colours_in, main_file, opened, page_image, pages_of, poppler, sample
from PIL import Image, ImageChops

from roomwright.draw import inks
from roomwright.draw.fonts import own_font
from roomwright.draw.lettering import MissingLetters
from roomwright.errors import BadInput
from roomwright.sheet import Note, Sheet, Tile

# A code point of the private use planes, which no font on any machine is likely to draw.
NO_FONT_HAS = "\U000f1234"


def test_the_master_gets_a_numbered_map_and_a_key_to_the_rooms():
    data = main_file(sample(), "pdf")
    (page,) = pages_of(data)
    assert "seed 7" in page and "cistern-1" not in page
    assert re.search(r"2 VAT [^\n]*\n.*Shallow\..*An ooze.*: passage to 1", page, re.DOTALL)
    assert inks.AMBER in colours_in(page_image(data, 1, 40))


@pytest.mark.parametrize(("paper", "size"), [(None, "595.276 x 841.89"), ("letter", "612 x 792")])
def test_paper(paper, size):
    assert size in poppler("pdfinfo", main_file(sample(), "pdf", paper=paper), "-").decode()


def test_a_long_note_runs_over_pages_and_loses_no_word():
    floor, words = sample(), [f"w{i}" for i in range(2500)]
    floor.notes = [Note(2, 2, " ".join(words)), Note(8, 3, "x" * 400)]
    pages = pages_of(main_file(floor, "pdf"))
    assert len(pages) > 2
    assert re.findall(r"w\d+", "".join(pages)) == words
    assert "".join(re.findall("xx+", "".join(pages[1:]))) == "x" * 400


def test_users_text_stays_text():
    floor, text = sample(), r"Склеп Ελλάδα Łódź (x) Tj \) <b>&amp;</b> %%EOF"
    floor.name, floor.notes = "Склеп (1)", [Note(2, 2, text)]
    with warnings.catch_warnings(action="error"):
        data = main_file(floor, "pdf")
    assert text in " ".join(pages_of(data)[0].split())
    assert "Склеп (1)" in poppler("pdfinfo", data, "-").decode()


def test_a_letter_with_no_font_is_spelled_out_and_reported(run):
    Sheet(squares=["."], name=f"A{NO_FONT_HAS}B").save("odd.json")
    result = run("export", "odd.json", "-o", "odd.pdf", "-o", "odd.png")
    assert result.exit_code == 0
    assert result.stderr.count("[U+F1234]") == 1 and "ROOMWRIGHT_FONT" in result.stderr
    with pytest.warns(MissingLetters):
        odd = main_file(Sheet(name=f"A{NO_FONT_HAS}B"), "pdf")
    spelled = main_file(Sheet(name="A[U+F1234]B"), "pdf")
    assert page_image(odd, 1, 30) == page_image(spelled, 1, 30)
    assert f"A{NO_FONT_HAS}B" in pages_of(odd)[0]


@pytest.mark.filterwarnings("ignore::roomwright.draw.lettering.MissingLetters")
def test_chinese_can_be_found_in_the_file_whatever_fonts_the_machine_has():
    assert "龍の間" in pages_of(main_file(Sheet(name="龍の間"), "pdf"))[0]


def test_a_font_that_is_named_must_be_one(monkeypatch, tmp_path):
    (tmp_path / "bad.ttf").write_text("no font")
    monkeypatch.setenv("ROOMWRIGHT_FONT", str(tmp_path / "bad.ttf"))
    with pytest.raises(BadInput, match=r"bad\.ttf: ROOMWRIGHT_FONT"):
        main_file(Sheet(name=NO_FONT_HAS), "pdf")


def test_a_font_that_is_named_fills_the_gaps(monkeypatch):
    import reportlab

    vera = reportlab.__path__[0] + "/fonts/Vera.ttf"
    monkeypatch.delitem(own_font(bold=True).face.charToGlyph, ord("¤"))
    monkeypatch.setenv("ROOMWRIGHT_FONT", vera)
    assert b"BitstreamVeraSans" in poppler("pdffonts", main_file(Sheet(name="¤"), "pdf"), "-")


def test_tiled_pages_join_into_the_png_at_one_inch_a_square():
    floor, dpi = sample(), 36
    floor.heights, floor.legend = ["", "", "", "       1111"], {"g": Tile("grate", True)}
    floor.squares[1] = "#.....g#   #.....#"
    data = main_file(floor, "pdf", tile_pages=True, paper="letter")
    names = [page.split()[0] for page in pages_of(data)[2:]]
    assert names == ["A1", "B1", "C1", "A2", "B2", "C2"]
    joined = Image.new("RGB", (21 * dpi, 20 * dpi))
    left, top = 27, 15  # Three quarters of an inch, and 30 points.
    for index in range(6):
        tile = page_image(data, index + 3, dpi).crop((left, top, left + 7 * dpi, top + 10 * dpi))
        joined.paste(tile, (index % 3 * 7 * dpi, index // 3 * 10 * dpi))
    png = opened(main_file(floor, "png", pixels=dpi, map_only=True))
    # The two painters smooth their edges differently, so quarter squares are compared by tone.
    apart = ImageChops.difference(joined.crop((0, 0, *png.size)).reduce(18), png.reduce(18))
    assert max(high for _, high in apart.getextrema()) < 60


def test_blank_pages_are_left_out_and_too_many_are_refused():
    corners = Sheet(squares=["." + " " * 20, *[""] * 18, " " * 20 + "."])
    pages = pages_of(main_file(corners, "pdf", tile_pages=True))
    assert [page.split()[0] for page in pages[2:]] == ["A1", "C2"]
    with pytest.raises(BadInput, match="1,290 pages"):
        main_file(Sheet(squares=["." * 300] * 300), "pdf", tile_pages=True)


def test_room_numbers_stay_legible_when_the_map_prints_small():
    floor = sample()
    floor.squares[-1] = floor.squares[-1].ljust(110) + "#"
    words = poppler("pdftotext", main_file(floor, "pdf"), "-bbox", "-l", "1", "-", "-").decode()
    boxes = re.findall(r'yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">[0-3]<', words)
    assert len(boxes) >= 4 and all(float(low) - float(high) >= 7 for high, low in boxes)
