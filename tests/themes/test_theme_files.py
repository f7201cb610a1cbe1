"""Reading a theme file, and what its author is told of each mistake."""

import pickle
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwright.errors import BadInput
from roomwright.themes.building import build_theme
from roomwright.themes.loading import load_theme
from roomwright.themes.near import nearest
from roomwright.themes.theme import Entry, OwnTile, Piece

GALLEON = """
format = "roomwright-theme"
version = 1
synonyms = ["ship"]
key = "token"
locks = ["brass", "tin"]
layout = "BSP"
features = { channel = 0.4 }
groups = { crew = ["bosun"] }
tiles = { tar = { char = "%", open = false, lies = "edges" } }

[budgets]
monster = 3

[things.monster]
rat = {}
parrot = { weight = 0 }
bosun = { cost = 4, depth = 2, weight = 0.5 }

[things.prop]
cannon = { solid = true }

[tables]
monster = ["rat", "parrot"]

[roles.entrance]
monster = []

[kinds."gun deck"]
synonyms = "battery"
serves_as = "orlop  Deck"
weight = 2
roles = ["Boss"]
shapes = ["pillared", "pillared", "L"]
width = [8, 12]
height = 5
tall = 0.25
water = 1
pit = 0.5
notes = ["Powder underfoot."]
monster = ["bosun", "rat", "bosun", "bosun"]
prop = ["cannon", "rope"]
tiles = { tar = 0.3 }
furniture = { sides = "cannon", scatter = ["rope", "light"] }
notes_if.cannon = ["Loaded."]

[kinds.BRIG]
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "galleon.toml").write_bytes(text.encode(encoding))
        return load_theme(tmp_path / "galleon.toml")

    return load


def test_every_key_is_read(load):
    theme = load(GALLEON)
    assert (theme.name, theme.synonyms, theme.key) == ("galleon", ("ship",), "token")
    assert theme.locks == ("brass", "tin")
    assert (theme.layout, theme.features) == ("bsp", {"channel": 0.4})
    assert [[entry.name for entry in group] for group in theme.groups] == [["bosun"]]
    assert theme.budgets == {"monster": 3, "item": 1.2, "trap": 0.4}
    assert theme.costs == {("monster", "rat"): 1, ("monster", "parrot"): 1, ("monster", "bosun"): 4}
    assert theme.tables == {"monster": (Entry("rat"),)}
    assert theme.role_tables == {"entrance": {"monster": ()}}
    assert list(theme.kinds) == ["GUN DECK", "BRIG"]
    assert vars(theme.kinds["GUN DECK"]) == {
        "name": "GUN DECK",
        "synonyms": ("battery",),
        "serves_as": ("ORLOP DECK",),
        "weight": 2,
        "roles": ("boss",),
        "shapes": ("pillared", "pillared", "l"),
        "width": (8, 12),
        "height": (5, 5),
        "tall": 0.25,
        "water": 1,
        "pit": 0.5,
        "notes": ("Powder underfoot.",),
        "notes_if": {"cannon": ("Loaded.",)},
        "furniture": (
            (
                ("sides", (Piece("prop", "cannon", solid=True),)),
                ("scatter", (Piece("prop", "rope"), Piece("light", "light"))),
            ),
        ),
        "tiles": ((OwnTile("tar", "%", open=False, lies="edges"), 0.3),),
        "tables": {
            "monster": (Entry("bosun", cost=4, weight=1.5, depth=2), Entry("rat")),
            "prop": (Entry("cannon", solid=True), Entry("rope")),
        },
    }
    assert repr(pickle.loads(pickle.dumps(theme))) == repr(theme)


def test_one_heading_is_a_theme(load):
    assert load("[kinds.CABIN]").kinds["CABIN"].shapes == ("rectangle",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(load, encoding):
    assert repr(load(GALLEON.replace("\n", "\r\n"), encoding)) == repr(load(GALLEON))


@pytest.mark.parametrize(
    ("typed", "name"), [("cafe\u0301", "CAF\xc9"), ("\u092e\u0902\u0926\u093f\u0930", None)]
)
def test_kinds_in_other_alphabets(load, typed, name):
    assert list(load(f'[kinds."{typed}"]').kinds) == [name or typed]


def test_an_unchanged_file_is_parsed_once_and_an_edit_is_seen(load):
    assert load(GALLEON) is load(GALLEON)
    assert load(GALLEON.replace("token", "medal")).key == "medal"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "version: this theme is of version 2"),
        ("version = 1", 'version = "1"', "Write version = 1"),
        ("roomwright-theme", "roomwright-sheet", "format: this is not a theme"),
        ("locks =", "lokcs =", 'lokcs: there is no such key. Did you mean "locks"?'),
        ("locks =", "colour =", "colour: there is no such key. The keys here are format, "),
        ('"brass", "tin"', "", "locks: the list is empty"),
        ('"brass", "tin"', '"tin", "tin"', 'locks: "tin" is listed twice'),
        ('key = "token"', "key = 3", "key: 3 is not a name"),
        ("monster = 3", "monsters = 3", 'budgets.monsters: there is no such key. Did you mean "m'),
        ("monster = 3", "monster = -1", "budgets.monster: -1 is not a number from 0 to 1,000"),
        ("monster = 3", "monster = nan", "budgets.monster: nan is not a number"),
        ("monster = 3", "monster = true", "budgets.monster: true is not a number"),
        ("rat = {}", "rat = 2", 'things.monster.rat: 2 is not a table. Write "rat" = { cost = 2 }'),
        ("cost = 4", "cost = 1.5", "things.monster.bosun.cost: 1.5 is not a whole number"),
        ("cost = 4", "cost = 0x" + "f" * 5000, "bosun.cost: this value is not a whole number"),
        ("cost = 4", "solid = true", "things.monster.bosun.solid: there is no such key"),
        ("solid = true", 'solid = "yes"', 'cannon.solid: "yes" is not true or false'),
        ('["rat", "parrot"]', '["rats"]', '[things.monster]. Did you mean "rat"?'),
        ('["rat", "parrot"]', '["kraken"]', 'Add "kraken" = { cost = 1 } there'),
        ('["rat", "parrot"]', "[1]", "tables.monster: 1 is not a piece of text"),
        ("roles.entrance", "roles.entrence", "roles.entrence: there is no such key. Did you"),
        ('["Boss"]', '["bos"]', 'kinds."gun deck".roles: "bos" is not one of the roles. Did'),
        ('"L"]', '"star"]', '"star" is not one of the shapes. Use rectangle, l, '),
        ('["pillared", "pillared", "L"]', "[]", "shapes: the list is empty"),
        ("[8, 12]", "[12, 8]", "width: [12, 8] is not in rising order. Write width = [8, 12]"),
        ("[8, 12]", "[8, 9, 10]", "is not one or two whole numbers from 2 to 100"),
        ("[8, 12]", '"8-12"', "Write width = [4, 8]"),
        ("[kinds.BRIG]", '[kinds.BRIG]\nshapes = "round"\nwidth = 4', '"round" needs 5 squares'),
        ('"BSP"', '"hals"', 'layout: "hals" is not a choice here. Did you mean "halls"?'),
        ("channel = 0.4", "chanel = 0.4", 'Did you mean "channel"?'),
        ("channel = 0.4", "lake = 0.6, river = 0.6", "these chances add up to 1.2"),
        ('crew = ["bosun"]', 'crew = ["bosn"]', 'groups.crew: "bosn" is not under [things.m'),
        ('char = "%"', 'char = "~"', 'tiles.tar.char: "~" is not one free character'),
        ('"edges"', '"about"', "Use one of patches, "),
        ("tar = 0.3", "tarr = 0.3", 'tiles.tarr: this is not under [tiles]. Did you mean "tar"?'),
        ("sides =", "side =", 'furniture.side: there is no such key. Did you mean "sides"?'),
        ("furniture = {", 'furniture = "pew" #', 'furniture: "pew" is not a table. Write furn'),
        ("notes_if.cannon", "notes_if.canon", 'no room can have this. Did you mean "cannon"?'),
        ("tall = 0.25", "tall = 25", "tall: 25 is not a number from 0 to 1"),
        ("kinds.BRIG", 'kinds."GUN DECK"', "GUN DECK is given twice"),
        ("kinds.BRIG", 'kinds."A VERY LONG NAME"', "one to three words"),
        ('"battery"', '"brig"', '"gun deck".synonyms: "brig" already means BRIG'),
        ("tall = 0.25", "tall = 0,25", "in `tall = 0,25`. Write one key = value a line"),
        ('"token"', "\u201ctoken\u201d", "line 5, column 7: not valid TOML"),
        ('"token"', "token", 'straight "quotes"'),
        ('key = "', 'key =\xa0"', "no-break spaces"),
        ("kinds.BRIG", "kinds.DEEP HOLD", 'Put "quotes" round a name'),
        ("[kinds.BRIG]", "[budgets]", "only once"),
        ("[kinds.BRIG]", "```", "Remove the line"),
        ("[kinds.BRIG]", "x = [", "cut short"),
        (GALLEON, "", "kinds: there are none"),
        (GALLEON, '{"kinds": {}}', "not a TOML file"),
        (GALLEON, "[kinds.A]\nweight = 0", "every weight is 0"),
        (GALLEON, "x = " + "[" * 5000, "deep"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistake_is_told_with_its_file_key_and_cure(load, old, new, message):
    assert GALLEON.count(old) == 1
    with pytest.raises(BadInput) as caught:
        load(GALLEON.replace(old, new))
    assert "galleon.toml: " in str(caught.value)
    assert message in str(caught.value)


def test_mistakes_are_told_together_up_to_a_screenful(load):
    with pytest.raises(BadInput, match=r"has 2 mistakes:\n  lokcs: .*\n  kinds.*tall: "):
        load(GALLEON.replace("locks", "lokcs").replace("0.25", "9"))
    with pytest.raises(BadInput, match="has 500 mistakes") as caught:
        load("".join(f"[kinds.K{n}]\ntall = 2\n" for n in range(500)))
    assert str(caught.value).count("\n") == 21


def places(table, path=()):
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from places(value, (*path, key))


@given(
    st.sampled_from(list(places(tomllib.loads(GALLEON)))),
    st.recursive(
        st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.dates(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=4), inner),
        max_leaves=3,
    ),
)
def test_any_value_anywhere_is_taken_or_refused_by_name(place, value):
    table = fields = tomllib.loads(GALLEON)
    for key in place[:-1]:
        table = table[key]
    table[place[-1]] = value
    try:
        assert build_theme(fields, "f.toml").kinds
    except BadInput as error:
        assert place[0] in str(error)


def test_finding_a_theme(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(GALLEON)
    assert load_theme(None) is load_theme("facility")
    assert load_theme(" Crypt") is load_theme(load_theme("crypt"))
    assert load_theme("mine.toml").name == "mine"
    for wrong, message in [
        ("cript", 'Did you mean "crypt"'),
        ("mine", "say mine.toml"),
        ("yours.toml", "no such file"),
        (".", "folder"),
        ("", "Use facility, crypt"),
        (3, "not a theme"),
    ]:
        with pytest.raises(BadInput, match=message):
            load_theme(wrong)


@pytest.mark.parametrize(
    ("word", "match"),
    [
        *[("LAB", "lab"), ("lba", "lab"), ("la", "lab"), ("labz", "lab"), ("lob", "lab")],
        *[("storages", "storage"), ("sotraeg", "storage"), ("stores", "store")],
        *[("bal", None), ("", None), ("shortages", None)],
    ],
)
def test_near_matches(word, match):
    assert nearest(word, ["store", "lab", "storage"]) == match
