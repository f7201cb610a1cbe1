"""A floor from a plan has that plan's rooms and passages, and no others."""

from statistics import median

import pytest
from floor_reader import ReadFloor
from laying import LAYOUTS, assert_sound
from outside import corpus
from planning import any_links, assert_follows, plan_of, planar_links

import roomwright as rw
from roomwright.formats.write.plan import plan_text
from roomwright.generate.graph.planarity import crossing
from roomwright.proof.figures import figures

EXAMPLE = """
start --> hub[a tall hall] --> boss[my arena] --> exit
hub -->|locked red| shop
hub --- study[the red key in a library]
hub -.- cache[treasure]
boss -->|shortcut| start
"""
ARENA = rw.room([[1] * 9] * 7, name="arena")
CELL = rw.room("##+##\n#...#\n#...#\n#####", name="cell")


def grown(text, **options):
    floor = rw.grow(plan=text, **{"seed": 1} | options)
    assert_sound(floor)
    return floor, assert_follows(text, floor)


def complete(count):
    return [(a, b) for a in range(count) for b in range(a)]


def graph_of(floor):
    """The pairs of rooms that are joined, by the names that the floor's own plan gives them."""
    names = {room.id: room.node or f"r{room.id}" for room in floor.rooms}
    return {frozenset(map(names.get, pair)) for pair in ReadFloor(floor).pairs}


@pytest.mark.parametrize("seed", range(6))
def test_the_example(seed):
    floor = rw.grow(plan=EXAMPLE, seed=seed, prefabs=[ARENA])
    assert_sound(floor)
    read, rooms = ReadFloor(floor), {room.node: room for room in floor.rooms}
    assert floor.unmet == []
    assert floor.plan == EXAMPLE
    assert {node: room.role for node, room in rooms.items()} == {
        "start": "entrance",
        "hub": None,
        "boss": "boss",
        "exit": "exit",
        "shop": None,
        "study": "key",
        "cache": "treasure",
    }
    assert (rooms["boss"].template, rooms["shop"].kind) == ("arena", "SHOP")
    assert max(floor.ceiling_at(*square) for square in rooms["hub"].squares()) >= 4
    [key] = read.of("key")
    assert (key["opens"], floor.room_at(key["x"], key["y"])) == ("red", rooms["study"])
    assert (read.loops, read.locks) == (1, {"red"})
    assert [node for node, room in rooms.items() if room.main] == ["start", "hub", "boss", "exit"]


@pytest.mark.parametrize("seed", range(24))
def test_a_planar_plan_needs_no_lift(seed):
    rooms = 4 + seed
    _, floor = grown(plan_of(planar_links(rooms, seed % 8, seed), seed), seed=seed)
    assert (len(floor.rooms), floor.of("lift")) == (rooms, [])


@pytest.mark.parametrize("seed", range(16))
def test_any_plan_is_followed_and_lifts_are_only_for_links_that_must_cross(seed):
    links = any_links(5 + seed, 3 + seed, seed)
    floor, read = grown(plan_of(links, seed), seed=seed, corridor_width=1 + (seed % 5 == 0))
    assert len(floor.unmet) == len(read.rides)
    assert all("cross another" in sentence for sentence in floor.unmet)
    assert bool(read.rides) == bool(crossing(tuple(links)))


GRID = [
    (n, n + step)
    for n in range(16)
    for step in (1, 4)
    if n + step < 16 and (step == 4 or n % 4 < 3)
]
CUBE = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
WHEEL = [pair for n in range(1, 9) for pair in ((0, n), (n, n % 8 + 1))]
PETERSEN = [
    pair for n in range(5) for pair in ((n, (n + 1) % 5), (n, n + 5), (n + 5, (n + 2) % 5 + 5))
]


