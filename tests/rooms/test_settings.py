import json

import pytest

from roomwright.errors import BadInput
from roomwright.rooms.making import make_room, sheet_of
from roomwright.rooms.settings import DEEPEST, NO_SETTINGS, Settings, read_settings
from roomwright.sheet import Sheet
from roomwright.sheet.validation import sheet_from_dict

SPELLINGS = [
    ("role", "boss", ["boss", " Boss ", "BOSS.", "\u201cboss\u201d", "boss room"]),
    ("role", "entrance", ["entrance", "start"]),
    ("depths", (2, 5), ["2-5", "2 \u2013 5", "2 to 5", "2..5", "[2, 5]", "\uff12\uff0d\uff15"]),
    ("depths", (2, 5), [(2, 5), [2, 5], [2.0, 5.0], range(2, 6)]),
    ("depths", (3, 3), [3, "3", 3.0, "3-3"]),
    ("depths", (3, DEEPEST), ["3+", "3-"]),
    ("chance", 0.1, [0.1, "0.1", ".1", "0,1", "10%", "10\u00a0%", "1/10", "1 in 10", "1e-1"]),
    ("chance", 1.0, [1, "1", "100%"]),
    ("chance", 0.0, [0, "0"]),
    ("once", "dungeon", ["dungeon", "Dungeon", "per dungeon"]),
    ("dead_end", True, [True, "yes", "TRUE", 1]),
    ("dead_end", False, [False, "no", "False", 0]),
]
REFUSED = {
    "role": ["bos", "lift", 3, True, ["boss"]],
    "depths": [
        "5-2",
        "0-3",
        "2,5",
        "2 5",
        "-3",
        "deep",
        2.5,
        True,
        (1, 2, 3),
        [],
        10**400,
        "9" * 5000,
    ],
    "chance": [10, "10", -0.1, "110%", "1/0", "nan", float("nan"), True, "often", [0.1]],
    "once": [True, "game", 1],
    "dead_end": ["maybe", 2, []],
}


@pytest.mark.parametrize(("name", "meant", "spellings"), SPELLINGS)
def test_a_setting_is_read_however_it_is_typed(name, meant, spellings):
    for spelling in spellings:
        assert read_settings({name: spelling}, "a.txt") == Settings(**{name: meant}), spelling


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_value_is_refused_with_its_place(name):
    for value in REFUSED[name]:
        with pytest.raises(BadInput, match=rf"^a\.txt: {name} is .{{1,45}}\. (Use|Give) "):
            read_settings({name: value}, "a.txt")


@pytest.mark.parametrize("nothing", [None, "", "none", "None"])
def test_none_leaves_each_as_usual(nothing):
    assert read_settings(dict.fromkeys(Settings._fields, nothing), "a.txt") == NO_SETTINGS


def test_names_are_checked():
    assert read_settings({"Dead-End": "yes"}, "a.txt").dead_end
    with pytest.raises(BadInput, match='Did you mean "depths"'):
        read_settings({"depth": 2}, "a.txt")
    with pytest.raises(BadInput, match="set twice"):
        read_settings({"role": "boss", "Role": "exit"}, "a.txt")


def test_settings_go_from_a_sheet_to_its_room_and_back():
    typed = {"role": "Boss", "depths": "2-5", "chance": 0, "once": "dungeon", "dead end": "yes"}
    room = make_room(Sheet(squares=["..", ".."], extra={"settings": typed}), "den")
    assert room.settings == Settings("boss", (2, 5), 0.0, "dungeon", True)
    saved = json.loads(json.dumps(sheet_of(room).to_dict()))
    assert make_room(sheet_from_dict(saved), "den").settings == room.settings


@pytest.mark.parametrize("own", [{"music": "drums"}, "loud"])
def test_a_games_own_settings_field_is_reported_and_stops_nothing(own):
    room = make_room(Sheet(squares=["..", ".."], extra={"settings": own}), "den")
    assert room.settings == NO_SETTINGS
    assert '"settings"' in room.notices[0]
