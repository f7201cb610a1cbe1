"""Stores that version 1 wrote open whole, and their rooms keep their ids."""

import shutil
from dataclasses import replace
from pathlib import Path

import outside
from sketches import sketch

import roomwright as rw
from roomwright.sheet import Note, Thing, Tile
from roomwright.store import add_starters, shelf_of

RELEASED = outside.ROOT / "tests" / "released" / "v1" / "store.db"
# A store that release 1 made of the two files beside it.
WORKSPACE = Path(__file__).with_name("version-1")


def test_the_released_version_1_store_opens_whole(store):
    shutil.copyfile(RELEASED, store.path)
    assert [tuple(stored.to_dict().values())[:8] for stored in store.rooms()] == [
        ("cell-78d86b18", None, 4, 3, None, 0.5, True, False),
        ("starter-nook", "LAB", 2, 2, None, 1, None, True),
        ("vat-hall.storage", "STORAGE", 5, 4, "vat-hall", 1, None, False),
        ("vat-hall.vat", "VAT", 6, 6, "vat-hall", 3, False, False),
    ]
    cell, nook, storage, vat = (stored.drawn for stored in store.rooms())
    assert cell.squares == ("#.##", "#g.#", "#~.#")
    assert (cell.heights[1], cell.ceilings[1]) == ("  1 ", " 5  ")
    assert cell.things == (Thing("door", 1, 0, extra={"creaks": True}),)
    assert cell.notes == (Note(1, 1, "Drip… drip…"),)
    assert cell.legend == {"g": Tile("grate", True)}
    assert cell.doorways == ((2, 2),)
    assert cell.skin == {"layers": [1, 2], "origin": [0, 0]}
    assert (nook.squares, len(storage.things), vat.things[2].name) == (("..", ".."), 2, "ooze")
    assert Path(store.path).read_bytes() == RELEASED.read_bytes()
    # The same drawing must keep its id, and the settings of a sheet's lost room must still wait.
    assert store.add(replace(cell, name="cell")).weight == 0.5
    assert store.harvest(sketch(["L.", ".."], id="gone")).kept[0].weight == 9


def test_names_are_recovered_and_starters_come_once_a_dungeon(store):
    shutil.copyfile(RELEASED, store.path)
    for _ in ("as it is", "once it is upgraded"):
        shelved = [room for row in shelf_of(store).rows.values() for room in row.rooms]
        assert {room.id: (room.name, room.settings.given()) for room in shelved} == {
            "cell-78d86b18": ("cell", {}),
            "starter-nook": ("nook", {"once": "dungeon"}),
            "vat-hall.storage": (None, {}),
            "vat-hall.vat": (None, {}),
        }
        store.set("cell", weight=2)
    nook = store.set("starter-nook", once="floor").drawn
    assert add_starters(store, [replace(nook, name="nook")])[0].once == "floor"


def test_the_same_files_give_the_same_rooms_as_they_did(run):
    shutil.copytree(WORKSPACE, ".", dirs_exist_ok=True)
    with rw.Store("store.db") as store:
        before, gatehouse = store.rooms(), store.get("gatehouse").drawn
        assert [room.weight for room in before] == [1, 4, 1]
        assert gatehouse.stairs == (Thing("entrance", 1, 2, facing="north"),)
        assert gatehouse.legend == {"g": Tile("glass", transparent=True)}
        assert [(t.chance, t.extra) for t in gatehouse.things[2:]] == [
            (None, {"chance": "often"}),
            (0.5, {}),
        ]
        assert "Already had" in run("add", "gatehouse.json", "--store", "store.db").stdout
        vat, _ = store.harvest(rw.load("cellar.json")).kept
        assert store.rooms() == before
        assert store.get("gatehouse").drawn.stairs == gatehouse.stairs
        assert vat.drawn.stairs == (Thing("exit", 0, 0),)
