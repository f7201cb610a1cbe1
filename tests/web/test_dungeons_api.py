"""A floor or a dungeon is one thing, however many sheets it has and whatever they are called."""

import base64
import io
import json
import zipfile

import pytest
from served import room_sheet, sheet

import roomwright as rw


@pytest.fixture(scope="module")
def parts():
    return rw.grow_dungeon("40 rooms", split=True, seed=1)[0]


def put(client, names, sheets):
    for name, one in zip(names, sheets, strict=True):
        client.save(name, one.to_dict())


def things_on_shelf(client):
    return sorted({json.dumps(entry["floors"]) for entry in client.get("/api/sheets").json()})


def load(client, file):
    return rw.load(client.sheets / f"{file}.json")


def upload(client, files, **options):
    listed = [
        {"name": name, "base64": base64.b64encode(data).decode()} for name, data in files.items()
    ]
    return client.post("/api/uploads", json={"files": listed, **options}).json()


def test_parts_are_joined_whatever_their_files_are_called_and_copies_are_told_apart(client, parts):
    put(client, ["zed", "other half"], parts)
    assert client.get("/api/sheets/zed").json()["pages"] == ["zed", "other half"]
    put(client, ["f-part1", "f-part2"], parts)
    client.save("alone", rw.grow("small", seed=1).to_dict())
    assert things_on_shelf(client) == [
        '[["alone"]]',
        '[["f-part1", "f-part2"]]',
        '[["zed", "other half"]]',
    ]


def test_parts_uploaded_one_by_one_are_one_floor(client, parts):
    files = [
        client.post(f"/api/sheets?filename=p{n}.json", content=json.dumps(part.to_dict())).json()[
            0
        ]["file"]
        for n, part in enumerate(parts)
    ]
    assert client.get(f"/api/sheets/{files[1]}").json()["pages"] == files


def test_rename_copy_download_delete_and_restore_take_every_part(client, parts):
    put(client, ["a", "b"], parts)
    renamed = client.patch("/api/sheets/b", json={"name": "Deep"}).json()
    assert [saved["name"] for saved in renamed] == ["Deep, part 1", "Deep, part 2"]
    copies = [
        saved["file"] for saved in client.post("/api/sheets/b/copy", json={"name": "Twin"}).json()
    ]
    assert client.get(f"/api/sheets/{copies[0]}").json()["pages"] == copies
    download = client.get("/api/sheets/b/export?format=sheet&whole=true")
    assert zipfile.ZipFile(io.BytesIO(download.content)).namelist() == [
        "deep-part-1.json",
        "deep-part-2.json",
    ]
    client.delete("/api/sheets/b?whole=true")
    assert things_on_shelf(client) == [json.dumps([copies])]
    (deleted,) = client.get("/api/trash").json()["deleted"]
    assert deleted["title"] == "Deep"
    assert client.post(f"/api/trash/{deleted['file']}/restore").json()["floors"] == [["a", "b"]]
    trashed = client.delete("/api/sheets/a?whole=true").json()["trashed"]
    assert client.delete(f"/api/trash/{trashed}").status_code == 204
    assert client.get("/api/trash").json()["total"] == 0


def drawing_of(floor, room):
    return room.kind, sorted(
        (x - room.x, y - room.y, floor.tile_at(x, y)) for x, y in room.squares()
    )


def test_rooms_are_kept_from_every_part(client, parts):
    put(client, ["a", "b"], parts)
    here, there = (next(room for room in part.rooms if not room.role) for part in parts)
    files = client.grow("a", seed=2, keep=[here.id], keep_too=[{"file": "b", "rooms": [there.id]}])
    regrown = [load(client, file) for file in files]
    kept = [drawing_of(p, room) for p in regrown for room in p.rooms if room.source != "rules"]
    assert sorted(kept) == sorted([drawing_of(parts[0], here), drawing_of(parts[1], there)])
    assert (bool(rw.check(*regrown)), regrown[0].unmet) == (True, [])
    assert sum(len(part.rooms) for part in regrown) == 40


def test_keeping_on_one_floor_of_a_dungeon_leaves_the_other_floors(client):
    client.save("words", sheet(description="small", name="Pit", choices={"floors": 3}))
    files = client.grow("words", seed=1)
    before = [load(client, file) for file in files]
    assert [floor.name for floor in before] == [f"Pit, seed 1, floor {n}" for n in (1, 2, 3)]
    again = client.grow(files[1], seed=2, keep=[before[1].rooms[1].id])
    after = [load(client, file) for file in again]
    assert [a.squares == b.squares for a, b in zip(before, after, strict=True)] == [
        True,
        False,
        True,
    ]
    assert (after[1].entrance, after[1].exits) == (before[1].entrance, before[1].exits)
    assert client.get(f"/api/sheets/{again[0]}").json()["floors"] == [[file] for file in again]
    assert len(client.grow(again[2], seed=3)) == 3


def test_another_seed_heeds_what_has_changed_on_the_source(client):
    base = client.save("words", sheet(description="6 rooms", id="words"))["revision"]
    (first,) = client.grow("words", seed=1)
    changed = sheet(description="9 rooms", id="words", choices={"theme": "crypt"})
    client.save("words", changed, base)
    floor = load(client, *client.grow(first, seed=2))
    assert (len(floor.rooms), floor.generator["theme"]) == (9, "crypt")


