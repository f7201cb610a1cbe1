"""The whole workspace as a zip."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
from outside import ROOT
from served import client_of, room_sheet

import roomwright as rw
from roomwright.store.records import checksum


@pytest.fixture
def other(tmp_path):
    with client_of(tmp_path / "other") as client:
        yield client


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return packed.getvalue()


def bring_in(client, data):
    answer = client.post("/api/workspace", content=data)
    assert answer.status_code == 200, answer.text
    return answer.json()


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def rooms(client):
    client.post("/api/harvest")
    return client.get("/api/rooms").json()["rooms"]


@pytest.fixture
def lived_in(client):
    """A drawing with a weighted room and a removed one, an added room, a theme and some trash."""
    client.studio.lay_out_example()
    for kind in ("LAB", "VAT", "CELL"):
        client.save(kind.lower(), room_sheet(kind, id=kind.lower()))
    client.grow("lab")
    client.patch("/api/rooms/lab.lab", json={"weight": 3, "role": "boss"})
    client.delete("/api/rooms/vat.vat")
    client.delete("/api/sheets/cell")
    client.studio.store.add(rw.room([[1, 1, 1], [1, 1, 1]], name="den"))
    (client.sheets.parent / "themes").mkdir()
    (client.sheets.parent / "themes" / "mine.toml").write_text('extends = "crypt"')
    client.studio.workspace.private("token").write_text("a secret")
    return client


def test_everything_arrives_in_a_new_workspace_and_only_once(lived_in, other):
    data = lived_in.get("/api/workspace").content
    assert not any("token" in name for name in zipfile.ZipFile(io.BytesIO(data)).namelist())
    other.studio.lay_out_example()
    rooms(other)
    result = bring_in(other, data)
    assert (result["sheets"], result["themes"], result["notices"]) == (3, 1, [])
    assert files_in(other.sheets) == files_in(lived_in.sheets)
    assert rooms(other) == rooms(lived_in)
    assert other.get("/api/trash").json() == lived_in.get("/api/trash").json()
    assert "mine.toml" in other.get("/api/settings").text
    assert bring_in(other, data) == {"sheets": 0, "themes": 0, "rooms": 0, "notices": []}


def test_unpacked_it_is_the_command_lines_folder(lived_in, other, run, tmp_path):
    zipfile.ZipFile(io.BytesIO(lived_in.get("/api/workspace").content)).extractall(tmp_path)
    listed = json.loads(run("list", "--json", "--store", "roomwright.db").stdout)
    assert [(room["weight"], room["role"]) for room in listed if room["id"] == "lab.lab"] == [
        (3, "boss")
    ]
    assert run("grow", "--sheet", "sheets/lab.json", "--theme", "themes/mine.toml").exit_code == 0


def test_a_folder_that_release_1_saved_comes_in_as_people_zip_it(other, tmp_path):
    [store, *_] = sorted((ROOT / "tests" / "released" / "v1").rglob("*.db"))
    shutil.copy(store, tmp_path / "old.db")
    files = {
        "My game/roomwright.db": store.read_bytes(),
        "My game/sheets/A Hall.JSON": room_sheet("LAB"),
        "My game/notes.txt": "",
        "__MACOSX/My game/sheets/._A Hall.JSON": "",
        "My game/.DS_Store": "",
    }
    result = bring_in(other, zipped(files))
    assert result["notices"] == [
        "These are no part of a workspace, and were left out: My game/notes.txt."
    ]
    assert other.sheet("A Hall")["squares"] == ["...."] * 3
    with rw.Store(tmp_path / "old.db") as old:
        assert other.studio.store.rooms() == old.rooms() != []


LITTER = (".DS_Store", "sheets/.DS_Store", "Thumbs.db", "sheets/desktop.ini")
MAKERS = {
    "macOS": lambda name: [f"My game/{name}", f"__MACOSX/My game/{name}".replace("/lab", "/._lab")],
    "PowerShell": lambda name: [f"My game/{name}".replace("/", "\\")],
    "tar": lambda name: [f"./{name}"],
    "unpacked into a folder of its own name": lambda name: [f"game/game/{name}"],
}


@pytest.mark.parametrize("names_for", MAKERS.values(), ids=MAKERS)
def test_a_workspace_that_was_zipped_again_comes_in_cleanly(lived_in, other, names_for):
    ours = zipfile.ZipFile(io.BytesIO(lived_in.get("/api/workspace").content))
    files = dict.fromkeys(("", "sheets/", "themes/", *LITTER), b"")
    files |= {name: ours.read(name) for name in ours.namelist()}
    data = zipped({theirs: files[name] for name in files for theirs in names_for(name)})
    assert bring_in(other, data)["notices"] == []
    assert files_in(other.sheets) == files_in(lived_in.sheets)
    assert rooms(other) == rooms(lived_in)


def test_a_member_with_no_name_is_passed_over(client):
    data = zipped({zipfile.ZipInfo(""): "x", "sheets/a.json": room_sheet("LAB")})
    assert bring_in(client, data) == {"sheets": 1, "themes": 0, "rooms": 0, "notices": []}


def test_where_two_workspaces_differ_both_are_kept(lived_in, other):
    other.save("lab", room_sheet("LAB", 9, 9, id="lab"))
    other.save("renamed", room_sheet("VAT", 8, 8, id="vat"))
    rooms(other)
    other.patch("/api/rooms/lab.lab", json={"weight": 5})
    (other.sheets.parent / "themes").mkdir()
    (other.sheets.parent / "themes" / "mine.toml").write_text('extends = "cave"')
    before = files_in(other.sheets)
    data = lived_in.get("/api/workspace").content
    notices = " ".join(bring_in(other, data)["notices"])
    assert all(part in notices for part in ("lab, vat", "lab.lab", "themes/mine.toml differs"))
    assert before.items() <= files_in(other.sheets).items()
    assert other.post("/api/harvest").json()["problems"] == []
    own = {(r["kind"], r["width"], r["weight"]) for r in rooms(other) if not r["starter"]}
    assert own == {("LAB", 9, 5), ("LAB", 4, 1), ("VAT", 8, 1), ("VAT", 4, 1), (None, 3, 1)}
    assert len(list(other.sheets.parent.glob("themes/*"))) == 2
    assert bring_in(other, data)["sheets"] == 0


def test_no_name_in_a_zip_leads_out_of_the_workspace(client, tmp_path):
    names = ["../sheets/a.json", "sheets/../../b.json", f"{tmp_path}/sheets/c.json"]
    names += ["..\\sheets\\d.json", "sheets/e/f.json", ".roomwright/token", "sheets/...json"]
    odd = ["sheets/con.json", "sheets/C:x.json", f"sheets/{'x' * 300}.json", "sheets/\n.json"]
    files = dict.fromkeys(names + odd, room_sheet("LAB"))
    result = bring_in(client, zipped(files | {"themes/t.toml": 'extends = "../../t.toml"'}))
    assert result["sheets"] == len(odd) == len(client.get("/api/sheets").json())
    assert {name.rpartition("/")[0] for name in files_in(tmp_path)} == {"workspace/sheets"}
    assert "../sheets/a.json" in result["notices"][0] and "extends" in result["notices"][1]


def store_after(tmp_path, statement, *values):
    with rw.Store(tmp_path / "made.db") as store:
        store.add(rw.room([[1, 1, 1], [1, 1, 1]], name="den"))
    with closing(sqlite3.connect(tmp_path / "made.db")) as connection:
        connection.execute(statement, values)
        connection.commit()
        return connection.serialize()


def test_a_stored_room_of_the_wrong_shape_is_left_out_by_name(client, tmp_path):
    values = ('{"squares": 7}', checksum(None, 3, 2, '{"squares": 7}'))
    store = store_after(tmp_path, "UPDATE rooms SET drawing = ?, checksum = ?", *values)
    [notice] = bring_in(client, zipped({"roomwright.db": store}))["notices"]
    assert "damaged" in notice and "den" in notice and rooms(client) == []


def test_a_zip_that_is_refused_changes_nothing(client, tmp_path):
    good = {"sheets/a.json": room_sheet("LAB")}
    view = store_after(tmp_path, "CREATE VIEW more AS SELECT 1")
    locked = bytearray(zipped(good))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    cases = [
        (bytes(locked), "has a password"),
        (b"not a zip", "cannot be unpacked"),
        (zipped(good)[:-30], "cut short"),
        (zipped(good, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"map.tmx": ""}), "no workspace"),
        (zipped(good | {"b/sheets/a.json": ""}), "more than one"),
        (zipped(good | {"sheets/big.json": bytes(65 * 2**20)}), "64 MB"),
        (zipped({f"sheets/{n}.json": "" for n in range(5_001)}), "5,000 files"),
        (zipped(good | {"roomwright.db": "not a store"}), "roomwright.db"),
        (zipped(good | {"roomwright.db": view}), "more than tables"),
    ]
    for data, reason in cases:
        answer = client.post("/api/workspace", content=data)
        assert answer.status_code == 400 and reason in answer.json()["detail"]
        assert files_in(client.sheets.parent) == {}


def test_a_zip_that_could_not_come_back_is_marked(lived_in):
    assert "Roomwright-Too-Large" not in lived_in.get("/api/workspace").headers
    for number in range(2):
        trashed = lived_in.studio.folder.trash.place(f"old{number}.0123abcd")
        trashed.write_bytes(b"!" * 33 * 2**20)
    answer = lived_in.get("/api/workspace")
    assert "Roomwright-Too-Large" in answer.headers
    assert lived_in.post("/api/workspace", content=answer.content).status_code == 400
