import io
import zipfile
from urllib.parse import quote

import pytest
from served import client_of, room_sheet, sheet

import roomwright as rw
from roomwright.formats.writing import FORMATS, render
from roomwright.generate.sizes import SIZES
from roomwright.themes.loading import BUILT_IN, built_in_text


def floor_of(client, file):
    return rw.load(client.sheets / f"{file}.json")


def test_grow_harvests_other_sheets_first_and_leaves_the_drawing_alone(client):
    client.save("vats", room_sheet("VAT", id="vats"))
    client.save("words", sheet(description="A small floor with a vat room. Use my rooms.", seed=3))
    before = (client.sheets / "words.json").read_bytes()
    (file,) = client.grow("words")
    floor = floor_of(client, file)
    assert "vats.vat" in [room.template for room in floor.rooms]
    assert (client.sheets / "words.json").read_bytes() == before
    assert client.get(f"/api/sheets/{file}").json()["source"] == "words"
    same = rw.grow(sheet=client.sheets / "words.json", store=client.studio.store)
    assert (floor.squares, floor.things) == (same.squares, same.things)


def test_grow_uses_the_store_unless_the_words_say_otherwise(client):
    client.save("hall", room_sheet("VAT"))
    floor = floor_of(client, *client.grow("hall"))
    assert floor.generator["templates"] == "store"
    assert [room.kind for room in floor.rooms if room.source == "pinned"] == ["VAT"]


def test_another_seed_keeps_the_words_the_theme_the_layout_and_the_drawing(client):
    client.save("hall", room_sheet("VAT", description="small", name="Hall"))
    (first,) = client.grow("hall", theme="crypt", algorithm="bsp", seed=1)
    floor = floor_of(client, *client.grow(first, seed="two"))
    asked = [floor.generator[name] for name in ("words", "theme", "algorithm", "seed")]
    assert (asked, floor.name) == (["small", "crypt", "bsp", "two"], "Hall, seed two")
    assert [room.kind for room in floor.rooms if room.source == "pinned"] == ["VAT"]
    client.delete("/api/sheets/hall")
    assert "is gone" in floor_of(client, *client.grow(first, seed=3)).unmet[-1]


def test_kept_rooms_are_pinned_and_the_rest_regrown(client):
    client.save("words", sheet(description="medium"))
    (first,) = client.grow("words", seed=1)
    kept = floor_of(client, first).rooms[1]
    floor = floor_of(client, *client.grow(first, seed=2, keep=[kept.id]))
    pinned = [(r.kind, r.width, r.height) for r in floor.rooms if r.source == "pinned"]
    assert pinned == [(kept.kind, kept.width, kept.height)]


def test_a_floor_too_large_for_a_sheet_comes_as_pages(client):
    client.save("words", sheet(description="50 rooms"))
    files = client.grow("words", seed=1)
    assert len(files) == 2
    assert [client.get(f"/api/sheets/{file}").json()["pages"] for file in files] == [files, files]
    assert rw.check(*(floor_of(client, file) for file in files))
    client.delete(f"/api/sheets/{files[1]}")
    assert client.get(f"/api/sheets/{files[0]}").json()["pages"] == files[:1]


@pytest.mark.parametrize("words", ["501 rooms", "300 labs and 300 vat rooms"])
def test_too_many_rooms_are_refused(client, words):
    client.save("words", sheet(description=words))
    answer = client.post("/api/grow", json={"file": "words"})
    assert (answer.status_code, "at most 500" in answer.json()["detail"]) == (400, True)


def test_a_theme_in_the_workspace_is_offered_and_a_broken_one_reported(client):
    themes = client.sheets.parent / "themes"
    themes.mkdir()
    (themes / "mine.toml").write_text(built_in_text("crypt").replace("OSSUARY", "BONE_PIT"))
    (themes / "torn.toml").write_text("[kinds")
    settings = client.get("/api/settings").json()
    assert [theme["name"] for theme in settings["themes"]] == [*BUILT_IN, "mine.toml"]
    assert "torn.toml" in settings["problems"][0]
    assert settings["sizes"] == {name: list(band) for name, band in SIZES.items()}
    client.save("words", sheet(description="small, with a tomb"))
    floor = floor_of(client, *client.grow("words", theme="mine.toml"))
    assert "TOMB" in [room.kind for room in floor.rooms]


def test_only_changed_sheets_are_harvested_even_after_a_restart(client):
    base = client.save("a", room_sheet("VAT", id="a"))["revision"]
    client.save("b", room_sheet("LAB", id="b"))
    assert client.post("/api/harvest").json()["kept"] == 2
    assert client.delete("/api/rooms/b.lab").status_code == 204
    client.save("a", room_sheet("STORAGE", id="a"), base)
    with client_of(client.sheets.parent) as restarted:
        assert restarted.post("/api/harvest").json()["sheets"] == ["a"]
        assert restarted.kinds() == ["STORAGE"]


