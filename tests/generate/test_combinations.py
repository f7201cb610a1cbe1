"""Mixes of options that no test of one option would try. `make sweep` tries many more."""

from itertools import permutations

import combinations
import phrases
import pytest
from floor_reader import ReadFloor
from laying import assert_sound

import roomwright as rw
from roomwright.generate import fitting, layout
from roomwright.generate.layout.site import NoRoom
from roomwright.rooms.passages import PassageFinder
from roomwright.sheet import Room

# Beyond the first few hundred, these have each shown a fault of another kind.
HARD = [3106, 3423, 4559, 5702, 11742, 11823, 11937, 12920, 13294, 15743, 19030, 28796, 47487]
HARD += [558, 1173, 1282, 4529, 131027, 131175, 133672, 135068, 136359]
HARD += [68681, 103544, 123545]
LATER = [629, 889, 2700, 2922, 5073, 5414, 11747, 15722, 24861, 37155, 200832, 300121]


@pytest.mark.parametrize("seed", [*range(200), *LATER])
def test_every_wish_holds_or_is_owned_up_to(seed):
    combinations.try_case(seed)


@pytest.mark.parametrize("seed", HARD)
def test_a_mix_that_once_showed_a_fault(seed):
    combinations.try_case(seed, later_phrases=())


@pytest.mark.parametrize(
    ("words", "seed"),
    [("a crypt, no skeletons", seed) for seed in range(4)] + [("a cave with no goblins", 1)],
)
def test_a_creature_that_is_not_wanted_is_left_out(words, seed):
    floor, name = rw.grow(words, seed=seed, rooms=20), words.split()[-1][:-1]
    monsters = [thing.name for thing in floor.things if thing.type == "monster"]
    assert monsters
    assert not any(name in monster for monster in monsters)
    assert floor.unmet == []


def test_the_floors_own_creatures_are_there_though_asked_rooms_spend_the_budget():
    floor = rw.grow("gnolls in a fort, two pens with six hyenas, an ogre boss", seed=1, rooms=7)
    assert "gnoll" in [thing.name for thing in floor.things]


@pytest.mark.parametrize("seed", range(4))
def test_the_boss_at_the_end_comes_after_the_other(seed):
    floor = rw.grow("a boss in the library, a boss in the chapel at the end", seed=seed)
    read = ReadFloor(floor)
    [exit] = read.having(role="exit")
    assert [read.rooms[id]["kind"] for id in read.next_to(exit)] == ["CHAPEL"]


def test_a_drawing_too_small_for_a_plans_links_gets_a_room_before_it():
    closet = rw.Sheet(["#####", "#...#", "##.##"], things=[rw.Thing("entrance", 1, 1)])
    floor = rw.grow(sheet=closet, plan="\n".join(f"start --> r{n}" for n in range(5)), seed=1)
    assert_sound(floor)
    assert not any(thing.type == "lift" for thing in floor.things)
    assert any("a room before it" in sentence for sentence in floor.unmet)


GATEHOUSE = rw.room("#####\n#...#\n#...#\n#####", "gatehouse", role="entrance", dead_end=True)
CELL = rw.Sheet(["######", "#....#", "#....#", "###.##"])


@pytest.mark.parametrize("seed", range(4))
def test_a_dead_end_entrance_does_not_take_a_drawings_only_way_out(seed):
    floor = rw.grow(sheet=CELL, prefabs=[GATEHOUSE], rooms=6, seed=seed)
    assert_sound(floor)
    assert [room.template for room in floor.rooms if room.role == "entrance"] == ["gatehouse"]
    assert floor.unmet == []


@pytest.mark.parametrize("seed", range(4))
def test_a_key_has_a_place_between_a_dead_end_entrance_and_the_first_lock(seed):
    floor = rw.grow(prefabs=[GATEHOUSE], rooms=3, locks=1, exit=(30, 20), seed=seed)
    assert_sound(floor)
    assert [room.template for room in floor.rooms if room.role == "entrance"] == ["gatehouse"]
    assert floor.unmet == []


def test_a_prefab_that_never_finds_a_place_is_left_out_unless_the_size_is_fixed(monkeypatch):
    def lay_out(graph, choices, *rest):
        if blamed := [choice for choice in choices.values() if choice.drawn is not None]:
            raise NoRoom(blamed[0])
        return layout.lay_out(graph, choices, *rest)

    monkeypatch.setattr(fitting, "lay_out", lay_out)
    floor = rw.grow(prefabs=[GATEHOUSE], seed=1)
    assert floor.unmet == ["The prefab 'gatehouse' is not laid: it found no place."]
    with pytest.raises(rw.RoomwrightError, match="Leave the size out"):
        rw.grow(prefabs=[GATEHOUSE], seed=1, width=50, height=40)


def test_the_last_floor_has_no_boss_if_there_are_to_be_no_monsters():
    dungeon = rw.grow_dungeon("no monsters", floors=2, seed=1)
    assert [(ReadFloor(*sheets).of("monster"), sheets[0].unmet) for sheets in dungeon] == [
        ([], [])
    ] * 2


@pytest.mark.parametrize(
    ("lie", "options"),
    [
        ("The floor has 3 loops, not 4: no place.", {"loops": 4}),
        ("The floor has 1 dead end: a loop there would pass a lock.", {"loops": 4}),
        ("The boss room is not behind a lock: there are too few.", {"locks": 2}),
    ],
)
def test_the_checker_takes_no_excuse_that_is_untrue_or_about_another_wish(lie, options):
    floor = rw.grow(seed=1, loops=0, locks=0)
    floor.generator["unmet"] = [lie]
    with pytest.raises(AssertionError, match="dropped in silence"):
        combinations.hold_options(ReadFloor(floor), [floor], options, 0)


@pytest.mark.parametrize("role", ["secret", "treasure"])
def test_a_plan_gets_as_many_rooms_of_a_role_as_the_words_ask_for(role):
    floor = rw.grow(f"three {role} rooms", plan="start --> a --> exit", seed=1)
    assert ([room.role for room in floor.rooms].count(role), floor.unmet) == (3, [])


def test_a_secret_door_between_two_drawn_rooms_stands_on_every_way_between_them():
    rows = ["##########", "#.......##", "#........#", "##########"]
    covers = [rw.Thing("cover", 4, y) for y in (1, 2)]
    rooms = [Room(0, 1, 1, 3, 2, source="pinned"), Room(1, 5, 1, 3, 1, source="prefab")]
    [passage] = PassageFinder(rw.Sheet(rows, things=covers, rooms=rooms)).passages()
    ends = [opening.room.id for opening in passage.openings]
    ways = [(a, b) for a, b in permutations(range(len(ends)), 2) if ends[a] != ends[b]]
    assert len(ways) > 2
    assert all(passage.gates_between(a, b) for a, b in ways)


def test_a_room_that_gets_one_of_its_two_locks_is_owned_up_to():
    words = "a lab behind two locked doors"
    assert rw.grow(words, seed=1).unmet == []
    unmet = rw.grow(words, seed=1, plan="start --> a --> exit").unmet
    assert any(line.startswith("The LAB room is behind 1 lock, not 2") for line in unmet)


def test_forks_that_would_tangle_the_rings_are_tried_again():
    halfway = [phrase for phrase in phrases.LATER_PHRASES if phrase.words == "a shop halfway"]
    assert halfway[0] in combinations.random_case(33825, halfway)[1]
    combinations.try_case(33825, halfway)
