"""A plan's label is one room."""

import pytest

from roomwright.generate.wishes import RoomWish, ThingWish
from roomwright.themes.loading import load_theme
from roomwright.words import read_label

CRYPT = load_theme("crypt")


@pytest.mark.parametrize(
    ("label", "wish"),
    [
        ("a tall hall", RoomWish(kind="HALL", tall=True)),
        ("start", RoomWish(role="entrance")),
        ("Exit", RoomWish(role="exit")),
        ("end", RoomWish(role="exit")),
        ("the entrance", RoomWish(role="entrance")),
        ("the treasure", RoomWish(role="treasure")),
        ("the boss", RoomWish(role="boss")),
        ("my crypts.old-den", RoomWish(mine="crypts.old-den")),
        ("boss", RoomWish(role="boss")),
        ("treasure", RoomWish(role="treasure")),
        ("secret", RoomWish(role="secret")),
        ("key", RoomWish(role="key")),
        ("key2", RoomWish(role="key")),
        ("red key", RoomWish(role="key", key="red")),
        ("the red key in a library", RoomWish(kind="LIBRARY", role="key", key="red")),
        ("the zorb key", RoomWish(role="key", key="zorb")),
        ("shop", RoomWish(kind="SHOP")),
        ("lab2", RoomWish(kind="LAB")),
        ("guard_room", RoomWish(kind="GUARD ROOM")),
        ("tomb", RoomWish(kind="TOMB")),
        ("crypt", RoomWish(kind="CRYPT")),
        ("sewer", RoomWish(kind="SEWER")),
        ("lake", RoomWish(kind="LAKE")),
        ("zorb", RoomWish(kind="ZORB")),
        ("a small cave", RoomWish(scale="small", shape="cave")),
        ("large", RoomWish(scale="large")),
        ("9x7", RoomWish(size=(9, 7))),
        ("a hall, 9 by 7", RoomWish(kind="HALL", size=(9, 7))),
        ("my arena", RoomWish(mine="arena")),
        ("my vault_03", RoomWish(mine="vault_03")),
        ("my 12", RoomWish(mine="12")),
        ("my Hall of Kings", RoomWish(mine="Hall of Kings")),
        ("the boss in my arena", RoomWish(role="boss", mine="arena")),
        ("a dragon", RoomWish(role="boss", monster="dragon")),
        ("goblins", RoomWish(things=(ThingWish("monster", "goblin", 3),))),
        ("monsters", RoomWish(things=(ThingWish("monster", None, 3),))),
        ("trap", RoomWish(things=(ThingWish("trap"),))),
        ("a chapel with a wight", RoomWish(kind="CHAPEL", monster="wight")),
        ("an empty cell", RoomWish(kind="CELL", safe=True)),
    ],
)
def test_a_label_is_one_room(label, wish):
    wishes = read_label(label, CRYPT)
    assert (wishes.room_wishes, wishes.ignored, wishes.unmet) == ([wish], [], [])
    assert (wishes.theme, wishes.size, wishes.place) == (None, None, None)


@pytest.mark.parametrize(
    "label", ["", "a", "r7", "B", "room", "a room", "node3", "room 3", "node_3", "12", "hub"]
)
def test_a_name_asks_for_nothing(label):
    wishes = read_label(label, CRYPT)
    assert (wishes.room_wishes, wishes.ignored, wishes.unmet) == ([], [], [])


@pytest.mark.parametrize("label", ["two tombs", "a tomb and a chapel", "a tomb, three loops"])
def test_what_is_no_one_room_is_reported(label):
    wishes = read_label(label, CRYPT)
    assert wishes.room_wishes == [RoomWish(kind="TOMB")]
    assert "one room" in wishes.unmet[0]


def test_an_aside_in_a_label_is_no_crash():
    wishes = read_label("so the player can always see a statue, a lab", load_theme())
    assert wishes.ignored or wishes.unmet
