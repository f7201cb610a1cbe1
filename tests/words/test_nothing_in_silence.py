"""Words that would be read as something else, or as nothing, are granted or reported."""

import pytest

from roomwright.themes.loading import load_theme
from roomwright.words import read_words, theme_in
from roomwright.words.lexicon import ENGLISH
from roomwright.words.terms import Part


def read(text):
    return read_words(text, load_theme(theme_in(text)))


def said(wishes):
    return "; ".join(line for line in wishes.understood if not line.endswith(" theme"))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("a mine with two collapsed tunnels", "two collapsed"),
        ("two bosses with a fountain between them", "between"),
        ("a cave with myconids who are friendly", "friendly"),
        ("the library should be bigger than the chapel", "bigger than"),
        ("the treasure is fake", "fake"),
        ("a cave with iron doors", "iron"),
        ("monsters get tougher near the exit", "near"),
        ("a crypt with thick fog", "thick fog"),
        ("half the dungeon is caves", "half the"),
        ("a mansion whose rooms move around at night", "move"),
        ("a jail where the guards are asleep", "asleep"),
        ("a door that opens when the boss dies", "when"),
        ("the deeper levels are flooded", "deeper"),
        ("doors that lock behind you", "you"),
        ("only the boss room has treasure", "only"),
        ("players should be able to skip the boss", "skip"),
    ],
)
def test_a_word_that_makes_no_difference_is_reported(text, word):
    assert [line for line in read(text).ignored if line.startswith(f'"{word}" in ')]


@pytest.mark.parametrize(
    "text",
    [
        "two labs, two locked doors and 2 keys",
        "three labs off a central hall",
        "a flooded temple in the jungle, lots of water",
        "a secret lab, more traps",
        "a hidden vault behind a secret door",
        "I need a spooky old crypt for Friday night, thanks!",
        "a cave for my players to explore, where orcs made their home",
        "a crumbling tower, abandoned for a hundred years, with strong monsters",
    ],
)
def test_filler_atmosphere_and_repeats_are_not(text):
    wishes = read(text)
    assert wishes.ignored == wishes.unmet == []


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("no traps near the entrance", "1 entrance room"),
        ("the lab must not be behind the office", "1 LAB room; 1 OFFICE room"),
        ("the key should not be in the boss room", "1 boss room; 1 lock"),
        ("nothing should be locked apart from the lab", "1 LAB room; no locks"),
        ("64x64, rooms between 5x5 and 9x9", "64 by 64 squares"),
        ("a shop every 3 floors", "1 SHOP room"),
        ("two locked doors with one key", "2 locks"),
        ("no room smaller than 5x5", ""),
        ("torches every ten feet", "lights as usual"),
        ("a dark, well lit level", "more lights (x2)"),
        ("the lab is the smallest", "1 small LAB room"),
    ],
)
def test_what_cannot_be_granted_is_refused_and_not_turned_round(text, kept):
    wishes = read(text)
    assert said(wishes) == kept
    assert wishes.unmet


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("every room should have at least two exits", "no dead ends"),
        ("no monsters except a boss", "1 boss room; no other monsters"),
        ("don't put goblins in the chapel", "1 safe CHAPEL room"),
        ("the boss shouldn't have any minions", "1 boss room with no other monsters"),
        ("6 rooms, a fight in each", "6 rooms in all; 1 monster in every room but the entrance"),
        ("two dovecote rooms", "2 DOVECOTE rooms"),
        ("a snake pit", "1 SNAKE PIT room holding snake x3"),
        ("a boss named Snagtooth", "1 boss room holding Snagtooth"),
        ("a ghost in the cells", "1 CELL room; 1 CELL room holding ghost"),
        ("a big lab and 6 small ones", "1 large LAB room; 6 small LAB rooms"),
        ("twice the usual traps and half the loot", "more traps (x2); fewer items (x0.5)"),
        ("first floor of my roguelike", "depth 1"),
        ("10ish rooms", "10 rooms in all"),
        ("ghosts, a nursery at the end", "1 NURSERY room at the end; the monsters are: ghost"),
        ("for two level 5 paladins", "depth 5; fewer monsters (x0.5)"),
        ("to steal a painting", "1 treasure room holding painting at the end"),
        ("at least one room with water", "1 flooded room"),
        ("a ghost in every cell", "2 CELL rooms holding ghost"),
        ("a dead dragon", "prop: dead dragon"),
        ("zombie villagers", "the monsters are: zombie villager"),
        ("a goblin tribe", "the monsters are: goblin"),
        ("an office with a safe", "1 OFFICE room holding safe"),
        ("a shop, and a corridor to the boss", "1 SHOP room; 1 boss room"),
        ("a lab for our first session", "1 LAB room"),
        ("We are at the entrance. Rats.", "1 entrance room; the monsters are: rat"),
        ("ice monsters", "the monsters are: ice monster"),
        ("zombies, big spider", "1 room holding big spider; the monsters are: zombie"),
        ("two labs lots of rats", "2 LAB rooms; the monsters are: rat; more monsters (x2)"),
        ("a trapped chest", "1 room holding chest and 1 trap"),
        ("a lab that needs a key", "1 LAB room behind a locked door"),
        ("hidden stairs down to a lab", "1 secret LAB room"),
        ("a ghost and 4 rats in the chapel", "1 CHAPEL room holding ghost and rat x4"),
        ("one room has a ghost, another has a rat", "1 room holding ghost; 1 room holding rat"),
    ],
)
def test_it_is_granted_where_it_can_be(text, meant):
    wishes = read(text)
    assert (said(wishes), wishes.ignored, wishes.unmet) == (meant, [], [])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("two dovecotes", "2 DOVECOTE rooms"),
        ("a cave with smugglers, a ropewalk and a stash", "1 ROPEWALK room"),
        ("three identical labs", "3 LAB rooms (identical lab)"),
        ("a cave with nine zorbs", "monster: zorb x9"),
        ("something spooky, a haunted ropewalk, 9 rooms", "the place: haunted ropewalk"),
    ],
)
def test_a_guess_shows_in_both_lists(text, meant):
    wishes = read(text)
    assert meant in wishes.understood
    assert "is not known, so it is taken as" in wishes.ignored[0]


