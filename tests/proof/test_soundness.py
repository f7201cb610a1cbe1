import pytest
from outside import SAMPLES
from slow_walker import sketch

from roomwright.errors import BadInput
from roomwright.proof import prove
from roomwright.proof.figures import figures
from roomwright.proof.reach import unreached
from roomwright.proof.walkthrough import walkthrough
from roomwright.sheet import Room, Sheet, Square, Thing
from roomwright.sheet.codec import load_sheet


def fault(words, *sheets):
    """The one fault whose text has these words."""
    (found,) = [fault for fault in prove(sheets).faults if words in fault.text]
    return found


@pytest.mark.parametrize(
    "picture", ["<>", "a<A>", "b.A<aB>", "<~>", "<1#1>", "S<>", "<aAbBcC>", "<.o/..>"]
)
def test_sound_sheets(picture):
    verdict = prove([sketch(picture)])
    assert verdict and verdict.sound and verdict.faults == [] and str(verdict) == "Sound."


@pytest.mark.parametrize(
    ("picture", "words", "squares"),
    [
        (".>", "no entrance", []),
        ("<.", "no exit", []),
        ("<><", "2 entrances, at x 0, y 0; x 2, y 0", [(0, 0), (2, 0)]),
        ("<>_..", "2 squares are out of reach, starting at x 3, y 0", [(3, 0), (4, 0)]),
        ("<#>", "The exit at x 2, y 0 is out of reach", [(2, 0)]),
        ("<A>", "The lock 'a' at x 1, y 0 has no key", [(1, 0)]),
        ("<Aa>", "its key, at x 2, y 0, cannot be reached before it", [(1, 0), (2, 0)]),
        ("aB<Ab>", "The lock 'b' at x 1, y 0 never opens", [(1, 0), (4, 0)]),
        ("<>o.", "A solid thing at x 2, y 0", [(3, 0)]),
        ("<>#/##.", "x 2, y 1 and x 1, y 0 touch only at a corner", [(2, 1)]),
        ("<>#1", "The lift '1' at x 3, y 0 has no other end", [(3, 0)]),
        ("<S>", "needs a secret door, of those at x 1, y 0", [(1, 0)]),
        ("aS<A>", "needs a secret door, of those at x 1, y 0", [(1, 0)]),
    ],
)
def test_a_fault_names_its_squares_and_its_cause(picture, words, squares):
    assert fault(words, sketch(picture)).squares == [(0, x, y) for x, y in squares]
    assert not prove([sketch(picture)])


@pytest.mark.parametrize("picture", ["<>", "</>"])
def test_a_step_is_gentle_only_within_one_level(picture):
    digits = "0123456789abcdefghijklmnopqrstuvwxyz"
    for low, here in enumerate(digits):
        for high, there in enumerate(digits):
            heights = picture.replace("<", here).replace(">", there)
            assert prove([sketch(picture, heights)]).sound == (abs(low - high) <= 1)
    assert "is 3 levels" in str(prove([sketch("<>.", "003")]))


def test_a_step_does_not_wrap_round_the_edge_or_onto_the_next_sheet():
    assert unreached([sketch("#</.#")]) == [(0, 0, 1)]
    assert unreached([sketch("<"), sketch(".")]) == [(1, 0, 0)]


def test_a_switch_in_a_wall_is_worked_from_beside_it_but_not_across_a_corner():
    sheet = sketch("<A>/###")
    sheet.things.append(Thing("switch", 0, 1, opens="a"))
    assert prove([sheet]).sound
    sheet.things[-1].x = 1
    assert not prove([sheet]).sound


def test_two_locks_on_a_square_need_both_keys():
    sheet = sketch("a<A>")
    sheet.things.append(Thing("door", 2, 0, lock=0))
    assert fault("The lock 0 ", sheet).squares == [(0, 2, 0)]
    sheet.things.append(Thing("key", 1, 0, opens=0))
    assert prove([sheet]).sound


@pytest.mark.parametrize(("name", "x"), [("entrance", 0), ("exit", 1)])
def test_the_entrance_and_exits_must_be_stood_on(name, x):
    sheet = sketch("<>")
    sheet.things.append(Thing("prop", x, 0, solid=True))
    assert fault(f"The {name} at x {x}, y 0 cannot be stood on", sheet).squares == [(0, x, 0)]


def test_keys_and_lifts_work_across_sheets():
    assert prove([sketch("1<A>"), sketch("1.2"), sketch("a/2")]).sound
    assert fault("x 0, y 0 of sheet 2", sketch("<>"), sketch(".")).squares == [(1, 0, 0)]


CAGE = "######/#<>#.#/######"


