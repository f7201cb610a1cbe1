"""The browser's rules of walking against the proof's. The two share no code."""

import json
import random
import subprocess
from pathlib import Path

import outside
from walking import sheet

import roomwright as rw
from roomwright.proof.reach import unreached
from roomwright.proof.walkthrough import walkthrough

LEGEND = {"g": {"open": True}, "T": {}, "\U0001f33f": {"open": True}}
LABELS = ["red", "blue", 7, "7", 0, ""]
PARTS = [("door", "lock"), ("cover", "lock"), ("prop", "lock"), ("prop", "link")]
PARTS += [("key", "opens"), ("switch", "opens"), ("item", "opens"), *[("lift", "link")] * 3]


def in_node(cases):
    text = json.dumps([case | {"sheets": [s.to_dict() for s in case["sheets"]]} for case in cases])
    command = [outside.program("node"), Path(__file__).with_name("rules.mjs")]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def free_squares(sheets):
    return {
        (page, x, y)
        for page, one in enumerate(sheets)
        for y, row in enumerate(one.walkable)
        for x, is_free in enumerate(row)
        if is_free
    }


def scribble(rng, has_entrance):
    """A small sheet with anything anywhere, sound or not."""
    rows = [
        "".join(rng.choices(".~_# gT\U0001f33f", [20, 2, 1, 3, 1, 1, 1, 1], k=6)) for _ in "12345"
    ]
    rows[0] = "." + rows[0][1:]
    rows[4] = rows[4][: rng.randint(0, 6)]
    things = [("entrance", 0, 0)] * has_entrance
    for _ in range(rng.randint(3, 12)):
        kind, field = rng.choice(PARTS)
        fields = {field: rng.choice(LABELS), "solid": rng.random() < 0.15}
        things.append((kind, *divmod(rng.randrange(1, 30), 5), fields))
    heights = ["".join(rng.choices(" 0123", [3, 3, 5, 2, 1], k=6)) for _ in rows]
    return sheet(rows, *things, heights=heights, legend=LEGEND)


def test_both_reach_the_same_squares_on_random_sheets():
    rng = random.Random(4)
    floors = [[scribble(rng, not n) for n in range(rng.randint(1, 3))] for _ in range(1000)]
    crossed = 0
    for sheets, answer in zip(floors, in_node([{"sheets": f} for f in floors]), strict=True):
        reached = set(map(tuple, answer["reached"]))
        assert reached == free_squares(sheets) - set(unreached(sheets)), sheets[0].to_dict()
        crossed += any(page for page, _, _ in reached)
    assert crossed > 50


def test_the_proofs_walkthrough_can_be_walked_on_grown_floors():
    floors = [
        [rw.grow("a large floor with a secret room", seed=seed, algorithm=layout, locks=2)]
        for layout in ("grow", "bsp", "rooms")
        for seed in range(6)
    ]
    floors += [[rw.grow(words, seed=1)] for words in ("a maze with a chasm", "a frozen lake")]
    floors += rw.grow_dungeon(rooms=80, split=True, seed=1, locks=3, theme="crypt")
    ways = list(map(walkthrough, floors))
    assert {leg.action for way in ways for leg in way.legs} >= {"key", "lock", "lift"}

    cases = [{"sheets": f, "route": way.squares} for f, way in zip(floors, ways, strict=True)]
    for way, answer in zip(ways, in_node(cases), strict=True):
        trail = list(map(list, way.squares))
        assert answer == {"trail": trail, "ended": True, "steps": way.length}
    for sheets, answer in zip(floors, in_node([{"sheets": f} for f in floors]), strict=True):
        assert set(map(tuple, answer["reached"])) == free_squares(sheets)


def test_where_a_walk_begins():
    rows = ["#..#", "#..."]
    entered = sheet(rows, ("entrance", 3, 1), ("prop", 1, 0, {"solid": True}), ("door", 2, 1))
    cases = [
        ([entered], None, [0, 3, 1]),
        ([entered], (0, 2, 0), [0, 2, 0]),
        ([entered], (0, 0, 0), [0, 1, 1]),
        ([entered], (0, 2, 1), [0, 2, 0]),
        ([entered], (5, 0, 0), [0, 3, 1]),
        ([sheet(rows)], None, [0, 1, 0]),
        ([sheet(rows), entered], None, [1, 3, 1]),
        ([sheet([]), sheet(rows)], None, [1, 1, 0]),
        ([sheet(["#_"])], None, None),
    ]
    answers = in_node(
        {"sheets": sheets, "start": start and dict(zip(("page", "x", "y"), start, strict=True))}
        for sheets, start, _ in cases
    )
    assert [answer and answer["began"] for answer in answers] == [case[2] for case in cases]
