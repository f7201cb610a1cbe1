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


def test_the_words_of_a_story_are_not_reported_one_by_one():
    wishes = read("Orcs are besieging a keep and the PCs have to hold it till dawn. Add a well.")
    assert wishes.ignored == wishes.unmet == []


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("a cave where orcs kidnapped the mayor", "mayor"),
        ("A wizard left a study behind. It holds his spellbook.", "wizard"),
        ("The bard got dragged off by spiders. I need their nest.", "bard"),
    ],
)
def test_whoever_a_story_may_only_mention_is_reported_as_a_guess(text, guess):
    assert f'it is only a guess that the floor has "{guess}"' in " ".join(read(text).ignored)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a paladin's tomb with ghouls", {"ghoul"}),
        ("the crypt of a paladin, with ghouls", {"ghoul"}),
        ("an evil priest's crypt, with ghouls", {"priest", "ghoul"}),
        ("a toymaker's workshop with constructs", {"construct"}),
        ("a lab with mutants and the director's office", {"mutant"}),
        ("a king's tomb with no undead, just constructs", {"construct"}),
        ("a wizard's tower with a lich at the top", {"lich"}),
        ("a mage academy with imps", {"imp"}),
        ("a mine where the miners dug too deep, ghouls", {"ghoul"}),
        ("a base where the crew has vanished, mutants", {"mutant"}),
        ("a demon-worshipping gnoll temple", {"gnoll"}),
        ("a giant beehive", {"giant bee"}),
    ],
)
def test_whoever_only_gives_a_place_its_name_is_not_there(text, expected):
    assert foes(read(text)) == expected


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


def test_a_pet_is_not_its_owner():
    (boss,) = read("bandits, and the boss has a pet wolf").room_wishes
    assert (boss.monster, [thing.name for thing in boss.things]) == (None, ["pet wolf"])
