"""The browser's stand-in for Pillow gives Pillow's results."""

import ast
import io
import random

import foreign_maps
import pytest
import tiled_maps
from outside import ROOT
from PIL import Image

from roomwright.browser import pillow
from roomwright.designer import uploads
from roomwright.formats.read import png as png_reader
from roomwright.formats.read.tiled import pictures
from roomwright.formats.reading import read_upload
from roomwright.formats.write import tileart
from roomwright.sheet import Sheet
from roomwright.sheet.parts import Tile


def noise(seed):
    """Runs, repeats, small steps and leaps: each of QOI's codes."""
    rng, pixels = random.Random(seed), [(0, 0, 0, 255)]
    while len(pixels) < 40 * 30:
        reach, last = rng.choice((0, 1, 2, 9, 33, 200)), rng.choice((pixels[-1:], pixels))
        *colour, alpha = rng.choice(last)
        colour = [(part + rng.randint(-reach, reach)) % 256 for part in colour]
        pixels += [(*colour, rng.choice((alpha,) * 9 + (0, 7)))] * rng.choice((1,) * 30 + (2, 63))
    return Image.frombytes("RGBA", (40, 30), b"".join(map(bytes, pixels[: 40 * 30])))


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def opened(data):
    return pillow.Image.open(io.BytesIO(data), ["PNG", "QOI"]).convert("RGBA")


@pytest.mark.parametrize("size", [(16, 16), (32, 48)])
def test_our_tileset_is_drawn_alike(monkeypatch, size):
    sheet = Sheet(legend={"L": Tile(name="lava", open=False), "=": Tile(name="bridge", open=True)})
    wanted = tileart.OwnTiles(sheet).image(*size).tobytes()
    monkeypatch.setattr(tileart, "Image", pillow.Image)
    monkeypatch.setattr(tileart, "ImageDraw", pillow.ImageDraw)
    drawn = tileart.OwnTiles(sheet).image(*size)
    assert isinstance(drawn, pillow.Image.Image)
    assert Image.open(io.BytesIO(saved(drawn, "PNG"))).tobytes() == wanted


@pytest.mark.parametrize("seed", range(6))
def test_a_skins_tile_is_cut_and_kept_byte_for_byte(seed):
    image, box = noise(seed), (seed - 2, 3, 45 - 3 * seed, 28 + seed)
    wanted = saved(image.crop(box), "QOI")
    assert saved(opened(saved(image, "PNG")).crop(box), "QOI") == wanted
    assert opened(wanted).tobytes() == image.crop(box).tobytes()


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P", "LA", "L", "1", "I;16"])
def test_a_png_of_any_sort_is_the_same_sheet(monkeypatch, mode):
    data = foreign_maps.png(["#..#", "...."], mode)
    wanted = read_upload(data, "map.png")
    monkeypatch.setattr(png_reader, "Image", pillow.Image)
    assert read_upload(data, "map.png") == wanted
    for length in (20, 40, len(data) - 20):
        with pytest.raises(Exception, match="damaged or cut short"):
            read_upload(data[:length], "map.png")


@pytest.mark.parametrize("as_rooms", [False, True])
@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_tileset_art_that_only_pillow_reads_is_said_to_be_lost(monkeypatch, format, as_rooms):
    name = f"caves.{format.lower()}"
    tmx = tiled_maps.tmx(tiled_maps.layer(tiled_maps.ROOM)).replace("caves.png", name)
    files = {"hall.tmx": tmx.encode(), name: saved(noise(0).convert("RGB"), format)}
    monkeypatch.setattr(pictures, "open_image", pictures.open_image.__wrapped__)

    def problems():
        maps, said = (
            uploads.rooms_in(files, None, None) if as_rooms else uploads.sheets_in(files, None)
        )
        assert list(maps) == ["hall.tmx"]
        return [problem.partition(",")[0] for problem in said]

    assert problems() == []
    monkeypatch.setattr(pictures, "Image", pillow.Image)
    assert problems() == [f"{name} cannot be read here"] * (format != "PNG")


def test_it_has_every_name_that_roomwright_takes_from_pillow():
    for path in (ROOT / "src" / "roomwright").rglob("*.py"):
        if "from PIL" in (text := path.read_text("utf-8")):
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.ImportFrom) and node.module == "PIL":
                    assert {alias.name for alias in node.names} <= set(pillow.__all__), path
                elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in pillow.__all__:
                    assert hasattr(getattr(pillow, node.value.id), node.attr), (path, node.attr)
