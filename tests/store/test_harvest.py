import os
import shutil
from dataclasses import replace
from pathlib import Path

import outside
import pytest
from sketches import sketch

import roomwright as rw
from roomwright.errors import BadInput
from roomwright.rooms.turning import turned
from roomwright.sheet import Note, Sheet, Thing, Tile
from roomwright.sheet.codec import load_sheet, sheet_text
from roomwright.store import (
    Store,
    add_starters,
    forget_sheet,
    harvest_as_starters,
    harvested_sheets,
    sheet_identity,
    shelf_of,
)

VAT_HALL = outside.SAMPLES / "vat-hall.json"


def saved(sheet, path):
    path.parent.mkdir(exist_ok=True)
    path.write_text(sheet_text(sheet), encoding="utf-8")
    return load_sheet(path)


def test_the_vat_hall(store):
    harvest = store.harvest(load_sheet(VAT_HALL))
    assert [(r.id, r.kind, r.width, r.height, r.sheet) for r in harvest.kept] == [
        ("vat-hall.vat", "VAT", 6, 6, "vat-hall"),
        ("vat-hall.storage", "STORAGE", 5, 4, "vat-hall"),
    ]
    [skipped] = harvest.skipped
    assert "x 11, y 8 (4 by 3) has no kind" in skipped
    vat, storage = (Store(store.path).get(room.id).drawn for room in harvest.kept)
    assert vat.squares == ("......", "......", ".~~~~.", ".~~~~.", "......", "......")
    assert vat.things == (
        Thing("prop", 1, 1, "vat", solid=True),
        Thing("prop", 4, 1, "vat", solid=True),
        Thing("monster", 2, 3, "ooze", "east", cost=3),
    )
    assert vat.notes == (Note(2, 0, "VAT. Something stirs in the runoff."),)
    assert [(t.name, t.x, t.y) for t in storage.things] == [("medkit", 4, 0), ("crate", 0, 3)]
    assert storage.heights == ()
    assert "sheet: switch." in storage.notices[0] and "Its entrance" in storage.notices[1]


def test_all_that_is_drawn_in_a_room_is_kept(store):
    sheet = Sheet(
        id="s",
        squares=["#######", "#.....#", "#..g..#", "#.....#", "#..####", "#..#", "####"],
        heights=["", " 33333", " 33433", " 33333", " 33", " 33"],
        ceilings=["", "", "   6"],
        legend={"g": Tile("grate", True, {"hum": 1}), "z": Tile("unused")},
        things=[Thing("golem", 3, 2, "Gölem", extra={"hp": [1, 2]})],
        notes=[Note(1, 1, "Damp.", {"ink": "red"}), Note(2, 5, "lab")],
    )
    store.harvest(sheet)
    room = Store(store.path).get("s.lab").drawn
    assert room.squares == (".....", "..g..", ".....", "..   ", "..   ")
    assert (room.heights[1], room.ceilings[1]) == ("  1  ", "  6  ")
    assert room.legend == {"g": Tile("grate", True, {"hum": 1})}
    assert room.things == (Thing("golem", 2, 1, "Gölem", extra={"hp": [1, 2]}),)
    assert room.notes == (Note(1, 4, "lab"), Note(0, 0, "Damp.", {"ink": "red"}))


@pytest.mark.parametrize(
    "thing",
    [Thing(type, 2, 2) for type in ("door", "cover", "key", "entrance", "lift", "exit")]
    + [Thing("item", 2, 2, lock="red"), Thing("prop", 2, 2, opens=0)],
    ids=lambda thing: thing.type,
)
def test_ties_to_the_sheet_are_left_out(store, thing):
    sheet = sketch(["L....", *["....."] * 4], id="s", things=[thing, Thing("switch", 1, 1)])
    [room] = store.harvest(sheet).kept
    assert room.drawn.things == (Thing("switch", 1, 1),)
    assert room.drawn.squares == (".....",) * 5
    assert thing.type in room.drawn.notices[0]


@pytest.mark.parametrize(("gate", "notice"), [("+", "stands open"), ("#", "stays sealed")])
def test_a_cage_keeps_its_bars_and_its_author_is_told(store, gate, notice):
    rows = ["L....", ".###.", f".#.{gate}.", ".###.", "....."]
    [room] = store.harvest(sketch(rows, id="s", things=[Thing("monster", 2, 2)])).kept
    assert room.drawn.squares == tuple(sketch(rows).squares)
    assert room.drawn.things == (Thing("monster", 2, 2),)
    assert notice in room.drawn.notices[-1]


