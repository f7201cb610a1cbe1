"""Other people's maps."""

import shutil

import outside
import pytest
from laying import assert_sound
from tiled_maps import content, resaved

import roomwright as rw
from roomwright.formats.read.tiled.loading import load_map
from roomwright.formats.source import Source
from roomwright.generate.options import LAYOUT_NAMES as NAMES

ENCODINGS = ("base64", "base64_gzip", "base64_zlib", "base64_zstandard", "base64_external")


def cells(path):
    return [sorted(layer.cells()) for layer in load_map(Source.open(path)).layers if layer.chunks]


def test_every_encoding_gives_the_tiles_of_the_csv():
    folder = outside.corpus("tiled-rs")
    wanted = cells(folder / "tiled_csv.tmx")
    assert wanted[0]
    for encoding in ENCODINGS:
        assert cells(folder / f"tiled_{encoding}.tmx") == wanted


def test_every_map_reads_as_it_does_once_tiled_has_resolved_and_converted_it(tmp_path):
    shutil.copytree(outside.corpus("tiled-rs"), tmp_path / "maps")
    paths = [path for path in tmp_path.rglob("*.tmx") if "oblique" not in path.name]
    assert len(paths) == 25
    for path in paths:
        converted = resaved(path, "json", "--embed-tilesets", "--detach-templates")
        ours, theirs = rw.load(path), rw.load(converted)
        assert content(ours) == content(theirs), path.name
        assert cells(path) == cells(converted), path.name


@pytest.mark.parametrize("layout", NAMES)
def test_the_prefabs_of_a_real_roguelike_are_all_laid(layout):
    folder = outside.corpus("tiled-rotten-soup") / "maps" / "prefabs"
    floor = rw.grow(seed=1, algorithm=layout, prefabs=[folder], turn=True)
    assert_sound(floor)
    assert len({room.template for room in floor.rooms if room.template}) == 37
