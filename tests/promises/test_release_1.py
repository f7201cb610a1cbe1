"""What worked with release 1 works today. That release is run beside today's code to show it."""

import contextlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
from releases import RELEASE_1, ROOT, WHY_NOT, environment, unpack
from served import client_of, room_sheet

import roomwright as rw


def run_program(source, folder):
    command = [sys.executable, Path(__file__).with_name("program.py")]
    done = subprocess.run(
        command, cwd=folder, env=environment(source), capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    found = SimpleNamespace(**json.loads(done.stdout), source=source, folder=folder)
    assert Path(found.home).is_relative_to(source)
    return found


@pytest.fixture(scope="module")
def then(tmp_path_factory):
    source = unpack(RELEASE_1, tmp_path_factory.mktemp("release")) or pytest.skip(WHY_NOT)
    return run_program(source, tmp_path_factory.mktemp("then"))


@pytest.fixture(scope="module")
def now(then, tmp_path_factory):
    return run_program(ROOT / "src", tmp_path_factory.mktemp("now"))


def test_every_command_and_flag_remains(then, now):
    assert then.commands.keys() <= now.commands.keys()
    for name, old in then.commands.items():
        new = now.commands[name]
        assert new["takes a value"] == old["takes a value"], name
        assert new["repeats"] >= old["repeats"], name
        assert not new["choices"] or set(old["choices"] or [None]) <= set(new["choices"]), name
    known = {name.split()[0] for name in then.commands}
    for name, new in now.commands.items():
        if new["required"] and name.split()[0] in known:
            assert then.commands[name]["required"], name


def test_every_python_name_remains_with_its_arguments(then, now):
    def among(arguments, kind):
        return [name for name, how, _ in arguments or () if kind in how]

    assert then.names.keys() - now.names.keys() == set()
    for name, old in then.names.items():
        new = now.names[name]
        assert (old is None) == (new is None), name
        assert among(new, "POSITIONAL")[: len(among(old, "POSITIONAL"))] == among(old, "POSITIONAL")
        assert set(among(old, "KEYWORD")) <= set(among(new, "KEYWORD")), name
        for argument, _, is_required in new or ():
            assert not is_required or [argument, True] in [each[::2] for each in old], name


def test_every_call_still_succeeds_and_writes_the_same_files(then, now):
    for call, old in then.calls.items():
        new = now.calls[call]
        assert (old["exit"], new["exit"]) == (0, 0), (call, old["said"], new["said"])
        assert new["files"] == old["files"] or call == "init", call
    assert set(then.calls["init"]["files"]) <= set(now.calls["init"]["files"])


def lost(old, new, place=""):
    """The fields of some JSON that another lacks, or has with another type."""
    if old is None or new is None:
        return []
    if type(old) is not type(new) and {type(old), type(new)} != {int, float}:
        return [place]
    if isinstance(old, list):
        return lost(old[0], new[0], f"{place}[0]") if old and new else []
    if not isinstance(old, dict) or old.get("format") == "roomwright-sheet":
        return []
    gone = [f"{place}.{key}" for key in old if key not in new]
    return gone + [each for key in old for each in lost(old[key], new.get(key), f"{place}.{key}")]


def test_what_is_written_for_programs_keeps_its_fields(then, now):
    def read(name):
        return [json.loads((found.folder / name).read_text("utf-8")) for found in (then, now)]

    assert lost(*read("report.json")) == []
    old, new = read("mine.json")
    assert old.keys() <= new.keys()
    assert lost(old["generator"], new["generator"]) == []


def test_its_sheets_open_whole(then):
    paths = [path for path in then.folder.rglob("*.json") if path.name != "report.json"]
    assert len(paths) > 15
    for path in paths:
        assert rw.load(path).to_dict() == json.loads(path.read_text("utf-8")), path
    assert rw.check(*map(rw.load, then.folder.glob("deep-1-*.json")))
    assert rw.load(then.folder / "prefabs.tmx").to_dict() == then.from_tiled


def test_its_theme_and_legend_open_whole(then, now):
    assert now.den == then.den
    floor = rw.grow("large, two ossuaries", theme=then.folder / "theme.toml", seed=1)
    assert [room.kind for room in floor.rooms].count("OSSUARY") == 2


def test_its_store_opens_whole(then, tmp_path):
    with rw.Store(shutil.copy(then.folder / "roomwright.db", tmp_path)) as store:
        rooms = {room.id: room for room in store.rooms()}
        assert rooms.keys() == then.stored.keys()
        for id, old in then.stored.items():
            new = rooms[id].to_dict() | {"rows": list(rooms[id].drawn.squares)}
            assert {field: new[field] for field in old} == old
        floor = rw.grow("a den, use my rooms", store=store, seed=1)
        assert any(room.source == "store" for room in floor.rooms)


def use_every_route(client):
    """The status and content of each answer, by its route."""
    answers = {}

    def ask(route, query="", file="", **request):
        method, path = route.split()
        address = path.partition("{")[0] + file + path.partition("}")[2] + query
        answer = client.request(method, address, **request)
        is_json = answer.content and answer.headers["content-type"] == "application/json"
        answers[route + query] = answer.status_code, answer.json() if is_json else None
        return answers[route + query][1]

    ask("GET /api/openapi.json")
    ask("GET /api/settings")
    for file in ("lab", "hall"):
        ask("PUT /api/sheets/{file}", file=file, json={"sheet": room_sheet(file.upper(), id=file)})
    words = room_sheet("LAB", id="words", description="four rooms") | {"squares": [], "notes": []}
    ask("PUT /api/sheets/{file}", file="words", json={"sheet": words, "base": None})
    ask("POST /api/sheets", "?filename=cell.txt&legend=crawl", content=b"xxxx\nx..+\nx..x\nxxxx\n")
    ask("POST /api/inspect", json={"sheet": room_sheet("LAB"), "theme": "crypt"})
    ask("POST /api/harvest", "?theme=facility")
    wishes = {"file": "words", "seed": 7, "theme": "crypt", "algorithm": "bsp", "keep": []}
    floor = ask("POST /api/grow", json=wishes)["pages"][0]["file"]
    ask("GET /api/sheets/{file}", file=floor)
    ask("GET /api/sheets/{file}/mesh", file=floor)
    ask("GET /api/sheets/{file}/export", "?format=svg&player=true", file=floor)
    ask("GET /api/sheets/{file}/export", "?format=none", file=floor)
    [lab] = ask("GET /api/rooms", "?kind=LAB&offset=0&limit=1")["rooms"]
    [hall] = ask("GET /api/rooms", "?kind=HALL&limit=1")["rooms"]
    ask("PATCH /api/rooms/{id}", file=lab["id"], json={"weight": 3, "turn": True})
    ask("DELETE /api/rooms/{id}", file=hall["id"])
    trashed = ask("DELETE /api/sheets/{file}", file="words")["trashed"]
    ask("POST /api/trash/{trashed}/restore", file=trashed)
    ask("DELETE /api/sheets/{file}", file="hall")
    ask("GET /api/sheets")
    return answers


@contextlib.contextmanager
def server(source, folder):
    start = "from roomwright.cli import main; main()"
    command = [sys.executable, "-c", start, "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=folder, env=environment(source), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = process.stdout.readline().strip()
            with httpx2.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield client
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def workspace(then, tmp_path_factory):
    """A workspace that release 1's server made, and what it answered meanwhile."""
    folder = tmp_path_factory.mktemp("workspace")
    with server(then.source, folder) as client:
        return folder, use_every_route(client)


def test_every_route_answers_as_it_did(workspace, tmp_path):
    old = dict(workspace[1])
    with client_of(tmp_path) as client:
        new = use_every_route(client)
    was, is_now = (answers.pop("GET /api/openapi.json")[1]["paths"] for answers in (old, new))
    for path, methods in was.items():
        for method, route in methods.items():
            assert f"{method.upper()} {path}" in {asked.partition("?")[0] for asked in old}
            kept = {each["name"] for each in is_now[path][method].get("parameters", ())}
            assert {each["name"] for each in route.get("parameters", ())} <= kept, path
    for route, (status, content) in old.items():
        assert (new[route][0], lost(content, new[route][1])) == (status, []), route


def test_its_workspace_opens_whole(workspace):
    folder, old = workspace
    files = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("sheets/*.json")}
    with client_of(folder) as client:
        listed = client.get("/api/sheets").json()
        assert {each["file"]: each["problem"] for each in listed} == dict.fromkeys(files)
        assert {file: client.sheet(file) for file in files} == files
        client.post("/api/harvest")
        changed = old["PATCH /api/rooms/{id}"][1]
        rooms = {room["id"]: room for room in client.get("/api/rooms?limit=200").json()["rooms"]}
        assert (rooms[changed["id"]]["weight"], rooms[changed["id"]]["turn"]) == (3, True)
        trashed = old["DELETE /api/sheets/{file}"][1]["trashed"]
        assert client.post(f"/api/trash/{trashed}/restore").json()["file"] == "hall"
        assert client.grow(old["GET /api/sheets/{file}"][1]["file"], keep=[0])