def test_a_thing_on_the_outer_wall_is_not_dropped_in_silence(store):
    sheet = sketch(["####", "#L.#", "#..#"], id="s", things=[Thing("light", 1, 0, "torch")])
    assert "torch" in store.harvest(sheet).kept[0].drawn.notices[0]


def test_a_room_that_cannot_be_stored_stops_no_other(store):
    sheet = sketch(["L. V. S" + "." * 300, ".. .. " + "." * 301], id="s")
    sheet.things = [Thing("prop", x, y, solid=True) for x in (0, 1) for y in (0, 1)]
    harvest = store.harvest(sheet)
    assert [room.kind for room in harvest.kept] == ["VAT"]
    assert "LAB at x 0, y 0" in harvest.skipped[0]
    assert "over the limit of 300" in harvest.skipped[1]


def test_rooms_of_one_map_share_its_skin(store):
    skin = {"pixels": os.urandom(50_000).hex()}
    sheet = sketch(["L. " * 20, ".. " * 20], id="s", extra={"skin": skin})
    store.harvest(sheet)
    assert Store(store.path).get("s.lab.2").drawn.skin == skin | {"origin": [3, 0]}
    assert os.path.getsize(store.path) < 200_000
    forget_sheet(store, "s")
    with store._database.reading() as connection:
        assert connection.execute("SELECT count(*) FROM skins").fetchone() == (0,)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"generator": {}, "description": "a lab"}, "generator"),
        ({"draft_note": "drafted"}, "draftNote"),
        ({"things": [Thing("item", 0, 0, by="claude")]}, "claude"),
        ({"things": [Thing("item", 0, 0, by="generator")], "description": " "}, "generator"),
        ({"things": [Thing("item", 0, 0, by="me")]}, None),
        (
            {"description": "x", "draft_note": "d", "things": [Thing("item", 0, 0, by="claude")]},
            None,
        ),
    ],
)
def test_only_a_persons_own_drawing_is_harvested(store, fields, reason):
    store.harvest(sketch(["V.", ".."], id="s"))
    before = Path(store.path).read_bytes()
    harvest = store.harvest(sketch(["L.", ".."], id="s", **fields))
    if reason:
        assert reason in harvest.passed_over
        assert Path(store.path).read_bytes() == before
    else:
        assert (harvest.passed_over, harvest.removed) == (None, ["s.vat"])
        assert [room.id for room in store.rooms()] == ["s.lab"]


def test_a_sheet_with_nothing_to_keep_makes_no_store(store):
    assert store.harvest(sketch(["..", ".."], id="s")).kept == []
    assert not os.path.exists(store.path)


def test_harvesting_an_unchanged_sheet_changes_nothing(store):
    store.harvest(load_sheet(VAT_HALL))
    store.set("vat-hall.vat", weight=2)
    shelf, before = shelf_of(store), Path(store.path).read_bytes()
    assert store.harvest(load_sheet(VAT_HALL)).kept[0].weight == 2
    assert Path(store.path).read_bytes() == before
    assert shelf_of(store) is shelf


BEFORE = ["L..  L...", "...  ....", "     ...."]


@pytest.mark.parametrize(
    ("after", "weights"),
    [
        pytest.param(["", "  L..  L...", "  ...  ....", "       ...."], [1, 5], id="moved"),
        pytest.param(["L...  L..", "....  ...", "...."], [5, 1], id="swapped"),
        pytest.param(["L..  L....", "...  .~~..", "     ..."], [1, 5], id="redrawn"),
        pytest.param(["L....", ".....", "", *BEFORE], [1, 1, 5], id="another added before"),
        pytest.param(["     L...", "     ....", "     ...."], [5], id="the other erased"),
        pytest.param(["L..", "...", "", "", "L....", "..~..", "....."], [1, 5], id="both"),
        pytest.param(
            ["L.. L.", "... ..", "", "", "L....", "..~..", "....."], [1, 1, 5], id="all three"
        ),
        pytest.param(["L..  V...", "...  ....", "     ...."], [1, 5], id="given another kind"),
        pytest.param(["L..", "..."], [1], id="erased"),
    ],
)
def test_settings_follow_their_room(store, after, weights):
    store.harvest(sketch(BEFORE, id="s"))
    store.set("s.lab.2", weight=5, turn=False)
    kept = store.harvest(sketch(after, id="s")).kept
    assert [(r.weight, r.turn) for r in kept] == [(w, False if w == 5 else None) for w in weights]
    assert sorted(kept, key=lambda room: room.id) == Store(store.path).rooms()