def test_a_deleted_store_is_filled_again(client):
    client.save("a", room_sheet("VAT"))
    client.post("/api/harvest")
    client.studio.store.close()
    (client.sheets.parent / "roomwright.db").unlink()
    client.post("/api/harvest")
    assert client.kinds() == ["VAT"]


def test_the_store_is_filtered_paged_and_changed(client):
    for file, kind in (("a", "VAT"), ("b", "VAT"), ("c", "LAB")):
        client.save(file, room_sheet(kind, id=file))
    client.post("/api/harvest")
    plain = client.studio.store.add(rw.room([[1, 1], [1, 1]]))
    page = client.get("/api/rooms?kind=vat&offset=1&limit=1").json()
    assert (page["total"], [room["file"] for room in page["rooms"]]) == (2, ["b"])
    assert page["rooms"][0]["drawing"]["squares"] == ["...."] * 3
    assert [room["id"] for room in client.get("/api/rooms?kind=").json()["rooms"]] == [plain.id]
    client.patch("/api/rooms/a.vat", json={"turn": True})
    changed = client.patch("/api/rooms/a.vat", json={"weight": 2}).json()
    assert (changed["weight"], changed["turn"]) == (2, True)
    assert client.patch("/api/rooms/a.vat", json={"weight": -1}).status_code == 400
    assert client.delete("/api/rooms/none").status_code == 404


def test_every_format_downloads_as_the_library_writes_it(client):
    client.save("words", sheet(description="small, one secret room", name="Größe"))
    (file,) = client.grow("words", seed=1)
    floor = floor_of(client, file)
    # The seed would let a player grow the master's copy.
    floor.name = "Größe"
    offered = [line["name"] for line in client.get("/api/settings").json()["formats"]]
    assert offered == [*FORMATS, "contact"]
    for name in FORMATS:
        query = {"format": name, "player": True}
        query |= {"pixels": 4} if "pixels" in FORMATS[name].options else {}
        answer = client.get(f"/api/sheets/{file}/export", params=query)
        stem = "größe-players" + f"-{name}" * (name in ("board", "digits"))
        files = render(floor, stem=stem, **query)
        assert quote(stem) in answer.headers["content-disposition"]
        if len(files) > 1:
            archive = zipfile.ZipFile(io.BytesIO(answer.content))
            assert {member: archive.read(member) for member in archive.namelist()} == files
        else:
            assert [answer.content] == list(files.values()), name
    contact = client.get("/api/sheets/words/export?format=contact&pixels=8")
    assert contact.content.startswith(b"\x89PNG")


def inspect(client, content):
    answer = client.post("/api/inspect", json={"sheet": content})
    assert answer.status_code == 200, answer.text
    return answer.json()


@pytest.mark.parametrize("padding", [0, 3000], ids=["in place", "in a worker"])
def test_inspecting_says_why_each_room_is_not_kept(client, padding):
    notes = [(0, "VAT."), (6, "LAB."), (7, "STORAGE."), (9, "DEN.")]
    found = inspect(
        client,
        sheet(
            ["." * 2 + " .. .. .."] * 2 + [" " * min(padding, 900)] * (padding // 100),
            notes=[{"x": x, "y": 0, "text": text} for x, text in notes],
            things=[
                {"type": "prop", "x": x, "y": y, "solid": True} for x in (9, 10) for y in (0, 1)
            ],
        ),
    )
    vat, unnamed, torn, full = found["rooms"]
    assert [room["kept"] for room in found["rooms"]] == [True, False, False, False]
    assert (vat["kind"], vat["note"], vat["remarks"]) == ("VAT", {"x": 0, "y": 0}, [])
    assert "no kind" in unnamed["remarks"][0]
    assert "2 kind notes" in torn["remarks"][0]
    assert "nothing to walk on" in full["remarks"][0]
    assert (found["problems"], found["unreached"]) == ([], [])
    assert not (client.sheets.parent / "roomwright.db").exists()


def test_inspecting_says_why_a_room_is_not_reached(client):
    things = [{"type": "entrance", "x": 0, "y": 0}, {"type": "door", "x": 2, "y": 0, "lock": "red"}]
    notes = [{"x": x, "y": 1, "text": "LAB."} for x in (0, 4)]
    found = inspect(client, sheet([".....", ".. .."], things=things, notes=notes))
    assert [room["reached"] for room in found["rooms"]] == [True, False]
    assert "out of reach" in found["rooms"][1]["remarks"][0]
    assert ("red" in found["problems"][0]["text"], found["problems"][0]["at"]["x"]) == (True, 2)
    assert [4, 1] in found["unreached"]


def test_inspecting_reads_the_words_and_names_a_drafted_sheet(client):
    found = inspect(client, sheet(description="a small crypt, no watter"))
    assert (found["theme"], "water" in found["words"]["ignored"][0]) == ("crypt", True)
    (room,) = inspect(client, room_sheet("VAT", draftNote="by a program"))["rooms"]
    assert (room["kept"], "draftNote" in room["remarks"][0]) == (False, True)
