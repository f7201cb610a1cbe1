import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from served import room_sheet, sheet

import roomwright as rw


def test_a_saved_sheet_is_a_plain_file_with_its_unknown_fields(client):
    content = sheet(["..", "~#"], name="Größe", mine={"a": [1]})
    content["things"] = [{"type": "prop", "x": 0, "y": 0, "glow": 3}]
    client.save("größe", content)
    assert rw.load(client.sheets / "größe.json").to_dict() == content == client.sheet("größe")


def test_a_save_over_another_devices_edit_keeps_both(client):
    base = client.save("hall", sheet([".."], id="hall", name="Hall"))["revision"]
    client.save("hall", sheet(["..~"], id="hall", name="Hall"), base)
    late = client.save("hall", sheet([".._"], id="hall", name="Hall"), base)
    assert client.sheet("hall")["squares"] == ["..~"]
    assert client.sheet(late["file"])["squares"] == [".._"]
    assert late["id"] != "hall"
    assert late["name"] == "Hall (other version)"


def test_repeating_a_save_makes_no_further_copy(client):
    base = client.save("hall", sheet(["."]))["revision"]
    for squares in (["~"], ["_"]):
        assert client.save("hall", sheet(squares), base) == client.save(
            "hall", sheet(squares), base
        )
    assert len(list(client.sheets.iterdir())) == 2


def test_saves_at_the_same_moment_all_survive(client):
    base = client.save("hall", sheet(["#"]))["revision"]
    rows = ["." * length for length in range(1, 9)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda row: client.save("hall", sheet([row]), base), rows))
    assert sorted(rw.load(path).squares[0] for path in client.sheets.iterdir()) == rows


def test_a_new_sheet_never_takes_the_place_of_a_file_even_an_unreadable_one(client):
    client.sheets.mkdir()
    (client.sheets / "hall.json").write_text('{"format": "roomwright-sheet", "squ')
    saved = client.save("hall", sheet(["."], id="mine"))
    assert (saved["file"] != "hall", saved["id"]) == (True, "mine")
    problems = {entry["file"]: entry["problem"] for entry in client.get("/api/sheets").json()}
    assert "cut short" in problems["hall"]
    assert problems[saved["file"]] is None


def test_a_sheet_is_sent_again_only_when_its_file_changes(client):
    known = {"If-None-Match": '"{}"'.format(client.save("hall", sheet(["."]))["revision"])}
    assert client.get("/api/sheets/hall", headers=known).status_code == 304
    (client.sheets / "hall.json").write_text(json.dumps(sheet(["~~"])))
    assert client.get("/api/sheets/hall", headers=known).json()["sheet"]["squares"] == ["~~"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sheet(["?"]), "has '?' at x 0, y 0"),
        (sheet(["." * 1001]), "at most 1,000 squares a side"),
        (sheet(name="\ud800"), "half of a character"),
        (sheet(seed=float("nan")), "not a number"),
        (sheet(deep=json.loads("[" * 70 + "]" * 70)), "nests over"),
        (sheet(version=2), "Upgrade"),
    ],
)
def test_a_bad_sheet_is_refused_and_the_file_stays(client, content, cause):
    base = client.save("hall", sheet(["."]))["revision"]
    body = json.dumps({"sheet": content, "base": base})
    answer = client.put(
        "/api/sheets/hall", content=body, headers={"Content-Type": "application/json"}
    )
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
    assert client.sheet("hall")["squares"] == ["."]


def test_a_misspelt_field_is_named(client):
    answer = client.put("/api/sheets/hall", json={"sheet": sheet(), "bass": "x"})
    assert (answer.status_code, answer.json()["detail"][:9]) == (400, "body.bass")


def test_undoing_a_delete_brings_back_the_bytes_the_rooms_and_their_weights(client):
    client.save("hall", room_sheet("VAT", id="hall"))
    before = (client.sheets / "hall.json").read_bytes()
    client.post("/api/harvest")
    client.patch("/api/rooms/hall.vat", json={"weight": 3})
    deleted = client.delete("/api/sheets/hall").json()
    assert (deleted["rooms"], client.kinds(), client.get("/api/sheets").json()) == (1, [], [])
    assert client.post(f"/api/trash/{deleted['trashed']}/restore").json()["file"] == "hall"
    client.post("/api/harvest")
    assert (client.sheets / "hall.json").read_bytes() == before
    assert client.studio.store.get("hall.vat").weight == 3
    assert client.post(f"/api/trash/{deleted['trashed']}/restore").status_code == 404


def test_restoring_spares_a_newer_sheet_of_the_same_name(client):
    client.save("hall", sheet(["."]))
    trashed = client.delete("/api/sheets/hall").json()["trashed"]
    client.save("hall", sheet(["~"]))
    restored = client.post(f"/api/trash/{trashed}/restore").json()["file"]
    assert [client.sheet(file)["squares"] for file in ("hall", restored)] == [["~"], ["."]]


def test_deleting_a_copied_file_leaves_the_originals_rooms(client):
    client.save("hall", room_sheet("VAT", id="hall"))
    client.post("/api/harvest")
    client.save("copy", room_sheet("VAT", id="hall"))
    (problem,) = client.post("/api/harvest").json()["problems"]
    assert problem.startswith("sheets/copy.json: its id")
    client.delete("/api/sheets/copy")
    assert client.kinds() == ["VAT"]


def upload(client, filename, data, **query):
    return client.post("/api/sheets", params={"filename": filename, **query}, content=data)


def test_each_upload_of_a_sheet_gets_a_file_and_an_id_of_its_own(client):
    data = json.dumps(sheet([".."], id="hall")).encode()
    (first,), (second,) = (upload(client, "../hall.json", data).json() for _ in range(2))
    assert len({"hall", first["id"], second["id"]}) == 3
    assert {path.stem for path in client.sheets.iterdir()} == {first["file"], second["file"]}


def test_uploads_are_told_by_content_and_read_through_a_built_in_legend(client):
    (crawl,) = upload(client, "vault.des", b"xxx\nx.x\nxxx\n", legend="crawl").json()
    assert client.sheet(crawl["file"])["squares"] == ["###", "#.#", "###"]
    picture = io.BytesIO()
    Image.new("RGB", (3, 2), "white").save(picture, "png")
    (png,) = upload(client, "no-ending", picture.getvalue()).json()
    assert client.sheet(png["file"])["squares"] == ["...", "..."]
    refused = upload(client, "vault.des", b"xxx\nx.x\nxxx\n")
    assert (refused.status_code, "vault.des" in refused.json()["detail"]) == (400, True)


def test_the_example_is_laid_out_once_and_stays_deleted(client):
    client.studio.lay_out_example()
    assert client.sheet("waterworks")["name"] == "The waterworks"
    client.delete("/api/sheets/waterworks")
    client.studio.lay_out_example()
    assert client.get("/api/sheets").json() == []


def test_a_large_sheet_is_listed_with_a_small_preview(client):
    client.save("plain", sheet(["." * 900] * 600))
    (entry,) = client.get("/api/sheets").json()
    assert (entry["width"], entry["height"]) == (900, 600)
    assert entry["preview"]["squares"] == ["." * 150] * 100