def test_settings_follow_a_note_when_all_else_changes(store):
    def sheet(rows, *texts):
        drawn = sketch(rows, id="s")
        drawn.notes = [Note(n.x, n.y, text) for n, text in zip(drawn.notes, texts, strict=True)]
        return drawn

    store.harvest(sheet(["L. L.", ".. .."], "LAB. Hot.", "LAB. Cold."))
    store.set("s.lab", weight=5)
    kept = store.harvest(sheet(["L.. L..", "... ..."], "LAB. Cold.", "LAB. Hot.")).kept
    assert [room.weight for room in kept] == [1, 5]


def test_settings_wait_for_a_room_that_is_gone_for_a_while(store):
    store.harvest(sketch(BEFORE, id="s"))
    store.set("s.lab.2", weight=5)
    store.harvest(sketch(BEFORE[1:], id="s"))
    stranger = Sheet(["." * 9] * 3, notes=[Note(0, 0, "LAB. New.")], id="s")
    assert store.harvest(stranger).kept[0].weight == 1
    forget_sheet(store, "s")
    assert store.rooms() == []
    assert [room.weight for room in store.harvest(sketch(BEFORE, id="s")).kept] == [1, 5]


def test_a_copy_is_refused_but_a_move_is_not(store, tmp_path):
    first, copy = tmp_path / "first.json", tmp_path / "copy.json"
    shutil.copy(VAT_HALL, first)
    shutil.copy(VAT_HALL, copy)
    store.harvest(load_sheet(first))
    with pytest.raises(BadInput, match=r'copy\.json.*first\.json.*an "id" of its own'):
        store.harvest(load_sheet(copy))
    (tmp_path / "link.json").symlink_to(first)
    assert store.harvest(load_sheet(tmp_path / "link.json")).removed == []
    first.unlink()
    assert len(store.harvest(load_sheet(copy)).kept) == len(store.rooms()) == 2


def test_an_id_is_free_once_its_file_has_another(store, tmp_path):
    store.harvest(saved(sketch(BEFORE, id="s"), tmp_path / "a.json"))
    saved(sketch(BEFORE, id="t"), tmp_path / "a.json")
    assert store.harvest(saved(sketch(BEFORE, id="s"), tmp_path / "b.json")).kept


def test_a_sheet_with_no_id_is_known_by_its_path_from_the_store(tmp_path):
    ids = []
    for home in (tmp_path / "here", tmp_path / "there"):
        home.mkdir()
        with Store(home / "rooms.db") as store:
            for folder in "ab":
                sheet = saved(sketch(["L.", ".."]), home / folder / "hall.json")
                assert sheet_identity(store, sheet) == f"{folder}/hall.json"
                store.harvest(sheet)
            ids.append([room.id for room in store.rooms()])
    assert ids[0] == ids[1]
    assert [id[:5] + id[13:] for id in ids[0]] == ["hall-.lab", "hall-.lab"]


def test_a_file_that_is_given_an_id_keeps_its_rooms_and_settings(store, tmp_path):
    [room] = store.harvest(saved(sketch(["L.", ".."]), tmp_path / "a.json")).kept
    store.set(room.id, weight=4)
    store.harvest(saved(sketch(["L.", ".."], id="new"), tmp_path / "a.json"))
    assert [(room.id, room.weight) for room in store.rooms()] == [("new.lab", 4)]


@pytest.mark.parametrize("id", [None, "new"])
def test_a_renamed_file_that_had_no_id_is_known_by_its_rooms(store, tmp_path, id):
    first, _ = store.harvest(saved(sketch(BEFORE), tmp_path / "a.json")).kept
    store.set(first.id, weight=4)
    (tmp_path / "a.json").unlink()
    store.harvest(saved(sketch(BEFORE, id=id), tmp_path / "b.json"))
    assert [(r.sheet, r.weight) for r in store.rooms()] == [(id or "b.json", w) for w in (4, 1)]
    assert list(harvested_sheets(store).values()) == [str(tmp_path / "b.json")]


