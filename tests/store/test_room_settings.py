"""A room's settings and variation, on their way through the store."""

from dataclasses import replace

import pytest
from sketches import sketch

import roomwright as rw
from roomwright.rooms.making import make_room, sheet_of
from roomwright.rooms.settings import NO_SETTINGS, Settings
from roomwright.sheet import Sheet, Thing, Tile
from roomwright.store import Store, add_starters, forget_sheet, shelf_of

ALL = Settings("boss", (2, 5), 0.1, "dungeon", True)


def den(**settings):
    return rw.room("...\n...", name="Old Den", **settings)


def test_a_rooms_settings_reach_the_store_the_shelf_and_a_prefab(store):
    id = store.add(den(**ALL._asdict())).id
    stored = Store(store.path).get(id)
    assert tuple(getattr(stored, name) for name in Settings._fields) == ALL
    assert stored.drawn.settings == ALL
    assert [(room.name, room.settings) for room in shelf_of(store).by_chance] == [("Old Den", ALL)]
    assert id == store.add(den()).id


@pytest.mark.parametrize("name", Settings._fields)
def test_each_is_set_and_cleared_alone(store, name):
    id = store.add(den()).id
    assert store.get(id).drawn.settings == NO_SETTINGS
    assert store.set(id, **ALL._asdict()).drawn.settings == ALL
    cleared = ALL._replace(**{name: getattr(NO_SETTINGS, name)})
    assert store.set(id, **{name: None}).drawn.settings == cleared


def test_a_bad_setting_names_its_room():
    with pytest.raises(rw.RoomwrightError, match="Old Den: chance is 2"):
        den(chance=2)


def test_of_a_rooms_file_and_set_the_later_word_wins(store):
    id = store.add(den(role="boss", depths=3, dead_end=True)).id
    store.set(id, role="exit", chance=0.5, depths=None)
    again = store.add(den(role="boss", depths=3, dead_end=True)).drawn.settings
    assert again == Settings("exit", None, 0.5, dead_end=True)
    edited = store.add(den(role="secret", depths=3, chance=0.2)).drawn.settings
    assert edited == Settings("secret", None, 0.2)


def test_settings_follow_a_harvested_room_and_wait_for_it(store):
    store.harvest(sketch(["L. V.", ".. .."], id="s"))
    store.set("s.lab", **ALL._asdict())
    moved = sketch(["V.  L..", "..  ..."], id="s")
    assert [room.drawn.settings for room in store.harvest(moved).kept] == [NO_SETTINGS, ALL]
    forget_sheet(store, "s")
    assert [room.drawn.settings for room in store.harvest(moved).kept] == [NO_SETTINGS, ALL]


def test_a_sheets_settings_go_to_all_its_rooms(store):
    def harvest(**settings):
        sheet = sketch(["L. V.", ".. .."], id="s", extra={"settings": settings})
        return [(room.depths, room.once) for room in store.harvest(sheet).kept]

    assert harvest(depths="2-5") == [((2, 5), "floor")] * 2
    store.set("s.vat", depths=9)
    assert harvest(depths="2-5", once="dungeon") == [((2, 5), "dungeon"), ((9, 9), "dungeon")]


def test_starters_come_once_a_dungeon_unless_set_otherwise(store):
    [starter] = add_starters(store, [den()])
    assert starter.once == "dungeon"
    store.set(starter.id, once="floor")
    assert add_starters(store, [den()])[0].once == "floor"


VARIED = Sheet(
    ["g..", "..."],
    things=[
        Thing("monster", 1, 0, "?", chance=0.5),
        Thing("item", 2, 0, one_of=["map", "rope"]),
        Thing("exit", 0, 1, "well", "east"),
        Thing("lift", 1, 1, link="up"),
        Thing("lift", 2, 1, link="up"),
    ],
    legend={"g": Tile("glass", transparent=True)},
    extra={"settings": ALL.given()},
)


def test_a_room_leaves_the_store_as_the_sheet_that_it_came_from(store):
    id = store.add(make_room(VARIED, "den")).id
    room = Store(store.path).get(id).drawn
    assert room.things[2] == Thing("prop", 0, 1, "well", "east")
    assert sheet_of(room) == replace(VARIED, name=id)


@pytest.mark.parametrize(("name", "value"), [("chance", 50), ("one_of", "rat, bat")])
def test_a_variation_of_the_wrong_shape_is_reported(store, name, value):
    sheet = sketch(["L.", ".."], id="s", things=[Thing("monster", 1, 1, extra={name: value})])
    for room in (make_room(sheet, "den"), store.harvest(sheet).kept[0].drawn):
        [notice] = room.notices
        assert f'"{name}" of the monster at x 1, y 1 has no effect' in notice