@pytest.mark.parametrize(
    ("links", "lifts"),
    [
        (complete(4), 0),
        (GRID, 0),
        (CUBE, 0),
        (WHEEL, 0),
        ([(0, n) for n in range(1, 18)], 0),
        ([(n, n + 1) for n in range(60)], 0),
        (complete(5), 1),
        ([(a, b) for a in range(3) for b in range(3, 6)], 1),
        (complete(6), 3),
        (PETERSEN, 2),
    ],
    ids=["k4", "grid", "cube", "wheel", "star", "chain", "k5", "k33", "k6", "petersen"],
)
def test_the_graphs_that_everyone_tries(links, lifts):
    assert len(grown(plan_of(links))[1].rides) == lifts


def test_a_large_tree_with_many_hubs_needs_no_lift():
    assert grown(plan_of(any_links(90, 0, 1)))[1].rides == []


def test_other_peoples_plans():
    shares = []
    for path in sorted(corpus("zelda-plans").glob("*.mmd")):
        floor, read = grown(path.read_text())
        assert len(read.rides) == (path.stem == "LA_7")
        shares.append(figures([floor])["corridor_share"])
    assert median(shares) <= 0.35


def test_the_first_room_is_the_entrance_and_the_farthest_the_exit():
    floor, _ = grown("a --- b\nb --- c\nc --- d\nb --- e\nd -.- f")
    assert {room.node: room.role for room in floor.rooms if room.role} == {
        "a": "entrance",
        "d": "exit",
    }


def test_two_passages_between_the_same_rooms_are_both_dug():
    floor = ReadFloor(rw.grow(plan="start --- exit\nstart -.- exit", seed=1))
    assert (len(floor.passages), len(floor.of("cover"))) == (2, 1)


def test_lifts_as_written():
    floor, read = grown("start ---|lift| a\na ---|locked lift| exit")
    assert (len(read.rides), len(read.locks), read.passages, floor.unmet) == (2, 1, [], [])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            "start --> a\na -->|locked red| b[the red key]\nb --> exit",
            "line 2: the red key is in b",
        ),
        ("start -->|locked| a[key]\nstart --> exit", "line 1: the key is in a.*Move the key"),
        (
            "start -->|locked red| a[blue key]\nstart -->|locked blue| b[red key]\nstart > exit",
            "line 1",
        ),
        ("start --> exit\n\na --> b", "line 3: nothing joins a to start. Add a link"),
        (
            "start --> exit\nexit --> b[my throne]",
            'line 2: no prefab or stored room is called "throne"',
        ),
        ("start --> a\na -.- exit", "line 2: the exit cannot be reached without a secret door"),
        ("start -.- a[red key]\nstart -->|locked red| exit", "line 1: the exit cannot be reached"),
        ("start --> exit\na -->|shortcut| start", r"line 2: .*write start -->\|shortcut\| a"),
        ("start --> exit\nexit --> b[the entrance]", "line 2: start and b are both the entrance"),
    ],
)
def test_a_plan_that_cannot_be_sound_is_refused_with_its_line(text, problem):
    with pytest.raises(rw.RoomwrightError, match=f"the plan, {problem}"):
        rw.grow(plan=text)


def test_a_greater_count_adds_rooms_and_keeps_the_plan():
    text = plan_of(planar_links(8, 2, 1), 1)
    floor = rw.grow(plan=text, rooms=20, seed=1)
    assert_sound(floor)
    assert (len(floor.rooms), ReadFloor(floor).loops, floor.unmet) == (20, 2, [])
    assert sum(room.node is not None for room in floor.rooms) == 8
    with pytest.raises(rw.RoomwrightError, match="Ask for at least 8"):
        rw.grow(plan=text, rooms=7)


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_a_layout_follows_a_plan_or_says_that_it_cannot(algorithm):
    floor, _ = grown(plan_of(planar_links(7, 0, 2), 2), algorithm=algorithm)
    said = any("cannot follow a plan" in sentence for sentence in floor.unmet)
    assert said == (algorithm in ("bsp", "halls"))


def test_a_plan_on_a_fixed_size_and_in_a_dungeon():
    text = plan_of(planar_links(12, 3, 4), 4)
    for [floor] in rw.grow_dungeon(plan=text, floors=3, width=70, height=45, seed=1):
        assert_sound(floor)
        assert (floor.width, floor.height, assert_follows(text, floor).rides) == (70, 45, [])


