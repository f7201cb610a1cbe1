"""The store follows the sheets, whatever is done to their files outside the page."""

import json
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from served import client_of, room_sheet, sheet

import roomwright as rw
from roomwright import examples
from roomwright.designer import harvester, jobs
from roomwright.designer.errors import TooLong


def harvested(client):
    assert client.post("/api/harvest").json()["problems"] == []
    return client.kinds()


def write(client, name, content):
    client.sheets.mkdir(exist_ok=True)
    (client.sheets / name).write_text(content if isinstance(content, str) else json.dumps(content))


@pytest.mark.parametrize(
    ("becomes", "kinds"),
    [
        (None, []),
        (room_sheet("LAB", id="other"), ["LAB"]),
        (room_sheet("VAT", id="a", draftNote="by a program"), []),
        ('{"format": "roomwright-sheet", "squ', ["VAT"]),
    ],
    ids=["removed", "another id", "drafted", "half written"],
)
def test_a_file_changed_by_hand(client, becomes, kinds):
    write(client, "a.json", room_sheet("VAT", id="a"))
    assert harvested(client) == ["VAT"]
    write(client, "a.json", becomes) if becomes else (client.sheets / "a.json").unlink()
    assert harvested(client) == kinds


@pytest.mark.parametrize("id", [None, "a"])
def test_a_renamed_file_keeps_one_set_of_rooms_with_their_settings(client, id):
    write(client, "a.json", room_sheet("VAT", id=id))
    harvested(client)
    client.studio.store.set(client.studio.store.rooms()[0].id, weight=3)
    (client.sheets / "a.json").rename(client.sheets / "b.json")
    harvested(client)
    assert [(r["weight"], r["file"]) for r in client.get("/api/rooms").json()["rooms"]] == [
        (3, "b")
    ]


def test_rooms_harvested_from_elsewhere_stay_when_their_file_goes(client, tmp_path):
    (tmp_path / "far.json").write_text(json.dumps(room_sheet("VAT")))
    client.studio.store.harvest(rw.load(tmp_path / "far.json"))
    (tmp_path / "far.json").unlink()
    assert harvested(client) == ["VAT"]


def test_a_store_that_was_deleted_and_begun_again_is_filled_again(client):
    client.save("a", room_sheet("VAT"))
    harvested(client)
    client.studio.store.close()
    os.unlink(client.studio.store.path)
    client.studio.store.add(rw.room([[1, 1], [1, 1]]), "DEN")
    assert harvested(client) == ["DEN", "VAT"]


@pytest.mark.parametrize("release", [1, 2])
def test_a_removed_room_stays_out_when_the_workspace_moves(client, tmp_path, release):
    client.save("a", room_sheet("VAT", id="a"))
    harvested(client)
    client.delete("/api/rooms/a.vat")
    if release == 1:
        record = client.sheets.parent / ".roomwright" / "harvested.json"
        record.write_text(
            json.dumps(json.loads(record.read_text()) | {"store": client.studio.store.path})
        )
    shutil.copytree(client.sheets.parent, tmp_path / "moved")
    with client_of(tmp_path / "moved") as moved:
        assert harvested(moved) == []


@pytest.mark.parametrize(
    "name", ["Level 1: the gate.json", "why?.json", "UP.JSON", "a\\b #%41.json", "caf\udce9.json"]
)
def test_an_oddly_named_file_is_listed_saved_harvested_and_deleted(client, name):
    write(client, name, room_sheet("VAT"))
    (entry,) = client.get("/api/sheets").json()
    address = quote(entry["file"], safe="")
    base = client.get(f"/api/sheets/{address}").json()["revision"]
    assert client.save(address, room_sheet("LAB"), base)["file"] == entry["file"]
    assert (os.listdir(client.sheets), harvested(client)) == ([name], ["LAB"])
    assert harvested(client) == ["LAB"]
    trashed = client.delete(f"/api/sheets/{address}").json()["trashed"]
    assert client.post(f"/api/trash/{quote(trashed)}/restore").status_code == 200