def test_neither_a_copy_nor_a_stranger_takes_the_rooms_of_a_file_with_no_id(store, tmp_path):
    store.harvest(saved(sketch(BEFORE), tmp_path / "a.json"))
    store.harvest(saved(sketch(BEFORE), tmp_path / "copy.json"))
    (tmp_path / "a.json").unlink()
    store.harvest(saved(sketch(["L..  L~", "...  .."]), tmp_path / "stranger.json"))
    assert len(store.rooms()) == 6


def test_an_examples_rooms_are_starters_until_it_is_harvested_as_ones_own(store):
    harvest_as_starters(store, sketch(BEFORE, id="s"), None)
    store.set("s.lab", weight=2)
    add_starters(store, [])
    assert [(r.starter, r.once) for r in store.rooms()] == [(True, "dungeon")] * 2
    kept = store.harvest(sketch(BEFORE, id="s")).kept
    assert [(r.starter, r.once, r.weight) for r in kept] == [(False, "floor", w) for w in (2, 1)]


def test_a_harvest_remembers_the_ways_in_and_the_stairs(store):
    rows = ["  .     ", " #+##   ", " L...#  ", " .......", " ....   "]
    stairs = [Thing("exit", 4, 4, "well", "west", lock="red")]
    store.harvest(sketch(rows, id="s", things=stairs))
    room = Store(store.path).get("s.lab").drawn
    assert (room.squares, room.things, room.doorways) == (("....",) * 3, (), ())
    assert room.former_ways == ((1, 0, 0), (3, 1, 1))
    assert room.stairs == (Thing("exit", 3, 2, "well", "west"),)
    assert room.notices == ("Its exit is laid only when the room is a floor's exit.",)
    lying = turned(room, True, 1)
    assert lying.former_ways == ((2, 2, 1), (1, 0, 0))
    assert lying.stairs == (Thing("exit", 0, 0, "well", "south"),)


CAGE = ["#######", "#L....#", "#.###.#", "#.#...#", "#.###.#", "#.....#", "#######"]


@pytest.mark.parametrize(
    "opener", [Thing("switch", 0, 3), Thing("switch", 1, 5), Thing("key", 5, 5)]
)
def test_a_gate_stays_with_what_opens_it_in_the_same_room(store, opener):
    things = [Thing("door", 4, 3, lock="cage"), replace(opener, opens="cage")]
    [stored] = store.harvest(sketch(CAGE, id="s", things=things)).kept
    room = stored.drawn
    left = min(opener.x, 1)
    assert list(room.things) == [thing.moved(thing.x - left, thing.y - 1) for thing in things]
    assert room.notices == ()
    floor = rw.grow(prefabs=room, rooms=4, locks=0, bare=True, seed=1)
    [lock] = [thing.lock for thing in floor.things if thing.lock]
    assert [thing.type for thing in floor.things if thing.opens == lock] == [opener.type]


def test_a_pair_of_lifts_stays_and_a_lone_one_goes(store):
    lifts = [Thing("lift", 1, 0, link="a"), Thing("lift", 1, 1, link="a")]
    things = [*lifts, Thing("lift", 3, 2, link="b"), Thing("lift", 6, 2, link="b")]
    harvest = store.harvest(sketch(["6666", "L... ..", ".... .."], id="s", things=things))
    room = harvest.kept[0].drawn
    assert list(room.things) == lifts
    assert room.notices == ("Left out, as ties to the rest of the sheet: lift.",)


def test_any_sheet_id_gives_room_ids_of_its_own(store):
    names = ["a b", "a-b", "A-B", "../a/b", "a.b", "'; DROP TABLE rooms; --", "é" * 500, "\0"]
    for name in names:
        store.harvest(sketch(["L.", ".."], id=name))
    assert sorted(room.sheet for room in store.rooms()) == sorted(names)
    assert all(room.id.isprintable() and not set(room.id) & set("/ '") for room in store.rooms())


def test_a_sheet_with_neither_id_nor_file_is_refused(store):
    with pytest.raises(BadInput, match="Give it an id"):
        store.harvest(sketch(["L.", ".."]))
