"""Stored rooms in floors."""

import pytest
from laying import LAYOUTS, assert_laid_as_drawn, assert_sound
from outside import SAMPLES

import roomwright as rw
from roomwright.sheet.codec import sheet_text
from roomwright.store import add_starters


@pytest.fixture
def store(tmp_path):
    with rw.Store(tmp_path / "rooms.db") as store:
        yield store


def block(n):
    return rw.room([[1] * (3 + n % 4)] * (3 + n // 4), name=f"block{n}")


def stored(floor):
    return [room for room in floor.rooms if room.source == "store"]


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_harvested_rooms_are_met_again(store, algorithm):
    store.harvest(rw.load(SAMPLES / "vat-hall.json"))
    for seed in range(10):
        floor = rw.grow(
            sheet=SAMPLES / "words-only.json", seed=seed, store=store, algorithm=algorithm
        )
        assert_sound(floor)
        rooms = sorted(stored(floor), key=lambda room: room.kind)
        assert [(r.kind, r.width, r.height, r.plain) for r in rooms] == [
            ("STORAGE", 5, 4, True),
            ("VAT", 6, 6, True),
        ]
        for room in rooms:
            assert_laid_as_drawn(floor, room, store.get(room.template).drawn)
        [note] = [note for note in floor.notes if "runoff" in note.text]
        assert floor.walkable[note.y][note.x]


def test_a_sheet_never_gets_its_own_rooms_back(store):
    sheet = rw.load(SAMPLES / "vat-hall.json")
    store.harvest(sheet)
    floor = rw.grow("large, two vats. Use my rooms.", sheet=sheet, store=store)
    assert stored(floor) == []
    assert floor.generator["sheet"] == "vat-hall"
    assert floor.id is None


def test_the_three_modes_agree_on_an_empty_store(store, tmp_path):
    floors = [
        rw.grow("large", seed=4, templates=mode, store=source).to_dict() | {"generator": None}
        for mode in ("rules", "store", "always")
        for source in (store, None)
    ]
    assert all(floor == floors[0] for floor in floors)
    assert not (tmp_path / "rooms.db").exists()


def test_store_mode_takes_half_the_chances(store):
    store.add(block(0), kind="LAB")
    floors = [rw.grow("small, a lab", seed=s, templates="store", store=store) for s in range(300)]
    assert 120 < sum(len(stored(floor)) for floor in floors) < 180


def test_rules_never_uses_the_store_and_says_so(store):
    store.add(block(0), kind="LAB")
    floor = rw.grow("three labs", seed=1, store=store)
    assert stored(floor) == []
    assert "store is not used" in floor.unmet[0]


def test_always_brings_in_own_kinds_once_each_but_spares_what_was_asked(store):
    for n, kind in enumerate(("GUARD ROOM", "KENNEL", None)):
        store.add(block(n), kind=kind)
    for seed in range(10):
        floor = rw.grow("large, two labs, use my rooms", seed=seed, store=store)
        assert len({room.template for room in stored(floor)}) == len(stored(floor)) == 3
        assert {"GUARD ROOM", "KENNEL"} < {room.kind for room in stored(floor)}
        assert [room.kind for room in floor.rooms].count("LAB") == 2
        assert not any(room.role for room in stored(floor))


def test_the_order_of_storing_does_not_matter(tmp_path):
    texts = []
    for name, order in (("a", range(8)), ("b", reversed(range(8)))):
        with rw.Store(tmp_path / f"{name}.db") as store:
            for n in order:
                store.add(block(n), kind="LAB")
            texts.append(sheet_text(rw.grow("four labs, use my rooms", seed=1, store=store)))
    assert texts[0] == texts[1]


def test_weight_and_turn_are_heeded(store):
    heavy, light, never = (store.add(block(n), kind="LAB").id for n in (1, 2, 3))
    store.set(heavy, weight=9, turn=True)
    store.set(light, turn=False)
    store.set(never, weight=0)
    labs = [
        room
        for seed in range(150)
        for room in stored(
            rw.grow("a lab, use my rooms", rooms=3, seed=seed, store=store, turn=True)
        )
    ]
    assert 120 < [room.template for room in labs].count(heavy) < 150
    assert {room.template for room in labs} == {heavy, light}
    assert {(room.flip, room.turn) for room in labs if room.template == light} == {(False, 0)}
    assert len({(room.flip, room.turn) for room in labs}) == 8


def test_a_stored_kind_does_not_switch_the_theme(store):
    add_starters(store, [rw.room("CHAPEL. Starter.\n...\n...", name="starter")])
    assert rw.grow("small, with a chapel", seed=1, store=store).generator["theme"] == "crypt"
    store.add(block(0), kind="CHAPEL")
    floor = rw.grow("small, with a chapel. Use my rooms.", seed=1, store=store)
    assert floor.generator["theme"] == "facility"
    assert [room.kind for room in stored(floor)] == ["CHAPEL"]


def test_starters_give_way(store):
    add_starters(store, [rw.room("LAB. Starter.\n...\n...", name="starter")])
    own = store.add(block(5), kind="LAB").id
    for seed in range(10):
        floor = rw.grow("a lab, use my rooms", rooms=3, seed=seed, store=store)
        assert [room.template for room in stored(floor)] == [own]


def test_a_stored_room_too_large_for_the_floor_is_passed_over(store):
    big = store.add(rw.room([[1] * 40] * 40, name="big"), kind="LAB").id
    floor = rw.grow("a lab, use my rooms", seed=1, store=store, width=36, height=36)
    assert list(floor.generator["passed_over"]) == [big]
    assert "No stored room is laid" in floor.unmet[0]
