"""The one table of names and colours, as Python reads it and as the page does."""

import itertools
import json
import math
import random
import subprocess

import outside
import pytest

from roomwright.draw import looks
from roomwright.themes.loading import BUILT_IN_NAMES, load_theme

TABLE = looks.shared_table("looks")
SECTIONS = ["prop", "light", "door", "monster", "item", "tile", "glow", "theme"]
IN_NODE = """
import { readFileSync } from "node:fs";
import { coloursFor, lookOf, tileColour } from "./src/roomwright/web/static/looks.js";
const { names, locks } = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify({
  looks: names.map(([section, name]) => [lookOf(section, name), tileColour(name)]),
  locks: locks.map((some) => some.map((lock) => coloursFor(some).get(lock))),
}));
"""


@pytest.mark.parametrize(
    ("name", "look"),
    [
        ("Bone Throne", "throne"),
        ("statue of a bell ringer", "statue"),
        ("heap of skulls", "bones"),
        ("benches", "bench"),
        ("weapon_rack", "weapons"),
        ("wine rack", "shelf"),
        ("footstool", "stool"),
        ("robin", None),
        ("constructor", None),
        ("", None),
    ],
)
def test_the_last_word_that_is_known_picks_the_look(name, look):
    assert looks.look_of("prop", name) == look


@pytest.mark.parametrize("name", ["looks", "symbols"])
def test_nothing_is_listed_twice(name):
    def checked(pairs):
        assert len(pairs) == len(dict(pairs))

    path = outside.ROOT / "src" / "roomwright" / "web" / "static" / f"{name}.json"
    json.loads(path.read_bytes(), object_pairs_hook=checked)


@pytest.mark.parametrize("section", SECTIONS)
def test_no_word_asks_for_two_looks(section):
    words = " ".join(TABLE[section].values()).split()
    assert [word for word in set(words) if words.count(word) > 1] == []


@pytest.mark.parametrize("theme", BUILT_IN_NAMES)
def test_a_themes_locks_can_be_told_apart(theme):
    colours = looks.colours_for(load_theme(theme).locks)
    for one, other in itertools.combinations(colours, 2):
        apart = math.dist(bytes.fromhex(colours[one][1:]), bytes.fromhex(colours[other][1:]))
        assert apart > 25, (one, other)


def test_the_page_makes_the_same_choices():
    rng = random.Random(3)
    odd = ["of", "with", "Old", "é", "\U0001f33f", "constructor", "7", "x"]
    names = []
    for section in SECTIONS * 150:
        words = " ".join(TABLE[section].values()).split() + odd * 8
        parts = [rng.choice(words) + rng.choice(["", "", "s", "es"]) for _ in range(3)]
        names.append([section, rng.choice([" ", "-", ""]).join(parts[: rng.randint(1, 3)])])
    labels = [*TABLE["locks"], "Red key", *odd, *range(12), *"abcdefgh"]
    locks = [rng.sample(labels, rng.randint(1, 30)) for _ in range(60)]
    done = subprocess.run(
        [outside.program("node"), "--input-type=module", "-e", IN_NODE],
        input=json.dumps({"names": names, "locks": locks}),
        capture_output=True,
        text=True,
        cwd=outside.ROOT,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "looks": [[looks.look_of(*pair), looks.tile_colour(pair[1])] for pair in names],
        "locks": [[looks.colours_for(some)[lock] for lock in some] for some in locks],
    }
