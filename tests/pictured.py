"""Small sheets typed as text, and ways to look at what is made of them."""

import io
import math
import random
import subprocess

from outside import SAMPLES, program
from PIL import Image, ImageColor

from roomwright.formats.writing import render
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.codec import load_sheet

_TYPES = {"+": "door", "S": "cover", "<": "entrance", ">": "exit", "m": "monster", "^": "trap"}
_TYPES |= {"!": "item", "L": "lift", "*": "light"}


def typed(text, **fields):
    """A sheet from the terminal's symbols. Each row starts after a bar."""
    rows = [row.split("|", 1)[1] for row in text.splitlines() if "|" in row]
    things = [
        Thing(_TYPES[char], x, y)
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
        if char in _TYPES
    ]
    floor = str.maketrans(dict.fromkeys(_TYPES, "."))
    return Sheet(squares=[row.translate(floor) for row in rows], things=things, **fields)


def rotunda(side):
    """A round room in its walls, with a corridor to the east. It lists no rooms."""
    middle = side / 2 + 1

    def is_open(x, y):
        in_corridor = y == side // 2 + 1 and middle < x < side + 3
        return in_corridor or math.hypot(x + 0.5 - middle, y + 0.5 - middle) <= side / 2

    rows = ["".join(".#"[not is_open(x, y)] for x in range(side + 4)) for y in range(side + 2)]
    return Sheet(squares=rows)


def cavern(seed, side=16):
    """The ragged ground of a cellular automaton, as a floor of the cave layout."""
    rng, inside = random.Random(seed), range(1, side - 1)
    ground = {(x, y) for y in inside for x in inside if rng.random() < 0.62}
    near = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    ground = {
        (x, y)
        for y in inside
        for x in inside
        if sum((x + dx, y + dy) in ground for dx, dy in near) >= 5
    }
    rows = ["".join("#."[(x, y) in ground] for x in range(side)) for y in range(side)]
    return Sheet(squares=rows, generator={"algorithm": "cave"})


def sample(name="floor.json"):
    return load_sheet(SAMPLES / name)


def main_file(sheet, format, **options):
    return next(iter(render(sheet, format, **options).values()))


def opened(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def poppler(name, data, *arguments):
    done = subprocess.run([program(name), *arguments], input=data, capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout


def pages_of(data):
    return poppler("pdftotext", data, "-raw", "-", "-").decode().split("\f")[:-1]


def page_image(data, number, dpi):
    return opened(poppler("pdftoppm", data, "-r", str(dpi), "-f", str(number), "-l", str(number)))


def near(pixel, colour, within=12):
    return all(abs(a - b) <= within for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True))


def colours_in(image):
    return {
        "#{:02x}{:02x}{:02x}".format(*rgb) for _, rgb in image.getcolors(image.width * image.height)
    }
