"""What makes a floor worth playing: loops, locks, secrets, heights and a far exit."""

import statistics

import pytest
from laying import LAYOUTS, assert_sound, distances, steps_on

import roomwright as rw
from roomwright.generate.choose.shapes import VARIANTS, Outline, generated_template
from roomwright.generate.layout.loops import LEAST_SAVING
from roomwright.grid import clumps
from roomwright.proof.figures import figures
from roomwright.themes.theme import SHAPES

each_layout = pytest.mark.parametrize("algorithm", LAYOUTS)


def savings(floor):
    """For each corridor that can be walked round, the steps that it saves between its ends."""
    steps = steps_on(floor)
    in_rooms = {square for room in floor.rooms for square in room.squares()}
    for corridor in clumps(sorted(steps.free - in_rooms)):
        start, end, *others = {step for s in corridor for step in steps(s)} - set(corridor)
        round_about = distances(floor, start, shut=corridor).get(end)
        if round_about is not None and not others:
            yield round_about - len(corridor) - 1


def things(floor, type):
    return [thing for thing in floor.things if thing.type == type]


@each_layout
def test_loops_and_locks_are_as_asked(algorithm):
    for seed in range(24):
        loops, locks = seed % 6, seed // 6 % 4
        floor = rw.grow("large", seed=seed, loops=loops, locks=locks, algorithm=algorithm)
        assert_sound(floor)
        found = figures([floor])
        # A loop that is asked for is worth a corridor even to snap, which then says so.
        unmet = [line for line in floor.unmet if "door to door" not in line]
        assert (found["loops"], found["locks"], unmet) == (loops, locks, [])


@each_layout
def test_there_is_about_one_loop_to_five_rooms(algorithm):
    floors = [rw.grow(rooms=25, seed=seed, algorithm=algorithm) for seed in range(15)]
    assert 3.5 <= statistics.mean(figures([floor])["loops"] for floor in floors) <= 5


@pytest.mark.parametrize("algorithm", [name for name in LAYOUTS if name != "cave"])
def test_a_loop_saves_a_real_detour(algorithm):
    # With so few rooms the loop goes round only three, where many a corridor would save nothing.
    # A cave's loops are chosen in the same way, but its tunnels' squares do not give their lengths.
    floors = [rw.grow(rooms=4, seed=s, loops=1, bare=True, algorithm=algorithm) for s in range(80)]
    assert min(max(savings(floor), default=LEAST_SAVING) for floor in floors) >= LEAST_SAVING


def test_loops_that_cannot_be_had_are_owned_up_to():
    floor = rw.grow(rooms=3, loops=4, seed=1)
    found = figures([floor])["loops"]
    assert floor.unmet == [
        f"The floor has {found} loop{'s' * (found != 1)}, not 4: "
        "no other place would save a real detour."
    ]


@each_layout
def test_each_lock_is_needed_and_its_key_is_in_a_side_room(algorithm):
    in_side_rooms = []
    for seed in range(15):
        floor = rw.grow(rooms=24, seed=seed, locks=2, loops=0, algorithm=algorithm)
        doors = {thing.lock: (thing.x, thing.y) for thing in floor.things if thing.lock}
        keys = {thing.opens: (thing.x, thing.y) for thing in things(floor, "key")}
        assert doors.keys() == keys.keys() == {link.lock for link in floor.links} - {None}
        for name, door in doors.items():
            before = distances(floor, floor.entrance, shut=[door])
            assert keys[name] in before
            later_keys = [key for key in keys.values() if key not in before]
            assert floor.exits[0] not in before or later_keys
        in_side_rooms += [len(room.doors) == 1 for room in floor.rooms if room.role == "key"]
    assert statistics.mean(in_side_rooms) >= 0.85


def test_too_few_rooms_for_the_keys_is_refused():
    with pytest.raises(rw.RoomwrightError, match=r"4 rooms are too few.*3 key.*at least 5"):
        rw.grow(rooms=4, locks=3)


@each_layout
def test_secret_rooms_lie_behind_covers_and_nothing_else_does(algorithm):
    for seed in range(10):
        floor = rw.grow("medium, three secret rooms", seed=seed, algorithm=algorithm)
        covers = [(thing.x, thing.y) for thing in things(floor, "cover")]
        assert len(covers) == 3
        found = distances(floor, floor.entrance, shut=covers)
        for room in floor.rooms:
            assert found.keys().isdisjoint(room.squares()) == (room.role == "secret")


@each_layout
def test_a_boss_behind_a_locked_door(algorithm):
    for seed in range(10):
        floor = rw.grow("large, boss behind a locked door", seed=seed, algorithm=algorithm)
        [lair] = [room for room in floor.rooms if room.role == "boss"]
        assert any(link.lock and link.b == lair.id for link in floor.links)
        assert any((m.x, m.y) in set(lair.squares()) for m in things(floor, "monster"))


@each_layout
def test_the_exit_is_far_from_the_entrance(algorithm):
    shares = []
    for seed in range(20):
        floor = rw.grow("large", seed=seed, algorithm=algorithm)
        steps = distances(floor, floor.entrance)
        shares.append(steps[floor.exits[0]] / max(steps.values()))
    assert statistics.median(shares) > 0.85
    assert sorted(shares)[2] > 0.5


@each_layout
def test_floors_rise_and_fall_and_have_tall_rooms(algorithm):
    floor = rw.grow(rooms=40, seed=2, algorithm=algorithm)
    assert len({floor.level_at(note.x, note.y) for note in floor.notes}) >= 3
    assert any(floor.ceiling_at(note.x, note.y) >= 4 for note in floor.notes)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("feature", ["", "~", "_", "^"])
def test_every_shape_is_one_piece(name, feature):
    for width in range(2, 13):
        for height in range(2, 13):
            outline = Outline(name, (width + height) % VARIANTS, feature)
            template = generated_template(outline, width, height)
            shape = template.shape
            walkable = {
                (x, y)
                for y, row in enumerate(shape.rows)
                for x, code in enumerate(row)
                if chr(code) in ".~^"
            }
            assert len(clumps(walkable)) == 1
            assert all(template.sides)
            assert len(template.spots) >= 3


def test_the_shapes_differ():
    assert (
        len({generated_template(Outline(name), 9, 9).shape.rows for name in SHAPES})
        == len(SHAPES)
        >= 6
    )


@each_layout
def test_the_example_description_is_met_in_full(algorithm):
    words = (
        "A large floor with two labs, a tall vat hall and a 9 by 7 storage room. "
        "Boss behind a locked door, one secret room, no water, few monsters."
    )
    for seed in range(8):
        floor = rw.grow(words, seed=seed, algorithm=algorithm)
        assert_sound(floor)
        of = {
            kind: [r for r in floor.rooms if r.kind == kind] for kind in ("LAB", "VAT", "STORAGE")
        }
        assert [len(rooms) for rooms in of.values()] == [2, 1, 1]
        assert max(floor.ceiling_at(*square) for square in of["VAT"][0].squares()) >= 4
        assert (of["STORAGE"][0].width, of["STORAGE"][0].height) == (9, 7)
        assert [room.role for room in floor.rooms].count("secret") == 1
        assert "~" not in "".join(floor.squares)
        assert (floor.unmet, floor.generator["ignored"]) == ([], [])
