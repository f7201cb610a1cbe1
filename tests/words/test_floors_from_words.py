"""The wishes that the words make are the ones that a floor then shows."""

from collections import Counter

import pytest

import roomwright as rw


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_description(seed):
    floor = rw.grow(
        "A large floor with two labs, a tall vat hall and a 9 by 7 storage room. Boss behind a "
        "locked door, one secret room, no water or traps, three loops.",
        seed=seed,
    )
    assert len(floor.rooms) == rw.size_in("large", seed)
    kinds = Counter(room.kind for room in floor.rooms)
    assert (kinds["LAB"], kinds["VAT"], kinds["STORAGE"]) == (2, 1, 1)
    roles = Counter(room.role for room in floor.rooms)
    assert (roles["boss"], roles["secret"]) == (1, 1)
    boss = next(room for room in floor.rooms if room.role == "boss")
    assert any(link.lock for link in floor.links if boss.id in (link.a, link.b))
    vat = next(room for room in floor.rooms if room.kind == "VAT")
    assert max(floor.ceiling_at(*square) for square in vat.squares()) >= 4
    assert "~" not in "".join(floor.squares)
    assert "trap" not in {thing.type for thing in floor.things}
    assert floor.generator["ignored"] == []


def test_the_words_pick_the_theme_and_a_flag_beats_them():
    assert rw.grow("a small crypt", seed=1).generator["theme"] == "crypt"
    floor = rw.grow("a small crypt", seed=1, theme="facility")
    assert floor.generator["theme"] == "facility"
    assert any("crypt" in sentence for sentence in floor.unmet)


@pytest.mark.parametrize(
    ("text", "rooms"),
    [("a locked forge", 2), ("a locked forge, a locked shop", 5), ("a red key and a blue key", 3)],
)
def test_locks_in_the_words_give_way_to_the_count(text, rooms):
    for floor in (rw.grow(text, rooms=rooms, seed=1), rw.grow(f"{rooms} rooms, {text}", seed=1)):
        assert len(floor.rooms) == rooms
        assert floor.unmet


def test_joined_rooms_that_find_no_place_are_counted():
    floor = rw.grow("a hall with four labs off it", rooms=5, seed=1)
    assert any("2 LAB rooms, not 4" in sentence for sentence in floor.unmet)


@pytest.mark.parametrize("seed", range(8))
def test_a_place_has_its_rooms_and_the_prize_lies_at_the_end(seed):
    floor = rw.grow("a temple with a magic sword at the end", seed=seed)
    assert "CHAPEL" in {room.kind for room in floor.rooms}
    assert [room.main for room in floor.rooms if room.role == "treasure"] == [True]


@pytest.mark.parametrize("text", ["a crypt with lots of tombs", "a huge crypt of 60 rooms"])
def test_what_holds_is_not_called_unmet(text):
    assert rw.grow(text, seed=1).unmet == []


@pytest.mark.parametrize("seed", range(3))
def test_rooms_are_joined_as_the_words_say(seed):
    floor = rw.grow("a prison with 6 cells, a lab off the hall", seed=seed)
    kinds = Counter(room.kind for room in floor.rooms)
    assert (kinds["CELL"], kinds["LABORATORY"], kinds["HALL"]) == (6, 1, 1)
    lab, hall = (next(r for r in floor.rooms if r.kind == k) for k in ("LABORATORY", "HALL"))
    assert any(hall.id in door["to"] for door in lab.doors)


@pytest.mark.parametrize(("feature", "tile"), [("river", "~"), ("chasm", "_")])
def test_a_feature_is_there_or_is_said_not_to_be(feature, tile):
    floor = rw.grow(f"a large crypt with a {feature}", seed=1)
    is_there = "".join(floor.squares).count(tile) >= 50
    assert is_there or any(feature in sentence for sentence in floor.unmet)


def rooms_from_the_entrance(floor):
    steps = {floor.room_at(*floor.entrance).id: 0}
    todo = [floor.room_at(*floor.entrance)]
    for room in todo:
        for other in (floor.rooms[id] for door in room.doors for id in door["to"]):
            if other.id not in steps:
                steps[other.id] = steps[room.id] + 1
                todo.append(other)
    return steps


