"""One drawing that plays differently each time."""

import random
from collections import Counter

import pytest
from laying import assert_sound

import roomwright as rw
from roomwright.proof.figures import figures
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet, Thing
from roomwright.themes.loading import load_theme


def grown(sheet, how, seed, **options):
    drawing = {"prefabs": [make_room(sheet, "mine")]} if how == "laid" else {"sheet": sheet}
    floor = rw.grow(seed=seed, **{"rooms": 6} | drawing | options)
    assert all(t.chance is None and t.one_of is None and t.name != "?" for t in floor.things)
    return floor


def drawn_things(floor):
    return [thing for thing in floor.things if thing.by is None]


@pytest.fixture(params=["laid", "pinned"])
def how(request):
    return request.param


def test_chance_and_one_of_are_rolled_and_paid_for(how):
    things = [
        Thing("monster", 1, 1, "imp", cost=2, chance=0.5),
        Thing("item", 2, 2, one_of=["cup", "ring"]),
        Thing("trap", 3, 3, "never", chance=0),
    ]
    sheet, found = Sheet(["....."] * 5, things=things), Counter()
    before = sheet.to_dict()
    for seed in range(30):
        floor = grown(sheet, how, seed)
        found.update(thing.name for thing in drawn_things(floor))
        spent = sum(thing.cost for thing in floor.things if thing.type == "monster")
        assert floor.generator["budgets"]["monster"]["spent"] == spent
    assert found.keys() == {"imp", "cup", "ring"}
    assert 7 < found["imp"] < 23
    assert found["cup"] + found["ring"] == 30
    assert sheet.to_dict() == before


def test_a_question_mark_is_drawn_from_the_tables(how):
    types = ("monster", "item", "trap", "prop")
    sheet = Sheet(["....."] * 5, things=[Thing(type, x, 2, "?") for x, type in enumerate(types)])
    theme, found = load_theme("crypt"), set()
    for seed in range(10):
        floor = grown(sheet, how, seed, theme="crypt")
        *paid, prop = drawn_things(floor)
        found.add(paid[0].name)
        assert all(thing.cost == theme.costs[thing.type, thing.name] for thing in paid)
        assert not theme.pieces[prop.name].solid
        assert all(each["spent"] <= each["budget"] for each in floor.generator["budgets"].values())
    assert len(found) > 2
    assert len(drawn_things(grown(sheet, how, 1, bare=True))) == 4
    assert len(drawn_things(grown(sheet, how, 1, words="no monsters"))) == 3


def test_variation_moves_no_wall(how):
    def squares(chance):
        things = [Thing("monster", 1, 1, "imp", chance=chance)]
        return grown(Sheet(["....."] * 5, things=things), how, 3).squares

    assert squares(0) == squares(0.5) == squares(None)


def test_what_the_walk_needs_never_vanishes(how):
    things = [Thing("door", 3, 1, lock="red", chance=0), Thing("key", 0, 0, opens="red", chance=0)]
    floor = grown(Sheet(["...#..", "......", "...#.."], things=things), how, 1)
    assert [thing.type for thing in drawn_things(floor)] == ["door", "key"]


def test_a_boulder_may_go_from_a_niche_but_not_from_a_way_round_a_lock():
    rows = ["#######", "#..#..#", "#.....#", "#..#..#", "#.....#", "#.#####", "#.#", "###"]
    things = [
        Thing("prop", x, y, name, solid=True, chance=0)
        for x, y, name in ((3, 4, "stays"), (1, 5, "goes"))
    ]
    things += [Thing("door", 3, 2, lock="red"), Thing("key", 1, 1, opens="red")]
    things += [Thing("entrance", 1, 2), Thing("exit", 5, 1)]
    floor = grown(Sheet(rows, things=things), "pinned", 1)
    assert [thing.name for thing in drawn_things(floor) if thing.type == "prop"] == ["stays"]
    assert_sound(floor)


def test_solid_things_come_and_go_and_the_floor_stays_sound(how):
    dice, gone, kept = random.Random(5), 0, 0
    for seed in range(30):
        rows = ["".join(dice.choice("......#") for _ in range(7)) for _ in range(6)]
        squares = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "."]
        things = [
            Thing("prop", *s, "rock", solid=True, chance=0.3) for s in dice.sample(squares, 14)
        ]
        floor = grown(Sheet(rows, things=things), how, seed, rooms=None)
        assert_sound(floor)
        for thing in things:
            thing.chance = None
        fixed = grown(Sheet(rows, things=things), how, seed, rooms=None)
        assert figures([floor])["loops"] == figures([fixed])["loops"]
        kept += len(drawn_things(floor))
        gone += 14 - len(drawn_things(floor))
    assert min(gone, kept) > 100
