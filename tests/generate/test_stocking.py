import statistics
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path

import pytest
from laying import LAYOUTS, assert_sound, distances

import roomwright as rw
from roomwright.api import grow_prepared
from roomwright.generate.furnish.tables import Table
from roomwright.generate.wishes import RoomWish, ThingWish, Wishes
from roomwright.grid import clumps
from roomwright.preparation import prepare
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet, Thing
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.theme import Entry

BUDGETED = ("monster", "item", "trap")
WORTH_THE_WALK = ("item", "exit", "entrance")


def spent(floor, type):
    return sum(thing.cost for thing in floor.things if thing.type == type)


def held(floor, room, type):
    squares = set(room.squares())
    return [t for t in floor.things if t.type == type and (t.x, t.y) in squares]


def names(things):
    return Counter(thing.name for thing in things)


def of_type(floor, type):
    return [thing for thing in floor.things if thing.type == type]


def in_role(floor, role):
    return next(room for room in floor.rooms if room.role == role)


@cache
def large_floors(theme):
    return [rw.grow("large", seed=seed, theme=theme, depth=1 + seed % 3) for seed in range(9)]


def wished(seed, options=None, **wishes):
    """A floor from wishes as the words would leave them. All of them must be met."""
    request = prepare("a floor", **{"rooms": 14} | (options or {}))
    [[floor]] = grow_prepared(replace(request, wishes=Wishes(**wishes)), seed)
    assert floor.generator["unmet"] == []
    assert all(each["spent"] <= each["budget"] for each in floor.generator["budgets"].values())
    return floor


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
        worth = {(t.x, t.y) for t in floor.things if t.type in WORTH_THE_WALK}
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


@pytest.mark.parametrize("theme", BUILT_IN)
def test_rooms_are_furnished_and_about_half_are_quiet(theme):
    rooms = [(floor, room) for floor in large_floors(theme) for room in floor.rooms]
    assert statistics.mean(len(held(*each, "prop")) for each in rooms) >= 5
    assert 0.35 < statistics.mean(bool(held(*each, "monster")) for each in rooms) < 0.55
    for floor, room in rooms:
        if room.role in ("boss", "key", "treasure"):
            assert held(floor, room, "monster")
        if room.role in ("boss", "treasure", "secret"):
            assert held(floor, room, "item")
    for floor in large_floors(theme):
        assert_sound(floor)
        assert len({(thing.x, thing.y) for thing in floor.things}) == len(floor.things)
        solid = {(thing.x, thing.y) for thing in floor.things if thing.solid}
        assert solid.isdisjoint((d["x"], d["y"]) for room in floor.rooms for d in room.doors)


@pytest.mark.parametrize("name", BUILT_IN)
def test_monsters_share_a_room_only_with_their_own_group(name):
    theme, mixed = load_theme(name), 0
    groups = [{entry.name for entry in group} for group in theme.groups]
    for floor in large_floors(name):
        for room in floor.rooms:
            monsters = held(floor, room, "monster")
            sorts = names(monsters)
            mixed += len(sorts) > 1
            assert len(sorts) < 2 or any(sorts.keys() <= group for group in groups), sorts
            assert all(sorts[loner] <= 1 for loner in theme.loners)
            for swimmer in (monster for monster in monsters if monster.name in theme.swimmers):
                assert floor.tile_at(swimmer.x, swimmer.y) == "~"
    assert mixed


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_note_comes_twice_and_each_is_true(name):
    theme, checked = load_theme(name), 0
    for floor in [*large_floors(name), rw.grow(rooms=160, seed=1, theme=name)]:
        texts = [text for note in floor.notes if (text := note.text.partition(". ")[2])]
        assert len(set(texts)) == len(texts) >= min(len(floor.rooms), 60)
        for note in floor.notes[:30]:
            room, text = floor.room_at(note.x, note.y), note.text.partition(". ")[2]
            own = set(room.squares())
            tiles = {floor.tile_at(*square) for square in own}
            things = [thing for thing in floor.things if (thing.x, thing.y) in own]
            true = {
                room.role,
                *names(things),
                *(floor.legend[t].name for t in tiles & {*floor.legend}),
            }
            true |= {state for char, state in (("~", "water"), ("_", "pit")) if char in tiles}
            true |= {"first" if floor.generator["depth"] == 1 else "deeper"}
            true |= {"guarded" if held(floor, room, "monster") else "quiet"}
            true |= {"tall"} if floor.ceiling_at(note.x, note.y) > 3 else set()
            needs = {need for need, some in theme.kinds[room.kind].notes_if.items() if text in some}
            checked += len(needs)
            assert needs <= true, note
    assert checked > 10


