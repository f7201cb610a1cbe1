"""A description that opens with a story, in which not everybody is a foe."""

import pytest

from roomwright.themes.loading import load_theme
from roomwright.words import read_words, theme_in


def read(text):
    return read_words(text, load_theme(theme_in(text)))


def foes(wishes):
    things = [*wishes.things, *(thing for room in wishes.room_wishes for thing in room.things)]
    named = {thing.name for thing in things if thing.type == "monster"}
    return {*wishes.creatures, *named, *(room.monster for room in wishes.room_wishes)} - {None}


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("Orcs took the fort and the duke wants it back.", {"orc"}),
        ("The blacksmith begs the party to clear a cave of wolves.", {"wolf"}),
        ("A troll has been killing sheep in the hills.", {"troll"}),
        ("The assassin who murdered the queen is hiding in a tower.", {"assassin"}),
        ("A prince is being held by gnolls in a mine.", {"gnoll"}),
        ("The marines have to clear a freighter of mutants.", {"mutant"}),
        ("The players are bandits escaping a crypt full of ghouls.", {"ghoul"}),
        ("A demon is trapped in a crypt with ghouls.", {"demon", "ghoul"}),
        ("A knight is trapped in a tower.", {"knight"}),
        ("The dragon wants a tribute from the kobolds.", {"dragon", "kobold"}),
    ],
)
def test_only_the_foes_of_a_story_are_monsters(story, expected):
    assert foes(read(f"{story} I need a library.")) == expected


def test_the_words_of_a_story_are_told_of_once():
    wishes = read("Orcs are besieging a keep and the PCs have to hold it till dawn. Add a well.")
    assert wishes.ignored == wishes.unmet == []
    assert 'from the story "Orcs are besieging a keep' in wishes.understood[-1]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Orcs are besieging a keep. The rooms rotate at dawn.", "rotate"),
        ("The skeletons should respawn in this crypt. Add a well.", "respawn"),
        ("The skeletons respawn when the party rests in the crypt", "respawn"),
        ("Goblins live in rooms that rotate. Add a well.", "rotate"),
    ],
)
def test_a_wish_is_not_taken_for_a_story(text, word):
    assert word in " ".join(read(text).ignored)


def test_the_building_of_a_story_is_the_floor():
    wishes = read("Bugbears have the inn surrounded. I need a kitchen.")
    assert (wishes.theme, wishes.place) == ("stronghold", "inn")