def test_a_name_does_not_swallow_the_place_that_follows_it():
    (wish,) = read("the ghost of the keeper at the top").room_wishes
    assert (wish.monster, wish.at_end) == ("ghost of the keeper", True)


def test_every_story_word_is_reported_when_it_is_said_of_a_room():
    story = [" ".join(words) for words, meaning in ENGLISH.items() if meaning.part is Part.STORY]
    assert len(story) > 100
    for word in story:
        assert word in " ".join(read_words(f"the lab {word}", load_theme()).ignored)


def test_it_is_not_one_of_the_rooms_that_are_listed_as_off_it():
    assert {join.a for join in read("a hall with cells and pens around it").joins} == {"hall"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a chasm with one bridge", "one bridge"),
        ("a cave that leads into a crypt", "a crypt"),
        ("a riddle door", "a riddle door"),
        ("a back entrance", "a back entrance"),
        ("two paths to the boss, one with traps", "one with traps"),
    ],
)
def test_what_words_can_only_come_near_is_unmet(text, words):
    (sentence,) = read(text).unmet
    assert sentence.startswith(f'"{words}": ')


@pytest.mark.parametrize(
    ("text", "bosses"),
    [
        ("a bugbear chief, a way back from the boss room", ["bugbear chief"]),
        ("two bosses, a witch and a troll", ["troll", "witch"]),
        ("a giant's larder, a hill giant in the bedroom", ["hill giant"]),
        ("a mind flayer colony with an elder brain", ["elder brain"]),
        ("a dragon's lair with an ogre", ["dragon"]),
        ("a captive druid and an ogre", ["ogre"]),
        ("a prince in a cell and an ogre", ["ogre"]),
    ],
)
def test_the_boss_is_the_one_that_was_meant_and_comes_once(text, bosses):
    rooms = read(text).room_wishes
    assert sorted(room.monster for room in rooms if room.role == "boss") == bosses
    assert all(room.role == "boss" for room in rooms if room.monster and room.monster in bosses[0])


def test_a_key_that_somebody_holds_is_the_vaults():
    assert [r.locked for r in read("a vault. The manager has the key").room_wishes] == [True, False]


def test_the_boss_is_in_the_real_chamber_and_not_the_false_one():
    false, real = read("a mummy's tomb, a false burial chamber, the real one behind it").room_wishes
    assert (false.monster, real.monster) == (None, "mummy")


def test_what_is_behind_a_secret_door_in_a_room_does_not_hide_that_room():
    wishes = read("the treasure is behind a secret door in the lab")
    assert {(w.kind, w.role) for w in wishes.room_wishes} == {("LAB", None), (None, "secret")}
    assert [join.a for join in wishes.joins] == ["lab"]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("mutants in a bunker, the overseer's office", 'the "overseer" is taken to be in'),
        ("a wight in the yard, and the lantern that can banish it is in the chapel", "to lie off"),
    ],
)
def test_a_choice_between_two_readings_is_said(text, guess):
    assert [line for line in read(text).ignored if guess in line and line.endswith("a guess.")]


@pytest.mark.parametrize(
    "text", ["a wizard's tower full of imps", "bandits in a fort, and the leader's bedroom"]
)
def test_an_owner_who_is_plainly_at_home_is_no_guess(text):
    assert "boss" in said(read(text))
    assert read(text).ignored == []