def test_a_theme_lays_its_own_tiles():
    floor = wished(1, {"theme": "cave"}, room_wishes=[RoomWish(count=3, kind="VENT")])
    char, lava = next(each for each in floor.legend.items() if each[1].name == "lava")
    assert (lava.open, lava.transparent) == (False, True)
    assert "".join(floor.squares).count(char) > 9
    assert_sound(floor)
    assert rw.grow(theme="cave", seed=1, bare=True).legend.keys() <= {"="}


def test_a_theme_of_the_first_release_gets_furniture():
    floor = rw.grow(rooms=20, seed=1, theme=Path(__file__).parents[1] / "released/v1/theme.toml")
    assert len(of_type(floor, "prop")) > 3 * len(floor.rooms)
    assert_sound(floor)


@pytest.mark.parametrize("type", ["prop", "light", "monster", "item", "trap"])
def test_amounts(type):
    def count(amount):
        return sum(len(of_type(wished(s, amounts={type: amount}), type)) for s in range(4))

    assert 0 == count(0) < count(0.25) < count(1) < count(2)


@pytest.mark.parametrize(
    ("theme", "creature", "boss"),
    [
        ("cave", "goblin", "goblin chief"),
        ("crypt", "orc", "orc leader"),
        ("sewer", "rat", "the Rat King"),
    ],
)
def test_typed_creatures_fill_the_floor(theme, creature, boss):
    for seed in range(3):
        floor = wished(
            seed, {"theme": theme}, creatures=[creature], room_wishes=[RoomWish(role="boss")]
        )
        found = names(of_type(floor, "monster"))
        assert found.pop(boss) == 1
        assert found.most_common(1)[0][0] == creature
        assert all(name.startswith(creature) for name in found)


@pytest.mark.parametrize("type", BUDGETED)
@pytest.mark.parametrize("count", [(0, 0), (3, 3), (5, 7), (60, 60)])
def test_counts_are_kept_to(type, count):
    for seed in range(2):
        found = len(of_type(wished(seed, counts={type: count}), type))
        assert count[0] <= found <= count[1]


def test_traps_in_corridors():
    for seed in range(4):
        floor = wished(seed, things=[ThingWish("trap", None, 3, in_corridors=True)])
        assert [floor.room_at(t.x, t.y) for t in of_type(floor, "trap")].count(None) == 3


def test_a_room_holds_what_was_asked_even_past_the_usual_budget():
    things = (ThingWish("prop", "altar", 2), ThingWish("monster", "ogre", 3), ThingWish("trap"))
    rooms = [
        RoomWish(role="boss", monster="shaman", item="stolen relic", things=things),
        RoomWish(kind="FORGE", safe=True, called="cold forge"),
    ]
    for seed in range(5):
        floor = wished(seed, {"rooms": 4}, room_wishes=rooms)
        lair, forge = in_role(floor, "boss"), next(r for r in floor.rooms if r.kind == "FORGE")
        boss, second, *_ = sorted(held(floor, lair, "monster"), key=lambda thing: -thing.cost)
        assert (boss.name, boss.cost > second.cost) == ("shaman", True)
        assert names(held(floor, lair, "monster"))["ogre"] == 3
        assert names(held(floor, lair, "prop"))["altar"] == 2
        assert "stolen relic" in names(held(floor, lair, "item"))
        assert held(floor, lair, "trap")
        assert held(floor, forge, "monster") + held(floor, forge, "trap") == []
        assert "forge" in names(held(floor, forge, "prop"))
        assert "FORGE. Cold forge." in [note.text for note in floor.notes]
        assert_sound(floor)


def test_things_are_spread_over_the_floor_and_no_more_of_a_counted_monster():
    things = [ThingWish("monster", "skeleton", 2), ThingWish("prop", "piano", 4)]
    for seed in range(4):
        floor = wished(seed, {"theme": "crypt"}, things=[*things, ThingWish("trap", "pit trap", 3)])
        assert [names(floor.things)[name] for name in ("skeleton", "piano", "pit trap")] == [
            2,
            4,
            3,
        ]


