"""The outputs, on floors from the real generator."""

import json
import re
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from outside import ROOT, SAMPLES, load_judge
from pictured import colours_in, opened

import roomwright as rw
from roomwright.draw import inks
from roomwright.formats.player import players_copy
from roomwright.generate.options import LAYOUT_NAMES as NAMES
from roomwright.grid import AROUND, SIDES
from roomwright.sheet.validation import sheet_from_dict

WORDS = "a large crypt with two secret rooms"


def open_squares(sheet):
    ground = sheet.open_tiles
    return {(x, y) for y, row in enumerate(sheet.squares) for x, c in enumerate(row) if c in ground}


def found_without_searching(floor):
    ground = open_squares(floor) - {(t.x, t.y) for t in floor.things if t.type == "cover"}
    found = [tuple(floor.entrance)]
    for x, y in found:
        fresh = {(x + dx, y + dy) for dx, dy in SIDES} & ground
        ground -= fresh
        found += fresh
    return set(found)


@pytest.mark.parametrize("algorithm", NAMES)
@pytest.mark.parametrize("seed", range(6))
def test_the_players_copy_is_a_sound_floor_with_nothing_to_point_at_a_secret(algorithm, seed):
    floor = rw.grow(WORDS, seed=f"hush{seed}", algorithm=algorithm)
    assert any(room.role == "secret" for room in floor.rooms)
    copy = sheet_from_dict(players_copy(floor).to_dict())
    dx, dy = floor.entrance.x - copy.entrance.x, floor.entrance.y - copy.entrance.y
    shown = {(x + dx, y + dy) for x, y in open_squares(copy)}
    known = found_without_searching(floor)
    in_rooms = {at for room in floor.rooms for at in room.squares()}
    assert known & in_rooms <= shown <= known
    assert len(copy.rooms) == sum(not known.isdisjoint(room.squares()) for room in floor.rooms)
    assert not re.search("hush|secret|cover|monster|trap|boss", json.dumps(copy.to_dict()))
    for y, row in enumerate(copy.squares):
        for x in (x for x, char in enumerate(row) if char == "#"):
            assert any(copy.tile_at(x + i, y + j) not in "# " for i, j in AROUND)
    assert rw.check(copy).sound
    if judge := load_judge():
        assert judge(copy.to_dict()).faults() == []


def test_grown_floors_meet_the_schema():
    schema = json.loads((files("roomwright") / "sheet.schema.json").read_text())
    floors = [
        rw.grow(WORDS, seed=1, prefabs=[SAMPLES / "shrine.txt"], turn=True),
        rw.grow(sheet=rw.load(SAMPLES / "vat-hall.json"), seed=1),
        *rw.grow_dungeon(rooms=40, seed=1, split=True)[0],
    ]
    for sheet in (*floors, *map(players_copy, floors)):
        Draft202012Validator(schema).validate(sheet.to_dict())


def test_one_grow_writes_the_masters_and_the_players_copy(run):
    result = run("grow", WORDS, "-s", 1, "-o", "master.json", "--player-copy", "players.json")
    assert result.exit_code == 0
    assert rw.load("players.json") == players_copy(rw.load("master.json"))


def test_a_contact_sheet_shows_the_stored_rooms_in_the_floors(run):
    hall = SAMPLES / "vat-hall.json"

    def amber_in_halves():
        result = run("export", hall, "--format", "contact", "-o", "contact.png", "--pixels", 14)
        image = opened(Path("contact.png").read_bytes())
        width, height = image.size
        halves = (0, 0, width, height // 4), (0, height // 2, width, height * 9 // 10)
        return [inks.AMBER in colours_in(image.crop(half)) for half in halves], result.stderr

    amber, said = amber_in_halves()
    assert amber == [False, False] and "roomwright harvest --sheet" in said
    assert not Path("roomwright.db").exists()
    run("harvest", "--sheet", hall)
    amber, said = amber_in_halves()
    assert amber == [True, True] and "harvest" not in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [([], "-o contact.png"), (["-o", "c.svg"], "PNG"), (["-o", "c.png", "--player"], "--player")],
)
def test_a_contact_sheet_refuses_what_it_cannot_do(run, arguments, words):
    result = run("export", SAMPLES / "words-only.json", "--format", "contact", *arguments)
    assert result.exit_code == 2 and words in result.stderr


def test_the_manuals_python_runs_and_its_tcod_path_can_be_walked(run):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S):
        exec(block, names)
    floor, path = names["floor"], names["path"]
    assert (path[0], path[-1]) == (floor.entrance[::-1], floor.exits[0][::-1])
    assert all(floor.walkable[y][x] for y, x in path)
    assert names["visible"][path[0]] and not names["visible"].all()