def test_a_large_plan_is_split():
    text = plan_of(planar_links(50, 2, 5))
    [sheets] = rw.grow_dungeon(plan=text, split=True, seed=1)
    assert_sound(*sheets)
    assert_follows(text, *sheets)
    assert [len(sheet.rooms) <= 35 for sheet in sheets] == [True, True]


def test_prefabs_and_stored_rooms_take_rooms_that_their_doors_suit(tmp_path):
    text = plan_of([(0, 1), (1, 2), (2, 0), (2, 3), (1, 4), (0, 5), (5, 6)])
    with rw.Store(tmp_path / "rooms.db") as store:
        store.add(rw.room("##+##\n#...#\n#####", name="nook"))
        store.add(rw.room([[1] * 6] * 6, name="yard"))
        floor, read = grown(text, prefabs=[CELL], store=store, templates="always")
    assert {room.source for room in floor.rooms} == {"rules", "prefab", "store"}
    assert (read.rides, floor.unmet) == ([], [])


def test_a_named_room_with_too_few_doors_gets_lifts_and_says_so():
    floor, read = grown("start --- a[my cell]\na --- exit", prefabs=[CELL])
    assert len(read.rides) == 1
    assert "Draw it another door" in floor.unmet[0]


def test_a_named_room_with_no_space_for_its_lifts_gives_way():
    closet = rw.room("#+#\n#.#\n###", name="closet")
    floor, _ = grown("start --- a[my closet]\na --- exit\na --- b", prefabs=[closet])
    assert 'is not your "closet"' in " ".join(floor.unmet)


def test_a_sheets_plan_is_followed_and_is_never_a_file_name(tmp_path):
    (tmp_path / "plan.mmd").write_text("start --> exit")
    assert len(rw.grow(sheet=rw.Sheet(plan="start > a > exit")).rooms) == 3
    assert len(rw.grow(plan=tmp_path / "plan.mmd").rooms) == 2
    with pytest.raises(rw.RoomwrightError, match="line 1"):
        rw.grow(sheet=rw.Sheet(plan=str(tmp_path / "plan.mmd")))


@pytest.mark.parametrize("seed", range(4))
def test_kept_rooms_keep_their_places_in_the_plan(seed):
    text = plan_of(planar_links(9, 1, seed))
    first = rw.grow(plan=text, seed=seed)
    floor = rw.grow(sheet=first, keep=[2, 5], seed="again")
    assert_sound(floor)
    assert_follows(text, floor)
    assert [room.node for room in floor.rooms[:2]] == [first.rooms[2].node, first.rooms[5].node]


def test_a_survey_of_a_plan():
    found = rw.survey(plan=plan_of(CUBE), seeds=3, where="loops == 5 and rooms == 8")
    assert found.matches == [1, 2, 3]


@pytest.mark.parametrize("seed", range(10))
def test_a_floors_plan_grows_a_floor_with_the_same_graph(seed):
    theme = ("facility", "crypt", "stronghold", "sewer", "cave")[seed % 5]
    first = rw.grow("large", seed=seed, theme=theme)
    floor = rw.grow(plan=plan_text(first), seed=seed)
    assert_sound(floor)
    before, after = ReadFloor(first), ReadFloor(floor)
    assert graph_of(floor) == graph_of(first)
    assert (after.loops, after.locks, floor.unmet) == (before.loops, before.locks, [])
    assert len(after.of("cover")) == len(before.of("cover"))
    assert {room.node: room.kind for room in floor.rooms} == {
        f"r{r.id}": r.kind for r in first.rooms
    }
    assert floor.generator["ignored"] == []


def test_the_command_reads_and_writes_plans(run):
    assert run("grow", "--plan", "start > lab > exit; lab -.- vault", "-o", "a.json").exit_code == 0
    assert run("export", "a.json", "--format", "plan", "-o", "a.mmd").exit_code == 0
    assert run("grow", "--plan", "a.mmd", "-o", "b.json").exit_code == 0
    assert graph_of(rw.load("b.json")) == graph_of(rw.load("a.json"))
    assert "no such file" in run("grow", "--plan", "c.mmd").stderr
