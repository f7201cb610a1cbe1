"""The `[lore]` of a theme file."""

import pytest

from roomwright.errors import BadInput
from roomwright.themes.loading import load_theme


def lore_of(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_text(f"[kinds.CABIN]\n{text}", encoding="utf-8")
    return load_theme(path).lore


def test_what_is_left_out_has_a_default(tmp_path):
    lore = lore_of(tmp_path, '[lore]\ncoin = "doubloons"\nsecret_doors = []')
    assert lore.coin == "doubloons"
    assert lore.secret_doors and lore.titles
    assert lore.about("monster", "rat").text == ""


def test_things_and_kinds_are_found_in_any_letter_case(tmp_path):
    lore = lore_of(
        tmp_path,
        '[lore.monster]\nBosun = "Loud."\n[lore.item]\nrum = { worth = 3 }\n'
        '[lore.seen]\n"gun deck" = "Tar."',
    )
    assert lore.about("monster", "bosun").text == "Loud."
    assert lore.about("item", "Rum").worth == 3
    assert lore.seen == {"GUN DECK": ("Tar.",)}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[lore]\ntitles = ["The {plaec}"]', 'lore.titles: nothing fills "{plaec}". Did you mean'),
        ('[lore]\npast = "{ship} sank."', "add a list of that name under [lore.words]"),
        ('[lore]\ntitle = "x"', 'lore.title: there is no such key. Did you mean "titles"'),
        ('[lore.item]\nrum = { worth = "3 gp" }', "lore.item.rum.worth"),
        ("[lore.monster]\nrat = { worth = 3 }", "lore.monster.rat.worth: there is no such key"),
        ("[lore.trap]\nnet = 3", "lore.trap.net: 3 is not a table"),
    ],
)
def test_a_mistake_is_named_with_its_key(tmp_path, text, said):
    with pytest.raises(BadInput) as caught:
        lore_of(tmp_path, text)
    assert said in str(caught.value)