def test_a_boss_rules_one_floor_of_a_dungeon():
    bosses = {entry.name for entry in load_theme("sewer").role_tables["boss"]["monster"]}
    floors = rw.grow_dungeon("large, with a boss", floors=4, seed=1, theme="sewer")
    found = names(thing for [floor] in floors for thing in floor.things if thing.name in bosses)
    assert list(found.values()) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("role", "type"), [("boss", "monster"), ("treasure", "item"), ("secret", "item")]
)
def test_a_drawn_room_gets_only_what_its_role_lacks(role, type):
    for own in ([], [Thing(type, 1, 1, "drawn")]):
        drawn = make_room(Sheet(["....."] * 5, things=own), "mine")
        drawn = replace(drawn, settings=drawn.settings._replace(role=role))
        floor = rw.grow(rooms=8, seed=1, prefabs=[drawn])
        room = next(room for room in floor.rooms if room.template == "mine")
        [thing] = [t for t in floor.things if floor.room_at(t.x, t.y) is room]
        assert (room.role, thing.type, thing.by) == (role, type, None if own else "generator")


def test_a_treasure_room_is_filled_though_drawn_things_have_spent_the_budget():
    hoard = make_room(Sheet(["..."] * 3, things=[Thing("item", 1, 1, "crown", cost=500)]), "hoard")
    floor = rw.grow("a treasure room", rooms=6, seed=1, prefabs=[hoard])
    assert len(held(floor, in_role(floor, "treasure"), "item")) == 1


@pytest.mark.parametrize("theme", BUILT_IN)
def test_no_trap_comes_again_while_the_theme_has_another(theme):
    usual = {entry.name for entry in load_theme(theme).tables["trap"] if entry.depth == 1}
    for words, seed in product(("", "large", "lots of traps", "4 traps"), range(5)):
        traps = names(of_type(rw.grow(words, theme=theme, seed=seed), "trap"))
        assert max(traps.values(), default=0) < 2 or usual <= traps.keys(), (words, seed)


def test_rooms_of_one_kind_do_not_share_a_trap():
    for seed in range(8):
        floor = rw.grow("a crypt with six tombs and 4 traps", rooms=9, seed=seed)
        assert list(names(of_type(floor, "trap")).values()) == [1] * 4


def test_a_table_is_dealt_in_rounds_that_wait_for_no_rare_entry():
    table = Table.of([Entry("coin", 1, 2), Entry("rope"), Entry("gem", 3), Entry("relic", 1, 0.1)])

    def next_of(most=9, **had):
        return {entry.name for entry in table.freshest(had, most).entries}

    assert next_of(coin=1) == {"rope", "gem", "relic"}
    assert next_of(coin=2, rope=1, gem=1) == {"coin", "rope", "gem", "relic"}
    assert next_of(most=1, coin=3, rope=1, relic=1) == {"rope"}


@pytest.mark.parametrize("theme", BUILT_IN)
def test_items_seldom_repeat_and_a_treasure_room_is_worth_its_guard(theme):
    repeats = 0
    for seed in range(10):
        floor = rw.grow("a treasure room", rooms=9, theme=theme, seed=seed)
        items, room = names(of_type(floor, "item")), in_role(floor, "treasure")
        repeats += items.total() - len(items)
        assert max(item.cost for item in held(floor, room, "item")) >= 2
        assert min(monster.cost for monster in held(floor, room, "monster")) >= 2
    assert repeats <= 4


@pytest.mark.parametrize("words", ["a sewer heist", "a crypt with a stolen relic in a chapel"])
def test_no_vermin_guard_a_prize(words):
    for seed in range(8):
        floor = rw.grow(words, seed=seed)
        prize = next(t for t in floor.things if t.name in ("treasure hoard", "stolen relic"))
        guards = held(floor, floor.room_at(prize.x, prize.y), "monster")
        assert guards and all(guard.cost >= 2 for guard in guards)