@pytest.mark.parametrize("name", ["con", "NUL", "com1.old", "why%3F"])
def test_a_new_sheet_takes_a_name_that_windows_allows(client, name):
    file = client.save(name, sheet(["."], id="mine"))["file"]
    assert file.lower().split(".")[0] not in ("con", "nul", "com1", "why?")
    assert client.sheet(file)["id"] == "mine"


def test_untouched_examples_give_way_and_touched_ones_do_not(client):
    shutil.copytree(examples.FOLDER / "sheets", client.sheets)
    client.save("mine", room_sheet("VAT", id="mine"))
    client.save("words", sheet(description="A small floor with a vat room. Use my rooms."))
    for seed in range(8):
        rooms = client.sheet(*client.grow("words", seed=seed))["rooms"]
        laid = [room["template"] for room in rooms if room["source"] == "store"]
        assert "mine.vat" in laid
        assert not [id for id in laid if id.startswith("barrow")]
    opened = client.get("/api/sheets/waterworks").json()
    opened["sheet"]["things"].pop()
    client.save("waterworks", opened["sheet"], opened["revision"])
    harvested(client)
    assert not any(
        room.starter for room in client.studio.store.rooms() if room.sheet == "waterworks"
    )


def test_an_example_that_release_1_harvested_gives_way_too(client):
    client.studio.lay_out_example()
    harvested(client)
    store = client.studio.store
    store.remove(store.harvest(rw.load(client.sheets / "waterworks.json")).kept[0].id)
    harvested(client)
    assert [room.starter for room in store.rooms()] == [True] * 3


class Held(jobs.InPlace):
    """Harvests wait here until they are let go, and then meet the time limit."""

    def __init__(self):
        self.begun, self.released, self.harvests = threading.Event(), threading.Event(), 0

    def run(self, job, *arguments):
        if job is not jobs.harvest:
            return job(*arguments)
        self.harvests += 1
        self.begun.set()
        self.released.wait(60)
        raise TooLong("That took too long.")


def test_a_large_harvest_is_a_job_that_holds_up_nothing(client, monkeypatch):
    monkeypatch.setattr(harvester, "_MOST_SECONDS_WAITING", 0)
    client.studio.runner = held = Held()
    client.save("vast", room_sheet("HALL", 150, 150))
    client.save("small", room_sheet("VAT"))
    with ThreadPoolExecutor() as threads:
        long = threads.submit(client.post, "/api/harvest")
        try:
            assert held.begun.wait(60)
            grown = client.post("/api/grow", json={"file": "small"}).json()
            assert "still being stored" in grown["harvest"]["problems"][0]
            assert client.delete("/api/sheets/small").json()["rooms"] == 1
        finally:
            held.released.set()
    assert long.result().json()["problems"] == ["sheets/vast.json: That took too long."]
    assert (len(client.post("/api/harvest").json()["problems"]), held.harvests) == (1, 1)


def test_rules_are_set_on_the_room_that_is_drawn_on_a_square(client):
    notes = [{"x": x, "y": 0, "text": "VAT."} for x in (3, 6)]
    client.save("a", sheet([".. .. .."] * 2, notes=notes, id="a"))
    assert client.post("/api/sheets/a/room?x=0&y=0").status_code == 404
    id = client.post("/api/sheets/a/room?x=7&y=1").json()["id"]
    rules = {"role": "boss", "depths": [2, 5], "chance": 0.5, "once": "dungeon", "dead_end": True}
    assert client.patch(f"/api/rooms/{id}", json=rules).json().items() >= rules.items()
    changed = client.patch(f"/api/rooms/{id}", json={"role": None}).json()
    assert (id, changed["role"], changed["depths"]) == ("a.vat.2", None, [2, 5])


def test_a_floor_is_grown_round_a_sheet_as_wide_as_a_sheet_may_be(client):
    client.save("wide", sheet(["." * 1000] * 3, description="4 rooms"))
    assert len(client.sheet(*client.grow("wide", seed=1))["squares"][0]) > 1000
    client.save("full", sheet(["." * 1000] * 1000))
    assert "at most 600,000" in client.post("/api/grow", json={"file": "full"}).json()["detail"]