def test_sealed_excuses_a_pocket_of_a_drawing_and_no_other():
    floor = sketch(CAGE, floor=True, sealed=[Square(4, 1)])
    assert fault("belong to no drawing", floor).squares == [(0, 4, 1)]
    floor.rooms = [Room(0, 0, 0, 6, 3)]
    assert not prove([floor]).sound
    floor.rooms[0].source = "store"
    assert prove([floor]).sound
    assert prove([sketch(CAGE, floor=True, sealed=[Square(4, 1)], pinned=["", "    x"])]).sound
    assert unreached([floor]) == [(0, 4, 1)]


def test_sealed_does_not_excuse_a_lock_an_exit_or_what_is_in_reach():
    assert fault("Only a lock", sketch("<>A.", sealed=[(2, 0), (3, 0)])).squares == [(0, 2, 0)]
    assert fault("Only a lock", sketch("<>.", sealed=[(2, 0)])).squares == [(0, 2, 0)]
    assert fault("The exit", sketch("<>#>", sealed=[(3, 0)])).squares == [(0, 3, 0)]
    locked_lift = sketch("<>1#1", sealed=[(4, 0)])
    locked_lift.things[-1].lock = "gold"
    assert fault("Only a lock", locked_lift).squares == [(0, 4, 0)]


def test_only_a_floor_needs_walls_even_rows_and_entered_rooms():
    picture = "### /#<>#/####/#"
    rooms = [Room("hall", 1, 1, 2, 1), Room("vault", 0, 2, 3, 1)]
    assert prove([sketch(picture, rooms=rooms)]).sound
    floor = sketch(picture, floor=True, rooms=rooms)
    assert len(prove([floor]).faults) == 3
    assert fault("touch undrawn rock", floor).squares == [(0, 2, 1)]
    assert fault("Rows stop short", floor).squares == [(0, 1, 3)]
    assert fault("Room vault", floor).squares == [(0, 0, 2)]
    assert fault("the edge", sketch("<>", floor=True)).squares == [(0, 0, 0), (0, 1, 0)]


def test_a_drawn_sheet_beside_a_floor_needs_no_walls():
    assert prove([sketch("####/#<1#/####", floor=True), sketch("1>")]).sound


def test_unreached_starts_where_it_is_told():
    assert unreached([sketch("<#..")], start=(0, 3, 0)) == [(0, 0, 0)]
    assert unreached([sketch("<#.")], start=(0, 1, 0)) == [(0, 0, 0), (0, 2, 0)]
    assert unreached([Sheet()]) == unreached([sketch("##")]) == []


def test_what_cannot_be_judged_is_refused():
    with pytest.raises(BadInput, match="at least one sheet"):
        prove([])
    with pytest.raises(BadInput, match="x 2, y 0 is off the sheet"):
        prove([Sheet(squares=[".."], things=[Thing("exit", 2, 0)])])
    with pytest.raises(BadInput, match="differ too much"):
        prove([Sheet(squares=["." * 4000]), *[Sheet(squares=["."] * 4000)] * 5])


def test_a_chain_of_thousands_of_locks():
    count = 3000
    sheet = sketch("<" + ".." * count + ">")
    for lock in range(count):
        sheet.things.append(Thing("key", 2 * lock + 1, 0, opens=lock))
        sheet.things.append(Thing("door", 2 * lock + 2, 0, lock=lock))
    assert prove([sheet]).sound
    assert len(walkthrough([sheet]).legs) == 2 * count + 2
    del sheet.things[-2]
    assert fault("has no key", sheet).squares == [(0, 2 * count, 0)]


def test_the_sample_floor_in_figures():
    assert figures([load_sheet(SAMPLES / "floor.json")]) == {
        "rooms": 4,
        "drawn": 1,
        "loops": 0,
        "locks": 1,
        "corridor_share": round(13 / 87, 3),
        "fill": round(87 / (16 * 11), 3),
        "route": 19 + 16 + 8,
    }


def test_a_loop_is_a_circuit_through_corridors_and_not_round_a_pillar():
    ring = ".../.#./..."
    assert figures([sketch(ring)])["loops"] == 1
    assert figures([sketch(ring, rooms=[Room(0, 0, 0, 3, 3)])])["loops"] == 0
    assert figures([sketch(ring, "000/0 1/432")])["loops"] == 0


def test_a_walkthrough_fetches_only_the_keys_that_it_needs():
    way = walkthrough([sketch("B.b.a<A1"), sketch("1.>")])
    assert [(leg.text, leg.steps) for leg in way.legs] == [
        ("Start at x 5, y 0 of sheet 1", 0),
        ("Take the key 'a' at x 4, y 0 of sheet 1", 1),
        ("Unlock the door 'a' at x 6, y 0 of sheet 1", 2),
        ("Ride to x 0, y 0 of sheet 2 in the lift at x 7, y 0 of sheet 1", 1),
        ("Leave by the exit at x 2, y 0 of sheet 2", 3),
    ]
    assert way.length == 7
