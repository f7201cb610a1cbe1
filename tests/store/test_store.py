import os
import pickle
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from sketches import sketch

from roomwright.errors import BadInput
from roomwright.rooms.making import make_room
from roomwright.sheet import Note, Sheet, Thing, Tile
from roomwright.store import Store, add_rooms, add_starters, ids, schema, shelf_of


def room(name="den", width=2, kind=None):
    return make_room(Sheet(["." * width] * 2), name, kind)


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_reading_never_makes_a_file(store, tmp_path):
    assert store.rooms() == []
    assert shelf_of(store).size == 0
    for act in (store.get, store.remove, lambda id: store.set(id, weight=2)):
        with pytest.raises(BadInput, match="has no room 'den'"):
            act("den")
    assert os.listdir(tmp_path) == []


def test_sqlite_is_not_imported_until_there_is_a_file(store):
    code = """if True:
        import sys
        from roomwright.store import Store, shelf_of
        shelf_of(Store(sys.argv[1]))
        print("sqlite3" in sys.modules, "roomwright.rooms.finder" in sys.modules)"""
    assert python(code, store.path) == "False False\n"
    store.add(room())
    assert python(code, store.path) == "True False\n"


def test_where_the_store_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ROOMWRIGHT_STORE", raising=False)
    assert Store().path == str(tmp_path / "roomwright.db")
    monkeypatch.setenv("ROOMWRIGHT_STORE", "other.db")
    assert Store().path == str(tmp_path / "other.db")
    assert Store("given.db").path == str(tmp_path / "given.db")


@pytest.mark.parametrize("name", [":memory:", "what?mode=ro#100%.db", "new/földer/a b.db"])
def test_any_file_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Store(name).add(room())
    assert (tmp_path / name).is_file()
    assert len(Store(name).rooms()) == 1


def test_an_added_room_comes_back_whole(store):
    sheet = sketch(["#+##", "#L1#", "#g.#"], legend={"g": Tile("grate", True)})
    sheet.things += [Thing("doorway", 2, 2), Thing("exit", 1, 1, extra={"to": {"z": None}})]
    sheet.ceilings, sheet.extra = ["", " 5"], {"skin": {"layers": [1, 2]}}
    original = make_room(sheet, "Odd Room!", "LAB")
    id = store.add(original).id
    assert id.startswith("odd-room-")
    assert vars(Store(store.path).get(id).drawn) == vars(original) | {"name": id}


def test_adding_again_keeps_one_room_and_its_settings(store):
    id = store.add(room()).id
    store.set(id, weight=3, turn=True)
    again = store.add(replace(room(), notices=("Worded anew.",)))
    assert store.rooms() == [again]
    assert (again.id, again.weight, again.turn) == (id, 3, True)


def test_two_drawings_whose_ids_would_clash_are_both_kept(store, monkeypatch):
    digest = ids.digest
    monkeypatch.setattr(ids, "digest", lambda text: "0" * 8 + digest(text)[8:])
    add_rooms(store, [room(width=2), room(width=3), room(width=3)])
    assert [stored.width for stored in store.rooms()] == [2, 3]


def test_ids_do_not_depend_on_the_order_of_intake(tmp_path):
    steps = [lambda store, width=width: store.add(room(width=width)) for width in (2, 3, 4)]
    steps += [
        lambda store, id=id: store.harvest(sketch(["L. L.", ".. .."], id=id)) for id in ("a", "A")
    ]
    one, other = Store(tmp_path / "1.db"), Store(tmp_path / "2.db")
    for first, last in zip(steps, reversed(steps), strict=True):
        first(one)
        last(other)
    assert len(one.rooms()) == 7
    assert one.rooms() == other.rooms()


def test_kinds_are_spelled_one_way(store):
    store.add(room(kind="LAB"), kind=" guard  room")
    store.add(room("other"))
    assert [stored.kind for stored in store.rooms()] == ["GUARD ROOM", None]
    assert len(store.rooms("Guard Room")) == 1


def test_an_added_room_answers_to_its_name_while_no_other_has_it(store):
    assert store.add(room()) == store.get("den")
    store.add(room(width=3))
    with pytest.raises(BadInput, match="2 rooms are called den"):
        store.remove("den")


def test_each_setting_changes_alone(store):
    id = store.add(room()).id
    assert (store.set(id, turn=False).weight, store.set(id, weight=0).turn) == (1, False)
    assert shelf_of(store).size == 0
    assert (store.set(id, turn=None).turn, store.get(id).weight) == (None, 0)


