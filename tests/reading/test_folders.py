import json
import os

import pytest
from foreign_maps import int_grid, ldtk, level, png
from outside import SAMPLES

from roomwright.errors import BadInput
from roomwright.formats.reading import read_rooms, read_sheet, read_sheets, read_upload
from roomwright.sheet.codec import load_sheet


def names(*paths):
    return [room.name for _, rooms in read_rooms(paths) for room in rooms]


def test_a_folder_is_read_in_order_of_name_without_its_paperwork(file, tmp_path):
    for name in ("b.txt", "a10.txt", "a2.txt", "Z.txt", "deep/c", "license_office.txt"):
        file(name, "..")
    paperwork = ("README", "readme.md", "LICENSE-MIT", "LICENCE.md", "copying.rst", "SOURCE.txt")
    for name in (*paperwork, ".DS_Store", ".git/HEAD", "Thumbs.db", "b.txt~", "legend.toml"):
        file(name, "No room, this.")
    assert names(tmp_path) == ["Z", "a10", "a2", "b", "c", "license_office"]


def test_paths_keep_the_order_given_and_paperwork_is_read_when_named(file):
    assert names(file("b.txt", ".."), file("README", "..")) == ["b", "README"]


def test_what_an_editor_keeps_beside_its_maps_is_no_room(file, tmp_path):
    file("art.tsx", '<tileset name="t"><image source="art/tiles.png"/></tileset>')
    file("more.json", '{"tilewidth": 8, "type": "tileset", "image": "art\\/more.png"}')
    for name in ("art/tiles.png", "art/more.png", "pixels.png"):
        file(name, png([".."]))
    file("world.ldtk", ldtk({"identifier": "A", "externalRelPath": "world/A.ldtkl"}))
    file("world/A.ldtkl", json.dumps(level("A", int_grid(["00"]))))
    assert names(tmp_path) == ["pixels", "world"]


def test_tile_art_is_known_from_a_tileset_in_any_encoding(file, tmp_path):
    file("art.tsx", '<tileset name="t"><image source="tiles.png"/></tileset>'.encode("utf-16"))
    for name in ("tiles.png", "pixels.png"):
        file(name, png([".."]))
    assert names(tmp_path) == ["pixels"]


def test_every_command_takes_one_map_of_a_file_by_its_name(file, run):
    maps = json.dumps({"hall": ["...", "..."], "cell": ["..", ".."]})
    file("all.json", maps)
    file("a#b.json", maps)
    assert names("all.json#cell") == ["all-cell"]
    assert [sheet.name for sheet in read_sheets("all.json#hall")] == ["all-hall"]
    assert run("check", "all.json#cell").stdout.startswith("all.json#cell: ")
    assert "Pick one as all.json#hall" in run("add", "all.json#den").stderr
    assert "Wrote x-1.txt, x-2.txt" in run("export", "a#b.json", "-o", "x.txt").stderr


def test_one_bad_file_stops_no_other(file, tmp_path):
    file("rooms/a.txt", "x?")
    file("rooms/b.txt", "..")
    (tmp_path / "rooms" / "c.txt").symlink_to("gone")
    (tmp_path / "rooms" / "loop").symlink_to(tmp_path / "rooms")
    os.mkfifo(tmp_path / "rooms" / "pipe")
    (tmp_path / "none").mkdir()
    paths = [tmp_path / name for name in ("missing.txt", "none", "rooms")]
    results = {os.path.basename(path): result for path, result in read_rooms(paths)}
    assert list(results) == ["missing.txt", "none", "a.txt", "b.txt", "c.txt"]
    assert results.pop("b.txt")[0].squares == ("..",)
    assert all(
        isinstance(error, BadInput) and name in str(error) for name, error in results.items()
    )


def test_a_file_name_that_is_not_utf_8_gives_a_name_that_can_be_saved():
    [sheet] = read_upload(b"..", os.fsdecode(b"C:\\rooms\\caf\xe9.txt"))
    assert (sheet.name, sheet.path) == ("caf?", None)


def test_a_sheet_file_is_told_by_content_and_read_as_it_is(file):
    path = file("hall.txt", (SAMPLES / "vat-hall.json").read_bytes())
    [sheet] = read_sheets(path, "crawl")
    assert sheet == load_sheet(SAMPLES / "vat-hall.json")
    assert sheet.path == str(path)
    assert names(path) == ["hall"]


def test_one_map_of_several_is_picked_by_name(file):
    path = file("set#1.json", '{"hall": [[1, 1]], "cell": [[1]]}')
    assert read_sheet(f"{path}#cell").squares == ["."]
    assert [sheet.path for sheet in read_sheets(path)] == [f"{path}#hall", f"{path}#cell"]
    with pytest.raises(BadInput, match=r"holds 2 maps\. Pick one as .*json#hall\..*hall, cell"):
        read_sheet(path)
    with pytest.raises(BadInput, match="no map 'attic'"):
        read_sheet(f"{path}#attic")
