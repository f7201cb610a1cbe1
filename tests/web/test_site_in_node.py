"""The built site's Python, in Node: the seed catalogue, and `grow` for games."""

import json
import re
import subprocess

import pytest
from outside import ROOT

import roomwright as rw
from roomwright.browser import games

_CATALOGUE = """
const { startPython } = await import(new URL("site/python.js", import.meta.resolve("roomwright")));
const python = await startPython();
python.mountNodeFS("/tests", process.argv[2]);
process.stdout.write(python.runPython(`
import runpy, sys
assert sys.platform == "emscripten"
runpy.run_path("/tests/generate/test_catalogue.py")["catalogue"]()`));
"""
_MORE = """
const prefabs = { tee: ["...", " . "] };
const options = { seed: 3, plan: "start --> exit", corridorWidth: 2, prefabs };
const refusal = await grow({ room: 5 }).catch((error) => `${error}`);
console.log(JSON.stringify([await grow(options), refusal]));
"""


@pytest.fixture
def game(site, tmp_path):
    """Runs a module in a project that has the site as its package `roomwright`."""
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules" / "roomwright").symlink_to(site)

    def run(code, *arguments):
        (tmp_path / "game.mjs").write_text(code, "utf-8")
        command = ["node", tmp_path / "game.mjs", *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout

    return run


def test_the_seeds_give_the_same_floors_under_pyodide(game):
    wanted = (ROOT / "tests" / "generate" / "catalogue.txt").read_text("utf-8")
    assert game(_CATALOGUE, ROOT / "tests") == wanted


def test_the_manuals_example_runs_and_its_types_hold(game, tmp_path):
    manual = (ROOT / "docs" / "site.md").read_text("utf-8")
    [example] = re.findall(r"^```js\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    *shown, last = game(example + _MORE).splitlines()
    assert "".join(shown).count("@") == 1
    floor, refusal = json.loads(last)
    tee = rw.room(["...", " . "], "tee")
    wanted = rw.grow(seed=3, plan="start --> exit", corridor_width=2, prefabs=[tee])
    assert (floor["squares"], floor["things"]) == (wanted.squares, wanted.to_dict()["things"])
    assert floor["walkable"] == wanted.walkable
    assert refusal.startswith("RoomwrightError: There is no option called 'room'")

    (tmp_path / "typed.mts").write_text(f'{example}// @ts-expect-error\ngrow({{ rooms: "5" }});')
    command = [ROOT / "node_modules/.bin/tsc", "--strict", "--noEmit", "--module", "nodenext"]
    done = subprocess.run([*command, "typed.mts"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_types_name_every_option():
    types = (ROOT / "src/roomwright/web/site/top/roomwright.d.ts").read_text("utf-8")
    options = types.partition("interface Options")[2].partition("\n}")[0]
    assert set(re.findall(r"^  (\w+)\?:", options, re.MULTILINE)) == set(games.option_names())


def test_a_floor_can_be_given_back_to_keep_its_rooms():
    floor = json.loads(games.grow('{"seed": 1, "rooms": 6}'))["floor"]
    again = json.loads(games.grow(json.dumps({"sheet": floor, "keep": [2], "seed": 2})))["floor"]
    assert [room["id"] for room in again["rooms"] if room["source"] == "pinned"] == [2]


@pytest.mark.parametrize(
    "options",
    [
        *("small", [], {"store": "a.db"}, {"theme": "a.toml"}, {"theme": []}, {"plan": 1}),
        *({"sheet": "a.json"}, {"prefabs": ["a.txt"]}, {"prefabs": {"a": 1}}, {"words": 5}),
        *({"rooms": 1.5}, {"seed": {}}, {"entrance": [1]}, {"keep": 3}, {"title": 3}),
    ],
)
def test_a_bad_option_is_an_error_with_a_reason(options):
    assert json.loads(games.grow(json.dumps(options)))["error"].endswith((".", "?"))