@pytest.mark.parametrize(
    "misuse",
    [
        *(lambda s, w=w: s.set("den", weight=w) for w in (-1, float("nan"), 10**400, "2", True)),
        lambda store: store.set("den", turn="no"),
        lambda store: store.remove("den", "nothing"),
        lambda store: store.remove(["den"]),
        lambda store: store.get("\udcff"),
        lambda store: store.add([[1, 1]]),
        lambda store: store.add(room(), kind=""),
        lambda store: store.add(replace(room(), notes=(Note(0, 0, "", {"a": object()}),))),
        lambda store: store.harvest("sheet.json"),
        lambda store: Store(""),
        lambda store: Store(7),
    ],
)
def test_misuse_is_refused_and_changes_nothing(store, misuse):
    before = [store.add(room())]
    with pytest.raises(BadInput):
        misuse(store)
    assert store.rooms() == before


def test_starters_are_replaced_and_removed_as_a_set(store):
    own = store.add(room("pump"))
    add_starters(store, [room("pump", kind="VAT"), room("old")])
    store.set("starter-pump", weight=2)
    add_starters(store, [room("pump", 3, "VAT"), room("pump")])
    starters = [(r.id, r.width, r.weight) for r in store.rooms() if r.starter]
    assert starters == [("starter-pump", 3, 2), ("starter-pump+2", 2, 1)]
    assert [shelved.id for shelved in shelf_of(store).own.rooms] == [own.id]


def test_an_unchanged_store_is_not_read_again(store):
    id = store.add(room()).id
    shelf, statements = shelf_of(store), []
    store._database._connection.set_trace_callback(statements.append)
    assert shelf_of(store) is shelf
    assert shelf.fetch(id) is shelf.fetch(id)
    assert statements == ["PRAGMA data_version"]


def test_another_processs_change_is_seen_and_spares_unchanged_rooms(store):
    kept, gone = (stored.id for stored in add_rooms(store, [room("kept"), room("gone")]))
    before = shelf_of(store)
    drawn = before.fetch(kept)
    python("import sys, roomwright.store as s; s.Store(sys.argv[1]).remove('gone')", store.path)
    assert shelf_of(store).size == 1
    assert shelf_of(store).fetch(kept) is drawn
    assert before.fetch(gone).width == 2


def test_a_change_within_one_tick_of_the_clock_is_seen(store, monkeypatch):
    store.add(room())
    monkeypatch.setattr(store._database, "_look", lambda: (1,))
    assert store.get("den").weight == 1
    Store(store.path).set("den", weight=2)
    assert store.get("den").weight == 2


def test_a_redrawn_room_is_fetched_afresh(store):
    for row in ("L.", "L~"):
        store.harvest(sketch([row, ".."], id="s"))
        assert shelf_of(store).fetch("s.lab").squares[0] == row.replace("L", ".")


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
def test_a_file_that_is_swapped_or_deleted_is_noticed(store, tmp_path, put):
    with Store(tmp_path / "other.db") as other:
        theirs = other.add(room("theirs"))
    store.add(room())
    store.rooms()
    put(other.path, store.path)
    assert store.rooms() == [theirs]
    os.unlink(store.path)
    assert store.rooms() == []
    assert [store.add(room())] == Store(store.path).rooms()


def test_a_store_survives_closing_and_pickling(store):
    rooms = [store.add(room())]
    copy = pickle.loads(pickle.dumps(store))
    store.close()
    assert copy.rooms() == store.rooms() == rooms


def test_threads_share_a_store(store):
    def work(number):
        return shelf_of(store).size, store.get(store.add(room(f"r{number}")).id).drawn.name

    with ThreadPoolExecutor(8) as pool:
        names = [name for _, name in pool.map(work, range(32))]
    assert sorted(names) == [stored.id for stored in store.rooms()]


def test_an_older_store_is_upgraded_by_a_write_and_never_by_a_read(store, monkeypatch):
    rooms = [store.add(room())]
    before = Path(store.path).read_bytes()
    later = ("ALTER TABLE rooms ADD COLUMN mood TEXT", "UPDATE rooms SET weight = 7")
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, later))
    upgraded = [replace(stored, weight=7) for stored in rooms]
    assert Store(store.path).rooms() == upgraded
    assert Path(store.path).read_bytes() == before
    store.add(room("later"))
    assert store.rooms()[:1] == upgraded
    with closing(sqlite3.connect(store.path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)


def test_a_failed_upgrade_leaves_the_store_as_it_was(store, monkeypatch):
    rooms = [store.add(room())]
    with monkeypatch.context() as patch, pytest.raises(BadInput):
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM rooms", "?")))
        store.add(room("later"))
    assert store.rooms() == rooms
