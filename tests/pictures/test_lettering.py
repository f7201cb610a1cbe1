"""Text is measured without a font file, so that SVG needs only the standard library."""

import subprocess
import sys

import pytest
from outside import ROOT
from pictured import main_file, sample

from roomwright.draw.fonts import own_font
from roomwright.draw.lettering import in_readers_fonts, text_width

BARE = """
from roomwright.formats.writing import render
from roomwright.sheet.codec import load_sheet
sheet = load_sheet("tests/samples/floor.json")
sheet.name = "Склеп \u5730\u4e0b"
for options in ({}, {"player": True}, {"map_only": True}):
    assert sheet.name.encode() in render(sheet, "svg", **options)["floor.svg"]
"""


def test_svg_is_written_with_no_package_installed():
    # -S leaves out site-packages, and so every dependency.
    script = f"import sys; sys.path.insert(0, 'src'){BARE}"
    done = subprocess.run([sys.executable, "-S", "-c", script], capture_output=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("bold", [False, True])
def test_the_listed_widths_are_the_fonts(bold):
    font = own_font(bold)
    with in_readers_fonts():
        for char in (chr(code) for code, glyph in font.face.charToGlyph.items() if glyph):
            assert text_width(char, 1, bold) == pytest.approx(font.stringWidth(char, 1), abs=1e-3)


@pytest.mark.filterwarnings("ignore:No font here")
@pytest.mark.parametrize(("name", "pixels"), [("Crypt", 16), ("Склеп ☠ שלום \u5730\u4e0b", 64)])
def test_both_wrappers_of_resvg_paint_the_same_file(monkeypatch, name, pixels):
    pytest.importorskip("resvg")
    sheet = sample()
    sheet.name = name
    usual = main_file(sheet, "png", pixels=pixels)
    monkeypatch.setitem(sys.modules, "resvg", None)
    assert main_file(sheet, "png", pixels=pixels) == usual
