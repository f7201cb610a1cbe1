"""A theme that extends another."""

import pytest

from roomwright.errors import BadInput
from roomwright.themes.loading import load_theme

ORCS = """
extends = "crypt"

[things.monster]
orc = { cost = 1 }
warlord = { cost = 5 }

[tables]
monster = ["orc"]

[roles.boss]
monster = ["warlord"]
"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="mine.toml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load_theme(tmp_path / name)

    return load


def monsters_of(theme):
    parts = [theme.tables, *theme.role_tables.values(), *(k.tables for k in theme.kinds.values())]
    return {entry.name for tables in parts for entry in tables.get("monster", ())}


def test_a_new_general_table_replaces_every_old_one_and_nothing_else(load):
    crypt = load_theme("crypt")
    before, theme = repr(crypt), load(ORCS)
    assert monsters_of(theme) == {"orc", "warlord"}
    assert theme.role_tables["entrance"]["monster"] == ()
    assert (theme.name, theme.synonyms, theme.base, theme.starters) == ("mine", (), "crypt", ())
    assert (theme.layout, theme.locks, theme.lore.titles) == (
        "halls",
        crypt.locks,
        crypt.lore.titles,
    )
    assert theme.kinds["TOMB"].tables["item"] == crypt.kinds["TOMB"].tables["item"]
    assert theme.kinds["TOMB"].furniture == crypt.kinds["TOMB"].furniture
    assert repr(load_theme("crypt")) == before


def test_kinds_are_changed_added_and_taken_out(load):
    theme = load("""
        extends = " Crypt"
        [kinds]
        PYRE = false
        tomb = { weight = 9, furniture = { centre = "well" } }
        CHAPEL = { prop = ["pew"] }
        TEMPLE = { synonyms = ["Nave"] }
    """)
    kinds, old = theme.kinds, load_theme("crypt").kinds
    assert list(kinds) == [*(name for name in old if name != "PYRE"), "TEMPLE"]
    assert (kinds["TOMB"].weight, kinds["TOMB"].notes) == (9, old["TOMB"].notes)
    assert [name for name, _ in kinds["TOMB"].furniture[0]] == ["centre"]
    assert kinds["CHAPEL"].furniture == ()
    assert "temple" not in kinds["CHAPEL"].synonyms
    assert "nave" not in kinds["HALL"].synonyms


def test_a_file_extends_a_file_and_sees_its_edits(load):
    load(ORCS, "bases/orcs.toml")
    theme = load('extends = "bases/orcs.toml"\nkey = "tusk"')
    assert (theme.key, theme.base, monsters_of(theme)) == ("tusk", "crypt", {"orc", "warlord"})
    load(ORCS.replace("orc", "gnoll"), "bases/orcs.toml")
    assert "gnoll" in monsters_of(load('extends = "bases/orcs.toml"\nkey = "tusk"'))


def test_a_mistake_is_told_of_the_file_that_has_it(load, tmp_path):
    (tmp_path / "base.toml").write_text("[kinds.HALL]\nwidht = 5")
    with pytest.raises(BadInput, match=r"base\.toml: kinds\.HALL\.widht"):
        load('extends = "base.toml"')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "cript"', 'Did you mean "crypt"?'),
        ('extends = "gone.toml"', "nor a file beside this one"),
        ('extends = "mine.toml"', "leads back to this file"),
        ('extends = ["crypt"]', "is not a theme. Use facility"),
        ('extends = ""', "is not a theme"),
        ('extend = "crypt"', 'Did you mean "extends"?'),
        ('extends = "crypt"\nkinds = 3', "kinds: 3 is not a table"),
        ('extends = "crypt"\n[kinds]\nPYER = false', "kinds.PYER: false is not a table"),
        ('extends = "crypt"\n[kinds.TOMB]\nsynonyms = [1]', "is not a piece of text"),
        ('[things.monster]\nextends = "crypt"', "extends"),
    ],
)
def test_mistakes(load, text, message):
    with pytest.raises(BadInput, match=r"mine\.toml") as caught:
        load(text)
    assert message in str(caught.value)