@pytest.mark.parametrize("seed", range(6))
def test_a_room_that_is_halfway_lies_in_the_middle_of_the_walk(seed):
    floor = rw.grow("20 rooms, no loops, a shop halfway", seed=seed)
    steps = rooms_from_the_entrance(floor)
    (shop,) = (room for room in floor.rooms if room.kind == "SHOP")
    assert shop.main
    assert 0.3 <= steps[shop.id] / steps[floor.room_at(*floor.exits[0]).id] <= 0.7


@pytest.mark.parametrize("seed", range(3))
def test_a_room_that_needs_three_keys_lies_behind_three_locks(seed):
    floor = rw.grow("16 rooms, a reactor that needs three keys", seed=seed)
    steps = rooms_from_the_entrance(floor)
    (here,) = (room.id for room in floor.rooms if room.kind == "REACTOR")
    locks = set()
    for _ in range(3):
        link = next(
            link for link in floor.links
            if here in (link.a, link.b) and steps[link.a + link.b - here] < steps[here]
        )  # fmt: skip
        locks.add(link.lock)
        here = link.a + link.b - here
    assert len(locks - {None}) == 3


def test_lava_is_lava():
    floor = rw.grow("a large temple with a river of lava", seed=1)
    squares = [(x, y) for x in range(floor.width) for y in range(floor.height)]
    blocked = [(x, y) for x, y in squares if floor.transparent[y][x] and not floor.walkable[y][x]]
    assert floor.unmet == []
    assert sum(floor.tile_at(*square) != "_" for square in blocked) >= 30


@pytest.mark.parametrize(("type", "words"), [("monster", "a rat"), ("trap", "a trap")])
def test_what_is_asked_for_in_every_room_is_there(type, words):
    floor = rw.grow(f"a large crypt, {words} in every room", seed=2)
    holding = [floor.room_at(t.x, t.y) for t in floor.things if t.type == type]
    assert [room.role for room in floor.rooms if room not in holding] in ([], ["entrance"])
    assert floor.unmet == []
    bare = rw.grow(f"12 rooms, {words} in every room", bare=True, seed=2)
    assert any("in 11 rooms" in sentence for sentence in bare.unmet)


@pytest.mark.parametrize("seed", range(3))
def test_a_secret_way_out_is_a_shortcut_behind_a_secret_door(seed):
    floor = rw.grow("a large hideout with a secret way out", seed=seed)
    assert "cover" in {thing.type for thing in floor.things if thing.shortcut}
    assert floor.unmet == []


def test_a_room_in_the_middle_of_a_large_floor_is_there_or_is_said_not_to_be():
    floors = [rw.grow("a large cave, a forge in the middle", seed=seed) for seed in range(10)]
    for floor in floors:
        (forge,) = (room for room in floor.rooms if room.kind == "FORGE")
        across = (forge.x + forge.width / 2) / floor.width
        down = (forge.y + forge.height / 2) / floor.height
        assert floor.unmet or (0.25 < across < 0.75 and 0.25 < down < 0.75)
    assert sum(bool(floor.unmet) for floor in floors) <= 2


def test_narrow_tunnels_leave_more_of_a_cave_as_rock():
    def open_squares(text):
        return sum(sum(map(sum, rw.grow(text, seed=seed).walkable)) for seed in range(4))

    assert open_squares("a cave, narrow tunnels") < 0.85 * open_squares("a cave")


@pytest.mark.parametrize("seed", range(4))
def test_an_altar_at_the_end_is_in_a_room_for_one_and_on_the_axis(seed):
    floor = rw.grow("a symmetrical temple, an altar at the end", seed=seed)
    (last,) = (room for room in floor.rooms if room.role == "exit")
    before = [floor.rooms[id] for door in last.doors for id in door["to"]]
    (chapel,) = (room for room in before if room.kind == "CHAPEL")
    x, y = floor.entrance
    assert x == chapel.x + chapel.width // 2 or y == chapel.y + chapel.height // 2


def test_joins_that_spoil_a_symmetry_that_was_asked_for_say_so():
    (sentence,) = rw.grow("symmetrical, two ways to the exit", seed=1).unmet
    assert "not symmetrical" in sentence
    assert rw.grow("a crypt, a library off the hall", seed=1).unmet == []


