import statistics
from importlib.resources import files

import pytest
from laying import LAYOUTS, distances

import roomwright as rw
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet, Thing

BUDGETED = ("monster", "item", "trap")


def spent(floor, type):
    return sum(thing.cost for thing in floor.things if thing.type == type)


@pytest.mark.parametrize("theme", ["facility", "crypt"])
@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_budgets_are_used_and_never_overspent(algorithm, theme):
    used = []
    for seed in range(12):
        floor = rw.grow("large", seed=seed, algorithm=algorithm, theme=theme, depth=1 + seed % 5)
        for type in BUDGETED:
            budget = floor.generator["budgets"][type]
            assert spent(floor, type) == budget["spent"] <= budget["budget"]
            used.append(budget["spent"] / budget["budget"])
        steps = distances(floor, floor.entrance)
        assert min(steps[t.x, t.y] for t in floor.things if t.type == "monster") > 5
        assert len({(thing.x, thing.y) for thing in floor.things}) == len(floor.things)
    assert statistics.median(used) > 0.85


def test_budgets_follow_the_size_the_depth_and_the_words():
    def budget(words="", **options):
        return rw.grow(words, seed=1, **options).generator["budgets"]["monster"]["budget"]

    usual = budget(rooms=20)
    assert budget(rooms=40) == budget(rooms=20, depth=5) == 2 * usual
    assert budget("no monsters", rooms=20) == 0 < budget("few monsters", rooms=20) < usual


def test_difficulty_rises_toward_the_exit():
    near, far = 0, 0
    for seed in range(20):
        floor = rw.grow(rooms=20, seed=seed)
        steps = distances(floor, floor.entrance)
        middle = statistics.median(steps.values())
        for thing in floor.things:
            if thing.type == "monster":
                near += thing.cost * (steps[thing.x, thing.y] <= middle)
                far += thing.cost * (steps[thing.x, thing.y] > middle)
    assert far > 1.5 * near


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_every_side_branch_ends_in_something(algorithm):
    for seed in range(15):
        floor = rw.grow("large", seed=seed, algorithm=algorithm)
        worth = {(t.x, t.y) for t in floor.things if t.type in ("item", "key", "exit", "entrance")}
        for room in floor.rooms:
            if len(room.doors) == 1 and room.role not in ("boss", "key"):
                assert worth.intersection(room.squares()), (seed, room)


def test_drawn_things_count_against_the_budget():
    things = [
        Thing("monster", 0, 0, "wyrm", cost=7),
        Thing("monster", 1, 0, "rogue guard"),
        Thing("monster", 2, 0, "stranger"),
    ]
    den = make_room(Sheet(["...."] * 4, things=things), "den")
    floor = rw.grow(rooms=10, seed=1, prefabs=[den])
    generated = sum(t.cost for t in floor.things if t.type == "monster" and t.by == "generator")
    budget = floor.generator["budgets"]["monster"]
    assert budget["spent"] == generated + 7 + 3 + 1 <= budget["budget"]


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_new_stocking_tables_move_no_wall(tmp_path, algorithm):
    text = (files("roomwright.themes") / "facility.toml").read_text(encoding="utf-8")
    text = text.replace("monster = 2\n", "monster = 5\n").replace("solid = true", "solid = false")
    text = text.replace('"lab rat" = { cost = 1 }', '"lab rat" = { cost = 3, weight = 9 }')
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    for seed in range(8):
        usual = rw.grow("large", seed=seed, algorithm=algorithm)
        mine = rw.grow("large", seed=seed, algorithm=algorithm, theme=tmp_path / "mine.toml")
        assert (mine.squares, mine.heights, mine.rooms) == (
            usual.squares,
            usual.heights,
            usual.rooms,
        )
        assert mine.things != usual.things