def test_a_glimpse_is_the_floor_that_its_seed_grows_and_is_not_saved(client):
    client.save("words", sheet(description="small"))
    glimpse = client.post("/api/glimpse", json={"file": "words"}).json()
    assert things_on_shelf(client) == ['[["words"]]']
    floor = load(client, *client.grow("words", seed=glimpse["seed"]))
    assert glimpse["preview"]["squares"] == floor.squares


def test_an_edited_part_is_checked_with_the_others(client, parts):
    put(client, ["a", "b"], parts)
    edited = parts[1].to_dict()
    assert client.post("/api/sheets/b/check", json={"sheet": edited}).json()["problems"] == []
    edited["things"] = [thing for thing in edited["things"] if thing["type"] != "lift"]
    found = client.post("/api/sheets/b/check", json={"sheet": edited}).json()
    assert "out of reach" in " ".join(problem["text"] for problem in found["problems"])
    assert found["unreached"]


def test_a_chosen_theme_that_beats_the_words_is_said_to(client):
    content = sheet(description="a small crypt", choices={"theme": "facility"})
    found = client.post("/api/inspect", json={"sheet": content}).json()
    assert found["theme"] == "facility"
    assert "but the facility is chosen" in " ".join(found["words"]["unmet"])
    assert "crypt" not in " ".join(found["words"]["understood"])


@pytest.mark.parametrize(
    "words", ["", "two labs", "a tiny crypt", "12 rooms, a small lab", "Huge. One boss."]
)
def test_a_size_replaces_whatever_size_the_words_had(client, words):
    sized = client.post("/api/size", json={"words": words, "size": "large"}).json()["words"]
    floor = rw.grow(sized, seed=1)
    assert (len(floor.rooms), floor.unmet) == (rw.size_in("large", 1), [])
    assert all(word in sized for word in ("lab", "crypt", "boss") if word in words)


def test_a_door_in_a_wall_is_pointed_out(client):
    content = room_sheet("LAB") | {
        "squares": ["..#", "..#"],
        "things": [{"type": "door", "x": 2, "y": 0}],
    }
    (problem,) = client.post("/api/inspect", json={"sheet": content}).json()["problems"]
    assert ("inside a wall" in problem["text"], problem["at"]) == (True, {"x": 2, "y": 0})


VAULT = b"xxxxxxx\nx..x..x\nx..+..x\nxxxxxxx\n"


def test_an_upload_can_be_kept_whole_with_a_legend_sent_beside_it(client):
    legend = b'[glyphs]\nx = "wall"\n'
    files = {"vault.txt": VAULT, "mine.toml": legend, "torn.json": b'{"format": "roomwright-sheet"'}
    answer = upload(client, files, rooms=True, kind="den")
    assert [problem.split(":")[0] for problem in answer["problems"]] == ["torn.json"]
    (room,) = client.studio.store.rooms()
    assert (room.kind, room.width, room.height, answer["maps"][0]["rooms"]) == (
        "DEN",
        7,
        4,
        [room.id],
    )


def test_a_tiled_map_comes_with_its_tileset_as_several_files_or_a_zip(client):
    files = {
        "maps/hall.tmx": b"""<map orientation="orthogonal" width="2" height="2"
            tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="../stone.tsx"/>
            <layer name="floor" width="2" height="2">
            <data encoding="csv">1,1,1,1</data></layer></map>""",
        "stone.tsx": b'<tileset name="stone" tilewidth="8" tileheight="8" tilecount="1"/>',
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    flat = {name.removeprefix("maps/"): data for name, data in files.items()}
    for sent in (flat, {"all.zip": packed.getvalue()}):
        (found,) = upload(client, sent)["maps"]
        assert client.sheet(found["sheets"][0]["file"])["squares"] == ["..", ".."]
    assert "stone.tsx" in upload(client, {"hall.tmx": flat["hall.tmx"]})["problems"][0]
    assert "cannot be unpacked" in upload(client, {"all.zip": packed.getvalue()[:80]})["detail"]


def test_a_plan_comes_back_from_its_chart_and_any_label_stays_a_label(client):
    text = rw.grow("large, a secret passage, a back way out", seed=3).to_dict()
    client.save("floor", text)
    plan = client.get("/api/sheets/floor/export?format=plan").text
    chart = client.post("/api/plan", json={"text": plan}).json()["chart"]
    assert len(chart["rooms"]) == len(text["rooms"])
    assert client.post("/api/plan", json={"chart": chart}).json()["chart"] == chart
    chart["rooms"][0]["label"] = 'a (big] "hall" --> x; 5%% off\nz'
    chart["links"][0] |= {"lock": "red|; x", "junction": None, "shortcut": False}
    again = client.post("/api/plan", json={"chart": chart}).json()["chart"]
    assert again["rooms"][0]["label"] == "a (big] 'hall' --> x; 5% off z"
    assert (again["rooms"][1:], again["links"][0]["lock"]) == (chart["rooms"][1:], "red x")


def test_another_seed_follows_the_plan_even_when_its_sheet_is_gone(client):
    client.save("plan", sheet(plan="start --> den --> exit"))
    (first,) = client.grow("plan")
    client.delete("/api/sheets/plan")
    assert {room.node for room in load(client, *client.grow(first)).rooms} == {
        "start",
        "den",
        "exit",
    }


def test_another_seed_is_the_floor_that_its_sheet_gives_with_that_seed(client):
    client.save("words", sheet(description="a small goblin cave, 30x30, wide corridors"))
    again = client.sheet(*client.grow(*client.grow("words", seed=1), seed=2))
    assert again == client.sheet(*client.grow("words", seed=2))