def _reached(floor, without):
    """The ids of the rooms that one can walk to, keeping out of a room and through no shortcut."""
    shut = {(thing.x, thing.y) for thing in floor.things if thing.shortcut}
    shut |= set(without.squares())
    todo = [floor.entrance]
    for x, y in todo:
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if step not in shut and floor.tile_at(*step) not in "# ":
                shut.add(step)
                todo.append(step)
    return {room.kind for square in todo if (room := floor.room_at(*square))}


@pytest.mark.parametrize("layout", ["grow", "halls", "rooms", "snap"])
def test_no_loop_leads_round_the_room_that_another_is_behind(layout):
    for seed in range(6):
        floor = rw.grow("16 rooms, a forge behind the chapel", algorithm=layout, seed=seed)
        (chapel,) = (room for room in floor.rooms if room.kind == "CHAPEL")
        assert "FORGE" not in _reached(floor, chapel)


def test_a_loop_that_must_lead_round_it_says_so():
    floors = [rw.grow("7 rooms, a forge behind the chapel, 3 loops", seed=s) for s in range(8)]
    for floor in floors:
        (chapel,) = (room for room in floor.rooms if room.kind == "CHAPEL")
        is_said = "A loop leads to the FORGE round the CHAPEL." in floor.unmet
        assert is_said == ("FORGE" in _reached(floor, chapel))
    assert any(floor.unmet for floor in floors)


@pytest.mark.parametrize("seed", range(5))
def test_a_hub_has_its_way_in_and_its_wings_and_no_more(seed):
    floor = rw.grow("a hub with five wings, 18 rooms", seed=seed)
    assert max(len(room.doors) for room in floor.rooms) == 6


@pytest.mark.parametrize("seed", range(5))
def test_mostly_is_most_of_the_ordinary_rooms(seed):
    kinds = [r.kind for r in rw.grow("a large castle, mostly cells", seed=seed).rooms if not r.role]
    assert kinds.count("CELL") > len(kinds) / 2


def test_few_traps_are_not_none():
    for seed in range(10):
        assert "trap" in {thing.type for thing in rw.grow("small, few traps", seed=seed).things}


@pytest.mark.parametrize(("feature", "tile"), [("lake", "~"), ("river", "~"), ("chasm", "_")])
def test_a_feature_in_the_middle_is_there(feature, tile):
    for seed in range(4):
        floor = rw.grow(f"a large mine, a {feature} in the middle", seed=seed)
        x, y = floor.width // 2, floor.height // 2
        assert any(tile in row[x - 8 : x + 9] for row in floor.squares[y - 8 : y + 9])


@pytest.mark.parametrize("place", ["a cave", "a crypt", "a facility"])
def test_lots_of_dead_ends_are_far_more(place):
    def dead_ends(text):
        return sum(len(r.doors) == 1 for s in range(8) for r in rw.grow(text, seed=s).rooms)

    assert dead_ends(f"{place}, lots of dead ends") > 1.25 * dead_ends(place)


@pytest.mark.parametrize("seed", range(6))
def test_no_room_lies_on_both_of_two_ways_to_the_boss(seed):
    floor = rw.grow("two routes to the boss in a forge", seed=seed)
    for room in floor.rooms:
        assert room.role in ("entrance", "boss") or "FORGE" in _reached(floor, room)


@pytest.mark.parametrize("seed", range(6))
def test_the_way_to_the_exit_is_not_through_the_vault(seed):
    floor = rw.grow("a castle with a vault, two locked doors", algorithm="grow", seed=seed)
    assert [room.main for room in floor.rooms if room.kind == "TREASURY"] == [False]


def test_two_exits_that_are_named_apart_are_two():
    assert len(rw.grow("two exits, one of them hidden", seed=1).exits) == 2


def test_an_ice_cave_has_ice_in_most_rooms_and_no_moss():
    floor = rw.grow("a large ice cave", seed=1)
    tiles = {tile.name: char for char, tile in floor.legend.items()}
    icy = [r for r in floor.rooms if tiles["ice"] in (floor.tile_at(*s) for s in r.squares())]
    assert len(icy) > len(floor.rooms) / 2
    assert "moss" not in tiles
    assert "The floor has no ice" in " ".join(rw.grow("an ice cave", bare=True, seed=1).unmet)