@pytest.mark.parametrize(
    ("words", "leader"),
    [
        ("a goblin cave", "goblin chief"),
        ("a goblin cave, 2 rooms", "goblin chief"),
        ("an orc fortress", "orc leader"),
        ("a cave full of wolves", "monstrous wolf"),
        ("a cave full of ogres", "ogre leader"),
    ],
)
def test_a_people_has_a_leader_and_it_is_the_hardest_fight(words, leader):
    for seed in range(6):
        floor = rw.grow(words, seed=seed)
        boss, *others = sorted(of_type(floor, "monster"), key=lambda thing: -thing.cost)
        assert boss.name == leader and all(other.cost < boss.cost for other in others)
        hardest = max(floor.rooms, key=lambda r: sum(t.cost for t in held(floor, r, "monster")))
        assert hardest is floor.room_at(boss.x, boss.y)
        last = floor.room_at(*floor.exits[0])
        assert last is hardest or not held(floor, last, "monster")
        assert floor.generator["unmet"] == []


@pytest.mark.parametrize(
    "words",
    ["a goblin cave, no boss", "a cave with 12 goblins", "a cave with wolves and 6 goblins"],
)
def test_no_leader_is_added_against_the_words(words):
    for seed in range(4):
        found = names(of_type(rw.grow(words, seed=seed), "monster"))
        assert "goblin chief" not in found


def test_a_leader_takes_the_throne_room_and_the_last_floor_of_its_people():
    floor = rw.grow("a bandit keep with a throne room", seed=7)
    assert [room.role for room in floor.rooms if room.kind == "THRONE ROOM"] == ["boss"]
    dungeon = rw.grow_dungeon(
        "three floors, orcs on the first floor and ghouls on the last", seed=1
    )
    leaders = [[t.name for t in floor.things if "leader" in str(t.name)] for [floor] in dungeon]
    assert leaders == [["orc leader"], [], ["ghoul leader"]]


def test_a_typed_boss_has_the_followers_of_its_like():
    for seed in range(4):
        floor = rw.grow("a keep with a wizard boss", seed=seed)
        found = names(held(floor, in_role(floor, "boss"), "monster"))
        assert {"wizard"} < found.keys() <= {"wizard", "apprentice", "imp"}


def test_the_best_of_the_last_boss_is_on_no_floor_above():
    for seed in range(8):
        *above, [last] = rw.grow_dungeon("a keep", floors=4, seed=seed)
        best = max(held(last, in_role(last, "boss"), "item"), key=lambda item: item.cost)
        assert all(best.name not in names(floor.things) for [floor] in above)


def test_a_cell_has_a_door():
    for seed in range(8):
        floor = rw.grow("a keep with a cell", seed=seed)
        [cell] = [room for room in floor.rooms if room.kind == "CELL"]
        doors = {(t.x, t.y) for t in floor.things if t.type in ("door", "cover")}
        ground = {at for at in distances(floor, floor.entrance) if at not in doors}
        [inside] = [part for part in clumps(ground) if set(cell.squares()).intersection(part)]
        assert all(floor.room_at(*at) in (cell, None) for at in inside)


def test_an_upper_storey_has_no_cellar_and_no_chasm():
    for seed in range(6):
        for [floor] in rw.grow_dungeon("a wizard's tower, four floors", seed=seed)[1:]:
            assert {room.kind for room in floor.rooms}.isdisjoint(("CELLAR", "COURTYARD"))
            assert all(tile.name != "bridge" for tile in floor.legend.values())


@pytest.mark.parametrize(
    ("words", "seat"),
    [
        ("orc fort, barracks next to the armoury, and a throne room in the middle", "THRONE ROOM"),
        ("a goblin cave with a huge throne room", "THRONE ROOM"),
        ("a crypt of ghouls with a throne room", "THRONE ROOM"),
        ("a lighthouse full of bandits, with a lamp room", "LAMP ROOM"),
    ],
)
def test_an_unasked_boss_takes_the_seat_that_was_asked_for(words, seat):
    for seed in range(3, 6):
        floor = rw.grow(words, seed=seed)
        assert [room.label for room in floor.rooms if room.role == "boss"] == [seat]
        assert floor.unmet == []


@pytest.mark.parametrize("name", ["cocooned merchant", "silver dagger"])
def test_a_single_thing_that_is_asked_for_lies_deep_in(name):
    for seed in range(25):
        floor = rw.grow(f"a small spider nest with a {name}", seed=seed)
        [thing] = [thing for thing in floor.things if thing.name == name]
        assert floor.room_at(thing.x, thing.y).role != "entrance"
